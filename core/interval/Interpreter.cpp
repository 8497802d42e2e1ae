#include "core/interval/Interpreter.h"

#include "core/Error.h"
#include "core/analysis/Attention.h"
#include "core/interval/Floats.h"
#include "core/interval/Integers.h"
#include "core/ir/Index.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/APSInt.h"
#include "llvm/ADT/DenseMap.h"

#include <cmath>
#include <cstring>
#include <numeric>
#include <random>
#include <set>

namespace lowtune::ir {
namespace {

using llvm::APInt;

/// Poison, or a result that hangs on a choice which the variant is free to make.
struct Anything {};
/// An integer is sign-extended, and an I1 is 0 or 1.
using Value = std::variant<Anything, int64_t, FloatValue>;

Value fromInteger(const APInt &value) {
  return value.getBitWidth() == 1 ? static_cast<int64_t>(value.getZExtValue())
                                  : value.getSExtValue();
}

APInt toInteger(Scalar type, std::uint64_t bits) { return APInt(64, bits).trunc(bitWidth(type)); }

Value fromBits(Scalar type, std::uint64_t bits) {
  return isFloat(type) ? FloatValue{exactly(floatFromBits(type, bits))}
                       : fromInteger(toInteger(type, bits));
}

Value integerToFloat(Opcode op, Scalar type, const APInt &value) {
  if (op != Opcode::Bitcast)
    return FloatValue{convertInteger(op == Opcode::SIToFP
                                         ? static_cast<long double>(value.getSExtValue())
                                         : static_cast<long double>(value.getZExtValue()),
                                     type)};
  // It may be a signalling NaN, on which machines differ.
  return std::isnan(floatFromBits(type, value.getZExtValue()))
             ? Value()
             : fromBits(type, value.getZExtValue());
}

Value floatToOther(const Op &op, Scalar type, const FloatRange &range) {
  if (range.nan)
    return {};
  if (op.opcode == Opcode::Bitcast)
    return onlyValue(range) ? fromBits(type, floatToBits(op.args[0]->type.element, range.lo))
                            : Value();
  llvm::APSInt result(bitWidth(type), /*isUnsigned=*/op.opcode == Opcode::FPToUI);
  bool isExact = false;
  const bool fits =
      llvm::APFloat(range.lo).convertToInteger(result, llvm::APFloat::rmTowardZero, &isExact) !=
      llvm::APFloat::opInvalidOp;
  return fits && std::trunc(range.lo) == std::trunc(range.hi) ? fromInteger(result) : Value();
}

class Interpreter {
public:
  Interpreter(const Function &function, Precision precision, std::span<const Bytes> inputs)
      : symbols(function.symbols), precision(precision), inputs(inputs),
        memory(symbols.arrayCount()) {
    for (const Counter &counter : function.counters)
      variables[counter.var->id()] = counter.typical;
  }

  /// Runs a block on the inputs as they were given, and adds its results unless it runs out of
  /// steps.
  void collect(const Block &block, int64_t mostSteps, std::vector<AllowedResult> &results) {
    lastStep = steps + mostSteps;
    run(block);
    for (ArrayId array = 0; array < std::ssize(inputs) && steps <= lastStep; ++array)
      for (const auto &[index, value] : memory[array].stored) {
        if (const auto *integer = std::get_if<int64_t>(&value))
          results.push_back({array, index, *integer});
        if (const auto *real = std::get_if<FloatValue>(&value))
          results.push_back({array, index, real->range});
      }
    llvm::fill(memory, Contents());
  }

  llvm::DenseMap<VarId, int64_t> variables;
  int64_t steps = 0;
  std::set<Expr> movableRoundings;

private:
  struct Contents {
    llvm::DenseMap<int64_t, Value> stored;
    bool isLost = false; ///< The elements that are not in `stored` may be anything.
  };

  void run(const Block &block) {
    for (const Stmt &stmt : block)
      stmt.match([&](const auto &form) { execute(form); });
  }

  void execute(const Store &store) {
    ++statement;
    const std::optional<int64_t> index = integer(store.index);
    if (!index)
      lose(store.array);
    else if (isInside(store.array, *index)) {
      const Value value = isUnsure ? Value() : evaluate(store.value);
      memory[store.array].stored[*index] = value;
    }
  }

  void execute(const For &loop) {
    ++statement;
    const std::optional<int64_t> begin = integer(loop.begin), end = integer(loop.end);
    if (!begin || !end)
      return lose(loop.body);
    for (int64_t i = *begin; i < *end && ++steps <= lastStep; ++i) {
      variables[loop.var->id()] = i;
      run(loop.body);
    }
  }

