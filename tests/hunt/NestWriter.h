// What the generators of affine programs share: affine expressions, arrays that grow to fit their
// subscripts, loops, and arithmetic in which a value read too early or too late changes the result.
#pragma once

#include "tests/hunt/Writer.h"

#include <functional>
#include <map>

namespace lowtune {

/// A constant plus multiples of counters.
struct Affine {
  Affine(int constant = 0) : constant(constant) {} // NOLINT(google-explicit-constructor)
  int constant;
  std::map<int, int> factors;
};
Affine operator+(Affine a, const Affine &b);
Affine operator*(Affine a, int factor);
inline Affine operator-(const Affine &a, const Affine &b) { return a + b * -1; }

class NestWriter : protected Writer {
protected:
  /// Most programs are exact: on integers, or on floats under strict precision.
  explicit NestWriter(std::uint64_t seed);
  GeneratedProgram program() const;

  using Value = std::string;
  using Values = std::vector<Value>;
  using Point = std::vector<Affine>;
  struct Array {
    int id = 0;
  };
  /// No subscript may be negative where it is used.
  struct Element {
    Array array;
    Point subscripts;
  };
  struct Range {
    Affine begin, end;
    int step = 1;
    bool isReversed = false;
    int clip = 0; ///< Unless it is 0, the loop stays within [0, clip).
  };

  /// From 5 to 70 each, with a product of at most `points`.
  std::vector<int> drawExtents(int count, int points);
  /// Now and then with a step, or backwards.
  Range varied(const Affine &begin, const Affine &end);
  static Range backwards(const Affine &begin, const Affine &end) { return {begin, end, 1, true}; }

  Array parameter(int rank) { return parameter(rank, element); }
  Array parameter(int rank, const std::string &type) {
    return parameter(std::vector(rank, 1), type);
  }
  Array parameter(std::initializer_list<int> sizes, const std::string &type) {
    return parameter(std::vector(sizes), type);
  }
  /// With at least these sizes.
  Array parameter(const std::vector<int> &sizes, const std::string &type);
  /// Allocated here, and not set.
  Array scratch(int rank) { return scratch(rank, element); }
  Array scratch(int rank, const std::string &type);
  static Value nameOf(Array array) { return concat("%a", array.id); }
  static std::string typeOf(Array array) { return concat("!a", array.id); }
  /// An element as memref.load names it. The array does not grow.
  static std::string spellAt(Array array, const Values &subscripts);
  Value load(const Element &at);
  void store(const Value &value, const Element &at);

  void loop(const Range &range, const std::function<void(const Affine &)> &body);
  void loops(const std::vector<Range> &ranges, const std::function<void(const Point &)> &body);
  /// A loop with iter_args of these types.
  Values fold(const Range &range, const Values &starts, const std::vector<std::string> &types,
              const std::function<Values(const Affine &, const Values &)> &step);
  /// Updates an element once in each iteration: in place, in a scalar, or through iter_args.
  void accumulate(const Element &total, const Range &range,
                  const std::function<Value(const Affine &, const Value &)> &step);
  void whenNonNegative(const Affine &index, const std::function<void()> &then,
                       const std::function<void()> &otherwise = {});
  void when(const Value &condition, const std::function<void()> &then);
  /// Mostly as it is, and now and then under a condition on the counters.
  void perhapsGuarded(const Point &point, const std::function<void()> &statement);

  Affine remainder(const Affine &index, int modulus);
  Value valueOf(const Affine &index);
  Value asIndex(const Value &value, const std::string &type);
  Value indexAs(const Value &index, const std::string &type);

  bool isFloat() const { return element.front() != 'i'; }
  bool isExact() const { return !isFloat() || precision == Precision::Strict; }
  Value constant(double value);
  /// An op of arith on two values of the element type.
  Value apply(const char *onFloats, const char *onIntegers, const Value &a, const Value &b);
  Value add(const Value &a, const Value &b) { return apply("addf", "addi", a, b); }
  Value subtract(const Value &a, const Value &b) { return apply("subf", "subi", a, b); }
  Value multiply(const Value &a, const Value &b) { return apply("mulf", "muli", a, b); }
  Value isLess(const Value &a, const Value &b);
  Value select(const Value &condition, const Value &a, const Value &b);
  /// By an op or, in an exact program, also by a comparison.
  Value extreme(bool isMaximum, const Value &a, const Value &b);
  /// A weighted mean of floats, or a hash of integers.
  Value blend(const Values &terms);
  /// Stands for a division by a pivot, and keeps a factorisation of any matrix finite.
  Value divide(const Value &x, const Value &pivot);

  std::string element;
  Precision precision = Precision::Default;
  std::string prelude; ///< Stands before the function.

private:
  struct Counter {
    Value name;
    int least = 0, most = 0;
  };
  struct Shape {
    std::vector<int> sizes;
    std::string element;
  };
  Counter boundsOf(const Affine &index) const;
  Affine addCounter(const Counter &counter);
  std::string spell(const Element &at);
  /// An affine map or set with its operands. `rest` follows the index among its results.
  std::string spellMap(const Affine &index, const std::string &rest = "", bool isSet = false) const;
  Array addShape(const Shape &shape);

  std::vector<Counter> counters;
  std::vector<Shape> shapes;
};

} // namespace lowtune
