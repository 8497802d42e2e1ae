// A program that is linked into this process, and the checks of its calls.
#pragma once

#include "api/SharedLayouts.h"
#include "core/emit/ProgramTable.h"
#include "lowtune/Model.h"
#include "measure/LoadedCode.h"

namespace lowtune {

/// All that CompiledFunction::save keeps. The model's weights have no data in it.
struct FunctionImage {
  LibraryProgram program;
  std::vector<TaskConfig> tasks;
  std::vector<PackedLayout> layouts;
};

/// What the runtime keeps for the functions of one model.
struct RuntimeLibraries {
  LowtuneCpuLibrary cpu{};
  LowtuneGpuLibrary gpu = LOWTUNE_GPU_LIBRARY;
  PersistentNumbers cpuNumbers, gpuNumbers;
};

struct CompiledFunction::State {
  State(FunctionImage built, RuntimeLibraries &libraries);

  /// Nothing where the argument has its port's type, shape and fixed value.
  std::optional<std::string> whyUnfit(const ArrayView &argument, std::size_t position) const;
  void call(std::span<const ArrayView> given, std::span<void *const> outputs, void *stream) const;

  const FunctionImage image;
  const ProgramTable table;
  const std::string target;
  std::vector<Port> arguments, results;

private:
  void *pointerTo(const ArrayView &argument, std::size_t position, bool isOnDevice) const;
  void checkPointer(const void *data, std::size_t position, bool isOnDevice) const;
  [[noreturn]] void refuse(std::size_t position, const std::string &why) const;

  const Signature &signature = image.program.signature;
  std::optional<LoadedCode> code;
  std::vector<std::uint64_t> addresses;
  LowtuneCpuState state{};
  LowtuneCpuProgram onCpu{};
  LowtuneGpuProgram onGpu{};
};

} // namespace lowtune
