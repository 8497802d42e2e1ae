// The part of Database that keeps input files, and gives a run back whole.
#include "core/Call.h"
#include "db/Connection.h"
#include "db/Database.h"
#include "db/Query.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/Compression.h"
#include "llvm/Support/Error.h"

namespace lowtune {

using namespace sql;
namespace zstd = llvm::compression::zstd;

static std::string hashOf(llvm::StringRef contents) {
  return llvm::toHex(llvm::BLAKE3::hash<16>(llvm::arrayRefFromStringRef(contents)),
                     /*LowerCase=*/true);
}

std::string Database::addFile(std::string_view contents) {
  // SQLite's values end at 1 GB, and a short transaction keeps no other tuner waiting.
  constexpr std::size_t pieceBytes = 16 << 20;
  const std::string hash = hashOf(contents);
  for (std::size_t offset = 0; offset < contents.size(); offset += pieceBytes) {
    const llvm::StringRef piece = contents.substr(offset, pieceBytes);
    const auto start = static_cast<std::int64_t>(offset);
    throwIfCancelled();
    llvm::SmallVector<std::uint8_t> packed;
    zstd::compress(llvm::arrayRefFromStringRef(piece), packed, zstd::BestSpeedCompression);
    write([&] {
      // This also mends a stored copy that is damaged.
      SQLite::Statement insert = query(*db, R"(
          INSERT INTO files VALUES (?1, ?2, ?3, ?4)
          ON CONFLICT DO UPDATE SET size = ?3, zstd = ?4 WHERE size != ?3 OR zstd != ?4)",
                                       hash, start, static_cast<std::int64_t>(piece.size()));
      insert.bindNoCopy(4, packed.data(), static_cast<int>(packed.size()));
      insert.exec();
    });
  }
  return hash;
}

std::optional<std::string> sql::readStoredFile(const SQLite::Database &db,
                                               const std::string &hash) {
  constexpr std::int64_t largestPiece = 1 << 30;
  std::string contents;
  SQLite::Statement row = query(
      db, "SELECT size, zstd FROM files WHERE hash = ? AND size BETWEEN 0 AND ? ORDER BY start",
      hash, largestPiece);
  while (row.executeStep()) {
    const SQLite::Column packed = row.getColumn(1);
    const auto *bytes = static_cast<const std::uint8_t *>(packed.getBlob());
    llvm::SmallVector<std::uint8_t> piece;
    // Any damage shows in the hash.
    llvm::consumeError(zstd::decompress({bytes, static_cast<std::size_t>(packed.getBytes())}, piece,
                                        row.getColumn(0).getInt64()));
    contents += llvm::toStringRef(piece);
  }
  const bool isWhole = hashOf(contents) == hash;
  return when(isWhole, std::move(contents));
}

std::string Database::file(const std::string &hash) const try {
  if (std::optional<std::string> contents = readStoredFile(*db, hash))
    return std::move(*contents);
  throw InputError(concat(path, ": the stored copy of an input file is damaged (", hash, ")"));
} catch (const SQLite::Exception &error) {
  explain(error, path);
}

static StoredProgram readProgram(const SQLite::Database &db, const SQLite::Statement &row) {
  auto text = [&](const char *name) { return row.getColumn(name).getString(); };
  return {{text("path"), text("function"),
           queryTexts(db, "SELECT value FROM json_each(?)", text("args"))},
          text("file_hash")};
}

std::vector<TunedProgram> Database::tunedPrograms() const try {
  std::vector<TunedProgram> found;
  if (!db)
    return found;
  // The other columns come from the row that has the maximum.
  SQLite::Statement row = query(*db, R"(
      SELECT max(r.started_at) AS latest, p.run_id, p.path, p.function, p.args, p.file_hash,
             r.experiment, k.precision, s.*, json_group_array(DISTINCT k.key) AS keys
      FROM programs p JOIN runs r ON r.id = p.run_id JOIN setups s ON s.id = r.setup_id
      JOIN program_tasks pt ON pt.program_id = p.id JOIN tasks k ON k.id = pt.task_id
      JOIN winners w ON w.task_id = k.id AND w.setup_id = s.id
      GROUP BY s.id, k.precision, p.file_hash, p.function, p.args ORDER BY latest DESC, p.id)");
  while (row.executeStep())
    found.push_back({readProgram(*db, row), readSetup(row), readPrecision(row),
                     row.getColumn("run_id").getInt64(), row.getColumn("experiment").getString(),
                     queryTexts(*db, "SELECT value FROM json_each(?) ORDER BY value",
                                row.getColumn("keys").getString())});
  return found;
} catch (const SQLite::Exception &error) {
  explain(error, path);
}

StoredRun Database::storedRun(std::int64_t id) const try {
  if (!db || queryId(*db, "SELECT count(*) FROM runs") == 0)
    throw InputError(path + " has no runs or does not exist; name the database with --db");
  SQLite::Statement head = query(*db, R"(
      SELECT s.*, r.experiment, json_extract(r.settings, '$.version') AS version
      FROM runs r JOIN setups s ON s.id = r.setup_id WHERE r.id = ?)",
                                 id);
  if (!head.executeStep())
    throw InputError(concat(path, " has no run ", id, "; its latest is ",
                            queryId(*db, "SELECT max(id) FROM runs")));
  StoredRun run{.id = id,
                .setup = readSetup(head),
                .version = head.getColumn("version").getString(),
                .experiment = head.getColumn("experiment").getString()};

  SQLite::Statement program = query(*db, "SELECT * FROM programs WHERE run_id = ? ORDER BY id", id);
  while (program.executeStep())
    run.programs.push_back(readProgram(*db, program));

  SQLite::Statement trial = query(*db, R"(
      WITH idle AS (
        SELECT task_id FROM program_tasks JOIN programs p ON p.id = program_id WHERE p.run_id = ?1
        EXCEPT SELECT task_id FROM trials WHERE run_id = ?1),
      chosen AS (
        SELECT id FROM trials WHERE run_id = ?1
        UNION SELECT min(id) FROM trials WHERE is_default AND setup_id = ?2 AND run_id < ?1
              AND task_id IN idle GROUP BY task_id
        UNION SELECT id FROM (SELECT id, min(time_us / drift) FROM trials WHERE setup_id = ?2
                              AND run_id < ?1 AND task_id IN idle GROUP BY task_id))
      SELECT t.*, k.key FROM trials t JOIN tasks k ON k.id = t.task_id WHERE t.id IN chosen
      ORDER BY t.run_id != ?1, t.run_id, t.position)",
                                  id, head.getColumn("id").getInt64());
  while (trial.executeStep())
    run.trials.push_back(
        {trial.getColumn("key").getString(), readTrial(trial),
         when(trial.getColumn("run_id").getInt64() == id, trial.getColumn("position").getInt64())});
  return run;
} catch (const SQLite::Exception &error) {
  explain(error, path);
}

} // namespace lowtune
