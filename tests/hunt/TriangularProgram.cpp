#include "tests/hunt/Generators.h"
#include "tests/hunt/NestWriter.h"

namespace lowtune {
namespace {

class Generator : NestWriter {
public:
  explicit Generator(std::uint64_t seed) : NestWriter(seed) {}

  GeneratedProgram generate() {
    (this->*pick<void (Generator::*)()>(
                {&Generator::solve, &Generator::solve, &Generator::cholesky, &Generator::luByRows,
                 &Generator::eliminate, &Generator::triangularProduct, &Generator::rankUpdate,
                 &Generator::symmetricProduct, &Generator::gramSchmidt, &Generator::durbin}))();
    return program();
  }

private:
  Element matrixAt(const Affine &i, const Affine &j) const {
    return {matrix, isTransposed ? Point{j, i} : Point{i, j}};
  }
  Value product(const Element &a, const Element &b) {
    const Value first = load(a);
    return multiply(first, load(b));
  }
  void divideBy(const Element &x, const Element &pivot) {
    const Value divisor = load(pivot);
    store(divide(load(x), divisor), x);
  }
  void subtractProduct(const Element &x, const Element &a, const Element &b) {
    const Value old = load(x);
    store(subtract(old, product(a, b)), x);
  }
  /// The indices before `i`, or only the last few.
  Range before(const Affine &i, int n) {
    return band ? Range{.begin = i - band, .end = i, .clip = n} : varied(0, i);
  }

  /// Forwards or backwards, by rows or by columns, for one right-hand side or several.
  void solve() {
    const int sides = chance(50) ? 0 : between(5, 40), n = between(5, sides ? 40 : 70);
    const bool isUpper = chance(35), byColumns = chance(30), sidesOutside = chance(30);
    const Array x = parameter(sides ? 2 : 1);
    auto solveRow = [&](const Affine &i, const Point &side) {
      auto unknown = [&](const Affine &row) {
        return Element{x, side.empty() ? Point{row} : Point{row, side[0]}};
      };
      const Range others = isUpper == byColumns ? before(i, n) : varied(i + 1, n);
      if (!byColumns)
        accumulate(unknown(i), others, [&](const Affine &k, const Value &old) {
          return subtract(old, product(matrixAt(i, k), unknown(k)));
        });
      divideBy(unknown(i), matrixAt(i, i));
      if (byColumns)
        loop(others,
             [&](const Affine &k) { subtractProduct(unknown(k), matrixAt(k, i), unknown(i)); });
    };
    const Range rows{0, n, 1, isUpper};
    if (sides == 0)
      loop(rows, [&](const Affine &i) { solveRow(i, {}); });
    else if (sidesOutside)
      loops({{0, sides}, rows}, [&](const Point &at) { solveRow(at[1], {at[0]}); });
    else
      loops({rows, {0, sides}}, [&](const Point &at) { solveRow(at[0], {at[1]}); });
  }

  void cholesky() {
    const int n = between(5, 60);
    auto subtractRows = [&](const Affine &i, const Affine &j) {
      accumulate(matrixAt(i, j), before(j, n), [&](const Affine &k, const Value &old) {
        return subtract(old, product(matrixAt(i, k), matrixAt(j, k)));
      });
    };
    auto below = [&](const Affine &i, const Affine &j) {
      subtractRows(i, j);
      divideBy(matrixAt(i, j), matrixAt(j, j));
    };
    auto diagonal = [&](const Affine &i) {
      subtractRows(i, i);
      divideBy(matrixAt(i, i), matrixAt(i, i));
    };
    const int order = between(0, 2);
    loop({0, n}, [&](const Affine &i) {
      if (order == 0) {
        loop({0, i}, [&](const Affine &j) { below(i, j); });
        diagonal(i);
      } else if (order == 1) {
        diagonal(i);
        loop(varied(i + 1, n), [&](const Affine &row) { below(row, i); });
      } else {
        loop({0, i + 1}, [&](const Affine &j) {
          subtractRows(i, j);
          whenNonNegative(
              j - i, [&] { divideBy(matrixAt(i, i), matrixAt(i, i)); },
              [&] { divideBy(matrixAt(i, j), matrixAt(j, j)); });
        });
      }
    });
  }

  void luByRows() {
    const int n = between(5, 48);
    loop({0, n}, [&](const Affine &i) {
      auto update = [&](const Affine &j, const Affine &end) {
        accumulate(matrixAt(i, j), before(end, n), [&](const Affine &k, const Value &old) {
          return subtract(old, product(matrixAt(i, k), matrixAt(k, j)));
        });
      };
      loop({0, i}, [&](const Affine &j) {
        update(j, j);
        divideBy(matrixAt(i, j), matrixAt(j, j));
      });
      loop(varied(i, n), [&](const Affine &j) { perhapsGuarded({i, j}, [&] { update(j, i); }); });
    });
  }

