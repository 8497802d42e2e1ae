#include "cli/CommonFlags.h"

#include "core/Error.h"
#include "lowtune/Text.h"

namespace lowtune::cli {

Flags::Flag addFile(const Flags &flags, std::string &path) {
  return flags.text("FILE", "", path, "An MLIR file, as text or bytecode");
}

void addDatabase(const Flags &flags, std::string &db) {
  flags.text("--db", "PATH", db, concat("The database (default ", defaultDatabase, ")"));
}

void addJobs(const Flags &flags, std::optional<int> &jobs) {
  flags.count("--jobs", jobs, mostJobs, "Compile workers (default: the cores, up to 16)");
}

void addSeed(const Flags &flags, std::uint64_t &seed, const std::string &help) {
  flags.add("--seed", "S", help + " (default 0)", [&seed](const std::string &value) {
    seed = Flags::parseWhole("--seed", value, 0, INT64_MAX);
  });
}

void addStrategy(const Flags &flags, std::string &name) {
  flags.text("--search", "", name, "The strategy (default " + name + ")").oneOf(strategyNames());
}

Flags::Flag addFormat(const Flags &flags, const char *name, Format &format,
                      const std::string &help) {
  return flags.choice<Format>(name, format, {"mlir", "ptx", "cubin", "so", "llvm", "asm", "recipe"},
                              help);
}

void addVariants(const Flags &flags, VariantOptions &variants) {
  flags
      .list("--variant", "WHICH", variants.which,
            "best (the default), nearest, default, random or a config; KEY:WHICH for one task; "
            "repeatable")
      .oneAtATime();
  addSeed(flags, variants.seed, "Seed of --variant random");
}

void addMachine(const Flags &flags, MachineOptions &machine) {
  flags.text("--target", "NAME", machine.target,
             "auto (the default), cpu, cpu:x86-64-v3, cuda or cuda:sm_90");
  flags.toggle("--emulate", machine.emulate,
               "Emulate the GPU: checks and estimates, no measurements");
  flags.choice<GpuTimer>(
      "--timer", machine.timer, gpuTimerWords(),
      "What times GPU kernels; auto takes CUPTI where it works, else CUDA events");
  flags.count("--threads", machine.threads, mostThreads,
              "Threads of CPU kernels (default: the available cores)");
}

static void addImport(const Flags &flags, std::string &function,
                      std::vector<std::string> &arguments, Precision &precision) {
  flags.text("--function", "NAME", function, "The entry function, where there are several");
  flags
      .list("--arg", "NAME=VALUE", arguments,
            "An argument's shape (a=4x30), value (n=200) or integer range (ids=0..49); repeatable")
      .oneAtATime();
  flags.choice<Precision>(
      "--precision", precision, precisionWords(),
      "strict keeps the order of float sums and fuses nothing; tf32 allows TF32; "
      "relaxed also allows Winograd");
}

static void addWeights(const Flags &flags, std::string &weights) {
  flags
      .text("--weights", "FILE", weights,
            "A safetensors file, for the constants that the input names and does not hold")
      .notEmpty();
}

void addWeightsApart(const Flags &flags, bool &weightsApart) {
  flags.toggle("--weights-apart", weightsApart,
               "A shared library maps its weights from a safetensors file beside it");
}

static void addRecipe(const Flags &flags, std::string &recipe) {
  flags
      .text("--recipe", "RECIPE", recipe,
            "Lower with MLIR's passes in place of lowtune's schedules: stock, PIPELINE.toml or "
            "SCRIPT.mlir")
      .notEmpty();
}

static void addAlternatives(const Flags &flags,
                            const std::function<void(const std::string &)> &take) {
  flags
      .add("--alternatives", "CONFIG",
           "Choices above tasks (fuse_attention=no), in place of the measured ones", take)
      .notEmpty();
}

void addSource(const Flags &flags, Source &source, Precision &precision) {
  addRecipe(flags, source.recipe);
  addAlternatives(flags, [&source](const std::string &line) { source.alternatives = line; });
  addWeights(flags, source.weights);
  addImport(flags, source.function, source.arguments, precision);
}

void addQuery(const Flags &flags, std::string &model, std::string &task, bool &csv) {
  flags.text("--model", "NAME", model, "Only the tasks of this tuned file or function");
  flags.text("--task", "KEY", task, "Only the tasks whose key starts with this");
  flags.toggle("--csv", csv, "Print CSV").excludes({"--json"});
}

void addTuning(const Flags &flags, TuneRequest &request) {
  SearchSettings &search = request.search;
  flags
      .addMany(
          "--knob", "NAME=VALUES",
          "Search only these values of a knob (tile0=16,32); '*=default' pins the rest; repeatable",
          [&search](const std::string &text) { addKnobLimit(search.knobs, text); })
      .oneAtATime();
  flags.count("--trials", search.trials, mostTrials,
              concat("Trials per task, stored ones included (default ", defaultTrials,
                     " unless --time is given)"));
  flags.add("--time", "TIME", "Time for all tasks together, or for each shard: 90s, 10m, 1h30m",
            [&search](const std::string &text) { search.time = Seconds(parseSeconds(text)); });
  addStrategy(flags, search.strategy);
  flags.add("--devices", "LIST", "The GPUs to measure on: all, or numbers as in 0,2 (default 0)",
            [&request](const std::string &text) { request.machine.devices = parseDevices(text); });
  flags.toggle("--counters", request.counters,
               "Collect the GPU's hardware counters for the finalists");
  flags.list("--input", "A.npy", request.samples,
             "Check and time each whole program on these arrays, one for each argument");
  addSeed(flags, search.seed, "Seed of the search and the test data");
  addJobs(flags, request.jobs);
  addDatabase(flags, request.db);
  addMachine(flags, request.machine);
  addRecipe(flags, request.recipe);
  addAlternatives(flags,
                  [&search](const std::string &line) { pinAlternatives(search.knobs, line); });
  addWeights(flags, request.weights);
  addImport(flags, request.function, request.arguments, request.precision);
}

void overrideExperiment(const Flags &flags, TuneRequest &request) {
  flags.parseAgain();
  // What the file says of its GPU lapses where the flags move the kernels off that.
  MachineOptions &machine = request.machine;
  if (machine.namesCpu() && !flags.isGiven("--emulate"))
    machine.emulate = false;
  if (!machine.namesCpu() && !machine.emulate)
    return;
  if (!flags.isGiven("--timer"))
    machine.timer = GpuTimer::Automatic;
  if (!flags.isGiven("--devices"))
    machine.devices.reset();
}

std::optional<std::string> outputFile(const std::string &path, bool json) {
  if (path != "-")
    return path;
  if (json)
    throw InputError("-o - and --json both take standard output; give -o a file");
  return std::nullopt;
}

} // namespace lowtune::cli
