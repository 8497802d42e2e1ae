#include "report/page/Page.h"

#include "db/Selection.h"
#include "report/page/Style.h"
#include "report/page/Views.h"
#include "report/page/Words.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"

#include <cmath>

namespace lowtune::report {
namespace {

constexpr std::size_t mostSections = 12;

struct View {
  const char *id, *title;
  Html (*render)(const Section &);
};
constexpr std::array<View, 7> views{{{"programs", "Programs", programsView},
                                     {"profiles", "Profiles", profilesView},
                                     {"tasks", "Tasks", tasksView},
                                     {"curves", "Best so far", curvesView},
                                     {"roofline", "Roofline", rooflineView},
                                     {"failures", "Failures", failuresView},
                                     {"knobs", "Effect of each knob", knobsView}}};

Html badgeOf(const Setup &setup) {
  return wrap("span.badge", setup.estimated ? "estimated, not measured" : "measured");
}

Html titleOf(const Setup &setup) {
  return {wrap("bdi", setup.device), isNamedCpu(setup.target) ? " for " + setup.target : "",
          kindOfTarget(setup.target) == TargetKind::Cpu ? ", " + counted(setup.threads, "thread")
                                                        : ""};
}

Html circumstancesOf(const Section &section) {
  constexpr std::size_t mostRuns = 8;
  const Setup &setup = section.setup;
  std::string runs = section.runs.size() > mostRuns ? "…" : "";
  for (const Survey::Run &run : llvm::ArrayRef(section.runs).take_back(mostRuns))
    runs += concat(runs.empty() ? "" : ", ", run.id,
                   run.status == "done" ? "" : " (" + run.status + ")");
  const std::pair<const char *, std::string> facts[]{
      {"target", setup.target},
      {"driver", setup.driver},
      {"LLVM", setup.llvm},
      {"ptxas", setup.ptxas},
      {"lowering", concat(setup.loweringVersion)},
      {"cache", setup.cache},
      {"timer", setup.timer},
      {section.runs.size() == 1 ? "run" : "runs", runs},
      {"latest", section.runs.back().startedAt.substr(0, 10)}};
  Html list;
  for (const auto &[name, value] : facts)
    if (!value.empty())
      list += wrap("div", {wrap("dt", name), wrap("dd", value)});
  return wrap("dl", list);
}

Html tile(const std::string &classes, const std::string &figure, const std::string &meaning) {
  return wrap("div." + classes, {wrap("b", figure), wrap("span", meaning)});
}

Html tilesOf(const Section &section) {
  double logs = 0;
  std::int64_t compared = 0, faster = 0, slower = 0;
  for (const ProgramResult &program : section.programs) {
    if (!program.comparison || !program.confirmed)
      continue;
    const double speedup = shownSpeedup(*program.comparison);
    logs += std::log(speedup);
    ++compared;
    faster += speedup > 1;
    slower += speedup < 1;
  }
  Html tiles;
  if (compared > 0) {
    const double mean = std::exp(logs / static_cast<double>(compared));
    tiles += tile(mean < 1 ? "tile slower" : "tile",
                  mean == 1
                      ? "no gain"
                      : formatFactor(std::max(mean, 1 / mean)) + (mean < 1 ? " slower" : " faster"),
                  concat(section.setup.estimated ? "estimated " : "", "geometric mean of ",
                         counted(compared, "program")));
  }
  tiles += {tile(slower ? "tile slower" : "tile",
                 concat(formatCount(faster), " of ", formatCount(std::ssize(section.programs))),
                 concat("programs shown faster, ", formatCount(slower), " slower")),
            tile("tile", formatCount(std::ssize(section.tasks)), "distinct tasks"),
            tile("tile", formatCount(section.trials),
                 concat("trials, of which ", formatCount(section.failures), " failed"))};
  return wrap("div.tiles", tiles);
}

Html sectionOf(const Section &section, const std::string &id) {
  const Setup &setup = section.setup;
  Html links, body;
  for (const View &view : views) {
    const std::string anchor = concat(id, "-", view.id);
    links += tag("a", {{"href", "#" + anchor}}, view.title);
    body += {tag("h3", {{"id", anchor}}, {view.title, " ", badgeOf(setup)}), view.render(section),
             "\n"};
  }
  return tag(concat("section.", setup.evidence()), {{"id", id}},
             {wrap("h2", {titleOf(setup), " ", badgeOf(setup)}), circumstancesOf(section),
              setup.estimated
                  ? wrap("p.caution", "No GPU ran these kernels. Every time in this section comes "
                                      "from the emulator's model, and a real card may rank the "
                                      "variants differently.")
                  : Html(),
              tilesOf(section), wrap("nav.views", {links, badgeOf(setup)}), body});
}

} // namespace

std::string renderPage(const std::vector<Section> &sections, const std::string &source) {
  Html contents, body;
  for (auto [index, section] : llvm::enumerate(llvm::ArrayRef(sections).take_front(mostSections))) {
    const std::string id = concat("s", index + 1);
    contents += wrap(
        concat("li.", section.setup.evidence()),
        {tag("a", {{"href", "#" + id}}, titleOf(section.setup)), " ", badgeOf(section.setup), " ",
         wrap("span.quiet",
              concat(counted(section.trials, "trial"), ", latest run ", section.runs.back().id))});
    body += sectionOf(section, id);
  }
  const Html head{Html::verbatim(R"(<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
)"),
                  wrap("title", "lowtune report: " + source),
                  wrap("style", Html::verbatim(styleSheet))};
  const Html header{wrap("h1", {"lowtune report ", wrap("bdi.quiet", source)}),
                    wrap("p.note", "Each section holds the results of one device and toolchain. "
                                   "Times are compared only within a section."),
                    wrap("ul", contents), leftOut(mostSections, sections.size(), "section")};
  return "<!DOCTYPE html>\n" +
         tag("html", {{"lang", "en"}},
             {wrap("head", head), wrap("body", {wrap("header", header), wrap("main", body)})})
             .str();
}

} // namespace lowtune::report
