// What the generators of programs share: seeded choices, and lines of MLIR.
#pragma once

#include "core/Error.h"
#include "core/Target.h"

#include <random>
#include <vector>

namespace lowtune {

struct GeneratedProgram {
  std::string text;
  Precision precision = Precision::Default;
  /// No variant may differ from the reference in any bit, bar those of a NaN, whatever the data.
  bool isExact = false;
};

class Writer {
protected:
  explicit Writer(std::uint64_t seed) : random(seed) {}

  int between(int least, int most) {
    return least + static_cast<int>(random() % (most - least + 1));
  }
  bool chance(int percent) { return between(1, 100) <= percent; }
  template <typename T>
  T pick(const std::vector<T> &items) {
    return items[random() % items.size()];
  }
  std::string fresh() { return concat("%v", names++); }

  template <typename... Parts>
  void line(const Parts &...parts) {
    body += concat(std::string(2 * depth, ' '), parts..., "\n");
  }
  template <typename... Parts>
  std::string define(const Parts &...parts) {
    std::string name = fresh();
    line(name, " = ", parts...);
    return name;
  }
  template <typename Fill>
  void indented(const Fill &fill) {
    ++depth;
    fill();
    --depth;
  }
  static std::string commaList(const std::vector<std::string> &items) {
    std::string list;
    for (const std::string &item : items)
      list += (list.empty() ? "" : ", ") + item;
    return list;
  }
  void addParameter(const std::string &name, const std::string &type) {
    parameters += concat(parameters.empty() ? "" : ", ", name, ": ", type);
  }
  std::string text() const {
    return concat("func.func @f(", parameters, ") {\n", body, "  return\n}\n");
  }

  std::mt19937_64 random;
  int depth = 1;

private:
  std::string parameters, body;
  int names = 0;
};

} // namespace lowtune
