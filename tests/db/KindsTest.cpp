// A task's description through a migration, a merge, and an export and import.
#include "db/Connection.h"
#include "db/Database.h"
#include "db/Dump.h"
#include "db/Query.h"
#include "tests/ScratchFolder.h"

#include <gtest/gtest.h>

namespace lowtune {
namespace {

class StoredKinds : public testing::Test {
protected:
  /// As that version of the schema stored it, with its summary for a key.
  void addOld(const std::string &file, int version, const Computation &computation) const {
    const std::string summary = summaryOf(computation);
    sql::query(*openForWriting(folder / file, migrations().first(version)), R"(
        INSERT INTO tasks (key, summary, precision, operations, source, kind, structure,
                           parallel_extents, inner_extents)
        VALUES (?1, ?1, 'default', 1, '', ?2, '', '[]', '[]'))",
               summary, concat(nameOf(computation.form), " ", nameOf(computation.element)))
        .exec();
  }

  void addNew(const std::string &file, const Computation &computation) const {
    Database database(folder / file, Database::Access::Write);
    database.addProgram(database.beginRun({}, "{}"), "",
                        {.tasks = {{.key = summaryOf(computation), .computation = computation}}});
  }

  Computation read(const std::string &file, const Computation &computation) const {
    return sql::readComputation(*openForReading(folder / file), summaryOf(computation));
  }

  ScratchFolder folder;
};

TEST_F(StoredKinds, AMigrationRecoversAllThatASummarySays) {
  const std::vector<Computation> old{
      {TaskKind::Map, LoopForm::Map, Scalar::I1, {}, {}},
      {TaskKind::Map, LoopForm::Map, Scalar::F64, {11, 1100}, {}},
      {TaskKind::Reduction, LoopForm::Reduction, Scalar::BF16, {}, {0}},
      {TaskKind::Contraction, LoopForm::Contraction, Scalar::I32, {64, 56, 56}, {64, 3, 3}},
      {TaskKind::Loops, LoopForm::Loops, Scalar::F16, {0, 7}, {5, 0}}};
  for (const int version : {1, 2}) {
    const std::string file = concat(version, ".db");
    for (const Computation &computation : old)
      addOld(file, version, computation);
    for (const Computation &computation : old)
      EXPECT_EQ(read(file, computation), computation) << summaryOf(computation);
  }
}

TEST_F(StoredKinds, ARecognisedKindReplacesAMigratedOneFromEitherSide) {
  const Computation softmax{TaskKind::Softmax, LoopForm::Reduction, Scalar::BF16, {8, 0}, {64}};
  for (const char *file : {"old.db", "tuned.db", "merged.db", "imported.db"})
    addOld(file, 2, softmax);
  EXPECT_EQ(read("old.db", softmax).kind, TaskKind::Reduction);
  addNew("tuned.db", softmax);
  addNew("new.db", softmax);
  mergeFiles(folder / "new.db", {folder / "old.db"});
  mergeFiles(folder / "merged.db", {folder / "new.db"});
  importDump(folder / "imported.db", printDump(folder / "new.db"), "");
  for (const char *file : {"tuned.db", "new.db", "merged.db", "imported.db"})
    EXPECT_EQ(read(file, softmax), softmax) << file;
}

} // namespace
} // namespace lowtune
