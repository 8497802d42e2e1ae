#include "Results.h"

#include <array>
#include <nanobind/stl/optional.h>

namespace lowtune::python {
namespace {

/// A type of the library's has a specialisation below, before those of the types that hold it.
template <class T>
nb::object convert(const T &value) {
  return nb::cast(value);
}

nb::object convert(std::string_view text) { return nb::str(text.data(), text.size()); }
nb::object convert(const char *text) { return nb::str(text); }

template <class T>
nb::object convert(const std::optional<T> &value) {
  return value ? convert(*value) : nb::none();
}

template <class T>
nb::object convert(const std::vector<T> &values) {
  nb::list list;
  for (const T &value : values)
    list.append(convert(value));
  return list;
}

struct Field {
  template <class T>
  Field(const char *name, const T &value) : name(name), value(convert(value)) {}
  const char *name;
  nb::object value;
};

nb::object record(const char *type, std::initializer_list<Field> fields) {
  const nb::dict named;
  for (const Field &field : fields)
    named[field.name] = field.value;
  return nb::module_::import_("lowtune._results").attr(type)(**named);
}

std::optional<std::string> unlessEmpty(const std::string &text) {
  return text.empty() ? std::nullopt : std::optional(text);
}

template <class Enum>
std::optional<std::string> wordFor(std::optional<Enum> value) {
  return value ? std::optional<std::string>(nameOf(*value)) : std::nullopt;
}

template <>
nb::object convert(const Interval &interval) {
  return nb::make_tuple(interval.low, interval.high);
}

template <>
nb::object convert(const Setup &setup) {
  return record("Setup", {{"target", setup.target},
                          {"evidence", setup.evidence()},
                          {"device", setup.device},
                          {"driver", setup.driver},
                          {"llvm", setup.llvm},
                          {"ptxas", setup.ptxas},
                          {"lowering_version", setup.loweringVersion},
                          {"threads", setup.threads},
                          {"cache", setup.cache},
                          {"timer", setup.timer}});
}

template <>
nb::object convert(const TaskInfo &task) {
  return record("Task", {{"key", task.key},
                         {"title", titleOf(task.computation)},
                         {"kind", nameOf(task.computation.kind)},
                         {"precision", nameOf(task.precision)},
                         {"count", task.count},
                         {"recipe", unlessEmpty(task.recipe)}});
}

template <>
nb::object convert(const Winner &winner) {
  const TaskInfo task{winner.taskKey, winner.computation, winner.precision, winner.count,
                      winner.recipe};
  return record("Winner", {{"task", task},
                           {"setup", winner.setup},
                           {"config", winner.config},
                           {"best_us", winner.micros},
                           {"default_us", winner.defaultMicros},
                           {"as_written_us", winner.asWrittenMicros},
                           {"best_interval_us", winner.interval},
                           {"default_interval_us", winner.defaultInterval},
                           {"confirmed", winner.confirmed},
                           {"trials", winner.trials},
                           {"rounds", winner.rounds},
                           {"ties", winner.ties}});
}

template <>
nb::object convert(const Comparison &times) {
  return record("ProgramTimes", {{"verdict", nameOf(times.verdict)},
                                 {"rounds", times.rounds},
                                 {"tuned_us", times.tunedMicros},
                                 {"all_default_us", times.defaultMicros},
                                 {"tuned_interval_us", times.tunedInterval},
                                 {"all_default_interval_us", times.defaultInterval},
                                 {"timer", times.timer}});
}

template <>
nb::object convert(const Contest &contest) {
  auto ifTimed = [&](double micros) {
    return contest.rounds > 0 ? std::optional(micros) : std::nullopt;
  };
  return record("Contest", {{"key", unlessEmpty(contest.taskKey)},
                            {"run", contest.run},
                            {"incumbent", contest.incumbent.config},
                            {"challenger", contest.challenger.config},
                            {"outcome", contest.outcome()},
                            {"rounds", contest.rounds},
                            {"incumbent_us", ifTimed(contest.incumbent.micros)},
                            {"challenger_us", ifTimed(contest.challenger.micros)},
                            {"reason", unlessEmpty(contest.failure)}});
}

template <>
nb::object convert(const ProgramResult &program) {
  const Assembly &assembly = program.assembly;
  std::optional<Comparison> times = assembly.comparison;
  if (times && times->timer.empty())
    times->timer = assembly.setup.timer;
  return record("ProgramResult", {{"path", program.source.path},
                                  {"function", program.source.function},
                                  {"args", program.source.arguments},
                                  {"recipe", unlessEmpty(program.source.recipe)},
                                  {"setup", assembly.setup},
                                  {"check", nameOf(assembly.check)},
                                  {"times", times},
                                  {"as_written_us", assembly.asWrittenMicros},
                                  {"alternatives", unlessEmpty(program.source.alternatives)},
                                  {"contests", program.contests}});
}

template <>
nb::object convert(const TaskResult &result) {
  return record("TaskResult", {{"task", result.task},
                               {"winner", result.winner},
                               {"trials", result.trials},
                               {"new_trials", result.newTrials},
                               {"drift", result.drift}});
}

template <>
nb::object convert(const CountedVariant &variant) {
  return record("Counters", {{"key", variant.taskKey},
                             {"config", variant.config},
                             {"is_winner", variant.isWinner},
                             {"is_default", variant.isDefault},
                             {"achieved_occupancy", variant.counters.occupancy},
                             {"dram_bytes", variant.counters.dramBytes},
                             {"l2_bytes", variant.counters.l2Bytes},
                             {"tensor_use", variant.counters.tensorUse}});
}

template <>
nb::object convert(const Placing &place) {
  return convert(place.entry);
}

template <>
nb::object convert(const Ranking &ranking) {
  return record("Ranking", {{"places", ranking.places},
                            {"models", ranking.models},
                            {"staleness", unlessEmpty(ranking.staleness)}});
}

template <>
nb::object convert(const Untested &offer) {
  return record("Untested", {{"task", offer.task},
                             {"setup", offer.setup},
                             {"config", offer.config},
                             {"origin", offer.origin}});
}

template <>
nb::object convert(const ComparedRun &run) {
  return record("ComparedRun", {{"id", run.id},
                                {"started_at", run.startedAt},
                                {"setup", run.setup},
                                {"retimed_on", run.retimedOn}});
}

template <>
nb::object convert(const RunDifference &difference) {
  const nb::object parse = nb::module_::import_("json").attr("loads");
  return record("Difference", {{"name", difference.name},
                               {"first", parse(difference.first)},
                               {"second", parse(difference.second)}});
}

template <>
nb::object convert(const Retiming &retiming) {
  return record("Retiming", {{"has_same_code", retiming.hasSameCode},
                             {"rounds", retiming.rounds},
                             {"first_us", retiming.firstMicros},
                             {"second_us", retiming.secondMicros},
                             {"problem", unlessEmpty(retiming.problem)}});
}

template <>
nb::object convert(const ProgramStanding &program) {
  return record("ProgramStanding", {{"path", program.source.path},
                                    {"function", program.source.function},
                                    {"args", program.source.arguments},
                                    {"precision", nameOf(program.precision)},
                                    {"run", program.run},
                                    {"check", wordFor(program.check)},
                                    {"time_us", program.micros},
                                    {"interval_us", program.interval},
                                    {"timer", program.timer}});
}

template <class Compared>
nb::object pairOf(const Compared &pair) {
  constexpr std::array outcomes{"faster",  "slower",     "tie",        "shared",
                                "unknown", "only_first", "only_second"};
  return record("Pair", {{"first", pair.first},
                         {"second", pair.second},
                         {"speedup", pair.speedup},
                         {"speedup_interval", pair.speedupInterval},
                         {"outcome", outcomes.at(static_cast<int>(pair.outcome))},
                         {"retiming", pair.retiming}});
}
template <>
nb::object convert(const ComparedTask &task) {
  return pairOf(task);
}
template <>
nb::object convert(const ComparedProgram &program) {
  return pairOf(program);
}

template <>
nb::object convert(const Regression &regression) {
  return record("Regression", {{"cause", nameOf(regression.cause)},
                               {"message", regression.message},
                               {"task", regression.task},
                               {"program", regression.program}});
}

template <>
nb::object convert(const Computation &task) {
  return nb::cast(titleOf(task));
}

template <>
nb::object convert(const ProfileRow &row) {
  return record("ProfileRow", {{"name", row.name},
                               {"tasks", row.tasks},
                               {"launches", row.launches},
                               {"time_us", row.micros},
                               {"share", row.share},
                               {"flops_per_s", row.flopsPerSecond},
                               {"bytes_per_s", row.bytesPerSecond},
                               {"roof_fraction", row.roofFraction},
                               {"roof", wordFor(row.roofKind)}});
}

template <>
nb::object convert(const Bandwidth &bandwidth) {
  return nb::make_tuple(bandwidth.workingSet, bandwidth.bytesPerSecond);
}

template <>
nb::object convert(const Roofs &roofs) {
  return record("Roofs", {{"f32_flops_per_s", roofs.f32FlopsPerSecond},
                          {"f64_flops_per_s", roofs.f64FlopsPerSecond},
                          {"bandwidths", roofs.bandwidths}});
}

} // namespace

nb::object toPython(const TuneResult &result) {
  constexpr std::array statuses{"done", "interrupted", "failed"};
  return record("TuneResult", {{"run", result.run},
                               {"db", result.db},
                               {"setup", result.setup},
                               {"status", statuses.at(static_cast<int>(result.status))},
                               {"errors", result.errors},
                               {"tasks", result.tasks},
                               {"programs", result.programs},
                               {"counters", result.counters},
                               {"outputs", result.outputs}});
}

nb::object toPython(const BestResult &result) {
  return record("BestResult", {{"rankings", result.rankings},
                               {"untested", result.untested},
                               {"programs", result.programs}});
}

nb::object toPython(const CompareResult &result) {
  return record("CompareResult", {{"first", result.first},
                                  {"second", result.second},
                                  {"differences", result.differences},
                                  {"tasks", result.tasks},
                                  {"programs", result.programs},
                                  {"regressions", result.regressions},
                                  {"has_failed", result.hasFailed()}});
}

nb::object toPython(const ProfileResult &result, ProfileBy by) {
  const CallProfile &profile = result.profile;
  return record("Profile", {{"function", result.function},
                            {"setup", result.setup},
                            {"call_us", profile.callMicros},
                            {"calls", profile.calls},
                            {"by", nameOf(by)},
                            {"rows", summarize(profile, by)},
                            {"roofs", profile.roofs},
                            {"stored", result.stored}});
}

nb::object toPython(const ReportResult &result) {
  return record("Report", {{"page", result.page}, {"json", result.json}});
}

} // namespace lowtune::python
