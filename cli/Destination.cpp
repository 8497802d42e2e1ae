#include "cli/Destination.h"

#include "cli/Output.h"
#include "core/Compiler.h"
#include "core/GpuLimits.h"
#include "core/codegen/Toolkit.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/Support/Threading.h"

namespace lowtune {
namespace {

constexpr int smWithoutGpu = 90;

const GpuProbe &gpu() {
  static const GpuProbe probe = findGpu();
  return probe;
}

int namedSm(const std::string &target) {
  llvm::StringRef rest = target;
  int sm = 0;
  if (!rest.consume_front("cuda:sm_") || rest.getAsInteger(10, sm))
    throw InputError(
        concat("there is no target '", target,
               "'; --target takes auto, cpu, cuda or an architecture like cuda:sm_90"));
  return sm;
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

int availableCores() {
  return static_cast<int>(llvm::hardware_concurrency().compute_thread_count());
}

int compileJobs(const Options &options) {
  return options.jobs.value_or(std::min(availableCores(), 16));
}

Machine chooseMachine(const Options &options, Need need) {
  const bool isAuto = options.target == "auto";
  if (options.target == "cpu" && options.emulate)
    throw InputError("--emulate is for GPU code; leave it out, or use --target cuda");
  if (options.devices && (options.target == "cpu" || options.emulate))
    throw InputError(concat("--devices is for kernels that run on a GPU, and these run ",
                            options.emulate ? "in the emulator" : "on the CPU", "; leave it out"));
  const bool isCpu = options.target == "cpu" || (isAuto && !options.emulate && !options.devices &&
                                                 need != Need::GpuCode && gpu().cards.empty());
  if (options.timer != GpuTimer::Automatic && (isCpu || options.emulate))
    throw InputError(concat("--timer is for kernels that run on a GPU, and these run ",
                            isCpu ? "on the CPU" : "in the emulator", "; leave it out"));
  if (isCpu) {
    if (isAuto)
      note("target cpu, since there is no usable GPU");
    return {hostTarget(options.threads.value_or(availableCores()))};
  }

  const bool isNamed = !isAuto && options.target != "cuda";
  const std::vector<Card> cards =
      isNamed && options.emulate ? std::vector<Card>() : chooseCards(options.devices, gpu());
  const int sm =
      isNamed ? namedSm(options.target) : (cards.empty() ? smWithoutGpu : cards.front().sm);
  gpuLimits(sm);
  Machine machine{{.kind = TargetKind::Cuda, .sm = sm}, options.emulate, options.timer};
  if (need == Need::Execution && !options.emulate)
    requireCard(cards, sm);
  if (!options.emulate && !cards.empty() && cards.front().sm == sm)
    machine.cards = cards;
  if (!isNamed)
    note(concat("target ", machine.target.name(), options.emulate ? ", emulated" : "",
                cards.empty() ? "; there is no GPU to choose another by"
                              : ", for the " + cards.front().name));
  if (machine.cards.size() > 1 && need == Need::Execution)
    note(concat("measuring on ", cards.size(), " cards"));
  return machine;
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

SetupFilter::SetupFilter(const Machine &machine)
    : anyCard(machine.target.isCuda() && !machine.emulated && machine.cards.empty()) {
  Bench bench(machine);
  wanted = anyCard ? toolchainFor(machine) : setupOf(bench);
  if (anyCard)
    wanted.timer = timerName(machine.timer);
}

bool SetupFilter::accepts(const Setup &setup) const {
  if (!anyCard)
    return setup == wanted;
  return setup.target == wanted.target && !setup.estimated && setup.llvm == wanted.llvm &&
         setup.loweringVersion == wanted.loweringVersion &&
         (wanted.ptxas.empty() || setup.ptxas == wanted.ptxas) &&
         (wanted.timer.empty() || setup.timer == wanted.timer);
}

std::optional<Winner> findWinner(const Database &database, const SetupFilter &filter,
                                 const Task &task) {
  const std::vector<Winner> winners = database.winners(task.key);
  for (const Winner &winner : winners)
    if (filter.accepts(winner.setup))
      return winner;
  if (!winners.empty())
    note(concat("task ", shortKey(task.key),
                " has a winner only for other circumstances: ", describe(winners.front().setup),
                winners.front().setup.estimated ? " (--emulate asks for estimates)" : ""));
  return std::nullopt;
}

} // namespace lowtune
