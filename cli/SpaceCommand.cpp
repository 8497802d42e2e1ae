// `lowtune space`: the tasks of a program, their loops and their knobs.
#include "cli/Command.h"
#include "cli/CommonFlags.h"
#include "cli/Json.h"
#include "cli/Table.h"
#include "cli/Terminal.h"
#include "core/Error.h"
#include "lowtune/Space.h"
#include "lowtune/Text.h"
#include "llvm/ADT/StringExtras.h"

#include <array>
#include <cmath>
#include <iomanip>
#include <iostream>

namespace lowtune::cli {
namespace {

const char *verdictName(LoopVerdict::Kind kind) {
  constexpr std::array names{"parallel", "reduction", "sequential"};
  return names[static_cast<int>(kind)];
}

llvm::json::Array knobsJson(const std::vector<KnobInfo> &all) {
  llvm::json::Array knobs;
  for (const KnobInfo &knob : all) {
    llvm::json::Array values;
    for (const KnobValue &value : knob.values)
      std::visit([&](const auto &held) { values.push_back(held); }, value);
    knobs.push_back(llvm::json::Object{{"name", knob.name}, {"values", std::move(values)}});
  }
  return knobs;
}

llvm::json::Value spaceJson(const TaskSpace &space) {
  llvm::json::Array loops, exclusions;
  for (const LoopVerdict &loop : space.loops)
    loops.push_back(llvm::json::Object{{"location", jsonText(loop.location)},
                                       {"extent", loop.extent},
                                       {"kind", verdictName(loop.kind)},
                                       {"reason", jsonText(loop.reason)}});
  for (const auto &[settings, reason] : space.exclusions)
    exclusions.push_back(
        llvm::json::Object{{"settings", jsonText(settings)}, {"reason", jsonText(reason)}});
  llvm::json::Object object = taskJson(space.task.key, space.task.computation);
  object["count"] = space.task.count;
  object["knobs"] = knobsJson(space.knobs);
  object["loops"] = std::move(loops);
  object["exclusions"] = std::move(exclusions);
  object["size"] = space.size;
  object["default"] = space.defaultConfig;
  return object;
}

/// To two digits: "290", "6.1e+06".
std::string formatSize(double size) {
  constexpr double longest = 1e6;
  const std::string rounded = concat(std::setprecision(2), size);
  return size < longest ? concat(std::llround(std::stod(rounded))) : rounded;
}

std::string valuesOf(const KnobInfo &knob) {
  return llvm::join(llvm::map_range(knob.values, [](const KnobValue &v) { return toString(v); }),
                    " ");
}

void printAlternatives(const SpaceResult &result) {
  if (result.alternativeKnobs.empty())
    return;
  std::cout << "\nThese are its tasks under " << result.alternatives << "\n";
  Table knobs({"  alternative", "default", "values"});
  for (const KnobInfo &knob : result.alternativeKnobs)
    knobs.add({"  " + knob.name, toString(knob.defaultValue), valuesOf(knob)});
  knobs.print();
}

void print(const TaskSpace &space) {
  std::cout << "\ntask " << shortKey(space.task.key) << ": " << titleOf(space.task.computation)
            << "; count " << space.task.count << "; about " << formatSize(space.size)
            << " configs\n";
  Table loops({"  loop", "extent", "verdict"});
  for (const LoopVerdict &loop : space.loops)
    loops.add({"  " + loop.location, loop.extent ? concat(loop.extent) : "-",
               concat(verdictName(loop.kind), loop.reason.empty() ? "" : ": ", loop.reason)});
  if (!loops.isEmpty())
    loops.print();
  Table knobs({"  knob", "schedule", "default", "values"});
  for (const KnobInfo &knob : space.knobs)
    knobs.add({"  " + knob.name, knob.family.empty() ? "any" : knob.family,
               toString(knob.defaultValue), valuesOf(knob)});
  if (!knobs.isEmpty())
    knobs.print();
  Table exclusions({"  ruled out", "why"});
  for (const auto &[settings, reason] : space.exclusions)
    exclusions.add({"  " + settings, reason});
  if (!exclusions.isEmpty())
    exclusions.print();
}

class SpaceCommand : public Command {
public:
  explicit SpaceCommand(const Flags &flags) : Command(flags) {
    addFile(flags, request.source.path).required();
    addDatabase(flags, request.db);
    addMachine(flags, request.machine);
    addSource(flags, request.source, request.precision);
    addJson();
  }

  int run() override {
    const SpaceResult result = describeSpace(request, terminal());
    if (json) {
      printJson(llvm::json::Object{
          {"function", jsonText(result.function)},
          {"target", result.target},
          {"alternatives", jsonTextOrNull(result.alternatives)},
          {"alternative_knobs", knobsJson(result.alternativeKnobs)},
          {"tasks", llvm::json::Array(llvm::map_range(result.tasks, spaceJson))}});
      return 0;
    }
    std::cout << "@" << result.function << " on " << result.target << ": " << result.tasks.size()
              << (result.tasks.size() == 1 ? " task\n" : " tasks\n");
    printAlternatives(result);
    llvm::for_each(result.tasks, print);
    return 0;
  }

private:
  SpaceRequest request;
};

} // namespace

std::unique_ptr<Command> makeSpaceCommand(const Flags &flags) {
  return std::make_unique<SpaceCommand>(flags);
}

} // namespace lowtune::cli
