#include "core/schedule/gpu/WgmmaOperand.h"

#include "core/schedule/Jam.h"
#include "core/schedule/gpu/Quantized.h"

namespace lowtune::ir {

OperandSource::OperandSource(const Expr &operand, const Expr &batch, const Expr &mn, const Expr &k,
                             Scalar element, const Symbols &symbols)
    : value(narrowed(operand)), batch(batch), mn(mn), k(k), element(element),
      traits(OperandTraits::of(value, mn, k, symbols)) {
  if (value->type.element != element)
    value = apply(Opcode::ExtF, {element}, {value});
}

SwizzledTile OperandSource::tileOf(int64_t tileMn, int64_t tileK) const {
  return isKMajor() ? SwizzledTile{element, tileMn, tileK} : SwizzledTile{element, tileK, tileMn};
}

std::optional<TensorView> OperandSource::view(const Symbols &symbols) const {
  const auto *load = value.as<Load>();
  if (!load)
    return std::nullopt;
  return TensorView::of({load->array, load->index}, isKMajor() ? k : mn, isKMajor() ? mn : k,
                        symbols);
}

/// An f32 has to be rounded to TF32 on its way.
bool OperandSource::isPlainCopy() const {
  const auto *padded = value.as<Cond>();
  const Expr &inside = padded && padded->otherwise == zero(value->type) ? padded->then : value;
  return inside.is<Load>() && element != Scalar::F32 && traits.isKMajor == isKMajor() &&
         traits.lanes * byteSize(element) >= 4;
}

static int64_t batchesOf(const OperandSource &source) {
  return source.value->vars.contains(source.batch->id()) ? extentOf(source.batch) : 1;
}

bool OperandSource::isConstant(const Symbols &symbols) const {
  int64_t size = 0;
  for (const ArrayId array : value->reads)
    size += symbols[array].size;
  return !isDequantized(value) &&
         llvm::all_of(value->reads, [&](ArrayId array) { return symbols[array].isFixed; }) &&
         (value->vars - idsOf({batch, mn, k})).empty() &&
         batchesOf(*this) * extentOf({mn, k}) <= size;
}

static int64_t packedPitch(const OperandSource &source) {
  return roundUp(extentOf(source.isKMajor() ? source.k : source.mn),
                 chunkBytes / byteSize(source.element));
}

int64_t OperandSource::packedSize() const {
  return batchesOf(*this) * extentOf(isKMajor() ? mn : k) * packedPitch(*this);
}

OperandSource OperandSource::packed(const Problem &problem, Symbols &symbols,
                                    std::vector<ScheduledKernel> &kernels) const {
  const Expr &across = isKMajor() ? mn : k, &along = isKMajor() ? k : mn;
  Nest nest{.loops = {across, along}};
  Expr line = across;
  if (value->vars.contains(batch->id())) {
    nest.loops.insert(nest.loops.begin(), batch);
    line = batch * extentOf(across) + across;
  }
  const Expr index = line * packedPitch(*this) + along;
  const ArrayId copy = symbols.addTemporary(element, packedSize(), Memory::Global);
  nest.body = {Store{copy, index, value}};
  symbols[copy].isPrepared = isConstant(symbols);
  for (ScheduledKernel &kernel : defaultKernels(nest, problem, symbols)) {
    kernel.once = symbols[copy].isPrepared;
    kernels.insert(kernel.once ? kernels.begin() : kernels.end(), std::move(kernel));
  }
  OperandSource result = *this;
  result.value = symbols.load(copy, index);
  result.traits.isKMajor = isKMajor();
  return result;
}

WgmmaOperand::WgmmaOperand(OperandSource from, bool viaTma, int64_t tileMn, int64_t tileK,
                           int64_t stages, std::vector<TensorMap> &maps, Symbols &symbols)
    : source(std::move(from)), tile(source.tileOf(tileMn, tileK)),
      array(tile.allocate(stages, symbols)), view(viaTma ? source.view(symbols) : std::nullopt),
      map(std::ssize(maps)) {
  if (!view)
    return;
  view->foldPanels(tile);
  maps.emplace_back(view->mapFor(tile)).roundsToTf32 = source.element == Scalar::F32;
}

Block WgmmaOperand::loadBoxes(const StepCorner &corner, const Expr &stage,
                              const Address &mbarrier) const {
  Block block;
  for (int64_t column = 0; view && column < tile.width; column += view->boxWidth(tile)) {
    const Box box = source.isKMajor() ? view->boxAt(map, corner.k + column, corner.mn)
                                      : view->boxAt(map, corner.mn + column, corner.k);
    block.emplace_back(loadBox({array, tile.plainOffset(stage, 0, column)}, box, mbarrier));
  }
  return block;
}

/// Neighbours in a line of the tile. What lies past an extent is zero.
Expr WgmmaOperand::vectorAt(const StepCorner &corner, const Expr &line, const Expr &column,
                            int64_t lanes, Symbols &symbols) const {
  const Expr any = symbols.addVariable({0, tile.width - 1});
  const Expr mn = corner.mn + (source.isKMajor() ? line : any),
             k = corner.k + (source.isKMajor() ? any : line);
  const Expr padded = cond(both(less(mn, extentOf(source.mn)), less(k, extentOf(source.k))),
                           substitute(source.value, {{source.mn->id(), mn}, {source.k->id(), k}}),
                           zero({source.element}));
  return withNibblesJoined(
      Jam(symbols, TargetKind::Cuda, lanes, {})(padded, consecutive(any, column, lanes)));
}

/// The largest divisor of `count` that is not above `most`, or 1.
static int64_t divisorUpTo(int64_t count, int64_t most) {
  while (most > 1 && count % most != 0)
    --most;
  return std::max<int64_t>(most, 1);
}

Block WgmmaOperand::copy(const StepCorner &corner, const Expr &stage, const Expr &thread,
                         Symbols &symbols) const {
  if (view)
    return {};
  // A thread moves units: what one cp.async takes, or a chunk that it puts together in registers.
  const bool transposes = source.traits.isKMajor != source.isKMajor();
  const int64_t chunk = chunkBytes / byteSize(source.element),
                lanes = transposes ? 1 : std::min(source.traits.lanes, chunk),
                unit = source.isPlainCopy() ? lanes : chunk, inLine = tile.width / unit,
                units = tile.lines * inLine, passes = ceilDiv(units, warpgroupSize);
  const auto move = [&](const Expr &own, StageFill &code) {
    // Neighbouring threads take what lies side by side in global memory.
    const Expr line = transposes ? own % tile.lines : own / inLine % tile.lines,
               column = (transposes ? own / tile.lines : own) % inLine * unit,
               place = tile.offset(stage, line, column), takesPart = less(own, units);
    if (const Expr copied = source.isPlainCopy()
                                ? asAsyncCopy(vectorAt(corner, line, column, lanes, symbols))
                                : Expr()) {
      append(code.start, when(takesPart, {Store{array, place, copied, {}, /*async=*/true}}));
      return;
    }
    llvm::SmallVector<Expr> elements;
    for (int64_t first = 0; first < unit; first += lanes) {
      const Expr part = vectorAt(corner, line, column + first, lanes, symbols);
      for (int lane = 0; lane < lanes; ++lane)
        elements.push_back(source.element == Scalar::F32 ? roundToTf32(slice(part, lane))
                                                         : slice(part, lane));
    }
    const ArrayId held = symbols.addTemporary(source.element, unit, Memory::Private);
    code.start.emplace_back(Store{held, 0, pack(elements)});
    append(code.finish, when(takesPart, {Store{array, place, symbols.load(held, 0, unit)}}));
  };

  // As many loads are in flight together as the producer has registers for.
  const int64_t together =
      divisorUpTo(passes, source.isPlainCopy() ? 16 : std::min<int64_t>(8, 32 * lanes / unit));
  return repeat(symbols, 0, passes / together, [&](const Expr &round) {
    StageFill code;
    for (int64_t pass = 0; pass < together; ++pass)
      move((round * together + pass) * warpgroupSize + thread, code);
    append(code.start, std::move(code.finish));
    return code.start;
  });
}

SharedMatrix WgmmaOperand::matrixAt(const Expr &stage, const Expr &mn, int64_t k) const {
  if (source.isKMajor())
    return {{array, tile.plainOffset(stage, mn, k)}, tile.lineBytes()};
  return {{array, tile.plainOffset(stage, k, mn)}, tile.lineBytes(), tile.lines * tile.lineBytes()};
}

} // namespace lowtune::ir
