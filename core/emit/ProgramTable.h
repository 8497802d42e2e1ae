// A program in the structs that runtime/library takes. lowtune::Model calls the runtime with them,
// and PlanSource.h spells them in C.
#pragma once

#include "core/Arena.h"
#include "core/Artifact.h"
#include "core/PlanTable.h"
#include "core/Signature.h"
#include "runtime/library/CpuLibrary.h"
#include "runtime/library/GpuLibrary.h"

#include <deque>
#include <map>

namespace lowtune {

/// One function at one set of shapes.
struct LibraryProgram {
  Artifact artifact;
  Signature signature;
};

/// Of one library. Persistent buffers that always hold the same values get the same number.
class PersistentNumbers {
public:
  /// For each buffer of the plan; nothing for an external one or a temporary.
  std::vector<std::optional<int>> assign(const Plan &plan);

private:
  std::map<std::string, int> numbers;
};

/// "argument 0 (x)", or "result 0" for the first position after the arguments.
std::string labelOf(const Signature &signature, std::size_t position);

/// Points into the program, and into itself.
class ProgramTable {
public:
  ProgramTable(const LibraryProgram &program, PersistentNumbers &numbers);
  ProgramTable(const ProgramTable &) = delete;
  ProgramTable &operator=(const ProgramTable &) = delete;

  /// These lack the library and the state, and on the CPU the kernels.
  LowtuneCpuProgram forCpu() const;
  LowtuneGpuProgram forGpu() const;
  /// Results count as written, since a CUDA library copies all of them out.
  LowtuneFootprints footprints() const;
  LowtunePersistents persistents() const;

private:
  std::vector<LowtuneOperand> placeBuffers(PersistentNumbers &numbers);
  LowtunePersistent persistentOf(int buffer, int number);
  void addExternal(const Parameter &parameter, int position);
  void addGpuCode();
  const char *keep(std::string text) { return texts.emplace_back(std::move(text)).c_str(); }

  const Artifact &artifact;
  const Plan &plan;
  const Signature &signature;
  const std::string targetName, features;
  Arena arena;
  std::deque<std::string> texts;
  std::vector<LowtunePersistent> persistentBuffers;
  std::vector<std::int32_t> prepares;
  std::optional<PlanTable> steps;
  std::vector<LowtuneFootprint> touched;
  int written = 0;
  std::vector<LowtuneExternal> externals;
  std::vector<LowtuneGpuModule> modules;
  std::vector<LowtuneGpuKernel> kernels;
  std::deque<std::vector<LowtuneTensorMap>> tensorMaps;
};

} // namespace lowtune
