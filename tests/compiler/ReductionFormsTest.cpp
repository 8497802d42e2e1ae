// Selections and scans give the bits of the loops as written, on data full of ties and NaNs.
#include "core/Error.h"
#include "measure/HarshCheck.h"
#include "tests/compiler/Harness.h"

#include <gmock/gmock.h>

#include <cmath>
#include <numeric>

namespace lowtune {
namespace {

using testing::HasSubstr;
using Random = std::mt19937_64;

template <typename T>
T anyOf(const std::vector<T> &values, Random &random) {
  return values[random() % values.size()];
}

/// A loop along each row of %xs. `body` makes %m2, %k2 and %p2 of %m, %k and %p, which start from
/// the arguments. It has the element %x, its position %n and an integer %w, and may write %ys.
struct Form {
  std::string body;
  std::string verdict; ///< Part of the reason.
  std::vector<std::string> types = {"f32", "f64", "f16"};

  std::string text(const std::string &type, int rows, int length, bool isTriangular) const {
    auto last = [&](const std::string &name) {
      return body.find(name + "2") == std::string::npos ? name : name + "2";
    };
    return fillIn(R"(
      func.func @f(%xs: memref<$Rx$Nx$T>, %ws: memref<$Rx$Nxi32>, %ms: memref<$Rx$T>,
                   %ks: memref<$Rxi32>, %ps: memref<$Rxi32>, %ys: memref<$Rx$Nx$T>) {
        %zero = arith.constant 0 : i32
        affine.for %r = 0 to $R {
          %m0 = affine.load %ms[%r] : memref<$Rx$T>
          %k0 = affine.load %ks[%r] : memref<$Rxi32>
          %p0 = affine.load %ps[%r] : memref<$Rxi32>
          %e:3 = affine.for %i = affine_map<(r) -> ($F)>(%r) to $N
              iter_args(%m = %m0, %k = %k0, %p = %p0) -> ($T, i32, i32) {
            %x = affine.load %xs[%r, %i] : memref<$Rx$Nx$T>
            %w = affine.load %ws[%r, %i] : memref<$Rx$Nxi32>
            %n = arith.index_cast %i : index to i32
            )" + body +
                      R"(
            affine.yield $Y : $T, i32, i32
          }
          affine.store %e#0, %ms[%r] : memref<$Rx$T>
          affine.store %e#1, %ks[%r] : memref<$Rxi32>
          affine.store %e#2, %ps[%r] : memref<$Rxi32>
        }
        return
      })",
                  {{'T', type},
                   {'Y', concat(last("%m"), ", ", last("%k"), ", ", last("%p"))},
                   {'R', concat(rows)},
                   {'N', concat(length)},
                   {'F', isTriangular ? "r * 7" : "0"}});
  }
};

const char *const takesOnC = R"(
  %m2 = arith.select %c, %x, %m : $T
  %k2 = arith.select %c, %n, %k : i32
  %p2 = arith.select %c, %w, %p : i32)";
const char *const storesM2 = "\naffine.store %m2, %ys[%r, %i] : memref<$Rx$Nx$T>";

std::vector<std::string> integers() { return {"i32", "i8", "i64"}; }

std::string jax(const std::string &position) {
  return fillIn(R"(%g = arith.cmpf ogt, %m, %x : $T
    %nan = arith.cmpf une, %m, %m : $T
    %stays = arith.ori %g, %nan : i1
    %tie = arith.cmpf oeq, %m, %x : $T
    %earlier = arith.cmpi slt, %k, $P : i32
    %wins = arith.andi %tie, %earlier : i1
    %c = arith.ori %stays, %wins : i1
    %m2 = arith.select %stays, %m, %x : $T
    %k2 = arith.select %c, %k, $P : i32)",
                {{'P', position}, {'T', "$T"}});
}

