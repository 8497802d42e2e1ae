#include "tests/golden/recorder/Samples.h"

#include "core/Error.h"
#include "core/Identity.h"
#include "core/codegen/Toolkit.h"
#include "tests/compiler/Harness.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/xxhash.h"

namespace lowtune::golden {
namespace {

const Program &programOf(const Source &source) {
  static std::map<Source, Program> programs;
  if (!programs.contains(source))
    programs[source] = loadProgram(
        {.path = LOWTUNE_SOURCE_DIR "/" + source.path, .partition = source.alternatives},
        source.precision);
  return programs[source];
}

const Task &taskOf(const Sample &sample) {
  const std::vector<Task> &tasks = programOf(sample.source).tasks;
  const auto task = std::ranges::find(tasks, sample.task, &Task::key);
  if (task == tasks.end())
    throw InputError("the program has no task with this key");
  return *task;
}

Sample withDigests(Sample sample) {
  const Task &task = taskOf(sample);
  const IrDumps dumps = dumpTask(task, sample.target, sample.config, "llvm");
  if (dumps.stages.empty())
    throw InputError(dumps.failure);
  std::string ir = dumps.stages.front().text;
  sample.code = "-";
  if (ir.find("@__nv_") == std::string::npos) {
    Artifact artifact = compileTask(task, sample.target, sample.config);
    sample.code = codeHash(artifact);
    artifact.modules.clear();
    ir += codeHash(artifact);
  }
  sample.ir = llvm::utohexstr(llvm::xxh3_64bits(ir), /*LowerCase=*/true, 16);
  return sample;
}

/// "22.1" of "22.1.8".
llvm::StringRef seriesOf(llvm::StringRef version) { return version.rsplit('.').first; }

/// Brings the sample's digests up to date, and says what differs that the LLVM in use cannot
/// account for.
std::optional<std::string> refresh(Sample &sample, const std::string &recordedLlvm) try {
  const Sample old = std::exchange(sample, withDigests(sample));
  if (sample.ir != old.ir && seriesOf(recordedLlvm) == seriesOf(LLVM_VERSION_STRING))
    return "other LLVM IR or launches";
  if (sample.code != old.code && recordedLlvm == LLVM_VERSION_STRING)
    return "other machine code";
  return std::nullopt;
} catch (const std::runtime_error &error) {
  return error.what();
}

/// Counting through `turn` goes through all routes.
std::string onRoute(const Space &space, const std::string &line, int turn) {
  Config config = space.parse(line);
  for (const char *name : {"conversion", "indexing", "index_bits"})
    if (const std::optional<std::size_t> knob = space.find(name)) {
      const int values = static_cast<int>(space.knobs()[*knob].values.size());
      config.choices[*knob] = turn % values;
      turn /= values;
    }
  return space.print(config);
}

class Chooser {
public:
  explicit Chooser(const Record &record) : record(record) {}

  void addFor(const Source &source, const Task &task, const Target &target) {
    const Space space = spaceOf(task, target);
    Sample sample{.source = source, .target = target, .task = task.key};
    std::vector<std::string> recorded;
    for (const Sample &old : record.samples)
      if (old.source == source && old.task == task.key && old.target == target)
        recorded.push_back(familyOf(old));
    if (recorded.empty())
      add(sample, space.print(space.defaultConfig()));
    for (const std::string &family : familiesOf(space)) {
      std::mt19937_64 random(llvm::xxh3_64bits(task.key + target.name() + family));
      if (!llvm::is_contained(recorded, family))
        if (const std::optional<std::string> config = sampleFamily(space, family, random))
          add(sample, onRoute(space, *config, turns[{target.kind, family}]++));
    }
  }

  std::vector<Sample> chosen;

private:
  void add(const Sample &sample, const std::string &config) {
    chosen.emplace_back(sample).config = config;
  }

