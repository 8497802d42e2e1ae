#include "cli/Output.h"

#include "cli/Duration.h"
#include "core/emit/Janitor.h"
#include "lowtune/values/Source.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

#include <filesystem>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <set>
#include <unistd.h>

namespace lowtune {

void printTable(const std::vector<std::vector<std::string>> &rows) {
  std::vector<std::size_t> widths(rows.front().size());
  for (const auto &row : rows)
    for (std::size_t c = 0; c < row.size(); ++c)
      widths[c] = std::max(widths[c], row[c].size());
  for (const auto &row : rows) {
    for (std::size_t c = 0; c + 1 < row.size(); ++c)
      std::cout << row[c] << std::string(widths[c] + 2 - row[c].size(), ' ');
    std::cout << row.back() << '\n';
  }
}

llvm::json::Value jsonText(llvm::StringRef text) {
  return llvm::json::isUTF8(text) ? text.str() : llvm::json::fixUTF8(text);
}

std::string formatJson(llvm::json::Object object) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  llvm::json::OStream(stream, 2).value(std::move(object));
  return text + '\n';
}

void printJson(llvm::json::Object object) { std::cout << formatJson(std::move(object)); }

std::string describe(const Setup &setup) {
  std::string text = setup.estimated ? concat("estimated, not measured, on ", setup.device)
                                     : concat("measured on ", setup.device);
  if (setup.target == "cpu")
    text += concat(", ", setup.threads, setup.threads == 1 ? " thread" : " threads");
  if (!setup.driver.empty())
    text += concat(", timer ", setup.timer, ", driver ", setup.driver);
  if (!setup.ptxas.empty())
    text += ", ptxas " + setup.ptxas;
  return concat(text, ", LLVM ", setup.llvm, ", lowering ", setup.loweringVersion);
}

static llvm::json::Value toJson(const std::optional<Interval> &interval) {
  return interval ? llvm::json::Value{interval->low, interval->high} : nullptr;
}

/// "-1.2% +0.8%".
static std::string formatInterval(double micros, const std::optional<Interval> &interval) {
  if (!interval || micros == 0)
    return "-";
  return concat(std::fixed, std::setprecision(1), "-", 100 * (1 - interval->low / micros), "% +",
                100 * (interval->high / micros - 1), "%");
}

static std::string formatFactor(double larger, double smaller) {
  return smaller > 0 ? concat(std::fixed, std::setprecision(2), larger / smaller, "x") : "-";
}

std::vector<std::string> throttleNames(std::uint32_t throttle) {
  std::vector<std::string> names;
  for (const ThrottleReason &reason : throttleReasonsThatSlow)
    if (throttle & reason.bit)
      names.emplace_back(reason.name);
  return names;
}

static llvm::json::Value toJson(const std::optional<GpuClocks> &clocks) {
  if (!clocks)
    return nullptr;
  return llvm::json::Object{{"sm_mhz", clocks->smMhz},
                            {"memory_mhz", clocks->memoryMhz},
                            {"throttle", throttleNames(clocks->throttle)}};
}

