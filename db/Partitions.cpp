// Also the part of Database that stores contests.
#include "db/Partitions.h"

#include "core/AlternativeSpace.h"
#include "core/Json.h"
#include "db/Connection.h"
#include "db/Database.h"
#include "db/Query.h"

#include "llvm/Support/FormatVariadic.h"

namespace lowtune {
namespace {

using namespace sql;

constexpr const char *allContests = R"(
    SELECT c.*, p.run_id, k.key FROM contests c JOIN programs p ON p.id = c.program_id
    JOIN runs r ON r.id = p.run_id
    LEFT JOIN trials t ON t.id = c.trial_id LEFT JOIN tasks k ON k.id = t.task_id )";

Contest readContest(const SQLite::Database &db, const SQLite::Statement &row) {
  auto text = [&](const char *name) { return row.getColumn(name).getString(); };
  auto side = [&](const std::string &name) {
    return Contest::Side{text(name.c_str()), row.getColumn((name + "_us").c_str()).getDouble(),
                         readInterval(row, name)};
  };
  Contest contest{.taskKey = text("key"),
                  .incumbent = side("incumbent"),
                  .challenger = side("challenger"),
                  .rounds = row.getColumn("rounds").getInt(),
                  .failure = text("reason"),
                  .run = row.getColumn("run_id").getInt64(),
                  .isLoserTuned = row.getColumn("is_loser_tuned").getInt() != 0,
                  .codeHash = text("code_hash")};
  for (const auto verdict : {Comparison::Verdict::Faster, Comparison::Verdict::Slower})
    if (text("outcome") == nameOf(verdict))
      contest.verdict = verdict;
  SQLite::Statement winner = query(db, "SELECT key, value FROM json_each(?)", text("winners"));
  while (winner.executeStep())
    contest.winners[winner.getColumn(0).getString()] = winner.getColumn(1).getString();
  return contest;
}

std::vector<Contest> readAll(const SQLite::Database &db, SQLite::Statement row) {
  std::vector<Contest> contests;
  while (row.executeStep())
    contests.push_back(readContest(db, row));
  return contests;
}

bool haveSameSides(const Contest &one, const Contest &other) {
  auto has = [&](const Contest::Side &side) {
    return areSameAlternatives(side.config, one.incumbent.config) ||
           areSameAlternatives(side.config, one.challenger.config);
  };
  return has(other.incumbent) && has(other.challenger);
}

bool replaces(const Contest &later, const Contest &earlier) {
  if (later.taskKey.empty() != earlier.taskKey.empty())
    return false;
  return later.taskKey.empty() ? haveSameSides(later, earlier) : later.run != earlier.run;
}

bool isBeaten(const StoredPartition &partition, std::span<const StoredPartition> all,
              std::span<const Contest> contests) {
  auto isTuned = [&](const std::string &line) {
    return llvm::any_of(all, [&](const StoredPartition &other) {
      return other.isTuned && other.setup == partition.setup &&
             areSameAlternatives(other.alternatives, line);
    });
  };
  return llvm::any_of(contests, [&](const Contest &contest) {
    return contest.taskKey.empty() && isTuned(contest.victor().config) &&
           areSameAlternatives(contest.loser().config, partition.alternatives);
  });
}

std::vector<StoredPartition> readPartitions(const SQLite::Database &db,
                                            const std::string &programKey) {
  std::vector<StoredPartition> found;
  // The program's id comes from the row that has the maximum.
  SQLite::Statement row = query(db, R"(
      SELECT alternatives, s.*, NOT EXISTS (
        SELECT task_id FROM program_tasks WHERE program_id = latest.id
        EXCEPT SELECT task_id FROM winners WHERE setup_id = s.id) AS is_tuned
      FROM (SELECT max(r.started_at) AS started_at, p.id, alternatives, setup_id
            FROM programs p JOIN runs r ON r.id = p.run_id WHERE program_key = ?
            GROUP BY setup_id, alternatives) latest
      JOIN setups s ON s.id = setup_id ORDER BY started_at DESC, latest.id)",
                                programKey);
  while (row.executeStep())
    found.push_back({.alternatives = row.getColumn("alternatives").getString(),
                     .setup = readSetup(row),
                     .isTuned = row.getColumn("is_tuned").getInt() != 0});
  for (StoredPartition &partition : found)
    partition.isBeaten =
        isBeaten(partition, found, readContests(db, idOfSetup(db, partition.setup), programKey));
  return found;
}

