// The commands, run as a user would.
#include "api/Npy.h"
#include "core/Error.h"
#include "tests/ScratchFolder.h"

#include "llvm/Support/JSON.h"
#include "llvm/Support/Program.h"

#include <csignal>
#include <gtest/gtest.h>
#include <span>
#include <thread>

namespace lowtune {
namespace {

using Words = std::vector<std::string>;

/// Two tasks: y = x * x, then x[i] += x[i - 1].
constexpr const char *twoLoops = R"(
func.func @f(%x: memref<37xf32>, %y: memref<37xf32>) {
  affine.for %i = 0 to 37 {
    %a = affine.load %x[%i] : memref<37xf32>
    %b = arith.mulf %a, %a : f32
    affine.store %b, %y[%i] : memref<37xf32>
  }
  affine.for %i = 1 to 37 {
    %a = affine.load %x[%i - 1] : memref<37xf32>
    %b = affine.load %x[%i] : memref<37xf32>
    %c = arith.addf %a, %b : f32
    affine.store %c, %x[%i] : memref<37xf32>
  }
  return
})";

Array filled(float value) {
  const std::vector<float> values(37, value);
  const auto bytes = std::as_bytes(std::span(values));
  return {'f', 4, {37}, {bytes.begin(), bytes.end()}};
}

class Commands : public testing::Test {
protected:
  Commands() {
    std::filesystem::current_path(folder / "");
    folder.write("f.mlir", twoLoops);
    folder.write("x.npy", printNpy(filled(3)));
  }
  ~Commands() override { std::filesystem::current_path(home); }

  llvm::sys::ProcessInfo start(const Words &words) {
    std::vector<llvm::StringRef> argv{"lowtune"};
    argv.insert(argv.end(), words.begin(), words.end());
    folder.write("stdout", "");
    folder.write("stderr", "");
    return llvm::sys::ExecuteNoWait(LOWTUNE_BINARY_DIR "/bin/lowtune", argv, std::nullopt,
                                    {std::nullopt, "stdout", "stderr"});
  }
  int lowtune(const Words &words) { return llvm::sys::Wait(start(words), std::nullopt).ReturnCode; }

  testing::AssertionResult ends(int status, const Words &words, const std::string &said = "") {
    const int got = lowtune(words);
    if (got == status && folder.read("stderr").find(said) != std::string::npos)
      return testing::AssertionSuccess();
    return testing::AssertionFailure() << "exit " << got << ": " << folder.read("stderr");
  }

  llvm::json::Object task(int index) const {
    const llvm::json::Value output = llvm::cantFail(llvm::json::parse(folder.read("stdout")));
    return *(*output.getAsObject()->getArray("tasks"))[index].getAsObject();
  }

