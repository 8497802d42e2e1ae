// Statements with their values bound, and the columns that several queries share.
#pragma once

#include "db/Records.h"

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>

namespace lowtune::sql {

template <typename T>
void bindValue(SQLite::Statement &statement, int index, const T &value) {
  statement.bind(index, value);
}

template <typename T>
void bindValue(SQLite::Statement &statement, int index, const std::optional<T> &value) {
  if (value)
    statement.bind(index, *value);
}

template <typename... Values>
SQLite::Statement query(const SQLite::Database &db, const char *sql, const Values &...values) {
  SQLite::Statement statement(db, sql);
  [[maybe_unused]] int index = 0;
  (bindValue(statement, ++index, values), ...);
  return statement;
}

template <typename... Values>
std::int64_t queryId(const SQLite::Database &db, const char *sql, const Values &...values) {
  SQLite::Statement statement = query(db, sql, values...);
  statement.executeStep();
  return statement.getColumn(0).getInt64();
}

inline std::int64_t idOfTask(const SQLite::Database &db, const std::string &key) {
  return queryId(db, "SELECT id FROM tasks WHERE key = ?", key);
}

/// 0 where no run has had it.
inline std::int64_t idOfSetup(const SQLite::Database &db, const Setup &setup) {
  return queryId(db, R"(
      SELECT max(id) FROM setups WHERE (target, evidence, device, driver, llvm, ptxas, lowering_version,
                                   threads, cache, timer) = (?, ?, ?, ?, ?, ?, ?, ?, ?, ?))",
                 setup.target, setup.evidence(), setup.device, setup.driver, setup.llvm,
                 setup.ptxas, setup.loweringVersion, setup.threads, setup.cache, setup.timer);
}

/// The first column of every row.
template <typename... Values>
std::vector<std::string> queryTexts(const SQLite::Database &db, const char *sql,
                                    const Values &...values) {
  std::vector<std::string> texts;
  for (SQLite::Statement row = query(db, sql, values...); row.executeStep();)
    texts.push_back(row.getColumn(0).getString());
  return texts;
}

inline std::vector<std::string> columnsOf(const SQLite::Database &db, const std::string &table) {
  return queryTexts(db, "SELECT name FROM pragma_table_info(?, 'main')", table);
}

/// Without the tallies, which a trigger keeps.
inline std::vector<std::string> tablesOf(const SQLite::Database &db) {
  return queryTexts(db, R"(
      SELECT name FROM sqlite_master
      WHERE type = 'table' AND name != 'tallies' AND name NOT LIKE 'sqlite%' ORDER BY name)");
}

template <typename T>
std::optional<T> when(bool present, T value) {
  return present ? std::optional(std::move(value)) : std::nullopt;
}

inline std::optional<std::string> orNull(const std::string &text) {
  return when(!text.empty(), text);
}

/// Null where there is no record.
template <typename Record, typename Field>
std::optional<Field> field(const std::optional<Record> &record, Field Record::*member) {
  return record ? std::optional((*record).*member) : std::nullopt;
}

/// A list of numbers as a JSON array, and back.
std::string printNumbers(const std::vector<double> &numbers);
std::string printNumbers(const std::vector<std::int64_t> &numbers);
std::vector<double> parseNumbers(const std::string &text);

/// Of a task that is in the database.
Computation readComputation(const SQLite::Database &db, const std::string &taskKey);
/// Of one task or of all, and for each task the latest first. It reads every schema, and leaves
/// `computation` and `defaultConfig` to Database::winners.
std::vector<Winner> readWinners(const SQLite::Database &db,
                                const std::optional<std::string> &taskKey);

/// From all columns of the table of trials.
Trial readTrial(const SQLite::Statement &row);
/// From a trial's status; nothing for "ok".
std::optional<FailureKind> readFailure(const std::string &status);
/// From the columns of v_assemblies.
Assembly readAssembly(const SQLite::Statement &row);
Setup readSetup(const SQLite::Statement &row);
LoopForm readForm(const SQLite::Statement &row);
Scalar readElement(const SQLite::Statement &row);
Precision readPrecision(const SQLite::Statement &row);
/// From the columns NAME_low_us and NAME_high_us.
std::optional<Interval> readInterval(const SQLite::Statement &row, const std::string &name);
std::optional<GpuClocks> readClocks(const SQLite::Statement &row);

} // namespace lowtune::sql
