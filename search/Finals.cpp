#include "search/Finals.h"

#include "core/Call.h"
#include "db/Ties.h"
#include "measure/Comparison.h"
#include "measure/HarshCheck.h"

#include "llvm/ADT/STLExtras.h"

#include <set>

namespace lowtune {
namespace {

constexpr int mostRounds = 40;
/// A variant this close to the fastest ties with it unless shown slower.
constexpr double noise = 1.03;

struct Finalist {
  Trial trial;
  Timing rounds;     ///< A time for each.
  bool rival = true; ///< False once it is known to be slower.
};

Ratio ratio(const Finalist &a, const Finalist &b) {
  return pairedRatio(a.rounds.samples, b.rounds.samples);
}

bool keepsPace(const Finalist &finalist, const Finalist &leader) {
  const Ratio behind = ratio(finalist, leader);
  return finalist.rival &&
         (behind.value <= negligibleRatio || (behind.value <= noise && behind.interval.low <= 1));
}

bool isSlow(std::span<const Trial> list) {
  constexpr double longMicros = 20e3;
  return llvm::any_of(list, [](const Trial &trial) { return trial.times.micros > longMicros; });
}

int leastRounds(std::span<const Trial> list) { return isSlow(list) ? fewestRounds : usualRounds; }

/// A round, like the check, takes about half of what the trial did.
double secondsFor(const TaskSearch &search, std::span<const Trial> list) {
  if (list.size() < 2 || search.session.run.setup.estimated)
    return 0;
  double seconds = 0;
  for (const Trial &trial : list)
    seconds += trial.measureSeconds * (leastRounds(list) + 1) / 2 +
               (search.artifactOf(trial.codeHash) ? 0 : trial.compileSeconds);
  return seconds;
}

/// Drops the least likely finalists until the rest fit the seconds. False where no rival is left.
bool trim(const TaskSearch &search, std::vector<Trial> &list, double left, double share) {
  constexpr std::size_t usualField = 4;
  while (list.size() > 1 &&
         secondsFor(search, list) > (list.size() > usualField ? std::min(left, share) : left))
    list.pop_back();
  return list.size() > 1;
}

/// As many sets of harsh data as take about a second, each for half of what the trial did.
int harshSetsFor(const Trial &trial) {
  constexpr double fewest = 4, seconds = 1;
  return static_cast<int>(std::clamp<double>(2 * seconds / std::max(trial.measureSeconds, 1e-3),
                                             fewest, mostHarshSets));
}

/// False where it has failed, and was retracted.
bool passesOnHarshData(TaskSearch &search, const Trial &trial) {
  if (!search.restock(std::span(&trial, 1)))
    return false;
  try {
    search.evaluator.checkOnHarshData(*search.artifactOf(trial.codeHash), harshSetsFor(trial));
    return true;
  } catch (const VariantFailure &failure) {
    search.retract(trial.codeHash, failure);
    return false;
  }
}

class Race {
public:
  Race(TaskSearch &search, const std::vector<Trial> &list)
      : search(search), least(leastRounds(list)),
        policy{.minSamples = isSlow(list) ? 1 : 3, .seconds = 0.015} {
    for (const Trial &trial : list)
      finalists.push_back({trial, {}});
  }

  /// Both ends are by the session's clock. False where a finalist failed, and was retracted.
  bool run(double shareEnd, double lastEnd) {
    for (int done = 0; done < mostRounds;) {
      const double start = search.session.elapsed();
      if (!timeRound(done++))
        return false;
      if (done < fewestRounds)
        continue;
      const double nextEnd = 2 * search.session.elapsed() - start;
      const bool isOpen = done < usualRounds - 1 || dropLosers();
      if (nextEnd > lastEnd || (done >= least && (!isOpen || nextEnd > shareEnd)))
        break;
    }
    return true;
  }

  Verdict judge() const {
    const Finalist &fastest = leader();
    const Finalist *winner = nullptr, *base = nullptr;
    // Where the machine flips between speeds, one may keep pace in most rounds and be slower
    // overall.
    double bestMedian = std::numeric_limits<double>::infinity();
    for (const Finalist &finalist : finalists)
      if (keepsPace(finalist, fastest))
        bestMedian = std::min(bestMedian, median(finalist.rounds.samples));
    Verdict verdict;
    for (const Finalist &finalist : finalists) {
      const bool tied =
          keepsPace(finalist, fastest) && median(finalist.rounds.samples) <= noise * bestMedian;
      if (tied && (!winner || precedence(finalist.trial.config, search.defaultLine) <
                                  precedence(winner->trial.config, search.defaultLine)))
        winner = &finalist;
      if (isDefault(finalist))
        base = &finalist;
      verdict.finals.push_back({finalist.trial.id, summarize(finalist.rounds),
                                medianInterval(finalist.rounds.samples), isDefault(finalist),
                                tied});
    }
    if (base) {
      verdict.defaultMicros = median(base->rounds.samples);
      // Round by round and overall can disagree only where noise hides the difference.
      if (median(winner->rounds.samples) >= *verdict.defaultMicros)
        winner = base;
    }
    verdict.trial = winner->trial.id;
    verdict.micros = median(winner->rounds.samples);
    return verdict;
  }

private:
  bool isDefault(const Finalist &finalist) const {
    return finalist.trial.config == search.defaultLine;
  }

