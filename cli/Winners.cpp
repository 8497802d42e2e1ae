#include "cli/Winners.h"

#include "cli/Table.h"
#include "core/Error.h"
#include "lowtune/Text.h"

#include "llvm/ADT/StringExtras.h"

#include <filesystem>
#include <iostream>
#include <set>

namespace lowtune::cli {

/// "-1.2% +0.8%".
static std::string formatInterval(double micros, const std::optional<Interval> &interval) {
  if (!interval || micros == 0)
    return "-";
  return concat("-", formatPercent(1 - interval->low / micros, 1), " +",
                formatPercent(interval->high / micros - 1, 1));
}

static std::string formatRatio(double larger, double smaller) {
  return smaller > 0 ? formatFactor(larger / smaller) : "-";
}

/// From the current folder, if it lies within that.
static std::string shortPath(const std::string &path) {
  std::error_code missing;
  const std::filesystem::path relative =
      std::filesystem::path(path).lexically_relative(std::filesystem::current_path(missing));
  return relative.empty() || *relative.begin() == ".." ? path : relative.string();
}

static std::string suffixFor(Precision precision) {
  return precision == Precision::Default ? "" : concat(", ", nameOf(precision));
}

static void printClocks(const std::vector<Winner> &winners) {
  std::vector<int> megahertz;
  std::uint32_t throttle = 0;
  for (const Winner &winner : winners) {
    if (winner.clocks) {
      megahertz.push_back(winner.clocks->smMhz);
      throttle |= winner.clocks->throttle;
    }
  }
  if (megahertz.empty())
    return;
  const auto [least, most] = std::ranges::minmax(megahertz);
  std::cout << "SM clock " << least << (most > least ? concat(" to ", most) : "") << " MHz, "
            << (throttle ? "throttled by " + llvm::join(throttleNames(throttle), ", ")
                         : "not throttled")
            << '\n';
}

std::string shortConfig(const Winner &winner) {
  const std::string changed = changedKnobs(winner.config, winner.defaultConfig);
  return changed.empty() ? "the default config" : changed;
}

std::string titleWithRecipe(const Winner &winner) {
  return titleOf(winner.computation) +
         (winner.recipe.empty() ? "" : " with " + shortPath(winner.recipe));
}

static std::string formatIfTimed(std::optional<double> micros) {
  return micros ? formatMicros(*micros) : "-";
}

/// The column of the times as written is left out where it would be empty, as on a GPU.
static Table::Cells withAsWritten(Table::Cells cells, bool isShown, int column, std::string cell) {
  if (isShown)
    cells.insert(cells.begin() + column, std::move(cell));
  return cells;
}

static double microsInAll(const Winner &winner) {
  return winner.micros * static_cast<double>(winner.count);
}

/// The winners share a setup and a recipe.
static void printTable(const std::vector<Winner> &winners) {
  const double total = llvm::sum_of(llvm::map_range(winners, microsInAll));
  const bool hasAsWritten =
      llvm::any_of(winners, [](const Winner &w) { return w.asWrittenMicros.has_value(); });
  Table table(withAsWritten(
      {"task", "what", "count", "share", "trials", "default", "best", "interval", "speedup"},
      hasAsWritten, 5, "as written"));
  for (const Winner &winner : winners) {
    const std::optional<double> base = winner.defaultMicros;
    table.add(withAsWritten({shortKey(winner.taskKey),
                             titleOf(winner.computation) + suffixFor(winner.precision),
                             concat(winner.count),
                             total > 0 ? formatPercent(microsInAll(winner) / total, 0) : "-",
                             concat(winner.trials), base ? formatMicros(*base) : "failed",
                             formatMicros(winner.micros) + (winner.confirmed ? "" : "*"),
                             formatInterval(winner.micros, winner.interval),
                             base ? formatRatio(*base, winner.micros) : "-"},
                            hasAsWritten, 5, formatIfTimed(winner.asWrittenMicros)),
              shortConfig(winner));
  }
  table.print();
}

void printWinners(std::vector<Winner> winners) {
  std::vector<Setup> setups;
  for (const Winner &winner : winners)
    if (!llvm::is_contained(setups, winner.setup))
      setups.push_back(winner.setup);
  std::ranges::sort(winners, {},
                    [](const Winner &w) { return std::pair(-microsInAll(w), w.taskKey); });
  for (const Setup &setup : setups) {
    std::map<std::string, std::vector<Winner>> byRecipe;
    for (const Winner &winner : winners)
      if (winner.setup == setup)
        byRecipe[winner.recipe].push_back(winner);
    std::cout << (setup == setups.front() ? "" : "\n") << "Times " << describe(setup) << ":\n";
    for (const auto &[recipe, own] : byRecipe) {
      if (!recipe.empty())
        std::cout << (recipe == byRecipe.begin()->first ? "" : "\n") << "With the recipe "
                  << shortPath(recipe) << ", where a task is a whole program:\n";
      printTable(own);
      printClocks(own);
    }
  }
  if (llvm::any_of(winners, [](const Winner &winner) { return !winner.confirmed; }))
    std::cout << "* not confirmed: there are trials that no finals have covered; `tune --trials 1` "
                 "holds them\n";
}

static std::string verdictOn(const Comparison &times) {
  if (times.verdict == Comparison::Verdict::Faster)
    return formatRatio(times.defaultMicros, times.tunedMicros) + " faster";
  if (times.verdict == Comparison::Verdict::Slower)
    return formatRatio(times.tunedMicros, times.defaultMicros) +
           " SLOWER, so `run` and `emit` take the default configs";
  return times.tunedMicros == times.defaultMicros ? "no gain"
                                                  : "no gain shown: the difference is within noise";
}

void printPrograms(const std::vector<ProgramResult> &programs) {
  const bool hasAsWritten = llvm::any_of(programs, [](const ProgramResult &program) {
    return program.assembly.comparison && program.assembly.asWrittenMicros;
  });
  Table table(withAsWritten({"program", "all default", "interval", "tuned", "interval", "outcome"},
                            hasAsWritten, 1, "as written"));
  std::set<std::string> timers;
  for (const ProgramResult &program : programs)
    if (const std::optional<Comparison> &times = program.assembly.comparison) {
      table.add(withAsWritten({program.source.label(), formatMicros(times->defaultMicros),
                               formatInterval(times->defaultMicros, times->defaultInterval),
                               formatMicros(times->tunedMicros),
                               formatInterval(times->tunedMicros, times->tunedInterval),
                               verdictOn(*times)},
                              hasAsWritten, 1, formatIfTimed(program.assembly.asWrittenMicros)));
      if (!program.assembly.setup.driver.empty())
        timers.insert(times->timer);
    }
  if (table.isEmpty())
    return;
  std::cout << "\nWhole programs, "
            << (programs.front().assembly.setup.estimated ? "estimated, not measured"
                                                          : "measured in turns")
            << (timers.empty() ? "" : ", timer " + llvm::join(timers, " or ")) << ":\n";
  table.print();
}

static bool addsToTables(const SideBySide &program, const std::vector<ProgramResult> &printed) {
  if (program.withRecipe || !program.asWritten)
    return program.withRecipe.has_value();
  const double whole = program.asWritten->micros;
  const std::optional<double> task = program.taskAsWrittenMicros;
  if (task && !isClearlySlower(whole, *task) && !isClearlySlower(*task, whole))
    return false;
  return llvm::none_of(printed, [&](const ProgramResult &other) {
    return other.assembly.comparison && other.assembly.asWrittenMicros == whole;
  });
}

/// The programs share a setup. A time names its run and its timer where its row has several.
static void printSideBySideTable(const std::vector<SideBySide> &programs) {
  Table table({"program", "as written", "lowtune", "best recipe"});
  bool mixesRuns = false, mixesTimers = false;
  for (const SideBySide &program : programs) {
    const std::array times{program.asWritten, program.withSchedules, program.withRecipe};
    std::set<std::int64_t> runs;
    std::set<std::string> timers;
    for (const std::optional<CallTime> &time : times) {
      if (time) {
        runs.insert(time->run);
        timers.insert(time->timer);
      }
    }
    Source source = program.source;
    source.path = shortPath(source.path);
    Table::Cells cells{source.label() + suffixFor(program.precision)};
    for (const std::optional<CallTime> &time : times)
      cells.push_back(time ? concat(formatMicros(time->micros),
                                    timers.size() > 1 ? " by " + time->timer : "",
                                    runs.size() > 1 ? concat(" (run ", time->run, ")") : "")
                           : "-");
    if (program.withRecipe)
      cells.back() += " with " + shortPath(program.recipe);
    table.add(std::move(cells));
    mixesRuns |= runs.size() > 1;
    mixesTimers |= timers.size() > 1;
  }
  table.print();
  if (mixesRuns)
    std::cout
        << "Times of different runs were not taken in turns, so small differences mean little.\n";
  if (mixesTimers)
    std::cout << "The timers differ, and events also count the time that launches take.\n";
}

void printSideBySide(const std::vector<SideBySide> &programs,
                     const std::vector<ProgramResult> &printed) {
  std::vector<std::vector<SideBySide>> bySetup;
  for (const SideBySide &program : programs) {
    if (!addsToTables(program, printed))
      continue;
    const auto group = llvm::find_if(
        bySetup, [&](const auto &others) { return others.front().setup == program.setup; });
    (group == bySetup.end() ? bySetup.emplace_back() : *group).push_back(program);
  }
  for (const std::vector<SideBySide> &group : bySetup) {
    std::cout << "\nOne call side by side, " << describe(group.front().setup) << ":\n";
    printSideBySideTable(group);
  }
}

} // namespace lowtune::cli
