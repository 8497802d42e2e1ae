// Times lowtune's emitted cubins beside cuBLASLt and a device-to-device copy, on the first GPU.
//
// Matmuls and GEMV meet the fastest of the algorithms that cuBLASLt's heuristic proposes, on the
// same device buffers and at equal precision: the operands' type, sums and results in f32, no TF32.
// Bias and GELU follow it in a kernel of their own, and cuBLASLt's fused epilogue is a further
// peer. The outputs must agree. The other kernels are checked against plain loops. They and GEMV
// meet a cuMemcpyDtoD that moves as many bytes, read plus written, as their operands hold.
// Convolutions have no peer here, and are left out.
//
// Each round runs the contenders in random order, each behind a fill of twice the size of L2, with
// the stream held until all is queued. A sample lasts from the start of the first kernel or copy to
// the end of the last, by CUPTI's concurrent records, and a contender's time is the median. A
// memset with which cuBLASLt may begin is not counted.
#include "core/Error.h"
#include "experiments/gpu/GpuContest.h"

#include <CLI/CLI.hpp>
#include <iostream>

using namespace lowtune;
using namespace lowtune::suite;

namespace {

constexpr const char *overview = R"(Times lowtune beside cuBLASLt and a device-to-device copy

  For each KERNEL.mlir of configs/kernels, first run:
    lowtune tune KERNEL.mlir --target cuda
    lowtune emit KERNEL.mlir --target cuda --format cubin -o FOLDER/KERNEL.cubin
  Without ptxas, or for a driver that takes no cubin, emit FOLDER/KERNEL.ptx.

  The tables go to standard output. The exit status is 1 where there is no GPU or a
  kernel failed, and 2 for bad usage. cuBLASLt and CUPTI are looked for where ptxas is.
)";

struct Options {
  std::vector<std::string> kernels;
  std::string cubins;
  int samples = 50;
};

void declare(CLI::App &app, Options &options) {
  app.add_option("kernels", options.kernels, "Files such as those in configs/kernels")->required();
  app.add_option("--cubins", options.cubins, "The folder that holds KERNEL.cubin and its plan")
      ->required();
  app.add_option("--samples", options.samples, "Samples of each contender")
      ->check(CLI::Range(1, 100000));
}

std::vector<Workload> readWorkloads(const Options &options) {
  std::vector<Workload> workloads;
  for (const std::string &file : options.kernels) {
    Workload workload = readWorkload(file);
    if (std::holds_alternative<Convolution>(workload.operation))
      std::cerr << "note: " << file << " is left out, as convolutions have no peer on a GPU\n";
    else
      workloads.push_back(std::move(workload));
  }
  return workloads;
}

cuda::Driver loadDriver() try {
  return cuda::Driver::load();
} catch (const std::runtime_error &why) {
  throw std::runtime_error(concat("no GPU: ", why.what()));
}

} // namespace

int main(int count, char **arguments) try {
  Options options;
  CLI::App app(overview);
  app.option_defaults()->always_capture_default();
  declare(app, options);
  try {
    app.parse(count, arguments);
  } catch (const CLI::ParseError &error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  const std::vector<Workload> workloads = readWorkloads(options);
  const cuda::Driver driver = loadDriver();
  GpuContest contest(driver, options.cubins, options.samples);
  std::cout << "- GPU: " << contest.gpuName() << "\n- Driver for CUDA " << driver.version / 1000
            << '.' << driver.version % 1000 / 10 << "; timed by CUPTI, with L2 flushed\n"
            << std::flush;
  return runSuite(workloads, std::bind_front(&GpuContest::run, &contest), std::cout) ? 0 : 1;
} catch (const std::exception &error) {
  std::cerr << "error: " << error.what() << '\n';
  return dynamic_cast<const InputError *>(&error) ? 2 : 1;
}
