// A whole database as JSON Lines, and back. See docs/database.md.
#pragma once

#include "db/Merge.h"

#include "llvm/ADT/StringRef.h"

namespace lowtune {

std::string printDump(const SQLite::Database &db);
/// Throws InputError.
std::string printDump(const std::string &path);

/// Merges what the text holds into the target. Throws InputError, with `path` and the line, before
/// the target is opened.
Added importDump(const std::string &target, llvm::StringRef text, const std::string &path);

} // namespace lowtune