std::vector<Form> selections(Random &random) {
  auto comparison = [&](const char *op, const std::vector<std::string> &predicates) {
    return concat("%c = arith.", op, " ", anyOf(predicates, random),
                  random() % 2 ? ", %x, %m" : ", %m, %x", " : $T\n");
  };
  auto ofFloats = [&] {
    return comparison("cmpf", {"ogt", "oge", "olt", "ole", "ugt", "uge", "ult", "ule"});
  };
  auto ofIntegers = [&] {
    return comparison("cmpi", {"sgt", "sge", "slt", "sle", "ugt", "uge", "ult", "ule"});
  };
  return {
      {ofFloats() + takesOnC, "it keeps an arg"},
      {ofFloats() + "%m2 = arith.select %c, %x, %m : $T", "imum in"},
      {ofFloats() + "%m2 = arith.select %c, %m, %x : $T", "imum in"},
      {ofIntegers() + takesOnC, "it keeps an arg", integers()},
      {ofIntegers() + "%m2 = arith.select %c, %m, %x : $T", "imum in", integers()},
      // torch-mlir
      {concat("%m2 = arith.", anyOf<std::string>({"minimumf", "minnumf"}, random), R"( %x, %m : $T
        %c = arith.cmpf olt, %x, %m : $T
        %k2 = arith.select %c, %n, %k : i32)"),
       "an argmin"},
      // TOSA
      {concat(R"(%g = arith.cmpf ugt, %x, %m : $T
        %o = arith.cmpf ord, %m, %m : $T
        %c = arith.andi %g, %o : i1)",
              takesOnC),
       "the first on ties"},
      // JAX, whose positions may come from an array.
      {jax("%n"), "an argmax"},
      {jax("%w"), "an argmax"},
      // All go by the position.
      {concat(R"(%g = arith.cmpf olt, %x, %m : $T
        %tie = arith.cmpf oeq, %m, %x : $T
        %beyond = arith.cmpi )",
              anyOf<std::string>({"slt", "sle", "sgt", "sge"}, random), R"(, %n, %k : i32
        %wins = arith.andi %tie, %beyond : i1
        %c = arith.ori %g, %wins : i1)",
              takesOnC),
       "an argmin"},
      // Under a condition, beside a sum and a store.
      {ofFloats() + R"(%counts = arith.cmpi sgt, %w, %zero : i32
        %both = arith.andi %counts, %c : i1
        %k2, %m2 = scf.if %both -> (i32, $T) { scf.yield %n, %x : i32, $T }
                   else { scf.yield %k, %m : i32, $T }
        %p2 = arith.addi %p, %w : i32
        affine.store %x, %ys[%r, %i] : memref<$Rx$Nx$T>)",
       "with arith.addi; it keeps an arg"},
      // The first and the last position, from the new maximum.
      {R"(%m2 = arith.maximumf %m, %x : $T
        %g = arith.cmpf ogt, %m2, %m : $T
        %c = arith.cmpf oeq, %m2, %x : $T
        %k2 = arith.select %g, %n, %k : i32
        %p2 = arith.select %c, %n, %p : i32)",
       "an argmax"},
      // Two selections.
      {ofFloats() + R"(%m2 = arith.select %c, %x, %m : $T
        %d = arith.cmpi sle, %w, %p : i32
        %p2 = arith.select %d, %w, %p : i32
        %k2 = arith.select %d, %n, %k : i32)",
       "the last on ties"}};
}

std::vector<Form> scans(Random &random) {
  const auto op = anyOf<std::string>({"addi", "subi", "muli", "xori", "maxsi", "minui"}, random);
  const auto predicate = anyOf<std::string>({"ogt", "oge", "olt", "ole"}, random);
  return {{concat("%m2 = arith.", op, " %m, %x : $T", storesM2), "prefix scan", integers()},
          {concat("%m2 = arith.maximumf %m, %x : $T", storesM2), "prefix scan"},
          {concat("%c = arith.cmpf ", predicate,
                  ", %x, %m : $T\n%m2 = arith.select %c, %x, %m : $T", storesM2),
           "with a comparison"},
          // Exclusive, and in place.
          {R"(affine.store %m, %xs[%r, %i] : memref<$Rx$Nx$T>
            %m2 = arith.addi %m, %x : $T)",
           "prefix scan", integers()},
          // A count under a condition, and the greatest of its steps.
          {R"(%c = arith.cmpi sgt, %x, %zero : i32
            %more = arith.addi %m, %w : i32
            %m2 = arith.select %c, %more, %m : i32
            %p2 = arith.maxsi %p, %m2 : i32)",
           "prefix scan",
           {"i32"}}};
}

/// Draws from a few values, of which one may be rare, so that ties and lone NaNs are common.
void drawFromFew(Scalar type, Bytes &bytes, Random &random) {
  const double inf = HUGE_VAL;
  auto draw = [&]() -> std::uint64_t {
    if (isFloat(type))
      return floatToBits(type,
                         anyOf<double>({0.0, -0.0, 0.0, -0.0, 1, -1, 2.5, inf, -inf, NAN}, random));
    return anyOf<std::int64_t>({0, 1, -1, 3, 40, 500, rangeOf(type).lo, rangeOf(type).hi}, random);
  };
  std::vector<std::uint64_t> common(1 + random() % 3);
  std::ranges::generate(common, draw);
  const std::uint64_t rare = draw();
  const int width = byteSize(type);
  const std::int64_t size = std::ssize(bytes) / width, rarity = 1 + random() % size;
  for (std::int64_t i = 0; i < size; ++i)
    setBitsAt(bytes, width, i, random() % rarity == 0 ? rare : anyOf(common, random));
}

