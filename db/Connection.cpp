#include "db/Connection.h"

#include "core/Call.h"
#include "core/Error.h"
#include "db/FileSystem.h"

#include "llvm/ADT/StringExtras.h"

#include <SQLiteCpp/Backup.h>
#include <SQLiteCpp/Statement.h>
#include <SQLiteCpp/Transaction.h>
#include <filesystem>
#include <sqlite3.h>
#include <unistd.h>

namespace lowtune {
namespace {

namespace fs = std::filesystem;

/// 0 for a file with nothing in it.
int checkedVersion(SQLite::Database &db, const std::string &path, Migrations steps) {
  // One statement, so that all three come from the same state of a file that is being created.
  SQLite::Statement header(db, "SELECT application_id, user_version, "
                               "(SELECT count(*) FROM sqlite_master) "
                               "FROM pragma_application_id, pragma_user_version");
  header.executeStep();
  const int id = header.getColumn(0), version = header.getColumn(1), objects = header.getColumn(2);
  if (id == 0 && version == 0 && objects == 0)
    return 0;
  if (id != applicationId || version < 1)
    throw InputError(path + ": this SQLite file belongs to another program; name another file");
  if (version > std::ssize(steps))
    throw InputError(concat(path, ": the database has schema version ", version,
                            ", and this lowtune knows up to ", steps.size(),
                            "; use a newer lowtune, or name another file"));
  return version;
}

/// There is no time limit, since a merge or somebody's open transaction must not end a night's run.
int waitForLock(void *db, int tries) {
  constexpr int pauseMillis = 10, triesWhenCancelled = 30, triesBeforeNotice = 1000;
  if (isCancelled() && tries >= triesWhenCancelled)
    return 0;
  if (tries == triesBeforeNotice)
    note(concat("waiting for another process that is writing to ",
                sqlite3_db_filename(static_cast<sqlite3 *>(db), "main")));
  sqlite3_sleep(std::min(1 + tries, pauseMillis));
  return 1;
}

/// WAL's index is shared memory, which only the processes of one host can share. Unlike other
/// statements, a change of the journal does not wait for a lock.
void chooseJournal(SQLite::Database &db, const fs::path &file) {
  if (isOnNetwork(file)) {
    // A file that another process has open in WAL mode stays so, until a writer finds it unused.
    if (const int status = db.tryExec("PRAGMA journal_mode = DELETE"); status != SQLITE_BUSY)
      db.check(status);
    return;
  }
  int status = SQLITE_BUSY;
  for (int tries = 0; (status = db.tryExec("PRAGMA journal_mode = WAL")) == SQLITE_BUSY; ++tries)
    if (!waitForLock(db.getHandle(), tries))
      break;
  db.check(status);
}

/// The path is made absolute because SQLite gives names such as ":memory:" a meaning of their own.
fs::path resolve(const std::string &path) {
  if (path.empty())
    throw InputError("--db is empty; give it the path of a file");
  std::error_code problem;
  fs::path whole = fs::weakly_canonical(fs::absolute(path), problem);
  if (problem)
    throw InputError(concat(path, ": ", problem.message()));
  if (fs::exists(whole) && !fs::is_regular_file(whole))
    throw InputError(path + ": is not a plain file, so it cannot be a database");
  return whole;
}

bool hasLog(const fs::path &file) { return fs::exists(file.string() + "-wal"); }

std::unique_ptr<SQLite::Database> connect(const std::string &name, int flags) {
  auto db = std::make_unique<SQLite::Database>(name, flags);
  waitForLocks(*db, true);
  return db;
}

/// It takes no lock, and looks at no log.
std::unique_ptr<SQLite::Database> connectToBareFile(const fs::path &file) {
  std::string uri = "file:";
  for (const char c : file.string())
    uri += c == '/' ? "/" : "%" + llvm::toHex(llvm::StringRef(&c, 1));
  return connect(uri + "?immutable=1", SQLite::OPEN_READONLY | SQLite::OPEN_URI);
}

/// Read through SQLite, since closing a file by any other means drops this process's locks on it.
std::string headerOf(const fs::path &file) {
  constexpr int bytes = 20;
  std::string header(bytes, '\0');
  if (std::error_code missing;
      !fs::is_regular_file(file, missing) || access(file.c_str(), R_OK) != 0)
    return header;
  const std::unique_ptr<SQLite::Database> db = connectToBareFile(fs::absolute(file));
  sqlite3_file *open = nullptr;
  sqlite3_file_control(db->getHandle(), "main", SQLITE_FCNTL_FILE_POINTER,
                       static_cast<void *>(&open));
  open->pMethods->xRead(open, header.data(), bytes, 0);
  return header;
}

/// By the header's "read version". A query would make the log.
bool isInWalMode(const fs::path &file) { return headerOf(file).back() == 2; }

std::unique_ptr<SQLite::Database> connectToRead(const fs::path &file) {
  // A read-only connection would leave -wal and -shm files behind, which its owner cannot write.
  if (isWritable(file) && isWritable(file.parent_path()))
    return connect(file, SQLite::OPEN_READWRITE);
  if (hasLog(file) || !isInWalMode(file))
    return connect(file, SQLite::OPEN_READONLY);
  return connectToBareFile(file);
}

} // namespace

void waitForLocks(SQLite::Database &db, bool wait) {
  sqlite3_busy_handler(db.getHandle(), wait ? waitForLock : nullptr, db.getHandle());
}

void keepLog(SQLite::Database &db, bool keep) {
  sqlite3_db_config(db.getHandle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, int{keep}, nullptr);
}

bool isDatabase(const std::string &path) { return headerOf(path).starts_with("SQLite format 3"); }

bool lacksLog(const std::string &path) {
  const fs::path file = resolve(path);
  return !hasLog(file) && isInWalMode(file);
}

bool isWritable(const fs::path &path) {
  return access(path.c_str(), W_OK) == 0 &&
         (fs::status(path).permissions() & (fs::perms::owner_write | fs::perms::group_write |
                                            fs::perms::others_write)) != fs::perms::none;
}

void explain(const SQLite::Exception &error, const std::string &path) {
  switch (error.getErrorCode() & 0xff) {
  case SQLITE_NOTADB:
    throw InputError(
        path +
        ": this is not an SQLite database; name another file, or give an export to `db import`");
  case SQLITE_CORRUPT:
    throw InputError(concat(path, ": the database is damaged (", error.what(),
                            "); salvage it with sqlite3's .recover, or name another file"));
  case SQLITE_CANTOPEN:
  case SQLITE_READONLY:
    throw InputError(concat(path, ": ", error.what(),
                            "; --db must name a writable file in an existing, writable folder"));
  case SQLITE_FULL:
    throw std::runtime_error(path + ": the disk is full; make room and give the same command "
                                    "again, since what was stored is safe");
  case SQLITE_IOERR:
    throw std::runtime_error(concat(path, ": ", error.what(),
                                    "; see whether the disk is full, over its quota or failing"));
  case SQLITE_BUSY:
    if (isCancelled())
      throw Cancelled();
    [[fallthrough]];
  default:
    throw std::runtime_error(concat(path, ": ", error.what()));
  }
}

void migrate(SQLite::Database &db, const std::string &path, Migrations steps) {
  SQLite::Transaction transaction(db, SQLite::TransactionBehavior::IMMEDIATE);
  const Migrations missing = steps.subspan(checkedVersion(db, path, steps));
  if (missing.empty())
    return;
  for (const char *step : missing)
    db.exec(step);
  db.exec(
      concat("PRAGMA application_id = ", applicationId, "; PRAGMA user_version = ", steps.size()));
  transaction.commit();
}

std::unique_ptr<SQLite::Database> openScratch() {
  return connect("", SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE);
}

std::unique_ptr<SQLite::Database> scratchCopyOf(SQLite::Database &db) {
  auto copy = openScratch();
  SQLite::Backup(*copy, db).executeStep();
  return copy;
}

std::unique_ptr<SQLite::Database> openForWriting(const std::string &path, Migrations steps) try {
  const fs::path file = resolve(path);
  if (fs::exists(file) && !isWritable(file))
    throw InputError(path + ": the database is read-only; make it writable, or give --db a copy");
  auto db = connect(file, SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE);
  keepLog(*db, hasLog(file)); // A file that is refused is not written.
  checkedVersion(*db, path, steps);
  if (const std::string verdict = db->execAndGet("PRAGMA quick_check(1)").getString();
      verdict != "ok")
    throw SQLite::Exception(verdict.substr(verdict.rfind('\n') + 1), SQLITE_CORRUPT);
  keepLog(*db, false);
  chooseJournal(*db, file);
  // With EXTRA a commit also outlasts a loss of power, with either journal.
  db->exec("PRAGMA synchronous = EXTRA; PRAGMA foreign_keys = ON");
  migrate(*db, path, steps);
  return db;
} catch (const SQLite::Exception &error) {
  explain(error, path);
}

std::unique_ptr<SQLite::Database> openForReading(const std::string &path, Migrations steps) try {
  const fs::path file = resolve(path);
  if (!fs::exists(file))
    return nullptr;
  const bool isBare = lacksLog(path);
  auto db = connectToRead(file);
  keepLog(*db, hasLog(file));
  db->exec("PRAGMA query_only = ON");
  const int version = checkedVersion(*db, path, steps);
  keepLog(*db, false);
  if (version == 0 && isBare)
    noticeOnce(concat(path, " is empty, as a killed run's file may be without its log; if it is a "
                            "copy, copy the original's -wal file too"));
  if (version == 0)
    return nullptr;
  if (version == std::ssize(steps))
    return db;
  auto copy = scratchCopyOf(*db);
  migrate(*copy, path, steps);
  return copy;
} catch (const SQLite::Exception &error) {
  explain(error, path);
}

std::unique_ptr<SQLite::Database> openExisting(const std::string &path) {
  if (std::unique_ptr<SQLite::Database> db = openForReading(path))
    return db;
  throw InputError(path + " is empty or does not exist; name the database with --db");
}

} // namespace lowtune
