// It reads the documented views through SQLite's C interface, and links nothing else.
#include "lowtune/Lookup.h"

#include "core/Compiler.h"
#include "core/Error.h"
#include "db/Schema.h"

#include "llvm/Config/llvm-config.h"

#include <filesystem>
#include <fstream>
#include <sqlite3.h>

namespace lowtune {

struct Lookup::File {
  std::string path;
  sqlite3 *db = nullptr;

  ~File() { sqlite3_close(db); }

  [[noreturn]] void fail(const std::string &cause) const { throw LookupError(path + ": " + cause); }

  void check(int status) const {
    if (status == SQLITE_READONLY)
      fail("a database in WAL mode needs a writable folder, even to be read; where it can be "
           "written, run `PRAGMA journal_mode = DELETE` on it");
    if (status != SQLITE_OK && status != SQLITE_DONE)
      fail(sqlite3_errstr(status));
  }

  template <typename Visit>
  void forEachRow(const char *sql, const std::vector<std::string> &values, Visit visit) const {
    sqlite3_stmt *row = nullptr;
    check(sqlite3_prepare_v2(db, sql, -1, &row, nullptr));
    const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt *)> owner(row, sqlite3_finalize);
    for (int i = 0; i < std::ssize(values); ++i)
      check(sqlite3_bind_text(row, i + 1, values[i].c_str(), -1, SQLITE_STATIC));
    int status = SQLITE_OK;
    while ((status = sqlite3_step(row)) == SQLITE_ROW)
      visit(row);
    check(status);
  }
};

namespace {

std::string textAt(sqlite3_stmt *row, int column) {
  const unsigned char *text = sqlite3_column_text(row, column);
  return text ? reinterpret_cast<const char *>(text) : "";
}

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

BestConfig readBest(sqlite3_stmt *row) {
  BestConfig best{.key = textAt(row, 0),
                  .config = textAt(row, 1),
                  .target = textAt(row, 2),
                  .device = textAt(row, 3),
                  .threads = sqlite3_column_int(row, 4),
                  .micros = sqlite3_column_double(row, 5),
                  .estimated = textAt(row, 7) == "estimated",
                  .confirmed = sqlite3_column_int(row, 8) != 0,
                  .stale =
                      textAt(row, 9) != LLVM_VERSION_STRING ||
                      sqlite3_column_int(row, 10) != loweringVersion(kindOfTarget(textAt(row, 2)))};
  if (sqlite3_column_type(row, 6) != SQLITE_NULL)
    best.defaultMicros = sqlite3_column_double(row, 6);
  return best;
}

bool fits(const BestConfig &best, const Question &question, const std::string &device) {
  const bool isCpu = best.target == "cpu";
  // A processor is stored with its architecture: "AMD EPYC 9B14 (znver4)".
  return (best.device == device || (isCpu && best.device.starts_with(device + " ("))) &&
         (!isCpu || question.threads == 0 || question.threads == best.threads) &&
         best.estimated == question.estimated && (question.allowStale || !best.stale);
}

} // namespace

Lookup::Lookup(const std::string &databasePath) : file(std::make_unique<File>()) {
  constexpr int busyMillis = 60'000;
  file->path = databasePath;
  // The path is made absolute because SQLite gives names such as ":memory:" a meaning of their own.
  std::error_code problem;
  const std::filesystem::path whole = std::filesystem::canonical(databasePath, problem);
  if (problem)
    file->fail(problem.message());
  // A read-only connection would leave the -wal and -shm files behind.
  file->check(sqlite3_open_v2(whole.c_str(), &file->db,
                              SQLITE_OPEN_READWRITE | SQLITE_OPEN_FULLMUTEX, nullptr));
  file->check(sqlite3_busy_timeout(file->db, busyMillis));
  file->check(sqlite3_exec(file->db, "PRAGMA query_only = ON", nullptr, nullptr, nullptr));
  file->forEachRow(
      "SELECT application_id, user_version FROM pragma_application_id, pragma_user_version", {},
      [&](sqlite3_stmt *row) {
        if (sqlite3_column_int(row, 0) != applicationId)
          file->fail("this is not a lowtune database");
        // The views that are read here are the same in every version.
        if (const int version = sqlite3_column_int(row, 1);
            version < 1 || version > std::ssize(migrations()))
          file->fail(concat("the database has schema version ", version,
                            ", and this library reads up to version ", migrations().size()));
      });
}

Lookup::Lookup(Lookup &&) noexcept = default;
Lookup &Lookup::operator=(Lookup &&) noexcept = default;
Lookup::~Lookup() = default;

std::vector<TunedTask> Lookup::tasksOf(const std::string &function) const {
  std::vector<TunedTask> tasks;
  file->forEachRow("SELECT DISTINCT key, summary FROM v_programs WHERE function = ? ORDER BY key",
                   {function},
                   [&](sqlite3_stmt *row) { tasks.push_back({textAt(row, 0), textAt(row, 1)}); });
  return tasks;
}

std::optional<BestConfig> Lookup::best(const Question &question) const {
  const std::string device = question.device.empty() ? thisProcessor() : question.device;
  std::optional<BestConfig> found;
  std::optional<std::string> key;
  file->forEachRow(R"(
      SELECT key, config, target, device, threads, best_us, default_us, evidence, confirmed, llvm,
             lowering_version
      FROM v_best WHERE key >= lower(?1) AND key < lower(?1) || char(0x10ffff)
      ORDER BY found_at DESC, run DESC)",
                   {question.task}, [&](sqlite3_stmt *row) {
                     BestConfig best = readBest(row);
                     if (key.value_or(best.key) != best.key)
                       file->fail(concat("several keys start with '", question.task, "', such as ",
                                         *key, " and ", best.key, "; give more of the key"));
                     key = best.key;
                     if (fits(best, question, device) && (!found || (found->stale && !best.stale)))
                       found = std::move(best);
                   });
  return found;
}

} // namespace lowtune
