// An artifact as the table that runtime/library takes, in C.
#pragma once

#include "core/Artifact.h"
#include "core/PlanTable.h"
#include "core/Signature.h"

namespace lowtune {

/// Data that the C code reaches as `blob + offset`.
struct BlobPiece {
  std::int64_t offset = 0;
  std::span<const std::byte> bytes;
};

struct PlanSource {
  /// Includes the sources of runtime/ that the target needs, and defines `program` and `state` for
  /// the calls of CpuLibrary.h or GpuLibrary.h.
  std::string code;
  /// By rising offset, with zeros between the pieces. The bytes belong to the artifact or to
  /// `table`.
  std::vector<BlobPiece> blob;
  std::unique_ptr<const PlanTable> table;
};

PlanSource planSource(const Artifact &artifact, const Signature &signature);

} // namespace lowtune
