// `run`, `tune` and `emit` with --target cuda, from MLIR to the right values, on the fake driver.
#include "api/Npy.h"
#include "core/codegen/Subprocess.h"
#include "core/codegen/Toolkit.h"
#include "tests/ScratchFolder.h"
#include "tests/codegen/Expectations.h"

#include <SQLiteCpp/SQLiteCpp.h>
#include <algorithm>

namespace lowtune {
namespace {

using Words = std::vector<std::string>;

constexpr const char *executable = LOWTUNE_BINARY_DIR "/bin/lowtune";

/// Two kernels with a temporary between them: y[i] += |x[i]|^2 - |x[36 - i]|^2.
constexpr const char *rowNorms = R"(
func.func @norms(%x: memref<37x5xf32>, %y: memref<37xf32>) {
  %zero = arith.constant 0.0 : f32
  %norms = memref.alloc() : memref<37xf32>
  affine.for %i = 0 to 37 {
    affine.store %zero, %norms[%i] : memref<37xf32>
    affine.for %j = 0 to 5 {
      %a = affine.load %x[%i, %j] : memref<37x5xf32>
      %b = arith.mulf %a, %a : f32
      %c = affine.load %norms[%i] : memref<37xf32>
      %d = arith.addf %b, %c : f32
      affine.store %d, %norms[%i] : memref<37xf32>
    }
  }
  affine.for %i = 0 to 37 {
    %a = affine.load %norms[%i] : memref<37xf32>
    %b = affine.load %norms[36 - %i] : memref<37xf32>
    %c = arith.subf %a, %b : f32
    %d = affine.load %y[%i] : memref<37xf32>
    %e = arith.addf %c, %d : f32
    affine.store %e, %y[%i] : memref<37xf32>
  }
  memref.dealloc %norms : memref<37xf32>
  return
})";
constexpr int rows = 37, columns = 5;

/// 0, 1, 2 and so on. With these as x and y, every sum is exact.
std::vector<float> counting(int size) {
  std::vector<float> values(size);
  for (int i = 0; i < size; ++i)
    values[i] = static_cast<float>(i);
  return values;
}

std::vector<float> expectedNorms() {
  std::vector<float> y = counting(rows);
  for (int i = 0; i < rows * columns; ++i) {
    y[i / columns] += static_cast<float>(i * i);
    y[rows - 1 - i / columns] -= static_cast<float>(i * i);
  }
  return y;
}

class CudaCommands : public testing::Test {
protected:
  CudaCommands() {
    folder.write("norms.mlir", rowNorms);
    folder.write("x.npy", printNpy({'f', 4, {rows, columns}, bytesOf(counting(rows * columns))}));
    folder.write("y.npy", printNpy({'f', 4, {rows}, bytesOf(counting(rows))}));
  }

  /// See Cards.h.
  void makeCards(int count) const {
    for (int card = 0; card < count; ++card)
      std::filesystem::create_directories(folder / concat("cards/", card));
    folder.write("quick.toml", R"(
      inputs = "norms.mlir"
      target = "cuda"
      search = {strategy = "random", trials = 4}
      measure = {min_samples = 1, max_samples = 1})");
  }

  /// Runs shell commands, in which `tune` stands for a short tuning.
  std::string withCards(const std::string &commands) const {
    return onFakeGpu({"FAKE_CUDA_CARDS=cards", "/bin/sh", "-c",
                      R"(tune() { "$0" tune --config quick.toml "$@"; }; )" + commands,
                      executable});
  }

  /// The output of a command that must succeed.
  std::string onFakeGpu(const Words &command) const {
    Words words{"/usr/bin/env", "--chdir=" + folder / "", "LD_LIBRARY_PATH=" FAKE_CUDA_DIR};
    words.insert(words.end(), command.begin(), command.end());
    const Finished finished = runProgram(words, 600);
    EXPECT_EQ(finished.how, Finished::How::Succeeded) << finished.output;
    return finished.output;
  }

  std::string lowtune(const std::string &command, Words options) const {
    options.insert(options.begin(), {executable, command, "norms.mlir", "--target", "cuda"});
    return onFakeGpu(options);
  }

  std::string runAndCheck() const {
    std::string output = lowtune("run", {"--input", "x.npy", "y.npy", "--output-dir", "out"});
    EXPECT_EQ(folder.read("out/arg1.npy"), printNpy({'f', 4, {rows}, bytesOf(expectedNorms())}));
    return output;
  }

