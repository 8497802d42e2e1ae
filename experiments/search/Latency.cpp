// How long the default search takes to choose a trial, on the spaces of a program's first task. The
// times and features that it is told are made up, since only its own time is measured.
#include "core/Compiler.h"
#include "core/Error.h"
#include "measure/Statistics.h"
#include "search/Strategy.h"

#include "llvm/Support/FormatVariadic.h"

#include <chrono>
#include <cmath>
#include <iostream>

using namespace lowtune;

namespace {

double fraction(std::uint64_t seed) { return std::ldexp(std::mt19937_64(seed)() >> 11, -53); }

/// An effect for each value and for each pair of neighbouring knobs, 3% of noise, 5% of failures.
std::optional<double> madeUpTime(const Config &config) {
  const std::uint64_t hash = ConfigHash()(config);
  if (hash % 20 == 0)
    return std::nullopt;
  double logTime = 0.03 * fraction(hash);
  for (std::size_t k = 1; k < config.choices.size(); ++k) {
    const std::uint64_t own = k * 1000 + config.choices[k];
    logTime += 0.4 * fraction(own) + 0.2 * fraction(own * 1000 + config.choices[k - 1]);
  }
  return std::exp(logTime);
}

void teach(Strategy &strategy, const Config &config, std::optional<double> time) {
  const double level = std::log(time.value_or(1));
  strategy.describe(config, std::array{level, level * level, 1.0 * config.choices.back(), 0.5});
  strategy.tell(config, time);
}

double millisecondsOf(const std::function<void()> &work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

using History = std::vector<std::pair<Config, std::optional<double>>>;

/// Prints a row at each mark, and gives the trials as a prior.
Prior report(const Space &space, const StrategyOptions &options) {
  constexpr int window = 100;
  auto start = [&] { return makeStrategy(strategyNames().front(), space, options); };
  const std::unique_ptr<Strategy> strategy = start();
  History history;
  std::vector<double> costs;
  Prior prior;
  for (const std::size_t mark : {200, 2000}) {
    while (history.size() < mark) {
      Config config;
      const double asking = millisecondsOf([&] { config = strategy->ask().value(); });
      const std::optional<double> time = madeUpTime(config);
      costs.push_back(asking + millisecondsOf([&] { teach(*strategy, config, time); }));
      history.emplace_back(config, time);
      prior.push_back({space.print(config), time});
    }
    const double resuming = millisecondsOf([&] {
      const std::unique_ptr<Strategy> resumed = start();
      for (const auto &[config, time] : history)
        teach(*resumed, config, time);
      resumed->ask();
    });
    const std::vector<double> last(costs.end() - window, costs.end());
    std::cout << llvm::formatv("| {0} | {1} | {2:F1} | {3:F1} | {4:F0} |\n", mark,
                               options.priors.size(), median(last), std::ranges::max(last),
                               resuming)
                     .str();
  }
  return prior;
}

} // namespace

int main(int argc, char **argv) try {
  if (argc != 2)
    throw InputError("usage: search_latency FILE");
  const Program program = loadProgram({.path = argv[1]}, Precision::Tf32);
  if (program.tasks.empty())
    throw InputError(concat(argv[1], " has no task"));
  for (const Target &target : {hostTarget(16), Target{TargetKind::Cuda, 90}}) {
    const Space space = spaceOf(program.tasks.front(), target);
    std::cout << "\n"
              << target.name() << ": " << space.knobs().size() << " knobs, about "
              << space.estimateSize() << " configs\n\n"
              << "| trials | priors | median ms | longest ms | resuming ms |\n"
                 "| --: | --: | --: | --: | --: |\n";
    const Prior prior = report(space, {});
    report(space, {.seed = 1, .priors = std::vector(4, prior)});
  }
  return 0;
} catch (const std::exception &error) {
  std::cerr << "error: " << error.what() << '\n';
  return 1;
}
