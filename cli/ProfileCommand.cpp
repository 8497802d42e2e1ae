// `lowtune profile`: where the time of a call goes.
#include "cli/Command.h"
#include "cli/CommonFlags.h"
#include "cli/CsvRow.h"
#include "cli/Json.h"
#include "cli/Table.h"
#include "cli/Terminal.h"
#include "core/ProfileJson.h"
#include "lowtune/Profile.h"
#include "lowtune/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

#include <iostream>

namespace lowtune::cli {
namespace {

/// In 10^9 for each second, with three digits at least.
std::string formatGiga(std::optional<double> perSecond) {
  if (perSecond.value_or(0) <= 0)
    return "-";
  const double giga = *perSecond / 1e9;
  return concat(std::fixed, std::setprecision(giga < 9.995 ? 2 : (giga < 99.95 ? 1 : 0)), giga);
}

/// A layer's name is the user's, and may hold what a terminal would obey.
std::string printable(std::string text) {
  std::ranges::replace_if(text, [](char c) { return llvm::isASCII(c) && !llvm::isPrint(c); }, '?');
  return text.empty() ? "-" : text;
}

std::string shownName(llvm::StringRef name, ProfileBy by, const std::string &path) {
  if (by == ProfileBy::Task)
    return shortKey(name.str());
  if (name.starts_with(path))
    name = name.drop_front(path.size() - llvm::sys::path::filename(path).size());
  return printable(name.str());
}

void printRoofs(const Roofs &roofs, bool estimated) {
  std::cout << (estimated ? "Roofs, from the data sheet: " : "Roofs, measured: ")
            << formatGiga(roofs.f32FlopsPerSecond) << " GFLOP/s in f32, "
            << formatGiga(roofs.f64FlopsPerSecond) << " in f64\n";
  Table::Cells sizes{"working set"}, rates{"GB/s"};
  for (const auto &[bytes, rate] : roofs.bandwidths) {
    sizes.push_back(bytes < 1 << 20 ? concat(bytes >> 10, " KiB") : concat(bytes >> 20, " MiB"));
    rates.push_back(formatGiga(rate));
  }
  Table table(std::move(sizes));
  table.add(std::move(rates));
  table.print();
}

void printText(const ProfileResult &result, ProfileBy by, const std::string &path) {
  const CallProfile &profile = result.profile;
  const bool estimated = result.setup.estimated;
  std::cout << path << ", @" << result.function << ": " << describe(result.setup) << '\n';
  if (estimated)
    std::cout << "One call is estimated at " << formatMicros(profile.callMicros)
              << ", the sum of the estimates for its launches.\n\n";
  else
    std::cout << "One call takes " << formatMicros(profile.callMicros)
              << ", and its launches add up to " << formatMicros(profile.sumMicros())
              << " (medians of " << profile.calls << " calls).\n\n";
  Table table({nameOf(by), estimated ? "estimate" : "time", "share", "launches", "GFLOP/s", "GB/s",
               "of its roof", "tasks"});
  for (const ProfileRow &row : summarize(profile, by))
    table.add({shownName(row.name, by, path), formatMicros(row.micros), formatPercent(row.share, 1),
               concat(row.launches), formatGiga(row.flopsPerSecond), formatGiga(row.bytesPerSecond),
               row.roofFraction && row.roofKind
                   ? concat(formatPercent(*row.roofFraction, 0), " ", nameOf(*row.roofKind))
                   : "-",
               by == ProfileBy::Kind ? concat(row.tasks.size()) : titleOf(row.tasks)});
  if (table.isEmpty())
    std::cout << "It launches nothing.\n";
  else
    table.print();
  if (profile.roofs) {
    std::cout << '\n';
    printRoofs(*profile.roofs, estimated);
  }
}

CsvRow csvOf(const ProfileRow &row, const ProfileResult &result, ProfileBy by) {
  CsvRow line;
  line.text("by", nameOf(by))
      .text("name", row.name)
      .text("kind", row.tasks.empty() ? "" : std::string(nameOf(row.tasks.front().kind)))
      .number("tasks", row.tasks.size())
      .number("launches", row.launches)
      .number("time_us", row.micros)
      .number("share", row.share)
      .number("flops_per_s", row.flopsPerSecond)
      .number("bytes_per_s", row.bytesPerSecond)
      .number("roof_fraction", row.roofFraction)
      .text("roof", row.roofKind ? nameOf(*row.roofKind) : "")
      .number("call_us", result.profile.callMicros)
      .text("evidence", result.setup.evidence())
      .text("device", result.setup.device);
  return line;
}

void printCsv(const ProfileResult &result, ProfileBy by) {
  std::cout << csvOf({}, result, by).heading() << '\n';
  for (const ProfileRow &row : summarize(result.profile, by))
    std::cout << csvOf(row, result, by).line() << '\n';
}

llvm::json::Object jsonOf(const ProfileResult &result, ProfileBy by) {
  llvm::json::Object object = lowtune::toJson(result.profile, by);
  for (auto &[key, value] : lowtune::toJson(result.setup))
    object[key] = std::move(value);
  object["evidence"] = result.setup.evidence();
  object["function"] = jsonText(result.function);
  object["alternatives"] = jsonTextOrNull(result.alternatives);
  object["tasks"] = toJson(result.tasks);
  object["stored"] = result.stored;
  return object;
}

class ProfileCommand : public Command {
public:
  explicit ProfileCommand(const Flags &flags) : Command(flags) {
    addFile(flags, request.source.path).required();
    flags.choice<ProfileBy>(
        "--by", by, {"line", "layer", "task", "kind"},
        "What a row sums; by default layers, or lines where they have no names");
    flags.list("--input", "A.npy", request.source.samples,
               "One array for each argument, in order; by default test data");
    addBuild(flags, request);
    addJson();
    flags.toggle("--csv", csv, "Print CSV").excludes({"--json"});
  }

  int run() override {
    const ProfileResult result = profile(request, terminal());
    const ProfileBy usual = usualGrouping(result.profile), chosen = by.value_or(usual);
    if (chosen == ProfileBy::Layer && usual != ProfileBy::Layer)
      say("no launch comes from an op with a name, as in loc(\"encoder.0\"), so the rows are lines",
          Note::Level::Info);
    if (result.stored)
      say(concat("the profile is stored in ", request.db, ", for `lowtune report`"),
          Note::Level::Info);
    if (json)
      printJson(jsonOf(result, chosen));
    else if (csv)
      printCsv(result, chosen);
    else
      printText(result, chosen, request.source.path);
    return 0;
  }

private:
  ProfileRequest request;
  std::optional<ProfileBy> by;
  bool csv = false;
};

} // namespace

std::unique_ptr<Command> makeProfileCommand(const Flags &flags) {
  return std::make_unique<ProfileCommand>(flags);
}

} // namespace lowtune::cli
