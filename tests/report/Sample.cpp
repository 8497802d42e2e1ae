#include "tests/report/Sample.h"

#include "db/Database.h"

#include "llvm/Support/Program.h"

namespace lowtune::report {

static Trial timed(const std::string &config, double micros) {
  return {.config = config, .times = {{micros}, micros}, .codeHash = config};
}

static Final finalOf(std::int64_t trial, std::vector<double> rounds, bool isDefault) {
  const double middle = rounds[rounds.size() / 2];
  return {trial, {std::move(rounds), middle}, {}, isDefault};
}

Sample::Sample() {
  using enum Comparison::Verdict;
  // checks.js has the same.
  const std::string hostile = R"(</title></svg><script>x=1</script><img src=x>"' onload="x&amp;é)";
  const Task product{
      .key = "product",
      .summary = hostile,
      .count = 1,
      .demand = Demand{8e6, 1e5},
      .computation = {TaskKind::Matmul, LoopForm::Contraction, Scalar::F32, {100, 200}, {200}}};
  const Task scale{
      .key = "scale",
      .count = 2,
      .demand = Demand{1e4, 8e4},
      .computation = {TaskKind::Softmax, LoopForm::Reduction, Scalar::F32, {10}, {1000}}};
  const Task broken{.key = "broken", .count = 1};
  const lowtune::Setup cpu{.target = "cpu", .device = hostile};
  Database database(db, Database::Access::Write);
  auto run = database.beginRun(cpu, R"({"search": "exhaustive"})");
  auto addProgram = [&](const std::string &path, std::vector<Task> tasks) {
    return database.addProgram(run, path,
                               {.signature = {.name = hostile}, .tasks = std::move(tasks)});
  };
  auto assemble = [&](const std::string &path, Assembly::Check check, Comparison comparison) {
    database.addAssembly(addProgram(path, {product, scale}),
                         {.check = check, .comparison = comparison});
  };
  assemble("/slower.mlir", Assembly::Check::Passed, {Faster, 6, 100, 500});
  assemble("/slower.mlir", Assembly::Check::Passed, {Slower, 6, 750, 500});
  assemble("/tie.mlir", Assembly::Check::Passed, {Tie, 6, 450, 500});
  assemble("/wrong.mlir", Assembly::Check::Failed, {Faster, 6, 100, 500});
  addProgram("/untimed.mlir", {product, broken});
  database.addProgram(run, "/" + hostile + "/\xff.mlir",
                      {.signature = {.name = hostile}, .tasks = {product}}, {"a=4x4", hostile});

  const std::int64_t base = database.addTrial(run, "product", timed("tile=1,k=a", 400), true);
  const std::int64_t fast = database.addTrial(run, "product", timed("tile=2,k=a", 100), false);
  database.addTrial(run, "product", timed("tile=2,k=" + hostile, 300), false);
  database.confirm(run, "product",
                   {fast,
                    100,
                    400,
                    {finalOf(base, {390, 400, 410}, true), finalOf(fast, {99, 100, 101}, false)}});
  database.addTrial(run, "scale", timed("tile=1", 50), true);
  database.addTrial(run, "scale", timed("tile=2", 40), false);
  for (const int i : {1, 22})
    database.addTrial(run, "broken",
                      {.config = concat("tile=", i),
                       .failure = FailureKind::WrongResult,
                       .reason = concat("element ", i, " is ", hostile, "\nand ", i)},
                      i == 1);

  run = database.beginRun({.target = "cuda:sm_90", .estimated = true, .device = "emulator"},
                          R"({"search": "evolution"})");
  database.addProfile(
      addProgram("/gpu.mlir", {product}),
      {.callMicros = 2,
       .calls = 1,
       .roofs = Roofs{8e12, 4e12, {{4 << 20, 4e12}, {512 << 20, 1e12}}},
       .entries = {{"product", {}, "/gpu.mlir:3", hostile, 1, 2, 8e6, 1e5, RoofTime{1}}}});
  const std::int64_t only = database.addTrial(run, "product", timed("tile=1,k=a", 2), true);
  database.addTrial(run, "product", timed("tile=2,k=a", 6), false);
  database.confirm(run, "product", {only, 2, 2, {}});

  run = database.beginRun(cpu, R"({"search": "random"})");
  addProgram("/again.mlir", {scale});
  database.addTrial(run, "scale", timed("tile=4", 10), false);
}

int Sample::execute(const std::string &program, const std::vector<std::string> &words) const {
  std::vector<llvm::StringRef> argv{program};
  argv.insert(argv.end(), words.begin(), words.end());
  folder.write("stdout", "");
  folder.write("stderr", "");
  return llvm::sys::ExecuteAndWait(program, argv, std::nullopt,
                                   {"", folder / "stdout", folder / "stderr"},
                                   /*SecondsToWait=*/300);
}

int Sample::report(std::vector<std::string> words) const {
  words.insert(words.begin(), {"report", "--db", db});
  return execute(LOWTUNE_BINARY_DIR "/bin/lowtune", words);
}

} // namespace lowtune::report
