#include "tests/hunt/Generators.h"
#include "tests/hunt/NestWriter.h"

namespace lowtune {
namespace {

class Generator : NestWriter {
public:
  explicit Generator(std::uint64_t seed) : NestWriter(seed) {}

  GeneratedProgram generate() {
    // Random dependences amplify rounding errors without limit.
    precision = isFloat() ? Precision::Strict : precision;
    extents = drawExtents(between(2, 3), 9'000);
    for (int count = between(1, 3); count > 0; --count)
      addArray(pick<int>({1, 2, 2, 2}), /*isScratch=*/false);
    if (chance(35))
      addArray(between(0, 1), /*isScratch=*/true);
    nest();
    return program();
  }

private:
  struct Ranked {
    Array array;
    int rank = 0;
  };
  static constexpr int mostOffset = 2, mostSubscript = 70 + mostOffset;

  void addArray(int rank, bool isScratch) {
    arrays.push_back({isScratch ? scratch(rank) : parameter(rank), rank});
    if (isScratch)
      loops(std::vector(rank, Range{0, mostSubscript + 1}),
            [&](const Point &point) { store(constant(1), {arrays.back().array, point}); });
  }

  /// Mostly with the innermost counters, in their order.
  Element drawElement() {
    const auto [array, rank] = pick(arrays);
    Element result{array, {}};
    for (int d = rank; d > 0; --d) {
      const int inOrder = static_cast<int>(open.size()) - d;
      const Affine counter = inOrder >= 0 && chance(70) ? open[inOrder] : pick(open);
      result.subscripts.push_back(chance(4) ? 1
                                            : counter + (chance(60) ? 1 : between(0, mostOffset)));
    }
    return result;
  }

  Range drawRange() {
    const int extent = extents[open.size()];
    if (open.empty() || chance(55))
      return varied(0, extent);
    const Affine outer = pick(open) + between(0, 1);
    if (chance(30))
      return varied(outer, extent);
    return {.begin = chance(75) ? 0 : outer - between(1, 9), .end = outer, .clip = extent};
  }

  void statement() {
    const Element target = drawElement();
    Values terms;
    if (chance(60))
      terms.push_back(load(target));
    for (int count = between(1, 2); count > 0; --count)
      terms.push_back(load(drawElement()));
    if (chance(8))
      when(isLess(terms.front(), terms.back()), [&] { store(blend(terms), target); });
    else if (!isFloat() && terms.size() == 3 && chance(50))
      store(add(terms[0], multiply(terms[1], terms[2])), target);
    else
      store(blend(terms), target);
  }

  void nest() {
    loop(drawRange(), [&](const Affine &counter) {
      open.push_back(counter);
      const bool isInnermost = open.size() == extents.size();
      const int parts = isInnermost ? pick<int>({1, 1, 2}) : between(1, 3);
      const int deeper = between(0, parts - 1);
      for (int part = 0; part < parts; ++part) {
        if (!isInnermost && (part == deeper || chance(25)))
          nest();
        else
          perhapsGuarded(open, [&] { statement(); });
      }
      open.pop_back();
    });
  }

  std::vector<int> extents; ///< For each depth.
  std::vector<Ranked> arrays;
  Point open;
};

} // namespace

GeneratedProgram generateImperfectProgram(std::uint64_t seed) { return Generator(seed).generate(); }

} // namespace lowtune
