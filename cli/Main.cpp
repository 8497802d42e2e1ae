// The command line: its options and help, and the exit status of each kind of error.
#include "cli/Duration.h"
#include "cli/Frontend.h"
#include "core/Call.h"
#include "cli/experiment/Experiment.h"
#include "cli/experiment/KnobLimits.h"

#include <CLI/CLI.hpp>
#include <charconv>
#include <csignal>

namespace lowtune {
namespace {

/// CLI11 would read "010" as octal and "-1" as the largest unsigned number.
template <typename Integer>
Integer parseWhole(const std::string &option, const std::string &text, Integer least,
                   Integer most) {
  Integer value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || value < least || value > most)
    throw InputError(
        concat(option, " takes a whole number from ", least, " to ", most, ", not '", text, "'"));
  return value;
}

/// Adds options to one subcommand.
struct Command {
  CLI::App &app;
  Options &options;

  CLI::Option *add(const std::string &name, const char *type, const std::string &help,
                   const std::function<void(const std::string &)> &take) const {
    return app.add_option_function<std::string>(name, take, help)->type_name(type);
  }

  CLI::Option *text(const std::string &name, const char *type, std::string &to,
                    const std::string &help) const {
    return add(name, type, help, [&to](const std::string &value) { to = value; });
  }

  template <typename Integer>
  void count(const std::string &name, std::optional<Integer> &to, Integer most,
             const std::string &help) const {
    add(name, "N", help, [&to, name, most](const std::string &value) {
      to = parseWhole<Integer>(name, value, 1, most);
    });
  }

  /// The words stand for the enumerators, in order.
  template <typename Enum>
  CLI::Option *choice(const std::string &name, Enum &to, const std::vector<std::string> &words,
                      const std::string &help) const {
    return add(name, "", help,
               [&to, words](const std::string &word) {
                 to = static_cast<Enum>(std::ranges::find(words, word) - words.begin());
               })
        ->check(CLI::IsMember(words));
  }

  CLI::Option *list(const std::string &name, const char *type, std::vector<std::string> &to,
                    const std::string &help) const {
    return app.add_option(name, to, help)->type_name(type);
  }

  void oneFile(bool required) const {
    add("FILE", "", "An MLIR file, as text or bytecode",
        [&files = options.files](const std::string &path) { files = {path}; })
        ->required(required);
  }

  void json() const { app.add_flag("--json", options.json, "Print one JSON object"); }

  void store() const { text("--db", "PATH", options.db, "The database (default lowtune.db)"); }

  void common() const {
    store();
    text("--target", "NAME", options.target, "auto (the default), cpu, cuda or cuda:sm_90");
    app.add_flag("--emulate", options.emulate,
                 "Emulate the GPU: checks and estimates, no measurements");
    choice("--timer", options.timer, gpuTimerWords(),
           "What times GPU kernels; auto takes CUPTI where it works, else CUDA events");
    count("--threads", options.threads, mostThreads,
          "Threads of CPU kernels (default: the available cores)");
    text("--function", "NAME", options.function, "The entry function, where there are several");
    list("--arg", "NAME=VALUE", options.arguments,
         "An argument's shape (a=4x30), value (n=200) or integer range (ids=0..49); repeatable")
        ->allow_extra_args(false);
    choice("--precision", options.precision, {"strict", "default", "tf32"},
           "strict keeps the order of float sums and fuses nothing; tf32 allows TF32")
        ->each([&given = options.isPrecisionGiven](const std::string &) { given = true; });
    json();
  }

  void seed(const std::string &help) const {
    add("--seed", "S", help + " (default 0)",
        [&seed = options.search.seed](const std::string &value) {
          seed = parseWhole<std::int64_t>("--seed", value, 0, INT64_MAX);
        });
  }

  void strategy() const {
    std::string &name = options.search.strategy;
    text("--search", "", name, "The strategy (default " + name + ")")
        ->check(CLI::IsMember(strategyNames()));
  }