  /// False where it has failed, and was retracted.
  bool attempt(const Finalist &finalist, const std::function<void(const Artifact &)> &work) {
    try {
      work(*search.artifactOf(finalist.trial.codeHash));
      return true;
    } catch (const VariantFailure &failure) {
      search.retract(finalist.trial.codeHash, failure);
      return false;
    }
  }

  /// False where they cannot take turns.
  bool timeInTurns(std::span<Finalist *const> field) {
    std::vector<const Artifact *> variants;
    for (const Finalist *finalist : field) {
      if (finalist->trial.times.micros > 2 * longestTurnMicros)
        return false;
      variants.push_back(search.artifactOf(finalist->trial.codeHash));
    }
    TurnsPolicy turns{policy};
    turns.timing.seconds *= static_cast<double>(field.size()) / 2;
    const std::vector<Timing> timings = search.evaluator.timeInTurns(variants, turns);
    for (auto [timing, finalist] : llvm::zip_first(timings, field))
      finalist->rounds.samples.push_back(interquartileMean(timing.samples));
    return !timings.empty();
  }

  /// Each round starts with another finalist, so that none always follows the same one.
  bool timeRound(int round) {
    std::vector<Finalist *> field;
    for (std::size_t i = 0; i < finalists.size(); ++i)
      if (Finalist &next = finalists[(i + round) % finalists.size()]; next.rival || isDefault(next))
        field.push_back(&next);
    auto passesCheck = [&](const Finalist *finalist) {
      return attempt(*finalist, [&](const Artifact &code) { search.evaluator.check(code); });
    };
    auto timeAlone = [&](Finalist *finalist) {
      return attempt(*finalist, [&](const Artifact &code) {
        const Timing timing = search.evaluator.time(code, policy);
        finalist->rounds.samples.push_back(median(timing.samples));
        if (!finalist->rounds.clocks || finalist->rounds.clocks->throttle == 0)
          finalist->rounds.clocks = timing.clocks;
      });
    };
    return (round > 0 || llvm::all_of(field, passesCheck)) &&
           (timeInTurns(field) || llvm::all_of(field, timeAlone));
  }

  /// The rival that is fastest beside the typical time of each round.
  const Finalist &leader() const {
    auto rivals = llvm::make_filter_range(finalists, [](const Finalist &f) { return f.rival; });
    std::vector<double> typical;
    for (std::size_t r = 0; r < rivals.begin()->rounds.samples.size(); ++r) {
      const auto times =
          llvm::map_range(rivals, [r](const Finalist &f) { return f.rounds.samples[r]; });
      typical.push_back(median({times.begin(), times.end()}));
    }
    return *llvm::min_element(rivals, [&](const Finalist &a, const Finalist &b) {
      return pairedRatio(a.rounds.samples, typical).value <
             pairedRatio(b.rounds.samples, typical).value;
    });
  }

  /// Says whether any rival may still be either much faster or much slower than the leader.
  bool dropLosers() {
    const Finalist &fastest = leader();
    bool isOpen = false;
    for (Finalist &finalist : finalists) {
      const Ratio behind = ratio(finalist, fastest);
      finalist.rival &= behind.interval.low <= 1 || behind.value <= noise;
      isOpen |= finalist.rival && (behind.interval.high > noise || behind.interval.low < 1 / noise);
    }
    return isOpen;
  }

