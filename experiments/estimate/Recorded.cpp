#include "experiments/estimate/Recorded.h"

#include <bit>

namespace lowtune {

namespace json = llvm::json;
using Fields = std::array<double, sizeof(emulator::LaunchWork) / sizeof(double)>;

json::Value toJSON(const RecordedTime &time) {
  return json::Object{{"family", time.family},
                      {"card", time.card},
                      {"micros", time.micros},
                      {"work", json::Array(std::bit_cast<Fields>(time.work))}};
}

bool fromJSON(const json::Value &value, RecordedTime &time, json::Path path) {
  json::ObjectMapper fields(value, path);
  std::vector<double> numbers;
  if (!fields || !fields.map("family", time.family) || !fields.map("card", time.card) ||
      !fields.map("micros", time.micros) || !fields.map("work", numbers))
    return false;
  Fields work{};
  if (numbers.size() != work.size()) {
    path.report("the counts are another build's; run gpu_count again");
    return false;
  }
  llvm::copy(numbers, work.begin());
  time.work = std::bit_cast<emulator::LaunchWork>(work);
  return true;
}

const emulator::Card &cardNamed(const std::string &name) {
  std::string known;
  for (const emulator::Card &card : emulator::knownCards()) {
    if (card.name == name)
      return card;
    known += concat(known.empty() ? "" : ", ", card.name);
  }
  throw InputError(concat("there is no card '", name, "'; use one of ", known));
}

} // namespace lowtune
