// Compiles programs in this process, and checks them against their references.
#pragma once

#include "core/Compiler.h"
#include "measure/Check.h"

#include <filesystem>
#include <map>

namespace lowtune {

// NOLINTNEXTLINE(bugprone-throwing-static-initialization): only a lack of memory could throw.
inline const Target cpu = hostTarget(2);
inline Target gpu(int sm) { return {.kind = TargetKind::Cuda, .sm = sm}; }

/// Replaces each `$X` by the value of the letter X.
std::string fillIn(std::string_view text, const std::map<char, std::string> &values);
/// The .mlir files in and below a folder of the source tree, in order.
std::vector<std::string> filesIn(const std::string &folder);

Program loadFile(const std::string &path, Precision precision = Precision::Default);
Program loadText(const std::string &text, Precision precision = Precision::Default);

/// The values of the knob `schedule`. A task with one family has no such knob, and gives "loops".
std::vector<std::string> familiesOf(const Space &space);
/// A random legal config of a family; nothing where none is found.
std::optional<std::string> sampleFamily(const Space &space, const std::string &family,
                                        std::mt19937_64 &random);

/// With one config for each task.
Artifact build(const Program &program, const Target &target,
               const std::vector<std::string> &configs);
/// Runs on the CPU or in the emulator, and gives the buffers as they are afterwards.
HostBuffers run(const Artifact &artifact, HostBuffers buffers);

/// Whether a program needs the CUDA toolkit's libdevice for a target, and that is missing.
bool lacksLibdevice(const Program &program, const Target &target);

/// Test data, and what a reference makes of it.
struct Oracle {
  Oracle(const CheckSubject &subject, const Artifact &reference);
  explicit Oracle(const Program &program) : Oracle(subjectOf(program), compileReference(program)) {}

  /// Why an artifact is wrong; empty where it is right.
  std::string faultOf(const Artifact &artifact) const;
  /// The same for a whole program, which may also fail to compile. It names the configs.
  std::string faultOf(const Program &program, const Target &target,
                      const std::vector<std::string> &configs) const;

  Expectation expectation;
  HostBuffers inputs;
};

} // namespace lowtune
