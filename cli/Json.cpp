#include "cli/Json.h"

#include "lowtune/Text.h"

#include <iostream>

namespace lowtune::cli {

void printJson(llvm::json::Object object) { std::cout << formatJson(std::move(object)); }

llvm::json::Value toJson(const std::optional<Interval> &interval) {
  return interval ? llvm::json::Value{interval->low, interval->high} : nullptr;
}

static llvm::json::Value toJson(const std::optional<GpuClocks> &clocks) {
  if (!clocks)
    return nullptr;
  return llvm::json::Object{{"sm_mhz", clocks->smMhz},
                            {"memory_mhz", clocks->memoryMhz},
                            {"throttle", throttleNames(clocks->throttle)}};
}

llvm::json::Object taskJson(const std::string &key, const Computation &computation) {
  return llvm::json::Object{{"key", key},
                            {"summary", summaryOf(computation)},
                            {"kind", std::string(nameOf(computation.kind))}};
}

llvm::json::Object toJson(const Winner &winner) {
  llvm::json::Object object{{"key", winner.taskKey},
                            {"summary", jsonText(winner.summary)},
                            {"kind", std::string(nameOf(winner.computation.kind))},
                            {"precision", nameOf(winner.precision)},
                            {"count", winner.count},
                            {"config", jsonText(winner.config)},
                            {"evidence", winner.setup.evidence()},
                            {"best_us", winner.micros},
                            {"default_us", winner.defaultMicros},
                            {"best_interval_us", toJson(winner.interval)},
                            {"default_interval_us", toJson(winner.defaultInterval)},
                            {"rounds", winner.rounds},
                            {"ties", winner.ties},
                            {"clocks", toJson(winner.clocks)},
                            {"trials", winner.trials},
                            {"confirmed", winner.confirmed},
                            {"recipe", jsonTextOrNull(winner.recipe)},
                            {"as_written_us", winner.asWrittenMicros}};
  for (auto &[name, value] : toJson(winner.setup))
    object[name] = std::move(value);
  return object;
}

llvm::json::Object toJson(const TaskInfo &task, const Setup &setup) {
  llvm::json::Object object = toJson(Winner{.taskKey = task.key,
                                            .summary = summaryOf(task.computation),
                                            .count = task.count,
                                            .setup = setup,
                                            .precision = task.precision,
                                            .computation = task.computation,
                                            .recipe = task.recipe});
  object["config"] = object["best_us"] = nullptr;
  return object;
}

llvm::json::Array toJson(const std::vector<TaskConfig> &tasks) {
  llvm::json::Array list;
  for (const auto &[task, config] : tasks)
    list.push_back(
        llvm::json::Object{{"key", task.key}, {"count", task.count}, {"config", config}});
  return list;
}

static llvm::json::Object toJson(const ProgramResult &program) {
  const Assembly &assembly = program.assembly;
  const Comparison times = assembly.comparison.value_or(Comparison());
  auto ifTimed = [&](llvm::json::Value value) {
    return assembly.comparison ? std::move(value) : nullptr;
  };
  return llvm::json::Object{
      {"path", jsonText(program.source.path)},
      {"function", jsonText(program.source.function)},
      {"args", jsonTexts(program.source.arguments)},
      {"recipe", jsonTextOrNull(program.source.recipe)},
      {"alternatives", jsonTextOrNull(program.source.alternatives)},
      {"contests", lowtune::toJson(program.contests)},
      {"as_written_us", assembly.asWrittenMicros},
      {"evidence", assembly.setup.evidence()},
      {"check", nameOf(assembly.check)},
      {"reference", assembly.reference ? llvm::json::Value(nameOf(*assembly.reference)) : nullptr},
      {"verdict", ifTimed(nameOf(times.verdict))},
      {"rounds", times.rounds},
      {"timer", ifTimed(times.timer.empty() ? assembly.setup.timer : times.timer)},
      {"tuned_us", ifTimed(times.tunedMicros)},
      {"all_default_us", ifTimed(times.defaultMicros)},
      {"tuned_interval_us", toJson(times.tunedInterval)},
      {"all_default_interval_us", toJson(times.defaultInterval)}};
}

llvm::json::Array toJson(const std::vector<ProgramResult> &programs) {
  llvm::json::Array list;
  for (const ProgramResult &program : programs)
    list.push_back(toJson(program));
  return list;
}

llvm::json::Array toJson(const std::vector<SideBySide> &programs) {
  llvm::json::Array list;
  for (const SideBySide &program : programs)
    list.push_back(toJson(program));
  return list;
}

} // namespace lowtune::cli
