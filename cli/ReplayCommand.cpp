// `lowtune replay`: scores a strategy on a recorded space.
#include "cli/Command.h"
#include "cli/CommonFlags.h"
#include "cli/Json.h"
#include "cli/Table.h"
#include "cli/Terminal.h"
#include "core/Error.h"
#include "lowtune/Replay.h"

#include <iomanip>
#include <iostream>

namespace lowtune::cli {
namespace {

void printScores(const std::vector<Checkpoint> &checkpoints) {
  auto text = [](double fraction) { return concat(std::fixed, std::setprecision(3), fraction); };
  Table table({"trials", "mean", "worst", "seeds at the best"});
  for (const Checkpoint &checkpoint : checkpoints)
    table.add({concat(checkpoint.trials), text(checkpoint.mean()),
               text(std::ranges::min(checkpoint.fractions)),
               concat(llvm::count(checkpoint.fractions, 1.0))});
  std::cout << "Best time in the space / best time found:\n";
  table.print();
}

class ReplayCommand : public Command {
public:
  explicit ReplayCommand(const Flags &flags) : Command(flags) {
    flags.text("SPACE", "", request.path, "A CSV file: a column for each knob, and one of times")
        .required();
    flags.count("--trials", request.trials, mostTrials,
                concat("Trials in each run (default ", defaultTrials, ")"));
    flags.count("--seeds", request.seeds, mostSeeds,
                concat("Runs, each with the next seed (default ", defaultSeeds, ")"));
    addSeed(flags, request.seed, "Seed of the first run");
    addStrategy(flags, request.strategy);
    flags.list("--prior", "OTHER.csv", request.priors,
               "Recordings of similar tasks to start from, the most similar first");
    flags.count("--batch", request.batch, mostBatch,
                "Configs that are chosen before any of their times is known (default 1)");
    addJson();
  }

  int run() override {
    const ReplayResult result = replay(request, terminal());
    const char *evidence = result.estimated ? "estimated" : "measured";
    if (!json) {
      std::cout << request.path << ": " << result.configs << " configs, times " << evidence
                << "; search " << request.strategy << ", " << request.seeds
                << (request.seeds == 1 ? " seed\n" : " seeds\n");
      printScores(result.checkpoints);
      return 0;
    }
    llvm::json::Array curve;
    for (const Checkpoint &checkpoint : result.checkpoints)
      curve.push_back(
          llvm::json::Object{{"trials", checkpoint.trials}, {"mean_fraction", checkpoint.mean()}});
    const Checkpoint &last = result.checkpoints.back();
    printJson(llvm::json::Object{{"search", request.strategy},
                                 {"configs", result.configs},
                                 {"evidence", evidence},
                                 {"trials", last.trials},
                                 {"seeds", request.seeds},
                                 {"mean_fraction", last.mean()},
                                 {"fractions", last.fractions},
                                 {"curve", std::move(curve)}});
    return 0;
  }

private:
  ReplayRequest request;
};

} // namespace

std::unique_ptr<Command> makeReplayCommand(const Flags &flags) {
  return std::make_unique<ReplayCommand>(flags);
}

} // namespace lowtune::cli
