#include "api/Devices.h"
#include "api/Requests.h"
#include "api/experiment/Experiment.h"
#include "api/experiment/Sweep.h"
#include "core/GpuLimits.h"
#include "core/InputFile.h"
#include "core/recipe/RecipeCompiler.h"
#include "lowtune/Text.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <filesystem>
#include <set>

namespace lowtune {
namespace {

using Words = std::vector<std::string>;
using Entries = std::vector<std::pair<std::string, TomlValue>>;

/// A number of seconds, or a text such as "10m".
double secondsOf(const TomlValue &value) {
  const std::string typed = value.word();
  try {
    return parseSeconds(typed);
  } catch (const InputError &error) {
    value.refuse(value.key() + ": " + error.what());
  }
}

class Reader {
public:
  Reader(const toml::table &document, const std::string &path)
      : top(document, ""), folder(std::filesystem::path(path).parent_path()), inputs{.path = path} {
    allKeys = topKeys;
    for (const std::string &key : searchKeys)
      allKeys.push_back("search." + key);
    for (const std::string &key : measureKeys)
      allKeys.push_back("measure." + key);
    for (const std::string &key : slurmKeys)
      allKeys.push_back("slurm." + key);
  }

  Experiment read() {
    if (top["pipeline"])
      throw InputError(inputs.path +
                       ": is a recipe, not an experiment file; give it with --recipe");
    top.allowKeys(topKeys, allKeys);
    readMachine();
    readInputs();
    if (const auto table = top["search"])
      readSearch(*table);
    if (const auto table = top["measure"])
      readMeasure(*table);
    if (const auto table = top["slurm"])
      readSlurm(*table);
    for (const auto &[name, values] : entriesOf(top, "knobs")) {
      KnobLimit &limit = request.search.knobs.emplace_back(KnobLimit{name, {}, values.origin()});
      for (const TomlValue &value : values.items())
        limit.values.push_back(value.isFlag() ? (value.flag() ? "yes" : "no") : value.word());
    }
    request.experiment = std::make_shared<ExperimentInputs>(inputs);
    return {request, slurm};
  }

private:
  static Entries entriesOf(const TomlValue &table, const char *key) {
    return table[key] ? table[key]->entries() : Entries();
  }

  static std::string targetOf(const TomlValue &value) {
    if (!value.word().starts_with("cpu:")) {
      Words targets{"auto", "cpu", "cuda"};
      for (const GpuLimits &limits : knownGpus())
        targets.push_back(concat("cuda:sm_", limits.sm));
      return targets[value.oneOf(targets)];
    }
    try {
      return parseTarget(value.word()).name();
    } catch (const InputError &error) {
      value.refuse(error.what());
    }
  }

  void readMachine() {
    if (const auto value = top["target"])
      machine.target = targetOf(*value);
    if (const auto value = top["emulate"]) {
      machine.emulate = value->flag();
      if (machine.emulate && machine.namesCpu())
        value->refuse("emulate is for GPU code; leave it out, or set target = \"cuda\"");
    }
    if (const auto value = top["devices"]) {
      if (machine.emulate || machine.namesCpu())
        value->refuse("devices is for kernels that run on a GPU; leave it out");
      machine.devices.emplace();
      if (value->isList() || value->word() != "all")
        for (const TomlValue &item : value->items())
          machine.devices->ordinals.push_back(static_cast<int>(item.whole(0, mostDevices)));
    }
    if (const auto value = top["threads"])
      machine.threads = value->whole(1, mostThreads);
    if (const auto value = top["jobs"])
      request.jobs = value->whole(1, mostJobs);
    if (const auto value = top["precision"])
      request.precision = static_cast<Precision>(value->oneOf(precisionWords()));
    if (const auto value = top["db"])
      request.db = folder / value->text();
  }

  std::string recipeOf(const TomlValue &value) const {
    std::string name = value.text();
    if (name == stockRecipe || name == noRecipe)
      return name;
    if (!isRecipePath(name))
      value.refuse(
          concat("recipe takes \"stock\", \"none\", or a .toml or .mlir file, not '", name, "'"));
    return folder / name;
  }

  /// A table's own function, samples, weights, recipes, arguments and variables come after those at
  /// the top.
  InputGroup groupOf(const std::vector<TomlValue> &tables) {
    InputGroup group;
    Entries args, sweep;
    for (const TomlValue &table : tables) {
      if (const auto value = table["function"]) {
        group.function = value->text();
        group.functionOrigin = value->origin();
      }
      if (const auto paths = table["samples"]) {
        group.samples.clear();
        for (const TomlValue &path : paths->items())
          group.samples.push_back(folder / path.text());
      }
      if (const auto path = table["weights"])
        group.weights = folder / path->text();
      if (const auto names = table["recipe"]) {
        group.recipes.clear();
        for (const TomlValue &name : names->items())
          group.recipes.push_back(recipeOf(name));
      }
      llvm::append_range(args, entriesOf(table, "args"));
      llvm::append_range(sweep, entriesOf(table, "sweep"));
    }
    group.argumentSets = expandSweep(args, sweep);
    llvm::append_range(variables, sweep);
    for (const auto &[name, values] : args)
      group.argumentOrigins[name.substr(0, name.find('='))] = values.origin();
    for (const auto &[name, values] : args)
      for (const TomlValue &value : values.items()) {
        const std::string text = value.word();
        for (const llvm::StringRef part : llvm::drop_begin(llvm::split(text, '{')))
          usedVariables.insert(part.split('}').first.trim().str());
      }
    return group;
  }

