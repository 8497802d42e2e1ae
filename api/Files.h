// The files that the library writes.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lowtune {

/// Throws InputError where -o names no file that can be made, or one of the inputs, or any
/// database or one of its journals.
void checkOutputPath(const std::string &path, const std::string &db,
                     const std::vector<std::string> &inputs = {});
/// A file is replaced whole or not at all. Throws InputError where it is a database.
void writeFile(const std::string &path, std::string_view contents);

} // namespace lowtune