static void printClocks(const std::vector<Winner> &winners, const Setup &setup) {
  std::vector<int> megahertz;
  std::uint32_t throttle = 0;
  for (const Winner &winner : winners) {
    if (winner.setup == setup && winner.clocks) {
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

llvm::json::Object toJson(const Winner &winner) {
  const Setup &setup = winner.setup;
  return llvm::json::Object{{"key", winner.taskKey},
                            {"summary", jsonText(winner.summary)},
                            {"precision", nameOf(winner.precision)},
                            {"count", winner.count},
                            {"config", jsonText(winner.config)},
                            {"evidence", setup.evidence()},
                            {"best_us", winner.micros},
                            {"default_us", winner.defaultMicros},
                            {"best_interval_us", toJson(winner.interval)},
                            {"default_interval_us", toJson(winner.defaultInterval)},
                            {"rounds", winner.rounds},
                            {"ties", winner.ties},
                            {"clocks", toJson(winner.clocks)},
                            {"trials", winner.trials},
                            {"confirmed", winner.confirmed},
                            {"target", setup.target},
                            {"device", jsonText(setup.device)},
                            {"driver", jsonText(setup.driver)},
                            {"llvm", setup.llvm},
                            {"ptxas", setup.ptxas},
                            {"lowering_version", setup.loweringVersion},
                            {"threads", setup.threads},
                            {"cache", setup.cache},
                            {"timer", setup.timer}};
}

static std::vector<std::string> rowOf(const Winner &winner) {
  const std::optional<double> base = winner.defaultMicros;
  return {shortKey(winner.taskKey),
          winner.summary,
          nameOf(winner.precision),
          concat(winner.count),
          concat(winner.trials),
          base ? formatMicros(*base) : "failed",
          formatMicros(winner.micros) + (winner.confirmed ? "" : "*"),
          formatInterval(winner.micros, winner.interval),
          base ? formatFactor(*base, winner.micros) : "-",
          winner.config};
}

void printWinners(const std::vector<Winner> &winners) {
  std::vector<Setup> setups;
  for (const Winner &winner : winners)
    if (!llvm::is_contained(setups, winner.setup))
      setups.push_back(winner.setup);
  for (const Setup &setup : setups) {
    std::cout << (setup == setups.front() ? "" : "\n") << "Times " << describe(setup) << ":\n";
    std::vector<std::vector<std::string>> rows{{"task", "what", "precision", "count", "trials",
                                                "default", "best", "interval", "speedup",
                                                "config"}};
    for (const Winner &winner : winners)
      if (winner.setup == setup)
        rows.push_back(rowOf(winner));
    printTable(rows);
    printClocks(winners, setup);
  }
  if (llvm::any_of(winners, [](const Winner &winner) { return !winner.confirmed; }))
    std::cout << "* not confirmed: there are trials that no finals have covered; `tune --trials 1` "
                 "holds them\n";
}

llvm::json::Object toJson(const ProgramReport &report) {
  const Assembly &assembly = report.assembly;
  const Comparison times = assembly.comparison.value_or(Comparison());
  auto ifTimed = [&](llvm::json::Value value) {
    return assembly.comparison ? std::move(value) : nullptr;
  };
  return llvm::json::Object{
      {"path", jsonText(report.path)},
      {"function", jsonText(report.function)},
      {"args", llvm::json::Array(llvm::map_range(report.arguments, jsonText))},
      {"evidence", assembly.setup.evidence()},
      {"check", nameOf(assembly.check)},
      {"reference", assembly.reference ? llvm::json::Value(nameOf(*assembly.reference)) : nullptr},
      {"verdict", ifTimed(nameOf(times.verdict))},
      {"rounds", times.rounds},
      {"timer", ifTimed(times.timer.empty() ? assembly.setup.timer : times.timer)},
      {"tuned_us", ifTimed(times.tunedMicros)},
      {"all_default_us", ifTimed(times.defaultMicros)},
      {"tuned_interval_us", toJson(times.tunedInterval)},
      {"all_default_interval_us", toJson(times.defaultInterval)}};
}

static std::string verdictOn(const Comparison &times) {
  if (times.verdict == Comparison::Verdict::Faster)
    return formatFactor(times.defaultMicros, times.tunedMicros) + " faster";
  if (times.verdict == Comparison::Verdict::Slower)
    return formatFactor(times.tunedMicros, times.defaultMicros) +
           " SLOWER, so `run` and `emit` take the default configs";
  return times.tunedMicros == times.defaultMicros ? "no gain"
                                                  : "no gain shown: the difference is within noise";
}

void printPrograms(const std::vector<ProgramReport> &reports) {
  std::vector<std::vector<std::string>> rows{
      {"program", "all default", "interval", "tuned", "interval", "outcome"}};
  std::set<std::string> timers;
  for (const ProgramReport &report : reports)
    if (const std::optional<Comparison> &times = report.assembly.comparison) {
      rows.push_back({Source{report.path, "", report.arguments}.label(),
                      formatMicros(times->defaultMicros),
                      formatInterval(times->defaultMicros, times->defaultInterval),
                      formatMicros(times->tunedMicros),
                      formatInterval(times->tunedMicros, times->tunedInterval), verdictOn(*times)});
      if (!report.assembly.setup.driver.empty())
        timers.insert(times->timer);
    }
  if (rows.size() == 1)
    return;
  std::cout << "\nWhole programs, "
            << (reports.front().assembly.setup.estimated ? "estimated, not measured"
                                                         : "measured in turns")
            << (timers.empty() ? "" : ", timer " + llvm::join(timers, " or ")) << ":\n";
  printTable(rows);
}

void checkOutputPath(const std::string &path, const std::vector<std::string> &inputs, bool json) {
  namespace fs = std::filesystem;
  if (path.empty() || fs::is_directory(path))
    throw InputError(concat("-o must name a file, which '", path, "' is not"));
  if (!fs::is_directory(fs::absolute(path).parent_path()))
    throw InputError(concat(path, ": its folder does not exist; create it first"));
  for (const std::string &precious : inputs)
    if (std::error_code missing; fs::equivalent(path, precious, missing))
      throw InputError(concat("-o would overwrite ", precious, "; name another file"));
  if (path == "-" && json)
    throw InputError("-o - and --json both take standard output; give -o a file");
}

void writeFile(const std::string &path, llvm::StringRef contents) {
  auto writeTo = [&](const std::string &file) {
    std::ofstream stream(file, std::ios::binary);
    stream << std::string_view(contents);
    stream.close();
    if (!stream)
      throw std::system_error(errno, std::generic_category(), "cannot write " + path);
  };
  if (path == "-") {
    std::cout << std::string_view(contents);
  } else if (std::filesystem::is_other(path) || std::filesystem::is_symlink(path)) {
    writeTo(path); // Renaming a finished file into place would replace a pipe, a device or a link.
  } else {
    // Not llvm::writeToOutput, which takes each % in the path for a random digit.
    const std::string partial = concat(path, ".partial", getpid());
    const Janitor janitor({partial});
    writeTo(partial);
    std::filesystem::rename(partial, path);
  }
}

} // namespace lowtune
