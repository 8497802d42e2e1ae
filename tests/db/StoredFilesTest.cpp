// Input files come back as they were, and what they share is stored once.
#include "db/StoredFiles.h"
#include "db/Audit.h"
#include "db/Chunking.h"
#include "db/Connection.h"
#include "db/Database.h"
#include "db/Merge.h"
#include "db/Prune.h"
#include "db/Query.h"
#include "tests/ScratchFolder.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Compression.h"

#include <gtest/gtest.h>
#include <random>

namespace lowtune {
namespace {

using Access = Database::Access;

std::string noise(std::size_t size, unsigned seed) {
  std::string text(size, '\0');
  std::ranges::generate(text, std::mt19937(seed));
  return text;
}

class StoredFiles : public testing::Test {
protected:
  /// Whole, as schema 3 had it.
  void addOld(const std::string &name, const std::string &contents) const {
    const auto db = openForWriting(path, migrations().first(3));
    llvm::SmallVector<std::uint8_t> packed;
    llvm::compression::zstd::compress(llvm::arrayRefFromStringRef(contents), packed);
    SQLite::Statement insert = sql::query(*db, "INSERT INTO files VALUES (?, 0, ?, ?)",
                                          hashOfFile(contents), std::ssize(contents));
    insert.bind(3, packed.data(), static_cast<int>(packed.size()));
    insert.exec();
    db->exec(
        "INSERT OR IGNORE INTO setups VALUES (1, 'cpu', 'measured', '', '', '', '', 1, 1, '', '');"
        "INSERT INTO runs (setup_id, settings) VALUES (1, '{}')");
    sql::query(*db,
               "INSERT INTO programs (run_id, path, function, file_hash) VALUES "
               "(last_insert_rowid(), ?, '', ?)",
               name, hashOfFile(contents))
        .exec();
  }

  ScratchFolder folder;
  std::string path = folder / "t.db";
  const std::string a = noise(1 << 20, 1), b = noise(1 << 20, 2);
};

TEST_F(StoredFiles, EveryLengthAndPatternComesBack) {
  Database database(path, Access::Write);
  for (const std::string &contents :
       {std::string(), std::string("x"), std::string(3 * longestPiece, '0'), a + a,
        std::string(cutIntoPieces(a).at(1)), std::string(longestPiece + 1, '0'), a}) {
    EXPECT_TRUE(database.file(database.addFile(contents)) == contents) << contents.size();
    for (const std::string_view piece : cutIntoPieces(contents))
      EXPECT_EQ(cutIntoPieces(piece).size(), 1);
  }
}

TEST_F(StoredFiles, ConstantsThatMoveOrChangePlacesAreStoredOnce) {
  Database database(path, Access::Write);
  for (const std::string &contents : {a + b, "edit" + a + b, b + "edit" + a, a + "x" + b + "y"})
    database.addFile(contents);
  EXPECT_LT(std::filesystem::file_size(path), 1.4 * (a.size() + b.size()));
}

TEST_F(StoredFiles, PruningMakesTheFilesOfAnOlderSchemaShare) {
  const std::vector<std::string> edits{a, "1" + a, "22" + a};
  for (const auto [i, contents] : llvm::enumerate(edits))
    addOld(concat(i, ".mlir"), contents);
  std::filesystem::copy_file(path, folder / "old.db");
  const Pruned pruned = prune(path, /*allInputs=*/false, /*dryRun=*/false);
  EXPECT_EQ(pruned.droppedFiles, 0);
  EXPECT_GT(pruned.bytesBefore, 3 * a.size());
  EXPECT_LT(pruned.bytesAfter, 1.4 * a.size());
  // Either way round, a merge keeps only the pieces.
  mergeFiles(path, {folder / "old.db"});
  mergeFiles(folder / "old.db", {path});
  for (const std::string &file : {path, folder / "old.db"}) {
    EXPECT_LT(sql::queryId(*openForReading(file), "SELECT sum(size) FROM files"), 1.4 * a.size());
    EXPECT_TRUE(audit(file).problems.empty());
    for (const std::string &contents : edits)
      EXPECT_TRUE(Database(file, Access::Read).file(hashOfFile(contents)) == contents);
  }
}

} // namespace
} // namespace lowtune
