// Lines of MLIR whose values get their names only when the whole function is known.
//
// A region names all of its own values before any region inside it, and sibling regions start from
// the same counts. Values with a hint take it, and a running number where it is taken:
//
//   %cst = arith.constant 1.000000e+00 : f32
//   affine.for %arg1 = 0 to 4 {
//     %cst_0 = arith.constant 2.000000e+00 : f32
//     %1 = arith.addf %cst, %cst_0 : f32              <- %0 is below, in the outer region
//   }
//   %0 = arith.negf %cst : f32
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace lowtune::source {

struct Value {
  int id = -1;
  bool operator==(const Value &) const = default;
};

struct Region;
using RegionPtr = std::shared_ptr<Region>;

struct Text;
using TextPtr = std::shared_ptr<const Text>;

/// Words, values and regions, in the order in which they are printed. It is a rope: a text within
/// another is shared, not copied.
struct Text {
  using Piece = std::variant<std::string, Value, RegionPtr, TextPtr>;
  std::vector<Piece> pieces;

  /// `Text().add("affine.store ", value)`.
  template <typename... Parts>
  Text &add(const Parts &...parts) {
    (append(parts), ...);
    return *this;
  }

private:
  void append(std::string_view words);
  void append(std::int64_t number);
  void append(Value value);
  void append(const RegionPtr &region);
  void append(const Text &text);
};

template <typename... Parts>
Text text(const Parts &...parts) {
  Text result;
  result.add(parts...);
  return result;
}

/// The items with commas between them.
template <typename Items>
Text commaList(const Items &items) {
  Text list;
  for (const auto &item : items)
    list.add(list.pieces.empty() ? "" : ", ", item);
  return list;
}

struct Line {
  Value result; ///< Has no id where the operation gives nothing.
  std::string hint;
  Text text;
};

/// Printed as its lines between braces. The line that holds it prints the arguments.
struct Region {
  std::vector<Value> arguments;
  std::vector<Line> lines;
};

/// The text of a function, with a newline at its end.
std::string print(const Text &function);

} // namespace lowtune::source
