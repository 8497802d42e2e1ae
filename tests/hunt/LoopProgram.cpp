#include "tests/hunt/Generators.h"

#include <algorithm>

namespace lowtune {
namespace {

struct Counter {
  std::string name;
  int least = 0, most = 0;
};

struct Buffer {
  std::string name, type;
  std::vector<int> shape;
};

/// (constant + the sum of factor * counter) floordiv divisor, mod modulus unless that is 0.
struct Index {
  std::vector<std::pair<int, Counter>> terms;
  int constant = 0, divisor = 1, modulus = 0;

  std::pair<int, int> rangeOfSum() const {
    int least = constant, most = constant;
    for (const auto &[factor, counter] : terms) {
      least += std::min(factor * counter.least, factor * counter.most);
      most += std::max(factor * counter.least, factor * counter.most);
    }
    return {least, most};
  }
};

struct Place {
  Buffer buffer;
  std::vector<Index> indices;
};

class Generator : Writer {
public:
  explicit Generator(std::uint64_t seed) : Writer(seed) {}

  GeneratedProgram generate() {
    isAffine = chance(50);
    element =
        pick<std::string>({"i32", "i32", "i64", "i16", "i8", "f32", "f32", "f64", "f16", "bf16"});
    for (int &extent : extents)
      extent = chance(25) ? pick<int>({8, 16, 32, 33, 64}) : between(2, 23);
    for (int count = between(2, 4); count > 0; --count)
      buffers.push_back(asParameter(newBuffer(between(1, 3))));
    if (chance(40))
      addTemporary(between(0, 2));
    while (chance(35))
      addView(pick(buffers));
    for (int nests = between(1, 3); nests > 0; --nests)
      loop();
    if (chance(30))
      passesOverRows();
    return {text(), isFloat() ? Precision::Strict : Precision::Default, /*isExact=*/true};
  }

private:
  bool isFloat() const { return element.front() != 'i'; }

  std::string indexConstant(int value) { return define("arith.constant ", value, " : index"); }
  std::string constant() {
    if (isFloat() && chance(25))
      return define("arith.constant ", chance(50) ? "0.0 : " : "-0.0 : ", element);
    return define("arith.constant ", between(-3, 5), isFloat() ? ".25 : " : " : ", element);
  }

  template <typename Items, typename Spell>
  static std::string list(const Items &items, Spell spell) {
    std::string text;
    for (const auto &item : items)
      text += concat(text.empty() ? "" : ", ", spell(item));
    return "[" + text + "]";
  }

  std::string typeOf(const std::vector<int> &shape, const std::string &layout = "") const {
    std::string text = "memref<";
    for (const int size : shape)
      text += concat(size, "x");
    return concat(text, element, layout, ">");
  }

  Buffer newBuffer(int rank) {
    std::vector<int> shape(rank);
    for (int &size : shape)
      size = (chance(60) ? std::ranges::max(extents) : pick(extents)) + pick<int>({0, 0, 1, 3});
    return {fresh(), typeOf(shape), shape};
  }

  Buffer asParameter(Buffer buffer) {
    addParameter(buffer.name, buffer.type);
    return buffer;
  }

  void addTemporary(int rank) {
    const Buffer buffer = newBuffer(rank);
    line(buffer.name, rank == 2 ? " = memref.alloc() : " : " = memref.alloca() : ", buffer.type);
    line("linalg.fill ins(", constant(), " : ", element, ") outs(", buffer.name, " : ", buffer.type,
         ")");
    buffers.push_back(buffer);
  }

  void addView(const Buffer &base) {
    if (base.shape.empty() || base.type != typeOf(base.shape))
      return;
    std::vector<int> offsets(base.shape.size()), sizes = offsets, steps = offsets,
                                                 strides = offsets;
    int offset = 0, size = 1;
    for (std::size_t d = base.shape.size(); d-- > 0; size *= base.shape[d]) {
      offsets[d] = between(0, std::min(3, base.shape[d] - 1));
      steps[d] = pick<int>({1, 1, 2});
      sizes[d] = (base.shape[d] - offsets[d] + steps[d] - 1) / steps[d];
      strides[d] = size * steps[d];
      offset += size * offsets[d];
    }
    const std::identity plain;
    if (base.shape.size() == 2 && chance(30)) {
      const std::string type = typeOf({size});
      buffers.push_back(
          {define("memref.collapse_shape ", base.name, " [[0, 1]] : ", base.type, " into ", type),
           type,
           {size}});
      return;
    }
    const std::string type =
        typeOf(sizes, concat(", strided<", list(strides, plain), ", offset: ", offset, ">"));
    buffers.push_back(
        {define("memref.subview ", base.name, list(offsets, plain), list(sizes, plain),
                list(steps, plain), " : ", base.type, " to ", type),
         type, sizes});
  }

