#include "api/Advice.h"

#include "core/Call.h"
#include "lowtune/Text.h"

#include "llvm/ADT/StringExtras.h"

#include <set>

namespace lowtune {

/// Empty where no option makes it apply.
static std::string remedyFor(const Alternative &alternative, Need need) {
  const Setup &setup = alternative.winner.setup;
  auto has = [&](Mismatch mismatch) {
    return llvm::is_contained(alternative.mismatches, mismatch);
  };
  if (has(Mismatch::Device) || (has(Mismatch::Cache) && !has(Mismatch::Toolchain)))
    return "";
  if (need == Need::GpuCode && kindOfTarget(setup.target) != TargetKind::Cuda)
    return "";
  std::vector<std::string> options, steps;
  if (has(Mismatch::Target))
    options.push_back("--target " + setup.target);
  if (has(Mismatch::Evidence) && setup.estimated)
    options.emplace_back("--emulate");
  if (has(Mismatch::Threads) ||
      (has(Mismatch::Target) && kindOfTarget(setup.target) == TargetKind::Cpu))
    options.push_back(concat("--threads ", setup.threads));
  if (has(Mismatch::Precision))
    options.push_back(concat("--precision ", nameOf(alternative.winner.precision)));
  if (has(Mismatch::Timer) && !setup.driver.empty())
    options.push_back("--timer " + (setup.timer == "cupti-serial" ? "cupti" : setup.timer));

  if (has(Mismatch::Toolchain) || has(Mismatch::Driver))
    steps.emplace_back("run `lowtune recheck`");
  if (!options.empty())
    steps.push_back("give " + llvm::join(options, " "));
  if (has(Mismatch::Evidence) && !setup.estimated)
    steps.emplace_back("leave out --emulate");
  if (has(Mismatch::Timer) && setup.driver.empty())
    steps.emplace_back("leave out --timer");
  return llvm::join(steps, " and ");
}

void adviseOn(const std::vector<Selection> &selections, const std::string &db, Need need) {
  std::map<std::string, std::set<const Selection *>> served;
  std::vector<std::pair<std::string, const Alternative *>> candidates;
  for (const Selection &selection : selections) {
    if (selection.winner)
      continue;
    for (const Alternative &alternative : selection.alternatives) {
      candidates.emplace_back(remedyFor(alternative, need), &alternative);
      served[candidates.back().first].insert(&selection);
    }
  }
  if (candidates.empty())
    return;
  const auto &[remedy, alternative] = *std::ranges::max_element(candidates, {}, [&](const auto &c) {
    // Code for another target is the last resort, since it may not run where it is wanted.
    return std::tuple(!c.first.empty(), !llvm::is_contained(c.second->mismatches, Mismatch::Target),
                      served[c.first].size(), -std::ssize(c.second->mismatches));
  });
  const std::size_t count = served[remedy].size();
  note(concat(db, " has ", count == 1 ? "a task's winner" : concat(count, " tasks' winners"),
              " only for other circumstances (", describe(alternative->winner.setup), ")",
              remedy.empty() ? "" : "; " + remedy));
}

static void warnIfSlower(const std::string &what, double micros, double asWritten) {
  if (isClearlySlower(micros, asWritten))
    note(concat(what, " is slower than the loops as written: ", formatMicros(micros), " against ",
                formatMicros(asWritten), "; try more trials, or keep the loops as they are"),
         Note::Level::Warning);
}

void warnIfSlowerThanWritten(const Winner &winner) {
  if (winner.asWrittenMicros)
    warnIfSlower(concat("the winner of task ", shortKey(winner.taskKey), " (",
                        titleOf(winner.computation), ")",
                        winner.recipe.empty() ? "" : " with " + winner.recipe),
                 winner.micros, *winner.asWrittenMicros);
}

void warnIfSlowerThanWritten(const SideBySide &program) {
  if (!program.withSchedules || !program.asWritten)
    return;
  const double micros = program.withSchedules->micros;
  // Otherwise its one task has had the warning.
  if (!isClearlySlower(micros, program.taskAsWrittenMicros.value_or(micros)))
    warnIfSlower(program.source.label() + ": the program with lowtune's winners", micros,
                 program.asWritten->micros);
}

} // namespace lowtune
