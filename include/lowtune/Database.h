// Joins, checks, prunes and exports databases.
#pragma once

#include "lowtune/Common.h"
#include "lowtune/values/Upkeep.h"

#pragma GCC visibility push(default)
namespace lowtune {

/// The sources are only read. The outcome depends on neither their order nor the number of times.
Added mergeDatabases(const std::string &db, const std::vector<std::string> &sources,
                     const Control &control = {});
/// Merges a file that exportDatabase or exportWinners wrote.
Added importDatabase(const std::string &db, const std::string &path, const Control &control = {});
Audit checkDatabase(const std::string &db, const Control &control = {});

struct PruneRequest {
  std::string db = defaultDatabase;
  bool allInputs = false; ///< Otherwise the latest edit of each file stays.
  bool dryRun = false;
};

/// Drops stored input files and gives their space back. All trials and winners stay.
Pruned pruneDatabase(const PruneRequest &request, const Control &control = {});

/// Everything, as JSON Lines. It is also written to `output`, if there is one.
std::string exportDatabase(const std::string &db, const std::optional<std::string> &output = {},
                           const Control &control = {});
/// Likewise the winners alone, with no weights, no program text, and no name from a model.
std::string exportWinners(const std::string &db, const std::optional<std::string> &output = {},
                          const Control &control = {});

/// Whatever is given narrows the choice, which must leave one task under one setup.
struct ExportRequest {
  std::string db = defaultDatabase;
  std::string task = {}; ///< The start of its key.
  std::optional<std::int64_t> setup = {};
  MachineOptions machine = {};
  std::optional<std::string> output = {};
};

/// The trials as CSV that `replay` reads; nothing where none match.
std::optional<std::string> exportTrials(const ExportRequest &request, const Control &control = {});

} // namespace lowtune
#pragma GCC visibility pop
