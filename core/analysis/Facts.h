// What the loops and branches around a statement say about its indices.
#pragma once

#include "core/ir/Stmt.h"

namespace lowtune::ir {

/// Indices that are at least 0, all at one moment.
using Facts = std::vector<Expr>;

/// An integer value, zero-extended. One of 64 bits stays as it is.
Expr toUnsignedIndex(const Expr &value);

/// The comparison that holds where this one does not; the one that holds of the swapped operands.
IntPredicate inverted(IntPredicate predicate);
IntPredicate swapped(IntPredicate predicate);

/// Whether only the types of run-time values bound the loop, so that its box says nothing.
bool isOpen(const For &loop);

Facts within(Facts facts, const For &loop);
/// With what follows from a condition, also one that compares run-time values.
Facts under(Facts facts, const Expr &condition);

/// Whether the facts show that `index` is at least 0.
bool implies(Facts facts, const Expr &index);
/// The greater of two indices, without a Max where the facts tell which.
Expr maximumUnder(const Facts &facts, const Expr &a, const Expr &b);

} // namespace lowtune::ir
