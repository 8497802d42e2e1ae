// Also the part of Database that stores profiles.
#include "db/Profiles.h"

#include "core/Json.h"
#include "db/Connection.h"
#include "db/Database.h"
#include "db/Query.h"

namespace lowtune {

using namespace sql;

/// Readers of the views expect UTF-8, which names need not be.
static std::string asUtf8(const std::string &text) { return jsonText(text).getAsString()->str(); }

static bool hasTasksOf(const SQLite::Database &db, std::int64_t id, const Program &program) {
  std::map<std::string, std::int64_t> stored, wanted;
  SQLite::Statement row = query(
      db, "SELECT key, count FROM program_tasks JOIN tasks ON id = task_id WHERE program_id = ?",
      id);
  while (row.executeStep())
    stored[row.getColumn(0).getString()] = row.getColumn(1).getInt64();
  for (const Task &task : program.tasks)
    wanted[task.key] = task.count;
  return stored == wanted;
}

std::optional<std::int64_t> Database::findProgram(const Setup &setup, const std::string &file,
                                                  const Program &program,
                                                  const std::vector<std::string> &arguments) const
    try {
  if (!db)
    return std::nullopt;
  // Other --arg options may give the same tasks, but the same options come first.
  const std::string list = llvm::formatv("{0}", llvm::json::Value(jsonTexts(arguments)));
  SQLite::Statement row = query(*db, R"(
      SELECT p.id FROM programs p JOIN runs r ON r.id = p.run_id
      WHERE r.setup_id = ? AND path = ? AND function = ? ORDER BY args = ? DESC, p.id DESC)",
                                idOfSetup(*db, setup), asUtf8(file), program.signature.name, list);
  while (row.executeStep())
    if (const std::int64_t id = row.getColumn(0).getInt64(); hasTasksOf(*db, id, program))
      return id;
  return std::nullopt;
} catch (const SQLite::Exception &error) {
  explain(error, path);
}

static void addRoofs(const SQLite::Database &db, std::int64_t program, const Roofs &roofs) {
  std::vector<std::int64_t> workingSets;
  std::vector<double> rates;
  for (const auto &[workingSet, rate] : roofs.bandwidths) {
    workingSets.push_back(workingSet);
    rates.push_back(rate);
  }
  query(db, R"(
      UPDATE profiles SET f32_flops_per_s = ?, f64_flops_per_s = ?, working_sets = ?, bandwidths = ?
      WHERE program_id = ?)",
        roofs.f32FlopsPerSecond, roofs.f64FlopsPerSecond, printNumbers(workingSets),
        printNumbers(rates), program)
      .exec();
}

void Database::addProfile(std::int64_t program, const CallProfile &profile) {
  const std::string own = concat("program_id = ", program);
  write([&] {
    db->exec(
        concat("DELETE FROM profile_entries WHERE ", own, "; DELETE FROM profiles WHERE ", own));
    query(*db, "INSERT INTO profiles (program_id, call_us, calls) VALUES (?, ?, ?)", program,
          profile.callMicros, profile.calls)
        .exec();
    if (profile.roofs)
      addRoofs(*db, program, *profile.roofs);
    std::int64_t position = 0;
    for (const ProfileEntry &entry : profile.entries)
      query(*db, "INSERT INTO profile_entries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", program,
            ++position, idOfTask(*db, entry.taskKey), orNull(asUtf8(entry.location)),
            orNull(asUtf8(entry.layer)), entry.launches, entry.micros, entry.flops, entry.bytes,
            field(entry.roof, &RoofTime::micros),
            orNull(entry.roof ? nameOf(entry.roof->kind) : ""))
          .exec();
    keep("profiles", own);
    keep("profile_entries", own);
  });
}

static std::optional<double> readNumber(const SQLite::Statement &row, const char *name) {
  return when(!row.getColumn(name).isNull(), row.getColumn(name).getDouble());
}

static std::optional<Roofs> readRoofs(const SQLite::Statement &row) {
  if (!readNumber(row, "f32_flops_per_s"))
    return std::nullopt;
  Roofs roofs{row.getColumn("f32_flops_per_s"), row.getColumn("f64_flops_per_s")};
  for (const auto [workingSet, rate] : llvm::zip(parseNumbers(row.getColumn("working_sets")),
                                                 parseNumbers(row.getColumn("bandwidths"))))
    roofs.bandwidths.push_back({static_cast<std::int64_t>(workingSet), rate});
  return roofs;
}

static ProfileEntry readEntry(const SQLite::Database &db, const SQLite::Statement &row) {
  auto text = [&](const char *name) { return row.getColumn(name).getString(); };
  ProfileEntry entry{.taskKey = text("key"),
                     .computation = readComputation(db, text("key")),
                     .location = text("location"),
                     .layer = text("layer"),
                     .launches = row.getColumn("launches").getInt64(),
                     .micros = row.getColumn("time_us").getDouble(),
                     .flops = readNumber(row, "flops"),
                     .bytes = readNumber(row, "bytes")};
  if (const std::optional<double> micros = readNumber(row, "roof_us"))
    entry.roof = {*micros, text("roof") == nameOf(RoofKind::Arithmetic) ? RoofKind::Arithmetic
                                                                        : RoofKind::Bandwidth};
  return entry;
}

std::optional<CallProfile> readProfile(const SQLite::Database &db, std::int64_t program) {
  SQLite::Statement head = query(db, "SELECT * FROM profiles WHERE program_id = ?", program);
  if (!head.executeStep())
    return std::nullopt;
  CallProfile profile{head.getColumn("call_us"), head.getColumn("calls"), readRoofs(head)};
  SQLite::Statement row = query(db, R"(
      SELECT e.*, k.key FROM profile_entries e JOIN tasks k ON k.id = e.task_id
      WHERE program_id = ? ORDER BY position)",
                                program);
  while (row.executeStep())
    profile.entries.push_back(readEntry(db, row));
  return profile;
}

} // namespace lowtune
