// Assembles many forms of a program, and compiles what they share only once.
#pragma once

#include "measure/Builders.h"

namespace lowtune {

/// By the key of a task.
using Configs = std::map<std::string, std::string>;

class TaskCode {
public:
  TaskCode(Builders &builders, const Target &target) : builders(builders), target(target) {}

  /// Code that has been compiled elsewhere.
  void add(const Task &task, const std::string &config, const Artifact &artifact);
  /// A task without a config takes its default. Throws VariantFailure, which names the task.
  Artifact build(const Program &program, Configs configs);
  /// Of a task in a program that has been built.
  const Artifact &of(const Task &task, const std::string &config) const {
    return artifacts.at({task.key, config});
  }

private:
  Builders &builders;
  const Target &target;
  std::map<std::pair<std::string, std::string>, Artifact> artifacts; ///< By key and config.
};

} // namespace lowtune
