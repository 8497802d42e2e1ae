#include "core/Error.h"
#include "measure/Probes.h"
#include "measure/emulator/model/Cards.h"

#include <algorithm>

namespace lowtune {
namespace {

constexpr int blockThreads = 256;

/// One launch of `body`, which has the buffer's address in %data.
Artifact artifactOf(const Target &target, const std::string &body, std::int64_t blocks,
                    std::int64_t bytes) {
  // Every supported driver compiles this version for every supported GPU.
  std::string ptx = concat(R"(
.version 7.8
.target sm_75
.address_size 64
.visible .entry lowtune_roof(.param .u64 data)
{
  .reg .u64 %data;
  .reg .pred %p;
  ld.param.u64 %data, [data];
  cvta.to.global.u64 %data, %data;
)",
                           body, "  ret;\n}\n");
  return {.target = target,
          .modules = {{.ptx = std::move(ptx)}},
          .kernels = {{.name = "lowtune_roof", .grid = {blocks}, .block = {blockThreads}}},
          .plan = {.buffers = {{.element = Scalar::I8, .size = bytes}},
                   .steps = {Launch{.buffers = {0}}}}};
}

class GpuProbes final : public Probes {
public:
  GpuProbes(Runner &runner, Target target) : runner(runner), target(std::move(target)) {}

  double flops(Scalar type) override { return rateOf(arithmeticKernel(target, type, blocks)); }
  double bandwidth(std::int64_t workingSet) override {
    return rateOf(bandwidthKernel(target, workingSet, blocks));
  }

private:
  /// Enough for half a millisecond on the largest cards, beside which a launch is nothing.
  static constexpr std::int64_t blocks = 1 << 15;

  double rateOf(const GpuProbeKernel &probe) {
    const Timing timing = runner.time(probe.artifact, {}, {.minSamples = 3, .maxSamples = 5});
    return 1e6 * probe.amount / std::ranges::min(timing.samples);
  }

  Runner &runner;
  Target target;
};

class DataSheet final : public Probes {
public:
  explicit DataSheet(int sm) : card(emulator::cardFor(sm)) {}

  double flops(Scalar type) override {
    return 2e9 * card.gigahertz * card.multiprocessors *
           (type == Scalar::F64 ? card.fp64 : card.fp32);
  }
  /// The model takes each launch to start with nothing in the caches.
  double bandwidth(std::int64_t /*workingSet*/) override { return 1e9 * card.dramGBps; }

private:
  const emulator::Card &card;
};

} // namespace

/// The results are stored only if their sum is negative, which no compiler can rule out.
GpuProbeKernel arithmeticKernel(const Target &target, Scalar type, std::int64_t blocks) {
  constexpr int chains = 8, unrolled = 256, rounds = 16;
  const char *suffix = type == Scalar::F64 ? ".f64 " : ".f32 ";
  std::string body =
      concat("  .reg ", suffix, "%a, %x<", chains, ">;\n  .reg .u32 %i;\n",
             "  mov.u32 %i, %tid.x;\n  cvt.rn", std::string(suffix, 4), ".u32 %a, %i;\n");
  for (int i = 0; i < chains; ++i)
    body += concat("  add", suffix, "%x", i, ", ", i == 0 ? "%a" : concat("%x", i - 1), ", %a;\n");
  body += "  mov.u32 %i, 0;\nAGAIN:\n";
  for (int i = 0; i < unrolled; ++i)
    body += concat("  fma.rn", suffix, "%x", i % chains, ", %x", i % chains, ", %a, %a;\n");
  body += concat("  add.u32 %i, %i, 1;\n  setp.lt.u32 %p, %i, ", rounds, ";\n  @%p bra AGAIN;\n");
  for (int i = 1; i < chains; ++i)
    body += concat("  add", suffix, "%x0, %x0, %x", i, ";\n");
  body += concat("  setp.lt", suffix, "%p, %x0, ",
                 type == Scalar::F64 ? "0d0000000000000000" : "0f00000000", ";\n  @%p st.global",
                 suffix, "[%data], %x0;\n");
  return {artifactOf(target, body, blocks, 8),
          2.0 * unrolled * rounds * blockThreads * static_cast<double>(blocks)};
}

/// Each block reads the next piece of the buffer, past L1, and the pieces wrap around. The bytes of
/// a temporary are all alike, so they cancel and nothing is stored.
GpuProbeKernel bandwidthKernel(const Target &target, std::int64_t workingSet, std::int64_t blocks) {
  constexpr int loads = 16, loadBytes = 16, rowBytes = blockThreads * loadBytes;
  constexpr int pieceBytes = loads * rowBytes;
  std::string body = concat(R"(
  .reg .u32 %i, %sum, %v<4>;
  .reg .u64 %at, %own;
  mov.u32 %i, %ctaid.x;
  mul.wide.u32 %at, %i, )",
                            pieceBytes, ";\n  and.b64 %at, %at, ", workingSet - 1,
                            ";\n  mov.u32 %i, %tid.x;\n  mul.wide.u32 %own, %i, ", loadBytes, R"(;
  add.u64 %at, %at, %own;
  add.u64 %at, %at, %data;
  mov.u32 %sum, 0;
)");
  for (int load = 0; load < loads; ++load) {
    body += concat("  ld.global.cg.v4.u32 {%v0, %v1, %v2, %v3}, [%at+", load * rowBytes, "];\n");
    for (int word = 0; word < 4; ++word)
      body += concat("  xor.b32 %sum, %sum, %v", word, ";\n");
  }
  body += "  setp.ne.u32 %p, %sum, 0;\n  @%p st.global.u32 [%at], %sum;\n";
  return {artifactOf(target, body, blocks, workingSet), static_cast<double>(pieceBytes * blocks)};
}

std::unique_ptr<Probes> makeGpuProbes(Runner &runner, const Target &target) {
  return std::make_unique<GpuProbes>(runner, target);
}

std::unique_ptr<Probes> makeDataSheet(const Target &target) {
  return std::make_unique<DataSheet>(target.sm);
}

} // namespace lowtune
