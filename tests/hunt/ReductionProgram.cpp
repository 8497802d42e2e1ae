#include "tests/hunt/Generators.h"
#include "tests/hunt/NestWriter.h"

namespace lowtune {
namespace {

class Generator : NestWriter {
public:
  explicit Generator(std::uint64_t seed) : NestWriter(seed) {}

  GeneratedProgram generate() {
    const int rows = chance(50) ? 0 : between(2, 24);
    length = chance(40) ? between(5, 70) : between(71, rows ? 300 : 5000);
    data = parameter(rows ? 2 : 1);
    const auto kind = pick<void (Generator::*)()>({&Generator::reductions, &Generator::reductions,
                                                   &Generator::reductions, &Generator::scan,
                                                   &Generator::scanInMemory});
    loops(rows ? std::vector{Range{0, rows}} : std::vector<Range>(), [&](const Point &outer) {
      row = outer;
      (this->*kind)();
    });
    GeneratedProgram result = program();
    result.isExact |= !rounds;
    return result;
  }

private:
  /// Some of the values that a loop carries, and one step on them.
  struct Reduction {
    Values starts;
    std::vector<std::string> types;
    std::function<Values(const Affine &, const Values &)> step;
  };

  Element along(Array array, const Affine &index) const {
    Point point = row;
    point.insert(downColumns ? point.begin() : point.end(), index);
    return {array, point};
  }
  Array newRows() { return parameter(static_cast<int>(row.size()) + 1); }
  Element newResult(const std::string &type) {
    return {parameter(static_cast<int>(row.size()), type), row};
  }

  /// With few distinct values, so that the extreme occurs often.
  Value withTies(const Value &x) {
    if (!isFloat())
      return apply("", "andi", x, constant(pick<int>({1, 3, -8})));
    return define("math.floor ", multiply(x, constant(pick<int>({1, 2, 8}))), " : ", element);
  }

  Value anyStart() {
    if (isFloat() && chance(40)) {
      const char *bits = chance(50) ? "0xFF" : "0x7F";
      return define("arith.constant ", bits, element == "f32" ? "800000" : "F0000000000000", " : ",
                    element);
    }
    return chance(25) ? constant(0) : load(chance(50) ? along(data, 0) : newResult(element));
  }

  /// Any order, strict or not, and on floats with either answer for a NaN.
  Value compare(const Value &a, const Value &b) {
    const std::string predicate =
        (chance(70) ? (isFloat() ? "o" : "s") : "u") + pick<std::string>({"gt", "lt", "ge", "le"});
    const bool isSwapped = chance(40);
    return define(isFloat() ? "arith.cmpf " : "arith.cmpi ", predicate, ", ", isSwapped ? b : a,
                  ", ", isSwapped ? a : b, " : ", element);
  }

  Value combine(const Value &total, const Value &x) {
    if (chance(35))
      return chance(50) ? apply("maximumf", "maxsi", total, x)
                        : apply("minimumf", "minui", x, total);
    if (!isFloat() && chance(30))
      return apply("", pick<const char *>({"xori", "ori", "muli"}), total, x);
    rounds = true;
    return chance(75) ? add(total, x) : subtract(total, multiply(x, x));
  }

  Reduction plain() {
    return {{load(newResult(element))}, {element}, [this](const Affine &i, const Values &old) {
              const Value x = load(along(chance(70) ? data : newRows(), i));
              const Value next = combine(old[0], x);
              return Values{chance(20) ? select(compare(x, constant(0)), next, old[0]) : next};
            }};
  }

  /// The extreme by a comparison, with none, one or two values that go with it.
  Reduction selection(int companions) {
    Reduction result{{anyStart()}, {element}, {}};
    const auto indexType = pick<std::string>({"index", "i32", "i64"});
    if (companions > 0) {
      result.starts.push_back(define("arith.constant ", between(-1, 0), " : ", indexType));
      result.types.push_back(indexType);
    }
    if (companions > 1) {
      result.starts.push_back(constant(0));
      result.types.push_back(element);
    }
    result.step = [this, types = result.types](const Affine &i, const Values &old) {
      const Value x = load(along(data, i));
      Values candidates{chance(60) ? withTies(x) : x};
      if (types.size() > 1)
        candidates.push_back(indexAs(valueOf(i), types[1]));
      if (types.size() > 2)
        candidates.push_back(load(along(newRows(), i)));
      return choose(compare(candidates[0], old[0]), candidates, old, types);
    };
    return result;
  }

