// The CPU schedule for contractions, C[M, N] += A[M, K] * B[K, N], in the manner of BLIS. The knobs
// are on the left, and the file that holds each piece on the right.
//
//   row_tile, column_tile   for each MC x NC tile of C, shared among threads    Tiling
//   depth_tile                for each KC steps of K                            MacroKernel
//   pack_columns                pack KC x NC of B, to stay in L2                Packing
//   block_rows                  for each panel of MR rows of A
//   pack_rows                     pack MR x KC of A, to stay in L1              Packing
//   panel_vectors                 for each panel of NR columns of B
//                                   c = prologue, or the partial sums           Epilogue
//   depth_unroll                    for k: c[MR, NR] += a[MR, k] * b[k, NR]     MicroKernel
//   dot_product                       or a word of several k in each step       DotProduct
//                                   epilogue of c, or keep the partial sums     Epilogue
//
//                           NR                With outer_block=columns the two loops over panels
//                         +----+----+         change places. With vector_side=rows the whole
//                      KC |////|    | B       product is transposed, so that A and B do. This file
//                 KC      +----+----+         chooses the pieces and their sizes.
//              +------+   +----+----+
//           MR |//////|   |////|    |
//              +------+   +----+----+ C
//            A |      |   |    |    |
//              +------+   +----+----+
#include "core/schedule/Traits.h"
#include "core/schedule/cpu/DotProduct.h"
#include "core/schedule/cpu/MacroKernel.h"
#include "core/schedule/cpu/StoredParts.h"
#include "core/schedule/cpu/TinyValues.h"

namespace lowtune {
namespace {

using namespace ir;

/// No cache holds a tile with a longer side.
constexpr int64_t longestTile = 4096;

/// Where N is long runs with gaps between them, as the lines of an image are, each run becomes a
/// product of its own, so that its vectors are contiguous.
Contraction byRuns(Contraction product) {
  // Three of the widest f32 vectors: a shorter run would leave most panels short.
  constexpr int64_t longRun = 48;
  const Expr run = product.columns.back();
  if (extentOf(run) >= longRun && Operand{product.right, run, {}}.isContiguous(run)) {
    product.batch.insert(product.batch.end(), product.columns.begin(), product.columns.end() - 1);
    product.columns = {run};
  }
  return product;
}

/// How an operand lies in memory.
struct Layout {
  Layout() = default;
  Layout(const Operand &operand, const Expr &batch, const Symbols &symbols)
      : isMnMajor(operand.isContiguous(operand.mn)), isKMajor(operand.isKMajor()),
        isComputed(!operand.value.is<Load>()), canPrepack(operand.canPrepack(batch, symbols)),
        isDequantized(isWidened({narrowed(operand.value), operand.mn, operand.k})) {}

  bool isMnMajor = false, isKMajor = false, isComputed = false, canPrepack = false;
  bool isDequantized = false; ///< Widening it takes more than one conversion.
};

/// The contraction as it is written or transposed. Vectors run along its N.
struct Orientation {
  Orientation(const Contraction &original, const Problem &problem)
      : product(byRuns(original)), dot(DotProduct::of(product, problem)), m(extentOf(product.rows)),
        n(extentOf(product.columns)), k(extentOf(product.depth)) {
    Symbols symbols = problem.symbols;
    const Contraction flat = product.flattened(symbols);
    a = Layout(Operand::a(flat), flat.batch[0], symbols);
    b = Layout(Operand::b(flat), flat.batch[0], symbols);
    scattersC = hasGaps(flat.after, flat.columns[0]);
  }

