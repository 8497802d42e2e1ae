// Counted loops that are written with scf.while or cf, and the reasons for loops that stay in
// order.
#include "core/Error.h"
#include "tests/compiler/Harness.h"

#include <gmock/gmock.h>

#include <cstring>

namespace lowtune {
namespace {

using Holes = std::map<char, std::string>;
using testing::HasSubstr;

// In each form, %$V counts from 0 to %n in the type $T, around the body $B.
constexpr const char *asFor = "scf.for %$V = %c0 to %n step %c1 : $T {\n$B\n}";
constexpr std::array disguises{
    R"(scf.while (%$V0 = %c0) : ($T) -> $T {
         %$Vt = arith.cmpi slt, %$V0, %n : $T
         scf.condition(%$Vt) %$V0 : $T
       } do {
       ^bb0(%$V: $T):
         $B
         %$V1 = arith.addi %$V, %c1 : $T
         scf.yield %$V1 : $T
       })",
    R"(%$Vp = memref.alloca() : memref<$T>
       memref.store %c0, %$Vp[] : memref<$T>
       scf.while : () -> () {
         %$V0 = memref.load %$Vp[] : memref<$T>
         %$Vt = arith.cmpi sgt, %n, %$V0 : $T
         scf.condition(%$Vt)
       } do {
         %$V = memref.load %$Vp[] : memref<$T>
         $B
         %$V1 = memref.load %$Vp[] : memref<$T>
         %$V2 = arith.addi %c1, %$V1 : $T
         memref.store %$V2, %$Vp[] : memref<$T>
         scf.yield
       })",
    R"(scf.execute_region {
         cf.br ^head(%c0 : $T)
       ^head(%$V: $T):
         %$Vt = arith.cmpi sge, %$V, %n : $T
         cf.cond_br %$Vt, ^end, ^body
       ^body:
         $B
         %$V1 = arith.addi %$V, %c1 : $T
         cf.br ^head(%$V1 : $T)
       ^end:
         scf.yield
       })",
    R"(scf.while (%$V = %c0) : ($T) -> $T {
         $B
         %$V1 = arith.addi %$V, %c1 : $T
         %$Vt = arith.cmpi ne, %$V1, %n : $T
         scf.condition(%$Vt) %$V1 : $T
       } do {
       ^bb0(%$V2: $T):
         scf.yield %$V2 : $T
       })"};

std::vector<std::string> keysOfMatmul(const char *form, const std::string &type, bool isFixed) {
  std::string body = fillIn(R"(
    %x = arith.index_cast %i : $T to index
    %y = arith.index_cast %j : $T to index
    %z = arith.index_cast %k : $T to index
    %a = memref.load %A[%x, %z] : !m
    %b = memref.load %B[%z, %y] : !m
    %c = memref.load %C[%x, %y] : !m
    %p = arith.mulf %a, %b : f32
    %s = arith.addf %c, %p : f32
    memref.store %s, %C[%x, %y] : !m)",
                            {{'T', type}});
  for (const char *counter : {"k", "j", "i"})
    body = fillIn(form, {{'T', type}, {'V', counter}, {'B', body}});
  const Program program = loadText(fillIn(R"(
    !m = memref<48x48xf32>
    func.func @f(%A: !m, %B: !m, %C: !m $A) {
      %c0 = arith.constant 0 : $T
      %c1 = arith.constant 1 : $T
      $N
      $B
      return
    })",
                                          {{'T', type},
                                           {'A', isFixed ? "" : ", %n: " + type},
                                           {'N', isFixed ? "%n = arith.constant 48 : " + type : ""},
                                           {'B', body}}));
  std::vector<std::string> keys;
  keys.reserve(program.tasks.size());
  for (const Task &task : program.tasks)
    keys.push_back(task.key);
  return keys;
}

TEST(CountedLoops, GiveTheTaskOfTheirForLoops) {
  for (const char *type : {"i32", "i64"})
    for (const bool isFixed : {true, false}) {
      const std::vector<std::string> wanted = keysOfMatmul(asFor, type, isFixed);
      ASSERT_EQ(wanted.size(), 1);
      // A do-while loop runs once whatever its bound, so it is the same loop only for a constant.
      for (const char *form : std::span(disguises).first(isFixed ? 4 : 3))
        EXPECT_EQ(keysOfMatmul(form, type, isFixed), wanted) << type << isFixed << form;
    }
}

/// A loop on a counter of 8 bits, which wraps soon enough to be followed to its end.
struct ByteLoop {
  std::string predicate;
  int step = 1;
  bool testsLast = false;

  bool holds(std::int8_t counter, std::int8_t bound) const {
    const bool isUnsigned = predicate[0] == 'u';
    const int a = isUnsigned ? counter & 255 : counter, b = isUnsigned ? bound & 255 : bound;
    if (predicate == "ne")
      return a != b;
    return a == b ? predicate[2] == 'e' : (a < b) == (predicate[1] == 'l');
  }