  void compiling(const std::string &seedHelp) const {
    seed(seedHelp);
    jobs();
  }

  void jobs() const {
    count("--jobs", options.jobs, mostJobs, "Compile workers (default: the cores, up to 16)");
  }

  void variant() const {
    list("--variant", "WHICH", options.variants,
         "best (the default), default, random or a config; KEY:WHICH for one task; repeatable")
        ->allow_extra_args(false);
    compiling("Seed of --variant random");
  }
};

std::vector<std::string> formatNames() { return {"mlir", "ptx", "cubin", "so"}; }

/// What `tune` and `submit` share.
void defineSearch(const Command &command) {
  SearchSettings &search = command.options.search;
  command.app
      .add_option_function<std::vector<std::string>>(
          "--knob",
          [&search](const std::vector<std::string> &flags) {
            for (const std::string &flag : flags)
              addKnobLimit(search.knobs, flag);
          },
          "Search only these values of a knob (tile0=16,32); '*=default' pins the rest; repeatable")
      ->type_name("NAME=VALUES")
      ->allow_extra_args(false);
  command.count<std::int64_t>("--trials", search.trials, mostTrials,
                              concat("Trials per task, stored ones included (default ",
                                     defaultTrials, " unless --time is given)"));
  command.add("--time", "TIME", "Time for all tasks together, or for each shard: 90s, 10m, 1h30m",
              [&search](const std::string &text) { search.time = Seconds(parseSeconds(text)); });
  command.strategy();
  command.add("--devices", "LIST", "The GPUs to measure on: all, or numbers as in 0,2 (default 0)",
              [&devices = command.options.devices](const std::string &text) {
                devices = parseDevices(text);
              });
  command.app.add_flag("--counters", command.options.counters,
                       "Collect the GPU's hardware counters for the finalists");
  command.compiling("Seed of the search and the test data");
  command.common();
}

void defineTune(const Command &command) {
  command.list("FILE", "", command.options.files,
               "MLIR files, as text or bytecode, or folders of them");
  command.text("--config", "FILE.toml", command.options.config,
               "An experiment file; the other options override it");
  CLI::Option *format = command.choice("--emit", command.options.format, formatNames(),
                                       "After tuning, write each input in this format");
  format->needs(
      command.text("--output-dir", "DIR", command.options.output, "Gets what --emit writes")
          ->check([](const std::string &path) { return path.empty() ? "it is empty" : ""; })
          ->needs(format));
  command
      .add("--shard", "I/N", "Tune only the I-th of N parts of the tasks",
           [&shard = command.options.shard](const std::string &text) { shard = parseShard(text); })
      ->excludes(format);
  defineSearch(command);
}

void defineSubmit(const Command &command) {
  SlurmOptions &slurm = command.options.slurm;
  command
      .text("EXPERIMENT", "", command.options.config, "An experiment file; the options override it")
      ->check([](const std::string &path) { return path.empty() ? "it is empty" : ""; })
      ->required();
  command.count("--shards", slurm.shards, mostShards,
                "Jobs in the array (default 8, or one for each task)");
  command.app
      .add_option_function<std::vector<std::string>>(
          "--sbatch",
          [&slurm](const std::vector<std::string> &more) {
            slurm.sbatch.insert(slurm.sbatch.end(), more.begin(), more.end());
          },
          "An option for sbatch, as in --sbatch=--partition=gpu; repeatable")
      ->type_name("OPTION")
      ->allow_extra_args(false);
  command.text("--work-dir", "DIR", slurm.workFolder,
               "Gets a folder of scripts, logs and shards (default: DB.jobs)");
  command.app.add_flag("--dry-run", slurm.dryRun,
                       "Write the folder and print the sbatch commands, but submit nothing");
  defineSearch(command);
}

void defineReproduce(const Command &command) {
  command
      .add("RUN", "", "The run's id, as `tune` printed it",
           [&run = command.options.run](const std::string &value) {
             run = parseWhole<std::int64_t>("RUN", value, 1, INT64_MAX);
           })
      ->required();
  command.text("--db", "PATH", command.options.db, "The database (default lowtune.db)");
  command.text("--write-config", "FILE.toml", command.options.output,
               "Run nothing, but write the run's experiment file, with its inputs beside it");
  command.count<std::int64_t>("--trial", command.options.trial, INT64_MAX,
                              "Repeat only the trial at this position in the run");
  command.app.get_option("--trial")->excludes("--write-config");
  command.jobs();
  command.json();
}

void defineSpace(const Command &command) {
  command.oneFile(/*required=*/true);
  command.common();
}

void defineQuery(const Command &command) {
  QueryOptions &query = command.options.query;
  command.text("--model", "NAME", query.model, "Only the tasks of this tuned file or function");
  command.text("--task", "KEY", query.task, "Only the tasks whose key starts with this");
  command.app.add_flag("--csv", query.csv, "Print CSV")->excludes("--json");
}

void defineBest(const Command &command) {
  QueryOptions &query = command.options.query;
  command.oneFile(/*required=*/false);
  command.common();
  defineQuery(command);
  command.app.get_option("--model")->excludes("FILE");
  command.text("--device", "TEXT", query.device, "Only the devices whose name contains this");
  command.count<std::int64_t>("--run", query.run, INT64_MAX, "The winners as this run left them");
  command.count("--top", query.top, 1'000'000, "Also show each task's N best configs");
  command.app.add_flag("--stale", query.stale,
                       "With FILE, also show the winners of other toolchains, marked as stale");
  command.app
      .add_flag("--nearest", command.options.nearest,
                "For a task with no winner, offer an untested config from a similar task")
      ->needs("FILE")
      ->excludes("--device", "--run");
}

void defineCompare(const Command &command) {
  QueryOptions &query = command.options.query;
  command.count<std::int64_t>("FIRST", query.run, INT64_MAX, "The id of a run");
  command.count<std::int64_t>("SECOND", query.secondRun, INT64_MAX, "The run to set against it");
  for (const char *name : {"FIRST", "SECOND"})
    command.app.get_option(name)->required();
  command.text("--db", "PATH", command.options.db, "The database (default lowtune.db)");
  command.json();
  defineQuery(command);
}

void defineRun(const Command &command) {
  command.oneFile(/*required=*/true);
  command.list("--input", "A.npy", command.options.inputs,
               "One array for each argument, in order; a scalar is a 0-d array");
  command.text("--output-dir", "DIR", command.options.output, "Gets resultI.npy and argI.npy")
      ->required();
  command.variant();
  command.common();
}

void defineEmit(const Command &command) {
  command.oneFile(/*required=*/true);
  command.choice("--format", command.options.format, formatNames(), "What to write")->required();
  command.text("-o,--output", "PATH", command.options.output, "The file; - for standard output")
      ->required();
  command.variant();
  command.common();
}

void defineReport(const Command &command) {
  Options &options = command.options;
  command.text("-o,--output", "PAGE.html", options.output, "The page; - for standard output");
  command.text("--db", "PATH", options.db, "The database (default lowtune.db)");
  command.app
      .add_option_function<std::vector<std::string>>(
          "--run",
          [&options](const std::vector<std::string> &ids) {
            for (const std::string &id : ids)
              options.runs.push_back(parseWhole<std::int64_t>("--run", id, 1, INT64_MAX));
          },
          "Only these runs (default: all)")
      ->type_name("N")
      ->delimiter(',');
  command.json();
}

void defineReplay(const Command &command) {
  Options &options = command.options;
  command
      .add("SPACE", "", "A CSV file: a column for each knob, and one of times",
           [&options](const std::string &path) { options.files = {path}; })
      ->required();
  command.count<std::int64_t>("--trials", options.search.trials, mostTrials,
                              concat("Trials in each run (default ", defaultTrials, ")"));
  command.count("--seeds", options.replay.seeds, 100'000,
                concat("Runs, each with the next seed (default ", defaultSeeds, ")"));
  command.seed("Seed of the first run");
  command.strategy();
  command.list("--prior", "OTHER.csv", options.replay.priors,
               "Recordings of similar tasks to start from, the most similar first");
  command.count("--batch", options.replay.batch, 256,
                "Configs that are chosen before any of their times is known (default 1)");
  command.json();
}

void defineDbExport(const Command &command) {
  Options &options = command.options;
  command.app.preparse_callback([&options](std::size_t) { options.output = "-"; });
  command.text("-o,--output", "PATH", options.output, "The file (default: standard output)");
  command.text("--task", "KEY", options.dbExport.task, "The task whose key starts with this");
  command.count<std::int64_t>(
      "--setup", options.dbExport.setup, INT64_MAX,
      "The circumstances, by the number that is listed where several match");
  command.text("--target", "NAME", options.target, "Only cpu, cuda or cuda:sm_90");
  command.app.add_flag("--emulate", options.emulate, "Only estimates");
  command.count("--threads", options.threads, mostThreads, "Only CPU trials with so many threads");
  command.app
      .add_flag("--all", options.dbExport.all, "The whole database, as JSON Lines for `db import`")
      ->excludes("--task", "--setup", "--target", "--emulate", "--threads");
  command.store();
}

void defineDbMerge(const Command &command) {
  command.list("SOURCE", "", command.options.files, "Databases, which are only read")->required();
  command.text("-o,--db", "PATH", command.options.db,
               "The database to add to or create (default lowtune.db)");
  command.json();
}

void defineDbImport(const Command &command) {
  command
      .add("FILE", "", "What `db export --all` wrote",
           [&files = command.options.files](const std::string &path) { files = {path}; })
      ->required();
  command.store();
  command.json();
}

void defineDbCheck(const Command &command) {
  command.store();
  command.text("FILE", "", command.options.db, "The same as --db")->excludes("--db");
  command.json();
}

struct Subcommand {
  const char *name, *purpose, *example;
  void (*define)(const Command &);
  int (*run)(const Options &);
  bool isOfDb = false; ///< It follows the word `db`.
};

constexpr auto subcommands = std::to_array<Subcommand>({
    {"tune", "Find the fastest right variant of each task", "tune matmul.mlir --trials 100",
     defineTune, tuneCommand},
    {"space", "Show tasks, knobs, and why a loop stays sequential",
     "space matmul.mlir --target cuda:sm_90", defineSpace, spaceCommand},
    {"best", "Show the stored winners", "best --model matmul --top 3", defineBest, bestCommand},
    {"compare", "Set the winners of two runs side by side", "compare 1 2", defineCompare,
     compareCommand},
    {"run", "Run the program on .npy files", "run add.mlir --input a.npy b.npy --output-dir out",
     defineRun, runCommand},
    {"emit", "Write the tuned program", "emit matmul.mlir --format so -o libmatmul.so", defineEmit,
     emitCommand},
    {"reproduce", "Do a run again from the database alone, and compare", "reproduce 3",
     defineReproduce, reproduceCommand},
    {"report", "Write the results as one HTML page", "report -o report.html --run 3 4",
     defineReport, reportCommand},
    {"replay", "Score a search strategy on a recorded space",
     "replay gemm.csv --trials 100 --seeds 20", defineReplay, replayCommand},
    {"submit", "Tune an experiment on a Slurm cluster",
     "submit suite.toml --shards 16 --sbatch=--partition=gpu", defineSubmit, submitCommand},
    {"merge", "Add the runs of other databases", "db merge a.db b.db --db all.db", defineDbMerge,
     dbMergeCommand, true},
    {"import", "Add the runs of an exported database", "db import all.jsonl", defineDbImport,
     dbImportCommand, true},
    {"check", "Look for damage", "db check --db all.db", defineDbCheck, dbCheckCommand, true},
    {"export", "Write one task's trials as CSV, which `replay` reads, or with --all everything",
     "db export --task 3fa2 -o space.csv", defineDbExport, dbExportCommand, true},
    {"doctor", "Say what was found, what is missing and how to get it", "doctor",
     [](const Command &command) { command.json(); }, doctorCommand},
});

/// The innermost subcommand that was named, and the words that lead to it.
std::pair<const CLI::App *, std::string> chosenIn(const CLI::App &app) {
  const CLI::App *chosen = &app;
  std::string words = app.get_name();
  while (!chosen->get_subcommands().empty()) {
    chosen = chosen->get_subcommands().front();
    words += " " + chosen->get_name();
  }
  return {chosen, words};
}

int dispatch(int argc, char **argv) {
  CLI::App app("An autotuner for MLIR lowerings, for CUDA GPUs and the CPU.", "lowtune");
  app.set_version_flag("--version", "lowtune " LOWTUNE_VERSION);
  app.require_subcommand(0, 1);
  app.footer("`lowtune COMMAND --help` lists a command's options.");
  Options options;
  CLI::App *db = nullptr;
  std::map<const CLI::App *, const Subcommand *> meanings;
  for (const Subcommand &subcommand : subcommands) {
    if (subcommand.isOfDb && !db)
      db = app.add_subcommand("db", "Work on the database: merge, import, check, export")
               ->footer(concat("Example:\n  lowtune ", subcommand.example));
    CLI::App &child =
        *(subcommand.isOfDb ? *db : app).add_subcommand(subcommand.name, subcommand.purpose);
    meanings[&child] = &subcommand;
    child.footer(concat("Example:\n  lowtune ", subcommand.example));
    subcommand.define({child, options});
  }
  try {
    app.parse(argc, argv);
    // The flags are read again, over the settings of the file.
    if (!options.config.empty()) {
      options = readExperiment(options.config);
      app.parse(argc, argv);
      const CLI::App &tune = *chosenIn(app).first;
      if (tune.count("--target") > 0 && tune.count("--emulate") == 0 && options.target == "cpu")
        options.emulate = false;
      if (tune.count("--timer") == 0 && (options.target == "cpu" || options.emulate))
        options.timer = GpuTimer::Automatic;
      if (tune.count("--devices") == 0 && (options.target == "cpu" || options.emulate))
        options.devices.reset();
    }
  } catch (const CLI::Success &request) {
    return app.exit(request);
  } catch (const CLI::ParseError &error) {
    if (!options.inputs.empty() && std::string_view(error.what()) == "FILE is required")
      throw InputError("FILE is required, and goes first, since --input takes every name after it: "
                       "lowtune run FILE --input A.npy ...");
    throw InputError(concat(error.what(), "; see `", chosenIn(app).second, " --help`"));
  }
  if (!options.search.trials && !options.search.time)
    options.search.trials = defaultTrials;
  if (const auto found = meanings.find(chosenIn(app).first); found != meanings.end())
    return found->second->run(options);
  std::cerr << app.help();
  return 2;
}

const Control control{.onNote = [](const Note &said) { std::cerr << "lowtune: " + said.text + "\n"; }};

} // namespace

void catchInterrupts() {
  for (const int signal : {SIGINT, SIGTERM})
    std::signal(signal, [](int) { control.token.cancel(); });
}

} // namespace lowtune

int main(int argc, char **argv) {
  // A write past `ulimit -f` then fails as on a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    if (lowtune::Server::isRequested(argc, argv))
      return lowtune::workerMain();
    lowtune::Call call{lowtune::control};
    const lowtune::CallScope scope(&call);
    const int status = lowtune::dispatch(argc, argv);
    if (!std::cout.flush())
      throw std::runtime_error("cannot write to standard output");
    return status;
  } catch (const std::bad_alloc &) {
    std::cerr << "lowtune: error: out of memory; use a smaller input, or allow more memory\n";
    return 1;
  } catch (const std::exception &error) {
    std::cerr << "lowtune: error: " << error.what() << '\n';
    return dynamic_cast<const lowtune::InputError *>(&error) ? 2 : 1;
  }
}
