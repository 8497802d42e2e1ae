// Updates through data and sparse rows: their results by every method, and their test data.
#include "measure/HarshCheck.h"
#include "tests/compiler/Harness.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <set>

namespace lowtune {
namespace {

TEST(Scatter, TestDataReachesEveryRow) {
  const Program program = loadFile(LOWTUNE_SOURCE_DIR "/tests/inputs/kinds/tm_scatter.mlir");
  const std::optional<IntRange> rows = program.plan.buffers[1].range;
  ASSERT_TRUE(rows);
  EXPECT_EQ(rows->lo, 0);
  EXPECT_EQ(rows->hi, 7);
}

std::string inputNamed(const std::string &name) {
  return LOWTUNE_SOURCE_DIR "/tests/inputs/scatters/" + name + ".mlir";
}

template <typename T>
std::span<T> viewOf(Bytes &bytes) {
  return {reinterpret_cast<T *>(bytes.data()), bytes.size() / sizeof(T)};
}

/// The default, and for each family and each value of its `scatter_by` a random config.
std::vector<std::string> configsOf(const Space &space, std::mt19937_64 &random) {
  std::map<std::string, std::string> byMethod{{"default", ""}};
  for (const std::string family : {"scatter", "sparse", "rows"}) {
    const std::vector<std::string> families = familiesOf(space);
    for (int draw = 0; draw < 16 && std::ranges::count(families, family) > 0; ++draw) {
      const std::string config = sampleFamily(space, family, random).value_or("");
      const std::size_t at = config.find("scatter_by=");
      byMethod.emplace(
          at == std::string::npos ? family : config.substr(at, config.find(',', at) - at), config);
    }
  }
  std::vector<std::string> configs;
  configs.reserve(byMethod.size());
  for (const auto &entry : byMethod)
    configs.push_back(entry.second);
  return configs;
}

using ScatterInput = testing::TestWithParam<std::string>;

TEST_P(ScatterInput, AgreesByEveryMethod) {
  const Program program = loadFile(GetParam());
  std::mt19937_64 random(GTEST_FLAG_GET(random_seed));
  const Oracle whole(program);
  // Three threads leave uneven shares.
  for (const Target &target : {hostTarget(3), gpu(90)}) {
    if (lacksLibdevice(program, target))
      continue;
    EXPECT_EQ(whole.faultOf(program, target, std::vector<std::string>(program.tasks.size())), "");
    int fitting = 0;
    for (const Task &task : program.tasks) {
      const std::vector<std::string> configs = configsOf(spaceOf(task, target), random);
      if (configs.size() == 1)
        continue;
      ++fitting;
      const Oracle oracle(subjectOf(task, false), compileReference(task).artifact);
      HarshCheck harsh(task, 1, 5);
      for (const std::string &config : configs) {
        const Artifact artifact = compileTask(task, target, config);
        EXPECT_EQ(oracle.faultOf(artifact), "") << target.name() << " " << config;
        EXPECT_EQ(
            harsh.findFault(oracle.inputs, [&](HostBuffers &data) { data = run(artifact, data); }),
            std::nullopt)
            << target.name() << " " << config;
      }
    }
    EXPECT_GT(fitting, 0) << target.name();
  }
}
INSTANTIATE_TEST_SUITE_P(Scatters, ScatterInput,
                         testing::ValuesIn(filesIn("tests/inputs/scatters")),
                         [](const auto &info) { return std::filesystem::path(info.param).stem(); });

/// bins[at[i]] = OP(bins[at[i]], x[i]), for 64 terms of f32.
Program floatScatter(const std::string &op, const std::string &bins = "8",
                     Precision precision = Precision::Default) {
  return loadText(fillIn(R"(
      func.func @f(%at: memref<64xindex>, %x: memref<64xf32>, %bins: memref<$Nxf32>) {
        affine.for %i = 0 to 64 {
          %b = affine.load %at[%i] : memref<64xindex>
          %v = affine.load %x[%i] : memref<64xf32>
          %old = memref.atomic_rmw $O %v, %bins[%b] : (f32, memref<$Nxf32>) -> f32
        }
        return
      })",
                         {{'O', op}, {'N', bins}}),
                  precision);
}

std::vector<std::pair<Target, std::string>> everyMethod() {
  return {{cpu, "scatter_threads=2,scatter_by=copies,scatter_copies=2"},
          {cpu, "scatter_threads=2,scatter_by=copies,scatter_vector=4"},
          {cpu, "scatter_threads=2,scatter_by=atomics"},
          {cpu, "scatter_threads=2,scatter_by=owners"},
          {gpu(90), "scatter_threads=32,scatter_by=atomics"},
          {gpu(90), "scatter_threads=32,scatter_by=copies"}};
}

/// A bin starts as `before`, and gets 16 terms that are all `term`, or none.
struct Bin {
  std::uint32_t before;
  std::optional<std::uint32_t> term;
  std::uint32_t after;
};

/// The first four bins have terms.
void expectBits(const std::string &op, const std::array<Bin, 8> &bins) {
  const Program program = floatScatter(op);
  HostBuffers data = drawTestData(program.plan.buffers, {});
  for (std::size_t i = 0; i < 64; ++i) {
    viewOf<std::uint64_t>(data[0])[i] = i % 4;
    viewOf<std::uint32_t>(data[1])[i] = bins[i % 4].term.value();
    viewOf<std::uint32_t>(data[2])[i % 8] = bins[i % 8].before;
  }
  for (const auto &[target, config] : everyMethod()) {
    HostBuffers after = run(build(program, target, {config}), data);
    for (std::size_t b = 0; b < bins.size(); ++b)
      EXPECT_EQ(viewOf<std::uint32_t>(after[2])[b], bins[b].after)
          << op << ", bin " << b << " on " << target.name() << " with " << config;
  }
}

constexpr std::uint32_t minusZero = 0x80000000, signalling = 0x7f800123, one = 0x3f800000;

TEST(Scatter, SumsKeepSubnormalNumbersAndTheSignsOfZeros) {
  expectBits("addf", {{{5, 3, 5 + 16 * 3},
                       {minusZero, minusZero, minusZero},
                       {minusZero, 0, 0},
                       {0x00800000, minusZero | 1, 0x00800000 - 16},
                       {minusZero, {}, minusZero},
                       {signalling, {}, signalling},
                       {7, {}, 7},
                       {0, {}, 0}}});
}

TEST(Scatter, MaximaKeepTheirTreatmentOfZerosAndNans) {
  constexpr std::uint32_t quiet = 0x7fc00000, minusInfinity = 0xff800000;
  std::array<Bin, 8> bins{{{minusZero, 0, 0},
                           {0, minusZero, 0},
                           {minusInfinity, minusInfinity, minusInfinity},
                           {2, 3, 3},
                           {minusZero, {}, minusZero},
                           {signalling, {}, signalling},
                           {quiet | 9, {}, quiet | 9},
                           {minusInfinity, {}, minusInfinity}}};
  expectBits("maximumf", bins);
  bins[0] = {quiet, minusInfinity, minusInfinity};
  bins[1] = {one, quiet, one};
  expectBits("maxnumf", bins);
}

TEST(Scatter, TheHarshCheckRefusesAtomicsThatFlush) {
  const Task task = floatScatter("addf").tasks[0];
  const Artifact flushing = compileTask(floatScatter("addf", "8", Precision::Relaxed).tasks[0],
                                        gpu(90), "scatter_by=atomics");
  const std::optional<std::string> fault =
      HarshCheck(task, 1, 12).findFault(drawTestData(task.buffers, {}), [&](HostBuffers &data) {
        data = run(flushing, data);
      });
  EXPECT_NE(fault, std::nullopt);
}

TEST(Scatter, StrictPrecisionSharesOutOnlyWhatDoesNotRound) {
  for (const Target &target : {cpu, gpu(90)})
    for (const std::string op : {"addf", "mulf", "maximumf"}) {
      const Program program = floatScatter(op, "8", Precision::Strict);
      EXPECT_EQ(std::ranges::count(familiesOf(spaceOf(program.tasks[0], target)), "scatter"),
                op == "maximumf" ? 1 : 0);
    }
}

TEST(Scatter, TheToleranceIsThatOfOneBin) {
  EXPECT_EQ(floatScatter("addf", "2").tasks[0].reductionLength, 64);
  EXPECT_EQ(floatScatter("addf", "32").tasks[0].reductionLength, 16);
}

TEST(Scatter, IsTheDefaultFamily) {
  for (const std::string name : {"centroids", "coo_product", "embedding_gradient"}) {
    const Program program = loadFile(LOWTUNE_SOURCE_DIR "/configs/irregular/" + name + ".mlir");
    ASSERT_EQ(program.tasks.size(), 1);
    for (const Target &target : {cpu, gpu(90)}) {
      const Space space = spaceOf(program.tasks[0], target);
      EXPECT_NE(space.print(space.defaultConfig()).find("schedule=scatter"), std::string::npos);
      EXPECT_EQ(space.whyIllegal(space.defaultConfig()), std::nullopt);
    }
  }
}

TEST(SparseRows, TestDataCoversTheNonzerosOnce) {
  const Program program = loadFile(inputNamed("csr_from_one"));
  HostBuffers data = drawTestData(program.plan.buffers, {});
  const std::span<std::int64_t> offsets = viewOf<std::int64_t>(data[0]);
  EXPECT_EQ(offsets.front(), 1);
  EXPECT_EQ(offsets.back(), 601);
  EXPECT_TRUE(std::ranges::is_sorted(offsets));
  std::set<std::int64_t> lengths;
  for (std::size_t row = 1; row < offsets.size(); ++row)
    lengths.insert(offsets[row] - offsets[row - 1]);
  EXPECT_GT(lengths.size(), 10);
  // Not 50 rows of 600 nonzeros each.
  EXPECT_LT(program.tasks[0].operations, 20 * 600);
  EXPECT_LE(*lengths.rbegin(), program.tasks[0].reductionLength);
}

TEST(SparseRows, NeedNotAscendNorFillTheirArrays) {
  const Program program = loadFile(inputNamed("csr_from_one"));
  HostBuffers data = drawTestData(program.plan.buffers, {});
  std::mt19937_64 random(GTEST_FLAG_GET(random_seed));
  for (std::int64_t &offset : viewOf<std::int64_t>(data[0]))
    offset = 1 + static_cast<std::int64_t>(random() % 301);
  // No row holds these, so nothing may follow their columns. Whole numbers sum exactly.
  std::ranges::fill(viewOf<std::int64_t>(data[1]).subspan(300), std::int64_t{1} << 30);
  for (const std::size_t b : {2, 3})
    for (double &value : viewOf<double>(data[b]))
      value = static_cast<double>(random() % 9);
  std::ranges::fill(viewOf<double>(data[2]).subspan(300), std::numeric_limits<double>::infinity());
  const Bytes wanted = run(compileReference(program), data)[4];
  for (const std::string balance : {"even", "interleaved", "nonzeros"}) {
    const std::string config = "sparse_threads=3,sparse_vector=2,sparse_balance=" + balance;
    EXPECT_EQ(run(build(program, hostTarget(3), {config}), data)[4], wanted) << config;
  }
}

} // namespace
} // namespace lowtune
