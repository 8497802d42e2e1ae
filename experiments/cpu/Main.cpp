// Times lowtune's emitted CPU libraries beside OpenBLAS, Eigen, oneDNN and memcpy.
//
// All contenders for a kernel get the same buffers, aligned to 64 bytes, and each must give the
// output of the peer, or of plain loops, before any is timed. Google Benchmark then runs their
// repetitions in random order. A repetition starts with an untimed call, so caches are warm and
// threads awake, and a contender's time is the median of its repetitions.
//
// Threads. The peers all use libgomp's pool, pinned by OMP_PROC_BIND=true. That takes the OpenMP
// build of OpenBLAS. Eigen and memcpy are split among the same threads by hand. lowtune's libraries
// have their own threads, so each side waits until those of the other have stopped spinning.
//
// OpenBLAS. Where its kernels would not use the processor's widest vectors, OPENBLAS_CORETYPE is
// set so that they do, over any inherited value. An inherited OMP_PROC_BIND is kept.
//
// Convolutions go from and to the kernel's plain layouts. oneDNN runs several ways, and its fastest
// is the peer: on the plain buffers, on the plain images with weights in a layout of its choice,
// all in layouts of its choice, and in blocks of 16 channels. Every reorder is timed, since lowtune
// too gets plain weights at each call. "oneDNN with weights prepared" leaves out theirs.
//
// memcpy moves as many bytes, read plus written, as the kernel's operands hold.
#include "core/Error.h"
#include "experiments/cpu/Peers.h"
#include "experiments/cpu/Threads.h"

#include "llvm/ADT/StringRef.h"
#include "llvm/TargetParser/Host.h"

#include <CLI/CLI.hpp>
#include <benchmark/benchmark.h>
#include <dlfcn.h>
#include <iostream>
#include <utility>

using namespace lowtune;
using namespace lowtune::suite;

