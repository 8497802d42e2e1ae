#include "search/Narrow.h"

#include "search/Nearest.h"

#include "llvm/ADT/STLExtras.h"

#include <memory>

namespace lowtune {
namespace {

/// The whole space, and for each knob the positions of the values that are kept.
struct Selection {
  Space whole;
  std::vector<std::vector<int>> kept;

  Config widen(Config config) const {
    for (auto [choice, positions] : llvm::zip_equal(config.choices, kept))
      choice = positions[choice];
    return config;
  }
};

std::vector<int> keptValues(const Knob &knob, int usual, std::span<const KnobLimit> limits) {
  auto limit = std::ranges::find(limits, knob.name, &KnobLimit::name);
  if (limit == limits.end())
    limit = std::ranges::find(limits, KnobLimit::others, &KnobLimit::name);
  auto asks = [&](const std::string &value) {
    return limit != limits.end() && llvm::is_contained(limit->values, value);
  };
  std::vector<int> all, kept;
  for (int position = 0; position < std::ssize(knob.values); ++position) {
    all.push_back(position);
    if (asks(toString(knob.values[position])) || (position == usual && asks(KnobLimit::usual)))
      kept.push_back(position);
  }
  return kept.empty() || asks(KnobLimit::any) ? all : kept;
}

} // namespace

std::optional<Space> narrow(const Space &space, std::span<const KnobLimit> limits) {
  if (limits.empty())
    return space;
  const auto selection = std::make_shared<Selection>(Selection{space, {}});
  std::vector<Knob> knobs;
  Config start;
  for (auto [knob, usual] : llvm::zip_equal(space.knobs(), space.defaultConfig().choices)) {
    const std::vector<int> &kept = selection->kept.emplace_back(keptValues(knob, usual, limits));
    Knob &narrowed = knobs.emplace_back(Knob{knob.name, {}, knob.condition, knob.family});
    for (const int position : kept)
      narrowed.values.push_back(knob.values[position]);
    const auto nearest = std::ranges::min_element(
        kept, {}, [&](int position) { return std::abs(position - usual); });
    start.choices.push_back(static_cast<int>(nearest - kept.begin()));
  }
  const Space::Constraint constraint = [selection](const Config &config) {
    return selection->whole.whyIllegal(selection->whole.canonical(selection->widen(config)));
  };

  const Space draft(knobs, start, constraint);
  std::mt19937_64 random(0); // NOLINT(bugprone-random-generator-seed): the answer must be stable.
  const std::optional<Config> near = nearestLegal(draft, start);
  const Config legal = near ? *near : draft.sample(random);
  if (draft.whyIllegal(legal))
    return std::nullopt;
  return Space(std::move(knobs), legal, constraint);
}

} // namespace lowtune
