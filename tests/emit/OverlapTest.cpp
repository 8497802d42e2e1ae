// Buffers that share memory.
#include "tests/emit/LibraryFixture.h"

#include "runtime/library/Overlap.h"

#include <algorithm>
#include <random>
#include <set>

namespace lowtune {
namespace {

TEST_P(Library, RefusesToWriteWhereItAlsoReadsOrWrites) {
  declare({vectorOf3("x"), vectorOf3("y"), vectorOf3("sum")}, {vectorOf3(), scalar(Scalar::F32)});
  artifact.plan.buffers[2].written = true;
  artifact.plan.steps = {Launch{Add, {0, 2}}, Launch{Add, {1, 2}}, Launch{Copy, {2, 3}}};
  load();
  Floats all{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};
  const Floats before = all;
  const auto pass = [&](int x, int y, int sum, int result, int single) {
    return complaint(&all[x], &all[y], &all[sum], &all[result], &all[single]);
  };
  EXPECT_CONTAINS(pass(0, 2, 4, 7, 10), "argument 2 (sum) is written, and overlaps argument 1 (y)");
  EXPECT_CONTAINS(pass(0, 0, 4, 6, 10), "argument 2 (sum) is written, and overlaps result 0");
  EXPECT_CONTAINS(pass(0, 0, 4, 7, 9), "result 0 is written, and overlaps result 1");
  EXPECT_EQ(all, before);
  EXPECT_EQ(pass(0, 1, 4, 7, 10), "") << "x and y are only read, and the others only touch";
  EXPECT_EQ(Floats(&all[4], &all[10]), (Floats{8, 11, 14, 8, 11, 14}));
}

TEST_P(Library, ReadsAnInputAsItWasBeforeAResultOverwroteIt) {
  declare({vectorOf3("x"), vectorOf3("y")}, {vectorOf3()});
  artifact.plan.steps = {Launch{Copy, {0, 2}}, Launch{Add, {1, 2}}, Launch{Add, {0, 2}}};
  load();
  const auto after = [&](int x, int y, int result) {
    Floats all{1, 2, 3, 40, 50, 60};
    EXPECT_EQ(complaint(&all[x], &all[y], &all[result]), "");
    return all;
  };
  EXPECT_EQ(after(0, 3, 0), (Floats{42, 54, 66, 40, 50, 60}));
  EXPECT_EQ(after(0, 0, 0), (Floats{3, 6, 9, 40, 50, 60}));
  EXPECT_EQ(after(0, 3, 1), (Floats{1, 42, 54, 66, 50, 60}));
}

TEST_P(Library, KeepsATensorsValueWhileItWritesAMemrefThere) {
  Parameter tensor = vectorOf3();
  tensor.kind = ParameterKind::Tensor;
  declare({tensor, vectorOf3("sum")}, {});
  artifact.plan.buffers[1].written = true;
  artifact.plan.steps = {Launch{Add, {0, 1}}, Launch{Add, {0, 1}}};
  load();
  EXPECT_EQ(complaint(in.data(), in.data()), "");
  EXPECT_EQ(in, (Floats{3, 6, 9}));
}

TEST_P(Library, LetsWhatItNeverTouchesLieAnywhere) {
  declare({vectorOf3(), vectorOf3("unused"), {.shape = {0}, .strides = {1}}}, {vectorOf3()});
  artifact.plan.buffers[1].read = false;
  artifact.plan.steps = {Launch{Copy, {0, 3}}};
  load();
  EXPECT_EQ(complaint(in.data(), out.data(), &out[1], out.data()), "");
  EXPECT_EQ(out, in);
}

TEST_P(Library, RefusesViewsThatShareAnElement) {
  const Parameter odd{.name = "odd", .shape = {3}, .strides = {2}, .offset = 1};
  declare({odd, odd}, {});
  artifact.plan.buffers[0].written = true;
  artifact.plan.steps = {Launch{NegateOdd, {0}}};
  load();
  Floats data(12);
  EXPECT_CONTAINS(complaint(data.data(), &data[4]), "overlaps argument 1");
  EXPECT_EQ(complaint(data.data(), &data[3]) + complaint(data.data(), &data[6]), "");
  const Memref view{.aligned = data.data(), .offset = 1, .stride = 2};
  fs::remove_all(folder.path); // A death test's process runs no destructors.
  EXPECT_DEATH(call("_mlir_ciface_f", &view, &view), "overlaps argument 1");
}

struct View {
  std::int64_t width = 4;
  std::vector<std::int64_t> sizes, strides;

  LowtuneFootprint footprint() const {
    std::int64_t last = 0;
    for (std::size_t d = 0; d < sizes.size(); ++d)
      last += (sizes[d] - 1) * strides[d];
    return {.bytes = (last + 1) * width,
            .elementBytes = width,
            .layout = {static_cast<int>(sizes.size()), 0, sizes.data(), strides.data()}};
  }
  void addBytes(std::set<std::int64_t> &bytes, std::int64_t at, std::size_t d = 0) const {
    for (std::int64_t i = 0; i < (d < sizes.size() ? sizes[d] : width); ++i)
      if (d < sizes.size())
        addBytes(bytes, at + i * strides[d] * width, d + 1);
      else
        bytes.insert(at + i);
  }
};

bool shareBytes(const View &a, const View &b, std::int64_t distance) {
  const LowtuneFootprint first = a.footprint(), second = b.footprint();
  return lowtuneShareBytes(&first, &second, distance);
}

TEST(Overlap, IsFoundExactlyWhereAByteIsShared) {
  std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed)
  const auto draw = [&] {
    View view{.width = 1 << random() % 3};
    for (auto rank = random() % 4; rank > 0; --rank) {
      view.sizes.push_back(1 + random() % 3);
      view.strides.push_back(random() % 24);
    }
    return view;
  };
  int shared = 0;
  constexpr int rounds = 4000;
  for (int round = 0; round < rounds; ++round) {
    const View a = draw(), b = draw();
    const std::int64_t before = b.footprint().bytes, after = a.footprint().bytes;
    const std::int64_t distance =
        static_cast<std::int64_t>(random() % (before + after + 1)) - before;
    std::set<std::int64_t> ofA, ofB;
    a.addBytes(ofA, 0);
    b.addBytes(ofB, distance);
    const bool expected = std::ranges::any_of(ofA, [&](auto byte) { return ofB.contains(byte); });
    ASSERT_EQ(shareBytes(a, b, distance), expected) << "round " << round;
    shared += expected;
  }
  EXPECT_GT(std::min(shared, rounds - shared), rounds / 5);
}

TEST(Overlap, SettlesLargeRegularViews) {
  constexpr std::int64_t many = 100'000'000;
  const View half{.sizes = {many, 64}, .strides = {128, 1}};
  EXPECT_FALSE(shareBytes(half, half, 4L * 64));
  EXPECT_TRUE(shareBytes(half, half, 4L * 63));
  const View second{.sizes = {many}, .strides = {2}}, fourth{.sizes = {many}, .strides = {4}};
  EXPECT_FALSE(shareBytes(second, fourth, 4));
  EXPECT_TRUE(shareBytes(second, fourth, 8));
}

} // namespace
} // namespace lowtune