/// The first element that differs. NaNs are all alike, and so are zeros unless they have `signs`.
std::string differenceOf(std::span<const Buffer> buffers, const HostBuffers &want,
                         const HostBuffers &got, bool signs) {
  for (std::size_t b = 0; b < want.size(); ++b) {
    const Scalar type = buffers[b].element;
    for (std::int64_t i = 0; i < buffers[b].size; ++i) {
      const std::uint64_t x = bitsAt(want[b], byteSize(type), i),
                          y = bitsAt(got[b], byteSize(type), i);
      const double u = isFloat(type) ? floatFromBits(type, x) : 0,
                   v = isFloat(type) ? floatFromBits(type, y) : 1;
      if (x != y && !(std::isnan(u) && std::isnan(v)) && (signs || u != v))
        return concat("element ", i, " of buffer ", b, " is ", showElement(type, y), ", not ",
                      showElement(type, x));
    }
  }
  return "";
}

std::string reasonsOf(const Program &program) {
  std::string reasons;
  for (const std::vector<LoopVerdict> &loops : program.loops)
    for (const LoopVerdict &loop : loops)
      if (loop.kind != LoopVerdict::Kind::Parallel)
        reasons += concat(
            loop.kind == LoopVerdict::Kind::Reduction ? "reduction: " : "sequential: ", loop.reason,
            "\n");
  return reasons;
}

/// Random configs that share the inner loops, among lanes or teams, where the task has any.
std::vector<std::string> sharingConfigs(const Program &program, const Target &target,
                                        Random &random) {
  std::vector<std::string> configs;
  for (const Task &task : program.tasks) {
    const Space space = spaceOf(task, target);
    const bool isRare = random() % 4 == 0;
    std::string config = space.print(space.defaultConfig());
    for (int attempt = 0; attempt < 8; ++attempt) {
      config = sampleFamily(space, target.isCuda() && !isRare ? "rows" : "loops", random)
                   .value_or(config);
      if (isRare || target.isCuda() || config.find("vector_loop=0") == std::string::npos)
        break;
    }
    configs.push_back(config);
  }
  return configs;
}

void expectSameBits(const std::string &text, const std::string &verdict, Random &random) {
  SCOPED_TRACE(text);
  const Program program = loadText(text, Precision::Strict);
  EXPECT_THAT(reasonsOf(program), HasSubstr(verdict));
  EXPECT_THAT(reasonsOf(program), testing::Not(HasSubstr("sequential")));
  // The task is analysed anew from its source, and must come out the same.
  EXPECT_THAT(familiesOf(spaceOf(program.tasks.back(), gpu(90))), testing::Contains("rows"));
  const Artifact reference = compileReference(program);
  const std::vector<Buffer> buffers = subjectOf(program).buffers;
  for (const Target &target : {cpu, gpu(90)}) {
    const std::vector<std::string> configs = sharingConfigs(program, target, random);
    SCOPED_TRACE(concat(target.name(), " ", testing::PrintToString(configs)));
    const Artifact variant = build(program, target, configs);
    for (int round = 0; round < (target.isCuda() ? 6 : 16); ++round) {
      HostBuffers data = drawTestData(buffers, {.seed = random()});
      for (std::size_t b = 0; b < data.size() && round > 0; ++b)
        if (buffers[b].read)
          drawFromFew(buffers[b].element, data[b], random);
      ASSERT_EQ(differenceOf(buffers, run(reference, data), run(variant, data),
                             /*signs=*/text.find("numf") == std::string::npos),
                "");
    }
  }
}

void expectSameBits(const Form &form, Random &random) {
  const auto [rows, length] =
      anyOf<std::pair<int, int>>({{1, 1031}, {1, 512}, {3, 300}, {2, 640}, {11, 67}}, random);
  expectSameBits(form.text(anyOf(form.types, random), rows, length, random() % 4 == 0),
                 form.verdict, random);
}

Random seeded() { return Random(GTEST_FLAG_GET(random_seed)); }

