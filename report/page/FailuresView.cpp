// The trials that failed, by cause.
#include "report/page/Chart.h"
#include "report/page/Views.h"
#include "report/page/Words.h"

#include "llvm/ADT/ArrayRef.h"

namespace lowtune::report {

static std::string clipped(llvm::StringRef text, std::size_t most) {
  return text.take_front(most).str() + (text.size() > most ? "…" : "");
}

/// The end stays, since a recipe's reason ends with the commands that repeat the failure.
static std::string abridged(llvm::StringRef reason) {
  constexpr std::size_t start = 2000, end = 6000;
  if (reason.size() <= start + end)
    return reason.str();
  return reason.take_front(start).str() + "\n…\n" + reason.take_back(end).str();
}

static Html rowOf(const Cause &cause, std::int64_t commonest) {
  constexpr double width = 200;
  const llvm::StringRef reason = llvm::StringRef(cause.reason).trim();
  const double share = static_cast<double>(cause.trials) / static_cast<double>(commonest);
  const Html example{wrap("summary", {wrap("bdi", clipped(reason.split('\n').first, 160)),
                                      recipeLabel(cause.recipe)}),
                     wrap("p", {"First in task ", wrap("code", shortKey(cause.taskKey)), ", with ",
                                configOf(cause.config)}),
                     wrap("pre", abridged(reason))};
  const Html bar =
      tag("rect.slower", {{"width", std::max(1.0, width * share)}, {"height", 9.0}, {"rx", 2.0}});
  return wrap("tr",
              {wrap("td", wrap("details", example)), wrap("td", wrap("code", nameOf(cause.kind))),
               wrap("td.number", formatCount(cause.tasks)),
               wrap("td.number", formatCount(cause.trials)),
               wrap("td", svg("bars", width, 9, counted(cause.trials, "trial"), bar))});
}

Html failuresView(const Section &section) {
  constexpr std::size_t most = 40;
  if (section.causes.empty())
    return wrap("p.note", "No trial failed.");
  std::map<FailureKind, std::int64_t> totals;
  for (const Cause &cause : section.causes)
    totals[cause.kind] += cause.trials;
  Html sums, rows;
  for (const auto [kind, trials] : totals)
    sums += {sums.empty() ? "" : ", ", formatCount(trials), " ", wrap("code", nameOf(kind))};
  for (const Cause &cause : llvm::ArrayRef(section.causes).take_front(most))
    rows += rowOf(cause, section.causes.front().trials);
  const Html heads{wrap("th", "Cause"), wrap("th", "Status"), wrap("th.number", "Tasks"),
                   wrap("th.number", "Trials"), wrap("th", "")};
  return {
      wrap("p.note", {"Of ", counted(section.trials, "trial"), ": ", sums,
                      ". Reasons whose first lines differ only in their numbers are one cause."}),
      wrap("div.scroll",
           wrap("table.failures", {wrap("thead", wrap("tr", heads)), wrap("tbody", rows)})),
      leftOut(most, section.causes.size(), "cause")};
}

} // namespace lowtune::report
