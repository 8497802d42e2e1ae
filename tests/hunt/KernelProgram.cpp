#include "tests/hunt/Generators.h"

#include <algorithm>

namespace lowtune {
namespace {

struct Value {
  std::string name, type;
};

struct Loop {
  std::string counter;
  int extent = 1;
};
using Loops = std::vector<Loop>;

class Generator : Writer {
public:
  explicit Generator(std::uint64_t seed) : Writer(seed) {}

  GeneratedProgram generate() {
    stored = pick<std::string>({"f32", "f32", "f32", "f64", "f16", "bf16"});
    wide = stored == "f64" ? "f64" : "f32";
    (this->*pick<void (Generator::*)()>({&Generator::product, &Generator::product, &Generator::rows,
                                         &Generator::elementWise}))();
    return {text(), stored == "f32" && chance(20) ? Precision::Tf32 : Precision::Default};
  }

private:
  Loop newLoop(int most) { return {fresh(), chance(25) ? 16 * between(1, 4) : between(2, most)}; }

  /// An element of a new argument, as a load or a store names it.
  std::string newElement(const Loops &loops, const std::string &type) {
    const std::string name = fresh();
    std::string subscripts, shape;
    for (const Loop &loop : loops) {
      subscripts += concat(subscripts.empty() ? "" : ", ", loop.counter);
      shape += concat(loop.extent, "x");
    }
    addParameter(name, concat("memref<", shape, type, ">"));
    return concat(name, "[", subscripts, "] : memref<", shape, type, ">");
  }
  Value load(const std::string &element, const std::string &type) {
    return {define("affine.load ", element), type};
  }
  Value input(const Loops &loops, const std::string &type) {
    return load(newElement(loops, type), type);
  }
  void output(const Value &value, const Loops &loops, const std::string &type) {
    const Value result = convert(value, type);
    line("affine.store ", result.name, ", ", newElement(loops, type));
  }
  Value constant(const std::string &literal, const std::string &type) {
    return {define("arith.constant ", literal, " : ", type), type};
  }
  Value apply(const std::string &op, const std::vector<Value> &operands) {
    std::string names;
    for (const Value &operand : operands)
      names += concat(names.empty() ? "" : ", ", operand.name);
    return {define(op, " ", names, " : ", operands[0].type), operands[0].type};
  }
  /// One of the two types is `wide`.
  Value convert(const Value &value, const std::string &type) {
    if (value.type == type)
      return value;
    return {define(type == wide ? "arith.extf " : "arith.truncf ", value.name, " : ", value.type,
                   " to ", type),
            type};
  }

  template <typename Body>
  void nest(const Loops &loops, Body fill) {
    for (const Loop &loop : loops) {
      line("affine.for ", loop.counter, " = 0 to ", loop.extent, " {");
      ++depth;
    }
    fill();
    for (std::size_t open = loops.size(); open > 0; --open) {
      --depth;
      line("}");
    }
  }

  template <typename Step>
  Value reduce(const Loop &loop, const Value &start, Step step) {
    const Value carried{fresh(), start.type};
    const std::string result =
        define("affine.for ", loop.counter, " = 0 to ", loop.extent, " iter_args(", carried.name,
               " = ", start.name, ") -> ", start.type, " {");
    ++depth;
    line("affine.yield ", step(carried).name, " : ", start.type);
    --depth;
    line("}");
    return {result, start.type};
  }

  std::string extreme() {
    return pick<std::string>(
        {"arith.maximumf", "arith.minimumf", "arith.maxnumf", "arith.minnumf"});
  }

  /// A function that does not magnify the rounding errors of its operand.
  Value smooth(const Value &x) {
    if (chance(50))
      return apply(pick<std::string>({"arith.negf", "math.absf", "math.tanh", "math.erf"}), {x});
    const Value limit = constant(pick<std::string>({"0.0", "-0.0", "0.5"}), x.type);
    return chance(70) ? apply(extreme(), {x, limit}) : apply(extreme(), {limit, x});
  }

  /// Some of these make something else of a zero, as which a schedule may pad its operands.
  Value prologue(const Value &x) {
    if (chance(55))
      return x;
    if (chance(40))
      return smooth(x);
    if (chance(50))
      return apply(pick<std::string>({"math.exp", "math.expm1", "math.cos"}), {x});
    const Value other = input({}, x.type);
    return apply(pick<std::string>({"arith.mulf", "arith.divf", "arith.addf"}), {other, x});
  }

