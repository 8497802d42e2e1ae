#include "core/analysis/Reasons.h"

#include "core/Error.h"
#include "core/analysis/Dependence.h"

namespace lowtune::ir {

/// Empty where the analysis can follow both subscripts.
static std::string whyUnknown(const Access &a, const Access &b, const Expr &var,
                              const IdSet &written, const Symbols &symbols) {
  const std::string subscript = "a subscript of " + symbols[a.array].name;
  const IdSet reads = a.index->reads | b.index->reads;
  if (llvm::any_of(reads,
                   [&](ArrayId id) { return symbols[id].size != 1 || written.contains(id); }))
    return subscript + " depends on data, so iterations may collide";
  Linear both = linear(a.index);
  llvm::append_range(both.terms, linear(b.index).terms);
  for (const Term &term : both.terms) {
    if (!term.atom.is<ToIndex>() || !term.atom->vars.contains(var->id()))
      continue;
    if (term.atom->reads.empty())
      return subscript + " is not affine, so iterations may collide";
    return concat(subscript, " is not affine unless --arg fixes ",
                  symbols[*term.atom->reads.begin()].name, ", so iterations may collide");
  }
  return "";
}

std::string whyCarried(const Stmt &loop, ArrayId array, const Symbols &symbols) {
  const Dependences dependences(loop);
  const Expr &var = loop.as<For>()->var;
  const IdSet written = effectsOf(loop).writes;
  const std::string &name = symbols[array].name;
  auto describe = [&](const Access &a, const Access &b) {
    const std::string what = !a.isWrite  ? "an iteration overwrites what an earlier one read from "
                             : b.isWrite ? "several iterations write the same element of "
                                         : "an iteration reads what an earlier one wrote to ";
    const auto distance = symbols[array].size > 1 ? dependences.distance(a, b, var) : std::nullopt;
    return distance ? concat(what, name, ", at distance ", *distance) : what + name;
  };
  // A value that flows from one iteration to another says most.
  const Access *earlier = nullptr, *later = nullptr;
  for (const Access &a : dependences.accesses()) {
    for (const Access &b : dependences.accesses()) {
      if (a.array != array || !dependences.meet(a, b, var))
        continue;
      if (std::string unknown = whyUnknown(a, b, var, written, symbols); !unknown.empty())
        return unknown;
      if (a.isWrite && !b.isWrite)
        return describe(a, b);
      earlier = &a;
      later = &b;
    }
  }
  return earlier ? describe(*earlier, *later) : "iterations meet in " + name;
}

} // namespace lowtune::ir
