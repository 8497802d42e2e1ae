#include "api/CloseCallStage.h"

#include "api/CloseCalls.h"
#include "api/Requests.h"
#include "measure/Comparison.h"

#include "llvm/ADT/STLExtras.h"

namespace lowtune {

static constexpr double shareOfBudget = 0.05, shareOfSpent = 0.1;

void CloseCallStage::add(const Program &program, std::int64_t id, ProgramCheck &check,
                         std::vector<TaskSearch *> searches) {
  subjects.push_back({&program, id, &check, std::move(searches)});
}

double CloseCallStage::secondsWanted(Seconds budget) const {
  constexpr int ampleRounds = 18;
  constexpr double overrunOfFinals = 0.02;
  const double each = shareOfBudget * budget.count() / static_cast<double>(subjects.size());
  double wanted = 0;
  for (const Subject &subject : subjects)
    if (const auto round = subject.check->secondsToTimeBoth(); round && usualRounds * *round < each)
      wanted += std::min(each, ampleRounds * *round);
  return wanted > 0 ? wanted + overrunOfFinals * budget.count() : 0;
}

void CloseCallStage::hold(std::optional<Seconds> budget, double secondsSpent, double secondsLeft) {
  const double seconds =
      budget ? std::min(shareOfBudget * budget->count(), secondsLeft) : shareOfSpent * secondsSpent;
  const auto begun = Clock::now();
  for (const auto [position, subject] : llvm::enumerate(subjects))
    holdFor(subject,
            (seconds - secondsSince(begun)) / static_cast<double>(subjects.size() - position));
}

void CloseCallStage::holdFor(const Subject &subject, double seconds) {
  constexpr int harshSets = 4;
  const Program &program = *subject.program;
  auto searchOf = [&](const std::string &key) -> TaskSearch & {
    return *subject.searches[std::ranges::find(program.tasks, key, &Task::key) -
                             program.tasks.begin()];
  };
  std::vector<CloseCall> calls = findCloseCalls(database, run, program);
  std::erase_if(calls, [&](const CloseCall &call) { return settled.contains(call.taskKey); });
  const std::optional<double> guess =
      calls.empty() ? std::nullopt : subject.check->secondsToTimeBoth();
  if (!guess)
    return;

  TaskCode code(builders, target);
  Configs winners;
  for (const TaskSearch *search : subject.searches) {
    winners[search->task.key] = database.winner(run, search->task.key).value().config;
    for (const Trial &trial : search->trials())
      if (const Artifact *artifact = search->artifactOf(trial.codeHash))
        code.add(search->task, trial.config, *artifact);
  }
  const auto begun = Clock::now();
  double perRound = *guess;
  const CloseCallBench bench{
      .build = [&](const Configs &configs) -> CloseCallBench::Timer {
        return [&, artifact = code.build(program, configs)] {
          const auto start = Clock::now();
          std::map<std::string, double> micros = subject.check->timeTasks(artifact);
          perRound = 2 * secondsSince(start);
          return micros;
        };
      },
      .check =
          [&](const std::string &key, const std::string &config) {
            TaskSearch &search = searchOf(key);
            search.evaluator.prepare();
            search.evaluator.checkOnHarshData(code.of(search.task, config), harshSets);
          },
      .hasTime = [&](int rounds) { return secondsSince(begun) + rounds * perRound <= seconds; },
      .record =
          [&](const Contest &contest) {
            if (!contest.failure.empty())
              note(concat(nameOf(searchOf(contest.taskKey).task), " does not take ",
                          contest.challenger.config, ": ", contest.failure),
                   Note::Level::Warning);
            settled.insert(contest.taskKey);
            database.addContest(run, subject.id, contest);
          }};
  try {
    holdCloseCalls(std::move(calls), std::move(winners), bench);
  } catch (const VariantFailure &failure) {
    note(concat("@", program.signature.name,
                " failed while its close calls were timed: ", failure.what()),
         Note::Level::Warning);
  }
}

} // namespace lowtune
