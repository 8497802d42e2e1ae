// The part of Database that holds whole programs.
#include "db/Connection.h"
#include "db/Database.h"
#include "db/Outline.h"
#include "db/Query.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/JSON.h"

#include <array>

namespace lowtune {
namespace {

using namespace sql;

constexpr std::array verdictNames{"faster", "tie", "slower"};
constexpr std::array checkNames{"passed", "skipped", "failed"};
constexpr std::array referenceNames{"original", "all_default"};

template <typename Enum, typename Names>
std::optional<Enum> named(const Names &names, const SQLite::Column &column) {
  const auto *found = llvm::find(names, column.getString());
  return when(found != names.end(), static_cast<Enum>(found - names.begin()));
}

} // namespace

Assembly sql::readAssembly(const SQLite::Statement &row) {
  Assembly assembly{.key = row.getColumn("assembly").getString(),
                    .setup = readSetup(row),
                    .check = named<Assembly::Check>(checkNames, row.getColumn("check_status"))
                                 .value_or(Assembly::Check::Skipped),
                    .reference =
                        named<Assembly::Reference>(referenceNames, row.getColumn("reference"))};
  if (const auto verdict = named<Comparison::Verdict>(verdictNames, row.getColumn("verdict")))
    assembly.comparison = {*verdict,
                           row.getColumn("rounds").getInt(),
                           row.getColumn("tuned_us").getDouble(),
                           row.getColumn("all_default_us").getDouble(),
                           readInterval(row, "tuned"),
                           readInterval(row, "all_default"),
                           row.getColumn("program_timer").getString()};
  return assembly;
}

const char *nameOf(Comparison::Verdict verdict) { return verdictNames[static_cast<int>(verdict)]; }
const char *nameOf(Assembly::Check check) { return checkNames[static_cast<int>(check)]; }
const char *nameOf(Assembly::Reference reference) {
  return referenceNames[static_cast<int>(reference)];
}

/// Readers of the views expect UTF-8, which a file's name need not be.
static std::string asText(const std::string &name) {
  return llvm::json::isUTF8(name) ? name : llvm::json::fixUTF8(name);
}

std::int64_t Database::addProgram(const Run &run, const std::string &file, const Program &program,
                                  const std::vector<std::string> &arguments,
                                  const std::string &fileHash) {
  llvm::json::Array list;
  for (const std::string &argument : arguments)
    list.push_back(asText(argument));
  std::int64_t id = 0;
  write([&] {
    id = queryId(*db, R"(
        INSERT INTO programs (run_id, path, function, args, file_hash) VALUES (?, ?, ?, ?, ?)
        RETURNING id)",
                 run.id, asText(file), program.signature.name,
                 llvm::formatv("{0}", llvm::json::Value(std::move(list))).str(), fileHash);
    for (auto [t, task] : llvm::enumerate(program.tasks)) {
      const Outline outline = outlineOf(program, t);
      query(*db, R"(
          INSERT INTO tasks (key, summary, precision, operations, source, kind, structure,
                             parallel_extents, inner_extents, flops, bytes)
          VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING)",
            task.key, task.summary, nameOf(task.precision), task.operations, task.source,
            outline.kind, outline.structure, printNumbers(outline.parallelExtents),
            printNumbers(outline.innerExtents), field(task.demand, &Demand::flops),
            field(task.demand, &Demand::bytes))
          .exec();
      query(*db, "INSERT INTO program_tasks (task_id, program_id, count) VALUES (?, ?, ?)",
            idOfTask(*db, task.key), id, task.count)
          .exec();
    }
  });
  return id;
}

void Database::addAssembly(std::int64_t program, const Assembly &assembly) {
  write([&] {
    query(*db, "INSERT INTO assemblies (program_id, key, status, reference) VALUES (?, ?, ?, ?)",
          program, assembly.key, nameOf(assembly.check),
          orNull(assembly.reference ? nameOf(*assembly.reference) : ""))
        .exec();
    if (const std::optional<Comparison> &times = assembly.comparison)
      query(*db, R"(
          UPDATE assemblies SET verdict = ?, rounds = ?, tuned_us = ?, tuned_low_us = ?,
            tuned_high_us = ?, all_default_us = ?, all_default_low_us = ?, all_default_high_us = ?,
            program_timer = ?
          WHERE program_id = ?)",
            nameOf(times->verdict), times->rounds, times->tunedMicros,
            field(times->tunedInterval, &Interval::low),
            field(times->tunedInterval, &Interval::high), times->defaultMicros,
            field(times->defaultInterval, &Interval::low),
            field(times->defaultInterval, &Interval::high), orNull(times->timer), program)
          .exec();
  });
}

std::vector<Assembly> Database::assemblies(const std::string &key) const try {
  std::vector<Assembly> found;
  if (!db)
    return found;
  SQLite::Statement rows = query(
      *db, "SELECT * FROM v_assemblies WHERE assembly = ? ORDER BY started_at DESC, run DESC", key);
  while (rows.executeStep())
    found.push_back(readAssembly(rows));
  return found;
} catch (const SQLite::Exception &error) {
  explain(error, path);
}

} // namespace lowtune
