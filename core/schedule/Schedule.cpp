#include "core/schedule/Schedule.h"

#include "core/Error.h"
#include "core/analysis/Attention.h"
#include "core/schedule/Family.h"
#include "core/schedule/cpu/Padding.h"

namespace lowtune {

using namespace ir;

#define FAMILY(device, make) std::unique_ptr<Family> make(const Problem &problem);
#include "core/schedule/Families.def"
#undef FAMILY

/// The families that fit a problem, in the order of Families.def.
static std::vector<std::unique_ptr<Family>> familiesFor(const Problem &problem) {
  std::vector<std::unique_ptr<Family>> families;
#define FAMILY(device, make)                                                                       \
  if (problem.target.kind == TargetKind::device)                                                   \
    families.push_back(make(problem));
#include "core/schedule/Families.def"
#undef FAMILY
  llvm::erase(families, nullptr);
  return families;
}

static std::vector<ScheduledKernel> applyDefaults(Family &family, Symbols &symbols) {
  Knobs knobs;
  family.declare(knobs);
  return family.apply(knobs.defaults, symbols);
}

std::vector<ScheduledKernel> defaultKernels(const Nest &nest, const Problem &outer,
                                            Symbols &symbols) {
  const Symbols known = symbols;
  const Problem problem{nest, known, outer.target, outer.precision};
  const std::vector<std::unique_ptr<Family>> families = familiesFor(problem);
  return applyDefaults(**std::ranges::max_element(families, {}, &Family::merit), symbols);
}

struct Scheduler::State {
  Function task;
  std::vector<Nest> preparations; ///< They run first, and are too small to be worth knobs.
  std::unique_ptr<Problem> problem;
  std::vector<std::unique_ptr<Family>> families;
  Knobs knobs;
  Setting<Conversion> conversion;
  Setting<Indexing> indexing;
  Number indexBits;
  Setting<const Family *> family;
  int64_t keys = 0; ///< Of attention.

  std::optional<std::string> whyIllegal(const Config &config) const {
    // Other families run attention's plain loops, with a row of scores for each query. Past a few
    // keys they are tens of times as slow, and a search would spend most of its time on them.
    if (family(config)->name() != "attention")
      if (auto why = firstExceeded({{"keys without schedule=attention", keys, 32}}))
        return why;
    return family(config)->whyIllegal(config);
  }
};

/// Whether every index of the task fits 32 bits, with room for tiles that overshoot an extent.
static bool fitsNarrowIndices(const Function &task) {
  constexpr IntRange narrow{-(1 << 29), 1 << 29};
  bool fits = extentOf(only<Nest>(task.body)->loops) <= narrow.hi;
  walkExprs(task.body,
            [&](const Expr &expr) { fits &= !expr->isIndex() || narrow.contains(expr->range); });
  return fits;
}

Scheduler::Scheduler(Function task, const Target &target, Precision precision)
    : state(std::make_shared<State>()) {
  state->task = std::move(task);
  if (!target.isCuda())
    state->preparations = writeOutPadding(*only<Nest>(state->task.body), state->task.symbols);
  state->problem = std::make_unique<Problem>(*only<Nest>(state->task.body), state->task.symbols,
                                             target, precision);
  state->families = familiesFor(*state->problem);
  std::vector<std::pair<std::string, const Family *>> options;
  options.reserve(state->families.size());
  for (const std::unique_ptr<Family> &family : state->families)
    options.emplace_back(family->name(), family.get());
  const auto best =
      std::ranges::max_element(state->families, {}, &Family::merit) - state->families.begin();

  if (const auto attention = Attention::of(state->problem->nest, state->task.symbols);
      attention && state->families[best]->name() == "attention")
    state->keys = extentOf(attention->key);

  Knobs &knobs = state->knobs;
  state->conversion = knobs.choice<Conversion>(
      "conversion", {{"affine", Conversion::Affine}, {"scf", Conversion::Scf}}, 1);
  state->indexing = knobs.choice<Indexing>(
      "indexing", {{"affine", Indexing::Affine}, {"memref", Indexing::Memref}}, 1);
  const bool narrow = target.isCuda() && fitsNarrowIndices(state->task);
  state->indexBits = knobs.number("index_bits", {narrow ? 32 : 64, 64}, 32);
  state->family = knobs.choice("schedule", options, best);
  for (const std::unique_ptr<Family> &family : state->families) {
    knobs.beginFamily(family->name(), knobs.is(state->family, family.get()));
    family->declare(knobs);
  }
}

Space Scheduler::space() const {
  return {state->knobs.all, state->knobs.defaults,
          [state = state](const Config &config) { return state->whyIllegal(config); }};
}

ScheduledTask Scheduler::apply(const Config &config) const {
  const Family &family = *state->family(config);
  if (const std::optional<std::string> reason = state->whyIllegal(config))
    throw VariantFailure(FailureKind::Illegal, *reason);
  ScheduledTask result{.symbols = state->task.symbols,
                       .counters = state->task.counters,
                       .route = {state->conversion(config), state->indexing(config),
                                 static_cast<int>(state->indexBits(config))}};
  std::vector<ScheduledKernel> padding;
  for (const Nest &nest : state->preparations) {
    const Problem problem{nest, state->task.symbols, state->problem->target,
                          state->problem->precision};
    llvm::append_range(padding, applyDefaults(*makeCpuLoops(problem), result.symbols));
  }
  result.kernels = family.apply(config, result.symbols);
  result.kernels.insert(std::ranges::find(result.kernels, false, &ScheduledKernel::once),
                        padding.begin(), padding.end());
  return result;
}

} // namespace lowtune
