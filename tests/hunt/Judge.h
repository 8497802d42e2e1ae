// Holds variants of a task or of a program to the checks that `tune` makes, and to one more.
#pragma once

#include "measure/HarshCheck.h"
#include "measure/WideCheck.h"
#include "tests/compiler/Harness.h"

namespace lowtune {

class Judge {
public:
  Judge(const Task &task, std::uint64_t seed) : Judge(task, compileReference(task), seed) {}
  /// An exact program must give the reference's bits, with harsh data in every buffer. That asks
  /// more than the interval arithmetic of the harsh check, and takes its place.
  Judge(const Program &program, bool isExact, std::uint64_t seed)
      : Judge(program, compileReference(program), isExact, seed) {}

  std::optional<std::string> findFault(const Artifact &artifact);

private:
  Judge(const Task &task, const Reference &reference, std::uint64_t seed);
  Judge(const Program &program, const Artifact &reference, bool isExact, std::uint64_t seed);

  struct Example {
    HostBuffers inputs, outputs;
  };
  std::optional<std::string> findOtherBits(const Example &example, const Artifact &artifact) const;

  PlainLoops loops;
  Oracle mild;
  std::optional<RoundingErrors> rounding;
  HarshCheck harsh;
  std::vector<Example> examples;
};

} // namespace lowtune