  /// Below `size`, and mostly just the counter.
  Index subscript(const Counter &counter, int size) {
    Index index;
    if (!chance(7))
      index.terms.emplace_back(chance(85) ? 1 : pick<int>({-1, 2, 3}), counter);
    if (chance(12))
      index.terms.emplace_back(pick<int>({1, 1, -1, 2}), pick(counters));
    if (chance(5))
      index.divisor = between(2, 4);
    const auto [least, most] = index.rangeOfSum();
    const int room = size * index.divisor - 1 - (most - least);
    index.constant = -least + (room > 0 && chance(35) ? between(0, std::min(room, 3)) : 0);
    if (room >= least && least > 0 && chance(60))
      index.constant = 0;
    if (room < 0 && chance(50))
      index.modulus = size;
    else if (room < 0)
      index.divisor = (most - least) / size + 1;
    return index;
  }

  /// Where the rank allows, each dimension takes another counter, which makes for parallel loops.
  Place place(const Buffer &buffer) {
    std::vector<Counter> order = counters;
    if (chance(35))
      std::swap(order.front(), order[random() % order.size()]);
    const std::size_t skipped = order.size() > buffer.shape.size() && chance(50);
    Place result{buffer, {}};
    for (const int size : buffer.shape)
      result.indices.push_back(
          subscript(order[(skipped + result.indices.size()) % order.size()], size));
    return result;
  }

  std::string spell(const Index &index) {
    if (isAffine) {
      std::string text = concat(index.constant);
      for (const auto &[factor, counter] : index.terms)
        text += concat(" + ", counter.name, " * ", factor);
      return concat("(", text, ") floordiv ", index.divisor,
                    index.modulus ? concat(" mod ", index.modulus) : "");
    }
    auto apply = [&](const char *op, const std::string &a, const std::string &b) {
      return define("arith.", op, " ", a, ", ", b, " : index");
    };
    std::string value = indexConstant(index.constant);
    for (const auto &[factor, counter] : index.terms)
      value = apply("addi", value, apply("muli", counter.name, indexConstant(factor)));
    value = apply("divui", value, indexConstant(index.divisor));
    return index.modulus ? apply("remui", value, indexConstant(index.modulus)) : value;
  }

  std::string spell(const Place &at) {
    return concat(at.buffer.name, list(at.indices, [&](const Index &i) { return spell(i); }), " : ",
                  at.buffer.type);
  }
  std::string load(const Place &at) {
    return define(isAffine ? "affine" : "memref", ".load ", spell(at));
  }
  void store(const std::string &value, const Place &at) {
    line(isAffine ? "affine" : "memref", ".store ", value, ", ", spell(at));
  }

  std::string combine(const std::string &a, const std::string &b) {
    std::string op = isFloat() ? pick<std::string>({"addf", "addf", "subf", "mulf"})
                               : pick<std::string>({"addi", "addi", "subi", "muli", "xori"});
    if (chance(35))
      op = isFloat() ? pick<std::string>({"maximumf", "minimumf", "maxnumf", "minnumf", "divf"})
                     : pick<std::string>({"maxsi", "minsi", "maxui", "minui", "andi", "ori", "shli",
                                          "shrsi", "shrui"});
    return define("arith.", op, " ", a, ", ", b, " : ", element);
  }

  std::string throughType(const std::string &x, const char *there, const std::string &type,
                          const char *back) {
    const std::string other = define("arith.", there, " ", x, " : ", element, " to ", type);
    return define("arith.", back, " ", other, " : ", type, " to ", element);
  }

  std::string changeFloat(const std::string &x) {
    if ((element == "f32" || element == "f64") && chance(35))
      return throughType(x, "truncf", pick<std::string>({"f16", "bf16"}), "extf");
    return define(pick<std::string>({"arith.negf", "math.absf", "math.sqrt", "math.floor",
                                     "math.ceil", "math.round", "math.roundeven"}),
                  " ", x, " : ", element);
  }

