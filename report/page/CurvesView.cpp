// For each task, the fastest time after each trial.
#include "report/page/Chart.h"
#include "report/page/Views.h"
#include "report/page/Words.h"

#include <cmath>

namespace lowtune::report {

static Html curveOf(const TaskResult &result) {
  constexpr double width = 260, height = 140, left = 52, right = 252, top = 6, bottom = 120;
  constexpr double margin = 1.15, headroom = 3;
  const double first = result.records.front().micros, last = result.records.back().micros;
  const LogAxis y{last / margin, first * headroom, bottom, top};
  auto x = [&](std::int64_t trial) {
    return std::lerp(left + 4, right,
                     static_cast<double>(trial - 1) / static_cast<double>(result.trials - 1));
  };
  Html shapes;
  for (const double tick : y.ticks(4))
    shapes += {line("grid", left, y(tick), right, y(tick)),
               label("end", left - 5, y(tick) + 3, formatTime(tick))};
  shapes += {label("start", left, height - 5, "trial 1"),
             label("end", right, height - 5, formatCount(result.trials))};
  for (const CurvePoint &point : result.sample)
    shapes += dot("trial", x(point.trial), y(point.micros), 1.8);

  std::ostringstream path = textStream();
  path.precision(4);
  path << 'M' << x(result.records.front().trial) << ' ' << y(first);
  double drawn = y(first);
  for (const CurvePoint &point : result.records)
    if (y(point.micros) > drawn + 0.2)
      path << 'H' << x(point.trial) << 'V' << (drawn = y(point.micros));
  path << 'H' << right;
  shapes += tag("path.record", {{"d", path.str()}});
  return wrap("figure",
              {wrap("figcaption", {wrap("span.name", titleOf(result.task.computation)),
                                   recipeLabel(result.task.recipe),
                                   wrap("small", wrap("code", shortKey(result.task.key)))}),
               svg("curve", width, height,
                   concat("From ", formatTime(first), " to ", formatTime(last), " in ",
                          counted(result.trials, "trial")),
                   shapes)});
}

Html curvesView(const Section &section) {
  constexpr std::size_t most = 24;
  Html figures;
  std::size_t all = 0;
  for (const TaskResult &result : section.tasks)
    if (result.trials > 1 && !result.records.empty() && result.records.back().micros > 0 &&
        ++all <= most)
      figures += curveOf(result);
  if (all == 0)
    return wrap("p.note", "No task has two trials, one of which passed.");
  return {wrap("p.note", "The line is the fastest time so far, on a logarithmic scale. Dots are up "
                         "to 100 of the trials; the slowest lie on the top edge. These are the "
                         "times of the search, which the finals may correct."),
          wrap("div.curves", figures), leftOut(most, all, "curve")};
}

} // namespace lowtune::report
