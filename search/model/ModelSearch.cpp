#include "search/model/ModelSearch.h"

#include "search/model/Features.h"
#include "search/model/Merit.h"
#include "search/model/Transfer.h"
#include "search/model/Twins.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace lowtune {
namespace {

constexpr std::size_t explorers = 8; ///< Trials before the model is asked, where there is no prior.
constexpr float boldness = 1.4F;     ///< A model that chooses its own data is too sure of itself.
constexpr float twinDiscount = 0.1F;
constexpr std::size_t lastStepFromDefault = 64; ///< As a number of trials.
/// In a smaller space the pool of candidates covers enough, and single steps only cost trials.
constexpr double vastSize = 30'000;

// These bound the time that one choice takes.
constexpr std::size_t mostFitted = 128, mostObserved = 256, mostCandidates = 3000;
constexpr std::size_t survivors = 400, strangers = 400; ///< Candidates kept and drawn at a refit.
constexpr std::size_t leaders = 4; ///< The trials whose neighbours are candidates.
constexpr int mostClimbed = 4, farthestValue = 16, doubleSteps = 16;

double expectedImprovement(GaussianProcess::Prediction prediction, float best) {
  const float deviation = prediction.deviation * boldness;
  const float z = (prediction.mean - best) / deviation;
  // Far below, the two terms cancel; only the order matters there.
  if (z < -5)
    return deviation * 1e-6 / (z * z);
  const float density =
      std::exp(-z * z / 2) * std::numbers::inv_sqrtpi_v<float> / std::numbers::sqrt2_v<float>;
  return deviation * (z * std::erfc(-z / std::numbers::sqrt2_v<float>) / 2 + density);
}

class ModelSearch final : public Strategy {
public:
  ModelSearch(const Space &space, const StrategyOptions &options)
      : Strategy(space, options), random(options.seed), openers(favourites(space, options)),
        transfer(space, options, random), features(space), twins(space.knobs().size()),
        model(transfer.geometry()), hasDefault(options.listed.empty()),
        isVast((hasDefault ? space.estimateSize() : static_cast<double>(options.listed.size())) >
               vastSize) {
    if (hasDefault)
      openers.insert(openers.begin(), space.defaultConfig());
  }

  void describe(const Config &config, std::span<const double> figures) override {
    features.add(config, figures);
  }

private:
  struct Attempt {
    Config config;
    bool ended = false;
    std::optional<double> time;
    bool expanded = false; ///< Its neighbours are candidates.
  };
  struct Candidate {
    Config config;
    double promise = 0;
    bool expanded = false;
    bool taken = false;
  };

  Attempt &attemptOf(const Config &config) {
    const auto [place, added] = positions.try_emplace(config, attempts.size());
    if (added)
      attempts.push_back({.config = config});
    return attempts[place->second];
  }

  void learn(const Config &config, std::optional<double> time) override {
    Attempt &attempt = attemptOf(config);
    attempt.ended = true;
    attempt.time = time;
    if (time)
      twins.add(config, *time);
  }

  std::optional<Config> propose() override {
    std::optional<Config> config = choose();
    if (config)
      attemptOf(*config);
    return config;
  }

  std::optional<Config> choose() {
    for (const Config &opener : openers)
      if (isNew(opener))
        return opener;
    if (transfer.empty() && attempts.size() < explorers)
      return drawNew(random);
    update();
    // Far-off configs are the most uncertain, and would keep the model from finishing a descent.
    if (isVast && attempts.size() % 2 == 0)
      if (const std::optional<Config> origin = originOfStep())
        if (std::optional<Config> step = bestStepFrom(*origin))
          return step;
    // Climbs from the most promising candidate until none of its neighbours is more so.
    for (int step = 0;; ++step) {
      const auto best = std::ranges::max_element(pool, {}, &Candidate::promise);
      if (best == pool.end() || best->taken)
        return drawNew(random);
      if (best->expanded || step == mostClimbed)
        return best->config;
      best->expanded = true;
      offer(neighboursOf(best->config));
    }
  }

