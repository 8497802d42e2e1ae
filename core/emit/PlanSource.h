// The tables of a library's programs, in C.
#pragma once

#include "core/emit/LibraryContents.h"

namespace lowtune {

/// Data that the C code reaches as `blob + offset`.
struct BlobPiece {
  std::int64_t offset = 0;
  std::span<const std::byte> bytes;
};

struct PlanSource {
  /// Includes the sources of runtime/ that the target needs. Defines `program0`, `footprints0` and
  /// so on for the calls of CpuLibrary.h or GpuLibrary.h, and `weightsFile` if there is one.
  std::string code;
  /// By rising offset, with zeros between the pieces. The bytes belong to the library or to
  /// `tables`.
  std::vector<BlobPiece> blob;
  std::deque<ProgramTable> tables;
};

PlanSource planSource(const LibraryContents &library);

} // namespace lowtune
