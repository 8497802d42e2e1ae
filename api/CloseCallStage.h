// The close calls of one tuning: what time they get, and the workers that hold them.
#pragma once

#include "api/ProgramCheck.h"

#include <set>

namespace lowtune {

class CloseCallStage {
public:
  CloseCallStage(Database &database, const Run &run, Builders &builders, const Target &target)
      : database(database), run(run), builders(builders), target(target) {}

  /// `searches` are those of the program's tasks, in order. All must outlive the stage.
  void add(const Program &program, std::int64_t id, ProgramCheck &check,
           std::vector<TaskSearch *> searches);
  /// What to keep back of --time. The checks have started.
  double secondsWanted(Seconds budget) const;
  /// After the finals, under --time or else in proportion to the seconds so far. It may change
  /// winners in the database.
  void hold(std::optional<Seconds> budget, double secondsSpent, double secondsLeft);

private:
  struct Subject {
    const Program *program;
    std::int64_t id;
    ProgramCheck *check;
    std::vector<TaskSearch *> searches;
  };
  void holdFor(const Subject &subject, double seconds);

  Database &database;
  const Run &run;
  Builders &builders;
  const Target &target;
  std::vector<Subject> subjects;
  std::set<std::string> settled; ///< A task that programs share is settled in the first.
};

} // namespace lowtune