  void readInputs() {
    inputs.common = groupOf({top});
    auto add = [&](InputGroup group, const TomlValue &paths) {
      for (const TomlValue &path : paths.items()) {
        if (path.text().empty())
          path.refuse("a path is empty");
        group.patterns.push_back({folder, path.text(), path.origin()});
      }
      inputs.groups.push_back(std::move(group));
    };
    if (const auto paths = top["inputs"])
      add(inputs.common, *paths);
    for (const TomlValue &table : top["input"] ? top["input"]->items() : std::vector<TomlValue>()) {
      if (!table.isTable())
        table.refuse("input takes tables, as in [[input]]; for paths, did you mean 'inputs'?");
      table.allowKeys({"path", "function", "args", "sweep", "samples", "recipe", "weights"},
                      allKeys);
      if (!table["path"])
        table.refuse("this [[input]] has no path");
      add(groupOf({top, table}), *table["path"]);
    }
    for (const auto &[name, values] : variables)
      if (!usedVariables.contains(name))
        values.refuse(concat("no argument uses the variable '", name,
                             "'; under [args], write it as in a = \"{", name, "}x64\""));
  }

  void readSearch(const TomlValue &table) {
    SearchSettings &search = request.search;
    table.allowKeys(searchKeys, allKeys);
    if (const auto value = table["strategy"])
      search.strategy = strategyNames()[value->oneOf(strategyNames())];
    if (const auto value = table["seed"])
      search.seed = value->whole(0, INT64_MAX);
    if (const auto value = table["trials"])
      search.trials = value->whole(1, mostTrials);
    if (const auto value = table["time"])
      search.time = Seconds(secondsOf(*value));
  }

  void readMeasure(const TomlValue &table) {
    Sampling &timing = request.search.timing;
    table.allowKeys(measureKeys, allKeys);
    if (const auto value = table["timer"])
      machine.timer = static_cast<GpuTimer>(value->oneOf(gpuTimerWords()));
    if (const auto value = table["counters"])
      request.counters = value->flag();
    if (const auto value = table["sample_time"]) {
      timing.seconds = secondsOf(*value);
      if (timing.seconds > mostSampleSeconds)
        value->refuse(concat("measure.sample_time is at most ", mostSampleSeconds,
                             " seconds; write milliseconds as \"30ms\""));
    }
    if (const auto value = table["min_samples"])
      timing.minSamples = static_cast<int>(value->whole(1, mostSamples));
    timing.maxSamples = std::max(timing.maxSamples, timing.minSamples);
    if (const auto value = table["max_samples"]) {
      timing.maxSamples =
          static_cast<int>(value->whole(table["min_samples"] ? timing.minSamples : 1, mostSamples));
      timing.minSamples = std::min(timing.minSamples, timing.maxSamples);
    }
    if (const auto value = table["hopeless"])
      request.search.hopeless = value->number(1);
  }

  void readSlurm(const TomlValue &table) {
    table.allowKeys(slurmKeys, allKeys);
    if (const auto value = table["shards"])
      slurm.shards = value->whole(1, mostShards);
    if (const auto value = table["sbatch"])
      for (const TomlValue &item : value->items())
        slurm.sbatch.push_back(item.text());
  }

  const Words topKeys{"inputs",  "input",     "function", "args",   "sweep",  "target", "emulate",
                      "threads", "precision", "db",       "jobs",   "knobs",  "search", "measure",
                      "devices", "slurm",     "samples",  "recipe", "weights"};
  const Words slurmKeys{"shards", "sbatch"};
  const Words searchKeys{"strategy", "seed", "trials", "time"};
  const Words measureKeys{"timer",       "counters",    "sample_time",
                          "min_samples", "max_samples", "hopeless"};
  Words allKeys;

  const TomlValue top;
  const std::filesystem::path folder;
  TuneRequest request;
  MachineOptions &machine = request.machine;
  SlurmOptions slurm;
  ExperimentInputs inputs;
  Entries variables;
  std::set<std::string> usedVariables;
};

} // namespace

Experiment parseExperiment(std::string_view text, const std::string &path) {
  return Reader(parseToml(text, path), path).read();
}

Experiment readExperiment(const std::string &path) {
  return parseExperiment(readInputFile(path, 16 * mebibyte)->getBuffer(), path);
}

} // namespace lowtune