TEST(ReductionForms, SelectionsAreExact) {
  Random random = seeded();
  for (const Form &form : selections(random))
    expectSameBits(form, random);
}

TEST(ReductionForms, ScansAreExact) {
  Random random = seeded();
  for (const Form &form : scans(random))
    expectSameBits(form, random);
}

TEST(ReductionForms, FormsOfCAreExact) {
  Random random = seeded();
  // A position in a matrix, kept in memory.
  expectSameBits(R"(
    func.func @f(%x: memref<9x50xf32>, %m: memref<f32>, %at: memref<2xindex>) {
      affine.for %i = 0 to 9 { affine.for %j = 0 to 50 {
        %e = affine.load %x[%i, %j] : memref<9x50xf32>
        %most = affine.load %m[] : memref<f32>
        %c = arith.cmpf uge, %e, %most : f32
        scf.if %c {
          affine.store %e, %m[] : memref<f32>
          affine.store %i, %at[0] : memref<2xindex>
          affine.store %j, %at[1] : memref<2xindex>
        }
      } }
      return
    })",
                 "the last on ties", random);
  // A pivot, known by its position alone.
  expectSameBits(R"(
    func.func @f(%x: memref<700xf64>, %at: memref<index>) {
      %first = arith.constant 0 : index
      %pivot = affine.for %i = 1 to 700 iter_args(%k = %first) -> index {
        %e = affine.load %x[%i] : memref<700xf64>
        %held = memref.load %x[%k] : memref<700xf64>
        %c = arith.cmpf olt, %e, %held : f64
        %k2 = arith.select %c, %i, %k : index
        affine.yield %k2 : index
      }
      affine.store %pivot, %at[] : memref<index>
      return
    })",
                 "an argmin", random);
  // The nearest of some points, whose terms take a loop.
  expectSameBits(R"(
    func.func @f(%x: memref<300x5xi32>, %m: memref<i32>, %at: memref<index>) {
      %zero = arith.constant 0 : i32
      affine.for %i = 0 to 300 {
        %d = affine.for %j = 0 to 5 iter_args(%s = %zero) -> i32 {
          %e = affine.load %x[%i, %j] : memref<300x5xi32>
          %s2 = arith.addi %s, %e : i32
          affine.yield %s2 : i32
        }
        %least = affine.load %m[] : memref<i32>
        %c = arith.cmpi slt, %d, %least : i32
        scf.if %c {
          affine.store %d, %m[] : memref<i32>
          affine.store %i, %at[] : memref<index>
        }
      }
      return
    })",
                 "an argmin", random);
  // A scan through memory.
  expectSameBits(R"(
    func.func @f(%y: memref<2x900xi32>) {
      affine.for %r = 0 to 2 { affine.for %i = 1 to 900 {
        %before = affine.load %y[%r, %i - 1] : memref<2x900xi32>
        %e = affine.load %y[%r, %i] : memref<2x900xi32>
        %s = arith.addi %before, %e : i32
        affine.store %s, %y[%r, %i] : memref<2x900xi32>
      } }
      return
    })",
                 "prefix scan", random);
}

/// x[i] += l[i, j] * x[j] for j in a range, row by row from the top or from the bottom.
std::string solve(const std::string &row, const std::string &begin, const std::string &end) {
  return fillIn(R"(
    func.func @f(%l: memref<70x70xi32>, %x: memref<70xi32>) {
      affine.for %n = 0 to 70 {
        %i = affine.apply affine_map<(n) -> ($I)>(%n)
        affine.for %j = affine_map<(i) -> ($B)>(%i) to affine_map<(i) -> ($E)>(%i) {
          %old = affine.load %x[%i] : memref<70xi32>
          %factor = affine.load %l[%i, %j] : memref<70x70xi32>
          %known = affine.load %x[%j] : memref<70xi32>
          %term = arith.muli %factor, %known : i32
          %new = arith.addi %old, %term : i32
          affine.store %new, %x[%i] : memref<70xi32>
        }
      }
      return
    })",
                {{'I', row}, {'B', begin}, {'E', end}});
}

TEST(ReductionForms, AnElementIsSummedApartUnlessTheLoopReadsIt) {
  Random random = seeded();
  for (const std::string &text : {solve("n", "0", "i"), solve("69 - n", "i + 1", "70")}) {
    const Program program = loadText(text);
    EXPECT_THAT(reasonsOf(program), HasSubstr("reduction: it accumulates into %x"));
    for (const Target &target : {cpu, cpu, gpu(90)})
      EXPECT_EQ(Oracle(program).faultOf(program, target, sharingConfigs(program, target, random)),
                "");
  }
  for (const std::string &text : {solve("n", "0", "i + 1"), solve("69 - n", "i", "70")})
    EXPECT_THAT(reasonsOf(loadText(text)), testing::Not(HasSubstr("reduction")));
}

