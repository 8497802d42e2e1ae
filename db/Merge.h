// Joins databases. The outcome depends on neither the order nor the number of times.
#pragma once

#include "lowtune/values/Upkeep.h"

namespace SQLite {
class Database;
} // namespace SQLite

namespace lowtune {

/// Each source is one transaction. Throws InputError for a bad source before the target is opened.
Added mergeFiles(const std::string &target, std::vector<std::string> sources);

/// The source has the current schema, and `name` in messages.
Added mergeInto(const std::string &target, SQLite::Database &source, const std::string &name);

} // namespace lowtune
