// Flags that several commands take.
#pragma once

#include "cli/Flags.h"
#include "lowtune/Tune.h"

namespace lowtune::cli {

Flags::Flag addFile(const Flags &flags, std::string &path);
void addDatabase(const Flags &flags, std::string &db);
void addJobs(const Flags &flags, std::optional<int> &jobs);
void addSeed(const Flags &flags, std::uint64_t &seed, const std::string &help);
void addStrategy(const Flags &flags, std::string &name);
Flags::Flag addFormat(const Flags &flags, const char *name, Format &format,
                      const std::string &help);
void addVariants(const Flags &flags, VariantOptions &variants);
void addMachine(const Flags &flags, MachineOptions &machine);
/// How a file is read and cut into tasks.
void addSource(const Flags &flags, Source &source, Precision &precision);
void addWeightsApart(const Flags &flags, bool &weightsApart);
/// What `run`, `emit` and `profile` share: all that says which code to build.
template <typename Request>
void addBuild(const Flags &flags, Request &request) {
  addVariants(flags, request.variants);
  addJobs(flags, request.jobs);
  addDatabase(flags, request.db);
  addMachine(flags, request.machine);
  addSource(flags, request.source, request.precision);
}
/// --model, --task and --csv, after --json.
void addQuery(const Flags &flags, std::string &model, std::string &task, bool &csv);

/// What `tune` and `submit` share.
void addTuning(const Flags &flags, TuneRequest &request);
/// Gives the flags their values again, over a request that was read from an experiment file.
void overrideExperiment(const Flags &flags, TuneRequest &request);

/// Nothing for "-", which is standard output. Throws InputError where JSON goes there too.
std::optional<std::string> outputFile(const std::string &path, bool json);

} // namespace lowtune::cli
