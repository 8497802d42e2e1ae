// The programs of a request to tune, and the distinct tasks that fall to it.
#pragma once

#include "api/Frontend.h"
#include "db/Database.h"
#include "lowtune/Tune.h"
#include "measure/Runner.h"

#include <set>

namespace lowtune {

struct PartitionSearch;

class Suite {
public:
  struct Member {
    Source source; ///< With the sizes that its samples give.
    Program program;
    std::shared_ptr<const HostBuffers> samples; ///< Null without any.
    std::string key = {};                       ///< See db/Partitions.h. Empty under a recipe.
    std::vector<Contest> contests = {};         ///< That this run has held between its partitions.
  };

  /// A task that this shard tunes.
  struct Entry {
    Task task; ///< With its launches in all the programs.
    std::int64_t launchesPerCall = 0;
    Space space;
  };

  /// Imports the sources, holds the request's knobs against them, and has their partitions chosen.
  /// Throws InputError.
  Suite(const TuneRequest &request, const std::vector<Source> &sources, const Target &target,
        Frontend &frontend, const PartitionSearch &partitions);

  struct Stored {
    Run run;
    std::vector<std::int64_t> programIds; ///< One for each member.
  };
  /// Begins a run, with the files as they were imported. `request` leaves nothing to the machine.
  Stored store(Database &database, const Setup &setup, const TuneRequest &request);

  /// Its position among the entries; nothing where another shard has the task.
  std::optional<std::size_t> find(const Task &task) const;

  std::vector<Member> members;
  std::vector<Entry> entries;

private:
  void addTasks(const Member &member, const std::set<std::string> &keys, const Target &target);
  void checkNarrowing(const std::vector<KnobLimit> &limits) const;

  Frontend &frontend;
  std::map<std::string, std::size_t> positions;
};

} // namespace lowtune
