#include "tests/cuda/fake/Kernels.h"

#include "core/Error.h"
#include "core/GpuLimits.h"
#include "tests/cuda/fake/Cards.h"
#include "tests/cuda/fake/Memory.h"
#include "tests/cuda/fake/Streams.h"

#include <cstdio>
#include <cstring>

namespace lowtune::fake {
namespace {

Kernel shapeOf(const CudaKernelNode &launch, const Function &function) {
  const Dim3 grid{launch.grid[0], launch.grid[1], launch.grid[2]};
  const Dim3 block{launch.block[0], launch.block[1], launch.block[2]};
  require(std::min({grid.x, grid.y, grid.z, block.x, block.y, block.z}) > 0);
  require(grid.x <= GpuLimits::gridX && std::max(grid.y, grid.z) <= GpuLimits::gridYZ);
  require(std::max(block.x, block.y) <= GpuLimits::threadsPerBlock &&
          block.z <= GpuLimits::blockZ && block.count() <= function.mostThreads);
  const Dim3 required = function.requiredBlock.value_or(block);
  require(block.x == required.x && block.y == required.y && block.z == required.z);
  require(launch.sharedBytes <= static_cast<unsigned>(function.mostDynamicSharedBytes));
  return {.name = function.name,
          .grid = grid,
          .block = block,
          .dynamicSharedBytes = launch.sharedBytes};
}

/// `extra` is a list of keys and values, which a null key ends.
std::span<const std::byte> packedParameters(void **extra) {
  constexpr std::uintptr_t bufferPointer = 1, bufferSize = 2;
  const std::byte *start = nullptr;
  const std::size_t *size = nullptr;
  for (; extra[0]; extra += 2) {
    const auto key = reinterpret_cast<std::uintptr_t>(extra[0]);
    require(key == bufferPointer || key == bufferSize);
    if (key == bufferPointer)
      start = static_cast<const std::byte *>(extra[1]);
    else
      size = static_cast<const std::size_t *>(extra[1]);
  }
  require(start && size);
  return {start, *size};
}

Bytes parametersOf(const CudaKernelNode &launch, const Function &function) {
  require(!launch.parameters || !launch.extra);
  if (function.parameters.empty())
    return {};
  Bytes bytes(function.parameters.back().offset + function.parameters.back().bytes);
  if (launch.extra) {
    const std::span<const std::byte> packed = packedParameters(launch.extra);
    require(packed.size() >= bytes.size());
    return {packed.begin(), packed.begin() + std::ssize(bytes)};
  }
  require(launch.parameters);
  for (std::size_t i = 0; i < function.parameters.size(); ++i) {
    require(launch.parameters[i]);
    std::memcpy(&bytes[function.parameters[i].offset], launch.parameters[i],
                function.parameters[i].bytes);
  }
  return bytes;
}

[[noreturn]] void fail(const Kernel &shape, const std::string &reason, Result result) {
  std::fprintf(stderr, "fake GPU: the launch of %s failed: %s\n", shape.name.c_str(),
               reason.c_str());
  throw Result(result);
}

/// PTX does not say which parameters are pointers, so this takes every aligned word for one.
std::vector<std::uint64_t> resolvePointers(const Bytes &parameters, const Function &function,
                                           const Kernel &shape) {
  std::vector<std::uint64_t> words((parameters.size() + 7) / 8);
  std::ranges::copy(parameters, reinterpret_cast<std::byte *>(words.data()));
  for (std::uint64_t &word : words) {
    if (isOnAnotherGpu(word, *function.context))
      fail(shape, "a parameter points into the memory of another GPU", error::ILLEGAL_ADDRESS);
    word = mapped(word);
  }
  return words;
}

void execute(const Function &function, const Kernel &shape, const Bytes &parameters) {
  const std::vector<std::uint64_t> words = resolvePointers(parameters, function, shape);
  if (!function.code)
    return gpu().kernels.at(function.name).body(words);
  try {
    emulator::runKernel({*function.code, shape,
                         std::as_bytes(std::span(words)).first(parameters.size()), FakeGpu::sm},
                        deviceMemory());
  } catch (const std::exception &fault) {
    fail(shape, fault.what(), error::LAUNCH_FAILED);
  }
}

void run(const Function &function, const Kernel &shape, const Bytes &parameters) {
  const int card = function.context->card;
  const LaunchOnCard launch(card);
  require(!isLost(card) && admits(card, function.codeHash), error::LAUNCH_FAILED);
  execute(function, shape, parameters);
  gpu().log.push_back(function.name);
  gpu().lastOrdinal = function.context->ordinal;
  if (tracedKind() != 0)
    gpu().activity.push_back({gpu().staleName.empty() ? function.name : gpu().staleName, now(),
                              now() + FakeGpu::kernelNanos});
  now() += FakeGpu::kernelNanos + FakeGpu::gapNanos;
}

void launchInto(Handle handle, const CudaKernelNode &launch) {
  Stream &stream = streamAt(handle);
  require(stream.context->sticky == CudaSuccess, stream.context->sticky);
  submit(stream, NodeType::Kernel, kernelWork(launch, *stream.context));
  gpu().lastStream = handle;
}

} // namespace

Work kernelWork(const CudaKernelNode &launch, const Context &context) {
  const std::shared_ptr<const Function> function = Handles<Function>::find(launch.function);
  require(function->context == &context, error::INVALID_HANDLE);
  return [function, shape = shapeOf(launch, *function), bytes = parametersOf(launch, *function)] {
    run(*function, shape, bytes);
  };
}

extern "C" {

Result cuLaunchKernel(Handle function, unsigned gridX, unsigned gridY, unsigned gridZ,
                      unsigned blockX, unsigned blockY, unsigned blockZ, unsigned sharedBytes,
                      Handle stream, void **parameters, void **extra) {
  return attempt(__func__, [&] {
    launchInto(stream, {function,
                        {gridX, gridY, gridZ},
                        {blockX, blockY, blockZ},
                        sharedBytes,
                        parameters,
                        extra});
  });
}

Result cuLaunchKernelEx(const LaunchConfig *config, Handle function, void **parameters,
                        void **extra) {
  return attempt(__func__, [&] {
    require(config->attributeCount == 0, error::NOT_SUPPORTED);
    CudaKernelNode launch{function, {}, {}, config->sharedBytes, parameters, extra};
    std::ranges::copy(config->grid, launch.grid);
    std::ranges::copy(config->block, launch.block);
    launchInto(config->stream, launch);
  });
}

} // extern "C"
} // namespace lowtune::fake
