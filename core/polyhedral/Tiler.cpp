#include "core/polyhedral/Tiler.h"

#include "core/analysis/Profile.h"
#include "core/polyhedral/PointLoops.h"

namespace lowtune::polyhedral {

using namespace ir;

struct Tiler::Analysis {
  std::unique_ptr<const Scop> scop;
  std::vector<Band> bands;
};

namespace {

template <typename Sizes>
auto &ofRole(Sizes &sizes, Role role) {
  return role == Role::Step ? sizes.steps : role == Role::Row ? sizes.rows : sizes.columns;
}

bool hasNeed(const Nest &nest, const Symbols &symbols, bool evenRectangular) {
  bool isNested = !nest.loops.empty(), isIrregular = false;
  walk(nest.body, [&](const Stmt &stmt) {
    if (const auto *loop = stmt.as<For>()) {
      isNested |= hasLoops(loop->body);
      isIrregular |= !(loop->begin->vars | loop->end->vars).empty() ||
                     (loop->kind == LoopKind::Sequential &&
                      llvm::any_of(effectsOf(stmt).writes,
                                   [&](ArrayId array) { return !symbols.isPrivate(array); }));
    } else if (const auto *branch = stmt.as<If>(); branch && hasLoops(stmt)) {
      isIrregular |= llvm::any_of(conjuncts(branch->condition), [](const Expr &part) {
        return part.is<NonNeg>() && part->vars.size() > 1;
      });
    }
  });
  return isNested && (isIrregular || evenRectangular);
}

double operationsOf(const Band &band, const Scop &scop) {
  double total = 0;
  for (const int statement : band.statements)
    total += scop.statements[statement].instances * operationsIn(scop.statements[statement].body);
  return total;
}

/// A band that uses nothing twice is best walked along whole rows.
bool isCut(const Member &member, const Band &band, const Scop &scop) {
  const bool isMap = llvm::all_of(band.members, std::mem_fn(&Member::isCoincident)) &&
                     (band.isInLoop || !scop.statements[band.main].accumulates());
  return !isMap || member.role != Role::Column || band.members.size() == 1;
}

void forEachTiledBand(llvm::ArrayRef<Band> bands, int64_t repeats,
                      llvm::function_ref<void(const Band &, int64_t repeats)> visit) {
  for (const Band &band : bands) {
    if (band.children.empty())
      visit(band, repeats);
    else
      forEachTiledBand(band.children, std::min<int64_t>(repeats * band.members[0].extent, 1 << 30),
                       visit);
  }
}

MainBand describe(const Band &band, const Scop &scop) {
  using enum MainBand::Kind;
  const Statement &statement = scop.statements[band.main];
  auto countOf = [&](Role role) { return std::ranges::count(band.members, role, &Member::role); };
  const auto coincident = llvm::count_if(band.members, std::mem_fn(&Member::isCoincident));
  MainBand main{Recurrence, coincident > 0,
                llvm::all_of(band.members,
                             [](const Member &m) { return m.role != Role::Row || m.isCoincident; }),
                byteSize(statement.result(scop.symbols).value->type.element)};
  main.parallelDimensions = static_cast<int>(std::max(coincident, std::ssize(band.members) - 1));
  main.needsSkew = band.hasRecurrence && coincident == 0;
  if (std::cmp_equal(coincident, band.members.size()) &&
      (band.isInLoop || !statement.accumulates()))
    main.kind = Map;
  else if (statement.accumulates())
    main.kind = countOf(Role::Row) + countOf(Role::Column) > 1 ? Product : Reduction;
  else if (countOf(Role::Step) > 0)
    main.kind = Stencil;
  return main;
}

class PhaseWriter {
public:
  PhaseWriter(const TilingOptions &options, const BoxScheduler &scheduler, Symbols &symbols,
              double operations)
      : options(options), scheduler(scheduler), symbols(symbols), operations(operations) {}

  void add(llvm::ArrayRef<Band> bands, const Slice &slice, const std::vector<For> &outer);

  std::vector<Phase> phases;

private:
  struct Axis {
    int coordinate;
    int64_t tiles;
    bool isParallel;
  };
  std::vector<Axis> cut(const Band &band, Slice &slice) const;
  bool isWorthThreads(const Band &band, const Slice &slice, llvm::ArrayRef<For> outer,
                      llvm::ArrayRef<Axis> axes) const;
  void addTiled(const Band &band, Slice slice, std::vector<For> outer);

