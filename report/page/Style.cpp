#include "report/page/Style.h"

namespace lowtune::report {

// Measurements are blue and estimates amber. Red is kept for what is slower or has failed.
const char *const styleSheet = R"css(
:root { color-scheme: light dark; --page: #f4f5f7; --card: #fff; --ink: #1c2230; --quiet: #646d7e;
  --rule: #e4e7ec; --grey: #b6bdc9; --bad: #c9303c; --blue: #1d64d8; --amber: #a55f00; }
@media (prefers-color-scheme: dark) {
  :root { --page: #12151b; --card: #1b2029; --ink: #e4e8ef; --quiet: #9aa3b2; --rule: #2c3340;
    --grey: #596374; --bad: #ff7a84; --blue: #6aa6ff; --amber: #f0b04f; }
}
.measured { --accent: var(--blue); --tint: #1d64d818; }
.estimated { --accent: var(--amber); --tint: #e08a001f; }
* { box-sizing: border-box; }
body { margin: 0 auto; max-width: 1180px; padding: 32px 16px; background: var(--page);
  color: var(--ink); font: 14px/1.5 system-ui, sans-serif; }
header { padding: 0 28px; }
header ul { list-style: none; padding: 0; margin: 12px 0; line-height: 2; }
section { margin-top: 28px; padding: 24px 28px 28px; background: var(--card); border-radius: 10px;
  border-top: 4px solid var(--accent); box-shadow: 0 1px 3px #0002; }
header li span { white-space: nowrap; }
h1, h2, h3 { line-height: 1.3; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 26px; }
h1 bdi { font-size: 16px; font-weight: 400; }
h2 { margin: 0; font-size: 21px; }
h3 { margin: 40px 0 4px; font-size: 17px; scroll-margin-top: 56px; }
a { color: var(--accent); text-decoration: none; }
a:hover { text-decoration: underline; }
code, pre { font: 12px ui-monospace, monospace; }
pre { white-space: pre-wrap; overflow-wrap: anywhere; padding: 8px; background: var(--page); }
small { display: block; font-size: 12px; font-weight: 400; color: var(--quiet); }
.quiet, .note, dt, .interval { color: var(--quiet); }
.note { margin: 6px 0 12px; max-width: 62em; }
.caution { padding: 8px 14px; border-left: 3px solid var(--amber); background: #e08a001f; }
.badge { padding: 2px 9px; border-radius: 10px; background: var(--tint); color: var(--accent);
  font-size: 11px; font-weight: 600; vertical-align: middle; white-space: nowrap; }
.recipe { padding: 0 6px; border: 1px solid var(--grey); border-radius: 4px; color: var(--quiet);
  font-size: 11px; font-weight: 400; display: inline-block; }
dl { display: flex; flex-wrap: wrap; gap: 0 20px; margin: 6px 0 16px; font-size: 13px; }
dt, dd { display: inline; margin: 0 5px 0 0; }
.tiles { display: grid; grid-template-columns: repeat(auto-fit, minmax(190px, 1fr)); gap: 12px; }
.tile { padding: 12px 16px; border: 1px solid var(--rule); border-radius: 8px; }
.tile b { display: block; font-size: 23px; font-weight: 600; }
.tile span { color: var(--quiet); font-size: 13px; }
.views { position: sticky; top: 0; z-index: 1; display: flex; flex-wrap: wrap; gap: 0 22px;
  margin-top: 12px; padding: 10px 0; background: var(--card); border-bottom: 1px solid var(--rule); }
.views .badge { margin-left: auto; }

.scroll { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: 6px 10px; text-align: left; white-space: nowrap; }
thead th { font-size: 12px; font-weight: 600; color: var(--quiet); }
tr > :first-child:not(.knobs *) { padding-left: 0; width: 100%; min-width: 220px;
  white-space: normal; overflow-wrap: anywhere; }
tbody tr:not(.knobs *), .knobs tbody { border-top: 1px solid var(--rule); }
.knobs td { padding: 2px 10px; }
.knobs thead th:first-child { padding-left: 0; }
.knobs tbody th { padding: 2px 10px 2px 0; vertical-align: top; }
.knobs tbody th code { font-weight: 700; }
.knobs tbody tr:first-child > * { padding-top: 7px; }
.knobs tbody tr:last-child > * { padding-bottom: 7px; }
.number { text-align: right; }
.name { font-weight: 500; }
summary { cursor: pointer; }
summary::marker { color: var(--grey); }
summary small { margin-left: 15px; }
.tasks .config { display: block; margin: 6px 0 2px 15px; }
.more { margin-top: 12px; }
.outcome.faster { color: var(--accent); font-weight: 600; }
.outcome.slower, .tile.slower b { color: var(--bad); font-weight: 600; }
.outcome.tie:not(.number) { color: var(--quiet); }

svg { display: block; }
.bars { width: 200px; }
.shares { width: 120px; }
.profile { margin-top: 14px; }
.forest { width: 240px; }
.roofline { min-width: 720px; }
.curves { display: grid; grid-template-columns: repeat(auto-fill, minmax(240px, 1fr)); gap: 18px; }
figure { margin: 0; display: flex; flex-direction: column; justify-content: space-between; }
figcaption { font-size: 12.5px; overflow-wrap: anywhere; }
text { fill: var(--quiet); font-size: 10px; font-weight: 400; }
.roofline text { font-size: 11px; }
text.end { text-anchor: end; }
text.middle { text-anchor: middle; }
.roofline .caption { paint-order: stroke; stroke: var(--card); stroke-width: 3; font-size: 10px; }
text.strong { fill: var(--ink); font-weight: 600; }
svg .before, svg .trial { fill: var(--grey); }
svg .tie { fill: var(--quiet); }
svg .faster, svg .winner { fill: var(--accent); }
svg .slower { fill: var(--bad); }
.winner { fill-opacity: .85; stroke: var(--card); }
.winner:hover { stroke: var(--ink); stroke-width: 2; }
.default { fill: var(--card); stroke: var(--quiet); stroke-width: 1.2; }
.grid { stroke: var(--rule); }
.unity, .rise { stroke: var(--grey); }
.whisker { stroke: var(--ink); }
.roof { stroke: var(--ink); stroke-width: 1.5; stroke-dasharray: 6 4; }
.roof.machine { stroke-dasharray: none; }
.record { fill: none; stroke: var(--accent); stroke-width: 2; stroke-linejoin: round; }
.span { stroke: var(--grey); stroke-width: 2.5; stroke-linecap: round; }
.span.faster { stroke: var(--accent); }
.span.slower { stroke: var(--bad); }
@media (max-width: 640px) { header, section { padding-left: 12px; padding-right: 12px; } }
@media print { body { background: none; } section { box-shadow: none; } .views { display: none; } }
)css";

} // namespace lowtune::report
