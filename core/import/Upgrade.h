// Upgrades from what older releases and other front ends write. Each is one rule in a table, and
// leaves a note where it applies.
#pragma once

#include "core/import/Report.h"

namespace lowtune {

class Tokens;

/// The op that stands for the body of a function with LLVM pointers, at the first of them.
inline constexpr const char *unreadBody = "lowtune.unread_body";

/// The note for a transform script, which text loses before it is parsed.
inline constexpr const char *scriptIsNotApplied =
    "the transform script is not applied; lowtune searches its own schedules";

/// The forms that MLIR's parser rejects or loses part of.
void upgradeText(Tokens &tokens, Notes &notes);

/// The forms that parse but do not verify. The module need not be valid; an op that fits no rule is
/// left for the verifier.
void upgradeOps(mlir::Operation *module, Notes &notes);
void upgradeQuantized(mlir::Operation *module, Notes &notes);
void upgradeTosa(mlir::Operation *module, Notes &notes);
void upgradeUnsigned(mlir::Operation *module);

/// Refuses the TOSA ops on unsigned integers that upgradeUnsigned has left, and that would be
/// wrong.
void rejectUnsigned(mlir::Operation *module);

} // namespace lowtune
