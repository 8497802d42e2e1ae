#include "api/PartitionLimits.h"

#include "api/experiment/KnobLimits.h"
#include "core/AlternativeSpace.h"
#include "core/Compiler.h"
#include "db/Partitions.h"
#include "search/TaskSearch.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace lowtune {

static const Knob *findKnob(const Space &space, const std::string &name) {
  const auto found = std::ranges::find(space.knobs(), name, &Knob::name);
  return found == space.knobs().end() ? nullptr : &*found;
}

static bool hasSetting(const Space &space, const std::string &name, const std::string &value) {
  const Knob *knob = findKnob(space, name);
  return knob && llvm::any_of(knob->values, [&](const KnobValue &own) {
           return value.empty() || toString(own) == value;
         });
}

bool PartitionLimits::Fit::isNoWorseThan(const Fit &other) const {
  return (isLegal || !other.isLegal) && std::ranges::includes(met, other.met);
}

PartitionLimits::PartitionLimits(std::span<const KnobLimit> limits, const Target &target)
    : limits(limits), target(target), allowed(narrow(alternativeSpace(), limits).value()) {
  for (const KnobLimit &limit : limits)
    if (limit.name != KnobLimit::others && !findKnob(allowed, limit.name))
      for (const std::string &value : limit.values)
        settings.emplace(limit.name, isKeyword(value) ? "" : value);
}

std::string PartitionLimits::confined(const std::string &line) const {
  const std::string whole = alternativeSpace().print(parseAlternativeConfig(line));
  std::vector<llvm::StringRef> kept;
  for (const llvm::StringRef setting : llvm::split(whole, ','))
    if (tryParse(allowed, setting.str()))
      kept.push_back(setting);
  return allowed.print(allowed.parse(llvm::join(kept, ",")));
}

bool PartitionLimits::allows(const std::string &line) const {
  return areSameAlternatives(line, confined(line));
}

PartitionLimits::Fit PartitionLimits::fitOf(const Program &program) const {
  Fit fit;
  if (settings.empty())
    return fit;
  for (const Task &task : program.tasks) {
    const Space space = spaceOf(task, target);
    fit.isLegal &= narrow(space, limits).has_value();
    for (const auto &[name, value] : settings)
      if (hasSetting(space, name, value))
        fit.met.emplace(name, value);
  }
  return fit;
}

void PartitionLimits::check(std::span<const Program *const> programs) const {
  if (limits.empty())
    return;
  std::vector<Space> spaces;
  for (const Program *program : programs)
    for (const Task &task : program->tasks)
      spaces.push_back(spaceOf(task, target));
  checkKnobLimits(limits, spaces);
}

} // namespace lowtune
