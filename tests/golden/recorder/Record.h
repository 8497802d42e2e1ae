// What code a version of the lowering gives, as tests/golden/code.txt records it.
#pragma once

#include "core/Target.h"

#include <iosfwd>
#include <vector>

namespace lowtune::golden {

inline constexpr const char *recordPath = LOWTUNE_SOURCE_DIR "/tests/golden/code.txt";

struct Source {
  std::string path; ///< From the root of the checkout.
  Precision precision = Precision::Default;
  std::string alternatives = {}; ///< In the record they follow the path, behind a colon.
  auto operator<=>(const Source &) const = default;
};

/// One config of one task, and the digests of its code.
struct Sample {
  Source source;
  Target target;
  std::string task, config;
  /// Of what lowtune hands to LLVM, and of the launches. No patch release of LLVM changes it.
  std::string ir;
  /// The codeHash, of PTX for CUDA. "-" where that would depend on libdevice.
  std::string code;

  bool operator==(const Sample &) const = default;
};

struct Record {
  std::string llvm;
  int cpuVersion = 0, cudaVersion = 0;
  std::vector<Sample> samples;

  int versionFor(TargetKind kind) const {
    return kind == TargetKind::Cuda ? cudaVersion : cpuVersion;
  }
};

Record readRecord(std::istream &in);
void writeRecord(std::ostream &out, const Record &record);

} // namespace lowtune::golden