  Values choose(const Value &condition, Values a, Values b, const std::vector<std::string> &types) {
    if (chance(25))
      std::swap(a, b);
    Values chosen;
    if (chance(70)) {
      for (std::size_t v = 0; v < a.size(); ++v)
        chosen.push_back(
            define("arith.select ", condition, ", ", a[v], ", ", b[v], " : ", types[v]));
      return chosen;
    }
    while (chosen.size() < a.size())
      chosen.push_back(fresh());
    const std::string list = commaList(types);
    line(commaList(chosen), " = scf.if ", condition, " -> (", list, ") { scf.yield ", commaList(a),
         " : ", list, " } else { scf.yield ", commaList(b), " : ", list, " }");
    return chosen;
  }

  /// Through iter_args, or through scalars in memory. Stores the results.
  void run(const Range &range, const Reduction &reduction) {
    const auto &[starts, types, step] = reduction;
    std::vector<Element> cells;
    auto loadAll = [&] {
      Values values;
      for (const Element &cell : cells)
        values.push_back(load(cell));
      return values;
    };
    auto storeAll = [&](const Values &values) {
      for (std::size_t v = 0; v < values.size(); ++v)
        store(values[v], cells[v]);
    };
    const bool inMemory = chance(40), inScalars = inMemory && chance(60);
    for (const std::string &type : types)
      cells.push_back(inScalars ? Element{scratch(0, type), {}} : newResult(type));
    if (!inMemory)
      return storeAll(fold(range, starts, types, step));
    storeAll(starts);
    loop(range, [&](const Affine &i) { storeAll(reduction.step(i, loadAll())); });
    for (std::size_t v = 0; inScalars && v < cells.size(); ++v)
      if (v > 0 || cells.size() == 1 || chance(60))
        store(load(cells[v]), newResult(types[v]));
  }

  void reductions() {
    std::vector<Reduction> parts;
    Reduction all;
    for (int count = pick<int>({1, 1, 2, 2, 3, 4}); count > 0; --count) {
      parts.push_back(chance(40) ? plain() : selection(pick<int>({0, 0, 1, 1, 1, 2})));
      all.starts.insert(all.starts.end(), parts.back().starts.begin(), parts.back().starts.end());
      all.types.insert(all.types.end(), parts.back().types.begin(), parts.back().types.end());
    }
    all.step = [&](const Affine &i, const Values &old) {
      Values next;
      for (const Reduction &part : parts) {
        const auto first = old.begin() + std::ssize(next);
        for (const Value &value : part.step(i, Values(first, first + std::ssize(part.starts))))
          next.push_back(value);
      }
      if (chance(15))
        store(load(along(data, i)), along(newRows(), i));
      return next;
    };
    run(varied(between(0, 1), length), all);
  }

  /// Inclusive or exclusive, in place or not, and perhaps with a use of each partial result.
  void scan() {
    const Reduction reduction = chance(80) ? plain() : selection(0);
    const Array sums = chance(25) ? data : newRows();
    run(varied(0, length),
        {reduction.starts, reduction.types, [&](const Affine &i, const Values &old) {
           Values next = reduction.step(i, old);
           const Value partial = chance(70) ? next[0] : old[0];
           store(chance(20) ? apply("maximumf", "addi", partial, constant(0)) : partial,
                 along(sums, i));
           return next;
         }});
  }

  /// Each element from the one before it.
  void scanInMemory() {
    const Array sums = chance(50) ? data : newRows();
    const bool fromEnd = chance(20);
    loop({1, length, 1, fromEnd}, [&](const Affine &i) {
      const Value before = load(along(sums, fromEnd ? i + 1 : i - 1));
      store(combine(before, load(along(data, i))), along(sums, i));
    });
  }

  int length = 1;
  Array data;
  Point row;
  bool downColumns = chance(25);
  bool rounds = false; ///< Whether it has a sum, whose order may change.
};

} // namespace

GeneratedProgram generateReductionProgram(std::uint64_t seed) { return Generator(seed).generate(); }

} // namespace lowtune
