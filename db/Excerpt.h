// Some rows of a database, with their ids, as a database of their own. A row brings along those
// that it refers to:
//
//   add(source, "finals", "id = 7")   copies final 7, its trial, and their runs, task and setup
#pragma once

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>
#include <map>
#include <memory>
#include <vector>

namespace lowtune {

/// It holds no input files: it notes those of its programs as omitted.
class Excerpt {
public:
  Excerpt();

  /// A row that it has already is brought up to date. The source has the current schema.
  void add(const SQLite::Database &source, const std::string &table,
           const std::string &condition = "true");
  /// To a new file without WAL. Gives its whole path.
  std::string save(const std::string &path) const;

  SQLite::Database &contents() const { return *db; }

private:
  struct Reference {
    int column;
    std::string table;
    SQLite::Statement find;
  };
  struct Table {
    std::string columns;
    SQLite::Statement insert;
    std::vector<Reference> references;
  };

  Table &tableNamed(const std::string &name);
  void copy(const SQLite::Database &source, const std::string &name, const std::string &condition);

  std::unique_ptr<SQLite::Database> db;
  std::map<std::string, Table> tables;
};

/// All but the input files of a database that may be in use, in a new file that other hosts can
/// read. Nothing is written where there is no database.
void writeSnapshot(const std::string &source, const std::string &path);

} // namespace lowtune
