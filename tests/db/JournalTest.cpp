// WAL on a local disk, and a rollback journal on a network.
#include "db/Database.h"
#include "tests/ScratchFolder.h"

#include <SQLiteCpp/Database.h>
#include <gtest/gtest.h>
#include <linux/magic.h>
#include <sys/vfs.h>

/// In place of the C library's: a folder named nfs is on NFS, and all else on a local disk.
extern "C" int statfs(const char *file, struct statfs *buf) noexcept {
  *buf = {};
  buf->f_type =
      std::string(file).find("/nfs/") == std::string::npos ? EXT4_SUPER_MAGIC : NFS_SUPER_MAGIC;
  return 0;
}

namespace lowtune {
namespace {

namespace fs = std::filesystem;
using Access = Database::Access;

class Journal : public testing::Test {
protected:
  Journal() { fs::create_directory(folder / "nfs"); }

  static void addRun(const std::string &path) {
    Database(path, Access::Write).beginRun({.target = "cpu"}, "{}");
  }
  static std::string ask(const std::string &path, const char *query) {
    return SQLite::Database(path, SQLite::OPEN_READWRITE).execAndGet(query).getString();
  }

  ScratchFolder folder;
  std::string local = folder / "t.db", shared = folder / "nfs/t.db";
};

TEST_F(Journal, FollowsTheFileSystem) {
  addRun(local);
  addRun(shared);
  EXPECT_EQ(ask(local, "PRAGMA journal_mode"), "wal");
  EXPECT_EQ(ask(shared, "PRAGMA journal_mode"), "delete");
}

TEST_F(Journal, ALogThatAKillLeftOnANetworkIsTakenIn) {
  {
    Database database(local, Access::Write);
    SQLite::Database reader(local);
    reader.exec("BEGIN; SELECT * FROM runs"); // It keeps the run in the log.
    database.beginRun({.target = "cpu"}, "{}");
    fs::copy(local, shared);
    fs::copy(local + "-wal", shared + "-wal");
  }
  addRun(shared);
  EXPECT_FALSE(folder.has("nfs/t.db-wal"));
  EXPECT_EQ(ask(shared, "PRAGMA journal_mode"), "delete");
  EXPECT_EQ(ask(shared, "SELECT count(*) FROM v_runs"), "2");
}

TEST_F(Journal, TheLogOfAReplacedFileNeverReachesItsSuccessor) {
  for (int i = 0; i < 3; ++i)
    addRun(folder / "other.db");
  {
    Database database(local, Access::Write);
    SQLite::Database reader(local);
    reader.exec("BEGIN; SELECT * FROM runs");
    const auto run = database.beginRun({.target = "cpu"}, "{}");
    database.addProgram(run, "", {.tasks = {{.key = "k"}}});
    ASSERT_GT(fs::file_size(local + "-wal"), 0);
    fs::rename(folder / "other.db", local);
    EXPECT_THROW(database.addTrial(run, "k", {.config = "a=1", .times = {{2}, 2}}, true),
                 DatabaseLost);
    EXPECT_EQ(ask(database.location(), "SELECT config FROM v_best"), "a=1");
  }
  EXPECT_EQ(ask(local, "SELECT count(*) FROM v_runs"), "3");
}

TEST_F(Journal, AFileThatIsOpenInWalModeIsUsedAsItIs) {
  addRun(local);
  fs::rename(local, shared);
  SQLite::Database reader(shared, SQLite::OPEN_READWRITE);
  EXPECT_EQ(reader.execAndGet("SELECT count(*) FROM v_runs").getInt(), 1);
  addRun(shared);
  EXPECT_EQ(reader.execAndGet("SELECT count(*) FROM v_runs").getInt(), 2);
}

} // namespace
} // namespace lowtune
