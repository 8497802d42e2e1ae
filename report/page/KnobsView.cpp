// The lowering study: each value of a knob beside its baseline.
#include "report/page/Chart.h"
#include "report/page/Views.h"
#include "report/page/Words.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"

#include <iomanip>

namespace lowtune::report {
namespace {

constexpr double width = 240, height = 16;
constexpr LogAxis axis{0.25, 4, 20, width - 20};

Html plot(const std::string &description, const Html &marks) {
  Html shapes;
  for (const double tick : {0.25, 0.5, 1.0, 2.0, 4.0})
    shapes += line(tick == 1 ? "unity" : "grid", axis(tick), 0, axis(tick), height);
  return wrap("td", svg("forest", width, height, description, {shapes, marks}));
}

/// Three decimals, since an effect of a percent can be real.
std::string formatRatio(double ratio) {
  if (ratio < 1e-3 || ratio > 1e3)
    return ratio < 1 ? "<0.001" : ">1000";
  return concat(std::fixed, std::setprecision(ratio < 10 ? 3 : 1), ratio);
}

Html effectCells(const Contrast &contrast) {
  constexpr std::array tones{"tie", "faster", "slower", "tie"};
  const Effect &effect = contrast.effect;
  const std::string tone = tones[static_cast<int>(effect.verdict())];
  const std::string ratio = formatRatio(effect.ratio) + "×";
  const bool isSame = effect.verdict() == Effect::Verdict::SameCode;
  Html marks;
  std::string range = isSame ? "same code" : "no interval";
  if (const std::optional<Interval> &interval = effect.interval; interval && !isSame) {
    marks = line("span " + tone, axis(interval->low), height / 2, axis(interval->high), height / 2);
    range = concat(formatRatio(interval->low), " to ", formatRatio(interval->high));
  }
  marks += dot(tone, axis(effect.ratio), height / 2, 4,
               concat("From ", formatRatio(contrast.least.ratio), "× in task ",
                      shortKey(contrast.least.key), " to ", formatRatio(contrast.most.ratio),
                      "× in task ", shortKey(contrast.most.key)));
  return {plot(ratio, marks),
          wrap("td.number outcome " + tone, ratio),
          wrap("td.interval", range),
          wrap("td.number", formatCount(effect.tasks)),
          wrap("td.number", formatCount(effect.pairs)),
          wrap("td.number", formatCount(effect.sameCode))};
}

Html rowsOf(const KnobStudy &knob) {
  constexpr std::size_t most = 12;
  std::map<std::string, const Contrast *> contrasts;
  for (const Contrast &contrast : knob.contrasts)
    if (contrast.against == knob.baseline)
      contrasts[contrast.value] = &contrast;
  auto weightOf = [&](const Standing *value) {
    const auto found = contrasts.find(value->value);
    return std::tuple(value->value == knob.baseline,
                      found == contrasts.end() ? 0 : found->second->effect.pairs, value->tasks,
                      knob.values.data() - value);
  };
  auto shown = llvm::to_vector(llvm::make_pointer_range(knob.values));
  std::ranges::sort(shown, std::greater(), weightOf);
  shown.resize(std::min(shown.size(), most));
  llvm::sort(shown);

  Html rows;
  for (const Standing *value : shown) {
    Html cells;
    if (rows.empty())
      cells = tag("th", {{"rowspan", concat(shown.size())}, {"scope", "rowgroup"}},
                  {wrap("code", knob.name),
                   knob.recipe.empty() ? Html() : wrap("small", recipeLabel(knob.recipe)),
                   shown.size() < knob.values.size()
                       ? wrap("small", concat(most, " of ", knob.values.size(), " values"))
                       : Html()});
    cells += wrap("td", wrap("code", value->value));
    const auto found = contrasts.find(value->value);
    const Contrast *contrast = found == contrasts.end() ? nullptr : found->second;
    if (contrast && contrast->effect.pairs > 0) {
      cells += effectCells(*contrast);
    } else {
      const bool isBaseline = value->value == knob.baseline && !contrasts.empty();
      const char *remark = isBaseline ? "baseline" : "no pairs";
      cells += {plot(remark, isBaseline ? dot("default", axis(1), height / 2, 3.5) : Html()),
                wrap("td.number quiet", remark), tag("td", {{"colspan", "4"}})};
    }
    cells +=
        {wrap("td.number", contrast && contrast->onlyValueFailed + contrast->onlyAgainstFailed > 0
                               ? concat(formatCount(contrast->onlyValueFailed), " : ",
                                        formatCount(contrast->onlyAgainstFailed))
                               : ""),
         wrap("td.number",
              concat(formatCount(value->fastestIn), " of ", formatCount(value->tasks)))};
    rows += wrap("tr", cells);
  }
  return wrap("tbody", rows);
}

Html tableOf(const Html &bodies) {
  Html scale;
  for (const double tick : {0.25, 0.5, 1.0, 2.0, 4.0})
    scale += label("middle", axis(tick), 12, formatNumber(tick) + "×");
  const Html heads{
      wrap("th", "Knob"),
      wrap("th", "Value"),
      wrap("th", svg("forest", width, height, "Less time to the left", scale)),
      wrap("th.number", "Time"),
      wrap("th", "95% interval"),
      wrap("th.number", "Tasks"),
      wrap("th.number", "Pairs"),
      wrap("th.number", "Same code"),
      tag("th.number",
          {{"title", "Pairs in which only this value failed : only the baseline failed"}},
          "Failed"),
      wrap("th.number", "Fastest in")};
  return wrap("div.scroll", wrap("table.knobs", {wrap("thead", wrap("tr", heads)), bodies}));
}

} // namespace

Html knobsView(const Section &section) {
  if (section.knobs.empty())
    return wrap("p.note", "No task has two values of a knob to compare.");
  Html paired, unpaired, names;
  for (const KnobStudy &knob : section.knobs) {
    (knob.contrasts.empty() ? unpaired : paired) += rowsOf(knob);
    if (knob.contrasts.empty())
      names += {names.empty() ? "" : ", ", wrap("code", knob.name), recipeLabel(knob.recipe)};
  }
  Html view = wrap(
      "p.note", "A pair is two variants of a task that differ in one knob. Time is that with the "
                "value over that with the baseline, so less is faster; it has a colour where the "
                "interval leaves out 1. “Fastest in” needs no pairs: it counts the tasks in which "
                "no other value did better.");
  if (!paired.empty() && llvm::any_of(section.runs, [](const Survey::Run &run) {
        return run.search != "exhaustive" && run.search != "random";
      }))
    view +=
        wrap("p.caution",
             {"A guided search made some of these pairs. It varies configs that were fast, which "
              "favours the values that those had. For a fair study, use ",
              wrap("code", "--search exhaustive"), " on a small space."});
  if (!paired.empty())
    view += tableOf(paired);
  if (!unpaired.empty())
    view += wrap("details.more",
                 {wrap("summary", {"Knobs with no pairs: ", names}), tableOf(unpaired)});
  return view;
}

} // namespace lowtune::report
