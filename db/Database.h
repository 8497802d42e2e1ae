// The store of tasks, trials and winners.
#pragma once

#include "db/Outline.h"
#include "db/Selection.h"
#include "db/SideBySide.h"
#include "db/StoredRun.h"
#include "lowtune/values/CallProfile.h"
#include "lowtune/values/Contest.h"

namespace SQLite {
class Database;
} // namespace SQLite

namespace lowtune {

class Safeguard;
struct StoredPartition;

/// The file was deleted or replaced during a run. The message says where the run is now.
struct DatabaseLost : std::runtime_error {
  using runtime_error::runtime_error;
};

struct Run {
  std::int64_t id = 0;
  std::int64_t setupId = 0;
  Setup setup;
};

/// A finalist's second timing.
struct Final {
  std::int64_t trial = 0;
  Times times; ///< Its samples are the medians of the rounds.
  Interval interval;
  bool isDefault = false;
  bool tied = false; ///< It is the fastest, or within noise of that.
};

struct Verdict {
  std::int64_t trial = 0;
  double micros = 0;
  std::optional<double> defaultMicros;
  std::vector<Final> finals;
};

/// A task that has a winner under some setup, as a source of knowledge about another.
struct Relative {
  std::string taskKey;
  std::int64_t setupId = 0;
  Setup setup;
  double distance = 0;
};

/// A task that has trials under a setup.
struct Series {
  std::string taskKey, summary;
  std::int64_t setupId = 0;
  Setup setup;
  Computation computation = {};
};

struct TrialTime {
  std::string config;
  std::optional<double> micros; ///< Corrected for drift. Absent for a failure.
};

/// Every call that writes is one transaction. Where the file is lost during a run, the object moves
/// to a new file with that run in it, and the next call that writes throws DatabaseLost afterwards.
class Database {
public:
  enum class Access : std::uint8_t { Read, Write };

  /// Throws InputError for a foreign, damaged or newer file. To a reader a missing file is empty.
  Database(std::string path, Access access);
  ~Database();

  /// The path that it was given, or that of the file that it has moved to.
  const std::string &location() const { return path; }

  /// Of one task or of all, under every setup; for each task the most recently found come first.
  std::vector<Winner> winners(const std::optional<std::string> &taskKey = std::nullopt) const;
  /// The winner that applies. Where none does, the alternatives include other precisions.
  Selection select(const Wanted &wanted, const Task &task) const;
  /// See selectAssembly.
  std::optional<Assembly> assembly(const Wanted &wanted, const std::string &key) const;
  std::vector<SideBySide> sideBySide(const ProgramFilter &filter) const;
  /// Under the setup of the run: one that gave a time, or else the one that was allowed longest.
  std::optional<PlainTiming> plainTiming(const Run &run, const std::string &taskKey) const;
  /// Under exactly the setup of the run.
  std::optional<Winner> winner(const Run &run, const std::string &taskKey) const;
  /// What any run has tried under the setup of this one, each config once, oldest first.
  std::vector<Trial> trials(const Run &run, const std::string &taskKey) const;
  /// Of the finals that this very run held.
  std::vector<Final> finals(const Run &run, const std::string &taskKey) const;
  /// See db/Partitions.h.
  std::vector<StoredPartition> partitions(const std::string &programKey) const;
  /// Under exactly the setup, oldest first: the latest between each two partitions, and the latest
  /// close calls.
  std::vector<Contest> contests(const Setup &setup, const std::string &programKey) const;
  std::vector<double> samples(std::int64_t trial) const;
  /// Its place in its run, from 1.
  std::int64_t position(std::int64_t trial) const;
  std::vector<Series> series() const;

  /// Of a task that is in the database.
  Outline outline(const std::string &taskKey) const;
  /// What a task under a setup adds to its distance; nothing to leave it out.
  using Handicap = std::function<std::optional<double>(const std::string &taskKey, const Setup &)>;
  /// Of the same recipe, or likewise of none. The nearest first.
  std::vector<Relative> relatives(const Outline &outline, const Handicap &handicap,
                                  std::size_t count) const;
  /// Of the latest 2,000 trials.
  std::vector<TrialTime> trialTimes(const Relative &relative) const;

  /// Each program once for each setup and precision that it has winners under, the latest first.
  /// Earlier edits that were pruned are left out.
  std::vector<TunedProgram> tunedPrograms() const;
  /// The id of the latest program from that absolute path with these tasks, under exactly the
  /// setup.
  std::optional<std::int64_t> findProgram(const Setup &setup, const std::string &path,
                                          const Program &program,
                                          const std::vector<std::string> &arguments) const;
  /// Throws InputError.
  StoredRun storedRun(std::int64_t id) const;
  /// One that is omitted is read from its path, if it is unchanged. Throws InputError.
  std::string file(const std::string &hash) const;

  /// `settings` is a JSON object, and `experiment` as in StoredRun.
  Run beginRun(const Setup &setup, const std::string &settings, const std::string &experiment = "");
  void endRun(const Run &run, RunStatus status);
  /// Gives the hash by which it is found. What files have in common is stored once.
  std::string addFile(std::string_view contents);
  /// Gives the program's id. A file that was not added counts as omitted. `key` is the
  /// partitionKey of the program under the default alternatives.
  std::int64_t addProgram(const Run &run, const std::string &path, const Program &program,
                          const std::vector<std::string> &arguments = {},
                          const std::string &fileHash = "", const std::string &key = "");
  /// The challenger of a close call is a finalist of the program's run, and if it has won, it
  /// becomes the winner of its task.
  void addContest(const Run &run, std::int64_t program, const Contest &contest);
  void addAssembly(std::int64_t program, const Assembly &assembly);
  /// Replaces any that the program had.
  void addProfile(std::int64_t program, const CallProfile &profile);

  /// Gives the trial's id. The fastest trial so far, for its drift, stands as the unconfirmed
  /// winner.
  std::int64_t addTrial(const Run &run, const std::string &taskKey, const Trial &trial,
                        bool isDefault);
  /// Marks as failed all trials of code that passed at first and has failed since.
  void retract(const Run &run, const std::string &taskKey, const std::string &codeHash,
               const VariantFailure &failure);
  void confirm(const Run &run, const std::string &taskKey, const Verdict &verdict);
  void addPlainTiming(const Run &run, const std::string &taskKey, const PlainTiming &timing);
  /// Replaces any that the trial had.
  void addCounters(const Run &run, std::int64_t trial, const GpuCounters &counters);

private:
  void write(const std::function<void()> &body);
  /// Leaves a file that is lost. No statement may be open.
  void watch() const;
  void keep(const char *table, const std::string &condition) const;
  void keepWinner(const Run &run, std::int64_t task) const;

  // A read may be the first to find the file lost.
  mutable std::string path;
  mutable std::unique_ptr<SQLite::Database> db;
  mutable std::unique_ptr<Safeguard> safeguard; ///< From the first run until a loss.
  mutable std::optional<std::string> untoldLoss;
  std::int64_t latestRun = 0;
};

} // namespace lowtune
