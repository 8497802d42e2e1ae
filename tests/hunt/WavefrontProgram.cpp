#include "tests/hunt/Generators.h"
#include "tests/hunt/NestWriter.h"

namespace lowtune {
namespace {

class Generator : NestWriter {
public:
  explicit Generator(std::uint64_t seed) : NestWriter(seed) {}

  GeneratedProgram generate() {
    (this->*pick<void (Generator::*)()>({&Generator::alignment, &Generator::alignment,
                                         &Generator::recurrence, &Generator::recurrence,
                                         &Generator::intervals, &Generator::intervals,
                                         &Generator::rollingRow}))();
    return program();
  }

private:
  Value best(const Value &a, const Value &b) { return extreme(maximises, a, b); }

  Value score(const Affine &i, const Affine &j) {
    if (chance(40))
      return load({parameter(2), {i, j}});
    const Values letters{load({parameter(1), {i}}), load({parameter(1), {j}})};
    const Values scores{isLess(letters[0], letters[1]), constant(2), constant(-1)};
    return select(scores[0], scores[1], scores[2]);
  }

  /// With linear, affine or general gaps, perhaps in a band, and perhaps with the best score kept.
  void alignment() {
    const bool scansGaps = chance(20);
    const std::vector<int> n = drawExtents(2, scansGaps ? 900 : 4900);
    const Array table = parameter(2);
    const int band = chance(20) ? between(2, 12) : 0;
    if (chance(50))
      loop({0, n[1] + 1}, [&](const Affine &j) { store(constant(0), {table, {0, j}}); });
    loop({1, n[0] + 1}, [&](const Affine &i) {
      if (chance(30))
        store(constant(0), {table, {i, 0}});
      loop(band ? Range{.begin = i - band, .end = i + band, .clip = n[1]} : Range{0, n[1]},
           [&](const Affine &before) { alignAt(table, i, before + 1, scansGaps); });
    });
  }

  void alignAt(Array table, const Affine &i, const Affine &j, bool scansGaps) {
    const Value gap = constant(1), diagonal = load({table, {i - 1, j - 1}});
    Value cell = add(diagonal, score(i - 1, j - 1));
    const bool hasAffineGaps = chance(25);
    for (const Point &from : {Point{i - 1, j}, Point{i, j - 1}}) {
      Value opened = subtract(load({table, from}), gap);
      if (hasAffineGaps) {
        const Array gaps = parameter(2);
        opened = best(opened, load({gaps, from}));
        store(opened, {gaps, {i, j}});
      }
      cell = isExact() && chance(25) ? blend({cell, opened}) : best(cell, opened);
    }
    store(cell, {table, {i, j}});
    if (scansGaps)
      accumulate({table, {i, j}}, {0, j}, [&](const Affine &k, const Value &old) {
        const Value cost = load({parameter(1), {j - k}});
        return best(old, subtract(load({table, {i, k}}), cost));
      });
    if (chance(25)) {
      const Element record = chance(50) ? Element{parameter(0), {}} : Element{parameter(1), {i}};
      store(best(load(record), cell), record);
    }
  }

  /// Each point from others at any constant distance, in one table or in two.
  void recurrence() {
    const int rank = chance(70) ? 2 : 3, radius = between(1, 3);
    std::vector<Range> ranges;
    for (const int extent : drawExtents(rank, 16'000))
      ranges.push_back(varied(radius, radius + extent));
    std::vector<Array> tables{parameter(rank)};
    if (chance(30))
      tables.push_back(parameter(rank));
    loops(ranges, [&](const Point &point) {
      for (const Array table : tables)
        perhapsGuarded(point, [&] {
          Values terms;
          for (int count = between(2, 4); count > 0; --count) {
            Point from = point;
            for (Affine &index : from)
              index.constant += chance(65) ? -between(0, 1) : between(-radius, radius);
            terms.push_back(load({pick(tables), from}));
          }
          store(blend(terms), {table, point});
        });
    });
  }

  /// Dynamic programs over intervals: by rows from the last, by columns, or by length.
  void intervals() {
    const int n = between(5, 54), order = between(0, 2);
    const Array table = parameter(2);
    if (order == 0)
      loop(backwards(0, n), [&](const Affine &i) {
        loop({i + 1, n}, [&](const Affine &j) { splitInterval(table, i, j); });
      });
    else if (order == 1)
      loop({1, n}, [&](const Affine &j) {
        loop(backwards(0, j), [&](const Affine &i) { splitInterval(table, i, j); });
      });
    else
      loop({1, n}, [&](const Affine &length) {
        loop({0, n - length}, [&](const Affine &i) { splitInterval(table, i, i + length); });
      });
  }

  void splitInterval(Array table, const Affine &i, const Affine &j) {
    const Element cell{table, {i, j}};
    auto improve = [&](const Value &other) { store(best(load(cell), other), cell); };
    if (chance(60)) {
      improve(load({table, {i, j - 1}}));
      improve(load({table, {i + 1, j}}));
    }
    if (chance(60)) {
      const Element inner{table, {i + 1, j - 1}};
      whenNonNegative(
          j - i - 2,
          [&] {
            const Value pair = score(i, j);
            improve(add(load(inner), pair));
          },
          [&] { improve(load(inner)); });
    }
    const bool sums = !isFloat() && chance(50);
    accumulate(cell, {i + 1, j}, [&](const Affine &k, const Value &old) {
      const Values parts{load({table, {i, k}}), load({table, {k + between(0, 1), j}})};
      return sums ? add(old, multiply(parts[0], parts[1])) : best(old, add(parts[0], parts[1]));
    });
  }

  /// One row stands for the table: with the diagonal in a scalar, or filled from its end.
  void rollingRow() {
    const std::vector<int> n = drawExtents(2, 4900);
    const Array row = parameter(1), diagonal = scratch(0);
    const int reach = between(1, 4);
    const bool fromEnd = chance(40);
    loop({0, n[0]}, [&](const Affine &i) {
      store(load({row, {0}}), {diagonal, {}});
      loop({reach, reach + n[1], 1, fromEnd}, [&](const Affine &j) {
        const Value above = load({row, {j}});
        Values terms{above, load({row, {j - reach}}), score(i, j)};
        if (!fromEnd) {
          terms.push_back(load({diagonal, {}}));
          store(above, {diagonal, {}});
        }
        store(blend(terms), {row, {j}});
      });
    });
  }

  bool maximises = chance(60);
};

} // namespace

GeneratedProgram generateWavefrontProgram(std::uint64_t seed) { return Generator(seed).generate(); }

} // namespace lowtune