std::string printWinners(const Contest &contest) {
  llvm::json::Object object;
  for (const auto &[key, config] : contest.winners)
    object[key] = jsonText(config);
  return llvm::formatv("{0}", llvm::json::Value(std::move(object)));
}

/// Its times stay those of its finals, which can be set beside the default's.
void makeWinner(const SQLite::Database &db, std::int64_t final) {
  query(db, R"(
      UPDATE winners SET trial_id = f.trial_id, best_us = f.time_us, final_id = f.id
      FROM finals f JOIN trials t ON t.id = f.trial_id
      WHERE f.id = ? AND (winners.task_id, winners.setup_id) = (t.task_id, t.setup_id))",
        final)
      .exec();
}

} // namespace

bool areSameAlternatives(const std::string &one, const std::string &other) {
  return parseAlternatives(one) == parseAlternatives(other);
}

std::optional<std::string> selectPartition(const Wanted &wanted,
                                           std::vector<StoredPartition> partitions) {
  std::map<std::pair<bool, bool>, std::vector<Winner>> byRank;
  for (StoredPartition &partition : partitions)
    if (!partition.isFormer)
      byRank[{!partition.isTuned, partition.isBeaten}].push_back(
          {.setup = std::move(partition.setup), .config = std::move(partition.alternatives)});
  for (const auto &[rank, candidates] : byRank)
    if (const std::optional<Winner> chosen = selectWinner(wanted, candidates).winner)
      return chosen->config;
  return std::nullopt;
}

std::set<std::int64_t> overruledPrograms(const SQLite::Database &db) {
  std::set<std::int64_t> ids;
  SQLite::Statement key(db, R"(
      SELECT program_key, s.* FROM programs p JOIN runs r ON r.id = p.run_id
      JOIN setups s ON s.id = r.setup_id WHERE alternatives IS NOT NULL
      GROUP BY program_key, s.id HAVING count(DISTINCT alternatives) > 1)");
  while (key.executeStep()) {
    const std::string programKey = key.getColumn("program_key");
    SQLite::Statement row =
        query(db, R"(
        WITH own AS (SELECT p.* FROM programs p JOIN runs r ON r.id = p.run_id
                     WHERE program_key = ?1 AND setup_id = ?2)
        SELECT id FROM own WHERE alternatives != ?3 AND (path, file_hash, function, args) IN
          (SELECT path, file_hash, function, args FROM own WHERE alternatives = ?3))",
              programKey, key.getColumn("id").getInt64(),
              selectPartition(wantedFor(readSetup(key)), readPartitions(db, programKey)));
    while (row.executeStep())
      ids.insert(row.getColumn(0).getInt64());
  }
  return ids;
}

std::vector<Contest> readContests(const SQLite::Database &db, std::int64_t setup,
                                  const std::string &programKey,
                                  std::optional<std::int64_t> lastRun) {
  const std::string text = concat(allContests, R"(
      WHERE r.setup_id = ? AND p.program_key = ?
        AND r.started_at <= coalesce((SELECT started_at FROM runs WHERE id = ?), r.started_at)
      ORDER BY r.started_at, r.uid, p.id, c.position)");
  std::vector<Contest> standing;
  for (Contest &contest : readAll(db, query(db, text.c_str(), setup, programKey, lastRun))) {
    std::erase_if(standing, [&](const Contest &earlier) { return replaces(contest, earlier); });
    standing.push_back(std::move(contest));
  }
  return standing;
}

