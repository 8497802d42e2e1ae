#include "tests/hunt/Generators.h"
#include "tests/hunt/NestWriter.h"

namespace lowtune {
namespace {

class Generator : NestWriter {
public:
  explicit Generator(std::uint64_t seed) : NestWriter(seed) {}

  GeneratedProgram generate() {
    (this->*pick<void (Generator::*)()>({&Generator::histogram, &Generator::histogram,
                                         &Generator::scatterRows, &Generator::sparseRows}))();
    GeneratedProgram result = program();
    // Harsh data in every buffer would take a subscript that is used as it stands out of bounds.
    result.isExact &= isConfined;
    return result;
  }

private:
  Value indexConstant(int value) { return define("arith.constant ", value, " : index"); }

  /// A subscript below `size`, from a new array.
  Value lookUp(const std::function<Value(Array)> &read, const std::vector<int> &shape, int size) {
    const auto type = pick<std::string>({"i32", "i32", "i64", "index", "i16"});
    const Value index = asIndex(read(parameter(shape, type)), type);
    return isConfined ? define("arith.remui ", index, ", ", indexConstant(size), " : index")
                      : index;
  }
  Value lookUp(const Point &point, int size) {
    return lookUp([&](Array keys) { return load({keys, point}); }, std::vector(point.size(), 1),
                  size);
  }

  /// Mostly an update that may be reordered; now and then one that must not be.
  void update(Array table, const Values &subscripts, const Value &x, const Point &point) {
    const std::string place = spellAt(table, subscripts);
    const std::string op = isFloat() ? pick<std::string>({"addf", "addf", "addf", "maximumf"})
                                     : pick<std::string>({"addi", "addi", "addi", "ori", "andi"});
    Value old;
    if (chance(35)) {
      const std::string kind = isFloat() || chance(70) ? op : pick<std::string>({"maxs", "minu"});
      old = define("memref.atomic_rmw ", kind, " ", x, ", ", nameOf(table), "[",
                   commaList(subscripts), "] : (", element, ", ", typeOf(table), ") -> ", element);
    } else {
      old = define("memref.load ", place);
      const Value next = chance(8)   ? x
                         : chance(8) ? blend({old, x})
                                     : define("arith.", op, " ", old, ", ", x, " : ", element);
      line("memref.store ", next, ", ", place);
    }
    if (chance(8))
      store(old, {parameter(static_cast<int>(point.size())), point});
  }

  void histogram() {
    const int rows = chance(60) ? 0 : between(2, 20);
    const int count = chance(30) ? between(5, 70) : between(71, rows ? 250 : 5000);
    const bool isPerRow = rows > 0 && chance(50);
    std::vector<Range> ranges{varied(0, count)};
    if (rows > 0)
      ranges.insert(ranges.begin(), {0, rows});
    loops(ranges, [&](const Point &point) {
      const int bins = pick<int>({1, 2, 7, 16, 100, 256, 1000, 5000});
      Values subscripts{lookUp(point, bins)};
      std::vector<int> shape{bins};
      if (isPerRow) {
        subscripts.insert(subscripts.begin(), valueOf(point[0]));
        shape = {rows, bins};
      }
      Array table = parameter(shape, element);
      for (int updates = pick<int>({1, 1, 2}); updates > 0; --updates) {
        const Value x =
            chance(40) ? constant(1) : load({parameter(static_cast<int>(point.size())), point});
        if (chance(20))
          when(isLess(x, constant(isFloat() ? 0.5 : 9)),
               [&] { update(table, subscripts, x, point); });
        else
          update(table, subscripts, x, point);
        if (updates > 1 && chance(50))
          table = parameter(shape, element);
        else if (updates > 1)
          subscripts.back() = lookUp(point, bins);
      }
    });
  }

  /// Whole rows, as in the gradient of an embedding; perhaps into a table that is cleared first.
  void scatterRows() {
    const int count = between(5, 150), width = between(3, 70), rows = between(1, 60);
    const Array table = parameter({rows, width}, element);
    if (chance(40))
      loops({{0, rows}, {0, width}}, [&](const Point &at) { store(constant(0), {table, at}); });
    loop(varied(0, count), [&](const Affine &i) {
      const Value row = lookUp({i}, rows);
      loop({0, width}, [&](const Affine &j) {
        const Value x = load({parameter(2), {i, j}});
        update(table, {row, valueOf(j)}, x, {i, j});
      });
    });
  }

  /// The starts of the rows, some of them empty and some long. Gives the number of entries.
  int addRowStarts(int rows) {
    std::vector<std::string> starts{"0"};
    int total = 0;
    for (int row = 0; row < rows; ++row) {
      total += chance(15) ? 0 : between(1, chance(8) ? 150 : 12);
      starts.push_back(concat(total));
    }
    prelude += concat("memref.global \"private\" constant @starts : memref<", rows + 1,
                      "xi32> = dense<[", commaList(starts), "]>\n");
    return total;
  }

  /// A sparse matrix in CSR times a vector, or its transpose times a vector.
  void sparseRows() {
    const int rows = between(5, 120), columns = between(5, 200);
    const bool isFixed = chance(60), isTransposed = chance(25);
    const int entries = std::max(isFixed ? addRowStarts(rows) : between(20, 90), 1);
    const std::string type = concat("memref<", rows + 1, "xi32>");
    const Value starts = isFixed ? define("memref.get_global @starts : ", type)
                                 : nameOf(parameter({rows + 1}, "i32"));
    auto startOf = [&](const Affine &row) {
      const Value start =
          asIndex(define("memref.load ", starts, "[", valueOf(row), "] : ", type), "i32");
      return isFixed ? start
                     : define("arith.minui ", start, ", ", indexConstant(entries), " : index");
    };
    const Array byRow = parameter(1), byColumn = parameter({columns}, element);
    loop({0, rows}, [&](const Affine &i) {
      const Values bounds{startOf(i), startOf(i + 1), indexConstant(1), constant(0)};
      const Value k = fresh(), sum = fresh();
      const Value total =
          define("scf.for ", k, " = ", bounds[0], " to ", bounds[1], " step ", bounds[2],
                 " iter_args(", sum, " = ", bounds[3], ") -> ", element, " {");
      indented([&] {
        auto entry = [&](Array array) { return define("memref.load ", spellAt(array, {k})); };
        const Value column = lookUp(entry, {entries}, columns),
                    weight = entry(parameter({entries}, element));
        const Value term =
            multiply(weight, isTransposed ? load({byRow, {i}})
                                          : define("memref.load ", spellAt(byColumn, {column})));
        if (isTransposed)
          update(byColumn, {column}, term, {i});
        line("scf.yield ", add(sum, term), " : ", element);
      });
      line("}");
      if (!isTransposed)
        store(total, {byRow, {i}});
    });
  }

  bool isConfined = chance(55); ///< Whether the program itself keeps its subscripts in bounds.
};

} // namespace

GeneratedProgram generateScatterProgram(std::uint64_t seed) { return Generator(seed).generate(); }

} // namespace lowtune