  /// Rough cycles, where a vector's multiply-add takes one.
  double cost(int64_t lanes) const {
    // For each element: moved in a vector, shuffled, passed through the stack, or fetched alone.
    constexpr double copied = 0.1, transposed = 0.4, scattered = 1.5, gathered = 2;
    const double unpacked = b.isKMajor ? transposed : gathered,
                 packing = b.canPrepack ? 0 : (b.isMnMajor ? copied : unpacked);
    const auto area = [](int64_t x, int64_t y) {
      return static_cast<double>(x) * static_cast<double>(y);
    };
    // The words of an A that does not lie along K are put together from a few bytes of each line.
    const double joining = dot && !a.isKMajor && !a.canPrepack ? gathered : 0;
    const double each = area(m * ceilDiv(n, lanes), k) + packing * area(n, k) +
                        joining * area(m, k) + (scattersC ? scattered : copied) * area(m, n);
    return each * static_cast<double>(extentOf(product.batch));
  }

  Contraction product;
  std::optional<DotProduct> dot;
  int64_t m, n, k;
  Layout a, b;
  bool scattersC = false;
};

/// Values for KC: even shares of K, in whole windows of a convolution, that divide K where they
/// can.
std::vector<int64_t> candidatesForKc(const Orientation &orientation) {
  const int64_t k = orientation.k,
                window = extentOf(llvm::ArrayRef(orientation.product.depth).drop_front());
  // Whole windows, up to 8 x 8, keep divisions out of the subscripts. Else whole vectors of f32.
  const int64_t granule = window > 1 && window <= 64 ? window : 16;
  std::vector<int64_t> tiles{std::min(k, longestTile)};
  for (int64_t wanted : {32, 64, 128, 192, 256, 384, 512, 768, 1024, 2048}) {
    // Up to a third more tiles are worth it for having no short one.
    const int64_t fewest = ceilDiv(k, wanted), most = fewest * 4 / 3;
    int64_t count = fewest;
    while (count <= most && k % (count * granule) != 0)
      ++count;
    tiles.push_back(count <= most ? k / count : std::min(k, roundUp(ceilDiv(k, fewest), granule)));
  }
  return tiles;
}

/// Values for MC and NC: the whole extent, and 32, 48, 64, 96 and so on.
std::vector<int64_t> candidatesForTile(int64_t extent) {
  std::vector<int64_t> values{extent};
  for (int64_t size = 32; size < extent && size <= longestTile; size *= 2)
    values.insert(values.end(), {size, std::min(size * 3 / 2, extent)});
  return values;
}

class CpuPacked : public Family {
public:
  CpuPacked(const Problem &problem, const Contraction &product)
      : problem(problem), cpu(problem.target.cpu),
        orientations{Orientation(product, problem), Orientation(product.transposed(), problem)},
        bytes(byteSize(problem.symbols[product.accumulator].element)),
        widest(widestVector(problem.target, bytes)) {}

  std::string name() const override { return "packed"; }
  /// Over a short K, or with next to no reuse, there is nothing to win back the packing.
  int merit() const override {
    const Orientation &written = orientations[0];
    return written.k >= 8 && std::min(written.m, written.n) >= 2 ? 1 : -1;
  }
  void declare(Knobs &knobs) override;
  std::optional<std::string> whyIllegal(const Config &config) const override;
  std::vector<ScheduledKernel> apply(const Config &config, Symbols &symbols) const override;

private:
  /// Each takes the default orientation.
  void declareMicroTile(Knobs &knobs, const Orientation &own);
  void declarePacking(Knobs &knobs, const Orientation &own);
  void declareLoops(Knobs &knobs, const Orientation &own);

  /// Of M and N, whichever way round.
  int64_t longestSide() const {
    return std::max({orientations[0].m, orientations[0].n, orientations[1].m, orientations[1].n});
  }
  /// An eighth of the registers hold a step of B: two of 16, or four of 32. Where they are
  /// dequantised in each step, two serve more rows.
  int64_t wantedVectors(const Orientation &own, int64_t width) const {
    const bool isDear = own.b.canPrepack && own.b.isDequantized && !own.dot && own.m > 6;
    return std::min<int64_t>(isDear ? 2 : cpu.vectorRegisters / 8, ceilDiv(own.n, width));
  }
  int64_t wantedNr(const Knobs &knobs, const Orientation &own) const {
    return wantedVectors(own, lanes(knobs.defaults)) * lanes(knobs.defaults);
  }
  /// The sums of a dot product have 32 bits, whatever the accumulator has.
  int64_t wordLanes() const { return widestVector(problem.target, 4); }
  bool usesDot(const Config &config) const {
    return dotProduct(config) && packB(config) && lanes(config) >= 4 &&
           lanes(config) <= wordLanes();
  }

