#include "core/schedule/gpu/Staging.h"

#include "core/schedule/Jam.h"

namespace lowtune::ir {

/// The widest access, and the unit of the layouts. Eight of them span the banks.
constexpr int64_t chunkBytes = 16, chunksPerBankRow = 8;

static int64_t widestVector(const Expr &value, const Expr &var, Symbols &symbols) {
  int64_t lanes = chunkBytes / byteSize(value->type.element);
  for (; lanes > 1; lanes /= 2) {
    if (extentOf(var) % lanes != 0)
      continue;
    const Expr first = symbols.addVariable({0, extentOf(var) / lanes - 1}) * lanes;
    bool whole = true;
    walk(Jam(symbols, TargetKind::Cuda, lanes, {})(value, consecutive(var, first, lanes)),
         [&](const Expr &expr) { return whole &= expr->kind != Kind::Pack; });
    if (whole)
      break;
  }
  return lanes;
}

/// How far apart in memory the first two values of `var` are.
static int64_t firstStride(const Expr &value, const Expr &var) {
  int64_t widest = 0;
  walk(value, [&](const Expr &expr) {
    if (expr->kind == Kind::Load) {
      const Expr step =
          substitute(expr->args[0], {{var->id(), 1}}) - substitute(expr->args[0], {{var->id(), 0}});
      widest = std::max(widest, std::abs(asConstant(step).value_or(unbounded)));
    }
    return true;
  });
  return widest;
}

OperandTraits OperandTraits::of(const Expr &operand, const Expr &across, const Expr &depth,
                                Symbols symbols) {
  const Expr value = narrowed(operand);
  // A window's few steps along the depth are no run, so a tie goes to the other direction.
  const bool alongDepth =
      firstStride(value, depth) < firstStride(value, across) &&
      (firstStride(value, across) > 4 || widestVector(value, depth, symbols) > 1);
  return {value->type.element, alongDepth,
          widestVector(value, alongDepth ? depth : across, symbols)};
}

int64_t StagingShape::bytes(const OperandTraits &traits, int64_t size) const {
  const int64_t padding =
      layout == SharedLayout::Padded ? chunkBytes * (traits.alongDepth ? size : depth) : 0;
  return roundUp(stages * (size * depth * byteSize(traits.element) + padding), 128);
}

StagedOperand::StagedOperand(const OperandTraits &traits, int64_t size, const StagingShape &shape,
                             bool readByColumn, Source value, Symbols &symbols)
    : traits(traits), shape(shape), value(std::move(value)), size(size),
      line(traits.alongDepth ? shape.depth : size), pitch(line),
      swizzled(readByColumn && shape.layout == SharedLayout::Swizzled) {
  this->traits.lanes = std::min(traits.lanes, line);
  if (readByColumn && !swizzled)
    pitch += chunkBytes / byteSize(traits.element);
  array = symbols.addTemporary(traits.element, shape.stages * (size * shape.depth / line) * pitch,
                               Memory::Shared);
}

Expr StagedOperand::offset(const Expr &stage, const Expr &position, const Expr &k) const {
  const Expr row = traits.alongDepth ? position : k;
  Expr column = traits.alongDepth ? k : position;
  const int64_t chunk = chunkBytes / byteSize(traits.element),
                group = std::min(line / chunk, chunksPerBankRow);
  if (swizzled && group > 1) {
    // A TF32 fragment takes two chunks from each of four lines; all others take one from eight.
    const int64_t twist = !traits.alongDepth && chunk == 4 ? 2 : 1;
    const Expr turned = (column / chunk + row / (chunksPerBankRow / group) * twist) % group;
    column = (column / (chunk * group) * group + turned) * chunk + column % chunk;
  }
  return (stage * (size * shape.depth / line) + row) * pitch + column;
}

static bool canCopyAsync(const Expr &value) {
  const bool isGuarded = value->kind == Kind::Cond && value->args[2] == zero(value->type);
  return (isGuarded ? value->args[1] : value)->kind == Kind::Load &&
         value->type.lanes * byteSize(value->type.element) >= 4;
}

std::pair<Block, Block> StagedOperand::fill(const Expr &step, const Expr &stage, const Expr &thread,
                                            Symbols &symbols) const {
  const int64_t lanes = traits.lanes, vectors = size * shape.depth / lanes;
  Block start, finish;
  for (int64_t first = 0; first < vectors; first += shape.threads) {
    const Expr own = thread + first, row = own / (line / lanes),
               column = own % (line / lanes) * lanes;
    const Expr any = symbols.addVariable({0, line - 1}), base = step * shape.depth;
    const Expr loaded = Jam(symbols, TargetKind::Cuda, lanes,
                            {})(traits.alongDepth ? value(row, base + any) : value(any, base + row),
                                consecutive(any, column, lanes));
    const Expr place = traits.alongDepth ? offset(stage, row, column) : offset(stage, column, row);
    const Expr takesPart = less(own, vectors);
    if (shape.async && canCopyAsync(loaded)) {
      append(start, when(takesPart,
                         {Store{.array = array, .index = place, .value = loaded, .async = true}}));
      continue;
    }
    const ArrayId held = symbols.addTemporary(traits.element, lanes, Memory::Private);
    append(start, when(takesPart, {Store{held, 0, loaded}}));
    append(finish, when(takesPart, {Store{array, place, symbols.load(held, 0, lanes)}}));
  }
  return {std::move(start), std::move(finish)};
}

Block pipeline(llvm::ArrayRef<StagedOperand> operands, const StagingShape &shape, int64_t steps,
               const Expr &thread, llvm::function_ref<Block(const Expr &stage)> compute,
               Symbols &symbols) {
  // `work` runs while the step's loads are in flight. Every step commits a group, also an empty
  // one, so that a fixed number of pending groups always means the same.
  auto bring = [&](const Expr &step, Block work) {
    Block start, finish;
    for (const StagedOperand &operand : operands) {
      auto [first, second] = operand.fill(step, step % shape.stages, thread, symbols);
      append(start, std::move(first));
      append(finish, std::move(second));
    }
    Block block = when(less(step, steps), std::move(start));
    if (shape.async)
      block.emplace_back(commitCopies());
    append(block, std::move(work));
    append(block, when(less(step, steps), std::move(finish)));
    return block;
  };
  auto await = [&](Block &block, int64_t pending) {
    if (shape.async)
      block.emplace_back(waitForCopies(pending));
    block.emplace_back(barrier());
  };

  Block result;
  for (int64_t step = 0; step < shape.stages - 1; ++step)
    append(result, bring(step, {}));
  append(result, repeat(symbols, 0, steps, [&](const Expr &step) {
           Block block;
           if (shape.stages == 1) {
             block = bring(step, {});
             await(block, 0);
             append(block, compute(0));
             block.emplace_back(barrier());
             return block;
           }
           // Past the barrier, all have finished with the stage that is filled next.
           await(block, shape.stages - 2);
           append(block, bring(step + (shape.stages - 1), compute(step % shape.stages)));
           return block;
         }));
  return result;
}

} // namespace lowtune::ir