  void execute(const While &loop) {
    while (++steps <= lastStep) {
      ++statement;
      const std::optional<int64_t> goesOn = integer(loop.condition);
      if (!goesOn || isUnsure)
        return lose(loop.body);
      if (!*goesOn)
        return;
      run(loop.body);
    }
  }

  /// Where either branch may be taken, all that they write may be anything.
  void execute(const If &branch) {
    ++statement;
    if (const std::optional<int64_t> holds = integer(branch.condition))
      return run(*holds ? branch.then : branch.otherwise);
    const bool wasUnsure = std::exchange(isUnsure, true);
    run(branch.then);
    run(branch.otherwise);
    isUnsure = wasUnsure;
  }

  void execute(const auto &) { throw InternalError("only plain loops can be interpreted"); }

  void lose(const Block &block) {
    for (const ArrayId array : effectsOf(block).writes)
      lose(array);
  }

  void lose(ArrayId array) {
    memory[array].stored.clear();
    memory[array].isLost = true;
  }

  bool isInside(ArrayId array, int64_t index) const {
    return index >= 0 && index < symbols[array].size;
  }

  Value read(ArrayId array, std::optional<int64_t> index) const {
    if (!index || !isInside(array, *index))
      return {};
    const Contents &contents = memory[array];
    if (const auto found = contents.stored.find(*index); found != contents.stored.end())
      return found->second;
    const bool isInput = array < std::ssize(inputs);
    if (contents.isLost || (!isInput && !symbols[array].data))
      return {};
    const std::span<const std::byte> bytes = isInput ? inputs[array] : symbols[array].data->bytes();
    const Scalar type = symbols[array].element;
    std::uint64_t bits = 0;
    std::memcpy(&bits, bytes.data() + *index * byteSize(type), byteSize(type));
    return fromBits(type, bits);
  }

  std::optional<int64_t> integer(const Expr &expr) {
    const Value value = evaluate(expr);
    const auto *known = std::get_if<int64_t>(&value);
    return known ? std::optional(*known) : std::nullopt;
  }

  /// Applies `function` to two integers, where both are known.
  Value onIntegers(const Expr &a, const Expr &b, int64_t (*function)(int64_t, int64_t)) {
    const std::optional<int64_t> x = integer(a), y = integer(b);
    return x && y ? function(*x, *y) : Value();
  }

  Value evaluate(const Expr &expr) {
    if (!expr.is<Op>() && !expr.is<Cond>() && !expr.is<Div>() && !expr.is<Mod>() &&
        !expr.is<Min>() && !expr.is<Max>())
      return compute(expr);
    if (const auto found = computed.find(&*expr);
        found != computed.end() && found->second.first == statement)
      return found->second.second;
    Value value = compute(expr);
    if (auto *real = std::get_if<FloatValue>(&value); real && movableRoundings.contains(expr))
      *real = {roundedElsewhere(real->range, expr->type.element)};
    computed[&*expr] = {statement, value};
    return value;
  }

  Value compute(const Expr &expr) {
    const Scalar type = expr->type.element;
    auto choose = [&](const Expr &condition, const Expr &then, const Expr &otherwise) {
      const std::optional<int64_t> holds = integer(condition);
      return holds ? evaluate(*holds ? then : otherwise) : Value();
    };
    return expr.match(
        [&](const Var &var) -> Value { return variables.at(var.id); },
        [&](const Sum &sum) -> Value {
          auto total = static_cast<std::uint64_t>(sum.constant);
          for (const auto &[atom, coefficient] : sum.terms) {
            const std::optional<int64_t> term = integer(atom);
            if (!term)
              return {};
            total += static_cast<std::uint64_t>(*term) * coefficient;
          }
          return static_cast<int64_t>(total);
        },
        [&](const Div &div) -> Value {
          const std::optional<int64_t> x = integer(div.dividend);
          return x ? llvm::divideFloorSigned(*x, div.divisor) : Value();
        },
        [&](const Mod &mod) -> Value {
          const std::optional<int64_t> x = integer(mod.dividend);
          return x ? llvm::mod(*x, mod.divisor) : Value();
        },
        [&](const Min &min) {
          return onIntegers(min.a, min.b, [](int64_t x, int64_t y) { return std::min(x, y); });
        },
        [&](const Max &max) {
          return onIntegers(max.a, max.b, [](int64_t x, int64_t y) { return std::max(x, y); });
        },
        [&](const ToIndex &cast) { return evaluate(cast.value); },
        [&](const FromIndex &cast) { return evaluate(cast.index); },
        [&](const Const &known) { return fromBits(type, known.bits); },
        [&](const NonNeg &test) -> Value {
          const std::optional<int64_t> x = integer(test.index);
          return x ? int64_t{*x >= 0} : Value();
        },
        [&](const Load &load) {
          ++steps;
          return read(load.array, integer(load.index));
        },
        [&](const Op &op) {
          ++steps;
          return op.opcode == Opcode::Select ? choose(op.args[0], op.args[1], op.args[2])
                                             : applyOp(op, type);
        },
        [&](const Cond &cond) { return choose(cond.condition, cond.then, cond.otherwise); },
        [](const auto &) -> Value { throw InternalError("only scalars can be interpreted"); });
  }

