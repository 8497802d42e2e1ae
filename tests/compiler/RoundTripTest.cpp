// The text of the loop IR holds all of it: what is read back is the same, digest for digest.
#include "core/import/Context.h"
#include "core/import/Import.h"
#include "core/ir/Verify.h"
#include "core/ir/text/Parse.h"
#include "core/ir/text/Print.h"
#include "core/lift/Lift.h"
#include "core/lower/Pipeline.h"
#include "core/partition/Passes.h"
#include "core/schedule/Schedule.h"
#include "tests/compiler/Harness.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <gtest/gtest.h>

namespace lowtune {
namespace {

using namespace ir;

/// Everything about a function that is more than a message, written without the printer.
class Fingerprint {
public:
  explicit Fingerprint(const Function &function) : symbols(function.symbols) {
    for (const auto &[var, typical] : function.counters)
      add(var), words.push_back(typical);
    add(function.body);
    for (const ScheduledKernel &kernel : function.kernels) {
      numbers(kernel.once, kernel.registerLimit);
      for (const TensorMap &map : kernel.tensorMaps) {
        numbers(map.buffer, map.element, map.offset, map.swizzleBytes, map.roundsToTf32,
                map.isStored);
        for (const auto &[size, stride, box] : map.dimensions)
          numbers(size, stride, box);
      }
      add(kernel.blocks), add(kernel.threads), add(kernel.body);
    }
  }

  std::vector<std::uint64_t> words;

private:
  void add(const Expr &expr) {
    words.push_back(expr->digest.first);
    for (const ArrayId array : expr->reads)
      addArray(array);
  }
  void add(const std::vector<Expr> &exprs) {
    words.push_back(exprs.size());
    for (const Expr &expr : exprs)
      add(expr);
  }
  void addArray(ArrayId id) {
    const Array &array = symbols[id];
    numbers(id, array.element, array.size, array.role, array.memory, array.isFixed,
            array.isPrepared);
  }
  void add(const Block &block) {
    words.push_back(block.size());
    for (const Stmt &stmt : block) {
      stmt.match([&](const Store &store) { numbers(0, store.async), addArray(store.array); },
                 [&](const For &loop) {
                   numbers(1, loop.kind), add(loop.var);
                   for (const ArrayId local : loop.locals)
                     addArray(local);
                 },
                 [&](const If &) { numbers(2); }, [&](const While &) { numbers(3); },
                 [&](const Nest &nest) { numbers(4), add(nest.loops); },
                 [&](const Call &call) {
                   numbers(5, call.intrinsic);
                   for (const Address &address : call.addresses)
                     addArray(address.array);
                   words.insert(words.end(), call.immediates.begin(), call.immediates.end());
                 });
      for (const Expr &expr : stmt.exprs())
        add(expr);
      for (const Block *inner : stmt.blocks())
        add(*inner);
    }
  }
  void numbers(auto... values) { (words.push_back(static_cast<std::uint64_t>(values)), ...); }

  const Symbols &symbols;
};

std::string withoutComments(llvm::StringRef text) {
  std::string code;
  for (const llvm::StringRef line : llvm::split(text, '\n'))
    code += line.split("  //").first.str() + "\n";
  return code;
}

void expectRoundTrip(const Function &function, std::string_view stage) {
  SCOPED_TRACE(stage);
  const std::string text = print(function);
  const Function read = parse(text, "printed");
  EXPECT_EQ(findDefect(read), std::nullopt);
  ASSERT_EQ(print(read) + "\n", withoutComments(text));
  EXPECT_TRUE(Fingerprint(read).words == Fingerprint(function).words) << text;
}

/// --gtest_random_seed=N draws other configs.
std::mt19937_64 seeded(const std::string &path) {
  const std::string text =
      std::filesystem::path(path).stem().string() + std::to_string(GTEST_FLAG_GET(random_seed));
  std::seed_seq sequence(text.begin(), text.end());
  return std::mt19937_64(sequence);
}

using RoundTrip = testing::TestWithParam<std::string>;

TEST_P(RoundTrip, AfterEveryPass) {
  const std::unique_ptr<mlir::MLIRContext> context = makeContext();
  Imported imported = importFile(*context, {.path = GetParam()});
  const auto names = llvm::map_to_vector(imported.signature.arguments,
                                         [](const Parameter &argument) { return argument.name; });
  Function program = liftProgram(imported.module->lookupSymbol(imported.signature.name), names);
  expectRoundTrip(program, "lift");
  for (const Pass &pass : partitionPasses()) {
    ASSERT_EQ(whyUnfit(pass, program), std::nullopt);
    pass.run(program, {});
    expectRoundTrip(program, pass.name);
  }
  EXPECT_EQ(whyUnfit(partitionPasses().back(), program), std::nullopt);
}

TEST_P(RoundTrip, OfEveryFamily) {
  const std::unique_ptr<mlir::MLIRContext> context = makeContext();
  std::mt19937_64 random = seeded(GetParam());
  const Program program = loadFile(GetParam());
  for (const Task &task : program.tasks) {
    const Function plain = readTask(*context, task);
    expectRoundTrip(plain, "task");
    for (const Target &target : {parseTarget("cpu:x86-64-v3", 2), gpu(90)}) {
      const Scheduler scheduler(plain, target, task.precision);
      const Space space = scheduler.space();
      for (const std::string &family : familiesOf(space)) {
        const std::optional<std::string> config = sampleFamily(space, family, random);
        if (!config)
          continue;
        const ScheduledTask scheduled = scheduler.apply(space.parse(*config));
        const Function kernels{.symbols = scheduled.symbols,
                               .counters = scheduled.counters,
                               .kernels = scheduled.kernels};
        ASSERT_EQ(findDefect(kernels, target.kind), std::nullopt) << *config;
        expectRoundTrip(kernels, *config);
      }
    }
  }
}

std::string nameOfFile(const testing::TestParamInfo<std::string> &info) {
  return std::filesystem::path(info.param).stem();
}

INSTANTIATE_TEST_SUITE_P(Traps, RoundTrip, testing::ValuesIn(filesIn("tests/inputs/traps")),
                         nameOfFile);
INSTANTIATE_TEST_SUITE_P(Kinds, RoundTrip, testing::ValuesIn(filesIn("tests/inputs/kinds")),
                         nameOfFile);
INSTANTIATE_TEST_SUITE_P(Polybench, RoundTrip, testing::ValuesIn(filesIn("configs/polybench")),
                         nameOfFile);

} // namespace
} // namespace lowtune