  TaskSearch &search;
  const int least;
  const TimingPolicy policy;
  std::vector<Finalist> finalists;
};

/// An estimate does not vary, and a lone finalist has no rival. The default keeps a tie.
Verdict judgeUntimed(const std::vector<Trial> &list, const std::string &defaultLine) {
  Verdict verdict;
  double bar = std::numeric_limits<double>::infinity();
  for (const Trial &trial : list) {
    const bool isDefault = trial.config == defaultLine;
    if (isDefault)
      verdict.defaultMicros = trial.times.micros;
    if (trial.times.micros < bar) {
      verdict.trial = trial.id;
      verdict.micros = trial.times.micros;
      bar = trial.times.micros / (isDefault ? negligibleRatio : 1);
    }
  }
  return verdict;
}

/// Where a config within the user's knobs compiles to the winner's code, that one is named.
Verdict withinKnobs(Verdict verdict, const TaskSearch &search) {
  const Trial &winner = *std::ranges::find(search.trials(), verdict.trial, &Trial::id);
  const auto twin = llvm::find_if(search.trials(), [&](const Trial &trial) {
    return trial.codeHash == winner.codeHash && search.isWithinKnobs(trial);
  });
  if (search.isWithinKnobs(winner) || twin == search.trials().end())
    return verdict;
  for (Final &final : verdict.finals)
    if (final.trial == winner.id)
      final.trial = twin->id;
  verdict.trial = twin->id;
  return verdict;
}

} // namespace

std::vector<Trial> shortlist(const TaskSearch &search, const std::string &winner) {
  constexpr std::size_t most = 8;
  constexpr double withinReach = 1.5;
  std::vector<const Trial *> corrected;
  for (const Trial &trial : search.trials())
    if (!trial.failure)
      corrected.push_back(&trial);
  std::vector<const Trial *> raw = corrected;
  std::ranges::sort(corrected, {},
                    [](const Trial *t) { return std::pair(t->correctedMicros(), t->id); });
  std::ranges::sort(raw, {}, [](const Trial *t) { return std::pair(t->times.micros, t->id); });

  std::vector<Trial> list;
  auto admit = [&](const Trial &trial) {
    if (list.size() < most &&
        llvm::none_of(list, [&](const Trial &other) { return other.codeHash == trial.codeHash; }))
      list.push_back(trial);
  };
  auto admitConfig = [&](const std::string &config) {
    if (const auto found = std::ranges::find(raw, config, &Trial::config); found != raw.end())
      admit(**found);
  };
  admitConfig(search.defaultLine);
  // A correction may flatter and a raw time cannot, so the two rankings take turns.
  for (std::size_t place = 0; place < raw.size() && list.size() < most; ++place) {
    if (corrected[place]->correctedMicros() <= withinReach * corrected[0]->correctedMicros())
      admit(*corrected[place]);
    admitConfig(winner);
    if (raw[place]->times.micros <= withinReach * raw[0]->times.micros)
      admit(*raw[place]);
  }
  return list;
}

double secondsForFinals(const TaskSearch &search) {
  const std::vector<Trial> list = shortlist(search, search.formerWinner);
  if (search.isSettled() || list.empty())
    return 0;
  return secondsFor(search, list) + harshSetsFor(list.back()) * list.back().measureSeconds / 2;
}

void holdFinals(TaskSearch &search, Allowance allowance) {
  const Session &session = search.session;
  const double start = session.elapsed();
  std::set<std::string> passed;
  auto passes = [&](const Trial &trial) {
    return passed.contains(trial.codeHash) ||
           (passesOnHarshData(search, trial) && passed.insert(trial.codeHash).second);
  };
  bool isSuspect = false;
  // It goes round again only where a finalist was retracted.
  for (std::optional<Winner> standing;
       (standing = session.database.winner(session.run, search.task.key)) &&
       (!standing->confirmed || search.hasForeignTrials());) {
    if (standing->trials > std::ssize(search.trials()))
      search.catchUp();
    throwIfCancelled(); // Past the deadline, `prepare` would only cost a worker.
    std::vector<Trial> list = shortlist(search, search.formerWinner);
    if (list.empty() || !search.problem.empty() || !search.prepare())
      return;
    // Variants often share a fault, so once one has shown, all are checked before they race.
    if (isSuspect && !llvm::all_of(list, passes))
      continue;
    std::optional<Verdict> verdict;
    if (list.size() == 1 || session.run.setup.estimated) {
      verdict = judgeUntimed(list, search.defaultLine);
    } else if (trim(search, list, start + allowance.most - session.elapsed(), allowance.share)) {
      Race race(search, list);
      if (!search.restock(list) || !race.run(start + allowance.share, start + allowance.most))
        continue;
      verdict = race.judge();
    }
    // A winner that is left unconfirmed will be used all the same.
    const auto winner = llvm::find_if(search.trials(), [&](const Trial &trial) {
      return verdict ? trial.id == verdict->trial : trial.config == standing->config;
    });
    isSuspect = winner != search.trials().end() && !passes(Trial(*winner));
    if (isSuspect)
      continue;
    if (verdict)
      session.database.confirm(session.run, search.task.key, withinKnobs(*verdict, search));
    return;
  }
}

} // namespace lowtune
