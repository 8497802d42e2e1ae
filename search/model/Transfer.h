// What the trials of similar tasks say about the configs of this one.
#pragma once

#include "search/Strategy.h"
#include "search/model/Encoding.h"
#include "search/model/GaussianProcess.h"

namespace lowtune {

/// Adds to each point its merit in each prior: as recorded, or else as that prior's own model has
/// it. The guess of the options counts as one more prior.
class Transfer {
public:
  /// The space must outlive this.
  Transfer(const Space &space, const StrategyOptions &options, std::mt19937_64 &random);

  bool empty() const { return sources.empty() && !guess; }
  const Geometry &geometry() const { return shape; }
  std::vector<Point> operator()(std::span<const Config> configs) const;

  /// The configs that did best in the priors, and as many of their others. They may be illegal
  /// here.
  const std::vector<Config> &leaders() const { return best; }

private:
  struct Source {
    ConfigMap<float> recorded;
    GaussianProcess model;
  };
  void addSource(const Space &space, const Prior &prior, std::mt19937_64 &random);

  Encoding encode;
  std::function<float(const Config &)> guess;
  Geometry shape;
  std::vector<Source> sources;
  std::vector<Config> best;
};

} // namespace lowtune
