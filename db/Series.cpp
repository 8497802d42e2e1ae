// The part of Database that lists what there are trials of.
#include "db/Connection.h"
#include "db/Database.h"
#include "db/Query.h"

namespace lowtune {

using namespace sql;

std::vector<Series> Database::series() const try {
  std::vector<Series> found;
  if (!db)
    return found;
  SQLite::Statement row = query(*db, R"(
      SELECT k.key, k.summary, s.*
      FROM tallies t
      JOIN tasks k ON k.id = t.task_id JOIN setups s ON s.id = t.setup_id
      ORDER BY k.key, s.id)");
  while (row.executeStep())
    found.push_back({row.getColumn("key").getString(), row.getColumn("summary").getString(),
                     row.getColumn("id").getInt64(), readSetup(row),
                     readComputation(*db, row.getColumn("key").getString())});
  return found;
} catch (const SQLite::Exception &error) {
  explain(error, path);
}

} // namespace lowtune
