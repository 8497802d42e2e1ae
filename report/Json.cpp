#include "report/Json.h"

#include "core/ProfileJson.h"

namespace lowtune::report {
namespace {

using llvm::json::Array;
using llvm::json::Object;
using llvm::json::Value;

Value jsonOf(const Interval &interval) { return {interval.low, interval.high}; }
Value jsonOf(const CurvePoint &point) { return {point.trial, point.micros}; }
Value jsonOf(const SideBySide &program) { return lowtune::toJson(program); }
Value jsonOf(const CallProfile &profile) {
  return lowtune::toJson(profile, usualGrouping(profile));
}
Value jsonOf(const Survey::Run &run) { return run.id; }
Value jsonOf(const Roof &roof) { return Object{{"per_s", roof.perSecond}, {"key", roof.taskKey}}; }
Value jsonOf(const Contrast::OfTask &task) {
  return Object{{"key", task.key}, {"ratio", task.ratio}};
}

Value jsonOf(const Comparison &times);

template <typename Item>
Value orNull(const std::optional<Item> &item) {
  return item ? jsonOf(*item) : nullptr;
}

Value jsonOf(const Comparison &times) {
  return Object{{"verdict", nameOf(times.verdict)},
                {"before_us", times.defaultMicros},
                {"after_us", times.tunedMicros},
                {"before_interval_us", orNull(times.defaultInterval)},
                {"after_interval_us", orNull(times.tunedInterval)},
                {"rounds", times.rounds}};
}

Value jsonOf(const ProgramResult &program) {
  return Object{{"path", jsonText(program.path)},
                {"function", jsonText(program.function)},
                {"args", jsonText(program.arguments)},
                {"recipe", jsonTextOrNull(program.recipe)},
                {"alternatives", jsonTextOrNull(program.alternatives)},
                {"contests", lowtune::toJson(program.contests)},
                {"run", program.run},
                {"tasks", program.tasks},
                {"check", program.check ? Value(nameOf(*program.check)) : nullptr},
                {"confirmed", program.comparison && program.confirmed},
                {"comparison", orNull(program.comparison)},
                {"profile", orNull(program.profile)},
                {"timer", program.comparison && !program.comparison->timer.empty()
                              ? Value(jsonText(program.comparison->timer))
                              : nullptr}};
}

Value jsonOf(const TaskResult &result) {
  const Survey::Task &task = result.task;
  const std::optional<Best> &best = result.best;
  Array records;
  for (const CurvePoint &point : result.records)
    records.push_back(jsonOf(point));
  return Object{{"key", task.key},
                {"summary", jsonText(task.summary)},
                {"kind", std::string(nameOf(task.computation.kind))},
                {"precision", task.precision},
                {"recipe", jsonTextOrNull(task.recipe)},
                {"as_written_us", best ? best->asWrittenMicros : std::nullopt},
                {"count", result.launches},
                {"trials", result.trials},
                {"failures", result.failures},
                {"config", best ? jsonText(best->config) : nullptr},
                {"best_us", best ? Value(best->micros) : nullptr},
                {"confirmed", best && best->confirmed},
                {"comparison", best ? orNull(best->comparison) : nullptr},
                {"flops", task.demand ? Value(task.demand->flops) : nullptr},
                {"bytes", task.demand ? Value(task.demand->bytes) : nullptr},
                {"best_so_far", std::move(records)}};
}

Value jsonOf(const Cause &cause) {
  return Object{{"status", nameOf(cause.kind)},
                {"trials", cause.trials},
                {"tasks", cause.tasks},
                {"key", cause.taskKey},
                {"recipe", jsonTextOrNull(cause.recipe)},
                {"config", jsonText(cause.config)},
                {"reason", jsonText(cause.reason)}};
}

Object fieldsOf(const Effect &effect) {
  constexpr std::array verdicts{"same_code", "faster", "slower", "unclear"};
  return Object{{"ratio", effect.pairs > 0 ? Value(effect.ratio) : nullptr},
                {"interval", orNull(effect.interval)},
                {"verdict", verdicts[static_cast<int>(effect.verdict())]},
                {"ratio_where_code_differs", effect.ratioWhereCodeDiffers},
                {"tasks", effect.tasks},
                {"pairs", effect.pairs},
                {"same_code", effect.sameCode}};
}

Value jsonOf(const Contrast &contrast) {
  Object object = fieldsOf(contrast.effect), byKind;
  for (const auto &[kind, effect] : contrast.byKind)
    byKind[kind] = fieldsOf(effect);
  object["value"] = jsonText(contrast.value);
  object["against"] = jsonText(contrast.against);
  object["by_kind"] = std::move(byKind);
  object["least"] = contrast.effect.pairs > 0 ? jsonOf(contrast.least) : nullptr;
  object["most"] = contrast.effect.pairs > 0 ? jsonOf(contrast.most) : nullptr;
  object["only_value_failed"] = contrast.onlyValueFailed;
  object["only_against_failed"] = contrast.onlyAgainstFailed;
  return object;
}

Value jsonOf(const Standing &standing) {
  return Object{{"value", jsonText(standing.value)},
                {"tasks", standing.tasks},
                {"fastest_in", standing.fastestIn},
                {"best_ratio", standing.tasks > 0 ? Value(standing.bestRatio) : nullptr}};
}

Value jsonOf(const KnobStudy &knob);

template <typename Item>
Array listOf(const std::vector<Item> &items) {
  Array list;
  for (const Item &item : items)
    list.push_back(jsonOf(item));
  return list;
}

Value jsonOf(const KnobStudy &knob) {
  Object object{{"name", jsonText(knob.name)}, {"baseline", jsonText(knob.baseline)}};
  object["recipe"] = jsonTextOrNull(knob.recipe);
  object["values"] = listOf(knob.values);
  object["effects"] = listOf(knob.contrasts);
  return object;
}

} // namespace

Object toJson(const std::vector<Section> &sections) {
  Array list;
  for (const Section &section : sections) {
    const Setup &setup = section.setup;
    Object object = lowtune::toJson(setup);
    object["evidence"] = setup.evidence();
    object["trials"] = section.trials;
    object["flop_roof"] = orNull(section.flopRoof);
    object["byte_roof"] = orNull(section.byteRoof);
    object["roofs"] = lowtune::toJson(section.machineRoofs);
    object["runs"] = listOf(section.runs);
    object["programs"] = listOf(section.programs);
    object["side_by_side"] = listOf(section.sideBySide);
    object["tasks"] = listOf(section.tasks);
    object["failures"] = listOf(section.causes);
    object["knobs"] = listOf(section.knobs);
    list.push_back(std::move(object));
  }
  Object object;
  object["sections"] = std::move(list);
  return object;
}

} // namespace lowtune::report
