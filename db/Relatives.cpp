// The part of Database that finds what is known of tasks like a given one.
#include "db/Connection.h"
#include "db/Database.h"
#include "db/Query.h"

#include <algorithm>
#include <map>

namespace lowtune {

using namespace sql;

static Outline readOutline(const SQLite::Statement &row) {
  auto text = [&](const char *name) { return row.getColumn(name).getString(); };
  return {readForm(row),
          readElement(row),
          text("structure"),
          parseNumbers(text("parallel_extents")),
          parseNumbers(text("inner_extents")),
          text("recipe_hash")};
}

Outline Database::outline(const std::string &taskKey) const try {
  watch();
  SQLite::Statement row = query(*db, R"(
      SELECT k.*, c.hash AS recipe_hash FROM tasks k LEFT JOIN recipes c ON c.id = k.recipe_id
      WHERE k.key = ?)",
                                taskKey);
  row.executeStep();
  return readOutline(row);
} catch (const SQLite::Exception &error) {
  explain(error, path);
}

std::vector<Relative> Database::relatives(const Outline &outline, const Handicap &handicap,
                                          std::size_t count) const try {
  std::vector<Relative> found;
  if (!db)
    return found;
  std::map<std::int64_t, Setup> setups;
  for (SQLite::Statement row = query(*db, "SELECT * FROM setups"); row.executeStep();)
    setups[row.getColumn("id").getInt64()] = readSetup(row);

  // It reads one row for each winner of that form, in any type, and no trial.
  SQLite::Statement row = query(*db, R"(
      SELECT k.key, k.form, k.element, k.structure, k.parallel_extents, k.inner_extents, w.setup_id,
             c.hash AS recipe_hash
      FROM tasks k JOIN winners w ON w.task_id = k.id LEFT JOIN recipes c ON c.id = k.recipe_id
      WHERE k.form = ? AND c.hash IS ?)",
                                std::string(nameOf(outline.form)), orNull(outline.recipe));
  while (row.executeStep()) {
    Relative relative{.taskKey = row.getColumn("key").getString(),
                      .setupId = row.getColumn("setup_id").getInt64()};
    if (const auto extra = handicap(relative.taskKey, setups.at(relative.setupId))) {
      relative.distance = distance(outline, readOutline(row)) + *extra;
      found.push_back(std::move(relative));
    }
  }
  auto keepNearest = [&](std::size_t most) {
    std::ranges::sort(found, {},
                      [](const Relative &r) { return std::tie(r.distance, r.taskKey, r.setupId); });
    found.resize(std::min(found.size(), most));
  };
  // A task that was hardly searched has little to teach, however like this one it is.
  constexpr double fewTrials = 8;
  keepNearest(8 * count);
  for (Relative &relative : found) {
    relative.setup = setups.at(relative.setupId);
    relative.distance +=
        fewTrials / static_cast<double>(queryId(*db, R"(
        SELECT count(*) FROM (SELECT 1 FROM trials WHERE task_id = ? AND setup_id = ? LIMIT 100))",
                                                idOfTask(*db, relative.taskKey), relative.setupId));
  }
  keepNearest(count);
  return found;
} catch (const SQLite::Exception &error) {
  explain(error, path);
}

std::vector<TrialTime> Database::trialTimes(const Relative &relative) const try {
  SQLite::Statement row = query(*db, R"(
      SELECT config, time_us / drift FROM trials WHERE id IN (
        SELECT id FROM trials WHERE task_id = ? AND setup_id = ? ORDER BY id DESC LIMIT 2000)
      ORDER BY id)",
                                idOfTask(*db, relative.taskKey), relative.setupId);
  std::vector<TrialTime> found;
  while (row.executeStep())
    found.push_back({row.getColumn(0).getString(),
                     when(!row.getColumn(1).isNull(), row.getColumn(1).getDouble())});
  return found;
} catch (const SQLite::Exception &error) {
  explain(error, path);
}

} // namespace lowtune
