#include "api/Destination.h"

#include "api/Devices.h"
#include "api/Requests.h"
#include "core/Compiler.h"
#include "core/codegen/Toolkit.h"
#include "lowtune/Text.h"
#include "measure/Processor.h"

#include "llvm/Config/llvm-config.h"

namespace lowtune {
namespace {

constexpr int smWithoutGpu = 90;

const GpuProbe &gpu() {
  static const GpuProbe probe = findGpu();
  return probe;
}

void requireCard(const std::vector<Card> &cards, int sm) {
  if (cards.empty())
    throw InputError(concat("there is no usable GPU (", gpu().problem,
                            "); add --emulate for checks and estimates without one, or use "
                            "--target cpu"));
  if (cards.front().sm != sm)
    throw InputError(concat("the target is sm_", sm, ", but the GPU, ", cards.front().name,
                            ", is sm_", cards.front().sm, "; use --target cuda, or add --emulate"));
}

Setup toolchainFor(const Machine &machine) {
  return {.target = machine.target.name(),
          .estimated = machine.emulated,
          .llvm = LLVM_VERSION_STRING,
          .ptxas = machine.target.isCuda() ? ptxasVersion() : "",
          .loweringVersion = loweringVersion(machine.target.kind),
          .threads = machine.target.threads};
}

} // namespace

Machine chooseMachine(const MachineOptions &options, Need need) {
  checkTarget(options);
  checkRange("--threads", options.threads, mostThreads);
  const bool isAuto = options.target == "auto";
  if (options.namesCpu() && options.emulate)
    throw InputError("--emulate is for GPU code; leave it out, or use --target cuda");
  if (options.devices && (options.namesCpu() || options.emulate))
    throw InputError(concat("--devices is for kernels that run on a GPU, and these run ",
                            options.emulate ? "in the emulator" : "on the CPU", "; leave it out"));
  const bool isCpu = options.namesCpu() || (isAuto && !options.emulate && !options.devices &&
                                            need != Need::GpuCode && gpu().cards.empty());
  if (options.timer != GpuTimer::Automatic && (isCpu || options.emulate))
    throw InputError(concat("--timer is for kernels that run on a GPU, and these run ",
                            isCpu ? "on the CPU" : "in the emulator", "; leave it out"));
  if (isCpu) {
    if (isAuto)
      note("target cpu, since there is no usable GPU");
    const Target target =
        parseTarget(isAuto ? "cpu" : options.target, options.threads.value_or(availableCores()));
    if (need == Need::Execution)
      requireProcessorFor(target);
    return {target};
  }

  const bool isNamed = !isAuto && options.target != "cuda";
  const std::vector<Card> cards =
      isNamed && options.emulate ? std::vector<Card>() : chooseCards(options.devices, gpu());
  const int sm =
      parseTarget(isNamed ? options.target
                          : concat("cuda:sm_", cards.empty() ? smWithoutGpu : cards.front().sm))
          .sm;
  Machine machine{{.kind = TargetKind::Cuda, .sm = sm}, options.emulate, options.timer};
  if (need == Need::Execution && !options.emulate)
    requireCard(cards, sm);
  if (!options.emulate && !cards.empty() && cards.front().sm == sm) {
    machine.cards = cards;
    machine.toolkit = toolkitSearch();
  }
  if (!isNamed)
    note(concat("target ", machine.target.name(), options.emulate ? ", emulated" : "",
                cards.empty() ? "; there is no GPU to choose another by"
                              : ", for the " + cards.front().name));
  if (machine.cards.size() > 1 && need == Need::Execution)
    note(concat("measuring on ", cards.size(), " cards"));
  return machine;
}

void checkTarget(const MachineOptions &options) {
  if (options.target != "auto" && options.target != "cuda")
    parseTarget(options.target);
}

std::vector<Mismatch> mismatches(const MachineOptions &options, const Setup &setup) {
  const bool anyTarget = options.target == "auto";
  const bool isCuda = kindOfTarget(setup.target) == TargetKind::Cuda;
  std::vector<Mismatch> found;
  if (!anyTarget && !(options.target == "cuda" ? isCuda : setup.target == options.target))
    found.push_back(Mismatch::Target);
  if ((options.emulate || !anyTarget) && setup.estimated != options.emulate)
    found.push_back(Mismatch::Evidence);
  if (options.threads && !isCuda && setup.threads != *options.threads)
    found.push_back(Mismatch::Threads);
  if (options.timer != GpuTimer::Automatic && !isSameTimer(timerName(options.timer), setup.timer))
    found.push_back(Mismatch::Timer);
  return found;
}

Setup setupOf(Bench &bench) {
  Setup setup = toolchainFor(bench.machine());
  Device device = bench.device();
  setup.estimated = device.evidence == Evidence::Estimated;
  setup.device = std::move(device.name);
  setup.driver = std::move(device.driver);
  setup.cache = std::move(device.cache);
  setup.timer = std::move(device.timer);
  return setup;
}

Circumstances::Circumstances(const Machine &machine)
    : canRun(!machine.target.isCuda() || machine.emulated || !machine.cards.empty()) {
  Bench bench(machine);
  setup = canRun ? setupOf(bench) : toolchainFor(machine);
  if (!canRun)
    setup.timer = timerName(machine.timer);
  wanted = canRun ? wantedFor(setup) : wantedOnAnyCard(setup);
}

} // namespace lowtune