TEST(ReductionForms, ElementsOfOneArrayAreSummedApart) {
  Random random = seeded();
  expectSameBits(R"(
    func.func @f(%x: memref<90xi32>, %y: memref<90x2xi32>) {
      affine.for %i = 0 to 90 { affine.for %j = 0 to 90 {
        %isOther = arith.cmpi ne, %i, %j : index
        scf.if %isOther {
          %e = affine.load %x[%j] : memref<90xi32>
          %sum = affine.load %y[%i, 0] : memref<90x2xi32>
          %sum2 = arith.addi %sum, %e : i32
          affine.store %sum2, %y[%i, 0] : memref<90x2xi32>
          %bits = affine.load %y[%i, 1] : memref<90x2xi32>
          %bits2 = arith.xori %bits, %e : i32
          affine.store %bits2, %y[%i, 1] : memref<90x2xi32>
        }
      } }
      return
    })",
                 "it accumulates into %y", random);
}

TEST(ReductionForms, OthersStayInOrderAndSayWhy) {
  const std::string greater = "%c = arith.cmpf ugt, %x, %m : $T\n";
  const std::string maximum = greater + "%m2 = arith.select %c, %x, %m : $T";
  for (const Form &form : std::vector<Form>{
           {"%c = arith.cmpf one, %x, %m : $T\n" + std::string(takesOnC), "no minimum or maximum"},
           {maximum + storesM2, "a NaN makes the order matter"},
           {greater + takesOnC + storesM2, "each step of a search"},
           {maximum +
                "\n%less = arith.negf %x : $T\naffine.store %less, %xs[%r, %i] : memref<$Rx$Nx$T>",
            "what the loop overwrites"},
           {concat("%m2 = arith.addf %m, %x : $T", storesM2), "strict precision keeps the order"}})
    EXPECT_THAT(reasonsOf(loadText(form.text("f32", 2, 40, false), Precision::Strict)),
                testing::ContainsRegex("sequential: .*" + form.verdict));
}

/// In place, where the sum passes through a second scalar.
Program floatScan(int length) {
  const Form form{R"(%m2 = arith.addf %m, %x : $T
                     affine.store %m2, %xs[%r, %i] : memref<$Rx$Nx$T>)",
                  ""};
  return loadText(form.text("f32", 1, length, false));
}

TEST(ReductionForms, TheChecksPassFloatScans) {
  Random random = seeded();
  const Program program = floatScan(3000);
  EXPECT_EQ(program.tasks.at(0).reductionLength, 3000);
  const Oracle oracle(program);
  HarshCheck harsh(program, random());
  for (const Target &target : {cpu, cpu, gpu(90)}) {
    const Artifact variant = build(program, target, sharingConfigs(program, target, random));
    EXPECT_EQ(oracle.faultOf(variant), "");
    EXPECT_EQ(harsh.findFault(oracle.inputs,
                              [&](HostBuffers &data) { data = run(variant, std::move(data)); }),
              std::nullopt);
  }
  EXPECT_GT(harsh.resultsCompared(), 3000);
}

TEST(ReductionForms, TheCheckSeesWrongFloatScans) {
  constexpr int length = 100'000;
  const Oracle oracle(floatScan(length));
  // One term is left out of the sums from `lost` on, unless that is past the end.
  auto faultOf = [&](int lost, bool isExclusive) {
    HostBuffers data = oracle.inputs;
    auto *x = reinterpret_cast<float *>(data[0].data()),
         *m = reinterpret_cast<float *>(data[2].data());
    double sum = *m;
    for (int i = 0; i < length; ++i) {
      const double before = std::exchange(sum, i == lost ? sum : sum + x[i]);
      x[i] = static_cast<float>(isExclusive ? before : sum);
    }
    *m = static_cast<float>(sum);
    return findMismatch(oracle.expectation, oracle.inputs, data).value_or("");
  };
  EXPECT_EQ(faultOf(length, false), "");
  EXPECT_THAT(faultOf(length, true), HasSubstr("are wrong"));
  EXPECT_THAT(faultOf(length / 2, false), HasSubstr("are wrong"));
}

} // namespace
} // namespace lowtune
