#include "db/Selection.h"

#include "core/Compiler.h"
#include "db/Query.h"

#include "llvm/Config/llvm-config.h"

#include <algorithm>

namespace lowtune {
namespace {

using namespace sql;

template <typename T>
bool differs(const std::optional<T> &wanted, const T &stored) {
  return wanted && *wanted != stored;
}

bool isCpu(const std::string &target) { return kindOfTarget(target) == TargetKind::Cpu; }

std::string withoutArchitecture(const std::string &processor) {
  return processor.substr(0, processor.rfind(" ("));
}

bool isOnDevice(const Wanted &wanted, const Setup &setup) {
  if (!differs(wanted.device, setup.device))
    return true;
  if (!isCpu(setup.target))
    return false;
  // The architecture is LLVM's word, and another LLVM may have another for the same processor.
  const std::string model = withoutArchitecture(setup.device);
  return model == *wanted.device ||
         (differs(wanted.llvm, setup.llvm) && model == withoutArchitecture(*wanted.device));
}

bool hasToolchain(const Wanted &wanted, const Setup &setup) {
  if (isCpu(wanted.target) != isCpu(setup.target))
    return !differs(wanted.llvm, setup.llvm) &&
           setup.loweringVersion == loweringVersion(kindOfTarget(setup.target));
  return !differs(wanted.llvm, setup.llvm) && !differs(wanted.ptxas, setup.ptxas) &&
         !differs(wanted.loweringVersion, setup.loweringVersion);
}

/// By the key of each task; empty where the config is not known.
using Configs = std::map<std::string, std::string>;

Configs storedConfigs(const SQLite::Database &db, std::int64_t program) {
  Configs configs;
  if (!db.tableExists("assembly_tasks"))
    return configs;
  SQLite::Statement row = query(db, R"(
      SELECT k.key, a.config FROM assembly_tasks a JOIN tasks k ON k.id = a.task_id
      WHERE a.program_id = ?)",
                                program);
  while (row.executeStep())
    configs[row.getColumn(0).getString()] = row.getColumn(1).getString();
  return configs;
}

/// Before schema 3 an assembly kept only a hash of its configs. It was made of the winners of its
/// day, so the latest one of a program has those of today's winners that are older than it.
Configs inferredConfigs(const SQLite::Database &db, std::int64_t program) {
  SQLite::Statement row = query(db, R"(
      SELECT k.key, iif(t.ended_at > r.ended_at, NULL, t.config)
      FROM programs p JOIN runs r ON r.id = p.run_id
      JOIN program_tasks pt ON pt.program_id = p.id JOIN tasks k ON k.id = pt.task_id
      LEFT JOIN winners w ON w.task_id = k.id AND w.setup_id = r.setup_id
      LEFT JOIN trials t ON t.id = w.trial_id
      WHERE p.id = ? AND NOT EXISTS (
        SELECT 1 FROM program_tasks later JOIN assemblies USING (program_id)
        JOIN programs lp ON lp.id = later.program_id JOIN runs lr ON lr.id = lp.run_id
        WHERE later.task_id = k.id AND lr.setup_id = r.setup_id
          AND (lp.file_hash, lp.function, lp.args) = (p.file_hash, p.function, p.args)
          AND (lr.started_at, lr.id) > (r.started_at, r.id)))",
                                program);
  Configs configs;
  while (row.executeStep())
    configs[row.getColumn(0).getString()] = row.getColumn(1).getString();
  return configs;
}

bool areChosen(const SQLite::Database &db, const Wanted &wanted, const Configs &configs) {
  return !configs.empty() && std::ranges::all_of(configs, [&](const auto &entry) {
    const std::optional<Winner> chosen = selectWinner(wanted, readWinners(db, entry.first)).winner;
    return chosen && chosen->config == entry.second;
  });
}

} // namespace

bool isSameTimer(const std::string &wanted, const std::string &stored) {
  return stored == wanted || (stored == "cupti" && wanted.starts_with("cupti-"));
}

Wanted wantedFor(const Setup &setup) {
  return {setup.target, setup.estimated,       setup.device,  setup.driver, setup.llvm,
          setup.ptxas,  setup.loweringVersion, setup.threads, setup.cache,  setup.timer};
}

Wanted wantedOnAnyCard(const Setup &setup) {
  return {.target = setup.target,
          .llvm = setup.llvm,
          .ptxas = orNull(setup.ptxas),
          .loweringVersion = setup.loweringVersion,
          .timer = orNull(setup.timer)};
}

Wanted wantedOfThisBuild(const std::string &target, bool estimated) {
  return {.target = target,
          .estimated = estimated,
          .llvm = LLVM_VERSION_STRING,
          .loweringVersion = loweringVersion(kindOfTarget(target))};
}

