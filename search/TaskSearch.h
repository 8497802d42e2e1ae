// Searches one task, a slice at a time: asks a strategy for configs, has them evaluated, and stores
// each outcome.
#pragma once

#include "search/Meter.h"

namespace lowtune {

/// Whatever is thrown, Cancelled and OutOfTime too, the trials that have ended are kept.
class TaskSearch {
public:
  /// The task must be in the database, and the knob limits must leave it a legal config.
  TaskSearch(const Session &session, const Task &task, const Space &whole, Evaluator &evaluator);
  TaskSearch(const TaskSearch &) = delete;

  /// Does nothing where an earlier run did.
  void tryDefault();
  /// Tries the winners from before an upgrade that have not been tried since, as far as the limit
  /// on trials allows.
  void tryStaleWinners();
  /// Tries the loops as they are written, once, unless they are hopeless or the user has narrowed
  /// the knobs. It sets a deadline of its own, within `seconds`.
  void tryPlain(double seconds);
  /// Whether their time shows that they may win.
  bool isPlainClose() const;
  /// It is built once, for their timing and their trial. Needs a `plainLine`.
  const Build &plainBuild();
  /// Tries at least one batch, and more for as long as `goOn` says so. No trial starts after `end`.
  void search(const std::function<bool()> &goOn, double end);
  /// Whether the space or the trials are used up, or the task cannot be tuned.
  bool isFinished() const;
  /// Whether an earlier run confirmed a winner and nothing has been tried since.
  bool isSettled() const { return settled; }
  /// Whether the task was also tuned with the caches in another state, for another program. The
  /// stored winner may then be that one's, and needs finals even if it is confirmed.
  bool hasForeignTrials() const { return !foreign.empty(); }

  /// Takes in the trials that other tuners have stored since.
  void catchUp();
  /// Oldest first, with those of earlier runs. Their samples are only in the database. None is
  /// foreign.
  const std::vector<Trial> &trials() const { return history; }
  /// Those that count towards the limit on trials.
  std::int64_t countedTrials() const { return counted; }
  bool isWithinKnobs(const Trial &trial) const;
  /// Null before tryDefault.
  const Trial *defaultTrial() const;
  std::optional<double> bestMicros() const { return best; }
  /// What the slices so far took for each trial, and to get ready. Zero before the first.
  double secondsPerTrial() const { return newTrials > 0 ? searchSeconds / newTrials : 0; }
  double secondsToResume() const { return resumeSeconds; }
  double secondsSpent() const { return searchSeconds; }

  /// Readies the evaluator. False where it cannot be, and `problem` says why.
  bool prepare();
  /// The code of the default and of the fastest few is kept; null for any other.
  const Artifact *artifactOf(const std::string &codeHash) const;
  /// Builds what is not kept. False where one of them no longer compiles and was retracted.
  bool restock(std::span<const Trial> wanted);
  /// Marks as failed all trials of code that passed at first and has failed since.
  void retract(const std::string &codeHash, const VariantFailure &failure);

  const Session &session;
  const Task &task;
  const Space space; ///< Narrowed by the settings.
  Evaluator &evaluator;
  const std::string defaultLine;
  const std::string plainLine; ///< Of the family `plain`; empty where the task has none.
  /// How often the task's time is paid in one call of each program.
  std::int64_t launches = task.count;
  /// The config that earlier runs left as the winner; empty if none.
  std::string formerWinner;
  /// Why the task cannot be tuned; empty if it can.
  std::string problem;
  /// The first trial with each code that this search has retracted.
  std::vector<Trial> retracted;

private:
  const Trial *trialOf(const std::string &config) const;
  bool isPlainHopeless() const;
  bool avoids(const Config &config) const;
  void restockDefault();
  void startStrategy();
  void teach(const Trial &trial);
  void teachAs(const std::string &config, const std::string &codeHash);
  std::string identify(const Build &build);
  bool passOver(const std::string &line, const Build &build);
  ScheduleHashes knownSchedules() const;
  std::vector<std::string> startBatch();
  Yardstick yardstick() const;
  std::size_t evaluate(std::span<const std::string> configs, std::span<Build> builds);
  Trial outcomeOfBuild(const std::string &config, const Build &build);
  void store(Trial trial, Build build);
  void remember(const Trial &trial);
  void keep(const Trial &trial, Artifact artifact);

  std::vector<Trial> history;
  std::map<std::string, std::size_t> firstWithCode;
  std::map<std::string, std::string> skipped; ///< The code of each config that was passed over.
  std::map<std::string, std::string> codeOfSchedule;
  Prior foreign; ///< Its times only guide the strategy.
  std::map<std::string, Artifact> artifacts;
  std::optional<double> best;
  std::optional<Build> plain;
  bool isPlainPending = true;

  std::unique_ptr<Strategy> strategy;
  std::int64_t counted = 0;
  std::int64_t planned = 0; ///< Trials stored or under way.
  bool exhausted = false, settled = false, wasPrepared = false;
  double newTrials = 0, searchSeconds = 0, resumeSeconds = 0;

  std::vector<Meter> meters; ///< One for each station.
};

/// Nothing for a line from a space that has other knobs.
std::optional<Config> tryParse(const Space &space, const std::string &line);

} // namespace lowtune
