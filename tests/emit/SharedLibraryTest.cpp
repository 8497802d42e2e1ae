// What libraries for either target do, and those for the CPU.
#include "tests/emit/LibraryFixture.h"

#include <thread>

namespace lowtune {
namespace {

INSTANTIATE_TEST_SUITE_P(Targets, Library, testing::Values(TargetKind::Cpu, TargetKind::Cuda));

TEST_P(Library, RunsAPlanThroughBothEntryPoints) {
  declare({vectorOf3(), scalar(Scalar::I64)}, {vectorOf3(), scalar(Scalar::I64)});
  addBuffer(BufferRole::Constant, Floats(1 << 20, 7));
  const int constant = addBuffer(BufferRole::Constant, {10, 20, 30});
  const int sum = addBuffer(BufferRole::Temporary);
  addBuffer(BufferRole::Temporary, {});
  const Repeat inner{
      .counter = 1, .begin = {-2}, .end = {0}, .body = {Launch{AddCounter, {sum}, {1}}}};
  artifact.plan.steps = {
      Launch{Copy, {0, sum}},
      Repeat{.end = {.buffer = 1}, .body = {Launch{Add, {constant, sum}}, inner}},
      Launch{Copy, {sum, 2}}, Launch{Copy64, {1, 3}}};
  load();

  std::int64_t count = 0;
  EXPECT_EQ(complaint(in.data(), std::int64_t(2), out.data(), &count), "");
  EXPECT_EQ(out, (Floats{15, 42, 63}));
  EXPECT_EQ(count, 2);

  struct {
    Memref sum;
    std::int64_t count = 0;
  } results;
  const Memref argument{.aligned = in.data()};
  call("_mlir_ciface_f", &results, &argument, std::int64_t(1));
  EXPECT_EQ(Floats(results.sum.aligned, results.sum.aligned + 3), (Floats{8, 22, 33}));
  EXPECT_EQ((std::vector{results.sum.offset, results.sum.size, results.sum.stride, results.count}),
            (std::vector<std::int64_t>{0, 3, 1, 1}));
  std::free(results.sum.allocated);

  if (artifact.target.isCuda()) {
    EXPECT_EQ(gpu().lastImage, "HOSTC");
    EXPECT_EQ(gpu().calls["cuMemAlloc_v2"], 2) << "the arena, and the persistent buffers";
    EXPECT_EQ(std::count(gpu().log.begin(), gpu().log.end(), concat("upload ", 4 << 20)), 1);
  }
  for (const char *hidden : {"copy", "lowtuneWalk", "lowtuneDriver", "blob", "lowtune.blob"})
    EXPECT_EQ(dlsym(handle, hidden), nullptr) << hidden;
}

TEST_P(Library, ServesConcurrentCallers) {
  declare({vectorOf3()}, {vectorOf3()});
  const int sum = addBuffer(BufferRole::Temporary);
  artifact.plan.steps = {Launch{Copy, {0, sum}},
                         Repeat{.end = {200}, .body = {Launch{AddCounter, {sum}, {0}}}},
                         Launch{Copy, {sum, 1}}};
  load();
  const auto caller = [&](float value) {
    for (int i = 0; i < (artifact.target.isCuda() ? 10 : 20000); ++i) {
      Floats own(3, value), result(3);
      ASSERT_EQ(call<int>("lowtune_f", own.data(), result.data()), 0);
      ASSERT_EQ(result, (Floats{value + 19900, value, value}));
    }
  };
  const std::jthread callers[] = {std::jthread(caller, 1), std::jthread(caller, 2),
                                  std::jthread(caller, 3)};
}

TEST_P(Library, KeepsStateBetweenCalls) {
  declare({vectorOf3()}, {vectorOf3()});
  const int state = addBuffer(BufferRole::State, {10, 20, 30});
  artifact.plan.steps = {Launch{Add, {0, state}}, Launch{Copy, {state, 1}}};
  load();
  EXPECT_EQ(complaint(in.data(), out.data()) + complaint(in.data(), out.data()), "");
  EXPECT_EQ(out, (Floats{12, 24, 36}));
}

TEST_P(Library, PreparesConstantsInTheFirstCallOnly) {
  declare({}, {vectorOf3()});
  const int constant = addBuffer(BufferRole::Constant, {10, 20, 30});
  const int launches = addBuffer(BufferRole::State);
  const int prepared = addBuffer(BufferRole::Temporary), later = addBuffer(BufferRole::Temporary);
  artifact.plan.buffers[prepared].isPrepared = true;
  artifact.plan.steps = {Launch{Copy, {constant, prepared}, {}, true},
                         Launch{Add, {constant, launches}, {}, true},
                         Launch{Copy, {prepared, 0}},
                         Launch{Copy, {launches, later}},
                         Launch{Add, {later, later}},
                         Launch{Add, {later, 0}}};
  load();
  EXPECT_EQ(complaint(out.data()) + complaint(out.data()), "");
  EXPECT_EQ(out, (Floats{30, 60, 90}));
}

TEST_P(Library, RepeatsWhileABufferSaysSo) {
  declare({scalar(Scalar::I64)}, {vectorOf3()});
  const int constant = addBuffer(BufferRole::Constant, {10, 20, 30});
  const int zero = addBuffer(BufferRole::Constant, {0, 0});
  const int again = addBuffer(BufferRole::Temporary), next = addBuffer(BufferRole::Temporary);
  const std::vector<Step> body{Launch{Add, {constant, 1}}, Launch{Copy64, {next, again}},
                               Launch{Copy64, {zero, next}}};
  artifact.plan.steps = {Launch{Copy, {constant, 1}}, Launch{Copy64, {0, again}},
                         Launch{Copy64, {0, next}}, Repeat{.body = body, .whileBuffer = again}};
  load();
  EXPECT_EQ(complaint(std::int64_t(1) << 40, out.data()), "");
  EXPECT_EQ(out, (Floats{30, 60, 90}));
  EXPECT_EQ(complaint(std::int64_t(0), out.data()), "");
  EXPECT_EQ(out, (Floats{10, 20, 30}));
}

TEST_P(Library, SharesNothingWithAnotherOfTheSameName) {
  std::vector<void *> handles;
  for (const float start : {10.0F, 20.0F}) {
    artifact.plan = {};
    declare({vectorOf3()}, {vectorOf3()});
    const int state = addBuffer(BufferRole::State, Floats(3, start));
    artifact.plan.steps = {Launch{Add, {0, state}}, Launch{Copy, {state, 1}}};
    load();
    handles.push_back(dlopen(library.c_str(), RTLD_NOW | RTLD_GLOBAL));
  }
  Floats seen;
  for (const int which : {0, 1, 0, 1}) {
    handle = handles[which];
    EXPECT_EQ(complaint(in.data(), out.data()), "");
    seen.push_back(out[0]);
  }
  EXPECT_EQ(seen, (Floats{11, 21, 12, 22}));
}

TEST_P(Library, PassesHalfFloatsInFloatRegisters) {
  for (const Scalar type : {Scalar::F16, Scalar::BF16}) {
    artifact.plan = {.steps = {Launch{Copy16, {1, 2}}}};
    declare({scalar(Scalar::F32), scalar(type)}, {scalar(type)});
    load();
    const auto value = static_cast<_Float16>(1.5);
    EXPECT_TRUE(call<_Float16>("_mlir_ciface_f", 9.0F, value) == value);
  }
}

TEST_P(Library, WritesOnlyTheElementsOfInterleavedViews) {
  const Parameter odd{.name = "odd", .shape = {3}, .strides = {2}, .offset = 1};
  declare({odd, odd}, {});
  artifact.plan.buffers[0].written = artifact.plan.buffers[1].written = true;
  artifact.plan.steps = {Launch{NegateOdd, {0}}, Launch{NegateOdd, {1}}};
  load();
  Floats data{1, 2, 3, 4, 5, 6, 7, 8};
  const Memref first{.aligned = &data[0], .offset = 1, .stride = 2};
  const Memref second{.aligned = &data[1], .offset = 1, .stride = 2};
  call("_mlir_ciface_f", &first, &second);
  EXPECT_EQ(data, (Floats{1, -2, -3, -4, -5, -6, -7, 8}));
}

TEST_P(Library, RefusesArgumentsThatItWasNotBuiltFor) {
  Parameter size = scalar(Scalar::I32);
  size.fixedBits = static_cast<std::uint32_t>(-200);
  declare({vectorOf3("100%s"), size, {.shape = {0}, .strides = {1}}}, {});
  load();
  EXPECT_EQ(complaint(in.data(), -200, nullptr), "");
  EXPECT_CONTAINS(complaint(in.data(), 200, nullptr), "f: argument 1 (s) must be -200");
  EXPECT_CONTAINS(complaint(nullptr, -200, nullptr), "argument 0 (100%s) is a null pointer");

  const Memref empty{.size = 0, .stride = 0};
  const auto pass = [&](Memref given) {
    fs::remove_all(folder.path); // A death test's process runs no destructors.
    given.aligned = in.data();
    call("_mlir_ciface_f", &given, -200, &empty);
  };
  pass({});
  EXPECT_DEATH(pass({.size = 4}), "has size 4 in dimension 0, but the library was built for 3");
  EXPECT_DEATH(pass({.stride = 2}), "has stride 2");
  EXPECT_DEATH(pass({.offset = 1}), "has offset 1");
}

TEST_P(Library, TakesAnyNameWithEitherCompiler) {
  declareCopy();
  signature.arguments[0].name = "*/ int\n\\";
  const std::pair<std::string, std::string> names[] = {
      {"int", "int"}, {"a.b$c", "a_b_c"}, {"\"x\\ */%s\xc3\xa9", "_x_____s__"}};
  for (const fs::path &compiler : {toolkit().cCompiler, fs::path(C_COMPILER)})
    for (const auto &[name, identifier] : names) {
      signature.name = name;
      load({.cCompiler = compiler});
      EXPECT_NE(dlsym(handle, ("_mlir_ciface_" + name).c_str()), nullptr) << name;
      EXPECT_EQ(call<int>("lowtune_" + identifier, in.data(), out.data()), 0);
      EXPECT_EQ(out, in);
    }
}

class CpuLibrary : public Library {};
INSTANTIATE_TEST_SUITE_P(Targets, CpuLibrary, testing::Values(TargetKind::Cpu));

TEST_P(CpuLibrary, HasAHeaderForCAndCxx) {
  signature.name = "net.main";
  declare({vectorOf3("class"), scalar(Scalar::I1)}, {vectorOf3(), {.element = Scalar::F16}});
  artifact.plan.steps = {Launch{Copy, {0, 2}}};
  load();
  const fs::path first = header, firstLibrary = library;
  signature.name = "other";
  artifact.plan = {};
  declare({vectorOf3(), scalar(Scalar::F16), scalar(Scalar::BF16)}, {});
  load();
  const std::string source = folder.write("main.c", R"(
    int main(void) {
      float in[3] = {1, 2, 3};
      LowtuneMemref1d_f32 argument = {0, 0, 0, {3}, {1}};
      LowtuneResults_net_main results;
      argument.aligned = in;
      _mlir_ciface_net_main(&results, &argument, 1);
      return results.result0.aligned[2] != 3 || lowtune_other(in, 0, 0);
    })");
  const std::string program = folder.path / "main";
  for (const auto &[compiler, language] :
       {std::pair<std::string, const char *>(CXX_COMPILER, "-xc++"),
        {toolkit().cCompiler, "-xc"}}) {
    ASSERT_EQ(compile({compiler, "-Wall", "-Wextra", "-pedantic", "-Werror", "-include", first,
                       "-include", header, "-include", first, language, source, "-xnone",
                       firstLibrary, library, "-o", program}),
              "");
    EXPECT_EQ(compile({program}), "");
  }
}

TEST_P(CpuLibrary, RunsNoKernelOnAProcessorThatLacksAFeature) {
  declare({}, {vectorOf3()});
  const int constant = addBuffer(BufferRole::Constant, {10, 20, 30});
  artifact.plan.steps = {Launch{Copy, {constant, 0}, {}, true}, Launch{Add, {constant, 0}}};
  artifact.target.cpu.features += ",+xop,+avx512f"; // No processor has both.
  load();
  for (int i = 0; i < 2; ++i)
    EXPECT_CONTAINS(complaint(out.data()), "which this processor lacks");
  EXPECT_EQ(out, Floats(3, 0));
}

TEST_P(CpuLibrary, RefusesBadPathsAndLosesNothing) {
  declareCopy();
  const auto failure = [&](const std::string &name, const Toolkit &tools = toolkit()) {
    return failureOf(
        [&] { writeSharedLibrary({{{artifact, signature}}}, folder.path / name, false, tools); });
  };
  const fs::path own = folder.write("mine.h", "// mine");
  EXPECT_CONTAINS(failure("mine.so"), "input: " + own.string());
  EXPECT_EQ(fs::file_size(own), 7U);
  for (const char *name : {"missing/f.so", "f.h", ""})
    EXPECT_CONTAINS(failure(name), "input: ");
  EXPECT_CONTAINS(failure("f.so", {}), "machine: a shared library needs a C compiler");
  EXPECT_EQ(failure("f.so") + failure("f.so"), "nonenone");
  signature.name = "f@v1";
  EXPECT_CONTAINS(failure("g.so"), "input: the function \"f@v1\"");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path), {}), 3);
}

} // namespace
} // namespace lowtune