std::vector<Mismatch> mismatches(const Wanted &wanted, const Setup &setup) {
  std::vector<Mismatch> found;
  auto add = [&](Mismatch mismatch, bool holds) {
    if (holds)
      found.push_back(mismatch);
  };
  add(Mismatch::Target, setup.target != wanted.target);
  add(Mismatch::Evidence, setup.estimated != wanted.estimated);
  add(Mismatch::Device, found.empty() && !isNamedCpu(setup.target) && !isOnDevice(wanted, setup));
  const bool isSameMachine = found.empty();
  add(Mismatch::Threads,
      isCpu(wanted.target) && isCpu(setup.target) && differs(wanted.threads, setup.threads));
  add(Mismatch::Timer, isSameMachine && wanted.timer && !isSameTimer(*wanted.timer, setup.timer));
  add(Mismatch::Cache, isSameMachine && differs(wanted.cache, setup.cache));
  add(Mismatch::Driver, isSameMachine && differs(wanted.driver, setup.driver));
  add(Mismatch::Toolchain, !hasToolchain(wanted, setup));
  return found;
}

bool isStale(const Wanted &wanted, const Setup &setup) {
  // They come in the order of the enum. An upgrade may bring another timer or cache policy too.
  const std::vector<Mismatch> found = mismatches(wanted, setup);
  return !found.empty() && found.front() >= Mismatch::Timer && found.back() >= Mismatch::Driver;
}

std::string stalenessOf(const Wanted &wanted, const Setup &setup) {
  std::string text;
  auto compare = [&](const char *what, const auto &then, const auto &now) {
    auto shown = [](const auto &value) { return orNull(concat(value)).value_or("missing"); };
    if (differs(now, then))
      text += concat(text.empty() ? "" : "; ", what, " ", shown(then), ", now ", shown(*now));
  };
  compare("LLVM", setup.llvm, wanted.llvm);
  compare("lowering", setup.loweringVersion, wanted.loweringVersion);
  compare("ptxas", setup.ptxas, wanted.ptxas);
  compare("driver", setup.driver, wanted.driver);
  return text;
}

void Selection::addAlternative(Alternative alternative) {
  auto distance = [](const Alternative &other) { return other.mismatches.size(); };
  const auto place = std::ranges::upper_bound(alternatives, distance(alternative), {}, distance);
  alternatives.insert(place, std::move(alternative));
}

Selection selectWinner(const Wanted &wanted, std::vector<Winner> winners) {
  Selection selection;
  for (Winner &winner : winners) {
    if (std::vector<Mismatch> found = mismatches(wanted, winner.setup); !found.empty())
      selection.addAlternative({std::move(winner), std::move(found)});
    else if (!selection.winner ||
             (isOnDevice(wanted, winner.setup) && !isOnDevice(wanted, selection.winner->setup)))
      selection.winner = std::move(winner);
  }
  return selection;
}

std::optional<Assembly> selectAssembly(const SQLite::Database &db, const Wanted &wanted,
                                       const std::string &assemblyKey) {
  SQLite::Statement row =
      query(db, "SELECT * FROM v_assemblies WHERE assembly = ? ORDER BY started_at DESC, run DESC",
            assemblyKey);
  std::optional<Assembly> latest;
  while (row.executeStep()) {
    Assembly assembly = readAssembly(row);
    if (!mismatches(wanted, assembly.setup).empty())
      continue;
    if (assembly.comparison || assembly.check == Assembly::Check::Failed)
      return assembly;
    latest = latest.value_or(assembly);
  }
  return latest;
}

bool isVetoed(const SQLite::Database &db, const Wanted &wanted, const std::string &taskKey) {
  SQLite::Statement row = query(db, R"(
      SELECT a.program_id, a.key AS assembly, s.*
      FROM program_tasks pt JOIN assemblies a USING (program_id)
      JOIN programs p ON p.id = a.program_id JOIN runs r ON r.id = p.run_id
      JOIN setups s ON s.id = r.setup_id
      WHERE pt.task_id = (SELECT id FROM tasks WHERE key = ?)
        AND EXISTS (SELECT 1 FROM assemblies WHERE key = a.key AND status = 'failed'))",
                                taskKey);
  while (row.executeStep()) {
    const std::optional<Assembly> record =
        selectAssembly(db, wanted, row.getColumn("assembly").getString());
    if (!record || record->check != Assembly::Check::Failed ||
        !mismatches(wanted, readSetup(row)).empty())
      continue;
    const std::int64_t program = row.getColumn("program_id").getInt64();
    const Configs stored = storedConfigs(db, program);
    if (areChosen(db, wanted, stored.empty() ? inferredConfigs(db, program) : stored))
      return true;
  }
  return false;
}

} // namespace lowtune
