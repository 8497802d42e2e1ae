#include "Queries.h"

#include "Fields.h"
#include "Results.h"

namespace lowtune::python {
namespace {

using Texts = std::vector<std::string>;

void readSearch(const Fields &fields, SearchSettings &search) {
  fields.read("search", search.strategy);
  fields.read("seed", search.seed);
  fields.read("trials", search.trials);
  if (nb::isinstance<nb::str>(fields["time"]))
    search.time = Seconds(parseSeconds(*fields.get<std::string>("time")));
  else if (const auto seconds = fields.get<double>("time"))
    search.time = Seconds(*seconds);
  for (const std::string &limit : fields.get<Texts>("knobs").value_or(Texts()))
    addKnobLimit(search.knobs, limit);
  if (const auto line = fields.get<std::string>("alternatives"); line && !line->empty())
    pinAlternatives(search.knobs, *line);
}

TuneRequest tuneRequest(const Fields &fields) {
  const auto config = fields.get<std::string>("config");
  TuneRequest request = config ? readExperiment(*config).tune : TuneRequest();
  for (const nb::handle source : fields["sources"])
    request.sources.push_back(toSource(source));
  fields.read("function", request.function);
  fields.read("args", request.arguments);
  fields.readPrecision(request.precision);
  fields.read("db", request.db);
  request.machine = fields.machine(request.machine);
  readSearch(fields, request.search);
  fields.read("jobs", request.jobs);
  fields.read("counters", request.counters);
  if (const auto shard = fields.get<std::string>("shard"))
    request.shard = parseShard(*shard);
  fields.read("output_dir", request.outputFolder);
  fields.choose<Format>("emit", {"mlir", "ptx", "cubin", "so", "llvm", "asm", "recipe"},
                        request.format);
  fields.read("store_inputs", request.storeInputs);
  fields.read("inputs", request.samples);
  fields.read("recipe", request.recipe);
  fields.read("weights", request.weights);
  fields.read("weights_apart", request.weightsApart);
  return request;
}

BestRequest bestRequest(const Fields &fields) {
  BestRequest request{.machine = fields.machine()};
  if (!fields["source"].is_none())
    fields.read("alternatives", request.source.emplace(toSource(fields["source"])).alternatives);
  fields.readPrecision(request.precision);
  fields.read("db", request.db);
  fields.read("model", request.model);
  fields.read("task", request.task);
  fields.read("device", request.device);
  fields.read("run", request.run);
  fields.read("top", request.top);
  fields.read("stale", request.stale);
  fields.read("nearest", request.nearest);
  return request;
}

CompareRequest compareRequest(const Fields &fields) {
  CompareRequest request{.machine = fields.machine()};
  auto readSide = [&](const char *name, std::int64_t &run, std::string &db) {
    return nb::isinstance<nb::int_>(fields[name]) ? fields.read(name, run) : fields.read(name, db);
  };
  readSide("first", request.first, request.firstDb);
  readSide("second", request.second, request.secondDb);
  if (const auto limit = fields.get<std::string>("fail_if_slower"))
    request.failIfSlower = parsePercentage(*limit);
  fields.read("retime", request.retime);
  fields.read("jobs", request.jobs);
  fields.read("device", request.device);
  fields.readPrecision(request.precision);
  fields.read("db", request.db);
  fields.read("model", request.model);
  fields.read("task", request.task);
  return request;
}

ReportRequest reportRequest(const Fields &fields) {
  ReportRequest request;
  fields.read("db", request.db);
  fields.read("runs", request.runs);
  fields.read("output", request.output);
  return request;
}

ProfileRequest profileRequest(const Fields &fields) {
  ProfileRequest request{.source = toSource(fields["source"]), .machine = fields.machine()};
  fields.read("inputs", request.source.samples);
  fields.read("alternatives", request.source.alternatives);
  fields.readPrecision(request.precision);
  fields.read("db", request.db);
  fields.read("variants", request.variants.which);
  fields.read("seed", request.variants.seed);
  fields.read("jobs", request.jobs);
  return request;
}

nb::object askForProfile(const Control &control, const nb::kwargs &given) {
  const Fields fields(given);
  const ProfileRequest request = profileRequest(fields);
  std::optional<ProfileBy> by;
  fields.choose<ProfileBy>("by", {"line", "layer", "task", "kind"}, by);
  const ProfileResult result = withoutGil([&] { return profile(request, control); });
  return toPython(result, by.value_or(usualGrouping(result.profile)));
}

template <auto requestOf, auto answer>
nb::object ask(const Control &control, const nb::kwargs &given) {
  const auto request = requestOf(Fields(given));
  return toPython(withoutGil([&] { return answer(request, control); }));
}

} // namespace

void bindQueries(nb::module_ &module) {
  module.def("tune", &ask<tuneRequest, tune>);
  module.def("best", &ask<bestRequest, best>);
  module.def("compare", &ask<compareRequest, compare>);
  module.def("profile", &askForProfile);
  module.def("report", &ask<reportRequest, makeReport>);
}

} // namespace lowtune::python
