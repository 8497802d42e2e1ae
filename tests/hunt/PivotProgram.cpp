#include "tests/hunt/Generators.h"
#include "tests/hunt/NestWriter.h"

namespace lowtune {
namespace {

class Generator : NestWriter {
public:
  explicit Generator(std::uint64_t seed) : NestWriter(seed) {}

  GeneratedProgram generate() {
    (this->*pick<void (Generator::*)()>({&Generator::paths, &Generator::paths, &Generator::paths,
                                         &Generator::paths, &Generator::pivotElement,
                                         &Generator::mirror}))();
    return program();
  }

private:
  /// Shortest paths leave the pivot's row and column as they are, which would hide a wrong order.
  /// So the other forms change them.
  Value relax(const Value &old, const Value &a, const Value &b) {
    if (!isExact() || chance(50))
      return blend({old, a, b});
    if (chance(40))
      return subtract(old, divide(multiply(a, b), old));
    const Value sum = add(a, b);
    return extreme(false, old, chance(50) ? sum : blend({sum, constant(-3)}));
  }

  void paths() {
    const int n = between(5, 36);
    const Array path = parameter(2);
    loop(chance(70) ? Range{0, n} : varied(0, between(2, n)), [&](const Affine &k) {
      const Range rows = varied(0, n), columns = varied(0, chance(80) ? n : between(5, 40));
      if (chance(15))
        loop(columns, [&](const Affine &j) {
          const Value pivot = load({path, {k, k}});
          store(divide(load({path, {k, j}}), pivot), {path, {k, j}});
        });
      loop(rows, [&](const Affine &i) {
        if (!chance(15))
          return relaxRow(path, k, i, columns);
        const Value isOther = define("arith.cmpi ne, ", valueOf(i - k), ", ", zero, " : index");
        when(isOther, [&] { relaxRow(path, k, i, columns); });
      });
    });
  }

  void relaxRow(Array path, const Affine &k, const Affine &i, const Range &columns) {
    const Element left{path, chance(90) ? Point{i, k} : Point{k, i}};
    const Value hoisted = chance(25) ? load(left) : "";
    loop(chance(90) ? columns : Range{0, i + 1}, [&](const Affine &j) {
      const Element cell{path, {i, j}};
      const Values terms{load(cell), hoisted.empty() ? load(left) : hoisted,
                         load({path, {k + (chance(8) ? 1 : 0), j}})};
      if (!isExact() || !chance(20))
        return perhapsGuarded({k, i, j}, [&] { store(relax(terms[0], terms[1], terms[2]), cell); });
      const Value through = add(terms[1], terms[2]);
      when(isLess(through, terms[0]), [&] {
        store(through, cell);
        if (chance(50)) {
          const Array hops = parameter(2);
          store(load({hops, {i, k}}), {hops, {i, j}});
        }
      });
    });
  }

  /// Every element from the pivot, which is one of them.
  void pivotElement() {
    const int n = between(5, 70);
    const Array x = parameter(1), weights = parameter(2);
    loops({varied(0, n), varied(0, n)}, [&](const Point &at) {
      const Values terms{load({x, {at[1]}}), load({x, {at[0]}}), load({weights, at})};
      store(relax(terms[0], terms[1], terms[2]), {x, {at[1]}});
    });
  }

  /// Every element from its mirror image, so dependences turn round in the middle.
  void mirror() {
    const std::vector<int> n = drawExtents(3, 20'000);
    const Array a = parameter(2);
    loops({{0, n[0]}, varied(0, n[1]), varied(0, n[2])}, [&](const Point &at) {
      const Affine &i = at[1], &j = at[2];
      const auto image = pick<Point>({{j, i}, {n[1] - 1 - i, j}, {i, n[2] - j}});
      store(blend({load({a, {i, j}}), load({a, image})}), {a, {i, j}});
    });
  }

  Value zero = define("arith.constant 0 : index");
};

} // namespace

GeneratedProgram generatePivotProgram(std::uint64_t seed) { return Generator(seed).generate(); }

} // namespace lowtune
