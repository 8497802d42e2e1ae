#include "tests/hunt/Generators.h"
#include "tests/hunt/NestWriter.h"

namespace lowtune {
namespace {

class Generator : NestWriter {
public:
  explicit Generator(std::uint64_t seed) : NestWriter(seed) {}

  GeneratedProgram generate() {
    rank = pick<int>({1, 1, 2, 2, 2, 3});
    radius = pick<int>({1, 1, 1, 2, 3});
    extents = drawExtents(rank + 1, 12'000);
    steps = chance(15) ? between(2, 4) : extents.back();
    (this->*pick<void (Generator::*)()>({&Generator::inPlace, &Generator::inPlace,
                                         &Generator::twoBuffers, &Generator::twoBuffers,
                                         &Generator::planes, &Generator::fields,
                                         &Generator::lineSweeps}))();
    return program();
  }

private:
  /// The points whose neighbours are in bounds; now and then fewer, or in another order.
  std::vector<Range> interior() {
    std::vector<Range> ranges;
    for (int d = 0; d < rank; ++d) {
      const int begin = radius + (chance(10) ? 1 : 0), end = radius + extents[d];
      ranges.push_back(chance(35) ? varied(begin, end) : Range{begin, end});
    }
    return ranges;
  }

  Point neighbourOf(Point point) {
    if (chance(60))
      point[random() % rank].constant += chance(50) ? radius : -between(1, radius);
    else
      for (Affine &index : point)
        index.constant += between(-radius, radius);
    return point;
  }

  /// The subscripts in `plane` come before those of the point.
  static Element at(Array array, Point plane, const Point &point) {
    plane.insert(plane.end(), point.begin(), point.end());
    return {array, plane};
  }

  Values neighbours(Array array, const Point &plane, const Point &point) {
    Values terms;
    if (chance(70))
      terms.push_back(load(at(array, plane, point)));
    for (int count = between(2, 2 + rank); count > 0; --count)
      terms.push_back(load(at(array, plane, neighbourOf(point))));
    return terms;
  }

  void sweep(Array from, Array to, const Affine &time) {
    loops(interior(), [&](const Point &point) {
      perhapsGuarded(point, [&] {
        Values terms = neighbours(from, {}, point);
        if (chance(15))
          terms.push_back(load({to, point}));
        if (chance(20))
          terms.push_back(chance(50) ? load({parameter(1), {time}})
                                     : load({parameter(rank), point}));
        store(blend(terms), {to, point});
      });
    });
  }

  /// Sets one face of the grid, from its inside or from a source that changes in time.
  void boundary(Array grid, const Affine &time) {
    std::vector<Range> face = interior();
    const std::size_t across = random() % rank;
    face[across] = {radius - 1, radius};
    loops(face, [&](const Point &point) {
      Point inside = point;
      inside[across].constant += chance(70) ? 1 : extents[across];
      store(chance(50) ? load({parameter(1), {time}}) : load({grid, inside}), {grid, point});
    });
  }

  void inPlace() {
    const Array grid = parameter(rank);
    loop({0, steps}, [&](const Affine &time) {
      for (int sweeps = chance(20) ? 2 : 1; sweeps > 0; --sweeps)
        sweep(grid, grid, time);
      if (chance(15))
        boundary(grid, time);
    });
  }

  void twoBuffers() {
    const bool copiesBack = chance(40);
    const Array grid = parameter(rank), other = parameter(rank);
    loop({0, steps}, [&](const Affine &time) {
      sweep(grid, other, time);
      if (copiesBack)
        loops(interior(), [&](const Point &point) { store(load({other, point}), {grid, point}); });
      else
        sweep(other, grid, time);
      if (chance(15))
        boundary(grid, time);
    });
  }

  /// Time is a subscript, whole or modulo the number of planes.
  void planes() {
    const Array grid = parameter(rank + 1);
    const int kept = pick<int>({0, 0, 2, 2, 3});
    const bool isPeriodic = chance(15);
    loop({0, steps}, [&](const Affine &time) {
      auto plane = [&](int ahead) { return kept ? remainder(time + ahead, kept) : time + ahead; };
      const Affine before = plane(0), now = plane(1), next = plane(2);
      loops(interior(), [&](const Point &point) {
        Values terms = neighbours(grid, {now}, point);
        if (chance(30))
          terms.push_back(load(at(grid, {before}, point)));
        if (isPeriodic) {
          Point around = point;
          around.back() = remainder(point.back() + 1, radius + extents[rank - 1]);
          terms.push_back(load(at(grid, {now}, around)));
        }
        store(blend(terms), at(grid, {next}, point));
      });
    });
  }

  /// Fields that update each other in turn, as in FDTD.
  void fields() {
    const std::vector<Array> all{parameter(rank), parameter(rank), parameter(rank)};
    loop({0, steps / 2 + 1}, [&](const Affine &time) {
      if (chance(60))
        boundary(all[0], time);
      for (const Array field : all)
        loops(interior(), [&](const Point &point) {
          const Array other = all[(field.id + between(1, 2)) % 3];
          store(blend({load({field, point}), load({other, point}),
                       load({other, neighbourOf(point)})}),
                {field, point});
        });
    });
  }

  /// As in ADI: along each dimension in turn, a recurrence into a scratch row, and one back.
  void lineSweeps() {
    const Array grid = parameter(rank), row = chance(50) ? parameter(1) : scratch(1);
    loop({0, steps / 2 + 1}, [&](const Affine &) {
      for (int along = 0; along < rank; ++along) {
        std::vector<Range> lines = interior();
        lines.erase(lines.begin() + along);
        loops(lines, [&](const Point &rest) { solveLine(grid, row, rest, along); });
      }
    });
  }

  void solveLine(Array grid, Array row, const Point &rest, int along) {
    auto on = [&](const Affine &index) {
      Point point = rest;
      point.insert(point.begin() + along, index);
      return point;
    };
    const int end = radius + extents[along];
    store(constant(1), {row, {radius - 1}});
    loop({radius, end}, [&](const Affine &j) {
      store(blend({load({row, {j - 1}}), load({grid, chance(50) ? on(j) : neighbourOf(on(j))})}),
            {row, {j}});
    });
    loop(backwards(radius, end), [&](const Affine &j) {
      store(blend({load({row, {j}}), load({grid, on(j + 1)})}), {grid, on(j)});
    });
  }

  int rank = 1, radius = 1, steps = 1;
  std::vector<int> extents;
};

} // namespace

GeneratedProgram generateStencilProgram(std::uint64_t seed) { return Generator(seed).generate(); }

} // namespace lowtune
