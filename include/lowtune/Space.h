// The tasks of a program, and the ways in which each can be lowered.
#pragma once

#include "lowtune/Common.h"
#include "lowtune/values/KnobValue.h"

#pragma GCC visibility push(default)
namespace lowtune {

struct SpaceRequest {
  Source source;
  Precision precision = Precision::Default;
  MachineOptions machine = {};
  std::string db = defaultDatabase; ///< Says which alternatives apply.
};

struct KnobInfo {
  std::string name;
  std::vector<KnobValue> values;
  KnobValue defaultValue;
  std::string family; ///< The value of `schedule` that it belongs to; empty if it serves all.
};

struct TaskSpace {
  TaskInfo task;
  std::vector<LoopVerdict> loops;
  std::vector<KnobInfo> knobs;
  double size = 0;           ///< Legal configs, estimated from a sample.
  std::string defaultConfig; ///< Empty where a recipe has no legal config.
  std::vector<Exclusion> exclusions = {};
};

struct SpaceResult {
  std::string function, target;
  std::vector<TaskSpace> tasks;
  std::string alternatives = {};               ///< That give these tasks.
  std::vector<KnobInfo> alternativeKnobs = {}; ///< Those that would give others.
};

SpaceResult describeSpace(const SpaceRequest &request, const Control &control = {});

} // namespace lowtune
#pragma GCC visibility pop