  void checkLibrary() const {
    folder.write("main.c", R"(
      #include <stdint.h>
      #include <stdio.h>
      struct Matrix { float *allocated, *aligned; int64_t offset, sizes[2], strides[2]; };
      struct Vector { float *allocated, *aligned; int64_t offset, size, stride; };
      void _mlir_ciface_norms(struct Matrix *, struct Vector *);
      int main(void) {
        float x[37 * 5], y[37];
        for (int i = 0; i < 37 * 5; ++i) x[i] = i;
        for (int i = 0; i < 37; ++i) y[i] = i;
        _mlir_ciface_norms(&(struct Matrix){x, x, 0, {37, 5}, {5, 1}}, &(struct Vector){y, y, 0, 37, 1});
        for (int i = 0; i < 37; ++i) printf("%.1f,", y[i]);
      })");
    onFakeGpu({toolkit().cCompiler, "main.c", "./norms.so", "-o", "main"});
    std::string expected;
    for (const float value : expectedNorms())
      expected += concat(static_cast<int>(value), ".0,");
    EXPECT_EQ(onFakeGpu({"./main"}), expected);
  }

  /// The first column of each row.
  Words query(const std::string &sql) const {
    const SQLite::Database database(folder / "lowtune.db");
    Words values;
    for (SQLite::Statement statement(database, sql); statement.executeStep();)
      values.push_back(statement.getColumn(0));
    return values;
  }

