#include "lowtune/Profile.h"

#include "api/CallProfiler.h"
#include "api/Partitions.h"
#include "api/Requests.h"
#include "api/Samples.h"
#include "api/Tryouts.h"
#include "core/Memory.h"
#include "search/WorkerEvaluator.h"

#include <filesystem>

namespace lowtune {
namespace {

CallProfile takeProfile(const Source &source, const SampledProgram &loaded,
                        const Artifact &artifact, Bench &bench) try {
  constexpr TimingPolicy timing{.minSamples = 5, .maxSamples = 200, .seconds = 1};
  // Test data may keep a loop from ending, where the user's own would not.
  const Seconds limit =
      loaded.samples ? noLimit
                     : 4 * executionLimit(operationsOf(loaded.program), bench.machine().emulated);
  return CallProfiler(bench).profile(loaded.program, artifact, {.samples = loaded.samples},
                                     {timing, limit});
} catch (const VariantFailure &failure) {
  throw std::runtime_error(
      concat(source.path, ": the program failed on ",
             loaded.samples ? "its inputs: " : "test data: ", failure.what(),
             loaded.samples ? "" : "\nGive it inputs with --input, or ranges with --arg"));
}

/// The report shows a program with its winners, so the profile of another variant is not stored.
bool store(const ProfileRequest &request, const SampledProgram &loaded,
           const ProfileResult &result) try {
  if (request.variants.which != VariantOptions().which)
    return false;
  const Source &source = request.source;
  const std::string path = source.contents
                               ? source.path
                               : std::filesystem::absolute(source.path).lexically_normal().string();
  const std::optional<std::int64_t> program =
      Database(request.db, Database::Access::Read)
          .findProgram(result.setup, path, loaded.program, loaded.arguments);
  if (program)
    Database(request.db, Database::Access::Write).addProfile(*program, result.profile);
  return program.has_value();
} catch (const std::runtime_error &error) {
  note(concat("the profile was not stored: ", error.what()), Note::Level::Warning);
  return false;
}

} // namespace

ProfileResult profile(const ProfileRequest &request, const Control &control) {
  const ApiCall call(control);
  const Machine machine = chooseMachine(request.machine, Need::Execution);
  Builders builders(compileJobs(request.jobs));
  Frontend frontend;
  SampledProgram loaded = loadWithSamples(frontend, request.source, request.precision, /*seed=*/0);
  loaded.program = applyPartition(frontend, std::move(loaded.program), request, machine);
  frontend.stop();
  const Program &program = loaded.program;
  if (const auto why = whyTooLarge(externalBytes(program.plan.buffers), copiesToRun))
    throw InputError(concat(request.source.path, ": its buffers ", *why, "; use smaller shapes"));
  if (hasRecipe(request.source))
    note("a recipe lowers the whole program as one task, so the profile has one row");

  Tryouts tryouts(machine, frontend, builders);
  const std::vector<Choice> choices =
      chooseVariants(request.variants, request.db, program, machine, Need::Execution, tryouts);
  const Artifact artifact = buildProgram(builders, program, machine.target, choices);
  Bench bench(machine);
  ProfileResult result{setupOf(bench), program.signature.name, taskConfigs(program, choices),
                       takeProfile(request.source, loaded, artifact, bench)};
  result.alternatives = program.partition;
  result.stored = store(request, loaded, result);
  return result;
}

} // namespace lowtune
