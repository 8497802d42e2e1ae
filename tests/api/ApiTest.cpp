// The library, as a program that hosts it sees it.
#include "lowtune/Lowtune.h"
#include "tests/ScratchFolder.h"

#include <csignal>
#include <future>
#include <gmock/gmock.h>
#include <span>
#include <sys/wait.h>

namespace lowtune {
namespace {

using testing::Contains;
using testing::Field;
using testing::HasSubstr;
using testing::ThrowsMessage;

const char *const square = R"(
func.func @square(%x: tensor<?xf32>) -> tensor<?xf32> {
  %y = arith.mulf %x, %x : tensor<?xf32>
  return %y : tensor<?xf32>
})";

Source squareOf(int size) {
  return {.path = "square.mlir", .arguments = {"x=" + std::to_string(size)}, .contents = square};
}

Array floats(const std::vector<float> &values) {
  const auto bytes = std::as_bytes(std::span(values));
  return {'f', 4, {std::ssize(values)}, {bytes.begin(), bytes.end()}};
}

std::vector<std::uintptr_t> signalHandlers() {
  std::vector<std::uintptr_t> handlers;
  for (int signal = 1; signal < SIGRTMIN; ++signal)
    if (struct sigaction action{}; sigaction(signal, nullptr, &action) == 0)
      handlers.push_back(reinterpret_cast<std::uintptr_t>(action.sa_handler));
  return handlers;
}

/// Every test also holds that the host is left as it was.
class Api : public testing::Test {
protected:
  void SetUp() override {
    testing::internal::CaptureStdout();
    testing::internal::CaptureStderr();
  }
  void TearDown() override {
    const std::string said = testing::internal::GetCapturedStdout();
    EXPECT_EQ(said + testing::internal::GetCapturedStderr(), "");
    EXPECT_EQ(signalHandlers(), handlers);
    EXPECT_EQ(waitpid(-1, nullptr, WNOHANG), -1) << "a child is left";
  }

  TuneRequest request(int size, std::int64_t trials) const {
    return {.sources = {squareOf(size)}, .db = db, .machine = cpu, .search = {.trials = trials}};
  }

  const std::vector<std::uintptr_t> handlers = signalHandlers();
  const ScratchFolder folder;
  const std::string db = folder / "lowtune.db";
  const MachineOptions cpu{.target = "cpu", .threads = 1};
};

TEST_F(Api, TunesQueriesEmitsAndRunsWithNoFile) {
  std::vector<Note> notes;
  std::vector<std::int64_t> counts;
  const TuneResult tuned =
      tune(request(3, 3),
           {.onNote = [&](const Note &note) { notes.push_back(note); },
            .onProgress = [&](const Progress &progress) { counts.push_back(progress.newTrials); }});
  ASSERT_EQ(tuned.status, RunStatus::Done);
  EXPECT_THAT(counts, testing::ElementsAre(0, 1, 2, 3));
  EXPECT_THAT(notes, Contains(Field(&Note::text, HasSubstr("agrees with the original"))));
  const Winner winner = tuned.tasks.at(0).winner.value();

  const BestResult found = best({.source = squareOf(3), .db = db, .machine = cpu});
  EXPECT_EQ(found.rankings.at(0).winner().config, winner.config);
  const EmitResult emitted = emit({.source = squareOf(3), .db = db, .machine = cpu});
  EXPECT_EQ(emitted.tasks.at(0).config, winner.config);
  EXPECT_THAT(emitted.code, HasSubstr("func.func @square("));
  const RunResult ran =
      run({.source = squareOf(3), .inputs = {floats({1, -2, 3})}, .db = db, .machine = cpu});
  EXPECT_EQ(ran.arrays.at("result0").data, floats({1, 4, 9}).data);
  EXPECT_TRUE(reproduce({.run = tuned.run, .db = db}).hasIdenticalCode());
}

TEST_F(Api, GpuWorkLeavesTheHostAloneToo) {
  TuneRequest emulated = request(64, 2);
  emulated.machine = {.target = "cuda:sm_90", .emulate = true};
  EXPECT_TRUE(tune(emulated).tasks.at(0).winner.value().setup.estimated);
  EXPECT_THAT(doctor(), Contains(Field(&Finding::name, "gpu")));
}

TEST_F(Api, CancellingOneCallLeavesAnotherRunning) {
  std::promise<void> hasTrial;
  const Control control{.onProgress = [&](const Progress &progress) {
    if (progress.newTrials == 1)
      hasTrial.set_value();
  }};
  auto endless = std::async([&] { return tune(request(4096, mostTrials), control); });
  hasTrial.get_future().wait();
  const Control other{.onProgress = [&](const Progress &) { control.token.cancel(); }};
  EXPECT_EQ(tune(request(5, 2), other).status, RunStatus::Done);
  const TuneResult stopped = endless.get();
  EXPECT_EQ(stopped.status, RunStatus::Interrupted);

  const std::int64_t kept = stopped.tasks.at(0).trials;
  ASSERT_GE(kept, 1);
  EXPECT_EQ(tune(request(4096, kept + 1)).tasks.at(0).newTrials, 1);
}

TEST_F(Api, ACallThatIsCancelledBeforeItsRunLeavesNothing) {
  const Control control;
  control.token.cancel();
  EXPECT_THROW(tune(request(3, 2), control), Cancelled);
  EXPECT_THROW(
      emit({.source = squareOf(3), .output = folder / "out", .db = db, .machine = cpu}, control),
      Cancelled);
  EXPECT_TRUE(std::filesystem::is_empty(folder / ""));
}

TEST_F(Api, AFailureIsInTheResult) {
  TuneRequest blocked = request(3, 1);
  blocked.outputFolder = folder / "out";
  std::filesystem::create_directories(folder / "out/square.mlir");
  const TuneResult result = tune(blocked);
  EXPECT_EQ(result.status, RunStatus::Failed);
  EXPECT_THAT(result.errors, Contains(HasSubstr("square.mlir was not written")));
}

TEST_F(Api, StoresWhatItCanReadBackUnderTheHostsLocale) {
  struct German : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
    char do_thousands_sep() const override { return '.'; }
    std::string do_grouping() const override { return "\3"; }
  };
  const std::locale before = std::locale::global(std::locale(std::locale(), new German));
  TuneRequest seeded = request(4096, 2);
  seeded.search.seed = 1234;
  const TuneResult tuned = tune(seeded);
  EXPECT_TRUE(reproduce({.run = tuned.run, .db = db}).hasIdenticalCode());
  const ReportResult report = makeReport({.db = db});
  std::locale::global(before);
  EXPECT_EQ(report.page, makeReport({.db = db}).page);
}

