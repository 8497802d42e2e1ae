// The functions that a library exports: their header and their code.
#pragma once

#include "core/Artifact.h"
#include "core/Signature.h"

namespace lowtune {

/// Every header starts with this, which tells it from a file of the user's.
inline constexpr std::string_view headerMark = "/* Written by lowtune";

/// Compiles as C and as C++.
std::string interfaceHeader(const Signature &signature, const Artifact &artifact);

/// Defines what the header declares, after the code of a PlanSource.
std::string interfaceCode(const Signature &signature, const Artifact &artifact);

/// A linker version script that exports those functions alone.
std::string exportList(const Signature &signature, const Target &target);

} // namespace lowtune
