// Experiment files, and tuning them on a Slurm cluster.
#pragma once

#include "lowtune/Tune.h"

#pragma GCC visibility push(default)
namespace lowtune {

struct SlurmOptions {
  std::optional<int> shards = {};       ///< By default 8, or one for each task.
  std::vector<std::string> sbatch = {}; ///< Its options, for both jobs.
};

struct Experiment {
  TuneRequest tune = {};
  SlurmOptions slurm = {};
};
/// Paths in the file are relative to its folder. Throws InputError.
Experiment readExperiment(const std::string &path);

struct SubmitRequest {
  Experiment experiment;
  /// Gets a folder of scripts, logs and shards. By default the database's path, with ".jobs".
  std::string workFolder = {};
  bool dryRun = false; ///< Writes the folder, but submits nothing.
};

struct SubmitResult {
  std::optional<std::int64_t> arrayJob, mergeJob; ///< Absent after a dry run.
  std::string arrayCommand, mergeCommand;         ///< For a shell.
  int tasks = 0, shards = 0;
  std::string folder, db; ///< Absolute.
};

/// Sends an array of shards, and a job that merges them.
SubmitResult submit(const SubmitRequest &request, const Control &control = {});

} // namespace lowtune
#pragma GCC visibility pop