  const TilingOptions &options;
  const BoxScheduler &scheduler;
  Symbols &symbols;
  double operations;
};

std::vector<PhaseWriter::Axis> PhaseWriter::cut(const Band &band, Slice &slice) const {
  std::vector<Axis> axes;
  for (const Member &member : band.members)
    if (const int64_t size = ofRole(options.sizes, member.role);
        size < member.extent && isCut(member, band, slice.scop()))
      axes.push_back({slice.addCoordinate(member.hyperplane, size), ceilDiv(member.extent, size),
                      member.isCoincident});
  return axes;
}

/// A band is worth threads if it has a good share of all the work, or much for each launch.
bool PhaseWriter::isWorthThreads(const Band &band, const Slice &slice, llvm::ArrayRef<For> outer,
                                 llvm::ArrayRef<Axis> axes) const {
  constexpr double share = 1.0 / 8, enough = 1 << 16;
  double launches = 1;
  for (const For &loop : outer)
    launches *= static_cast<double>(extentOf(loop.var));
  if (!axes.empty() && llvm::none_of(axes, std::mem_fn(&Axis::isParallel)))
    launches *= static_cast<double>(axes.front().tiles + axes.back().tiles);
  const double own = operationsOf(band, slice.scop());
  return options.isParallel && (own >= share * operations || own >= enough * launches);
}

void PhaseWriter::addTiled(const Band &band, Slice slice, std::vector<For> outer) {
  std::vector<Axis> axes = cut(band, slice);
  Phase phase{.outer = std::move(outer)};
  const bool isParallel = isWorthThreads(band, slice, phase.outer, axes);
  std::vector<int> ordered;
  int64_t sideBySide = 1;
  for (const Axis &axis : axes) {
    if (axis.isParallel)
      sideBySide *= axis.tiles;
    else
      ordered.push_back(axis.coordinate);
  }
  phase.isWavefront = isParallel && ordered.size() > 1 && sideBySide <= options.fewestTiles;
  if (phase.isWavefront) {
    if (std::optional<For> wavefronts = slice.scan(slice.addSum(ordered), symbols))
      phase.outer.push_back(std::move(*wavefronts));
  }
  for (Axis &axis : axes)
    axis.isParallel = isParallel && (axis.isParallel || phase.isWavefront);
  std::ranges::sort(axes, {}, [](const Axis &axis) {
    return std::pair(axis.isParallel ? -axis.tiles : 0, axis.coordinate);
  });
  for (const Axis &axis : axes) {
    if (std::optional<For> loop = slice.scan(axis.coordinate, symbols)) {
      loop->kind = axis.isParallel ? LoopKind::Parallel : LoopKind::Sequential;
      phase.tiles.push_back(std::move(*loop));
      if (scheduler.wantsWidths())
        phase.widths.push_back(slice.widthOf(axis.coordinate));
    }
  }
  phase.body =
      writePointLoops(slice, band, options.skews ? options.mostSkewed : 1, scheduler, symbols);
  phases.push_back(std::move(phase));
}

void PhaseWriter::add(llvm::ArrayRef<Band> bands, const Slice &slice,
                      const std::vector<For> &outer) {
  for (const Band &band : bands) {
    Slice own = slice.restrictedTo(band.statements);
    if (band.children.empty()) {
      addTiled(band, std::move(own), outer);
      continue;
    }
    std::vector<For> loops = outer;
    if (std::optional<For> loop = own.scan(own.addCoordinate(band.members[0].hyperplane), symbols))
      loops.push_back(std::move(*loop));
    add(band.children, own, loops);
  }
}

} // namespace

std::unique_ptr<const Tiler> Tiler::of(const Nest &nest, const Symbols &symbols,
                                       Precision precision, bool evenRectangular) {
  if (!hasNeed(nest, symbols, evenRectangular))
    return nullptr;
  auto analysis = std::make_unique<Analysis>(Scop::of(nest, symbols, precision));
  std::optional<std::vector<Band>> bands =
      analysis->scop ? findBands(*analysis->scop) : std::nullopt;
  if (!bands)
    return nullptr;
  analysis->bands = std::move(*bands);
  return std::unique_ptr<const Tiler>(new Tiler(std::move(analysis)));
}

Tiler::Tiler(std::unique_ptr<const Analysis> given) : analysis(std::move(given)) {
  const Scop &scop = *analysis->scop;
  double most = 0;
  forEachTiledBand(analysis->bands, 1, [&](const Band &band, int64_t repeats) {
    for (const Member &member : band.members)
      if (int64_t &extent = ofRole(longest, member.role); isCut(member, band, scop))
        extent = std::max(extent, member.extent);
    if (const double own = operationsOf(band, scop); own > most) {
      most = own;
      main = describe(band, scop);
      main.repeats = repeats;
    }
  });
}

Tiler::~Tiler() = default;

double Tiler::operations() const {
  double total = 0;
  for (const Band &band : analysis->bands)
    total += operationsOf(band, *analysis->scop);
  return total;
}

std::vector<Phase> Tiler::tile(const TilingOptions &options, const BoxScheduler &scheduler,
                               Symbols &symbols) const {
  const Symbols &own = analysis->scop->symbols;
  for (ArrayId array = symbols.arrayCount(); array < own.arrayCount(); ++array)
    symbols.add(own[array]);
  PhaseWriter writer(options, scheduler, symbols, operations());
  writer.add(analysis->bands, Slice(*analysis->scop), {});
  return std::move(writer.phases);
}

} // namespace lowtune::polyhedral
