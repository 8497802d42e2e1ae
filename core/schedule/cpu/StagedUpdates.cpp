#include "core/schedule/cpu/StagedUpdates.h"

#include "core/schedule/Loops.h"

namespace lowtune::ir {

/// The low 32 bits of an index, by arithmetic on values: the vectoriser would compute an index lane
/// by lane.
static Expr asWord(const Expr &index) {
  constexpr Scalar word = Scalar::I32;
  auto isWord = [](const Expr &part) { return rangeOf(word).contains(part->range); };
  const Operands parts = index.operands();
  if (const auto *form = index.as<Sum>()) {
    Expr total = constant(word, form->constant);
    for (const auto &[atom, coefficient] : form->terms)
      total = binary(Opcode::AddI, total,
                     binary(Opcode::MulI, asWord(atom), constant(word, coefficient)));
    return total;
  }
  if ((index.is<Min>() || index.is<Max>()) && llvm::all_of(parts, isWord))
    return binary(index.is<Min>() ? Opcode::MinSI : Opcode::MaxSI, asWord(parts[0]),
                  asWord(parts[1]));
  if (index.is<Min>() || index.is<Max>())
    return apply(Opcode::TruncI, {word},
                 {binary(index.is<Min>() ? Opcode::MinSI : Opcode::MaxSI, fromIndex(parts[0]),
                         fromIndex(parts[1]))});
  if (const auto *div = index.as<Div>(); div && isWord(parts[0]) && llvm::isInt<32>(div->divisor))
    return binary(Opcode::FloorDivSI, asWord(parts[0]), constant(word, div->divisor));
  return apply(Opcode::TruncI, {word}, {fromIndex(index)});
}

bool hasConditionalUpdates(const Block &body, llvm::ArrayRef<UpdatedArray> targets) {
  return llvm::any_of(body, [&](const Stmt &stmt) {
    const IdSet written = stmt.as<If>() ? effectsOf(stmt).writes : IdSet();
    return llvm::any_of(targets, [&](const UpdatedArray &t) { return written.contains(t.array); });
  });
}

Block stageUpdates(const For &loop, llvm::ArrayRef<UpdatedArray> targets, int64_t lanes,
                   Symbols &symbols, UpdateLoop apply) {
  constexpr int64_t blockLength = 256;
  const bool isConditional = hasConditionalUpdates(loop.body, targets);
  const Expr step = symbols.addVariable({0, blockLength - 1});
  Block defaults, updates;
  auto stage = [&](const Expr &value, const Expr &otherwise, Block &stores) {
    const ArrayId array = symbols.addTemporary(value->type.element, blockLength, Memory::Private);
    if (isConditional)
      defaults.emplace_back(Store{array, step, otherwise});
    stores.emplace_back(Store{array, step, value});
    return symbols.load(array, step);
  };
  const Block staged = rewriteUpdates(
      loop.body, targets, [&](const UpdatedArray &target, const Expr &index, const Expr &term) {
        Block stores;
        const Expr spare = constant(Scalar::I32, symbols[target.array].size);
        const Expr slot = toIndex(stage(asWord(index), spare, stores));
        const Expr counted = term.is<Const>() ? term : stage(term, target.identity, stores);
        updates.emplace_back(Store{target.array, slot,
                                   binary(target.op, symbols.load(target.array, slot), counted)});
        return stores;
      });
  append(defaults, staged);

  auto blockAt = [&](const Expr &first, const Expr &length) {
    Block block =
        vectorizeInnermost({For{.var = step,
                                .begin = 0,
                                .end = length,
                                .body = substitute(defaults, {{loop.var->id(), first + step}}),
                                .locals = loop.locals,
                                .kind = LoopKind::Parallel}},
                           lanes, 1, symbols);
    append(block, apply({.var = step, .begin = 0, .end = length, .body = updates}));
    return block;
  };
  const Expr length = maximum(loop.end - loop.begin, 0);
  return repeat(symbols, 0, ceilDiv(length, blockLength), [&](const Expr &number) {
    return blockAt(loop.begin + number * blockLength,
                   minimum(length - number * blockLength, blockLength));
  });
}

} // namespace lowtune::ir
