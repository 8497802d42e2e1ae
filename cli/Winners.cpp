#include "cli/Winners.h"

#include "cli/Table.h"
#include "core/Error.h"
#include "lowtune/Text.h"

#include "llvm/ADT/StringExtras.h"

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

static double microsInAll(const Winner &winner) {
  return winner.micros * static_cast<double>(winner.count);
}

/// The winners share a setup.
static void printTable(const std::vector<Winner> &winners) {
  const double total = llvm::sum_of(llvm::map_range(winners, microsInAll));
  Table table(
      {"task", "what", "count", "share", "trials", "default", "best", "interval", "speedup"});
  for (const Winner &winner : winners) {
    const std::optional<double> base = winner.defaultMicros;
    table.add(
        {shortKey(winner.taskKey),
         titleOf(winner.computation) +
             (winner.precision == Precision::Default ? "" : concat(", ", nameOf(winner.precision))),
         concat(winner.count), total > 0 ? formatPercent(microsInAll(winner) / total, 0) : "-",
         concat(winner.trials), base ? formatMicros(*base) : "failed",
         formatMicros(winner.micros) + (winner.confirmed ? "" : "*"),
         formatInterval(winner.micros, winner.interval),
         base ? formatRatio(*base, winner.micros) : "-"},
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
    std::vector<Winner> own;
    llvm::copy_if(winners, std::back_inserter(own),
                  [&](const Winner &w) { return w.setup == setup; });
    std::cout << (setup == setups.front() ? "" : "\n") << "Times " << describe(setup) << ":\n";
    printTable(own);
    printClocks(own);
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
  Table table({"program", "all default", "interval", "tuned", "interval", "outcome"});
  std::set<std::string> timers;
  for (const ProgramResult &program : programs)
    if (const std::optional<Comparison> &times = program.assembly.comparison) {
      table.add({program.source.label(), formatMicros(times->defaultMicros),
                 formatInterval(times->defaultMicros, times->defaultInterval),
                 formatMicros(times->tunedMicros),
                 formatInterval(times->tunedMicros, times->tunedInterval), verdictOn(*times)});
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

} // namespace lowtune::cli
