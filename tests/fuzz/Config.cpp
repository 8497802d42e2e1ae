// Config lines, and the other short texts of the command line. The first byte says which.
#include "api/Devices.h"
#include "api/Shard.h"
#include "api/experiment/KnobLimits.h"
#include "lowtune/Text.h"
#include "search/Nearest.h"
#include "tests/fuzz/Fuzz.h"

namespace lowtune {

static void readLine(const std::string &line) {
  static const Space space({{"schedule", {"loops", "packed"}, {}},
                            {"tile0", {1, 16, 64}, Condition::is("schedule", {"loops"})},
                            {"unroll", {1, 4}, {}}},
                           {{0, 1, 0}}, [](const Config &) { return std::nullopt; });
  nearestConfig(space, line);
  const Config config = space.parse(line);
  require(space.parse(space.print(config)) == config);
}

void read(const std::string &input) {
  const std::string text = input.substr(!input.empty());
  std::vector<KnobLimit> limits;
  switch (input[0]) {
  case 'k':
    return addKnobLimit(limits, text);
  case 't':
    return require(parseSeconds(text) >= 0);
  case 's':
    return require(parseShard(text).number >= 1);
  case 'd':
    parseDevices(text);
    return;
  default:
    return readLine(text);
  }
}

} // namespace lowtune
