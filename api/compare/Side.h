// Reads what one side of a comparison has: a run, or a database under one setup.
#pragma once

#include "db/Standings.h"
#include "lowtune/Compare.h"

namespace lowtune {

/// A stored time of a task or of a whole program.
struct Reading {
  double micros = 0;
  std::optional<Interval> interval;
  std::string timer;
  std::string code; ///< Equal where the same code was timed.
  /// Of the default configs, timed beside it.
  std::optional<double> defaultMicros;
  std::string defaultCode;
};

struct TaskEntry {
  Winner winner;
  std::string source; ///< See Standings::sourceOf.
  Reading reading;
};

struct ProgramEntry : ProgramRecord {
  std::optional<Reading> reading = {};

  bool hasFailed() const { return assembly && assembly->check == Assembly::Check::Failed; }
};

struct Side {
  std::string name; ///< "run 3", or the database's path.
  std::string db;
  RunRecord run;
  std::map<std::string, TaskEntry> tasks = {}; ///< Those that have a winner, by key.
  std::vector<ProgramEntry> programs = {};
};

struct Sides {
  Side first, second;
};

/// Throws InputError.
Sides readSides(const CompareRequest &request);

/// Whether times under the two are of the same processor or card, used in the same way.
bool isSameMachine(const Setup &one, const Setup &other);

} // namespace lowtune
