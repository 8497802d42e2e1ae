// Commits that reach the file at the database's path, and leave it whole without its log.
#pragma once

#include <SQLiteCpp/Database.h>
#include <functional>
#include <optional>

namespace lowtune {

/// "was deleted or moved" or "was replaced"; nothing where the open file is still at its path.
std::optional<std::string> findMove(const SQLite::Database &db);
/// One transaction. False where the file has moved, so that it was rolled back.
bool writeInPlace(SQLite::Database &db, const std::function<void()> &body);
/// Likewise, with a checkpoint, but it throws where the file has moved.
void writeOrThrow(SQLite::Database &db, const std::string &path, const std::function<void()> &body);
/// Empties the log into the file, unless another process is in the way, so that the file is whole
/// by itself.
void checkpoint(SQLite::Database &db);
/// For a file that is lost: nothing more of this connection's will reach what is at its path.
void abandon(SQLite::Database &db);

} // namespace lowtune
