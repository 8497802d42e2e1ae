// Shows what the built-in prior is worth on the CPU, in the first trials of `model` on the last
// task of each file. Each variant takes turns with the default, and has its speed as a multiple of
// that.
#include "core/Compiler.h"
#include "core/Error.h"
#include "measure/Statistics.h"
#include "measure/TestData.h"
#include "measure/Turns.h"
#include "search/BuiltInPrior.h"
#include "search/Strategy.h"

#include <cmath>
#include <iomanip>
#include <iostream>

using namespace lowtune;

namespace {

/// Logarithms of speeds.
struct Score {
  double typical = 0, best = 0;
};

Score search(const Task &task, const Target &target, const Space &space,
             const StrategyOptions &options, int trials) {
  const std::unique_ptr<Strategy> strategy = makeStrategy("model", space, options);
  const HostBuffers data = drawTestData(task.buffers, {});
  std::vector variants(2, compileTask(task, target, ""));
  strategy->tell(space.defaultConfig(), 1);
  Score score;
  for (int trial = 0; trial < trials; ++trial) {
    const Config config = strategy->ask().value();
    variants[0] = compileTask(task, target, space.print(config));
    const std::vector<Timing> turns =
        timeOnCpu(variants, data, {{.minSamples = 3, .seconds = 0.015}});
    const double ratio = pairedRatio(turns[0].samples, turns[1].samples).value;
    strategy->tell(config, ratio);
    score.typical -= std::log(ratio) / trials;
    score.best = std::max(score.best, -std::log(ratio));
  }
  return score;
}

} // namespace

int main(int argc, char **argv) try {
  if (argc < 5)
    throw InputError("usage: search_first_trials THREADS TRIALS SEEDS FILE...");
  const Target target = hostTarget(std::stoi(argv[1]));
  const int trials = std::stoi(argv[2]), seeds = std::stoi(argv[3]);
  std::cout << "| file | typical trial | best | with the prior: typical | best |\n"
            << "| --- | --: | --: | --: | --: |\n"
            << std::fixed << std::setprecision(2);
  for (int file = 4; file < argc; ++file) {
    const Task task = loadProgram({.path = argv[file]}, Precision::Default).tasks.back();
    const Space space = spaceOf(task, target);
    std::cout << "| " << argv[file];
    for (const bool hasPrior : {false, true}) {
      StrategyOptions options;
      if (hasPrior)
        options.guess = BuiltInPrior(BuiltInPrior::modelFor(target.kind), task.computation, space);
      Score mean;
      for (int seed = 0; seed < seeds; ++seed) {
        options.seed = seed;
        const Score score = search(task, target, space, options, trials);
        mean = {mean.typical + score.typical / seeds, mean.best + score.best / seeds};
      }
      std::cout << " | " << std::exp(mean.typical) << " | " << std::exp(mean.best);
    }
    std::cout << " |\n";
  }
  return 0;
} catch (const std::exception &error) {
  std::cerr << "error: " << error.what() << '\n';
  return 1;
}