  /// A hash of the counter's values, the last included; nothing for a loop that never ends.
  std::optional<std::uint32_t> simulate(std::int8_t counter, std::int8_t bound) const {
    std::uint32_t hash = 0;
    for (int trips = 0; (testsLast && trips == 0) || holds(counter, bound); ++trips) {
      if (trips > 256)
        return std::nullopt;
      hash = hash * 31 + counter + 1000;
      counter = static_cast<std::int8_t>(counter + step);
    }
    return hash * 31 + counter;
  }

  /// It leaves that hash in `out`. `bounds` defines %first and %bound.
  Program load(const std::string &bounds) const {
    const std::string body = R"(
      %wide = arith.extsi %i : i8 to i32
      %scaled = arith.muli %h, %c31 : i32
      %sum = arith.addi %scaled, %wide : i32
      %h1 = arith.addi %sum, %c1000 : i32
      %i1 = arith.addi %i, %step : i8)";
    const Holes holes{{'B', body}, {'P', predicate}};
    const std::string loop = fillIn(testsLast ? R"(
      %r:2 = scf.while (%i = %first, %h = %c0) : (i8, i32) -> (i8, i32) { $B
        %t = arith.cmpi $P, %i1, %bound : i8
        scf.condition(%t) %i1, %h1 : i8, i32
      } do { ^bb0(%j: i8, %g: i32): scf.yield %j, %g : i8, i32 })"
                                              : R"(
      %r:2 = scf.while (%j = %first, %g = %c0) : (i8, i32) -> (i8, i32) {
        %t = arith.cmpi $P, %j, %bound : i8
        scf.condition(%t) %j, %g : i8, i32
      } do { ^bb0(%i: i8, %h: i32): $B
        scf.yield %i1, %h1 : i8, i32 })",
                                    holes);
    return loadText(fillIn(R"(
      func.func @f(%firsts: memref<64xi8>, %bounds: memref<64xi8>, %out: memref<64xi32>) {
        %c0 = arith.constant 0 : i32
        %c31 = arith.constant 31 : i32
        %c1000 = arith.constant 1000 : i32
        %step = arith.constant $S : i8
        affine.for %x = 0 to 64 {
          $A $L
          %last = arith.extsi %r#0 : i8 to i32
          %times = arith.muli %r#1, %c31 : i32
          %all = arith.addi %times, %last : i32
          affine.store %all, %out[%x] : memref<64xi32>
        }
        return
      })",
                           {{'S', concat(step)}, {'A', bounds}, {'L', loop}}));
  }
};

ByteLoop drawLoop(std::mt19937_64 &random, std::size_t turn) {
  constexpr std::array predicates{"slt", "sle", "ult", "ule", "ne", "sgt", "sge", "ugt", "uge"};
  const std::string predicate = predicates[turn % predicates.size()];
  const int size = std::array{1, 1, 2, 3, 4, 7}[random() % 6];
  const bool goesDown =
      predicate == "ne" ? random() % 2 : (predicate[1] == 'g') != (random() % 8 == 0);
  return {predicate, goesDown ? -size : size, random() % 2 == 0};
}

/// A first value and a bound with which the loop ends, often at the edges of the type.
std::array<std::int8_t, 2> drawBounds(const ByteLoop &loop, std::mt19937_64 &random) {
  std::array<std::int8_t, 2> ends{};
  do {
    for (std::int8_t &end : ends)
      end =
          static_cast<std::int8_t>(random() % 2 ? random() : random() % 2 * 128 + random() % 7 - 3);
  } while (!loop.simulate(ends[0], ends[1]));
  return ends;
}

std::vector<std::uint32_t> hashesOf(const Program &program, HostBuffers inputs) {
  inputs.emplace_back(64 * sizeof(std::uint32_t));
  const Bytes bytes =
      run(build(program, cpu, std::vector<std::string>(program.tasks.size())), inputs)[2];
  std::vector<std::uint32_t> hashes(64);
  std::memcpy(hashes.data(), bytes.data(), bytes.size());
  return hashes;
}

bool staysWhile(const Program &program) {
  return program.tasks.back().source.find("scf.while") != std::string::npos;
}

TEST(CountedLoops, AreExactAtTheEndsOfTheirTypeWithRunTimeBounds) {
  std::mt19937_64 random(1); // NOLINT(bugprone-random-generator-seed)
  for (std::size_t turn = 0; turn < 27; ++turn) {
    const ByteLoop loop = drawLoop(random, turn);
    SCOPED_TRACE(concat(loop.predicate, " by ", loop.step, loop.testsLast ? ", tested last" : ""));
    HostBuffers inputs(2);
    std::vector<std::uint32_t> wanted;
    while (wanted.size() < 64) {
      const auto [first, bound] = drawBounds(loop, random);
      inputs[0].push_back(static_cast<std::byte>(first));
      inputs[1].push_back(static_cast<std::byte>(bound));
      wanted.push_back(*loop.simulate(first, bound));
    }
    const Program program = loop.load("%first = affine.load %firsts[%x] : memref<64xi8> "
                                      "%bound = affine.load %bounds[%x] : memref<64xi8>");
    EXPECT_EQ(hashesOf(program, inputs), wanted);
    const bool movesAway = loop.predicate != "ne" && (loop.predicate[1] == 'g') != (loop.step < 0);
    EXPECT_EQ(staysWhile(program),
              movesAway || std::abs(loop.step) == 3 || std::abs(loop.step) == 7);
  }
}

