// The part of Database that holds whole programs.
#include "core/Json.h"
#include "db/Connection.h"
#include "db/Database.h"
#include "db/Outline.h"
#include "db/Query.h"
#include "db/StoredFiles.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/JSON.h"

namespace lowtune {

using namespace sql;

/// A task that was stored before its kind could be recognised, or without its source, gets it now.
static void addTask(const SQLite::Database &db, const Task &task, const Outline &outline) {
  const Computation &computation = task.computation;
  query(db, R"(
      INSERT INTO tasks (key, summary, precision, operations, source, structure, parallel_extents,
                         inner_extents, flops, bytes, kind, form, element, shape, inner_shape)
      VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
      ON CONFLICT DO UPDATE SET kind = excluded.kind, source = excluded.source)",
        task.key, task.summary, nameOf(task.precision), task.operations, task.source,
        outline.structure, printNumbers(outline.parallelExtents),
        printNumbers(outline.innerExtents), field(task.demand, &Demand::flops),
        field(task.demand, &Demand::bytes), std::string(nameOf(computation.kind)),
        std::string(nameOf(computation.form)), std::string(nameOf(computation.element)),
        printNumbers(computation.extents), printNumbers(computation.innerExtents))
      .exec();
}

std::int64_t Database::addProgram(const Run &run, const std::string &file, const Program &program,
                                  const std::vector<std::string> &arguments,
                                  const std::string &fileHash) {
  // Readers of the views expect UTF-8, which a file's name need not be.
  const std::string name = jsonText(file).getAsString()->str();
  const std::string list = llvm::formatv("{0}", llvm::json::Value(jsonTexts(arguments)));
  std::int64_t id = 0;
  write([&] {
    id = queryId(*db, R"(
        INSERT INTO programs (run_id, path, function, args, file_hash) VALUES (?, ?, ?, ?, ?)
        RETURNING id)",
                 run.id, name, program.signature.name, list, fileHash);
    for (auto [t, task] : llvm::enumerate(program.tasks)) {
      addTask(*db, task, outlineOf(program, t));
      query(*db, "INSERT INTO program_tasks (task_id, program_id, count) VALUES (?, ?, ?)",
            idOfTask(*db, task.key), id, task.count)
          .exec();
      keep("program_tasks",
           concat("task_id = ", idOfTask(*db, task.key), " AND program_id = ", id));
    }
    omitIfAbsent(*db, fileHash);
    keep("programs", concat("id = ", id));
  });
  return id;
}

void Database::addAssembly(std::int64_t program, const Assembly &assembly) {
  write([&] {
    query(*db, "INSERT INTO assemblies (program_id, key, status, reference) VALUES (?, ?, ?, ?)",
          program, assembly.key, nameOf(assembly.check),
          orNull(assembly.reference ? nameOf(*assembly.reference) : ""))
        .exec();
    for (const auto &[taskKey, config] : assembly.configs)
      query(*db, "INSERT INTO assembly_tasks (program_id, task_id, config) VALUES (?, ?, ?)",
            program, idOfTask(*db, taskKey), config)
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
    keep("assemblies", concat("program_id = ", program));
    keep("assembly_tasks", concat("program_id = ", program));
  });
}

std::optional<Assembly> Database::assembly(const Wanted &wanted, const std::string &key) const try {
  return db ? selectAssembly(*db, wanted, key) : std::nullopt;
} catch (const SQLite::Exception &error) {
  explain(error, path);
}

} // namespace lowtune
