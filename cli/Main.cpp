// The list of commands, and the exit status of each kind of error.
#include "cli/Command.h"
#include "cli/Terminal.h"
#include "lowtune/Text.h"
#include "lowtune/values/Errors.h"

#include <array>
#include <csignal>
#include <iostream>

namespace lowtune::cli {
namespace {

struct Subcommand {
  const char *name, *purpose, *example;
  std::unique_ptr<Command> (*make)(const Flags &);
  bool isOfDb = false; ///< It follows the word `db`.
};

constexpr auto subcommands = std::to_array<Subcommand>({
    {"tune", "Find the fastest right variant of each task", "tune matmul.mlir --trials 100",
     makeTuneCommand},
    {"space", "Show tasks, knobs, and why a loop stays sequential",
     "space matmul.mlir --target cuda:sm_90", makeSpaceCommand},
    {"best", "Show the stored winners", "best --model matmul --top 3", makeBestCommand},
    {"compare", "Set two runs or databases side by side, and fail on a regression",
     "compare main.db branch.db --retime --fail-if-slower 5%", makeCompareCommand},
    {"run", "Run the program on .npy files", "run add.mlir --input a.npy b.npy --output-dir out",
     makeRunCommand},
    {"profile", "Show where the time of a call goes, by line or layer",
     "profile model.mlir --by kind", makeProfileCommand},
    {"emit", "Write the tuned program", "emit matmul.mlir --format so -o libmatmul.so",
     makeEmitCommand},
    {"reproduce", "Do a run again from the database alone, and compare", "reproduce 3",
     makeReproduceCommand},
    {"recheck", "After an upgrade, check and time the stored winners again", "recheck --db all.db",
     makeRecheckCommand},
    {"report", "Write the results as one HTML page", "report -o report.html --run 3 4",
     makeReportCommand},
    {"replay", "Score a search strategy on a recorded space",
     "replay gemm.csv --trials 100 --seeds 20", makeReplayCommand},
    {"submit", "Tune an experiment on a Slurm cluster",
     "submit suite.toml --shards 16 --sbatch=--partition=gpu", makeSubmitCommand},
    {"merge", "Add the runs of other databases", "db merge a.db b.db --db all.db",
     makeDbMergeCommand, true},
    {"import", "Add the runs of an exported database", "db import all.jsonl", makeDbImportCommand,
     true},
    {"check", "Look for damage", "db check --db all.db", makeDbCheckCommand, true},
    {"prune", "Drop the stored copies of earlier edits of the inputs", "db prune --dry-run",
     makeDbPruneCommand, true},
    {"export", "Write one task's trials as CSV for `replay`, or --all, or only the --winners",
     "db export --task 3fa2 -o space.csv", makeDbExportCommand, true},
    {"doctor", "Say what was found, what is missing and how to get it", "doctor",
     makeDoctorCommand},
});

int dispatch(int argc, char **argv) {
  const Flags program("lowtune", "An autotuner for MLIR lowerings, for CUDA GPUs and the CPU.",
                      version(), "`lowtune COMMAND --help` lists a command's options.");
  std::optional<Flags> db;
  std::vector<std::unique_ptr<Command>> commands;
  for (const auto &[name, purpose, example, make, isOfDb] : subcommands) {
    const std::string footer = std::string("Example:\n  lowtune ") + example;
    if (isOfDb && !db)
      db = program.subcommand("db", "Work on the database: merge, import, check, prune, export",
                              footer);
    commands.push_back(make((isOfDb ? *db : program).subcommand(name, purpose, footer)));
  }
  if (!program.parse(argc, argv))
    return 0;
  for (const std::unique_ptr<Command> &command : commands)
    if (command->flags.isChosen())
      return command->run();
  std::cerr << program.help();
  return 2;
}

} // namespace
} // namespace lowtune::cli

int main(int argc, char **argv) {
  using namespace lowtune;
  // A write past `ulimit -f` then fails as on a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    const int status = cli::dispatch(argc, argv);
    if (!std::cout.flush())
      throw std::runtime_error("cannot write to standard output");
    return status;
  } catch (const std::bad_alloc &) {
    cli::say("out of memory; use a smaller input, or allow more memory", Note::Level::Error);
    return 1;
  } catch (const std::exception &error) {
    cli::say(error.what(), Note::Level::Error);
    return dynamic_cast<const InputError *>(&error) ? 2 : 1;
  }
}
