// The command line, parsed, and the commands that take it.
#pragma once

#include "cli/Devices.h"
#include "cli/QueryOptions.h"
#include "cli/Shard.h"
#include "cli/experiment/Inputs.h"
#include "core/Target.h"
#include "measure/cuda/CudaRunner.h"
#include "search/Session.h"

namespace lowtune {

enum class Format : std::uint8_t { Mlir, Ptx, Cubin, SharedLibrary };

struct ReplayOptions {
  std::vector<std::string> priors;
  std::optional<int> seeds, batch;
};

struct DbExportOptions {
  std::string task; ///< The start of its key.
  std::optional<std::int64_t> setup;
  bool all = false;
};

struct SlurmOptions {
  std::optional<int> shards;
  std::vector<std::string> sbatch; ///< Its options, for both jobs.
  std::string workFolder;
  bool dryRun = false;
};

struct Options {
  std::vector<std::string> files;
  std::string function;
  std::vector<std::string> arguments;
  Precision precision = Precision::Default;
  bool isPrecisionGiven = false;

  std::string config; ///< The experiment file, which gives the next two.
  std::vector<InputGroup> inputGroups;
  InputGroup commonInputs; ///< What it says of all inputs; this has no patterns.

  std::string db = "lowtune.db";
  std::string target = "auto";
  bool emulate = false;
  GpuTimer timer = GpuTimer::Automatic;
  std::optional<Devices> devices;
  std::optional<int> threads, jobs;
  bool json = false;

  /// Its time is for all tasks together, and its seed also serves `--variant random`.
  SearchSettings search;
  std::vector<std::string> variants;
  bool counters = false;
  std::optional<Shard> shard;
  std::optional<std::int64_t> run, trial; ///< What to reproduce.
  bool nearest = false;
  QueryOptions query;

  Format format = Format::Mlir;
  std::string output;
  std::vector<std::string> inputs;
  std::vector<std::int64_t> runs;

  ReplayOptions replay;
  DbExportOptions dbExport;
  SlurmOptions slurm;
};

inline constexpr int defaultTrials = 60, mostTrials = 1'000'000'000, mostThreads = 4096,
                     mostJobs = 256;
inline constexpr int defaultSeeds = 20;

void catchInterrupts();

/// Each gives the exit status.
int tuneCommand(const Options &options);
int reproduceCommand(const Options &options);
int spaceCommand(const Options &options);
int bestCommand(const Options &options);
int compareCommand(const Options &options);
int runCommand(const Options &options);
int emitCommand(const Options &options);
int reportCommand(const Options &options);
int replayCommand(const Options &options);
int submitCommand(const Options &options);
int dbMergeCommand(const Options &options);
int dbExportCommand(const Options &options);
int dbImportCommand(const Options &options);
int dbCheckCommand(const Options &options);
int doctorCommand(const Options &options);

} // namespace lowtune