  /// The fastest trial, and early on by turns the default: a first trial that is far from it and as
  /// fast would else draw the whole search into its own valley.
  std::optional<Config> originOfStep() const {
    if (hasDefault && attempts.size() % 4 == 2 && attempts.size() < lastStepFromDefault)
      return space.defaultConfig();
    const auto best = std::ranges::min_element(
        attempts, {}, [](const Attempt &attempt) { return attempt.time.value_or(INFINITY); });
    return best != attempts.end() && best->time ? std::optional(best->config) : std::nullopt;
  }

  /// The most promising new config that differs in one knob.
  std::optional<Config> bestStepFrom(const Config &origin) {
    const std::vector<Config> steps = stepsFrom(origin);
    offer(steps);
    const Candidate *chosen = nullptr;
    for (const Config &step : steps)
      if (const auto found = inPool.find(step); found != inPool.end())
        if (const Candidate &next = pool[found->second];
            !next.taken && (!chosen || next.promise > chosen->promise))
          chosen = &next;
    return chosen ? std::optional(chosen->config) : std::nullopt;
  }

  std::vector<Point> encode(std::span<const Config> configs) const {
    std::vector<Point> points = transfer(configs);
    for (std::size_t i = 0; i < points.size(); ++i)
      features.extend(points[i], configs[i]);
    return points;
  }

  /// A trial under way ranks above all, so that it is among those observed.
  std::vector<float> meritsOfAttempts() const {
    std::vector<std::optional<double>> times;
    times.reserve(attempts.size());
    for (const Attempt &attempt : attempts)
      times.push_back(attempt.time);
    std::vector<float> merits = meritsOf(times);
    for (std::size_t i = 0; i < attempts.size(); ++i)
      if (!attempts[i].ended)
        merits[i] = INFINITY;
    return merits;
  }

  /// Brings the model and the promise of each candidate up to date.
  void update() {
    const std::vector<float> merits = meritsOfAttempts();
    std::vector<Config> offers;
    if (attempts.size() >= nextFit || pool.size() > mostCandidates) {
      refit(merits);
      offers = emptyPool();
    }
    std::vector<Config> added;
    for (; known < attempts.size(); ++known) {
      observed.push_back(known);
      added.push_back(attempts[known].config);
      if (const auto found = inPool.find(added.back()); found != inPool.end())
        pool[found->second].taken = true;
    }
    model.observe(encode(added));

    std::vector<std::optional<float>> targets;
    std::vector<std::size_t> passed;
    for (std::size_t i : observed) {
      targets.push_back(attempts[i].ended ? std::optional(merits[i]) : std::nullopt);
      if (attempts[i].time)
        passed.push_back(i);
    }
    model.setTargets(targets);
    rate(0);
    offer(std::move(offers));

    std::ranges::sort(passed, {}, [&](std::size_t i) { return std::pair(-merits[i], i); });
    passed.resize(std::min(passed.size(), leaders));
    for (std::size_t i : passed)
      if (!std::exchange(attempts[i].expanded, true))
        offer(neighboursOf(attempts[i].config));
  }

  /// Leaves the model without candidates.
  void refit(std::span<const float> merits) {
    features.fit();
    Geometry geometry = transfer.geometry();
    features.extend(geometry);
    const bool anew = known == 0 || geometry.weights.size() != model.weights().size();
    if (anew)
      model = GaussianProcess(geometry);

    std::vector<Config> configs;
    std::vector<float> targets;
    for (std::size_t i : representatives(merits, mostFitted, random)) {
      if (attempts[i].ended) {
        configs.push_back(attempts[i].config);
        targets.push_back(merits[i]);
      }
    }
    model.fit(encode(configs), targets, anew ? 12 : 8);

    observed = representatives(merits, mostObserved, random);
    configs.clear();
    for (std::size_t i : observed) {
      configs.push_back(attempts[i].config);
      attempts[i].expanded = false;
    }
    model.observe(encode(configs));
    known = attempts.size();
    nextFit = known + std::clamp<std::size_t>(known / 5, 2, 40);
  }