std::vector<Contest> readContestsOf(const SQLite::Database &db, std::int64_t program) {
  const std::string text = concat(allContests, "WHERE p.id = ? ORDER BY c.position");
  return readAll(db, query(db, text.c_str(), program));
}

std::vector<Contest> Database::contests(const Setup &setup, const std::string &programKey) const
    try {
  if (!db)
    return {};
  watch();
  return readContests(*db, idOfSetup(*db, setup), programKey);
} catch (const SQLite::Exception &error) {
  explain(error, path);
}

std::vector<StoredPartition> Database::partitions(const std::string &programKey) const try {
  std::vector<StoredPartition> found;
  if (!db)
    return found;
  found = readPartitions(*db, programKey);
  SQLite::Statement former(*db, R"(
      SELECT * FROM setups WHERE id IN (SELECT setup_id FROM programs p JOIN runs r ON r.id = run_id
                                        WHERE program_key IS NULL AND recipe IS NULL))");
  while (former.executeStep())
    found.push_back({formerAlternatives, readSetup(former), /*isFormer=*/true});
  return found;
} catch (const SQLite::Exception &error) {
  explain(error, path);
}

std::vector<Final> Database::finals(const Run &run, const std::string &taskKey) const try {
  watch();
  SQLite::Statement row = query(*db, R"(
      SELECT f.*, t.is_default FROM trials t JOIN finals f ON f.trial_id = t.id
      WHERE t.task_id = ? AND t.setup_id = ? AND t.status = 'ok' AND f.run_id = ?
      ORDER BY f.time_us, f.id)",
                                idOfTask(*db, taskKey), run.setupId, run.id);
  auto real = [&](const char *name) { return row.getColumn(name).getDouble(); };
  std::vector<Final> found;
  while (row.executeStep())
    found.push_back({row.getColumn("trial_id").getInt64(),
                     {parseNumbers(row.getColumn("samples_us")), real("time_us"), real("spread"),
                      readClocks(row)},
                     {real("low_us"), real("high_us")},
                     row.getColumn("is_default").getInt() != 0,
                     row.getColumn("tied").getInt() != 0});
  return found;
} catch (const SQLite::Exception &error) {
  explain(error, path);
}

void Database::addContest(const Run &run, std::int64_t program, const Contest &contest) {
  const bool isTimed = contest.rounds > 0, isCloseCall = !contest.taskKey.empty();
  const Contest::Side &incumbent = contest.incumbent, &challenger = contest.challenger;
  write([&] {
    const std::int64_t final = queryId(*db, R"(
        SELECT max(f.id) FROM trials t JOIN finals f ON f.trial_id = t.id
        WHERE t.task_id = (SELECT id FROM tasks WHERE key = ?) AND t.setup_id = ? AND t.config = ?
          AND f.run_id = ?)",
                                       contest.taskKey, run.setupId, challenger.config, run.id);
    if (isCloseCall && final == 0)
      throw InternalError(concat(challenger.config, " is no finalist of task ", contest.taskKey));
    query(*db, R"(
        INSERT INTO contests VALUES (?1, (SELECT count(*) + 1 FROM contests WHERE program_id = ?1),
                                     (SELECT trial_id FROM finals WHERE id = ?),
                                     ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?))",
          program, final, incumbent.config, challenger.config, contest.outcome(),
          orNull(jsonText(contest.failure).getAsString()->str()), contest.rounds,
          when(isTimed, incumbent.micros), field(incumbent.interval, &Interval::low),
          field(incumbent.interval, &Interval::high), when(isTimed, challenger.micros),
          field(challenger.interval, &Interval::low), field(challenger.interval, &Interval::high),
          printWinners(contest), static_cast<int>(contest.isLoserTuned), orNull(contest.codeHash))
        .exec();
    keep("contests", concat("program_id = ", program));
    if (isCloseCall && contest.isWon()) {
      makeWinner(*db, final);
      keepWinner(run, idOfTask(*db, contest.taskKey));
    }
  });
}

} // namespace lowtune
