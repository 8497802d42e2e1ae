// Calls a library from `lowtune emit --format so` on the first GPU, as a user's program would, and
// holds its results against those of the same program's library for the CPU.
#include "core/Error.h"
#include "experiments/gpu/Bind.h"
#include "experiments/suite/Values.h"
#include "measure/cuda/DeviceBuffers.h"

#include "llvm/Support/thread.h"

#include <CLI/CLI.hpp>
#include <future>
#include <iostream>
#include <random>

using namespace lowtune;
using namespace lowtune::suite;
using cuda::Handle;
using cuda::Result;

namespace {

struct Options {
  std::string way, gpuLibrary, cpuLibrary, function;
  std::size_t inputs = 0, outputs = 0;
};

using HostEntry = int(const float *, float *);
using DeviceEntry = int(cuda::Address, cuda::Address, Handle);
/// Fills the output for an input.
using Call = std::function<void(const Floats &, Floats &)>;

template <typename Function>
Function *find(const std::string &library, const std::string &symbol) {
  void *handle = dlopen(library.c_str(), RTLD_NOW);
  if (!handle)
    throw InputError(dlerror());
  Function *function = nullptr;
  bindSymbol(function, handle, symbol.c_str());
  return function;
}

/// The library has printed the cause.
void checkStatus(int status) {
  if (status != 0)
    throw std::runtime_error("the call failed");
}

Call onHostMemory(const std::string &library, const Options &options) {
  return [entry = find<HostEntry>(library, "lowtune_" + options.function)](const Floats &input,
                                                                           Floats &output) {
    checkStatus(entry(input.data(), output.data()));
  };
}

/// The first call does more than the later ones, and a later one must not give an earlier result.
void compare(const Options &options, const Call &call) {
  const Call reference = onHostMemory(options.cpuLibrary, options);
  std::mt19937 random(options.inputs);
  for (int round = 1; round <= 3; ++round) {
    Floats input(options.inputs), got(options.outputs, NAN), expected = got;
    for (float &value : input)
      value = std::uniform_real_distribution<float>(-1, 1)(random);
    call(input, got);
    reference(input, expected);
    checkOutput(concat("call ", round, " differs from the CPU's"), got, expected);
  }
}

/// A caller with buffers and a stream of its own, which does not wait for the default stream.
class DeviceCaller {
public:
  explicit DeviceCaller(const Options &options)
      : entry(find<DeviceEntry>(options.gpuLibrary,
                                concat("lowtune_", options.function, "_device"))) {
    constexpr unsigned nonBlocking = 1;
    int gpu = 0;
    Handle context = nullptr;
    driver.check(driver.deviceGet(&gpu, 0), "opening the first GPU");
    driver.check(driver.primaryCtxRetain(&context, gpu), "creating a context on the GPU");
    driver.check(driver.ctxSetCurrent(context), "entering the context");
    callDriver("cuStreamCreate", &stream, nonBlocking);
    input.resize(options.inputs * sizeof(float));
    output.resize(options.outputs * sizeof(float));
  }

  void enqueue() const { checkStatus(entry(input.address(), output.address(), stream)); }

  /// The result overwrites the start of the input, and is copied from there.
  void enqueueInPlace() const {
    if (output.size() > input.size())
      throw InputError("a call in place needs at least as many inputs as outputs");
    checkStatus(entry(input.address(), input.address(), stream));
    callDriver("cuMemcpyDtoDAsync_v2", output.address(), input.address(), output.size(), stream);
  }

  /// Gives what enqueues the graph. The capture is in the strictest mode, as PyTorch's is.
  std::function<void()> capture() const {
    constexpr int globalMode = 0;
    Handle graph = nullptr, executable = nullptr;
    callDriver("cuStreamBeginCapture_v2", stream, globalMode);
    enqueue();
    callDriver("cuStreamEndCapture", stream, &graph);
    driver.check(driver.graphInstantiate(&executable, graph, 0), "instantiating the graph");
    return [this, executable] {
      driver.check(driver.graphLaunch(executable, stream), "launching the graph");
    };
  }

  /// Copies to and from the buffers around `work`.
  Call around(std::function<void()> work) const {
    return [this, work = std::move(work)](const Floats &from, Floats &to) {
      driver.check(driver.memcpyHtoD(input.address(), from.data(), input.size()), "copying in");
      driver.check(driver.memcpyHtoD(output.address(), to.data(), output.size()), "copying in");
      driver.synchronize();
      work();
      driver.check(driver.streamSynchronize(stream), "running the kernels");
      driver.check(driver.memcpyDtoH(to.data(), output.address(), output.size()), "copying out");
    };
  }

private:
  template <typename... Arguments>
  void callDriver(const char *symbol, Arguments... arguments) const {
    driver.check(find<Result(Arguments...)>("libcuda.so.1", symbol)(arguments...),
                 concat("calling ", symbol));
  }

  DeviceEntry *entry;
  cuda::Driver driver = cuda::Driver::load();
  cuda::DeviceMemory input{driver}, output{driver};
  Handle stream = nullptr;
};

/// Makes each call from a new thread with the least stack that a library asks for.
Call onSmallStack(Call call) {
  return [call = std::move(call)](const Floats &input, Floats &output) {
    constexpr std::optional<unsigned> stackBytes = 128 << 10;
    std::packaged_task<void()> task([&] { call(input, output); });
    llvm::thread(stackBytes, [&] { task(); }).join();
    task.get_future().get();
  };
}

void check(const Options &options) {
  if (options.way == "host")
    return compare(options, onHostMemory(options.gpuLibrary, options));
  if (options.way == "small-stack")
    return compare(options, onSmallStack(onHostMemory(options.gpuLibrary, options)));
  const DeviceCaller caller(options);
  if (options.way == "in-place")
    return compare(options, caller.around([&] { caller.enqueueInPlace(); }));
  const Call direct = caller.around([&] { caller.enqueue(); });
  if (options.way != "graph-first")
    compare(options, direct);
  if (options.way != "device") {
    compare(options, caller.around(caller.capture()));
    compare(options, direct);
  }
}

void declare(CLI::App &app, Options &options) {
  app.add_option("way", options.way,
                 "On host memory, also from a small stack; on device memory, also in place; "
                 "or captured in a later call or the first")
      ->required()
      ->check(CLI::IsMember({"host", "small-stack", "device", "in-place", "graph", "graph-first"}));
  app.add_option("gpu", options.gpuLibrary, "The path of the library for the GPU")->required();
  app.add_option("cpu", options.cpuLibrary, "The path of the library for the CPU")->required();
  app.add_option("--function", options.function, "It takes one f32 tensor and gives one")
      ->required();
  app.add_option("--inputs", options.inputs, "The elements that it takes")->required();
  app.add_option("--outputs", options.outputs, "The elements that it gives")->required();
}

} // namespace

int main(int count, char **arguments) try {
  Options options;
  CLI::App app("Checks an emitted CUDA library against the CPU's");
  declare(app, options);
  try {
    app.parse(count, arguments);
  } catch (const CLI::ParseError &error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  check(options);
  return 0;
} catch (const std::exception &error) {
  std::cerr << "error: " << error.what() << '\n';
  return dynamic_cast<const InputError *>(&error) ? 2 : 1;
}
