// The shell scripts of a Slurm submission.
#pragma once

#include <string>

namespace lowtune {

/// All paths are absolute.
struct Submission {
  std::string lowtune, database;
  std::string folder; ///< Holds experiment.toml, and start.db where the database had anything.
  int shards = 1;
};

/// For each element of the array, numbered from 1.
std::string shardScript(const Submission &submission);
std::string mergeScript(const Submission &submission);

} // namespace lowtune
