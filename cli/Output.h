// What commands print and write: notes, tables, JSON and files.
#pragma once

#include "core/Call.h"
#include "db/Records.h"

#include "llvm/Support/JSON.h"

namespace lowtune {

/// The first row is the heading. The last column is not padded.
void printTable(const std::vector<std::vector<std::string>> &rows);

/// Enough of a task's key to tell it from the others.
inline std::string shortKey(const std::string &key) { return key.substr(0, 8); }

/// Bytes that are not UTF-8 become U+FFFD.
llvm::json::Value jsonText(llvm::StringRef text);
std::string formatJson(llvm::json::Object object);
void printJson(llvm::json::Object object);

/// "measured on AMD EPYC (znver4), 2 threads".
std::string describe(const Setup &setup);
std::vector<std::string> throttleNames(std::uint32_t throttle);
llvm::json::Object toJson(const Winner &winner);
/// One table for each setup.
void printWinners(const std::vector<Winner> &winners);

struct ProgramReport {
  std::string path, function;
  Assembly assembly;
  std::vector<std::string> arguments = {};
};
llvm::json::Object toJson(const ProgramReport &report);
/// A table of those that were timed as a whole, all under one setup; nothing where none was.
void printPrograms(const std::vector<ProgramReport> &reports);

template <typename Item>
llvm::json::Array toJsonList(const std::vector<Item> &items) {
  llvm::json::Array list;
  for (const Item &item : items)
    list.push_back(toJson(item));
  return list;
}

/// Throws InputError where -o names no file that can be made, or one that the command reads.
void checkOutputPath(const std::string &path, const std::vector<std::string> &inputs, bool json);
/// A file is replaced whole or not at all. "-" is standard output.
void writeFile(const std::string &path, llvm::StringRef contents);

} // namespace lowtune
