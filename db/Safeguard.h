// Keeps a run from being lost with its database. SQLite goes on writing to a file that was deleted,
// and into one that was copied over it. So what the run stores and builds on is also kept aside,
// and the file is looked at around every commit.
#pragma once

#include "db/Excerpt.h"

#include <optional>

namespace lowtune {

class Safeguard {
public:
  explicit Safeguard(SQLite::Database &db) : db(db) {}

  /// Within the transaction that has changed the rows, if one has.
  void keep(const std::string &table, const std::string &condition);
  void keepWinner(std::int64_t task, std::int64_t setup);
  /// From now on the file must hold this run, with the trials that it has by now.
  void expect(std::int64_t run);

  /// What has become of the file, as in "was deleted or moved"; nothing where it is in its place.
  std::optional<std::string> findLoss() const;
  /// Writes what it has kept to a new database, beside the lost one if it can. Gives the path.
  std::string save();

private:
  bool isOverwritten() const;

  SQLite::Database &db;
  Excerpt kept;
  std::int64_t run = 0, trials = 0;
  std::string uid;
};

} // namespace lowtune