  const std::filesystem::path home = std::filesystem::current_path();
  ScratchFolder folder;
};

TEST_F(Commands, TuneThenBestThenRun) {
  ASSERT_TRUE(ends(0, {"tune", "f.mlir", "--target", "cpu", "--trials", "2", "--json"}, "agrees"));
  ASSERT_TRUE(ends(0, {"tune", "f.mlir", "--target", "cpu", "--trials", "3", "--json"}));
  const llvm::json::Object tuned = task(0);
  EXPECT_EQ(tuned.getInteger("trials"), 3);
  EXPECT_EQ(tuned.getInteger("new_trials"), 1);
  EXPECT_EQ(tuned.getString("evidence"), "measured");
  EXPECT_LE(tuned.getNumber("best_us").value(), tuned.getNumber("default_us").value());

  const std::string stored = folder.read("lowtune.db");
  ASSERT_TRUE(ends(0, {"best", "f.mlir", "--target", "cpu", "--json"}));
  EXPECT_EQ(task(0).getString("config"), tuned.getString("config"));
  EXPECT_TRUE(ends(0, {"best"}));
  EXPECT_TRUE(
      ends(1, {"best", "f.mlir", "--target", "cpu", "--threads", "999"}, "other circumstances"));

  ASSERT_TRUE(ends(
      0, {"run", "f.mlir", "--target", "cpu", "--input", "x.npy", "x.npy", "--output-dir", "out"}));
  EXPECT_EQ(folder.read("stderr"), "");
  EXPECT_EQ(readNpy("out/arg1.npy").data, filled(9).data);
  EXPECT_TRUE(folder.read("lowtune.db") == stored);
}

TEST_F(Commands, TuneTimesTheWholeProgramBesideTheAllDefaultOne) {
  ASSERT_TRUE(ends(0, {"tune", "f.mlir", "--target", "cpu", "--trials", "3", "--json"}));
  const llvm::json::Value output = llvm::cantFail(llvm::json::parse(folder.read("stdout")));
  const llvm::json::Object &whole =
      *output.getAsObject()->getArray("programs")->front().getAsObject();
  EXPECT_EQ(whole.getString("check"), "passed");
  EXPECT_EQ(whole.getString("reference"), "original");
  EXPECT_GE(whole.getInteger("rounds").value(), 3);
  if (whole.getNumber("tuned_us").value() >= whole.getNumber("all_default_us").value())
    EXPECT_NE(whole.getString("verdict"), "faster");
}

TEST_F(Commands, AnEstimateDoesNotAnswerForAMeasurement) {
  ASSERT_TRUE(ends(
      0, {"tune", "f.mlir", "--target", "cuda:sm_90", "--emulate", "--trials", "2", "--json"}));
  EXPECT_EQ(task(0).getString("evidence"), "estimated");
  EXPECT_TRUE(ends(1, {"best", "f.mlir", "--target", "cuda:sm_90"}, "--emulate"));
  EXPECT_TRUE(ends(1, {"best", "--target", "cuda:sm_90"}));
  EXPECT_TRUE(ends(0, {"best", "f.mlir", "--target", "cuda:sm_90", "--emulate"}));
}

TEST_F(Commands, SpaceExplainsLoopsWhateverTheFileIsCalled) {
  folder.write("caf\xe9.mlir", twoLoops);
  ASSERT_TRUE(ends(0, {"space", "caf\xe9.mlir", "--target", "cuda:sm_90", "--json"}));
  EXPECT_FALSE(task(0).getArray("knobs")->empty());
  EXPECT_EQ(task(1).getArray("loops")->front().getAsObject()->getString("kind"), "reduction");
}

TEST_F(Commands, EmitNeedsNeitherGpuNorDatabase) {
  ASSERT_TRUE(ends(0, {"emit", "f.mlir", "--format", "ptx", "-o", "f.ptx"}, "default config"));
  const std::string ptx = folder.read("f.ptx");
  EXPECT_EQ(llvm::StringRef(ptx).count(".version"), 1);
  EXPECT_EQ(llvm::StringRef(ptx).count(".entry"),
            llvm::StringRef(folder.read("f.ptx.plan.json")).count("\"kernel\""));
  ASSERT_TRUE(ends(0, {"emit", "f.mlir", "--target", "cpu", "--format", "so", "-o", "f.so"}));
  EXPECT_NE(folder.read("f.h").find("_mlir_ciface_f"), std::string::npos);
  EXPECT_FALSE(folder.has("lowtune.db"));
}

TEST_F(Commands, AVariantCanNameItsTask) {
  ASSERT_TRUE(ends(0, {"space", "f.mlir", "--target", "cpu", "--json"}));
  const std::string key = task(1).getString("key")->take_front(8).str();
  ASSERT_TRUE(
      ends(0, {"emit", "f.mlir", "--target", "cpu", "--format", "mlir", "-o", "t.mlir", "--json",
               "--variant", key + ":indexing=memref", "--variant", "indexing=affine"}));
  EXPECT_TRUE(task(0).getString("config")->contains("indexing=affine"));
  EXPECT_TRUE(task(1).getString("config")->contains("indexing=memref"));
}

TEST_F(Commands, BadInputIsExplainedAndWritesNothing) {
  folder.write("bad.mlir", "func.func @f() {\n  nonsense\n}");
  folder.write("deep.mlir", "module attributes {a.b = " + std::string(2'000'000, '['));
  folder.write("short.npy", printNpy({'f', 4, {1}, Bytes(4)}));
  EXPECT_TRUE(ends(2, {"tune", "f.mlir", "bad.mlir"}, "bad.mlir:2"));
  EXPECT_TRUE(ends(2, {"tune", "deep.mlir"}, "deep.mlir"));
  EXPECT_TRUE(ends(2, {"tune", "absent.mlir"}, "absent.mlir"));
  EXPECT_TRUE(ends(2, {"tune", "f.mlir", "--trials", "-1"}, "--trials"));
  EXPECT_TRUE(ends(2, {"tune", "f.mlir", "--target", "cuda:sm_12", "--emulate"}, "sm_90"));
  EXPECT_TRUE(ends(2, {"tunes"}, "--help"));
  EXPECT_TRUE(ends(2, {"run", "f.mlir", "--input", "x.npy", "--output-dir", "out"}, "2"));
  EXPECT_TRUE(
      ends(2, {"run", "f.mlir", "--input", "x.npy", "short.npy", "--output-dir", "out"}, "37"));
  EXPECT_TRUE(ends(2, {"emit", "f.mlir", "--format", "mlir", "-o", "./f.mlir"}, "overwrite"));
  EXPECT_TRUE(ends(2, {"emit", "f.mlir", "--format", "mlir", "-o", "out", "--variant", "x=1"},
                   "unknown knob"));
  EXPECT_TRUE(ends(1, {"best"}, "no winner"));
  EXPECT_FALSE(folder.has("lowtune.db"));
  EXPECT_FALSE(folder.has("out"));
}

TEST_F(Commands, BestTellsPrecisionsApart) {
  ASSERT_TRUE(
      ends(0, {"tune", "f.mlir", "--target", "cpu", "--trials", "1", "--precision", "strict"}));
  ASSERT_TRUE(ends(0, {"best", "--json"}));
  EXPECT_EQ(task(0).getString("precision"), "strict");
  ASSERT_TRUE(ends(0, {"best", "--precision", "strict"}));
  EXPECT_NE(folder.read("stdout").find(" strict "), std::string::npos);
  EXPECT_TRUE(ends(1, {"best", "--precision", "default"}, "no winner"));
  EXPECT_TRUE(ends(2, {"best", "--arg", "n=1"}, "name the FILE"));
  EXPECT_TRUE(ends(2, {"best", "--function", "f"}, "name the FILE"));
}

TEST_F(Commands, RunSizesAResultFromAScalarInput) {
  folder.write("sized.mlir", R"(func.func @f(%n: index) -> tensor<?xf32> {
    %v = arith.constant 3.0 : f32
    %e = tensor.empty(%n) : tensor<?xf32>
    %r = linalg.fill ins(%v : f32) outs(%e : tensor<?xf32>) -> tensor<?xf32>
    return %r : tensor<?xf32>
  })");
  Bytes n(8);
  n[0] = std::byte{37};
  folder.write("n.npy", printNpy({'i', 8, {}, n}));
  ASSERT_TRUE(
      ends(0, {"run", "sized.mlir", "--target", "cpu", "--input", "n.npy", "--output-dir", "out"},
           "same --arg"));
  EXPECT_EQ(readNpy("out/result0.npy").data, filled(3).data);
}

