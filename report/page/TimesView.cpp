// Programs and tasks, before and after tuning.
#include "report/page/Chart.h"
#include "report/page/Views.h"
#include "report/page/Words.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

#include <set>

namespace lowtune::report {
namespace {

using Verdict = Comparison::Verdict;

Html bar(const std::string &classes, double y, double micros, std::optional<Interval> interval,
         double scale) {
  Html shapes =
      tag("rect." + classes,
          {{"y", y}, {"width", std::max(micros * scale, 1.0)}, {"height", 9.0}, {"rx", 2.0}});
  if (interval)
    shapes += line("whisker", interval->low * scale, y + 4.5, interval->high * scale, y + 4.5);
  return shapes;
}

Html timeCell(double micros, const std::optional<Interval> &interval) {
  if (!interval)
    return wrap("td.number", formatTime(micros));
  return tag("td.number",
             {{"title", formatTime(interval->low) + " to " + formatTime(interval->high)}},
             formatTime(micros));
}

/// Before, after, the bars and the outcome. Only a confirmed gain has the colour of one.
Html comparisonCells(const Comparison &times, bool confirmed) {
  constexpr double width = 200;
  std::string tone = "tie", outcome = "within noise";
  if (times.verdict == Verdict::Faster) {
    tone = confirmed ? "faster" : "tie";
    outcome = formatFactor(shownSpeedup(times)) + " faster";
  } else if (times.verdict == Verdict::Slower) {
    tone = "slower";
    outcome = formatFactor(1 / shownSpeedup(times)) + " slower";
  } else if (times.tunedMicros == times.defaultMicros) {
    outcome = "no gain";
  }
  const double scale = width / std::max({times.defaultMicros, times.tunedMicros,
                                         times.defaultInterval.value_or(Interval()).high,
                                         times.tunedInterval.value_or(Interval()).high, 1e-9});
  return {timeCell(times.defaultMicros, times.defaultInterval),
          timeCell(times.tunedMicros, times.tunedInterval),
          wrap("td", svg("bars", width, 21, outcome,
                         {bar("before", 0, times.defaultMicros, times.defaultInterval, scale),
                          bar(tone, 12, times.tunedMicros, times.tunedInterval, scale)})),
          wrap("td.outcome " + tone, {outcome, confirmed ? Html() : wrap("small", "no finals")})};
}

Html table(const std::string &classes, const Html &firstHeads, const Html &rows) {
  const Html heads{firstHeads, wrap("th.number", "Before"), wrap("th.number", "After"),
                   wrap("th", ""), wrap("th", "Outcome")};
  return wrap("div.scroll",
              wrap("table." + classes, {wrap("thead", wrap("tr", heads)), wrap("tbody", rows)}));
}

Html remarkCell(const std::string &tone, int columns, const char *text) {
  return tag("td.outcome " + tone, {{"colspan", std::to_string(columns)}}, text);
}

Html rowOf(const ProgramResult &program) {
  Html cells{
      wrap("td",
           {wrap("bdi.name", fileName(program)), recipeLabel(program.recipe),
            program.alternatives.empty() ? Html() : wrap("small", configOf(program.alternatives)),
            wrap("small", {wrap("bdi", llvm::sys::path::parent_path(program.path).str()), " · @",
                           wrap("bdi", program.function), concat(" · run ", program.run)})}),
      wrap("td.number", formatCount(program.tasks)),
      wrap("td", program.check ? nameOf(*program.check) : "not reached")};
  if (program.comparison)
    cells += comparisonCells(*program.comparison, program.confirmed);
  else if (program.check == Assembly::Check::Failed)
    cells += remarkCell("slower", 4, "the tuned program failed its check");
  else
    cells += remarkCell("tie", 4, "not timed as a whole");
  return wrap("tr", cells);
}

Html rowOf(const ProgramResult &program, const Contest &contest) {
  const Contest::Side &before = contest.incumbent, &after = contest.challenger;
  const std::string what =
      contest.taskKey.empty() ? "" : "task " + shortKey(contest.taskKey) + ", ";
  Html cells{
      wrap("td",
           {wrap("bdi.name", fileName(program)), wrap("small", concat(what, "run ", contest.run))}),
      wrap("td",
           wrap("details",
                {wrap("summary", contest.taskKey.empty() ? "alternatives" : "close call"),
                 wrap("p", {"From ", configOf(before.config), " to ", configOf(after.config)})}))};
  if (contest.rounds == 0)
    cells += remarkCell("slower", 4, "the change failed");
  else
    cells += comparisonCells({contest.verdict, contest.rounds, after.micros, before.micros,
                              after.interval, before.interval},
                             /*confirmed=*/true);
  return wrap("tr", cells);
}

Html contestsTable(const Section &section) {
  constexpr std::size_t most = 200;
  Html rows;
  std::size_t count = 0;
  for (const ProgramResult &program : section.programs)
    for (const Contest &contest : program.contests)
      if ((contest.taskKey.empty() || contest.isWon()) && ++count <= most)
        rows += rowOf(program, contest);
  if (rows.empty())
    return {};
  return {wrap("p.note more", "Changes that were tried inside a whole program: other alternatives, "
                              "by one call before the search, and the close calls that changed a "
                              "winner, by that task's time in a call."),
          table("contests", {wrap("th", "Program"), wrap("th", "Change")}, rows),
          leftOut(most, count, "change")};
}

/// Names the timers that differ from that of the tasks.
std::string timersOf(const Section &section) {
  std::set<std::string> timers;
  for (const ProgramResult &program : section.programs)
    if (program.comparison && !program.comparison->timer.empty())
      timers.insert(program.comparison->timer);
  return timers.empty() ? "" : " The others' timer is " + llvm::join(timers, " or ") + ".";
}

Html usersOf(const Section &section, const TaskResult &result) {
  constexpr std::size_t most = 3;
  Html names;
  for (const std::size_t program : llvm::ArrayRef(result.programs).take_front(most))
    names += {names.empty() ? "" : ", ", wrap("bdi", fileName(section.programs[program]))};
  if (result.programs.size() > most)
    names += concat(" and ", result.programs.size() - most, " more");
  return names;
}

/// It has the colour of bad news where it beats the `tuned` time.
Html asWrittenCell(std::optional<double> micros, std::optional<double> tuned,
                   const Html &remark = {}) {
  if (!micros)
    return wrap("td.number", "–");
  if (tuned && isClearlySlower(*tuned, *micros))
    return wrap("td.number outcome slower",
                {formatTime(*micros), wrap("small", "beats the winner"), remark});
  return wrap("td.number", {formatTime(*micros), remark});
}

Html rowOf(const SideBySide &program) {
  auto origin = [&](const std::optional<CallTime> &time) {
    return time ? wrap("small",
                       concat("run ", time->run,
                              time->timer == program.setup.timer ? "" : ", timer " + time->timer))
                : Html();
  };
  auto microsOf = [](const std::optional<CallTime> &time) {
    return time ? std::optional(time->micros) : std::nullopt;
  };
  auto cell = [&](const std::optional<CallTime> &time) {
    return wrap("td.number", {time ? formatTime(time->micros) : "–", origin(time)});
  };
  Source source = program.source;
  source.path = llvm::sys::path::filename(source.path);
  const Html name{wrap("bdi.name", source.label()),
                  wrap("small", {"@", wrap("bdi", source.function),
                                 program.precision == Precision::Default
                                     ? ""
                                     : concat(" · ", nameOf(program.precision), " precision")})};
  return wrap("tr", {wrap("td", name),
                     asWrittenCell(microsOf(program.asWritten), microsOf(program.withSchedules),
                                   origin(program.asWritten)),
                     cell(program.withSchedules), cell(program.withRecipe),
                     wrap("td", recipeLabel(program.recipe))});
}

Html sideBySideTable(const Section &section) {
  constexpr std::size_t most = 200;
  Html rows;
  std::size_t count = 0;
  for (const SideBySide &program : section.sideBySide)
    if ((program.asWritten || program.withRecipe) && ++count <= most)
      rows += rowOf(program);
  if (rows.empty())
    return {};
  const Html heads{wrap("th", "Program"), wrap("th.number", "As written"),
                   wrap("th.number", "lowtune"), wrap("th.number", "Best recipe"), wrap("th", "")};
  return {
      wrap("p.note more",
           "One call side by side: the program's own loops through LLVM at -O3 on one CPU thread, "
           "with lowtune's winners, and with the fastest recipe. Times of different runs were not "
           "taken in turns, so small differences mean little."),
      wrap("div.scroll",
           wrap("table.sides", {wrap("thead", wrap("tr", heads)), wrap("tbody", rows)})),
      leftOut(most, count, "program")};
}

Html rowOf(const Section &section, const TaskResult &result, bool showsAsWritten) {
  const Survey::Task &task = result.task;
  const std::optional<Best> &best = result.best;
  const Html heading{
      wrap("span.name", titleOf(task.computation)), recipeLabel(task.recipe),
      wrap("small", {wrap("code", shortKey(task.key)), " · ",
                     task.precision == "default" ? "" : task.precision + " precision · ",
                     usersOf(section, result)})};
  Html cells{wrap("td", best ? wrap("details", {wrap("summary", heading), configOf(best->config)})
                             : heading),
             wrap("td.number", formatCount(result.launches)),
             wrap("td.number", formatCount(result.trials))};
  if (showsAsWritten)
    cells += best ? asWrittenCell(best->asWrittenMicros, best->micros) : asWrittenCell({}, {});
  if (!best)
    cells += remarkCell("slower", 4, result.trials ? "no variant passed" : "not tried");
  else if (best->comparison)
    cells += comparisonCells(*best->comparison, best->confirmed);
  else
    cells += {wrap("td.number", "–"), timeCell(best->micros, std::nullopt),
              remarkCell("tie", 2, "the default config failed")};
  return wrap("tr", cells);
}

} // namespace

std::string fileName(const ProgramResult &program) {
  const std::string name = llvm::sys::path::filename(program.path).str();
  return program.arguments.empty() ? name : concat(name, " (", program.arguments, ")");
}

Html programsView(const Section &section) {
  constexpr std::size_t most = 200;
  // Bad news comes first, so that it is never what is left out.
  auto isBad = [](const ProgramResult &program) {
    return program.check == Assembly::Check::Failed ||
           (program.comparison && program.comparison->verdict == Verdict::Slower);
  };
  Html rows;
  std::size_t shown = 0;
  for (const bool bad : {true, false})
    for (const ProgramResult &program : section.programs)
      if (isBad(program) == bad && ++shown <= most)
        rows += rowOf(program);
  return {wrap("p.note", section.setup.estimated
                             ? "One call with default configs, and with the winners. Each is the "
                               "sum of the estimates for its launches."
                             : "One call with default configs, and with the winners, timed in "
                               "turns; a thin line is a median's interval. A program of one launch "
                               "shows its task's times." +
                                   timersOf(section)),
          table("programs",
                {wrap("th", "Program"), wrap("th.number", "Tasks"), wrap("th", "Check")}, rows),
          leftOut(most, section.programs.size(), "program"), contestsTable(section),
          sideBySideTable(section)};
}

Html tasksView(const Section &section) {
  constexpr std::size_t most = 200;
  const bool showsAsWritten = llvm::any_of(section.tasks, [](const TaskResult &result) {
    return result.best && result.best->asWrittenMicros;
  });
  Html rows;
  for (const TaskResult &result : llvm::ArrayRef(section.tasks).take_front(most))
    rows += rowOf(section, result, showsAsWritten);
  return {wrap("p.note",
               {"One launch with the default config, and with the winner. The tasks that "
                "took most time come first. Open one to see its winner.",
                showsAsWritten
                    ? " As written, its plain loops go through LLVM at -O3 and run on one thread."
                    : ""}),
          table("tasks",
                {wrap("th", "Task"), wrap("th.number", "Launches"), wrap("th.number", "Trials"),
                 showsAsWritten ? wrap("th.number", "As written") : Html()},
                rows),
          leftOut(most, section.tasks.size(), "task")};
}

} // namespace lowtune::report