  Value multiplyAdd(const Value &sum, const Value &a, const Value &b) {
    if (chance(10))
      return apply(extreme(), {sum, apply("arith.addf", {a, b})});
    if (chance(10))
      return apply("math.fma", {a, b, sum});
    Value term = apply("arith.mulf", {a, b});
    if (chance(35))
      term = apply("arith.mulf", {term, input({}, wide)});
    return apply(chance(85) ? "arith.addf" : "arith.subf", {sum, term});
  }

  void product() {
    const Loop i = newLoop(40), j = newLoop(40), k = newLoop(chance(70) ? 40 : 300);
    auto operand = [&](const Loop &side) {
      return convert(prologue(input(chance(50) ? Loops{side, k} : Loops{k, side}, stored)), wide);
    };
    nest({i, j}, [&] {
      const Value start =
          chance(60) ? input({i, j}, wide) : constant(chance(50) ? "0.0" : "-0.0", wide);
      const Value sum = reduce(k, start, [&](const Value &carried) {
        const Value a = operand(i), b = operand(j);
        return multiplyAdd(carried, a, b);
      });
      output(chance(40) ? smooth(sum) : sum, {i, j}, chance(70) ? wide : stored);
    });
  }

  /// A softmax, or a reduction whose result meets each element, along rows or along columns.
  void rows() {
    const Loop i = newLoop(20), j = newLoop(300);
    const Loops order = chance(75) ? Loops{i, j} : Loops{j, i};
    const std::string element = newElement(order, stored);
    auto x = [&] { return convert(load(element, stored), wide); };
    const bool isSoftmax = chance(35);
    const std::string op = isSoftmax    ? pick<std::string>({"arith.maximumf", "arith.maxnumf"})
                           : chance(35) ? "arith.addf"
                                        : extreme();
    nest({i}, [&] {
      const Value total = reduce(j, input({i}, wide), [&](const Value &carried) {
        const Value term = isSoftmax ? x() : prologue(x());
        return chance(50) ? apply(op, {carried, term}) : apply(op, {term, carried});
      });
      output(total, {i}, wide);
      if (!isSoftmax)
        return nest({j}, [&] { output(apply(extreme(), {x(), total}), order, stored); });
      auto power = [&] { return apply("math.exp", {apply("arith.subf", {x(), total})}); };
      const Value sum = reduce(j, constant("0.0", wide), [&](const Value &carried) {
        return apply("arith.addf", {carried, power()});
      });
      nest({j}, [&] { output(apply("arith.divf", {power(), sum}), order, stored); });
    });
  }

  Value anyFunction(const Value &x, const Loops &loops) {
    if (chance(25))
      return apply(pick<std::string>({"math.powf", "math.atan2", "math.copysign", "arith.remf",
                                      "arith.divf", "arith.mulf", "arith.subf", extreme()}),
                   {x, input(loops, x.type)});
    if (chance(10)) {
      const Value exponent = constant(concat(between(-3, 6)), "i32");
      return {define("math.fpowi ", x.name, ", ", exponent.name, " : ", x.type, ", i32"), x.type};
    }
    const std::string name = pick<std::string>(
        {"exp",  "exp2",  "expm1", "log",   "log2",  "log10", "log1p", "sqrt",  "rsqrt",    "cbrt",
         "sin",  "cos",   "tan",   "asin",  "acos",  "atan",  "sinh",  "cosh",  "tanh",     "erf",
         "erfc", "asinh", "acosh", "atanh", "floor", "ceil",  "trunc", "round", "roundeven"});
    return apply("math." + name, {x});
  }

  void elementWise() {
    const Loops loops{newLoop(12), newLoop(70)};
    nest(loops, [&] {
      for (int results = between(1, 3); results > 0; --results) {
        const Value x = input(loops, stored);
        const Value y = anyFunction(chance(50) ? x : convert(x, wide), loops);
        output(chance(40) ? smooth(y) : y, loops, stored);
      }
    });
  }

  std::string stored, wide; ///< The element types of the arguments, and of sums.
};

} // namespace

GeneratedProgram generateKernelProgram(std::uint64_t seed) { return Generator(seed).generate(); }

} // namespace lowtune
