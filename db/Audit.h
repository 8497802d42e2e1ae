// Looks for damage in a database, without writing it.
#pragma once

#include "lowtune/values/Upkeep.h"

namespace SQLite {
class Database;
} // namespace SQLite

namespace lowtune {

/// A sentence for each thing that is wrong.
std::vector<std::string> findDamage(const SQLite::Database &db);

/// Throws InputError where the file is missing, or too damaged to be known as lowtune's.
Audit audit(const std::string &path);

} // namespace lowtune
