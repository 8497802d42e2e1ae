// The records' stored names, and their readers. Part of liblowtune, like Selection.cpp.
#include "db/Query.h"

#include <algorithm>
#include <array>

namespace lowtune {
namespace {

using namespace sql;

constexpr std::array failureNames{"illegal", "compile_error", "wrong_result", "crash", "timeout"};
constexpr std::array precisionNames{"strict", "default", "tf32", "relaxed"};
constexpr std::array verdictNames{"faster", "tie", "slower"};
constexpr std::array checkNames{"passed", "skipped", "failed"};
constexpr std::array referenceNames{"original", "all_default"};

template <typename Enum, typename Names>
std::optional<Enum> named(const Names &names, const std::string &name) {
  const auto *found = std::find(names.begin(), names.end(), name);
  return when(found != names.end(), static_cast<Enum>(found - names.begin()));
}

/// A row from an older schema may lack the column.
bool hasValue(const SQLite::Statement &row, std::string_view name) {
  for (int column = 0; column < row.getColumnCount(); ++column)
    if (row.getColumnName(column) == name)
      return !row.isColumnNull(column);
  return false;
}

std::string textIfPresent(const SQLite::Statement &row, const char *name) {
  return hasValue(row, name) ? row.getColumn(name).getString() : "";
}

std::optional<double> numberIfPresent(const SQLite::Statement &row, const char *name) {
  return hasValue(row, name) ? std::optional(row.getColumn(name).getDouble()) : std::nullopt;
}

Winner readWinner(const SQLite::Statement &row) {
  auto text = [&](const char *name) { return row.getColumn(name).getString(); };
  const SQLite::Column defaultMicros = row.getColumn("default_us");
  return {.taskKey = text("key"),
          .summary = text("summary"),
          .count = row.getColumn("count").getInt64(),
          .setup = readSetup(row),
          .config = text("config"),
          .codeHash = text("code_hash"),
          .micros = row.getColumn("best_us").getDouble(),
          .defaultMicros = when(!defaultMicros.isNull(), defaultMicros.getDouble()),
          .confirmed = row.getColumn("confirmed").getInt() != 0,
          .trials = row.getColumn("trials").getInt64(),
          .precision = readPrecision(row),
          .interval = readInterval(row, "best"),
          .defaultInterval = readInterval(row, "default"),
          .rounds = row.getColumn("rounds").getInt(),
          .ties = row.getColumn("ties").getInt(),
          .clocks = readClocks(row),
          .recipe = textIfPresent(row, "recipe"),
          .asWrittenMicros = numberIfPresent(row, "as_written_us")};
}

} // namespace

const char *nameOf(FailureKind kind) { return failureNames[static_cast<int>(kind)]; }
const char *nameOf(Precision precision) { return precisionNames[static_cast<int>(precision)]; }
const char *nameOf(Comparison::Verdict verdict) { return verdictNames[static_cast<int>(verdict)]; }
const char *nameOf(Assembly::Check check) { return checkNames[static_cast<int>(check)]; }
const char *nameOf(Assembly::Reference reference) {
  return referenceNames[static_cast<int>(reference)];
}

std::optional<FailureKind> sql::readFailure(const std::string &status) {
  return named<FailureKind>(failureNames, status);
}

Precision sql::readPrecision(const SQLite::Statement &row) {
  return named<Precision>(precisionNames, row.getColumn("precision").getString())
      .value_or(Precision::Default);
}

std::vector<Winner> sql::readWinners(const SQLite::Database &db,
                                     const std::optional<std::string> &taskKey) {
  SQLite::Statement rows =
      taskKey ? query(db, "SELECT * FROM v_best WHERE key = ? ORDER BY found_at DESC, run DESC",
                      taskKey)
              : query(db, "SELECT * FROM v_best ORDER BY key, found_at DESC, run DESC");
  std::vector<Winner> found;
  while (rows.executeStep())
    found.push_back(readWinner(rows));
  return found;
}

Assembly sql::readAssembly(const SQLite::Statement &row) {
  auto text = [&](const char *name) { return row.getColumn(name).getString(); };
  Assembly assembly{.key = text("assembly"),
                    .setup = readSetup(row),
                    .check = named<Assembly::Check>(checkNames, text("check_status"))
                                 .value_or(Assembly::Check::Skipped),
                    .reference = named<Assembly::Reference>(referenceNames, text("reference"))};
  if (const auto verdict = named<Comparison::Verdict>(verdictNames, text("verdict")))
    assembly.comparison = {*verdict,
                           row.getColumn("rounds").getInt(),
                           row.getColumn("tuned_us").getDouble(),
                           row.getColumn("all_default_us").getDouble(),
                           readInterval(row, "tuned"),
                           readInterval(row, "all_default"),
                           textIfPresent(row, "program_timer")};
  assembly.asWrittenMicros = numberIfPresent(row, "as_written_us");
  return assembly;
}

Setup sql::readSetup(const SQLite::Statement &row) {
  auto text = [&](const char *name) { return row.getColumn(name).getString(); };
  return {text("target"),
          text("evidence") == "estimated",
          text("device"),
          text("driver"),
          text("llvm"),
          text("ptxas"),
          row.getColumn("lowering_version").getInt(),
          row.getColumn("threads").getInt(),
          text("cache"),
          text("timer")};
}

std::optional<Interval> sql::readInterval(const SQLite::Statement &row, const std::string &name) {
  const SQLite::Column low = row.getColumn((name + "_low_us").c_str());
  const SQLite::Column high = row.getColumn((name + "_high_us").c_str());
  return when(!low.isNull(), Interval{low.getDouble(), high.getDouble()});
}

std::optional<GpuClocks> sql::readClocks(const SQLite::Statement &row) {
  return when(!row.getColumn("sm_mhz").isNull(),
              GpuClocks{row.getColumn("sm_mhz").getInt(), row.getColumn("memory_mhz").getInt(),
                        row.getColumn("throttle").getUInt()});
}

} // namespace lowtune
