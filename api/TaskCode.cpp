#include "api/TaskCode.h"

#include "api/Requests.h"
#include "core/Compiler.h"

#include "llvm/ADT/STLExtras.h"

namespace lowtune {

void TaskCode::add(const Task &task, const std::string &config, const Artifact &artifact) {
  artifacts.try_emplace({task.key, config}, artifact);
}

Artifact TaskCode::build(const Program &program, Configs configs) {
  std::vector<Variant> missing;
  for (const Task &task : program.tasks)
    if (!artifacts.contains({task.key, configs[task.key]}))
      missing.push_back({task, target, configs[task.key]});
  builders.start(missing);
  std::vector<Build> builds = builders.finish();
  for (auto [variant, build] : llvm::zip_equal(missing, builds)) {
    if (!build.artifact)
      throw VariantFailure(build.failure->kind, concat(nameOf(variant.task), " does not compile: ",
                                                       build.failure->what()));
    artifacts.try_emplace({variant.task.key, variant.config}, std::move(*build.artifact));
  }
  std::vector<Artifact> tasks;
  tasks.reserve(program.tasks.size());
  for (const Task &task : program.tasks)
    tasks.push_back(of(task, configs[task.key]));
  return assemble(program, target, tasks);
}

} // namespace lowtune
