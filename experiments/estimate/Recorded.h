// A time that was recorded on a card, beside the emulator's counts for the same launch.
#pragma once

#include "core/Error.h"
#include "core/InputFile.h"
#include "measure/emulator/model/Cards.h"
#include "measure/emulator/model/Estimate.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

namespace lowtune {

struct RecordedTime {
  std::string family; ///< The kernel whose configs are ranked against each other.
  std::string card;
  double micros = 0;
  emulator::LaunchWork work;
};

// The counts are stored by position, so a file serves only the build that wrote it.
llvm::json::Value toJSON(const RecordedTime &time);
bool fromJSON(const llvm::json::Value &value, RecordedTime &time, llvm::json::Path path);

/// Throws InputError.
const emulator::Card &cardNamed(const std::string &name);

template <typename T>
std::vector<T> readJsonLines(const std::string &path) {
  const auto file = readInputFile(path);
  std::vector<T> items;
  for (const llvm::StringRef line : llvm::split(file->getBuffer().rtrim(), '\n')) {
    llvm::Expected<T> item = llvm::json::parse<T>(line);
    if (!item)
      throw InputError(concat(path, ":", items.size() + 1, ": ", toString(item.takeError())));
    items.push_back(std::move(*item));
  }
  return items;
}

} // namespace lowtune
