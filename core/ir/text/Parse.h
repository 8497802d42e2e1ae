// Reads the text of Print.h.
#pragma once

#include "core/ir/Stmt.h"

namespace lowtune::ir {

/// Expressions are simplified as they are read. Throws InputError, as "FILE:LINE:COLUMN: cause",
/// for bad syntax, an unknown name or a broken rule of Typing.h; findDefect checks the rest.
Function parse(std::string_view text, const std::string &file);

} // namespace lowtune::ir
