#include "cli/Contests.h"

#include "cli/Table.h"
#include "core/Error.h"
#include "lowtune/Text.h"

#include <algorithm>
#include <iostream>

namespace lowtune::cli {

std::string changeOf(const Contest &contest) {
  return changedKnobs(contest.challenger.config, contest.incumbent.config);
}

std::string outcomeOf(const Contest &contest) {
  if (contest.rounds == 0)
    return "failed";
  if (contest.verdict == Comparison::Verdict::Tie)
    return "no gain shown";
  return concat(formatFactor(contest.loser().micros / contest.victor().micros), " ",
                contest.outcome());
}

static std::string timeOf(const Contest &contest, const Contest::Side &side) {
  return contest.rounds > 0 ? formatMicros(side.micros) : "-";
}

static void printAlternatives(const ProgramResult &program) {
  Table table({"change", "before", "after", "outcome", "run"});
  for (const Contest &contest : program.contests)
    if (contest.taskKey.empty())
      table.add({changeOf(contest), timeOf(contest, contest.incumbent),
                 timeOf(contest, contest.challenger), outcomeOf(contest), concat(contest.run)});
  const std::string &line = program.source.alternatives;
  if (line.empty() && table.isEmpty())
    return;
  std::cout << "\n"
            << program.source.label() << " takes " << (line.empty() ? "as_written=no" : line);
  if (table.isEmpty()) {
    std::cout << ", which was timed beside no other.\n";
    return;
  }
  const bool isAfterSearch = std::ranges::any_of(program.contests, [](const Contest &contest) {
    return contest.challenger.config == "as_written=yes";
  });
  std::cout << ".\nOne call" << (isAfterSearch ? ", " : " before the search, ")
            << (program.assembly.setup.estimated ? "estimated, not measured" : "measured in turns")
            << ":\n";
  table.print();
}

static void printCloseCalls(const ProgramResult &program) {
  Table table({"task", "before", "after", "outcome"});
  int held = 0;
  for (const Contest &contest : program.contests) {
    held += !contest.taskKey.empty();
    if (!contest.taskKey.empty() && contest.isWon())
      table.add({shortKey(contest.taskKey), timeOf(contest, contest.incumbent),
                 timeOf(contest, contest.challenger), outcomeOf(contest)},
                changeOf(contest));
  }
  if (table.isEmpty())
    return;
  std::cout << "\nOf " << held << (held == 1 ? " close call" : " close calls")
            << " measured inside " << program.source.label() << ", these changed a winner:\n";
  table.print();
}

void printContests(const std::vector<ProgramResult> &programs) {
  for (const ProgramResult &program : programs) {
    printAlternatives(program);
    printCloseCalls(program);
  }
}

} // namespace lowtune::cli
