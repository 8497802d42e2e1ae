#include "search/Nearest.h"

#include "llvm/ADT/StringExtras.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <set>

namespace lowtune {
namespace {

/// Like a logarithm, but defined for zero and below.
double magnitude(std::int64_t number) { return std::asinh(2.0 * number); }

/// A number moves to the next value and a word to any other. Smaller numbers come first, since
/// most limits are upper ones.
std::vector<Config> oneStepFrom(const Space &space, const Config &config) {
  std::vector<Config> lower, others;
  for (std::size_t k = 0; k < config.choices.size(); ++k) {
    if (!space.applies(k, config))
      continue;
    const std::vector<KnobValue> &values = space.knobs()[k].values;
    for (int choice = 0; choice < std::ssize(values); ++choice) {
      const int step = choice - config.choices[k];
      const bool ordered = std::holds_alternative<std::int64_t>(values[choice]);
      if (step == 0 || (ordered && std::abs(step) > 1))
        continue;
      Config next = config;
      next.choices[k] = choice;
      next = space.canonical(std::move(next));
      // Another family of schedules would be legal at once, and nothing like the config.
      bool sameKnobs = true;
      for (std::size_t later = k + 1; later < config.choices.size() && !ordered; ++later)
        sameKnobs &= space.applies(later, next) == space.applies(later, config);
      if (sameKnobs)
        (ordered && step < 0 ? lower : others).push_back(std::move(next));
    }
  }
  lower.insert(lower.end(), others.begin(), others.end());
  return lower;
}

} // namespace

Config approach(const Space &space, Config config, const Config &goal,
                const std::function<bool(const Config &)> &allowed) {
  Config before;
  for (std::size_t pass = 0; pass < goal.choices.size() && config != before; ++pass) {
    before = config;
    for (std::size_t k = 0; k < goal.choices.size(); ++k) {
      Config next = config;
      next.choices[k] = goal.choices[k];
      next = space.canonical(std::move(next));
      if (next != config && !space.whyIllegal(next) && (!allowed || allowed(next)))
        config = std::move(next);
    }
  }
  return config;
}

std::optional<LineMatcher::Setting> LineMatcher::resolve(std::string_view text) const {
  const auto [name, word] = llvm::StringRef(text).split('=');
  const auto knob = std::ranges::find(space.knobs(), name.trim().str(), &Knob::name);
  if (knob == space.knobs().end())
    return std::nullopt;
  std::int64_t wanted = 0;
  const bool isNumber = !word.trim().getAsInteger(10, wanted);
  std::optional<Setting> nearest;
  double least = INFINITY;
  for (int choice = 0; choice < std::ssize(knob->values); ++choice) {
    const Setting setting{static_cast<std::size_t>(knob - space.knobs().begin()), choice,
                          toString(knob->values[choice]) == word.trim()};
    if (setting.exact)
      return setting;
    const auto *number = std::get_if<std::int64_t>(&knob->values[choice]);
    if (!isNumber || !number)
      continue;
    if (const double gap = std::abs(magnitude(*number) - magnitude(wanted)); gap < least) {
      least = gap;
      nearest = setting;
    }
  }
  return nearest;
}

std::optional<LineMatcher::Match> LineMatcher::operator()(std::string_view line) {
  Match match{space.defaultConfig(), true};
  llvm::SmallVector<std::size_t, 32> named;
  std::size_t settings = 0;
  for (const std::string_view text : llvm::split(line, ',')) {
    if (text.empty())
      continue;
    ++settings;
    auto known = resolved.find(text);
    if (known == resolved.end())
      known = resolved.emplace(text, resolve(text)).first;
    if (const std::optional<Setting> &setting = known->second) {
      match.config.choices[setting->knob] = setting->choice;
      match.exact &= setting->exact;
      named.push_back(setting->knob);
    }
  }
  match.config = space.canonical(std::move(match.config));
  const std::size_t kept =
      llvm::count_if(named, [&](std::size_t k) { return space.applies(k, match.config); });
  if (2 * kept < settings)
    return std::nullopt;
  match.exact &= kept == settings;
  return match;
}

std::optional<Config> nearestLegal(const Space &space, const Config &config) {
  if (!space.whyIllegal(config))
    return config;
  constexpr std::size_t mostVisits = 3000;
  std::set<Config> visited{config};
  for (std::deque<Config> queue{config}; !queue.empty() && visited.size() < mostVisits;
       queue.pop_front()) {
    for (Config &next : oneStepFrom(space, queue.front())) {
      if (!visited.insert(next).second)
        continue;
      if (!space.whyIllegal(next))
        return std::move(next);
      queue.push_back(std::move(next));
    }
  }
  Config reached = approach(space, space.defaultConfig(), config);
  return space.whyIllegal(reached) ? std::nullopt : std::optional(std::move(reached));
}

std::optional<Config> nearestConfig(const Space &space, const std::string &line) {
  const std::optional<LineMatcher::Match> match = LineMatcher(space)(line);
  return match ? nearestLegal(space, match->config) : std::nullopt;
}

} // namespace lowtune
