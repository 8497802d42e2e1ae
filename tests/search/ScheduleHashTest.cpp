// That configs with equal schedule hashes have equal code.
#include "core/lower/ScheduleHash.h"

#include "core/Compiler.h"
#include "core/Error.h"
#include "core/Identity.h"

#include <gtest/gtest.h>

namespace lowtune {
namespace {

/// Holds each config that differs from `start` in one knob to its hash. Gives how many had it.
int countTwins(const Task &task, const Target &target, const Space &space, const Config &start,
               std::mt19937_64 &random) {
  const std::string line = space.print(start), hash = scheduleHash(task, target, line);
  std::string code;
  int twins = 0;
  for (std::size_t k = 0; k < start.choices.size(); ++k) {
    Config next = start;
    const std::size_t values = space.knobs()[k].values.size();
    next.choices[k] = static_cast<int>(
        (next.choices[k] + 1 + random() % std::max<std::size_t>(values - 1, 1)) % values);
    next = space.canonical(next);
    if (next == start || space.whyIllegal(next) ||
        scheduleHash(task, target, space.print(next)) != hash)
      continue;
    if (twins++ == 0)
      code = codeHash(compileTask(task, target, line));
    EXPECT_EQ(codeHash(compileTask(task, target, space.print(next))), code) << line << "\n"
                                                                            << space.print(next);
  }
  return twins;
}

TEST(ScheduleHash, IsEqualOnlyForEqualCode) {
  for (const Target &target : {parseTarget("cpu:x86-64-v3", 2), parseTarget("cuda:sm_90")}) {
    std::mt19937_64 random(target.threads);
    int twins = 0;
    for (const char *name : {"constant_weights", "layer_norm", "padded_pool"}) {
      const Program program =
          loadProgram({.path = concat(LOWTUNE_SOURCE_DIR "/tests/inputs/kinds/", name, ".mlir")},
                      Precision::Default);
      const Task &task = program.tasks.back();
      const Space space = spaceOf(task, target);
      for (int i = 0; i < 2; ++i)
        twins += countTwins(task, target, space, space.sample(random), random);
    }
    EXPECT_TRUE(target.isCuda() || twins > 0);
  }
}

} // namespace
} // namespace lowtune