  std::string changeInteger(const std::string &x) {
    if (element != "i8" && chance(20))
      return throughType(x, "trunci", "i8", chance(50) ? "extsi" : "extui");
    if (chance(35))
      return define("math.", pick<std::string>({"absi", "ctlz", "cttz", "ctpop"}), " ", x, " : ",
                    element);
    const std::string divisor = define("arith.constant ", between(2, 9), " : ", element);
    return define("arith.",
                  pick<std::string>(
                      {"divsi", "divui", "remsi", "remui", "floordivsi", "ceildivsi", "ceildivui"}),
                  " ", x, ", ", divisor, " : ", element);
  }

  /// It mostly avoids the buffer that is being written.
  std::string value(const Buffer &written, int size) {
    if (size > 1) {
      const std::string first = value(written, size / 2);
      return combine(first, value(written, size - size / 2));
    }
    if (chance(12))
      return isFloat() ? changeFloat(value(written, 1)) : changeInteger(value(written, 1));
    if (!values.empty() && chance(30))
      return pick(values);
    if (chance(8))
      return constant();
    if (!isFloat() && chance(6))
      return define("arith.index_cast ", pick(counters).name, " : index to ", element);
    Buffer source = pick(buffers);
    for (int tries = 0; tries < 2 && source.name == written.name; ++tries)
      source = pick(buffers);
    return load(place(source));
  }

  void assignment() {
    Buffer target = pick(buffers);
    if (target.shape.size() + 1 < counters.size())
      target = pick(buffers);
    const Place at = place(target);
    std::string result = value(target, between(1, 3));
    if (chance(45))
      result = combine(load(at), result);
    store(result, at);
    if (chance(30))
      values.push_back(load(at));
  }

  void condition() {
    const Counter a = pick(counters), b = pick(counters);
    const int sign = pick<int>({1, -1}), offset = between(-6, 6);
    if (chance(35)) {
      const std::string x = value({}, 1), y = value({}, 1);
      line("scf.if ",
           define(isFloat() ? "arith.cmpf " + pick<std::string>({"olt", "uge", "oeq", "une", "uno"})
                            : "arith.cmpi " + pick<std::string>({"slt", "ult", "sge"}),
                  ", ", x, ", ", y, " : ", element),
           " {");
    } else if (isAffine) {
      line("affine.if affine_set<(a, b) : (",
           chance(25) ? "a mod 3 - 1 == 0"
                      : concat("a * 2 - b * ", 2 + sign, " + ", offset, " >= 0"),
           ")>(", a.name, ", ", b.name, ") {");
    } else {
      const std::string sum =
          define("arith.addi ", b.name, ", ", indexConstant(offset), " : index");
      line("scf.if ",
           define("arith.cmpi ", pick<std::string>({"slt", "sge", "ne", "eq"}), ", ", a.name, ", ",
                  sum, " : index"),
           " {");
    }
    block([&] { statement(); });
    if (chance(35)) {
      line("} else {");
      block([&] { assignment(); });
    }
    line("}");
  }

  template <typename Body>
  void block(Body fill) {
    const std::size_t buffersBefore = buffers.size(), valuesBefore = values.size();
    ++depth;
    fill();
    --depth;
    buffers.resize(buffersBefore);
    values.resize(valuesBefore);
  }

  /// Adds the counter, and gives the op up to its bounds and step.
  std::string openLoop() {
    Index first{.constant = chance(25) ? between(1, 2) : 0}, end{.constant = pick(extents)};
    if (!counters.empty() && chance(10))
      first = {{{1, pick(counters)}}, between(0, 1)};
    else if (!counters.empty() && chance(12))
      end = {{{1, pick(counters)}}, between(0, 2)};
    const int step = chance(15) ? between(2, 3) : 1, least = first.rangeOfSum().first;
    auto bound = [&](const Index &index) {
      if (!isAffine)
        return spell(index);
      return index.terms.empty() ? concat(index.constant)
                                 : concat("affine_map<(d) -> (d + ", index.constant, ")>(",
                                          index.terms.front().second.name, ")");
    };
    const std::string from = bound(first), to = bound(end);
    const std::string by = isAffine ? concat(step) : indexConstant(step);
    counters.push_back({fresh(), least, std::max(least, end.rangeOfSum().second - 1)});
    return concat(isAffine ? "affine" : "scf", ".for ", counters.back().name, " = ", from, " to ",
                  to, " step ", by);
  }

