#include "api/CloseCalls.h"

#include "api/ProgramCheck.h"
#include "api/Rounds.h"
#include "measure/Comparison.h"

#include "llvm/ADT/STLExtras.h"

namespace lowtune {
namespace {

std::vector<std::string> rivalsOf(const Winner &winner, const Database &database, const Run &run) {
  constexpr double near = 1.08;
  constexpr std::size_t most = 3;
  const std::vector<Trial> trials = database.trials(run, winner.taskKey);
  std::vector<std::string> rivals;
  for (const Final &final : database.finals(run, winner.taskKey)) {
    const auto trial = std::ranges::find(trials, final.trial, &Trial::id);
    const double micros = final.times.micros;
    if (trial != trials.end() && trial->codeHash != winner.codeHash && rivals.size() < most &&
        micros <= near * winner.micros && micros <= winner.defaultMicros.value_or(micros))
      rivals.push_back(trial->config);
  }
  return rivals;
}

/// By the key of each task with a rival.
std::map<std::string, Rounds> race(const Configs &winners, const Configs &rivals,
                                   const CloseCallBench &bench) {
  Configs mixed = rivals;
  mixed.insert(winners.begin(), winners.end());
  const CloseCallBench::Timer withWinners = bench.build(winners), withRivals = bench.build(mixed);
  std::map<std::string, Rounds> rounds;
  auto turnOf = [&](const CloseCallBench::Timer &timer, std::vector<double> Rounds::*side) {
    return [&, side] {
      std::map<std::string, double> micros = timer();
      for (const std::string &key : llvm::make_first_range(rivals))
        (rounds[key].*side).push_back(micros[key]);
    };
  };
  auto isOpen = [&] {
    return !llvm::all_of(llvm::make_second_range(rounds), std::mem_fn(&Rounds::isSettled));
  };
  for (int done = 0; done < usualRounds || (isOpen() && bench.hasTime(1)); ++done)
    takeTurns(done, turnOf(withWinners, &Rounds::incumbent),
              turnOf(withRivals, &Rounds::challenger));
  return rounds;
}

Contest judge(const Contest &sides, const Rounds &rounds, const CloseCallBench &bench) {
  Contest contest = sides;
  rounds.judge(contest);
  try {
    if (contest.isWon())
      bench.check(contest.taskKey, contest.challenger.config);
  } catch (const std::runtime_error &failure) {
    contest = sides;
    contest.failure = failure.what();
  }
  return contest;
}

} // namespace

std::vector<CloseCall> findCloseCalls(const Database &database, const Run &run,
                                      const Program &program) {
  constexpr double leastShare = 0.02;
  std::vector<std::pair<Winner, double>> stakes;
  for (const Task &task : program.tasks) {
    const std::optional<Winner> winner = database.winner(run, task.key);
    if (!winner)
      return {};
    stakes.emplace_back(*winner,
                        winner->micros * static_cast<double>(launchesPerCall(program, task)));
  }
  const double total = llvm::sum_of(llvm::make_second_range(stakes), 0.0);
  std::vector<CloseCall> calls;
  for (const auto &[winner, stake] : stakes)
    if (winner.confirmed && stake > leastShare * total)
      if (std::vector<std::string> rivals = rivalsOf(winner, database, run); !rivals.empty())
        calls.push_back({winner.taskKey, std::move(rivals)});
  return calls;
}

void holdCloseCalls(std::vector<CloseCall> calls, Configs winners, const CloseCallBench &bench) {
  for (std::size_t place = 0; bench.hasTime(usualRounds); ++place) {
    Configs rivals;
    for (CloseCall &call : calls)
      if (place < call.rivals.size())
        rivals[call.taskKey] = std::move(call.rivals[place]);
    if (rivals.empty())
      return;
    for (const auto &[key, rounds] : race(winners, rivals, bench)) {
      const Contest contest = judge({key, {winners[key]}, {rivals[key]}}, rounds, bench);
      bench.record(contest);
      winners[key] = contest.victor().config;
    }
  }
}

} // namespace lowtune