  const Record &record;
  std::map<std::pair<TargetKind, std::string>, int> turns;
};

} // namespace

std::vector<Case> allCases() {
  const Target sse2 = parseTarget("cpu:x86-64"), avx2 = parseTarget("cpu:x86-64-v3", 4),
               avx512 = parseTarget("cpu:znver5", 16), alone = parseTarget("cpu:x86-64-v4");
  const Target turing = gpu(75), hopper = gpu(90), blackwell = gpu(100);
  return {
      {{"configs/kernels/matmul_400.mlir"}, {sse2, avx2, avx512, turing, hopper}},
      {{"configs/kernels/matmul_prime.mlir", Precision::Tf32}, {avx2, hopper}},
      {{"configs/kernels/gpu/matmul_f16_1024.mlir"}, {hopper, blackwell}},
      {{"configs/kernels/conv_3x3_14.mlir"}, {avx2, avx512, hopper}},
      {{"configs/kernels/transpose_2048.mlir"}, {sse2, avx2, avx512, turing, hopper}},
      {{"configs/kernels/sum_32m.mlir"}, {avx2, hopper}},
      {{"configs/kernels/softmax_1536x128.mlir"}, {avx2, hopper}},
      {{"tests/inputs/kinds/batched_transpose.mlir"}, {avx512, hopper, blackwell}},
      {{"tests/inputs/kinds/constant_weights.mlir"}, {avx512}},
      {{"tests/inputs/kinds/matmul_bf16_transposed.mlir"}, {avx2, hopper}},
      {{"tests/inputs/kinds/matmul_i8.mlir"}, {avx512, turing, hopper}},
      {{"tests/inputs/kinds/scaled_gemm.mlir", Precision::Strict}, {avx2, hopper}},
      {{"tests/inputs/traps/indirect_gather.mlir"}, {avx512, hopper}},
      {{"tests/inputs/traps/wavefront_stencil.mlir"}, {sse2, turing}},
      {{"tests/inputs/kinds/tm_attention.mlir"}, {sse2, avx2, turing, hopper}},
      {{"configs/kernels/gpu/attention_bf16_64_causal.mlir"}, {avx2, avx512, hopper, blackwell}},
      {{"configs/kernels/gemv_4096.mlir"}, {sse2, avx2, avx512}},
      {{"configs/kernels/gpu/gemv_8192.mlir"}, {avx2}},
      {{"configs/kernels/conv_3x3_28_nhwc.mlir", Precision::Relaxed}, {sse2, avx2, avx512}},
      {{"configs/kernels/conv_3x3_14.mlir", Precision::Relaxed}, {avx512}},
      {{"tests/inputs/kinds/separable_conv.mlir"}, {sse2, avx2, avx512, alone}},
      {{"tests/inputs/kinds/separable_conv.mlir", Precision::Default, "join_depthwise=yes"},
       {sse2, avx2, avx512, alone}},
      {{"configs/polybench/cholesky.mlir"}, {avx2, avx512, hopper}},
      {{"configs/polybench/jacobi_2d.mlir", Precision::Default, "own_loops=all"}, {avx2, hopper}},
      {{"configs/polybench/trisolv.mlir"}, {alone, turing}},
      {{"tests/inputs/scatters/atomic_histogram.mlir"}, {avx2, avx512, turing, hopper}},
      {{"tests/inputs/scatters/long_rows.mlir"}, {avx2, avx512, turing, hopper}},
      {{"tests/inputs/scatters/csr_from_one.mlir"}, {sse2, avx2, avx512, alone, hopper}},
      {{"tests/lit/schedule/argmax.mlir"}, {avx512, hopper}},
      {{"tests/lit/schedule/scan.mlir"}, {avx512, hopper}},
      {{"tests/lit/schedule/cpu_vecmat.mlir"}, {sse2, avx2, avx512, alone}},
      {{"tests/lit/schedule/cpu_scanlines.mlir"}, {sse2, avx2, avx512, alone}},
  };
}

std::string familyOf(const Sample &sample) {
  for (llvm::StringRef setting : llvm::split(sample.config, ','))
    if (setting.consume_front("schedule="))
      return setting.str();
  return "loops";
}

std::vector<Sample> missingSamples(const Record &record, const std::vector<Case> &cases) {
  Chooser chooser(record);
  for (const auto &[source, targets] : cases)
    for (const Task &task : programOf(source).tasks)
      for (const Target &target : targets)
        chooser.addFor(source, task, target);
  return chooser.chosen;
}

Record updated(const Record &record, const std::vector<Case> &cases) {
  adoptToolkitSearch({});
  Record result{.llvm = LLVM_VERSION_STRING,
                .cpuVersion = loweringVersion(TargetKind::Cpu),
                .cudaVersion = loweringVersion(TargetKind::Cuda)};
  if (result.cpuVersion < record.cpuVersion || result.cudaVersion < record.cudaVersion)
    throw InputError("loweringVersion is lower than the record's; a version is never used twice");
  std::string changes;
  for (const Sample &old : record.samples)
    if (record.versionFor(old.target.kind) == result.versionFor(old.target.kind))
      if (const auto change = refresh(result.samples.emplace_back(old), record.llvm))
        changes += concat(old.source.path, ", task ", old.task, ", ", old.target.name(), " with ",
                          old.target.threads, " threads, ", old.config, ": ", *change, '\n');
  if (!changes.empty())
    throw InputError(changes + "These stored configs no longer give the code that was timed. Undo "
                               "the change, or raise loweringVersion in core/Compiler.h.");
  for (const Sample &sample : missingSamples(result, cases))
    result.samples.push_back(withDigests(sample));
  return result;
}

} // namespace lowtune::golden
