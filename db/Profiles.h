// Reads the stored profile of a program.
#pragma once

#include "lowtune/values/CallProfile.h"

namespace SQLite {
class Database;
} // namespace SQLite

namespace lowtune {

std::optional<CallProfile> readProfile(const SQLite::Database &db, std::int64_t program);

} // namespace lowtune
