#include "search/model/Transfer.h"

#include "search/Nearest.h"
#include "search/model/Merit.h"

#include <algorithm>
#include <cmath>

namespace lowtune {

constexpr std::size_t leadersEach = 200;
constexpr std::size_t modelled = 100; ///< Trials in the model of a prior.

constexpr float borrowed = 0.5F; ///< How far the priors say which knobs matter.
// Each is for all priors together.
constexpr float priorWeight = 0.5F;
constexpr float priorSlope = 0.7F;
constexpr float priorDoubt = 0.3F;
constexpr float usualMerit = 0.3F, defaultMerit = 0.6F;

void Transfer::addSource(const Space &space, const Prior &prior, std::mt19937_64 &random) {
  LineMatcher match(space);
  std::vector<Config> configs;
  std::vector<std::optional<double>> times;
  std::vector<bool> exact;
  for (const PriorTrial &trial : prior) {
    if (std::optional<LineMatcher::Match> found = match(trial.config)) {
      configs.push_back(std::move(found->config));
      times.push_back(trial.time);
      exact.push_back(found->exact);
    }
  }
  if (std::ranges::count(times, std::optional<double>()) == std::ssize(times))
    return;
  const std::vector<float> merits = meritsOf(times);

  Source source{{}, GaussianProcess(encode.geometry())};
  std::vector<Point> points;
  std::vector<float> targets;
  for (std::size_t i : representatives(merits, modelled, random)) {
    points.push_back(encode(configs[i]));
    targets.push_back(merits[i]);
  }
  source.model.fit(points, targets, 10);
  source.model.observe(points);
  source.model.setTargets(std::vector<std::optional<float>>(targets.begin(), targets.end()));

  for (std::size_t i : representatives(merits, 2 * leadersEach, random))
    best.push_back(configs[i]);
  for (std::size_t i = 0; i < configs.size(); ++i)
    if (exact[i])
      source.recorded.emplace(std::move(configs[i]), merits[i]);
  sources.push_back(std::move(source));
}

Transfer::Transfer(const Space &space, const StrategyOptions &options, std::mt19937_64 &random)
    : encode(space), guess(options.guess), shape(encode.geometry()) {
  for (const Prior &prior : options.priors)
    if (sources.size() < mostPriors)
      addSource(space, prior, random);
  const float count = sources.size();
  for (const Source &source : sources) {
    const std::vector<float> weights = source.model.weights();
    for (std::size_t c = 0; c < weights.size(); ++c)
      shape.weights[c] *= std::pow(weights[c] / encode.geometry().weights[c], borrowed / count);
  }
  const float inputs = count + (guess ? 1.0F : 0.0F);
  for (int input = 0; input < static_cast<int>(inputs); ++input) {
    shape.weights.push_back(priorWeight / inputs);
    shape.trends.push_back({priorSlope / inputs, priorDoubt / std::sqrt(inputs)});
  }
}

std::vector<Point> Transfer::operator()(std::span<const Config> configs) const {
  std::vector<Point> points;
  points.reserve(configs.size());
  for (const Config &config : configs)
    points.push_back(encode(config));
  if (empty())
    return points;

  std::vector<std::vector<float>> merits(configs.size(), std::vector<float>(sources.size()));
  for (std::size_t s = 0; s < sources.size(); ++s) {
    std::vector<std::size_t> missing;
    std::vector<Point> unknown;
    for (std::size_t i = 0; i < configs.size(); ++i) {
      if (const auto found = sources[s].recorded.find(configs[i]);
          found != sources[s].recorded.end()) {
        merits[i][s] = found->second;
      } else {
        missing.push_back(i);
        unknown.push_back(points[i]);
      }
    }
    const std::vector<float> guesses = sources[s].model.means(unknown);
    for (std::size_t m = 0; m < missing.size(); ++m)
      merits[missing[m]][s] = guesses[m];
  }
  for (std::size_t i = 0; i < configs.size(); ++i) {
    if (guess)
      merits[i].push_back(defaultMerit + guess(configs[i]));
    for (float merit : merits[i]) {
      points[i].coordinates.push_back(merit);
      points[i].trends.push_back(merit - usualMerit);
    }
  }
  return points;
}

} // namespace lowtune
