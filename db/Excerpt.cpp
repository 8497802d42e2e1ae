#include "db/Excerpt.h"

#include "db/Connection.h"
#include "db/Query.h"
#include "db/StoredFiles.h"

#include "llvm/ADT/StringExtras.h"

#include <SQLiteCpp/Transaction.h>
#include <filesystem>

namespace lowtune {

using namespace sql;

static void bindColumn(SQLite::Statement &statement, int index, const SQLite::Column &column) {
  if (column.isNull())
    statement.bind(index);
  else if (column.isInteger())
    statement.bind(index, column.getInt64());
  else if (column.isFloat())
    statement.bind(index, column.getDouble());
  else if (column.isBlob() && column.getBytes() > 0)
    statement.bind(index, column.getBlob(), column.getBytes());
  else
    statement.bind(index, column.getString());
}

Excerpt::Excerpt() : db(openScratch()) { migrate(*db, "", migrations()); }

Excerpt::Table &Excerpt::tableNamed(const std::string &name) {
  if (const auto found = tables.find(name); found != tables.end())
    return found->second;
  const std::vector<std::string> columns = columnsOf(*db, name);
  std::vector<std::string> marks;
  std::vector<Reference> references;
  for (const auto [i, column] : llvm::enumerate(columns)) {
    marks.push_back(concat("?", i + 1));
    for (const std::string &parent :
         queryTexts(*db, R"(SELECT "table" FROM pragma_foreign_key_list(?) WHERE "from" = ?)", name,
                    column))
      references.push_back({static_cast<int>(i),
                            parent,
                            {*db, concat("SELECT 1 FROM ", parent, " WHERE rowid = ?")}});
  }
  const std::string names = llvm::join(columns, ", "), values = llvm::join(marks, ", ");
  // Not REPLACE, which the tallies would count as one more config.
  SQLite::Statement insert(*db,
                           concat("INSERT INTO ", name, " VALUES (", values,
                                  ") ON CONFLICT DO UPDATE SET (", names, ") = (", values, ")"));
  return tables.emplace(name, Table{names, std::move(insert), std::move(references)}).first->second;
}

void Excerpt::copy(const SQLite::Database &source, const std::string &name,
                   const std::string &condition) {
  Table &table = tableNamed(name);
  SQLite::Statement row(source,
                        concat("SELECT ", table.columns, " FROM ", name, " WHERE ", condition));
  while (row.executeStep()) {
    for (auto &[column, parent, find] : table.references) {
      if (row.isColumnNull(column))
        continue;
      const std::int64_t id = row.getColumn(column).getInt64();
      find.bind(1, id);
      const bool isHere = find.executeStep();
      find.reset();
      if (!isHere)
        copy(source, parent, concat("rowid = ", id));
    }
    table.insert.tryReset();
    for (int column = 0; column < row.getColumnCount(); ++column)
      bindColumn(table.insert, column + 1, row.getColumn(column));
    table.insert.exec();
    if (name == "programs")
      omitIfAbsent(*db, row.getColumn("file_hash").getString());
  }
}

void Excerpt::add(const SQLite::Database &source, const std::string &table,
                  const std::string &condition) {
  SQLite::Transaction transaction(*db);
  copy(source, table, condition);
  transaction.commit();
}

std::string Excerpt::save(const std::string &path) const {
  const std::string whole = std::filesystem::absolute(path);
  query(*db, "VACUUM INTO ?", whole).exec();
  return whole;
}

void writeSnapshot(const std::string &source, const std::string &path) try {
  const std::unique_ptr<SQLite::Database> db = openForReading(source);
  if (!db)
    return;
  const SQLite::Transaction oneMoment(*db);
  Excerpt snapshot;
  for (const std::string &table : tablesOf(*db))
    if (!llvm::is_contained({"files", "file_pieces", "omitted_files"}, table))
      snapshot.add(*db, table);
  snapshot.save(path);
} catch (const SQLite::Exception &error) {
  explain(error, path);
}

} // namespace lowtune
