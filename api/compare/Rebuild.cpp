#include "api/compare/Rebuild.h"

#include "api/Requests.h"
#include "core/Identity.h"
#include "core/Shell.h"
#include "lowtune/Text.h"

#include "llvm/ADT/STLExtras.h"

namespace lowtune {
namespace {

constexpr std::uint64_t seed = 0;

Machine machineFor(const Setup &setup, const MachineOptions &options) {
  const bool isCpu = kindOfTarget(setup.target) == TargetKind::Cpu;
  return chooseMachine({.target = setup.target,
                        .emulate = setup.estimated,
                        .threads = isCpu ? std::optional(setup.threads) : std::nullopt,
                        .timer = options.timer,
                        .devices = isCpu ? std::nullopt : options.devices},
                       Need::Execution);
}

std::string recheckAdvice(const Side &side) {
  return concat("; `lowtune recheck --db ", shellWord(side.db), "` brings the winners up to date");
}

} // namespace

Workshop::Workshop(const Setup &setup, const CompareRequest &request, Frontend &frontend,
                   Builders &builders)
    : frontend(frontend), builders(builders), bench(machineFor(setup, request.machine)) {}

const Program &Workshop::import(const Side &side, const ProgramEntry &entry) try {
  Source source = entry.source;
  source.path.clear(); // The same file in another checkout is imported once.
  for (const Imported &known : imports)
    if (known.fileHash == entry.fileHash && known.precision == entry.precision &&
        known.source == source)
      return known.program;
  Source whole = entry.source;
  whole.contents = Database(side.db, Database::Access::Read).file(entry.fileHash);
  imports.push_back({std::move(source), entry.fileHash, entry.precision,
                     frontend.load(std::move(whole), entry.precision, seed)});
  for (const Task &task : imports.back().program.tasks)
    tasksByKey.emplace(task.key, &task);
  return imports.back().program;
} catch (const InputError &error) {
  throw InputError(concat("--retime cannot build ", entry.source.label(), ": ", error.what()));
}

Choice Workshop::winnerOf(const Side &side, const Task &task) const {
  const auto entry = side.tasks.find(task.key);
  if (entry == side.tasks.end())
    throw std::runtime_error(concat(nameOf(task), " has no winner; `lowtune tune` finds one"));
  const Winner &winner = entry->second.winner;
  const Space space = usableSpaceOf(task, target());
  try {
    if (const auto why = space.whyIllegal(space.parse(winner.config)))
      throw InputError(*why);
  } catch (const InputError &error) {
    throw std::runtime_error(concat("the winner of task ", shortKey(task.key),
                                    " does not fit this lowtune or this machine: ", error.what(),
                                    recheckAdvice(side)));
  }
  return {winner.config, winner.codeHash};
}

std::vector<Choice> Workshop::defaultsOf(const Program &program) const {
  std::vector<Choice> choices;
  for (const Task &task : program.tasks) {
    const Space space = usableSpaceOf(task, target());
    choices.push_back({space.print(space.defaultConfig()), ""});
  }
  return choices;
}

void Workshop::compile(std::span<const Task> tasks, std::span<Choice> choices) {
  std::vector<Variant> variants;
  for (auto [task, choice] : llvm::zip_equal(tasks, choices))
    if (!artifacts.contains({task.key, choice.config}))
      variants.push_back({task, target(), choice.config});
  builders.start(variants);
  std::vector<Build> builds = builders.finish();
  for (auto [variant, build] : llvm::zip_equal(variants, builds)) {
    if (!build.artifact)
      throw std::runtime_error(concat(nameOf(variant.task), " does not compile with ",
                                      variant.config, ": ", build.failure->what()));
    artifacts.emplace(std::pair(variant.task.key, variant.config), std::move(*build.artifact));
  }
  for (auto [task, choice] : llvm::zip_equal(tasks, choices)) {
    choice.built = &artifacts.at({task.key, choice.config});
    if (!choice.timedCode.empty() && choice.timedCode != codeHash(*choice.built))
      noticeOnce("some winners now compile to other code than when they were tuned; --retime "
                 "compares what this lowtune makes of both sides");
    choice.timedCode.clear();
  }
}

WorkerEvaluator &Workshop::preparedFor(const Task &task) {
  auto reference = [this, &task] { return frontend.reference(task, target()); };
  WorkerEvaluator &evaluator =
      evaluators.try_emplace(task.key, task, builders, bench, reference, seed).first->second;
  evaluator.prepare();
  return evaluator;
}

Contender Workshop::build(const Side &side, const TaskEntry &entry) {
  const auto known = tasksByKey.find(entry.winner.taskKey);
  if (known == tasksByKey.end())
    throw std::runtime_error("this lowtune makes other tasks of the program" + recheckAdvice(side));
  const Task &task = *known->second;
  Choice choice = winnerOf(side, task);
  compile({&task, 1}, {&choice, 1});
  return {*choice.built,
          [this, &task](const Artifact &artifact) { preparedFor(task).check(artifact); },
          [this, &task](const Artifact &artifact, const TimingPolicy &policy) {
            return preparedFor(task).time(artifact, policy);
          }};
}

Contender Workshop::build(const Side &side, const ProgramEntry &entry) {
  const Program &program = import(side, entry);
  std::vector<Choice> choices;
  choices.reserve(program.tasks.size());
  for (const Task &task : program.tasks)
    choices.push_back(winnerOf(side, task));
  // As `emit` does.
  if (const std::optional<Assembly> &whole = entry.assembly;
      whole && whole->comparison && whole->comparison->verdict == Comparison::Verdict::Slower &&
      whole->key == assemblyKey(program, configsOf(choices)))
    choices = defaultsOf(program);
  compile(program.tasks, choices);

  ProgramCheck &whole =
      checks
          .try_emplace(&program, entry.source.label(), program, std::vector<const TaskSearch *>(),
                       ProgramCheck::Tools{frontend, builders, bench, asWritten}, seed,
                       std::nullopt)
          .first->second;
  auto check = [this, &whole, &program, choices](const Artifact &artifact) {
    const Assembly::Check outcome = whole.checkBuilt(
        artifact, [&] { return buildProgram(builders, program, target(), defaultsOf(program)); });
    if (outcome == Assembly::Check::Failed)
      throw VariantFailure(FailureKind::WrongResult, "the whole program gives other results");
    if (outcome == Assembly::Check::Skipped)
      for (auto [task, choice] : llvm::zip_equal(program.tasks, choices))
        preparedFor(task).check(*choice.built);
  };
  auto time = [this, &whole](const Artifact &artifact, TimingPolicy policy) {
    if (!whole.prepare())
      throw std::runtime_error("the whole program cannot be run on test data here");
    policy.asLibrary = true;
    return bench.time(artifact, policy, 4 * whole.limit());
  };
  return {buildProgram(builders, program, target(), choices), check, time};
}

} // namespace lowtune