TEST_F(Api, WorksInAHostWithNoStandardStreams) {
  const pid_t child = fork();
  if (child == 0) {
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
      close(stream);
    _exit(describeSpace({.source = squareOf(3), .machine = cpu}).tasks.size() == 1 ? 7 : 0);
  }
  int status = 0;
  waitpid(child, &status, 0);
  EXPECT_EQ(status, W_EXITCODE(7, 0));
}

TEST_F(Api, RefusesWhatTheCommandLineWouldNotLetThrough) {
  const std::vector<std::pair<std::function<void(TuneRequest &)>, std::string>> cases{
      {[](TuneRequest &r) { r.sources.clear(); }, "FILE or --config is required"},
      {[](TuneRequest &r) { r.sources[0].path = ""; }, "needs the name of a file"},
      {[](TuneRequest &r) { r.machine.threads = 0; }, "--threads takes a whole number from 1"},
      {[](TuneRequest &r) { r.machine.target = "gpu"; }, "there is no target 'gpu'"},
      {[](TuneRequest &r) { r.jobs = -1; }, "--jobs takes a whole number from 1"},
      {[](TuneRequest &r) { r.shard = {3, 2}; }, "from 1 to 2, not 3"},
      {[](TuneRequest &r) { r.search.trials = 0; }, "--trials takes a whole number from 1"},
      {[](TuneRequest &r) { r.search.time = Seconds(-1); }, "--time takes a length of time"},
      {[](TuneRequest &r) { r.search.strategy = "modle"; }, "did you mean 'model'?"},
      {[](TuneRequest &r) { r.search.timing.minSamples = 0; }, "measure.min_samples"},
      {[](TuneRequest &r) { r.search.knobs = {{"indexing", {}}}; }, "is given no value"}};
  for (const auto &[spoil, message] : cases) {
    TuneRequest bad = request(3, 2);
    spoil(bad);
    EXPECT_THAT([&] { tune(bad); }, ThrowsMessage<InputError>(HasSubstr(message)));
  }
  EXPECT_FALSE(folder.has("lowtune.db"));

  Array cut = floats({1, 2, 3});
  cut.data.pop_back();
  EXPECT_THAT([&] { run({.source = squareOf(3), .inputs = {cut}, .db = db, .machine = cpu}); },
              ThrowsMessage<InputError>(HasSubstr("11 bytes are not an array of float32[3]")));
}

TEST(Text, ChangedKnobsLeavesOutWhatTheDefaultHas) {
  EXPECT_EQ(changedKnobs("a=1,b=16,c=3", "a=1,b=1,cc=3"), "b=16,c=3");
  EXPECT_EQ(changedKnobs("a=1", "a=1"), "");
}

} // namespace
} // namespace lowtune
