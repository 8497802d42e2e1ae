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
/// How a file is read.
void addImport(const Flags &flags, std::string &function, std::vector<std::string> &arguments,
               Precision &precision);
void addWeights(const Flags &flags, std::string &weights);
void addWeightsApart(const Flags &flags, bool &weightsApart);
void addRecipe(const Flags &flags, std::string &recipe);
/// --model, --task and --csv, after --json.
void addQuery(const Flags &flags, std::string &model, std::string &task, bool &csv);

/// What `tune` and `submit` share.
void addTuning(const Flags &flags, TuneRequest &request);
/// Gives the flags their values again, over a request that was read from an experiment file.
void overrideExperiment(const Flags &flags, TuneRequest &request);

/// Nothing for "-", which is standard output. Throws InputError where JSON goes there too.
std::optional<std::string> outputFile(const std::string &path, bool json);

} // namespace lowtune::cli
