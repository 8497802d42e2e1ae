// Each task's rate of arithmetic against its arithmetic for each byte.
#include "report/page/Chart.h"
#include "report/page/Views.h"
#include "report/page/Words.h"

#include "llvm/ADT/ArrayRef.h"

namespace lowtune::report {
namespace {

constexpr double width = 1000, height = 420, left = 96, right = 988, top = 10, bottom = 374;

struct Point {
  double intensity = 0, before = 0, after = 0; ///< Flops for each byte, and for each second.
  std::string name, tip;
};

std::vector<Point> pointsOf(const Section &section) {
  std::vector<Point> points;
  for (const TaskResult &result : section.tasks) {
    const std::optional<Demand> &demand = result.task.demand;
    if (!demand || demand->flops <= 0 || demand->bytes <= 0 || !result.best ||
        result.best->micros <= 0)
      continue;
    const double intensity = demand->flops / demand->bytes;
    const double after = 1e6 * demand->flops / result.best->micros;
    const std::optional<Comparison> &times = result.best->comparison;
    points.push_back(
        {intensity, times ? after / shownSpeedup(*times) : after, after,
         titleOf(result.task.computation) + (result.task.recipe.empty() ? "" : ", recipe"),
         concat(titleOf(result.task.computation), " (", shortKey(result.task.key), ")",
                result.task.recipe.empty() ? "" : " with " + result.task.recipe, "\n",
                withPrefix(after, "FLOP/s"), ", ", withPrefix(after / intensity, "B/s"), ", ",
                formatNumber(intensity), " FLOP/byte")});
  }
  return points;
}

Html axesOf(const LogAxis &x, const LogAxis &y) {
  Html shapes = label("middle", (left + right) / 2, height - 6, "FLOP for each byte");
  for (const double tick : x.ticks(10))
    shapes += {line("grid", x(tick), top, x(tick), bottom),
               label("middle", x(tick), bottom + 17, formatNumber(tick))};
  for (const double tick : y.ticks(8))
    shapes += {line("grid", left, y(tick), right, y(tick)),
               label("end", left - 8, y(tick) + 4, withPrefix(tick, "FLOP/s"))};
  return shapes;
}

/// Names the first points, each below it on whichever side is free of other names and points.
Html captionsOf(llvm::ArrayRef<Point> points, const LogAxis &x, const LogAxis &y) {
  constexpr double letterWidth = 5.6, lineHeight = 12, gap = 7;
  constexpr std::size_t most = 16;
  struct Box {
    double left, right, middle;
  };
  std::vector<Box> taken;
  for (const Point &point : points)
    for (const double rate : {point.before, point.after})
      taken.push_back({x(point.intensity) - 4, x(point.intensity) + 4, y(rate)});
  Html captions;
  for (const Point &point : points.take_front(most)) {
    const double at = x(point.intensity), middle = y(point.after) + gap;
    const double length = letterWidth * static_cast<double>(point.name.size());
    for (const Box box :
         {Box{at + gap, at + gap + length, middle}, Box{at - gap - length, at - gap, middle}}) {
      if (box.left < left || box.right > right || std::ranges::any_of(taken, [&](const Box &other) {
            return other.left < box.right && box.left < other.right &&
                   std::abs(other.middle - middle) < lineHeight;
          }))
        continue;
      taken.push_back(box);
      captions += box.left > at ? label("caption", box.left, middle + 4, point.name)
                                : label("caption end", box.right, middle + 4, point.name);
      break;
    }
  }
  return captions;
}

} // namespace

Html rooflineView(const Section &section) {
  constexpr std::size_t most = 400;
  const std::vector<Point> all = pointsOf(section);
  if (all.empty())
    return wrap("p.note", "No task with a winner does a fixed amount of float arithmetic.");
  const llvm::ArrayRef<Point> points = llvm::ArrayRef(all).take_front(most);
  const double flopRoof = section.flopRoof->perSecond, byteRoof = section.byteRoof->perSecond;
  const double ridge = flopRoof / byteRoof;
  LogAxis x{ridge / 4, ridge * 4, left, right}, y{flopRoof / 10, flopRoof * 2, bottom, top};
  for (const Point &point : points) {
    x.low = std::min(x.low, point.intensity / 2);
    x.high = std::max(x.high, point.intensity * 2);
    y.low = std::min({y.low, point.before / 2, point.after / 2});
  }
  const double foot = std::max(x.low, y.low / byteRoof);
  Html shapes{axesOf(x, y), line("roof", x(foot), y(foot * byteRoof), x(ridge), y(flopRoof)),
              line("roof", x(ridge), y(flopRoof), right, y(flopRoof)),
              label("end strong", right - 4, y(flopRoof) - 9, withPrefix(flopRoof, "FLOP/s")),
              label("end strong", x(ridge) - 12, y(flopRoof) - 4, withPrefix(byteRoof, "B/s"))};
  for (const Point &point : points)
    if (const double at = x(point.intensity); point.before != point.after)
      shapes += {line("rise", at, y(point.before), at, y(point.after)),
                 dot("default", at, y(point.before), 3.5)};
  shapes += captionsOf(points, x, y);
  for (const Point &point : points)
    shapes += dot("winner", x(point.intensity), y(point.after), 5, point.tip);

  const char *legend =
      "A disc is a task's winner, and a ring its default config where that differs; "
      "point at a disc for its figures. FLOP are the float operations of the task's "
      "plain loops, of any type. Bytes "
      "count each element once when read and once when written, wherever it is cached. ";
  const auto absent = static_cast<std::int64_t>(section.tasks.size() - all.size());
  return {wrap("p.note",
               {legend, wrap("strong", "The roofs are not the hardware's peaks."),
                concat(" They are the most that a winner here ",
                       section.setup.estimated ? "is estimated to reach" : "reached", ": task "),
                wrap("code", shortKey(section.flopRoof->taskKey)), " in arithmetic, and task ",
                wrap("code", shortKey(section.byteRoof->taskKey)), " in bytes."}),
          wrap("div.scroll", svg("roofline", width, height, "Roofline", shapes)),
          absent == 0 ? Html()
                      : wrap("p.note", concat("Not placed: ", counted(absent, "task"),
                                              " with no winner, no float arithmetic, or an amount "
                                              "that conditions or varying bounds decide.")),
          leftOut(most, all.size(), "point")};
}

} // namespace lowtune::report
