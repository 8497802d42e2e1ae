#include "report/Report.h"

#include "measure/Comparison.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <set>

namespace lowtune::report {
namespace {

using Trials = std::vector<Survey::Trial>;
using Verdict = Comparison::Verdict;

Best bestOf(const Survey::Winner &winner) {
  Best best{winner.config, winner.micros, winner.confirmed, std::nullopt, winner.asWrittenMicros};
  if (!winner.defaultMicros)
    return best;
  if (!winner.rounds.empty() && !winner.defaultRounds.empty()) {
    best.comparison = compareRounds(winner.rounds, winner.defaultRounds);
    return best;
  }
  const double before = *winner.defaultMicros;
  best.comparison = {.tunedMicros = winner.micros, .defaultMicros = before};
  if (!winner.isDefault && winner.micros != before)
    best.comparison->verdict = winner.micros < before ? Verdict::Faster : Verdict::Slower;
  return best;
}

void addCurve(TaskResult &result, const Trials &trials) {
  constexpr std::size_t mostInSample = 100;
  const std::size_t stride = trials.size() / (mostInSample + 1) + 1;
  for (auto [index, trial] : llvm::enumerate(trials)) {
    if (trial.failure)
      continue;
    const CurvePoint point{static_cast<std::int64_t>(index) + 1, trial.micros};
    if (result.records.empty() || trial.micros < result.records.back().micros)
      result.records.push_back(point);
    if (index % stride == 0)
      result.sample.push_back(point);
  }
}

/// The first line, less the words that hold a digit: indices, values and the names of kernels.
std::string patternOf(llvm::StringRef reason) {
  std::string pattern;
  for (const llvm::StringRef word : llvm::split(reason.trim().split('\n').first, ' '))
    if (llvm::none_of(word, llvm::isDigit))
      pattern.append(word).push_back(' ');
  return pattern;
}

using Causes = std::map<std::tuple<FailureKind, std::string, std::string>, Cause>;

void addFailures(TaskResult &result, const Trials &trials, Causes &causes) {
  std::set<const Cause *> met;
  for (const Survey::Trial &trial : trials) {
    if (!trial.failure)
      continue;
    ++result.failures;
    Cause &cause = causes[{*trial.failure, patternOf(trial.reason), result.task.recipe}];
    if (cause.trials == 0)
      cause = {*trial.failure,    0, 0, result.task.key, trial.config, trial.reason,
               result.task.recipe};
    ++cause.trials;
    cause.tasks += met.insert(&cause).second;
  }
}

void raiseRoofs(Section &section, const TaskResult &result) {
  if (!result.task.demand || !result.best || result.best->micros <= 0)
    return;
  auto raise = [&](std::optional<Roof> &roof, double amount) {
    if (const double rate = 1e6 * amount / result.best->micros; rate > (roof ? roof->perSecond : 0))
      roof = {rate, result.task.key};
  };
  raise(section.flopRoof, result.task.demand->flops);
  raise(section.byteRoof, result.task.demand->bytes);
}

void raiseRoofs(Roofs &roofs, const Roofs &seen) {
  roofs.f32FlopsPerSecond = std::max(roofs.f32FlopsPerSecond, seen.f32FlopsPerSecond);
  roofs.f64FlopsPerSecond = std::max(roofs.f64FlopsPerSecond, seen.f64FlopsPerSecond);
  llvm::append_range(roofs.bandwidths, seen.bandwidths);
  std::ranges::sort(roofs.bandwidths, {},
                    [](const Bandwidth &b) { return std::pair(b.workingSet, -b.bytesPerSecond); });
  roofs.bandwidths.erase(std::ranges::unique(roofs.bandwidths, {}, &Bandwidth::workingSet).begin(),
                         roofs.bandwidths.end());
}

void addProfile(Section &section, ProgramResult &result, std::optional<CallProfile> profile) {
  if (profile && profile->roofs)
    raiseRoofs(section.machineRoofs ? *section.machineRoofs : section.machineRoofs.emplace(),
               *profile->roofs);
  if (result.check != Assembly::Check::Failed)
    result.profile = std::move(profile);
}

/// Each as its latest run left it. A file with other shapes or contents is another program.
std::vector<Survey::Program> distinctPrograms(std::vector<Survey::Program> programs) {
  auto identity = [](const Survey::Program &p) {
    return std::tie(p.path, p.function, p.recipe, p.tasks, p.arguments);
  };
  std::ranges::sort(programs, {},
                    [&](const Survey::Program &p) { return std::pair(identity(p), -p.id); });
  programs.erase(std::ranges::unique(programs, {}, identity).begin(), programs.end());
  return programs;
}

ProgramResult resultOf(const Survey::Program &program,
                       const std::map<std::int64_t, TaskResult> &tasks) {
  ProgramResult result{.path = program.path,
                       .function = program.function,
                       .arguments = program.arguments,
                       .run = program.run,
                       .tasks = std::ssize(program.tasks),
                       .recipe = program.recipe,
                       .alternatives = program.alternatives,
                       .contests = program.contests};
  if (program.assembly) {
    result.check = program.assembly->check;
    result.comparison = program.assembly->comparison;
  }
  if (result.check == Assembly::Check::Failed) {
    result.comparison.reset();
  } else if (!result.comparison && program.tasks.size() == 1 && program.tasks[0].second == 1) {
    if (const std::optional<Best> &best = tasks.at(program.tasks[0].first).best) {
      result.comparison = best->comparison;
      result.confirmed = best->confirmed;
    }
  }
  return result;
}

double stakeOf(const TaskResult &result) {
  if (!result.best)
    return std::numeric_limits<double>::infinity();
  const std::optional<Comparison> &times = result.best->comparison;
  return (times ? times->defaultMicros : result.best->micros) *
         static_cast<double>(result.launches);
}

Section analyze(const Survey &survey, const Survey::Group &group) {
  Section section{.setup = group.setup, .runs = group.runs};
  const std::vector<Survey::Program> programs = distinctPrograms(survey.programs(group));
  std::map<std::int64_t, TaskResult> tasks;
  for (auto [index, program] : llvm::enumerate(programs)) {
    for (const auto &[id, count] : program.tasks) {
      tasks[id].programs.push_back(index);
      tasks[id].launches += count;
    }
  }
  // Knobs of one name may mean different things in different recipes.
  std::map<std::string, Study> studies;
  Causes causes;
  for (auto &[id, result] : tasks) {
    result.task = survey.task(id);
    const Trials trials = survey.trials(group, result.task);
    result.trials = std::ssize(trials);
    if (const std::optional<Survey::Winner> winner = survey.winner(group, result.task))
      result.best = bestOf(*winner);
    addCurve(result, trials);
    addFailures(result, trials, causes);
    studies[result.task.recipe].add(result.task, trials);
    raiseRoofs(section, result);
    section.trials += result.trials;
    section.failures += result.failures;
  }
  for (const Survey::Program &program : programs)
    addProfile(section, section.programs.emplace_back(resultOf(program, tasks)),
               survey.profile(program));
  for (auto &[id, result] : tasks)
    section.tasks.push_back(std::move(result));
  std::ranges::sort(section.tasks, {},
                    [](const TaskResult &r) { return std::pair(-stakeOf(r), r.task.id); });
  llvm::append_range(section.causes, llvm::make_second_range(causes));
  std::ranges::sort(section.causes, std::greater(),
                    [](const Cause &c) { return std::tie(c.trials, c.kind, c.reason); });
  for (const auto &[recipe, study] : studies)
    for (KnobStudy &knob : study.results())
      section.knobs.emplace_back(std::move(knob)).recipe = recipe;
  section.sideBySide = survey.sideBySide(group);
  return section;
}

} // namespace

std::vector<Section> analyze(const Survey &survey) {
  std::vector<Survey::Group> groups = survey.groups();
  std::ranges::sort(groups, {}, [](const Survey::Group &g) {
    return std::pair(g.setup.estimated, -g.runs.back().id);
  });
  std::vector<Section> sections;
  sections.reserve(groups.size());
  for (const Survey::Group &group : groups)
    sections.push_back(analyze(survey, group));
  return sections;
}

double shownSpeedup(const Comparison &times) {
  const bool isClear =
      times.verdict != Verdict::Tie && times.tunedMicros > 0 && times.defaultMicros > 0;
  return isClear ? times.defaultMicros / times.tunedMicros : 1;
}

} // namespace lowtune::report
