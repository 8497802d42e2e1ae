// The reference lowering: plain loops, with no reordering and no fused multiply-add.
#pragma once

#include "core/Artifact.h"
#include "core/Signature.h"

#include <string_view>

namespace lowtune {

/// How floats are computed with; see Widen.h.
enum class Rounding : std::uint8_t { AsWritten, Wide, Scrambled };

/// Compiles the function `signature.name` of a module, given as text or bytecode and in the form
/// that Imported::module has, to one CPU kernel over the buffers of the signature.
/// Arguments of the function after those of the signature have the type index, and are the kernel's
/// counters; the plan's one launch passes none, so the caller then writes the steps.
Artifact compilePlain(std::string_view module, const Signature &signature,
                      Rounding rounding = Rounding::AsWritten);

/// Likewise, but to be timed: through LLVM at -O3 for a CPU target, on one thread, with the
/// module's own fast-math flags and those that the precision allows, and with no work that the
/// module does not have.
Artifact compileAsWritten(std::string_view module, const Signature &signature, const Target &target,
                          Precision precision = Precision::Strict);

} // namespace lowtune