  void loop() {
    line(openLoop(), " {");
    block([&] {
      if (chance(8))
        addTemporary(between(0, 1));
      for (int count = pick<int>({1, 1, 1, 2, 2, 3}); count > 0; --count)
        statement();
    });
    line("}");
    counters.pop_back();
  }

  /// A loop that carries a value, which is then stored.
  void reduction() {
    const Buffer target = pick(buffers);
    const std::string start = value(target, 1), head = openLoop(), carried = fresh();
    const std::string result =
        define(head, " iter_args(", carried, " = ", start, ") -> (", element, ") {");
    block([&] {
      const std::string next = combine(carried, value(target, between(1, 2)));
      if (chance(10))
        store(next, place(target));
      line(isAffine ? "affine" : "scf", ".yield ", next, " : ", element);
    });
    line("}");
    counters.pop_back();
    store(result, place(target));
    values.push_back(result);
  }

  /// Adds a counter from 0, and gives the op up to its bounds and step.
  std::string openPlainLoop(int extent) {
    counters.push_back({fresh(), 0, extent - 1});
    if (isAffine)
      return concat("affine.for ", counters.back().name, " = 0 to ", extent);
    const std::string from = indexConstant(0), to = indexConstant(extent), by = indexConstant(1);
    return concat("scf.for ", counters.back().name, " = ", from, " to ", to, " step ", by);
  }

  /// The body of the loop that was opened last. `fill` gets its counter.
  template <typename Body>
  void closeLoop(Body fill) {
    block([&] { fill(Index{{{1, counters.back()}}}); });
    line("}");
    counters.pop_back();
  }

  std::string reduceRow(const Buffer &matrix, const Index &row) {
    const std::string start = constant(), head = openPlainLoop(matrix.shape[1]), carried = fresh();
    std::string total =
        define(head, " iter_args(", carried, " = ", start, ") -> (", element, ") {");
    closeLoop([&](const Index &column) {
      line(isAffine ? "affine" : "scf", ".yield ", combine(carried, load({matrix, {row, column}})),
           " : ", element);
    });
    return total;
  }

  /// Stores the result of combining the two, perhaps only where the first is the greater.
  void update(const Place &cell, const std::string &next, const std::string &old) {
    if (chance(30))
      return store(combine(next, old), cell);
    line("scf.if ",
         define(isFloat() ? "arith.cmpf ogt, " : "arith.cmpi sgt, ", next, ", ", old, " : ",
                element),
         " {");
    block([&] { store(next, cell); });
    line("}");
  }

  /// Independent rows, each with a cell in memory that is updated between passes over the row.
  /// Where threads share a row, the cell and the row's elements go from one to another across
  /// barriers.
  void passesOverRows() {
    const int rows = pick(extents), length = pick<int>({33, 64, 100, 256});
    auto parameter = [&](const std::vector<int> &shape) {
      return asParameter({fresh(), typeOf(shape), shape});
    };
    const Buffer cells = parameter({rows}), in = parameter({rows, length}),
                 out = parameter({rows, length});
    line(openPlainLoop(rows), " {");
    closeLoop([&](const Index &row) {
      const Place cell{cells, {row}};
      for (int passes = between(1, 2); passes > 0; --passes) {
        const std::string old = load(cell), total = reduceRow(chance(70) ? in : out, row);
        update(cell, total, old);
        line(openPlainLoop(length), " {");
        closeLoop([&](const Index &column) {
          std::string term = load({chance(70) ? in : out, {row, column}});
          if (chance(50))
            term = combine(term, total);
          store(combine(term, load(cell)), {out, {row, column}});
        });
      }
    });
  }

  void statement() {
    const bool mayNest = counters.size() < 3;
    if (mayNest && chance(counters.size() == 1 ? 60 : 25))
      loop();
    else if (mayNest && chance(25))
      reduction();
    else if (depth < 5 && chance(12))
      condition();
    else
      assignment();
  }

  bool isAffine = false;
  std::string element;
  std::vector<int> extents = std::vector<int>(3);
  // What is in scope.
  std::vector<Buffer> buffers;
  std::vector<Counter> counters;
  std::vector<std::string> values;
};

} // namespace

GeneratedProgram generateLoopProgram(std::uint64_t seed) { return Generator(seed).generate(); }

} // namespace lowtune