TEST(CountedLoops, AreExactAtTheEndsOfTheirTypeWithConstantBounds) {
  std::mt19937_64 random(2); // NOLINT(bugprone-random-generator-seed)
  int counted = 0;
  for (std::size_t turn = 0; turn < 45; ++turn) {
    const ByteLoop loop = drawLoop(random, turn);
    const auto [first, bound] = drawBounds(loop, random);
    const std::string bounds = concat("%first = arith.constant ", +first,
                                      " : i8 %bound = arith.constant ", +bound, " : i8");
    const Program program = loop.load(bounds);
    EXPECT_EQ(hashesOf(program, HostBuffers(2, Bytes(64)))[0], loop.simulate(first, bound))
        << bounds << " " << loop.predicate << " by " << loop.step << " " << loop.testsLast;
    counted += !staysWhile(program);
  }
  EXPECT_THAT(counted, testing::AllOf(testing::Gt(20), testing::Lt(45)));
}

/// The trips of a loop on an i64, for each of four values of %x from 0. `bounds` defines %first and
/// %bound from that and from %given.
std::vector<std::int64_t> tripsOfWideLoop(const char *bounds, const char *predicate, int step,
                                          std::int64_t given) {
  const Program program = loadText(fillIn(R"(
    func.func @f(%given: i64, %out: memref<4xi64>) {
      %c0 = arith.constant 0 : i64
      %c1 = arith.constant 1 : i64
      %c3 = arith.constant 3 : i64
      %step = arith.constant $S : i64
      affine.for %at = 0 to 4 {
        %x = arith.index_cast %at : index to i64
        $A
        %r:2 = scf.while (%j = %first, %g = %c0) : (i64, i64) -> (i64, i64) {
          %t = arith.cmpi $P, %j, %bound : i64
          scf.condition(%t) %j, %g : i64, i64
        } do {
        ^bb0(%i: i64, %trips: i64):
          %next = arith.addi %i, %step : i64
          %more = arith.addi %trips, %c1 : i64
          scf.yield %next, %more : i64, i64
        }
        affine.store %r#1, %out[%at] : memref<4xi64>
      }
      return
    })",
                                          {{'S', concat(step)}, {'A', bounds}, {'P', predicate}}));
  std::vector<std::int64_t> trips(4);
  HostBuffers buffers{Bytes(sizeof given), Bytes(trips.size() * sizeof given)};
  std::memcpy(buffers[0].data(), &given, sizeof given);
  buffers = run(build(program, cpu, std::vector<std::string>(program.tasks.size())), buffers);
  std::memcpy(trips.data(), buffers[1].data(), buffers[1].size());
  return trips;
}

TEST(CountedLoops, AreExactAtTheEndsOf64Bits) {
  using testing::ElementsAre;
  EXPECT_THAT(
      tripsOfWideLoop("%first = arith.subi %x, %c1 : i64 %bound = arith.addi %c3, %c0 : i64", "ult",
                      1, 0),
      ElementsAre(0, 3, 2, 1));
  EXPECT_THAT(
      tripsOfWideLoop("%first = arith.addi %c3, %c0 : i64 %bound = arith.subi %x, %c1 : i64", "ugt",
                      -1, 0),
      ElementsAre(0, 3, 2, 1));
  EXPECT_THAT(
      tripsOfWideLoop("%first = arith.subi %x, %c3 : i64 %bound = arith.addi %given, %c0 : i64",
                      "sgt", -1, INT64_MAX),
      ElementsAre(0, 0, 0, 0));
}

TEST(Verdicts, SayWhereAndWhyALoopMayWrap) {
  const Program program =
      ByteLoop{"slt", 3}.load("%first = arith.constant 0 : i8 %bound = arith.constant 127 : i8");
  EXPECT_THAT(program.loops.back().back().reason, HasSubstr("may wrap around"));
  EXPECT_THAT(program.loops.back().back().location, HasSubstr("program.mlir:"));
}

TEST(Verdicts, GiveAReasonAndAPlaceForEverySequentialLoop) {
  int sequential = 0;
  for (const char *folder : {"tests/inputs/kinds", "tests/inputs/traps"})
    for (const std::string &path : filesIn(folder))
      for (const std::vector<LoopVerdict> &loops : loadFile(path).loops)
        for (const LoopVerdict &loop : loops) {
          if (loop.kind != LoopVerdict::Kind::Sequential)
            continue;
          ++sequential;
          EXPECT_NE(loop.reason, "") << loop.location;
          EXPECT_THAT(loop.location, HasSubstr(".mlir:")) << path;
        }
  EXPECT_GT(sequential, 10);
}

} // namespace
} // namespace lowtune