  /// Right-looking, with the multipliers in the matrix or in a scalar.
  void eliminate() {
    const int n = between(5, 48), columns = chance(70) ? n : n + between(1, 9);
    const bool inScalar = chance(40), isSymmetric = chance(25);
    const Array factor = scratch(0);
    loop({0, n}, [&](const Affine &k) {
      const Range rest =
          band ? Range{.begin = k + 1, .end = k + band, .clip = n} : varied(k + 1, n);
      if (!inScalar)
        loop(rest, [&](const Affine &i) { divideBy(matrixAt(i, k), matrixAt(k, k)); });
      loop(rest, [&](const Affine &i) {
        const Element multiplier = inScalar ? Element{factor, {}} : matrixAt(i, k);
        if (inScalar) {
          store(load(matrixAt(i, k)), multiplier);
          divideBy(multiplier, matrixAt(k, k));
        }
        loop(varied(inScalar ? k : k + 1, isSymmetric ? i + 1 : columns), [&](const Affine &j) {
          subtractProduct(matrixAt(i, j), multiplier,
                          isSymmetric ? matrixAt(j, k) : matrixAt(k, j));
        });
      });
    });
  }

  void triangularProduct() {
    const int n = between(5, 44), columns = between(5, 36);
    const Array b = parameter(2), result = chance(70) ? b : parameter(2);
    const bool isLower = chance(30);
    loops({{0, n, 1, isLower}, varied(0, columns)}, [&](const Point &at) {
      const Affine &i = at[0], &j = at[1];
      accumulate({result, at}, isLower ? before(i, n) : varied(i + 1, n),
                 [&](const Affine &k, const Value &old) {
                   return add(old, product(matrixAt(k, i), {b, {k, j}}));
                 });
      if (chance(60))
        store(product({result, at}, {parameter(0), {}}), {result, at});
    });
  }

  /// One triangle of a product, perhaps copied to the other.
  void rankUpdate() {
    const int n = between(5, 44), terms = between(5, 32);
    const Array c = parameter(2);
    const bool isUpper = chance(40);
    loop({0, n}, [&](const Affine &i) {
      const Range half = isUpper ? varied(i, n) : varied(0, i + 1);
      if (chance(50)) {
        loop(half, [&](const Affine &j) { store(blend({load({c, {i, j}})}), {c, {i, j}}); });
        return loops({{0, terms}, half}, [&](const Point &at) {
          subtractProduct({c, {i, at[1]}}, matrixAt(i, at[0]), matrixAt(at[1], at[0]));
        });
      }
      loop(half, [&](const Affine &j) {
        store(constant(0), {c, {i, j}});
        accumulate({c, {i, j}}, {0, terms}, [&](const Affine &k, const Value &old) {
          return add(old, product(matrixAt(i, k), matrixAt(j, k)));
        });
        if (chance(50))
          store(load({c, {i, j}}), {c, {j, i}});
      });
    });
  }

  void symmetricProduct() {
    const int n = between(5, 36), columns = between(5, 32);
    const Array b = parameter(2), c = parameter(2);
    const Element sum{scratch(0), {}};
    loops({{0, n}, varied(0, columns)}, [&](const Point &at) {
      store(constant(0), sum);
      loop(before(at[0], n), [&](const Affine &k) {
        subtractProduct({c, {k, at[1]}}, {b, at}, matrixAt(at[0], k));
        subtractProduct(sum, {b, {k, at[1]}}, matrixAt(at[0], k));
      });
      store(blend({load({c, at}), load(sum), load(matrixAt(at[0], at[0]))}), {c, at});
    });
  }

  void gramSchmidt() {
    const int n = between(5, 32), rows = between(5, 32);
    const Array q = parameter(2), r = parameter(2);
    auto dot = [&](const Element &total, Array left, const Affine &k, const Affine &j) {
      store(constant(1), total);
      accumulate(total, {0, rows}, [&](const Affine &i, const Value &old) {
        return add(old,
                   product(left.id == q.id ? Element{q, {i, k}} : matrixAt(i, k), matrixAt(i, j)));
      });
    };
    loop({0, n}, [&](const Affine &k) {
      dot({r, {k, k}}, matrix, k, k);
      loop({0, rows}, [&](const Affine &i) {
        store(load(matrixAt(i, k)), {q, {i, k}});
        divideBy({q, {i, k}}, {r, {k, k}});
      });
      loop(varied(k + 1, n), [&](const Affine &j) {
        dot({r, {k, j}}, q, k, j);
        loop({0, rows},
             [&](const Affine &i) { subtractProduct(matrixAt(i, j), {q, {i, k}}, {r, {k, j}}); });
      });
    });
  }

  /// Scalars that last from step to step, and a scratch row that is read backwards.
  void durbin() {
    const Array y = parameter(1), row = scratch(1);
    const Element alpha{scratch(0), {}};
    store(load({y, {0}}), alpha);
    loop({1, between(5, 70)}, [&](const Affine &k) {
      accumulate(alpha, varied(0, k), [&](const Affine &i, const Value &old) {
        return add(old, product(matrixAt(0, k - i - 1), {y, {i}}));
      });
      divideBy(alpha, alpha);
      loop({0, k}, [&](const Affine &i) {
        store(blend({load({y, {i}}), product(alpha, {y, {k - i - 1}})}), {row, {i}});
      });
      loop(varied(0, k), [&](const Affine &i) { store(load({row, {i}}), {y, {i}}); });
      store(load(alpha), {y, {k}});
    });
  }

  Array matrix = parameter(2);
  bool isTransposed = chance(25);
  int band = chance(12) ? between(2, 12) : 0;
};

} // namespace

GeneratedProgram generateTriangularProgram(std::uint64_t seed) {
  return Generator(seed).generate();
}

} // namespace lowtune