namespace {

constexpr int repetitions = 15;

struct Options {
  std::vector<std::string> kernels;
  std::string libraries;
  int threads = availableCores();
  double seconds = 1;
};

void declare(CLI::App &app, Options &options) {
  app.add_option("kernels", options.kernels, "Files such as those in configs/kernels")->required();
  app.add_option("--libraries", options.libraries,
                 "The folder that holds KERNEL.so, from `lowtune emit --format so`")
      ->required();
  app.add_option("--threads", options.threads,
                 "Threads of each peer; give what the libraries were emitted with")
      ->check(CLI::Range(1, 4096));
  app.add_option("--seconds", options.seconds, "About how long to time each kernel")
      ->check(CLI::Range(0.001, 3600.0));
}

Contender emitted(const Workload &workload, const std::filesystem::path &folder, Operands &data) {
  const std::filesystem::path path = std::filesystem::absolute(folder / (workload.name + ".so"));
  void *library = dlopen(path.c_str(), RTLD_NOW);
  void *entry = library ? dlsym(library, ("lowtune_" + workload.function).c_str()) : nullptr;
  if (!entry)
    throw std::runtime_error(concat(dlerror(), "; write it with `lowtune emit --format so`"));
  std::vector<float *> p;
  p.reserve(data.inputs.size() + 1);
  for (Floats &input : data.inputs)
    p.push_back(input.data());
  p.push_back(data.output.data());
  const auto call = [entry](auto... pointers) {
    if (reinterpret_cast<int (*)(decltype(pointers)...)>(entry)(pointers...) != 0)
      throw std::runtime_error("the library reported a failure");
  };
  const auto run = [=] {
    if (p.size() == 2)
      call(p[0], p[1]);
    else if (p.size() == 3)
      call(p[0], p[1], p[2]);
    else
      call(p[0], p[1], p[2], p[3]);
  };
  return {.library = ourName, .run = run};
}

std::vector<Contender> peersOf(const Workload &workload, Operands &data, int threads) {
  if (const auto *op = std::get_if<Matmul>(&workload.operation))
    return blasPeers(*op, data, threads);
  if (const auto *op = std::get_if<Gemv>(&workload.operation))
    return blasPeers(*op, data, threads);
  if (const auto *op = std::get_if<Convolution>(&workload.operation))
    return convolutionPeers(*op, data);
  const Streaming op = std::get<Streaming>(workload.operation);
  if (op == Streaming::Softmax)
    return {softmaxPeer(workload.output, data)};
  if (op == Streaming::LayerNorm)
    return {layerNormPeer(workload.output, data)};
  return {memcpyPeer(workload.bytesMoved(), threads)};
}

void checkAll(const Workload &workload, const std::vector<Contender> &contenders, Operands &data) {
  const Floats blank = blankOutput(workload);
  const auto outputOf = [&](const Contender &contender) -> const Floats & {
    std::ranges::copy(blank, data.output.begin());
    contender.run();
    return data.output;
  };
  const auto *op = std::get_if<Streaming>(&workload.operation);
  const Floats expected =
      op ? referenceOutput(*op, workload.inputs[0], data.inputs) : outputOf(contenders[1]);
  for (const Contender &contender : contenders)
    if (contender.checked)
      checkOutput(
          concat(contender.library, " differs from ", op ? "plain loops" : contenders[1].library),
          outputOf(contender), expected);
}

/// Hands each repetition's time to its contender, and prints nothing.
class Collector final : public benchmark::BenchmarkReporter {
public:
  explicit Collector(std::vector<Contender> &contenders) : contenders(contenders) {}
  bool ReportContext(const Context &) override { return true; }
  void ReportRuns(const std::vector<Run> &runs) override {
    for (const Run &run : runs)
      if (run.run_type == Run::RT_Iteration)
        contenders.at(std::stoi(run.run_name.function_name))
            .micros.push_back(run.GetAdjustedRealTime());
  }

private:
  std::vector<Contender> &contenders;
};

void timeAll(std::vector<Contender> &contenders, double seconds) {
  benchmark::ClearRegisteredBenchmarks();
  std::optional<bool> lastWasOurs;
  for (std::size_t i = 0; i < contenders.size(); ++i) {
    const auto repetition = [&lastWasOurs, isOurs = contenders[i].library == ourName,
                             &run = contenders[i].run](benchmark::State &state) {
      if (std::exchange(lastWasOurs, isOurs) != isOurs)
        waitForIdleThreads();
      run();
      while (state.KeepRunning())
        run();
    };
    benchmark::RegisterBenchmark(std::to_string(i).c_str(), repetition)
        ->UseRealTime()
        ->Unit(benchmark::kMicrosecond)
        ->Repetitions(repetitions)
        ->MinTime(seconds / repetitions / contenders.size());
  }
  Collector collector(contenders);
  benchmark::RunSpecifiedBenchmarks(&collector, "all");
}

void interleaveRepetitions(char *program) {
  std::string flag = "--benchmark_enable_random_interleaving=true";
  char *arguments[] = {program, flag.data()};
  int count = std::size(arguments);
  benchmark::Initialize(&count, arguments);
}

std::vector<Workload> readWorkloads(const Options &options) {
  std::vector<Workload> workloads;
  for (const std::string &file : options.kernels)
    if (workloads.emplace_back(readWorkload(file)).inputType != Scalar::F32)
      throw InputError(file + ":1: the CPU's peers take only f32; leave this kernel out");
  return workloads;
}

} // namespace

int main(int count, char **arguments) try {
  restartWithFairSettings(arguments);
  Options options;
  CLI::App app("Times lowtune beside OpenBLAS, Eigen, oneDNN and memcpy");
  app.option_defaults()->always_capture_default();
  declare(app, options);
  try {
    app.parse(count, arguments);
  } catch (const CLI::ParseError &error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  const std::vector<Workload> workloads = readWorkloads(options);
  useThreads(options.threads);
  interleaveRepetitions(arguments[0]);

  std::cout << "- Processor: " << llvm::sys::getHostCPUName().str()
            << "; threads: " << options.threads << "\n- " << describeOpenBlas() << "\n- "
            << describeOneDnn() << '\n'
            << std::flush;
  Operands data;
  const auto contest = [&](const Workload &workload) {
    data = {.inputs = makeInputs(workload), .output = blankOutput(workload)};
    std::vector<Contender> contenders = peersOf(workload, data, options.threads);
    contenders.insert(contenders.begin(), emitted(workload, options.libraries, data));
    whileUnpinned(contenders.front().run);
    checkAll(workload, contenders, data);
    timeAll(contenders, options.seconds);
    return contenders;
  };
  return runSuite(workloads, contest, std::cout) ? 0 : 1;
} catch (const std::exception &error) {
  std::cerr << "error: " << error.what() << '\n';
  return dynamic_cast<const InputError *>(&error) ? 2 : 1;
}
