// Keys are those that users' databases hold. No expected value here or in keys.txt may change.
#include "core/Identity.h"
#include "tests/compiler/Harness.h"

#include <gmock/gmock.h>

#include <fstream>

namespace lowtune {
namespace {

static_assert(identityVersion == 1, "these are the keys of version 1");

/// Sets every field of every kind of step.
std::vector<Step> everyStep() {
  return {Launch{.kernel = 1, .buffers = {2, 3}, .once = true},
          Repeat{.counter = 4,
                 .begin = {.constant = -5},
                 .end = {.buffer = 6},
                 .body = {Repeat{.body = {Launch{.counters = {4}}}, .whileBuffer = 7}}}};
}

TEST(CodeHash, IsAsReleasedAndCoversOnlyWhatRuns) {
  Artifact artifact{
      .modules = {{.binary = {std::byte(1), std::byte(255)}, .ptx = "unused"}, {.ptx = "code"}},
      .kernels = {{.name = "k",
                   .module = 1,
                   .grid = {2, 3, 4},
                   .block = {5, 6, 7},
                   .dynamicSharedBytes = 8}},
      .plan = {.steps = everyStep()}};
  EXPECT_EQ(codeHash(artifact), "5fa198e31163b6961bc98250624aecfe");
  artifact.target = gpu(90);
  artifact.modules[0].ptx.clear();
  artifact.kernels[0].resources = KernelResources{.registers = 9};
  EXPECT_EQ(codeHash(artifact), "5fa198e31163b6961bc98250624aecfe");
}

TEST(AssemblyKey, IsAsReleased) {
  const Program program{.plan = {.steps = everyStep()},
                        .tasks = {{.key = "0123"}, {.key = "abcd"}}};
  EXPECT_EQ(assemblyKey(program, {"tile=4", ""}), "949efe9ebe3e7d48");
}

TEST(TaskKey, IsAsReleasedForEachPrecisionAndForRanges) {
  ImportRequest request{.path = LOWTUNE_SOURCE_DIR "/tests/inputs/kinds/runtime_bounds.mlir"};
  const auto key = [&](Precision precision) {
    return loadProgram(request, precision).tasks.at(1).key;
  };
  EXPECT_EQ(key(Precision::Strict), "31fe46293f61f853");
  EXPECT_EQ(key(Precision::Default), "03aa8a15ff9a07da");
  EXPECT_EQ(key(Precision::Tf32), "b086e5b8e10ec35f");
  request.arguments = {"count=0..20", "from=0..9"};
  EXPECT_EQ(key(Precision::Default), "0f30e0a5fa28a7a0");
}

void expectEveryConstruct(const std::string &sources) {
  const auto has = [&](const std::string &pattern) {
    return testing::Matches(testing::ContainsRegex(pattern))(sources);
  };
  for (const char *pattern : {"lowtune.fixed",
                              "lowtune.counter",
                              "alloca\\(\\) :",
                              "alignment",
                              "affine.parallel",
                              "= max affine_map",
                              "to min affine_map",
                              "to affine_map",
                              "scf.for",
                              "scf.while",
                              "  affine.if",
                              "= affine.if",
                              "  scf.if",
                              "= scf.if",
                              "affine.apply",
                              "memref.load",
                              "memref.store",
                              "%true",
                              "%false",
                              "%c-1 ",
                              "%c[0-9]+_i64",
                              "%cst_0"})
    EXPECT_TRUE(has(pattern)) << pattern;
  for (const std::string op :
       {"addi", "muli", "subi", "minsi", "maxsi", "divui", "remui", "floordivsi", "cmpi sge,"})
    EXPECT_TRUE(has("arith." + op + " [^:]*: index")) << op;

  const std::vector<std::string> opcodes{
#define OPCODE(name, op, ...) op,
#include "core/ir/Opcode.def"
  };
  for (const std::string &op : opcodes) {
    const bool isExpandedAtImport = op == "math.isinf" || op == "math.isnormal";
    EXPECT_TRUE(isExpandedAtImport || sources.find(op + " ") != std::string::npos)
        << "no file of keys.txt has " << op;
  }
}

TEST(TaskKeys, AreAsReleasedForEveryConstruct) {
  std::ifstream keys(LOWTUNE_SOURCE_DIR "/tests/golden/keys.txt");
  std::string sources;
  for (std::string line; std::getline(keys, line);) {
    if (line.starts_with('#'))
      continue;
    const std::string path = line.substr(0, line.find(' '));
    const Program program = loadFile(LOWTUNE_SOURCE_DIR "/" + path);
    std::string found =
        path + " " + assemblyKey(program, std::vector<std::string>(program.tasks.size()));
    for (const Task &task : program.tasks) {
      found += " " + task.key;
      sources += task.source;
    }
    EXPECT_EQ(found, line);
  }
  expectEveryConstruct(sources);
}

} // namespace
} // namespace lowtune