  ScratchFolder folder;
};

TEST_F(CudaCommands, RunGivesTheRightValues) { EXPECT_CONTAINS(runAndCheck(), "FAKE GPU"); }

TEST_F(CudaCommands, TuneChecksAndTimesEachVariantAndRunTakesTheWinners) {
  const std::string output = lowtune("tune", {"--search", "random", "--trials", "3"});
  EXPECT_CONTAINS(output, "the tuned program agrees with the original");
  EXPECT_CONTAINS(output, "measured in turns, timer graph-events");
  EXPECT_EQ(query("SELECT timer || ' ' || program_timer FROM v_assemblies"),
            Words{"cupti-serial graph-events"});
  const std::string notice = "so it compiles their PTX";
  EXPECT_EQ(output.find(notice) == std::string::npos, toolkit().ptxas.empty());
  EXPECT_EQ(output.find(notice), output.rfind(notice));
  EXPECT_EQ(query("SELECT status || ' ' || timer FROM v_trials WHERE device LIKE 'FAKE GPU%'"),
            Words(6, "ok cupti-serial"));
  EXPECT_PRED_FORMAT2(testing::IsNotSubstring, "no winner", runAndCheck());
}

TEST_F(CudaCommands, TheCodeOfEveryVariantRunsOnTheCard) {
  makeCards(1);
  withCards("tune --timer events");
  const std::string modules = folder.read("cards/0/known");
  const Words codes = query("SELECT DISTINCT code_hash FROM v_trials WHERE status = 'ok'");
  EXPECT_GT(codes.size(), 2U);
  EXPECT_GE(std::ranges::count(modules, '\n'), std::ssize(codes));
  EXPECT_EQ(query("SELECT status FROM v_trials"), Words(8, "ok"));
}

TEST_F(CudaCommands, TunersShareTheVisibleCardsAndNeverMeetOnOne) {
  makeCards(3);
  withCards(
      "(export CUDA_VISIBLE_DEVICES=2; tune --db other.db) & export CUDA_VISIBLE_DEVICES=2,1; "
      "tune --devices all && wait $!");
  EXPECT_EQ(query("SELECT status FROM v_trials"), Words(8, "ok"));
  EXPECT_FALSE(folder.has("cards/0/launches"));
  EXPECT_TRUE(folder.has("cards/1/launches") && folder.has("cards/2/launches"));
  EXPECT_FALSE(folder.has("cards/1/overlap") || folder.has("cards/2/overlap"));
  EXPECT_CONTAINS(withCards("tune --devices 3; test $? = 2"), "there is no GPU 3");
}

TEST_F(CudaCommands, ALostCardIsHeldAgainstNoConfig) {
  makeCards(2);
  folder.write("cards/0/life", "0");
  EXPECT_CONTAINS(withCards("tune --timer cupti; test $? = 1"), "(46)");
  EXPECT_EQ(query("SELECT status FROM v_trials"), Words());

  folder.write("cards/0/launches", "");
  EXPECT_CONTAINS(withCards("tune --devices 1,0"), "going on without GPU 0");
  EXPECT_EQ(query("SELECT status FROM v_trials"), Words(8, "ok"));
}

TEST_F(CudaCommands, AStickyErrorCostsOneTrial) {
  makeCards(1);
  // From then on the card runs the default configs only.
  withCards("tune --trials 1 --db defaults.db && touch cards/0/closed && tune");
  EXPECT_EQ(query("SELECT status FROM v_trials WHERE is_default"), Words(2, "ok"));
  EXPECT_EQ(query("SELECT count(*) FROM v_trials"), Words{"8"});
  EXPECT_CONTAINS(query("SELECT reason FROM v_trials WHERE status = 'crash'").at(0), "(719)");
}

TEST_F(CudaCommands, EachTimerHasItsOwnWinners) {
  lowtune("tune", {"--trials", "1", "--timer", "events"});
  EXPECT_EQ(query("SELECT timer FROM v_best"), Words(2, "events"));
  EXPECT_CONTAINS(lowtune("best", {"--timer", "events"}), "timer events");
  EXPECT_CONTAINS(runAndCheck(), "; give --timer events");
}

TEST_F(CudaCommands, WinnersOfTheFirstReleaseAreListedButNeverRankedWithNewTimes) {
  lowtune("tune", {"--search", "random", "--trials", "2", "--timer", "cupti-concurrent"});
  EXPECT_EQ(query("SELECT timer FROM v_best"), Words(2, "cupti-concurrent"));
  EXPECT_CONTAINS(runAndCheck(), "; give --timer cupti-concurrent");
  SQLite::Database(folder / "lowtune.db", SQLite::OPEN_READWRITE)
      .exec(
          "UPDATE setups SET timer = 'cupti', lowering_version = 1; UPDATE trials SET time_us = 1");
  EXPECT_CONTAINS(runAndCheck(), "lowering 1");
  EXPECT_CONTAINS(lowtune("best", {"--timer", "cupti", "--stale"}), "timer cupti,");

  lowtune("tune", {"--trials", "1", "--timer", "cupti"});
  EXPECT_EQ(
      query("SELECT trials || ' ' || (best_us >= 5) FROM v_best WHERE timer = 'cupti-serial'"),
      Words(2, "1 1"));
  EXPECT_PRED_FORMAT2(testing::IsNotSubstring, "timer cupti,", lowtune("best", {}));
}

TEST_F(CudaCommands, ATargetThatIsNotTheCardsIsRefused) {
  EXPECT_CONTAINS(
      onFakeGpu({"/bin/sh", "-c", R"("$0" tune norms.mlir --target cuda:sm_80; test $? = 2)",
                 executable}),
      "the target is sm_80, but the GPU");
}

TEST_F(CudaCommands, TuneStoresClocksAndCounters) {
  EXPECT_CONTAINS(lowtune("tune", {"--trials", "1", "--counters"}), "tensor cores");
  EXPECT_EQ(query("SELECT sm_mhz FROM v_best"), Words(2, "1234"));
  EXPECT_EQ(query("SELECT achieved_occupancy FROM v_counters"), Words(2, "0.5"));
}

TEST_F(CudaCommands, TuneCarriesOnWhereCountersAreForbidden) {
  EXPECT_CONTAINS(onFakeGpu({"FAKE_CUDA_FORBID_COUNTERS=1", executable, "tune", "norms.mlir",
                             "--trials", "1", "--counters"}),
                  "ERR_NVGPUCTRPERM");
  EXPECT_EQ(query("SELECT confirmed FROM v_best"), Words(2, "1"));
  EXPECT_EQ(query("SELECT key FROM v_counters"), Words());
}

TEST_F(CudaCommands, AnEmittedLibraryGivesTheRightValues) {
  lowtune("tune", {"--search", "random", "--trials", "2"});
  lowtune("emit", {"--format", "so", "-o", "norms.so"});
  checkLibrary();
}

TEST_F(CudaCommands, ARecipesKernelsAreTimedAndShipped) {
  folder.write("rows.toml", R"toml(
    pipeline = "func.func(convert-affine-for-to-gpu{gpu-block-dims=${b} gpu-thread-dims=${1 - b}})"
    knobs = {b = [0, 1]})toml");
  EXPECT_CONTAINS(lowtune("tune", {"--recipe", "rows.toml"}), "agrees with the original");
  EXPECT_EQ(query("SELECT status || ' ' || timer FROM v_trials"), Words(2, "ok cupti-serial"));
  lowtune("emit", {"--recipe", "rows.toml", "--format", "so", "-o", "norms.so"});
  checkLibrary();
}

} // namespace
} // namespace lowtune
