// What the check needs to know of a program that a recipe lowers.
#pragma once

#include "core/Program.h"
#include "core/import/Import.h"

namespace lowtune {

/// The program as lowtune's own schedules would get it. Where it does not lift into the loop IR, it
/// has one task with rough figures, and takes every memref to be written. Where the import does not
/// take it either, `original` is empty. Throws InputError.
Program survey(const Imported &written, const std::string &path, Precision precision);

} // namespace lowtune
