// The part of Database that holds whole programs.
#include "core/Json.h"
#include "core/recipe/RecipeTask.h"
#include "db/Connection.h"
#include "db/Database.h"
#include "db/Outline.h"
#include "db/Query.h"
#include "db/StoredFiles.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/JSON.h"

namespace lowtune {

using namespace sql;

/// An export of winners may have brought it without its text.
static std::int64_t addRecipe(const SQLite::Database &db, const std::string &text) {
  SQLite::Statement insert = query(db, R"(
      INSERT INTO recipes (hash, text) VALUES (?, ?)
      ON CONFLICT DO UPDATE SET text = excluded.text RETURNING id)",
                                   hashOfFile(text));
  insert.bindNoCopy(2, text.data(), static_cast<int>(text.size()));
  insert.executeStep();
  return insert.getColumn(0).getInt64();
}

/// The task whose one launch is all of a call, if there is one.
static const Task *loneTaskOf(const Program &program) {
  if (program.tasks.size() == 1 && program.tasks.front().recipe)
    return &program.tasks.front();
  const std::span<const Step> steps = program.plan.callSteps();
  const Launch *launch = steps.size() == 1 ? std::get_if<Launch>(&steps.front()) : nullptr;
  return launch ? &program.tasks[launch->kernel] : nullptr;
}

/// A task that was stored before its kind could be recognised, or without its source, gets it now.
static void addTask(const SQLite::Database &db, const Task &task, const Outline &outline,
                    std::optional<std::int64_t> recipe) {
  const Computation &computation = task.computation;
  query(db, R"(
      INSERT INTO tasks (key, summary, precision, operations, source, structure, parallel_extents,
                         inner_extents, flops, bytes, kind, form, element, shape, inner_shape,
                         recipe_id)
      VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
      ON CONFLICT DO UPDATE SET kind = excluded.kind, source = excluded.source,
                                recipe_id = excluded.recipe_id)",
        task.key, task.summary, nameOf(task.precision), task.operations, task.source,
        outline.structure, printNumbers(outline.parallelExtents),
        printNumbers(outline.innerExtents), field(task.demand, &Demand::flops),
        field(task.demand, &Demand::bytes), std::string(nameOf(computation.kind)),
        std::string(nameOf(computation.form)), std::string(nameOf(computation.element)),
        printNumbers(computation.extents), printNumbers(computation.innerExtents), recipe)
      .exec();
}

std::int64_t Database::addProgram(const Run &run, const std::string &file, const Program &program,
                                  const std::vector<std::string> &arguments,
                                  const std::string &fileHash, const std::string &key) {
  // Readers of the views expect UTF-8, which a file's name need not be.
  auto asUtf8 = [](const std::string &text) { return jsonText(text).getAsString()->str(); };
  const RecipeTask *recipe = program.tasks.empty() ? nullptr : program.tasks.front().recipe.get();
  const std::string list = llvm::formatv("{0}", llvm::json::Value(jsonTexts(arguments)));
  std::int64_t id = 0;
  write([&] {
    const std::optional<std::int64_t> recipeId =
        recipe ? std::optional(addRecipe(*db, recipe->recipe.text)) : std::nullopt;
    for (auto [t, task] : llvm::enumerate(program.tasks))
      addTask(*db, task, outlineOf(program, t), recipeId);
    const Task *lone = loneTaskOf(program);
    id = queryId(*db, R"(
        INSERT INTO programs (run_id, path, function, args, file_hash, recipe_id, recipe,
                              lone_task_id, alternatives, program_key)
        VALUES (?, ?, ?, ?, ?, ?, ?, (SELECT id FROM tasks WHERE key = ?), ?, ?) RETURNING id)",
                 run.id, asUtf8(file), program.signature.name, list, fileHash, recipeId,
                 orNull(recipe ? asUtf8(recipe->recipe.path) : ""), orNull(lone ? lone->key : ""),
                 when(!recipe, program.partition), when(!recipe, key));
    for (const Task &task : program.tasks) {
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
    query(*db, R"(
        INSERT INTO assemblies (program_id, key, status, reference, as_written_us)
        VALUES (?, ?, ?, ?, ?))",
          program, assembly.key, nameOf(assembly.check),
          orNull(assembly.reference ? nameOf(*assembly.reference) : ""), assembly.asWrittenMicros)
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

std::vector<SideBySide> Database::sideBySide(const ProgramFilter &filter) const try {
  watch();
  return db ? readSideBySide(*db, filter) : std::vector<SideBySide>();
} catch (const SQLite::Exception &error) {
  explain(error, path);
}

} // namespace lowtune
