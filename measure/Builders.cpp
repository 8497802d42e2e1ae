#include "measure/Builders.h"

#include "core/codegen/Toolkit.h"
#include "core/lower/ScheduleHash.h"
#include "core/recipe/RecipeTask.h"

#include "llvm/ADT/StringExtras.h"

#include <sys/resource.h>

namespace lowtune {
namespace {

struct Compile {
  struct Reply {
    std::optional<Artifact> artifact;
    double seconds = 0;
    std::string scheduleHash;
  };
  Variant variant;
  std::optional<ToolkitSearch> toolkit; ///< For a GPU.
  std::optional<ScheduleHashes> known;
};

/// With the code of LLVM and MLIR on top, this keeps a runaway compile under 1 GiB.
void limitHeap() {
  if (LLVM_ADDRESS_SANITIZER_BUILD) // Its shadow memory would count.
    return;
  rlimit heap{};
  getrlimit(RLIMIT_DATA, &heap);
  heap.rlim_cur = std::min<rlim_t>(heap.rlim_cur, 832 << 20);
  setrlimit(RLIMIT_DATA, &heap);
}

} // namespace

void serveBuilders(Server &server, const std::function<Artifact(const Variant &)> &compile) {
  server.on<Compile>([compile](const Compile &request) {
    limitHeap();
    if (request.toolkit)
      adoptToolkitSearch(*request.toolkit);
    const auto start = Clock::now();
    try {
      const Variant &variant = request.variant;
      Compile::Reply reply;
      if (request.known)
        reply.scheduleHash = scheduleHash(variant.task, variant.target, variant.config);
      if (!request.known || !llvm::is_contained(*request.known, reply.scheduleHash))
        reply.artifact = compile(variant);
      reply.seconds = secondsSince(start);
      return reply;
    } catch (const std::logic_error &error) {
      throw VariantFailure(FailureKind::CompileError, concat("internal error: ", error.what()));
    }
  });
}

void Builders::assign(Worker &worker, Job job) {
  worker.refresh();
  const Variant &variant = batch[job.variant];
  worker.send(Compile{variant,
                      variant.target.isCuda() ? std::optional(toolkitSearch()) : std::nullopt,
                      knownSchedules},
              variant.task.recipe ? Seconds(variant.task.recipe->compileSeconds) : limit);
  job.started = Clock::now();
  running[&worker] = job;
}

void Builders::feed(Worker &worker) {
  if (next < batch.size())
    assign(worker, {.variant = next++});
}

void Builders::start(std::vector<Variant> variants, std::optional<ScheduleHashes> known) {
  for (const auto &[worker, job] : std::exchange(running, {}))
    worker->stop();
  batch = std::move(variants);
  knownSchedules = std::move(known);
  next = 0;
  for (Worker &worker : workers)
    feed(worker);
}

std::vector<Build> Builders::finish() {
  std::vector<Build> builds(batch.size());
  while (!running.empty()) {
    const auto busy = llvm::to_vector(llvm::make_first_range(running));
    Worker &worker = Worker::waitForAny(busy);
    const Job job = running.extract(&worker).mapped();
    Build &build = builds[job.variant];
    try {
      Compile::Reply reply = worker.receive<Compile>();
      build.artifact = std::move(reply.artifact);
      build.seconds = reply.seconds;
      build.scheduleHash = std::move(reply.scheduleHash);
      if (knownSchedules && build.artifact)
        knownSchedules->push_back(build.scheduleHash);
    } catch (const VariantFailure &failure) {
      // As in againIfKilled.
      if (dynamic_cast<const WorkerKilled *>(&failure) && !job.wasKilled) {
        assign(worker, {.variant = job.variant, .wasKilled = true});
        continue;
      }
      const bool died = failure.kind == FailureKind::Crash || failure.kind == FailureKind::Timeout;
      build.failure.emplace(failure.kind,
                            concat(died && !llvm::StringRef(failure.what()).starts_with("ptxas")
                                       ? "the compiler "
                                       : "",
                                   failure.what()));
      build.seconds = secondsSince(job.started);
    }
    feed(worker);
  }
  return builds;
}

} // namespace lowtune
