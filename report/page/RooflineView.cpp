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

/// A slope rises to the first ceiling, which is the highest. The first slope is the steepest.
struct RoofLines {
  struct Rate {
    double perSecond = 0;
    std::string name;
  };
  std::vector<Rate> ceilings, slopes;
  bool isOfMachine = false;
};

/// Of the machine's bandwidths, the highest and the lowest.
RoofLines roofLinesOf(const Section &section) {
  const std::optional<Roofs> &roofs = section.machineRoofs;
  if (!roofs || roofs->bandwidths.empty()) {
    const double flops = section.flopRoof->perSecond, bytes = section.byteRoof->perSecond;
    return {{{flops, withPrefix(flops, "FLOP/s")}}, {{bytes, withPrefix(bytes, "B/s")}}};
  }
  auto ceiling = [](double rate, const char *type) {
    return RoofLines::Rate{rate, concat(withPrefix(rate, "FLOP/s"), " in ", type)};
  };
  auto slope = [&](const Bandwidth &own) {
    const auto [bytes, rate] = own;
    const std::string size =
        bytes < 1 << 20 ? concat(bytes >> 10, " KiB") : concat(bytes >> 20, " MiB");
    return RoofLines::Rate{rate, withPrefix(rate, "B/s") +
                                     (section.setup.estimated ? "" : " over " + size)};
  };
  RoofLines lines{
      {ceiling(roofs->f32FlopsPerSecond, "f32")}, {slope(roofs->bandwidths.front())}, true};
  if (std::ranges::any_of(section.tasks, [](const TaskResult &result) {
        return result.task.computation.element == Scalar::F64;
      }))
    lines.ceilings.push_back(ceiling(roofs->f64FlopsPerSecond, "f64"));
  // Two lines that are closer would have no room for their names.
  if (1.3 * roofs->bandwidths.back().bytesPerSecond < lines.slopes.front().perSecond)
    lines.slopes.push_back(slope(roofs->bandwidths.back()));
  return lines;
}

Html roofsOf(const RoofLines &lines, const LogAxis &x, const LogAxis &y) {
  const std::string classes = lines.isOfMachine ? "roof machine" : "roof";
  const double peak = lines.ceilings.front().perSecond;
  Html shapes;
  for (const auto &[rate, name] : lines.ceilings)
    shapes += {line(classes, x(rate / lines.slopes.front().perSecond), y(rate), right, y(rate)),
               label("end strong", right - 4, y(rate) - 9, name)};
  for (const RoofLines::Rate &slope : lines.slopes) {
    const double rate = slope.perSecond, foot = std::max(x.low, y.low / rate),
                 ridge = x(peak / rate);
    shapes +=
        {line(classes, x(foot), y(foot * rate), ridge, y(peak)),
         &slope == lines.slopes.data() ? label("end strong", ridge - 12, y(peak) - 4, slope.name)
                                       : label("strong", ridge, y(peak) - 6, slope.name)};
  }
  return shapes;
}

Html noteOnRoofs(const Section &section, const RoofLines &lines) {
  if (!lines.isOfMachine)
    return {wrap("strong", "The roofs are not the hardware's peaks."),
            concat(" They are the most that a winner here ",
                   section.setup.estimated ? "is estimated to reach" : "reached", ": task "),
            wrap("code", shortKey(section.flopRoof->taskKey)),
            " in arithmetic, and task ",
            wrap("code", shortKey(section.byteRoof->taskKey)),
            " in bytes."};
  return {wrap("strong", section.setup.estimated ? "The roofs are from the card's data sheet."
                                                 : "The roofs were measured on the machine."),
          section.setup.estimated ? "" : " A bandwidth is that of passes over so many bytes.",
          kindOfTarget(section.setup.target) == TargetKind::Cuda
              ? " Tensor cores can pass the roof of arithmetic."
              : ""};
}

} // namespace

Html rooflineView(const Section &section) {
  constexpr std::size_t most = 400;
  const std::vector<Point> all = pointsOf(section);
  if (all.empty())
    return wrap("p.note", "No task with a winner does a fixed amount of float arithmetic.");
  const llvm::ArrayRef<Point> points = llvm::ArrayRef(all).take_front(most);
  const RoofLines lines = roofLinesOf(section);
  const double peak = lines.ceilings.front().perSecond;
  LogAxis x{peak / lines.slopes.front().perSecond / (lines.isOfMachine ? 16 : 4),
            peak / lines.slopes.back().perSecond * (lines.isOfMachine ? 32 : 4), left, right};
  LogAxis y{std::min(peak / 10, lines.ceilings.back().perSecond / 2), peak * 2, bottom, top};
  for (const Point &point : points) {
    x.low = std::min(x.low, point.intensity / 2);
    x.high = std::max(x.high, point.intensity * 2);
    y.low = std::min({y.low, point.before / 2, point.after / 2});
    y.high = std::max(y.high, point.after * 2);
  }
  Html shapes{axesOf(x, y), roofsOf(lines, x, y)};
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
  return {wrap("p.note", {legend, noteOnRoofs(section, lines)}),
          wrap("div.scroll", svg("roofline", width, height, "Roofline", shapes)),
          absent == 0 ? Html()
                      : wrap("p.note", concat("Not placed: ", counted(absent, "task"),
                                              " with no winner, no float arithmetic, or an amount "
                                              "that conditions or varying bounds decide.")),
          leftOut(most, all.size(), "point")};
}

} // namespace lowtune::report