  /// Gives the configs to fill it with again.
  std::vector<Config> emptyPool() {
    std::vector<Config> configs = transfer.leaders();
    std::ranges::sort(pool, std::greater(),
                      [](const Candidate &c) { return std::tie(c.promise, c.config); });
    for (std::size_t i = 0; i < std::min(pool.size(), survivors); ++i)
      configs.push_back(std::move(pool[i].config));
    for (std::size_t i = 0; i < strangers; ++i)
      configs.push_back(draw(random));
    pool.clear();
    inPool.clear();
    return configs;
  }

  bool isLive(std::size_t knob, const Config &config) const {
    return space.knobs()[knob].values.size() > 1 && space.applies(knob, config);
  }

  /// The configs that differ in one knob.
  std::vector<Config> stepsFrom(const Config &config) const {
    std::vector<Config> steps;
    for (std::size_t k = 0; k < config.choices.size(); ++k) {
      const int count = static_cast<int>(space.knobs()[k].values.size()), own = config.choices[k];
      if (!isLive(k, config))
        continue;
      for (int choice = std::max(own - farthestValue, 0);
           choice < std::min(own + farthestValue, count); ++choice) {
        if (choice == own)
          continue;
        Config next = config;
        next.choices[k] = choice;
        steps.push_back(space.canonical(std::move(next)));
      }
    }
    return steps;
  }

  /// All that differ in one knob, and a few that differ in two, for where one step is illegal.
  std::vector<Config> neighboursOf(const Config &config) {
    std::vector<Config> neighbours = stepsFrom(config);
    std::vector<std::size_t> live;
    for (std::size_t k = 0; k < config.choices.size(); ++k)
      if (isLive(k, config))
        live.push_back(k);
    for (int i = 0; i < doubleSteps && !live.empty(); ++i) {
      Config next = neighbours[random() % neighbours.size()];
      const std::size_t k = live[random() % live.size()];
      next.choices[k] = static_cast<int>(random() % space.knobs()[k].values.size());
      neighbours.push_back(space.canonical(std::move(next)));
    }
    return neighbours;
  }

  void offer(std::vector<Config> configs) {
    const std::size_t first = pool.size();
    std::vector<Config> added;
    for (Config &config : configs) {
      if (inPool.contains(config) || !isNew(config))
        continue;
      inPool.emplace(config, pool.size());
      pool.push_back({config});
      added.push_back(std::move(config));
    }
    model.addCandidates(encode(added));
    rate(first);
  }

  void rate(std::size_t first) {
    const float best = model.highest();
    for (std::size_t i = first; i < pool.size(); ++i) {
      Candidate &candidate = pool[i];
      candidate.promise = candidate.taken ? -1 : expectedImprovement(model.predict(i), best);
      if (twins.suspects(candidate.config))
        candidate.promise *= twinDiscount;
    }
  }

  std::mt19937_64 random;
  std::vector<Config> openers;
  Transfer transfer;
  Features features;
  Twins twins;
  GaussianProcess model;
  bool hasDefault; ///< A space that is only a list has none worth the name.
  bool isVast;

  std::vector<Attempt> attempts;
  ConfigMap<std::size_t> positions;
  std::vector<std::size_t> observed; ///< The attempts that the model holds, in its order.
  std::size_t known = 0;             ///< Attempts that the model holds or has passed over.
  std::size_t nextFit = 0;

  std::vector<Candidate> pool; ///< In the order of the model's candidates.
  ConfigMap<std::size_t> inPool;
};

} // namespace

std::unique_ptr<Strategy> makeModelSearch(const Space &space, const StrategyOptions &options) {
  return std::make_unique<ModelSearch>(space, options);
}

} // namespace lowtune
