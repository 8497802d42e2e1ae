// The way from a file to an artifact. Free of MLIR headers.
#pragma once

#include "core/Artifact.h"
#include "core/ImportRequest.h"
#include "core/IrDump.h"
#include "core/Program.h"
#include "core/Space.h"

namespace lowtune {

/// Changes whenever some task and config give other code for that kind of target than before, or
/// another estimate.
constexpr int loweringVersion(TargetKind kind) { return kind == TargetKind::Cuda ? 5 : 4; }

/// Imports a file and partitions it into tasks. Throws InputError.
Program loadProgram(const ImportRequest &request, Precision precision);

/// The default config of the space is legal.
Space spaceOf(const Task &task, const Target &target);

/// The plan starts with the task's buffers, followed by temporaries, and holds one launch of the
/// task, with each counter in the middle of its range. `config` is a line from Space::print.
/// Throws VariantFailure; LLVM may also abort, so call it in a worker.
Artifact compileTask(const Task &task, const Target &target, const std::string &config);

/// The work of each Preparation that compileTask would give. Equal lists mean that two variants can
/// share the constants that they pack.
std::vector<std::string> preparationsOf(const Task &task, const Target &target,
                                        const std::string &config);

/// The task's plain loops through upstream passes, for the CPU, over the same buffers and counters.
struct Reference {
  Artifact artifact;
  /// It computes only some outputs, edges and tails among them, and leaves the rest as they were.
  bool sampled = false;
};
Reference compileReference(const Task &task);

/// The original program through upstream passes, for the CPU. The plan has only the external
/// buffers of the program's plan.
Artifact compileReference(const Program &program);

/// Joins what compileTask gave for each task of the program.
Artifact assemble(const Program &program, const Target &target, const std::vector<Artifact> &tasks);

/// The whole program in upstream dialects, with one config for each task applied.
std::string printTuned(const Program &program, const Target &target,
                       const std::vector<std::string> &configs);

/// The stages that a program passes as a whole, in order: "import", "lift", and each partition
/// pass.
std::vector<std::string> programStages();
/// The stages that each task then passes, in order: "task", "schedule", "mlir", "llvm-dialect",
/// "llvm", "llvm-opt", and "asm" or "ptx".
std::vector<std::string> taskStages(TargetKind kind);

struct IrDumps {
  std::vector<IrDump> stages; ///< In order.
  std::string failure;        ///< Why the stages end early; empty where they do not.
};

/// Runs loadProgram, and gives the IR after `stage`, which is a name or allStages. Gives nothing
/// for a stage of tasks. Throws InputError for a name that is no stage.
IrDumps dumpProgram(const ImportRequest &request, Precision precision, const std::string &stage);
/// Likewise for compileTask, so call it in a worker. Gives nothing for a stage of the program.
IrDumps dumpTask(const Task &task, const Target &target, const std::string &config,
                 const std::string &stage);

} // namespace lowtune
