#include "tests/hunt/Checker.h"

#include "core/Error.h"
#include "core/Repartition.h"
#include "measure/Processor.h"

#include <set>

namespace lowtune {

Checker::Checker(Program program, bool isExact, std::uint64_t seed, std::ostream &log)
    : program(std::move(program)), isExact(isExact), seed(seed), log(log) {}

/// Half of the programs are compiled for older processors.
Target Checker::drawTarget(TargetKind kind) {
  const std::uint64_t choice = random() % 4;
  if (kind == TargetKind::Cuda)
    return gpu(std::array{75, 80, 90, 90}[choice]);
  const Target level = parseTarget(choice == 0 ? "cpu:x86-64" : "cpu:x86-64-v3", cpu.threads);
  return choice < 2 && !missingFeature(level) ? level : cpu;
}

/// One of each family. `loops` and `plain` fit every task, and so come only now and then.
std::vector<std::string> Checker::drawConfigs(const Task &task, const Target &target) {
  if (const auto known = passed.find({task.key, target.kind}); known != passed.end())
    return {known->second.begin()->first};
  const Space space = spaceOf(task, target);
  std::vector<std::string> configs;
  for (const std::string &family : familiesOf(space)) {
    const int rarity = family == "plain" ? 6 : family == "loops" ? 3 : 1;
    if (random() % rarity != 0)
      continue;
    if (const std::optional<std::string> config = sampleFamily(space, family, random))
      configs.push_back(*config);
  }
  if (configs.empty() || random() % 3 == 0)
    configs.push_back(space.print(space.defaultConfig()));
  return configs;
}

void Checker::logVariant(const Program &partition, const Target &target,
                         const std::vector<std::string> &configs) {
  log << "// --target " << target.name();
  if (!target.isCuda())
    log << " --threads " << target.threads;
  if (!partition.partition.empty())
    log << " --alternatives " << partition.partition;
  for (std::size_t t = 0; t < configs.size(); ++t)
    log << " --variant " << partition.tasks[t].key.substr(0, 8) << ':' << configs[t];
  log << '\n' << std::flush;
}

const Artifact &Checker::checkedTask(const Task &task, const Target &target,
                                     const std::string &config) try {
  std::map<std::string, Artifact> &known = passed[{task.key, target.kind}];
  if (!known.contains(config)) {
    Artifact artifact = compileTask(task, target, config);
    Judge &judge = taskJudges.try_emplace(task.key, task, seed).first->second;
    if (const auto fault = judge.findFault(artifact))
      throw std::runtime_error(*fault);
    known.emplace(config, std::move(artifact));
  }
  return known.at(config);
} catch (const std::exception &error) {
  throw std::runtime_error(concat("task ", task.key.substr(0, 8), ": ", error.what()));
}

void Checker::checkPartition(const Program &partition, const Target &target) {
  for (const std::vector<LoopVerdict> &loops : partition.loops)
    for (const LoopVerdict &loop : loops)
      if (loop.kind == LoopVerdict::Kind::Sequential &&
          (loop.reason.empty() || loop.location.empty()))
        throw std::runtime_error("a sequential loop lacks its reason or its place: " +
                                 loop.location);
  if (lacksLibdevice(partition, target))
    return;
  std::vector<std::vector<std::string>> drawn;
  std::size_t rounds = 1;
  for (const Task &task : partition.tasks)
    rounds = std::max(rounds, drawn.emplace_back(drawConfigs(task, target)).size());
  for (std::size_t round = 0; round < rounds; ++round) {
    std::vector<std::string> configs;
    configs.reserve(drawn.size());
    for (const std::vector<std::string> &own : drawn)
      configs.push_back(own[round % own.size()]);
    logVariant(partition, target, configs);
    std::vector<Artifact> tasks;
    tasks.reserve(configs.size());
    for (const Task &task : partition.tasks)
      tasks.push_back(checkedTask(task, target, configs[tasks.size()]));
    if (const auto fault = programJudge->findFault(assemble(partition, target, tasks)))
      throw std::runtime_error(*fault);
  }
}

void Checker::checkVariants() {
  programJudge.emplace(program, isExact, seed);
  const std::array targets{drawTarget(TargetKind::Cpu), drawTarget(TargetKind::Cuda)};
  for (const Target &target : targets)
    checkPartition(program, target);
  if (program.tasks.empty())
    return;
  const Original original{program.original, program.signature, program.tasks.front().precision};
  std::set<std::string> seen{partitionKey(program)};
  for (const char *line : {"own_loops=all", random() % 2 ? "own_loops=none" : "as_written=yes"}) {
    log << "// --alternatives " << line << '\n' << std::flush;
    const Program other = repartition(original, line);
    if (!seen.insert(partitionKey(other)).second)
      continue;
    // Only owned loops are for families that differ much between the targets.
    const std::size_t first = random() % 2;
    checkPartition(other, targets[first]);
    if (line == std::string_view("own_loops=all"))
      checkPartition(other, targets[1 - first]);
  }
}

void Checker::checkFamily(const std::string &family) {
  const Task &task = program.tasks.back();
  const std::optional<std::string> config = sampleFamily(spaceOf(task, gpu(90)), family, random);
  if (!config)
    throw std::runtime_error(concat("the task has no legal config of ", family));
  log << "// --target " << gpu(90).name() << " --variant " << task.key.substr(0, 8) << ':'
      << *config << '\n'
      << std::flush;
  checkedTask(task, gpu(90), *config);
}

} // namespace lowtune
