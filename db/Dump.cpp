#include "db/Dump.h"

#include "core/Json.h"
#include "db/Connection.h"
#include "db/Query.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

#include <SQLiteCpp/Transaction.h>
#include <iomanip>
#include <map>
#include <sqlite3.h>

namespace lowtune {
namespace {

using namespace sql;
namespace json = llvm::json;

json::Value valueOf(const SQLite::Column &column) {
  if (column.isNull())
    return nullptr;
  if (column.isInteger())
    return column.getInt64();
  if (column.isFloat())
    return column.getDouble();
  const bool isBlob = column.isBlob();
  std::string text = column.getString();
  if (isBlob)
    return json::Object{{"hex", llvm::toHex(text)}};
  return jsonText(text);
}

void bindJson(SQLite::Statement &statement, int index, const json::Value &value) {
  const json::Object *object = value.getAsObject();
  if (value.getAsNull())
    statement.bind(index);
  else if (const auto integer = value.getAsInteger())
    statement.bind(index, *integer);
  else if (const auto number = value.getAsNumber())
    statement.bind(index, *number);
  else if (const auto text = value.getAsString())
    statement.bind(index, text->str());
  else if (std::string bytes;
           object && llvm::tryGetFromHex(object->getString("hex").value_or("?"), bytes))
    statement.bind(index, bytes.data(), static_cast<int>(bytes.size()));
  else
    throw InputError("a value is not a number, a string, null or hexadecimal bytes");
}

/// Takes a dump a line at a time. Its errors lack their place.
class Loader {
public:
  void take(llvm::StringRef line) {
    if (!isShallow(line))
      throw InputError("brackets nest too deep");
    llvm::Expected<json::Value> value = json::parse(line);
    if (!value)
      throw InputError("this is not JSON: " + llvm::toString(value.takeError()));
    const json::Object *object = value->getAsObject();
    if (!object || isComplete)
      throw InputError(object ? "the export has ended before this line" : "this is no JSON object");
    if (!transaction)
      begin(*object);
    else if (object->get("rows"))
      end(*object);
    else
      insert(*object);
  }

  SQLite::Database &finish(const std::string &path) {
    if (!isComplete)
      throw InputError(path + ": the export is cut short; copy it again");
    migrate(*db, path, migrations());
    return *db;
  }

private:
  /// The parser recurses once for each bracket.
  static bool isShallow(llvm::StringRef line) {
    int depth = 0;
    bool isQuoted = false;
    for (std::size_t i = 0; i < line.size() && depth < 8; ++i) {
      if (isQuoted && line[i] == '\\')
        ++i;
      else if (line[i] == '"')
        isQuoted = !isQuoted;
      else if (!isQuoted)
        depth += int{line[i] == '[' || line[i] == '{'} - int{line[i] == ']' || line[i] == '}'};
    }
    return depth < 8;
  }

  void begin(const json::Object &head) {
    const std::int64_t version = head.getInteger("lowtune_schema").value_or(0);
    if (version < 1)
      throw InputError("this does not start as an export does");
    if (version > std::ssize(migrations()))
      throw InputError(concat("the export has schema version ", version,
                              ", and this lowtune knows up to ", migrations().size()));
    migrate(*db, "", migrations().first(version));
    for (const std::string &table : tablesOf(*db)) {
      std::vector<std::string> columns = columnsOf(*db, table);
      const std::vector<std::string> marks(columns.size(), "?");
      tables.emplace(table, Table{std::move(columns),
                                  {*db, concat("INSERT INTO ", table, " VALUES (",
                                               llvm::join(marks, ", "), ")")}});
    }
    transaction.emplace(*db);
  }

  void insert(const json::Object &line) {
    const auto found = tables.find(line.getString("table").value_or("").str());
    const json::Object *row = line.getObject("row");
    if (found == tables.end() || !row)
      throw InputError("this is no row of a known table");
    auto &[columns, statement] = found->second;
    statement.reset();
    for (auto [i, column] : llvm::enumerate(columns)) {
      if (!row->get(column))
        throw InputError(concat("the row lacks '", column, "'"));
      bindJson(statement, static_cast<int>(i) + 1, *row->get(column));
    }
    statement.exec();
    ++rows;
  }

  void end(const json::Object &foot) {
    if (foot.getInteger("rows") != rows || !queryTexts(*db, "PRAGMA foreign_key_check").empty())
      throw InputError("rows were added to the export, or are missing from it");
    tables.clear();
    transaction->commit();
    isComplete = true;
  }

  struct Table {
    std::vector<std::string> columns;
    SQLite::Statement insert;
  };

  const std::unique_ptr<SQLite::Database> db = openScratch();
  std::optional<SQLite::Transaction> transaction;
  std::map<std::string, Table> tables;
  std::int64_t rows = 0;
  bool isComplete = false;
};

} // namespace

std::string printDump(const SQLite::Database &db) {
  std::string text;
  llvm::raw_string_ostream out(text);
  out << json::Object{{"lowtune_schema", migrations().size()}} << '\n';
  std::int64_t rows = 0;
  for (const std::string &table : tablesOf(db)) {
    for (SQLite::Statement row(db, concat("SELECT * FROM ", std::quoted(table, '"', '"')));
         row.executeStep(); ++rows) {
      json::Object fields;
      for (int c = 0; c < row.getColumnCount(); ++c)
        fields[std::string(row.getColumnName(c))] = valueOf(row.getColumn(c));
      out << json::Object{{"table", table}, {"row", std::move(fields)}} << '\n';
    }
  }
  out << json::Object{{"rows", rows}} << '\n';
  return text;
}

std::string printDump(const std::string &path) try {
  const std::unique_ptr<SQLite::Database> db = openExisting(path);
  const SQLite::Transaction oneMoment(*db);
  return printDump(*db);
} catch (const SQLite::Exception &error) {
  explain(error, path);
}

Added importDump(const std::string &target, llvm::StringRef text, const std::string &path) {
  Loader loader;
  text.consume_front("\xEF\xBB\xBF");
  std::int64_t number = 0;
  auto refuse = [&](const char *cause) {
    throw InputError(concat(path, ":", number, ": ", cause,
                            "; `db import` takes what `db export --all` or `--winners` wrote, and "
                            "`db merge` databases"));
  };
  for (const llvm::StringRef line : llvm::split(text, '\n')) {
    ++number;
    try {
      if (!line.trim().empty())
        loader.take(line);
    } catch (const InputError &error) {
      refuse(error.what());
    } catch (const SQLite::Exception &error) {
      if (error.getErrorCode() != SQLITE_CONSTRAINT && error.getErrorCode() != SQLITE_MISMATCH)
        explain(error, "the scratch copy of " + path);
      refuse(error.what());
    }
  }
  return mergeInto(target, loader.finish(path), path);
}

} // namespace lowtune
