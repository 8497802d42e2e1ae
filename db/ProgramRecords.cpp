#include "db/ProgramRecords.h"

#include "db/Partitions.h"
#include "db/Query.h"
#include "db/Selection.h"

#include <set>

namespace lowtune {
namespace {

using namespace sql;

/// What all edits of a program share.
using Identity =
    std::tuple<std::string, std::string, std::set<std::string>, std::string, Precision>;

Identity identityOf(const ProgramRecord &program) {
  const Source &source = program.source;
  return {source.path,
          source.function,
          {source.arguments.begin(), source.arguments.end()},
          source.recipe,
          program.precision};
}

ProgramRecord readRecord(const SQLite::Database &db, const SQLite::Statement &row) {
  ProgramRecord program{readProgram(db, row), readPrecision(row),
                        row.getColumn("run_id").getInt64(), row.getColumn("uid").getString(),
                        row.getColumn("is_excerpt").getInt() != 0};
  program.loneTask = row.getColumn("lone_task").getString();
  if (!row.isColumnNull("assembly"))
    program.assembly = readAssembly(row);
  return program;
}

/// `positions` gives the place in `programs` of each program's id.
void readLaunches(const SQLite::Database &db, const std::map<std::int64_t, std::size_t> &positions,
                  std::vector<ProgramRecord> &programs) {
  SQLite::Statement row(db, R"(
      SELECT program_id, key, count FROM program_tasks JOIN tasks k ON k.id = task_id)");
  while (row.executeStep())
    if (const auto found = positions.find(row.getColumn(0).getInt64()); found != positions.end())
      programs[found->second].launches[row.getColumn(1).getString()] = row.getColumn(2).getInt64();
}

void takeRecordThatCounts(const SQLite::Database &db, Assembly &assembly) {
  const std::optional<Assembly> counting =
      selectAssembly(db, wantedFor(assembly.setup), assembly.key);
  if (counting && counting->setup == assembly.setup)
    assembly = *counting;
}

} // namespace

std::vector<ProgramRecord> readPrograms(const SQLite::Database &db, const Setup &setup,
                                        std::optional<std::int64_t> run) {
  SQLite::Statement row = query(db, R"(
      SELECT p.id AS program, p.run_id, p.path, p.function, p.args, p.file_hash, p.recipe,
             p.recipe_id, p.alternatives, r.uid, s.*, a.key AS assembly, a.status AS check_status, a.*,
             (SELECT key FROM tasks WHERE id = p.lone_task_id) AS lone_task,
             iif(json_valid(r.settings), r.settings ->> 'precision', NULL) AS precision,
             iif(json_valid(r.settings), r.settings ->> 'winners_only', 0) AS is_excerpt
      FROM programs p JOIN runs r ON r.id = p.run_id JOIN setups s ON s.id = r.setup_id
      LEFT JOIN assemblies a ON a.program_id = p.id
      WHERE s.id = ? AND r.id = coalesce(?, r.id) ORDER BY r.started_at DESC, r.id DESC, p.id)",
                                idOfSetup(db, setup), run);
  std::vector<ProgramRecord> programs;
  std::map<Identity, std::size_t> byIdentity;
  std::map<std::int64_t, std::size_t> byId;
  const std::set<std::int64_t> overruled = run ? std::set<std::int64_t>() : overruledPrograms(db);
  while (row.executeStep()) {
    if (overruled.contains(row.getColumn("program").getInt64()))
      continue;
    ProgramRecord program = readRecord(db, row);
    const auto [found, isNew] = byIdentity.emplace(identityOf(program), programs.size());
    if (isNew) {
      byId[row.getColumn("program").getInt64()] = programs.size();
      programs.push_back(std::move(program));
    } else if (ProgramRecord &later = programs[found->second];
               !later.assembly && later.fileHash == program.fileHash &&
               later.source.recipeContents == program.source.recipeContents &&
               later.source.alternatives == program.source.alternatives) {
      later.assembly = std::move(program.assembly);
    }
  }
  readLaunches(db, byId, programs);
  for (ProgramRecord &program : programs)
    if (!run && program.assembly)
      takeRecordThatCounts(db, *program.assembly);
  return programs;
}

} // namespace lowtune
