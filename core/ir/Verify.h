// Checks a whole function: the rules of Typing.h, the scopes of variables, and where each kind of
// statement may stand. It is one walk, and runs after every stage of every compile.
#pragma once

#include "core/Target.h"
#include "core/ir/Stmt.h"

namespace lowtune::ir {

/// The first defect, and the statement that has it. With a target, kernels must also suit that.
std::optional<std::string> findDefect(const Function &function,
                                      std::optional<TargetKind> target = std::nullopt);

/// Throws InternalError for a defect, and names the stage that left it.
void verify(const Function &function, std::string_view stage,
            std::optional<TargetKind> target = std::nullopt);

} // namespace lowtune::ir
