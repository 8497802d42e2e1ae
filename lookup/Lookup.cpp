// Answers by the rule of db/Selection.h. It reads the file in place, whatever its schema version.
#include "lowtune/Lookup.h"

#include "db/Query.h"
#include "db/Schema.h"
#include "db/Selection.h"

#include <SQLiteCpp/Transaction.h>
#include <filesystem>
#include <fstream>
#include <mutex>
#include <set>
#include <sqlite3.h>

namespace lowtune {

using namespace sql;

struct Lookup::File {
  std::string path;
  std::optional<SQLite::Database> db = std::nullopt;
  std::mutex inUse = {};

  [[noreturn]] void fail(const std::string &cause) const { throw LookupError(path + ": " + cause); }

  [[noreturn]] void fail(const SQLite::Exception &error) const {
    if (error.getErrorCode() == SQLITE_READONLY)
      fail("a database in WAL mode needs a writable folder, even to be read; where it can be "
           "written, run `PRAGMA journal_mode = DELETE` on it");
    fail(error.what());
  }

  /// All the queries of `body` see the file as it was at one moment.
  template <typename Body>
  auto read(Body body) try {
    const std::lock_guard lock(inUse);
    const SQLite::Transaction oneMoment(*db);
    return body(*db);
  } catch (const SQLite::Exception &error) {
    fail(error);
  }

  std::optional<BestConfig> best(const Question &question,
                                 const std::optional<std::string> &target);
};

namespace {

std::string thisProcessor() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    if (line.starts_with("model name")) {
      line.erase(line.find_last_not_of(' ') + 1);
      return line.erase(0, line.find_first_not_of(' ', line.find(':') + 1));
    }
  }
  throw LookupError("/proc/cpuinfo does not name this processor; name the device in the question");
}

/// What the question leaves open, such as the driver, is taken to be the candidate's.
Wanted wantedLike(const Setup &candidate, const Question &question, const std::string &device) {
  Wanted wanted = wantedFor(candidate);
  wanted.estimated = question.estimated;
  wanted.device = device;
  if (question.threads != 0)
    wanted.threads = question.threads;
  return wanted;
}

/// ptxas does not count, since the library knows of none.
bool isOfOtherBuild(const Winner &winner) {
  const Setup &setup = winner.setup;
  return isStale(wantedOfThisBuild(setup.target, setup.estimated), setup);
}

/// The condition that leaves a recipe's rows out of a view. Before schema 5 there were none.
const char *withoutRecipes(const SQLite::Database &db) {
  return db.tableExists("recipes") ? "recipe IS NULL" : "true";
}

BestConfig answerOf(const Winner &winner) {
  return {.key = winner.taskKey,
          .config = winner.config,
          .target = winner.setup.target,
          .device = winner.setup.device,
          .threads = winner.setup.threads,
          .micros = winner.micros,
          .defaultMicros = winner.defaultMicros,
          .estimated = winner.setup.estimated,
          .confirmed = winner.confirmed,
          .stale = isOfOtherBuild(winner)};
}

/// The first that `emit` would take under its own circumstances. A config that it refuses is not
/// served from further down the list either.
std::optional<BestConfig> choose(const SQLite::Database &db, const std::vector<Winner> &winners,
                                 const Question &question, const std::string &device) {
  std::set<std::tuple<std::string, int, std::string>> refused;
  for (const Winner &candidate : winners) {
    const Wanted wanted = wantedLike(candidate.setup, question, device);
    const std::optional<Winner> chosen = selectWinner(wanted, winners).winner;
    if (!chosen || chosen->setup != candidate.setup)
      continue;
    const std::tuple variant(candidate.setup.target, candidate.setup.threads, candidate.config);
    if (isVetoed(db, wanted, candidate.taskKey))
      refused.insert(variant);
    if (!refused.contains(variant))
      return answerOf(candidate);
  }
  return std::nullopt;
}

} // namespace

std::optional<BestConfig> Lookup::File::best(const Question &question,
                                             const std::optional<std::string> &target) {
  const std::string device = question.device.empty() ? thisProcessor() : question.device;
  return read([&](const SQLite::Database &open) -> std::optional<BestConfig> {
    const std::vector<std::string> keys =
        queryTexts(open,
                   concat(R"(
        SELECT DISTINCT key FROM v_best WHERE key >= lower(?1) AND key < lower(?1) || char(0x10ffff)
        AND )",
                          withoutRecipes(open), " ORDER BY key LIMIT 2")
                       .c_str(),
                   question.task);
    if (keys.empty())
      return std::nullopt;
    if (keys.size() > 1)
      fail(concat("several keys start with '", question.task, "', such as ", keys[0], " and ",
                  keys[1], "; give more of the key"));
    std::vector<Winner> winners, stale;
    for (Winner &winner : readWinners(open, keys[0]))
      if (target ? winner.setup.target == *target : !isNamedCpu(winner.setup.target))
        (isOfOtherBuild(winner) ? stale : winners).push_back(std::move(winner));
    if (question.allowStale)
      winners.insert(winners.end(), stale.begin(), stale.end());
    return choose(open, winners, question, device);
  });
}

Lookup::Lookup(const std::string &databasePath) : file(std::make_unique<File>(databasePath)) {
  constexpr int busyMillis = 60'000;
  // The path is made absolute because SQLite gives names such as ":memory:" a meaning of their own.
  std::error_code problem;
  const std::filesystem::path whole = std::filesystem::canonical(databasePath, problem);
  if (problem)
    file->fail(problem.message());
  try {
    // A read-only connection would leave the -wal and -shm files behind.
    SQLite::Database &db = file->db.emplace(whole.string(), SQLite::OPEN_READWRITE, busyMillis);
    db.exec("PRAGMA query_only = ON");
    if (queryId(db, "PRAGMA application_id") != applicationId)
      file->fail("this is not a lowtune database");
    if (const std::int64_t version = queryId(db, "PRAGMA user_version");
        version < 1 || version > std::ssize(migrations()))
      file->fail(concat("the database has schema version ", version,
                        ", and this library reads up to version ", migrations().size()));
  } catch (const SQLite::Exception &error) {
    file->fail(error);
  }
}

Lookup::Lookup(Lookup &&) noexcept = default;
Lookup &Lookup::operator=(Lookup &&) noexcept = default;
Lookup::~Lookup() = default;

std::vector<TunedTask> Lookup::tasksOf(const std::string &function) const {
  return file->read([&](const SQLite::Database &db) {
    SQLite::Statement row =
        query(db,
              concat("SELECT DISTINCT key, summary FROM v_programs WHERE function = ? AND ",
                     withoutRecipes(db), " ORDER BY key")
                  .c_str(),
              function);
    std::vector<TunedTask> tasks;
    while (row.executeStep())
      tasks.push_back({row.getColumn(0).getString(), row.getColumn(1).getString()});
    return tasks;
  });
}

std::optional<std::string> Lookup::kindOf(const std::string &key) const {
  return file->read([&](const SQLite::Database &db) -> std::optional<std::string> {
    if (columnsOf(db, "v_tasks").empty())
      return std::nullopt;
    SQLite::Statement row = query(db, "SELECT kind FROM v_tasks WHERE key = ?", key);
    return row.executeStep() ? std::optional(row.getColumn(0).getString()) : std::nullopt;
  });
}

std::optional<BestConfig> Lookup::best(const Question &question) const {
  return file->best(question, std::nullopt);
}

std::optional<BestConfig> Lookup::bestFor(const std::string &target,
                                          const Question &question) const {
  return file->best(question, target);
}

} // namespace lowtune