TEST_F(Commands, ATaskThatCannotBeTriedPointsAtNoTrials) {
  folder.write("far.mlir", R"(func.func @f(%x: memref<8xf32>, %at: index, %go: i32, %v: f32) {
    %zero = arith.constant 0 : i32
    %on = arith.cmpi sgt, %go, %zero : i32
    scf.if %on {
      memref.store %v, %x[%at] : memref<8xf32>
    }
    return
  })");
  ASSERT_TRUE(ends(1, {"tune", "far.mlir", "--target", "cpu", "--arg", "at=100..200"},
                   "ranges given with --arg"));
  EXPECT_EQ(folder.read("stderr").find("v_trials"), std::string::npos);
}

TEST_F(Commands, EmitRemovesStaleDataBesideAnOlderPlan) {
  folder.write("f.ptx.data", "kept");
  ASSERT_TRUE(ends(0, {"emit", "f.mlir", "--format", "ptx", "-o", "f.ptx"}));
  EXPECT_TRUE(folder.has("f.ptx.data"));
  ASSERT_TRUE(ends(0, {"emit", "f.mlir", "--format", "ptx", "-o", "f.ptx"}));
  EXPECT_FALSE(folder.has("f.ptx.data"));
}

TEST_F(Commands, SlipsAreNamed) {
  folder.write("colour.mlir", "\n\x1b[1mfunc.func @f() { return }");
  EXPECT_TRUE(ends(2, {"space", "colour.mlir"}, ":2: the byte ESC starts a terminal colour code"));
  EXPECT_TRUE(
      ends(2, {"run", "--input", "x.npy", "x.npy", "f.mlir", "--output-dir", "out"}, "goes first"));
  for (const char *unusable : {"", "x.npy", "x.npy/out"})
    EXPECT_TRUE(ends(2, {"run", "f.mlir", "--input", "x.npy", "x.npy", "--output-dir", unusable},
                     "--output-dir"));
}

TEST_F(Commands, CtrlCKeepsTheBestSoFar) {
  const llvm::sys::ProcessInfo process =
      start({"tune", "f.mlir", "--target", "cpu", "--trials", "100000", "--json"});
  while (folder.read("stderr").find("ETA") == std::string::npos) {
    ASSERT_EQ(llvm::sys::Wait(process, 0).Pid, 0) << folder.read("stderr");
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  kill(process.Pid, SIGINT);
  EXPECT_EQ(llvm::sys::Wait(process, std::nullopt).ReturnCode, 1);
  EXPECT_TRUE(task(0).getNumber("best_us"));
  EXPECT_TRUE(ends(0, {"best"}));
}

TEST_F(Commands, EachHasHelpWithAnExample) {
  for (const char *command : {"tune", "space", "best", "compare", "run", "emit", "doctor"}) {
    EXPECT_TRUE(ends(0, {command, "--help"}));
    EXPECT_NE(folder.read("stdout").find(concat("Example:\n  lowtune ", command)),
              std::string::npos);
  }
  EXPECT_TRUE(ends(0, {"doctor"}));
  EXPECT_NE(folder.read("stdout").find("ptxas"), std::string::npos);
}

} // namespace
} // namespace lowtune
