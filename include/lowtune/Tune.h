// Searches for the fastest right variant of each task, and stores what it finds.
#pragma once

#include "lowtune/Common.h"
#include "lowtune/Emit.h"
#include "lowtune/values/SideBySide.h"

#pragma GCC visibility push(default)
namespace lowtune {

inline constexpr int mostShards = 10'000;

/// One of several parts of the tasks, for jobs that do not talk to each other.
struct Shard {
  int number = 1, count = 1; ///< The number is from 1 to the count.
};
/// "2/8". 0 stands for the last, so that numbering from 0 covers them all too. Throws InputError.
Shard parseShard(const std::string &text);

/// Reads "tile0=16,32", which replaces a limit on the same knob. Throws InputError.
void addKnobLimit(std::vector<KnobLimit> &limits, const std::string &text);
/// Reads "fuse_attention=no", and limits each of the alternatives to its value there, or else to
/// its default. Throws InputError.
void pinAlternatives(std::vector<KnobLimit> &limits, const std::string &line);

struct ExperimentInputs;

struct TuneRequest {
  /// A folder stands for the MLIR files in it. These replace the inputs of an experiment file.
  std::vector<Source> sources = {};
  /// For all programs, over what a source or an experiment file says.
  std::string function = {};
  std::vector<std::string> arguments = {};
  Precision precision = Precision::Default;
  std::string db = defaultDatabase;
  MachineOptions machine = {};
  SearchSettings search = {};   ///< With neither trials nor time, defaultTrials.
  std::optional<int> jobs = {}; ///< Compile workers. By default the cores, up to 16.
  bool counters = false;
  std::optional<Shard> shard = {};
  /// Unless it is empty, each program is written there afterwards, in `format`.
  std::string outputFolder = {};
  Format format = Format::Mlir;
  /// From readExperiment.
  std::shared_ptr<const ExperimentInputs> experiment = {};
  /// Without its copy of the files, the database can repeat the run only while they are unchanged.
  bool storeInputs = true;
  /// As --input. For all programs, in place of Source::samples and an experiment file's.
  std::vector<std::string> samples = {};
  /// For all programs, in place of Source::recipe and an experiment file's.
  std::string recipe = {};
  /// For all programs, in place of Source::weights and an experiment file's.
  std::string weights = {};
  bool weightsApart = false; ///< As in EmitRequest.
};

struct TaskResult {
  TaskInfo task;                ///< With its launches in all the programs.
  std::optional<Winner> winner; ///< Absent where no variant has passed.
  std::int64_t trials = 0;      ///< With those of earlier runs.
  std::int64_t newTrials = 0;
  double drift = 1; ///< The slowest that the default config was in this run, over the fastest.
};

/// The hardware counters of a finalist.
struct CountedVariant {
  std::string taskKey, config;
  bool isWinner = false, isDefault = false;
  GpuCounters counters;
};

struct TuneResult {
  std::int64_t run = 0;
  Setup setup;
  RunStatus status = RunStatus::Done;
  std::vector<std::string> errors; ///< Why it has failed.
  std::vector<TaskResult> tasks;
  std::vector<ProgramResult> programs; ///< Those whose tasks all have winners.
  std::vector<CountedVariant> counters;
  std::vector<std::string> outputs; ///< The files that were written.
  /// The request's, unless that was deleted or replaced meanwhile, so that the run was saved here.
  std::string db;
  /// This run's programs, with what other runs have found for them.
  std::vector<SideBySide> sideBySide = {};
};

/// Until the run is stored, this throws, and the database is as it was. From then on a failure or
/// a cancellation shows in the status; finished trials are kept, and the same request goes on.
TuneResult tune(const TuneRequest &request, const Control &control = {});

} // namespace lowtune
#pragma GCC visibility pop
