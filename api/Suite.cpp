#include "api/Suite.h"

#include "api/PartitionSearch.h"
#include "api/ProgramCheck.h"
#include "api/Requests.h"
#include "api/Samples.h"
#include "api/Shard.h"
#include "api/SharedConstants.h"
#include "api/experiment/Experiment.h"
#include "api/experiment/KnobLimits.h"
#include "core/Json.h"
#include "core/Memory.h"
#include "db/StoredFiles.h"
#include "lowtune/Text.h"

#include <filesystem>

namespace lowtune {

namespace json = llvm::json;

Suite::Suite(const TuneRequest &request, const std::vector<Source> &sources, const Target &target,
             Frontend &frontend, const PartitionSearch &partitions)
    : frontend(frontend) {
  for (const Source &source : sources) {
    frontend.contentsOf(source); // What is stored must be what was imported.
    try {
      SampledProgram loaded =
          loadWithSamples(frontend, source, request.precision, request.search.seed);
      members.push_back({source, std::move(loaded.program), std::move(loaded.samples)});
      members.back().source.arguments = std::move(loaded.arguments);
    } catch (const InputError &error) {
      throw InputError(withOrigin(request, source, error.what()));
    }
  }
  partitions.choose(members);
  std::vector<Program> programs;
  programs.reserve(members.size());
  for (const Member &member : members)
    programs.push_back({.tasks = member.program.tasks});
  const std::set<std::string> keys = keysOf(request.shard.value_or(Shard()), programs);
  for (Member &member : members) {
    addTasks(member, keys, target);
    shareConstants(member.program.plan);
  }
  checkNarrowing(request.search.knobs);
}

void Suite::addTasks(const Member &member, const std::set<std::string> &keys,
                     const Target &target) {
  for (const Task &task : member.program.tasks) {
    if (!keys.contains(task.key))
      continue;
    throwIfCancelled();
    if (const auto why = whyTooLarge(externalBytes(task.buffers), copiesToTune))
      throw InputError(concat(member.source.label(), ": the buffers of its task '",
                              titleOf(task.computation), "' ", *why, "; use smaller shapes"));
    const auto [position, isNew] = positions.try_emplace(task.key, entries.size());
    if (isNew)
      entries.push_back({task, 0, usableSpaceOf(task, target)});
    else
      entries[position->second].task.count += task.count;
    entries[position->second].launchesPerCall += launchesPerCall(member.program, task);
  }
}

std::optional<std::size_t> Suite::find(const Task &task) const {
  const auto found = positions.find(task.key);
  return found == positions.end() ? std::nullopt : std::optional(found->second);
}

void Suite::checkNarrowing(const std::vector<KnobLimit> &limits) const {
  if (limits.empty())
    return;
  for (const Entry &entry : entries) {
    if (!narrow(entry.space, limits))
      throw InputError(concat(limits.front().origin, ": these knobs leave ", nameOf(entry.task),
                              " no legal config; allow more values"));
    for (const std::string &knob : unmetLimits(limits, entry.space))
      note(concat(nameOf(entry.task), " has none of the values asked for ", knob,
                  ", so it keeps its own"));
  }
}

static json::Object settingsOf(const TuneRequest &request) {
  const SearchSettings &search = request.search;
  return json::Object{
      {"version", version()},
      {"function", jsonText(request.function)},
      {"args", jsonTexts(request.arguments)},
      {"precision", nameOf(request.precision)},
      {"search", search.strategy},
      {"seed", search.seed},
      {"trials", search.trials},
      {"time_s", search.time ? json::Value(search.time->count()) : json::Value(nullptr)},
      {"shard", request.shard
                    ? json::Value(concat(request.shard->number, "/", request.shard->count))
                    : json::Value(nullptr)},
      {"jobs", request.jobs}};
}

Suite::Stored Suite::store(Database &database, const Setup &setup, const TuneRequest &request) {
  // The programs of a sweep share their file.
  std::map<const char *, std::string> hashes;
  auto hashOf = [&](const Source &source) {
    const std::string_view contents = frontend.contentsOf(source);
    if (!hashes.contains(contents.data()))
      hashes[contents.data()] =
          request.storeInputs ? database.addFile(contents) : hashOfFile(contents);
    return hashes[contents.data()];
  };
  json::Array programs, paths;
  for (const Member &member : members) {
    const Source &source = member.source;
    programs.push_back(json::Object{{"file_hash", hashOf(source)},
                                    {"function", jsonText(source.function)},
                                    {"args", jsonTexts(source.arguments)}});
    if (!source.recipe.empty())
      programs.back().getAsObject()->try_emplace("recipe", jsonText(source.recipe));
    paths.push_back(jsonText(source.path));
  }
  json::Object settings = settingsOf(request);
  settings["programs"] = std::move(programs);
  settings["files"] = std::move(paths);
  Stored stored{.run = database.beginRun(setup, formatJson(std::move(settings)),
                                         printExperiment(request, {}))};
  for (const auto &[source, program, samples, key, contests] : members) {
    const std::string path =
        source.contents ? source.path
                        : std::filesystem::absolute(source.path).lexically_normal().string();
    stored.programIds.push_back(
        database.addProgram(stored.run, path, program, source.arguments, hashOf(source), key));
    for (const Contest &contest : contests)
      database.addContest(stored.run, stored.programIds.back(), contest);
  }
  frontend.forgetContents();
  return stored;
}

} // namespace lowtune
