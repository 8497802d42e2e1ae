// Where the time of each program's call goes.
#include "report/page/Chart.h"
#include "report/page/Views.h"
#include "report/page/Words.h"

#include "llvm/ADT/ArrayRef.h"

#include <iomanip>

namespace lowtune::report {
namespace {

std::string percent(double fraction, int decimals) {
  return concat(std::fixed, std::setprecision(decimals), 100 * fraction, "%");
}

Html rateCell(std::optional<double> perSecond, const char *unit) {
  return wrap("td.number", perSecond.value_or(0) > 0 ? withPrefix(*perSecond, unit) : "–");
}

Html rowOf(const ProfileRow &row, ProfileBy by, double largestShare) {
  constexpr double width = 120;
  const std::string name =
      by == ProfileBy::Line ? row.name.substr(row.name.rfind('/') + 1) : row.name;
  const double length = row.share > 0 ? width * row.share / largestShare : 0;
  const Html bar =
      tag("rect.faster", {{"width", std::max(length, 1.0)}, {"height", 9.0}, {"rx", 2.0}});
  return wrap("tr",
              {wrap("td", {wrap("bdi.name", name), wrap("small", titleOf(row.tasks))}),
               wrap("td.number", formatCount(row.launches)),
               wrap("td.number", formatTime(row.micros)), wrap("td.number", percent(row.share, 1)),
               wrap("td", svg("shares", width, 9, percent(row.share, 1), bar)),
               rateCell(row.flopsPerSecond, "FLOP/s"), rateCell(row.bytesPerSecond, "B/s"),
               wrap("td.number",
                    row.roofFraction && row.roofKind
                        ? Html{percent(*row.roofFraction, 0), wrap("small", nameOf(*row.roofKind))}
                        : Html("–"))});
}

Html tableOf(const CallProfile &profile) {
  constexpr std::size_t most = 40;
  const ProfileBy by = usualGrouping(profile);
  const std::vector<ProfileRow> all = summarize(profile, by);
  Html heads = wrap("th", by == ProfileBy::Layer ? "Layer" : "Line"), rows;
  for (const char *head : {"Launches", "Time", "Share", "", "Arithmetic", "Bytes", "Of its roof"})
    heads += wrap("th.number", head);
  for (const ProfileRow &row : llvm::ArrayRef(all).take_front(most))
    rows += rowOf(row, by, all.front().share);
  return {
      wrap("div.scroll", wrap("table", {wrap("thead", wrap("tr", heads)), wrap("tbody", rows)})),
      leftOut(most, all.size(), "row")};
}

Html headingOf(const ProgramResult &program, const CallProfile &profile, bool estimated) {
  const std::string times =
      estimated ? concat("one call is estimated at ", formatTime(profile.callMicros))
                : concat("one call takes ", formatTime(profile.callMicros),
                         ", and its launches add up to ", formatTime(profile.sumMicros()),
                         " · medians of ", counted(profile.calls, "call"));
  return wrap("summary", {wrap("bdi.name", fileName(program)), recipeLabel(program.recipe),
                          wrap("small", {"@", wrap("bdi", program.function), " · ", times})});
}

} // namespace

Html profilesView(const Section &section) {
  constexpr std::size_t most = 24, mostOpen = 3;
  std::vector<std::pair<const ProgramResult *, const CallProfile *>> profiled;
  for (const ProgramResult &program : section.programs)
    if (program.profile)
      profiled.emplace_back(&program, &*program.profile);
  std::ranges::sort(profiled, {}, [](const auto &pair) {
    return std::pair(-pair.second->callMicros, pair.first);
  });
  Html parts;
  std::size_t shown = 0;
  for (const auto &[program, profile] : llvm::ArrayRef(profiled).take_front(most)) {
    const Html content{headingOf(*program, *profile, section.setup.estimated), tableOf(*profile)};
    parts += ++shown <= mostOpen ? tag("details.profile", {{"open", ""}}, content)
                                 : wrap("details.profile", content);
  }
  const auto absent = static_cast<std::int64_t>(section.programs.size() - profiled.size());
  const char *legend =
      section.setup.estimated
          ? "The estimate for each launch of a call with the winners. The last column is the least "
            "time that the card's data sheet allows, over the estimate."
          : "Each launch was timed inside a call with the winners. The last column is the least "
            "time "
            "that the machine's measured roofs allow, over the time taken.";
  return {profiled.empty() ? Html() : wrap("p.note", legend), parts,
          leftOut(most, profiled.size(), "profile"),
          absent == 0
              ? Html()
              : wrap("p.note more", {concat("No profile of ", counted(absent, "program"), ". "),
                                     wrap("code", "lowtune profile FILE"), " adds one."})};
}

} // namespace lowtune::report
