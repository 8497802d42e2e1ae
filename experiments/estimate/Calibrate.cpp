// Scores the estimate against recorded times, and fits its constants. See docs/estimate.md.
#include "experiments/estimate/Recorded.h"

#include "llvm/Support/FormatVariadic.h"

#include <CLI/CLI.hpp>

#include <cmath>
#include <numeric>

namespace {

using namespace lowtune;
using emulator::Calibration;
using Times = std::vector<RecordedTime>;

struct Constant {
  const char *name;
  double Calibration::*member;
  double prior; ///< What the data sheets suggest. The fit starts there, and is drawn toward it.
};

constexpr std::array<Constant, 10> constants{{
    {"arithmetic", &Calibration::arithmetic, 1},
    {"special", &Calibration::special, 1},
    {"requests", &Calibration::requests, 1},
    {"wavefronts", &Calibration::wavefronts, 1},
    {"dependences", &Calibration::dependences, 1},
    {"misses", &Calibration::misses, 1},
    {"requestsPerSpill", &Calibration::requestsPerSpill, 2},
    {"exposedShare", &Calibration::exposedShare, 0.1},
    {"unitNorm", &Calibration::unitNorm, 4},
    {"waveNorm", &Calibration::waveNorm, 2},
}};
static_assert(sizeof(Calibration) == constants.size() * sizeof(double));

double logRatio(const RecordedTime &time, const Calibration &calibration) {
  return std::log(estimateMicros(cardNamed(time.card), time.work, calibration) / time.micros);
}

/// Grows only linearly for the configs that the recording's compiler treated differently.
double lossOf(const Times &times, const Calibration &calibration) {
  constexpr double usualError = 0.1, priorWeight = 0.5;
  double loss = 0;
  for (const RecordedTime &time : times)
    loss += std::hypot(logRatio(time, calibration), usualError);
  for (const Constant &constant : constants)
    loss += priorWeight * std::pow(std::log(calibration.*constant.member / constant.prior), 2);
  return loss;
}

/// A compass search: scale one constant at a time, by less once no step helps.
Calibration fit(const Times &times) {
  Calibration best;
  for (const Constant &constant : constants)
    best.*constant.member = constant.prior;
  double least = lossOf(times, best);
  for (double step = 1.5; step > 1.002;) {
    const double before = least;
    for (const Constant &constant : constants)
      for (const double factor : {step, 1 / step}) {
        Calibration trial = best;
        trial.*constant.member *= factor;
        if (const double loss = lossOf(times, trial); loss < least)
          std::tie(best, least) = std::pair(trial, loss);
      }
    step = least < before ? step : std::sqrt(step);
  }
  return best;
}

/// Less their mean. Equal values share a rank.
std::vector<double> centredRanks(const std::vector<double> &values) {
  std::vector<double> ranks;
  ranks.reserve(values.size());
  for (const double value : values)
    ranks.push_back(llvm::count_if(values, [&](double other) { return other < value; }) -
                    llvm::count_if(values, [&](double other) { return other > value; }));
  return ranks;
}

double spearman(const std::vector<double> &first, const std::vector<double> &second) {
  const std::vector<double> a = centredRanks(first), b = centredRanks(second);
  auto dot = [](const auto &x, const auto &y) {
    return std::inner_product(x.begin(), x.end(), y.begin(), 0.0);
  };
  return dot(a, b) / std::sqrt(dot(a, a) * dot(b, b));
}

void score(const Times &times, const Calibration &calibration) {
  std::map<std::pair<std::string, std::string>, Times> groups;
  for (const RecordedTime &time : times)
    groups[{time.family, time.card}].push_back(time);
  for (const auto &[key, group] : groups) {
    std::vector<double> recorded, estimated, ratios;
    for (const RecordedTime &time : group) {
      ratios.push_back(std::exp(logRatio(time, calibration)));
      recorded.push_back(time.micros);
      estimated.push_back(time.micros * ratios.back());
    }
    llvm::sort(ratios);
    const double chosen = recorded[llvm::min_element(estimated) - estimated.begin()];
    llvm::outs() << llvm::formatv(
        "| {0} | {1} | {2} | {3:F2} | {4:F2} to {5:F2} | {6:F2} |\n", key.first, key.second,
        group.size(), spearman(recorded, estimated), ratios[ratios.size() / 10],
        ratios[ratios.size() * 9 / 10], *llvm::min_element(recorded) / chosen);
  }
}

} // namespace

int main(int argc, char **argv) try {
  std::string fitted;
  std::vector<std::string> scored;
  CLI::App app("Scores the estimate against recorded times. The files come from gpu_count.");
  app.add_option("counts", scored, "The files to score")->required();
  app.add_option("--fit", fitted, "Use constants fitted to this file, not the built-in ones");
  CLI11_PARSE(app, argc, argv);

  const Calibration calibration =
      fitted.empty() ? Calibration() : fit(readJsonLines<RecordedTime>(fitted));
  for (const Constant &constant : constants)
    llvm::outs() << llvm::formatv("{0} = {1:F2}\n", constant.name, calibration.*constant.member);
  llvm::outs()
      << "\n| kernel | card | configs | rank correlation | estimate / time, 10th to 90th "
         "percentile | speed of the best estimate |\n| --- | --- | --: | --: | --- | --: |\n";
  for (const std::string &path : scored)
    score(readJsonLines<RecordedTime>(path), calibration);
  return 0;
} catch (const std::exception &error) {
  llvm::errs() << "error: " << error.what() << "\n";
  return 1;
}
