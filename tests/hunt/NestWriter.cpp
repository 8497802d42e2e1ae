#include "tests/hunt/NestWriter.h"

#include <algorithm>
#include <numeric>

namespace lowtune {

Affine operator+(Affine a, const Affine &b) {
  a.constant += b.constant;
  for (const auto &[counter, factor] : b.factors)
    a.factors[counter] += factor;
  return a;
}

Affine operator*(Affine a, int factor) {
  a.constant *= factor;
  for (auto &term : a.factors)
    term.second *= factor;
  return a;
}

NestWriter::NestWriter(std::uint64_t seed) : Writer(seed) {
  element = pick<std::string>({"i32", "i32", "i32", "i64", "i16", "f32", "f32", "f64", "f64"});
  if (isFloat() && chance(50))
    precision = Precision::Strict;
}

GeneratedProgram NestWriter::program() const {
  std::string aliases;
  for (std::size_t id = 0; id < shapes.size(); ++id) {
    aliases += concat("!a", id, " = memref<");
    for (const int size : shapes[id].sizes)
      aliases += concat(size, "x");
    aliases += shapes[id].element + ">\n";
  }
  return {aliases + prelude + text(), precision, isExact()};
}

std::vector<int> NestWriter::drawExtents(int count, int points) {
  constexpr int least = 5;
  std::vector<int> extents(count);
  for (int &extent : extents)
    extent = chance(15) ? pick<int>({8, 16, 32, 33, 64}) : between(least, 70);
  while (std::accumulate(extents.begin(), extents.end(), 1, std::multiplies()) > points) {
    int &extent = extents[random() % count];
    extent = std::max(least, extent * 3 / 4);
  }
  return extents;
}

NestWriter::Range NestWriter::varied(const Affine &begin, const Affine &end) {
  return {begin, end, chance(6) ? between(2, 3) : 1, chance(12)};
}

NestWriter::Array NestWriter::addShape(const Shape &shape) {
  shapes.push_back(shape);
  return {static_cast<int>(shapes.size()) - 1};
}

NestWriter::Array NestWriter::parameter(const std::vector<int> &sizes, const std::string &type) {
  const Array array = addShape({sizes, type});
  addParameter(nameOf(array), typeOf(array));
  return array;
}

NestWriter::Array NestWriter::scratch(int rank, const std::string &type) {
  const Array array = addShape({std::vector(rank, 1), type});
  line(nameOf(array), rank > 1 ? " = memref.alloc() : " : " = memref.alloca() : ", typeOf(array));
  return array;
}

std::string NestWriter::spellAt(Array array, const Values &subscripts) {
  return concat(nameOf(array), "[", commaList(subscripts), "] : ", typeOf(array));
}

NestWriter::Counter NestWriter::boundsOf(const Affine &index) const {
  Counter bounds{"", index.constant, index.constant};
  for (const auto &[id, factor] : index.factors) {
    bounds.least += factor * (factor < 0 ? counters[id].most : counters[id].least);
    bounds.most += factor * (factor < 0 ? counters[id].least : counters[id].most);
  }
  return bounds;
}

Affine NestWriter::addCounter(const Counter &counter) {
  counters.push_back(counter);
  Affine index;
  index.factors[static_cast<int>(counters.size()) - 1] = 1;
  return index;
}

static std::string spellTerm(const std::string &name, int factor) {
  return factor == 1 ? name + " + " : concat(name, " * ", factor, " + ");
}

std::string NestWriter::spell(const Element &at) {
  std::vector<std::string> subscripts;
  for (const Affine &index : at.subscripts) {
    int &size = shapes[at.array.id].sizes[subscripts.size()];
    size = std::max(size, boundsOf(index).most + 1);
    std::string sum;
    for (const auto &[id, factor] : index.factors)
      sum += spellTerm(counters[id].name, factor);
    subscripts.push_back(concat(sum, index.constant));
  }
  return spellAt(at.array, subscripts);
}

std::string NestWriter::spellMap(const Affine &index, const std::string &rest, bool isSet) const {
  std::vector<std::string> dims, operands;
  std::string sum;
  for (const auto &[id, factor] : index.factors) {
    dims.push_back(concat("d", dims.size()));
    operands.push_back(counters[id].name);
    sum += spellTerm(dims.back(), factor);
  }
  return concat(isSet ? "affine_set<(" : "affine_map<(", commaList(dims),
                isSet ? ") : ((" : ") -> ((", sum, index.constant, ")", rest, ")>(",
                commaList(operands), ")");
}

NestWriter::Value NestWriter::load(const Element &at) { return define("affine.load ", spell(at)); }

void NestWriter::store(const Value &value, const Element &at) {
  line("affine.store ", value, ", ", spell(at));
}

NestWriter::Values
NestWriter::fold(const Range &range, const Values &starts, const std::vector<std::string> &types,
                 const std::function<Values(const Affine &, const Values &)> &step) {
  Counter counter{fresh(), boundsOf(range.begin).least, boundsOf(range.end).most - 1};
  std::string bounds = concat(spellMap(range.begin), " to ", spellMap(range.end));
  if (range.clip > 0) {
    bounds = concat("max ", spellMap(range.begin, ", 0"), " to min ",
                    spellMap(range.end, concat(", ", range.clip)));
    counter = {counter.name, std::max(counter.least, 0), std::min(counter.most, range.clip - 1)};
  }
  Values carried, results, bindings;
  for (const Value &start : starts) {
    results.push_back(fresh());
    carried.push_back(fresh());
    bindings.push_back(concat(carried.back(), " = ", start));
  }
  const std::string head = concat("affine.for ", counter.name, " = ", bounds, " step ", range.step);
  if (starts.empty())
    line(head, " {");
  else
    line(commaList(results), " = ", head, " iter_args(", commaList(bindings), ") -> (",
         commaList(types), ") {");
  ++depth;
  Affine index = addCounter(counter);
  if (range.isReversed && range.clip == 0)
    index = addCounter({valueOf(range.begin + range.end - 1 - index), counter.least, counter.most});
  if (const Values next = step(index, carried); !next.empty())
    line("affine.yield ", commaList(next), " : ", commaList(types));
  --depth;
  line("}");
  return results;
}

void NestWriter::loop(const Range &range, const std::function<void(const Affine &)> &body) {
  fold(range, {}, {}, [&](const Affine &index, const Values &) {
    body(index);
    return Values();
  });
}

void NestWriter::loops(const std::vector<Range> &ranges,
                       const std::function<void(const Point &)> &body) {
  Point point;
  const std::function<void()> descend = [&] {
    if (point.size() == ranges.size())
      return body(point);
    loop(ranges[point.size()], [&](const Affine &index) {
      point.push_back(index);
      descend();
    });
  };
  descend();
}

void NestWriter::accumulate(const Element &total, const Range &range,
                            const std::function<Value(const Affine &, const Value &)> &step) {
  auto updateIn = [&](const Element &place) {
    loop(range, [&](const Affine &index) { store(step(index, load(place)), place); });
  };
  if (chance(50))
    return updateIn(total);
  if (chance(50)) {
    const Element scalar{scratch(0), {}};
    store(load(total), scalar);
    updateIn(scalar);
    return store(load(scalar), total);
  }
  const Values results =
      fold(range, {load(total)}, {element},
           [&](const Affine &index, const Values &old) { return Values{step(index, old[0])}; });
  store(results[0], total);
}

void NestWriter::whenNonNegative(const Affine &index, const std::function<void()> &then,
                                 const std::function<void()> &otherwise) {
  line("affine.if ", spellMap(index, " >= 0", /*isSet=*/true), " {");
  indented(then);
  if (otherwise) {
    line("} else {");
    indented(otherwise);
  }
  line("}");
}

void NestWriter::when(const Value &condition, const std::function<void()> &then) {
  line("scf.if ", condition, " {");
  indented(then);
  line("}");
}

void NestWriter::perhapsGuarded(const Point &point, const std::function<void()> &statement) {
  if (point.empty() || !chance(12))
    return statement();
  const Affine a = pick(point), b = pick(point);
  const int offset = between(-4, 9);
  if (chance(25))
    whenNonNegative(remainder(a + b, between(2, 3)) - 1, statement);
  else
    whenNonNegative(a * between(1, 2) - b + offset, statement);
}

Affine NestWriter::remainder(const Affine &index, int modulus) {
  return addCounter(
      {define("affine.apply ", spellMap(index, concat(" mod ", modulus))), 0, modulus - 1});
}

NestWriter::Value NestWriter::valueOf(const Affine &index) {
  return define("affine.apply ", spellMap(index));
}

NestWriter::Value NestWriter::asIndex(const Value &value, const std::string &type) {
  return type == "index" ? value : define("arith.index_cast ", value, " : ", type, " to index");
}

NestWriter::Value NestWriter::indexAs(const Value &index, const std::string &type) {
  return type == "index" ? index : define("arith.index_cast ", index, " : index to ", type);
}

NestWriter::Value NestWriter::constant(double value) {
  return define("arith.constant ",
                isFloat() ? std::to_string(value) : concat(static_cast<int>(value)), " : ",
                element);
}

NestWriter::Value NestWriter::apply(const char *onFloats, const char *onIntegers, const Value &a,
                                    const Value &b) {
  return define("arith.", isFloat() ? onFloats : onIntegers, " ", a, ", ", b, " : ", element);
}

NestWriter::Value NestWriter::isLess(const Value &a, const Value &b) {
  return apply("cmpf olt,", "cmpi slt,", a, b);
}

NestWriter::Value NestWriter::select(const Value &condition, const Value &a, const Value &b) {
  return define("arith.select ", condition, ", ", a, ", ", b, " : ", element);
}

NestWriter::Value NestWriter::extreme(bool isMaximum, const Value &a, const Value &b) {
  if (isExact() && chance(40))
    return isMaximum ? select(isLess(a, b), b, a) : select(isLess(a, b), a, b);
  return isMaximum ? apply("maximumf", "maxsi", a, b) : apply("minimumf", "minsi", a, b);
}

NestWriter::Value NestWriter::blend(const Values &terms) {
  Value total = terms.front();
  for (std::size_t t = 1; t < terms.size(); ++t) {
    if (!isFloat())
      total = multiply(total, constant(pick<int>({3, 5, 7})));
    total = chance(70) ? add(total, terms[t]) : apply("subf", "xori", total, terms[t]);
  }
  return isFloat() ? multiply(total, constant(1.0 / static_cast<double>(terms.size())))
                   : add(total, constant(1));
}

NestWriter::Value NestWriter::divide(const Value &x, const Value &pivot) {
  if (!isFloat())
    return blend({x, pivot});
  const Value size = define("math.absf ", pivot, " : ", element);
  return apply("divf", "divsi", x, add(size, constant(6)));
}

} // namespace lowtune