  Value applyOp(const Op &op, Scalar type) {
    llvm::SmallVector<APInt, 2> integers;
    llvm::SmallVector<FloatValue, 3> floats;
    for (const Expr &arg : op.args) {
      const Value value = evaluate(arg);
      if (const auto *real = std::get_if<FloatValue>(&value))
        floats.push_back(*real);
      else if (const auto *known = std::get_if<int64_t>(&value))
        integers.push_back(toInteger(arg->type.element, *known));
      else
        return {};
    }
    if (floats.empty() && isFloat(type))
      return integerToFloat(op.opcode, type, integers[0]);
    if (floats.empty()) {
      const std::optional<APInt> result = applyToIntegers(op, type, integers);
      return result ? fromInteger(*result) : Value();
    }
    if (llvm::is_contained({Opcode::Bitcast, Opcode::FPToSI, Opcode::FPToUI}, op.opcode))
      return floatToOther(op, type, floats[0].range);
    if (!isFloat(type)) {
      const std::optional<bool> holds = testFloats(op, floats);
      return holds ? int64_t{*holds} : Value();
    }
    if (op.opcode == Opcode::FPowI)
      floats.push_back({exactly(static_cast<double>(integers[0].getSExtValue()))});
    const std::optional<FloatValue> result = applyToFloats(op.opcode, type, floats, precision);
    return result ? *result : Value();
  }

  const Symbols &symbols;
  const Precision precision;
  const std::span<const Bytes> inputs;
  std::vector<Contents> memory;
  /// Expressions are DAGs, so a value is kept for as long as its statement runs.
  llvm::DenseMap<const Node *, std::pair<int64_t, Value>> computed;
  int64_t statement = 0, lastStep = 0;
  bool isUnsure = false;
};

/// A softmax that is rescaled as it goes never has the weights as the loops round them to 16 bits.
/// It rounds them before it divides, or not at all.
std::set<Expr> roundingsOfSoftmax(const Nest &nest, const Attention &attention) {
  std::set<Expr> roundings;
  walkExprs(nest.body, [&](const Expr &expr) {
    if (byteSize(expr->type.element) == 2 && (expr.is(Opcode::TruncF) || expr.is(Opcode::SubF) ||
                                              expr.is(Opcode::DivF) || expr.is(Opcode::MulF)))
      roundings.insert(expr);
  });
  Block others = attention.after;
  for (const Expr &operand : {attention.q, attention.k, attention.v})
    others.emplace_back(Store{0, 0, operand});
  walkExprs(others, [&](const Expr &expr) { roundings.erase(expr); });
  return roundings;
}

} // namespace

std::vector<AllowedResult> interpret(const Function &function, Precision precision,
                                     std::span<const Bytes> inputs, int64_t mostSteps) {
  constexpr int64_t usualSteps = 100'000, fewestPoints = 4, corners = 8;
  Interpreter interpreter(function, precision, inputs);
  std::vector<AllowedResult> results;
  const Nest *nest = only<Nest>(function.body);
  if (!nest) {
    interpreter.collect(function.body, mostSteps, results);
    return results;
  }
  if (const auto attention = Attention::of(*nest, function.symbols);
      attention && precision != Precision::Strict)
    interpreter.movableRoundings = roundingsOfSoftmax(*nest, *attention);
  // A stride with no factor in common with the number of points meets each of them once.
  const int64_t points = extentOf(nest->loops);
  auto stride = static_cast<int64_t>(0.618 * static_cast<double>(points));
  while (points > 1 && std::gcd(stride, points) != 1)
    ++stride;
  std::mt19937_64 random(points);
  const int64_t firstScattered = points > corners ? corners : 0;
  for (int64_t n = 0, point = 0; n < firstScattered + points; ++n) {
    if (interpreter.steps > (n < fewestPoints ? mostSteps : usualSteps))
      break;
    point = (point + stride) % points;
    int64_t rest = point;
    for (const Expr &var : llvm::reverse(nest->loops)) {
      const int64_t corner = n == 0 || random() % 2 ? extentOf(var) - 1 : 0;
      interpreter.variables[var->id()] = n < firstScattered ? corner : rest % extentOf(var);
      rest /= extentOf(var);
    }
    ++interpreter.steps;
    interpreter.collect(nest->body, mostSteps, results);
  }
  return results;
}

} // namespace lowtune::ir
