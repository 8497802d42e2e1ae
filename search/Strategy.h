// A search strategy: it is asked for configs and told their times, and knows nothing else.
#pragma once

#include "core/Space.h"
#include "lowtune/values/Settings.h"

#include <memory>
#include <set>
#include <span>
#include <unordered_map>
#include <unordered_set>

namespace lowtune {

/// A trial of a similar task, whose knobs and values may differ from those of this one.
struct PriorTrial {
  std::string config;         ///< As Space::print gives it.
  std::optional<double> time; ///< Absent for a failure.
};
/// The trials of one task under one setup. Its times are compared only with each other.
using Prior = std::vector<PriorTrial>;

inline constexpr std::size_t mostPriors = 8;

struct StrategyOptions {
  std::uint64_t seed = 0;
  /// Canonical configs that did well elsewhere. A strategy may try them early.
  std::vector<Config> hints;
  /// The most similar first. Those past mostPriors are not used.
  std::vector<Prior> priors;
  /// A guess at how much better a config is than the default, on the scale of model/Merit.h. May
  /// be empty.
  std::function<float(const Config &)> guess;
  /// All legal configs, where they are known, and may be too rare to draw. Must outlive the
  /// strategy.
  std::span<const Config> listed;
};

struct ConfigHash {
  std::size_t operator()(const Config &config) const {
    return std::hash<std::string_view>()({reinterpret_cast<const char *>(config.choices.data()),
                                          config.choices.size() * sizeof(int)});
  }
};
template <typename Value>
using ConfigMap = std::unordered_map<Config, Value, ConfigHash>;

class Strategy {
public:
  /// The space must outlive the strategy.
  Strategy(const Space &space, const StrategyOptions &options)
      : space(space), listed(options.listed) {}
  virtual ~Strategy() = default;

  /// A legal, canonical config that has been neither given out nor told; nothing once the space is
  /// used up. Several may be asked for before any is told.
  std::optional<Config> ask();
  /// No time means a failure. Configs that were not asked for may be told too.
  void tell(const Config &config, std::optional<double> time);
  /// What is known of a config before it runs, such as its registers or an estimate of its time.
  /// Each position means the same in every call. A strategy learns what they say about times, and
  /// never rules a config out by them.
  virtual void describe(const Config &, std::span<const double> /*features*/) {}

protected:
  /// A config that isNew; nothing to take the first new one in the order of enumeration.
  virtual std::optional<Config> propose() = 0;
  virtual void learn(const Config &, std::optional<double>) {}

  /// Whether a canonical config is legal and has not been seen.
  bool isNew(const Config &config) const;
  /// A legal config, which may have been seen.
  Config draw(std::mt19937_64 &random) const;
  /// Nothing where repeated draws find no new config.
  std::optional<Config> drawNew(std::mt19937_64 &random) const;

  const Space &space;

private:
  std::optional<Config> enumerateNew();

  std::unordered_set<Config, ConfigHash> seen;
  std::span<const Config> listed;
  std::size_t nextListed = 0;
  std::optional<Config> cursor = space.canonical({std::vector<int>(space.knobs().size())});
};

/// The hints, then the legal config nearest to the winner of each of the first few priors.
std::vector<Config> favourites(const Space &space, const StrategyOptions &options);

/// Throws InputError for an unknown name.
std::unique_ptr<Strategy> makeStrategy(const std::string &name, const Space &space,
                                       const StrategyOptions &options);

} // namespace lowtune