  Blocking blockingOf(const Config &config, int64_t group) const;
  std::unique_ptr<PanelSource> sourceOfA(const Config &config, const Operand &a, bool packs,
                                         const Expr &batch, Symbols &symbols) const;
  std::unique_ptr<PanelSource> sourceOfB(const Config &config, const Operand &b, const Expr &batch,
                                         Symbols &symbols) const;
  std::vector<ScheduledKernel> applyWithDot(const Config &config, Symbols &symbols) const;

  const Problem &problem;
  const Cpu &cpu;
  std::array<Orientation, 2> orientations;
  int64_t bytes, widest; ///< Of an accumulator, and how many fit a register.
  Setting<std::size_t> orientation;
  Number lanes, vectors, mr, mc, nc, kc, unroll, threads;
  Setting<bool> packA, packB, prefetch, outerPanelsOfA, outerTilesOfA;
  Setting<bool> dotProduct{.values = {false}};
};

void CpuPacked::declare(Knobs &knobs) {
  const std::size_t cheaper = orientations[1].cost(widest) < orientations[0].cost(widest) ? 1 : 0;
  const Orientation &own = orientations[cheaper];
  orientation = knobs.choice<std::size_t>("vector_side", {{"columns", 0}, {"rows", 1}}, cheaper);
  declareMicroTile(knobs, own);

  // A panel of A, with its 12 rows at most, leaves some of L1 to B. A tile of B takes half of L2.
  // The eighth lets a KC pass that was rounded up to whole windows.
  const int64_t packedBytes = own.dot ? 4 / own.dot->group() : bytes;
  kc = knobs.number("depth_tile", candidatesForKc(orientations[0]),
                    cpu.l1Bytes / 16 / packedBytes * 9 / 8);
  // B is packed anew for each tile of M, so there are as few as can be.
  mc = knobs.number("row_tile", candidatesForTile(longestSide()), longestTile);
  nc = knobs.number("column_tile", candidatesForTile(longestSide()),
                    cpu.l2Bytes / 2 / packedBytes / kc(knobs.defaults));

  declarePacking(knobs, own);
  declareLoops(knobs, own);
  if (own.dot)
    dotProduct = knobs.flag("dot_product", true, knobs.is(packB, true));
}

void CpuPacked::declareMicroTile(Knobs &knobs, const Orientation &own) {
  const int64_t full = own.dot ? wordLanes() : widest;
  lanes = knobs.number("panel_vector", {std::max<int64_t>(widest / 2, 2), widest},
                       own.n > full / 2 ? full : 1);
  const int64_t inRow = wantedVectors(own, lanes(knobs.defaults));
  vectors = knobs.number("panel_vectors",
                         upTo({1, 2, 3, 4, 5, 6}, ceilDiv(longestSide(), widest / 2)), inRow);
  // The rows get the registers that B, a broadcast and one spare leave: 6 x 2 of 16, 6 x 4 of 32.
  // Unpacked, each row of A takes a general register, so past 12 their addresses would spill.
  mr = knobs.number("block_rows", upTo({1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 14}, longestSide()),
                    std::min({(cpu.vectorRegisters - 2) / inRow - 1, own.m, int64_t{12}}));
}

void CpuPacked::declarePacking(Knobs &knobs, const Orientation &own) {
  // L1's sets repeat with each page. Rows that are whole pages apart meet in one set, and steps of
  // K that are whole quarters of a page apart in four.
  // A dot product reads its words in place only where they lie there as they are.
  const bool hasWords =
      own.dot && own.dot->left.narrow.is<Load>() && own.a.isKMajor && own.k % own.dot->group() == 0;
  const int64_t rowBytes = own.k * (hasWords ? 4 / own.dot->group() : bytes);
  const bool conflicts = own.a.isKMajor ? rowBytes % pageBytes == 0
                                        : own.a.isMnMajor && own.m * bytes % (pageBytes / 4) == 0;
  // A copy of A pays only if more than two panels of B use it, or if it dequantises whole vectors.
  const bool isReused = own.n > 2 * wantedNr(knobs, own);
  const bool pays =
      own.dot ? !hasWords || (conflicts && isReused) : (own.a.isComputed || conflicts) && isReused;
  packA = knobs.flag("pack_rows", own.a.canPrepack || own.a.isDequantized || pays);
  packB = knobs.flag("pack_columns", true);

  Condition readsBInPlace = Condition::never();
  for (auto [position, each] : llvm::enumerate(orientations))
    if (each.b.isMnMajor)
      readsBInPlace = readsBInPlace || (knobs.is(orientation, position) &&
                                        (each.b.canPrepack ? knobs.is(packB, false) : Condition()));
  // B is far larger than L2, and there are too few rows for the arithmetic to dwarf its misses.
  const bool waitsForB = own.n * own.k * bytes > 4 * cpu.l2Bytes && own.m <= 256;
  prefetch = knobs.flag("prefetch", waitsForB, readsBInPlace);
}

void CpuPacked::declareLoops(Knobs &knobs, const Orientation &own) {
  outerPanelsOfA = knobs.choice<bool>("outer_block", {{"rows", true}, {"columns", false}});
  // Unrolled by the width of a convolution's window, its columns become constant offsets.
  const int64_t window = extentOf(own.product.depth.back());
  // Unrolled by two, each step knows its half of a byte of 4-bit weights.
  const int64_t usual = own.b.canPrepack && own.b.isDequantized ? 2 : 1;
  unroll = knobs.number("depth_unroll", {1, 2, 4, window <= 8 ? window : 1},
                        window <= 3 && !own.dot ? window : usual);
  const int64_t most = problem.target.threads;
  // The work is counted in elements of a plain loop, of which a cycle does about four.
  threads = declareThreads(knobs, "packed_threads", most, 4 * own.cost(widest));
  // Threads that divide M each pack all of B. So they divide N, if each gets a panel and N is not
  // much the shorter.
  const bool dividesN = own.n >= most * wantedNr(knobs, own) && own.n * 4 >= own.m;
  outerTilesOfA =
      knobs.choice<bool>("outer_tile", {{"rows", true}, {"columns", false}}, dividesN ? 1 : 0);
}

std::optional<std::string> CpuPacked::whyIllegal(const Config &config) const {
  const Orientation &own = orientations[orientation(config)];
  const int64_t sums = mr(config) * vectors(config), vectorsInN = ceilDiv(own.n, lanes(config));
  if (auto why = firstExceeded(
          {{"vector registers", BroadcastMicroKernel::registers(mr(config), vectors(config)),
            cpu.vectorRegisters},
           {"vectors in a panel", vectors(config), vectorsInN},
           {"rows in a block", mr(config), std::max<int64_t>(own.m, 1)}}))
    return why;
  // Two multiply-add units of four cycles each need eight independent sums; six come close.
  if (sums < std::min<int64_t>({6, own.m, vectorsInN}))
    return "the block has too few sums to hide the latency of an addition";
  if (!packB(config) && !own.b.isMnMajor)
    return "the vectors are not contiguous, so they must be packed";
  // Four steps of the largest tile already make the loop's own instructions negligible.
  return firstExceeded({{"updates in a trip", sums * unroll(config), 4 * cpu.vectorRegisters}});
}

Blocking CpuPacked::blockingOf(const Config &config, int64_t group) const {
  const Orientation &own = orientations[orientation(config)];
  return {.m = {own.m, mr(config), mc(config)},
          .n = {own.n, lanes(config) * vectors(config), nc(config)},
          .kc = ceilDiv(kc(config), group),
          .lanes = lanes(config),
          .unroll = unroll(config),
          .threads = threads(config),
          .outerPanelsOfA = outerPanelsOfA(config),
          .outerTilesOfA = outerTilesOfA(config)};
}

/// Narrow weights are widened a panel at a time, since each element is then broadcast many times.
std::unique_ptr<PanelSource> CpuPacked::sourceOfA(const Config &config, const Operand &a,
                                                  bool packs, const Expr &batch,
                                                  Symbols &symbols) const {
  if (!packs)
    return readInPlace(a, {}, symbols);
  if (orientations[orientation(config)].a.canPrepack && !isWidened(a))
    return packOnce(a, batch, mr(config), symbols);
  return packByPanel(a, lanes(config), symbols);
}

std::unique_ptr<PanelSource> CpuPacked::sourceOfB(const Config &config, const Operand &b,
                                                  const Expr &batch, Symbols &symbols) const {
  const Layout &layout = orientations[orientation(config)].b;
  const PackingOptions options{lanes(config), prefetch(config) && layout.isMnMajor};
  if (!packB(config))
    return readInPlace(b, options, symbols);
  // Words are stored as they are multiplied, which would leave quantised weights widened.
  if (layout.canPrepack && (b.group == 1 || !isWidened(b)))
    return packOnce(b, batch, lanes(config) * vectors(config), symbols);
  return packByTile(b, options, symbols);
}

std::vector<ScheduledKernel> CpuPacked::applyWithDot(const Config &config, Symbols &symbols) const {
  const Orientation &own = orientations[orientation(config)];
  const DotProduct &dot = *own.dot;
  std::vector<ScheduledKernel> kernels;
  Contraction flat = dot.onNarrowValues(own.product, problem, kernels, symbols).flattened(symbols);
  const bool mayFlush =
      dot.instruction == Intrinsic::DotBf16 && problem.precision != Precision::Relaxed;
  WatchedPanels a{sourceOfA(config, dot.a(flat), packA(config) || mayFlush, flat.batch[0], symbols),
                  boolean(false)},
      b{sourceOfB(config, dot.b(flat), flat.batch[0], symbols), boolean(false)};
  if (mayFlush)
    for (WatchedPanels *operand : {&a, &b})
      *operand = watchForTinyValues(std::move(operand->source), symbols);
  flat.depth = {symbols.addVariable({0, dot.a(flat).steps() - 1})};
  llvm::append_range(
      kernels, macroKernel(flat, blockingOf(config, dot.group()), *a.source, *b.source,
                           DotMicroKernel(dot, either(a.hasTinyValue, b.hasTinyValue)), symbols));
  // Work on constants comes first. Only the last kernel depends on the others.
  std::ranges::partition(std::span(kernels).first(kernels.size() - 1), &ScheduledKernel::once);
  return kernels;
}

std::vector<ScheduledKernel> CpuPacked::apply(const Config &config, Symbols &symbols) const {
  if (usesDot(config))
    return applyWithDot(config, symbols);
  const Contraction flat = orientations[orientation(config)].product.flattened(symbols);
  const std::unique_ptr<PanelSource> a = sourceOfA(config, Operand::a(flat), packA(config),
                                                   flat.batch[0], symbols),
                                     b = sourceOfB(config, Operand::b(flat), flat.batch[0],
                                                   symbols);
  return macroKernel(flat, blockingOf(config, 1), *a, *b, BroadcastMicroKernel(), symbols);
}

} // namespace

std::unique_ptr<Family> makeCpuPacked(const Problem &problem) {
  const std::optional<Contraction> product = Contraction::of(problem.nest, problem.symbols);
  // In memory an i1 is a byte, but a vector of them is bits.
  auto isBit = [](const Expr &value) { return value->type.element == Scalar::I1; };
  if (!product || isBit(product->update) || isBit(product->left) || isBit(product->right))
    return nullptr;
  return std::make_unique<CpuPacked>(problem, *product);
}

} // namespace lowtune
