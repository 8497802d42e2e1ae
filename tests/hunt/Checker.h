// Chooses the variants of one program that a hunt builds, and has them judged.
#pragma once

#include "tests/hunt/Judge.h"

#include <ostream>

namespace lowtune {

/// The checks throw at the first fault. Before a variant is built, `log` gets the options with
/// which `lowtune run` or `emit` builds it again, so its last line names the one at fault.
class Checker {
public:
  Checker(Program program, bool isExact, std::uint64_t seed, std::ostream &log);

  /// On one CPU level and one emulated GPU: a random config of each family that fits a task, and
  /// now and then the default. Then likewise under some of the alternatives that give other tasks.
  void checkVariants();
  /// One random config of a family for tensor cores, on the last task.
  void checkFamily(const std::string &family);

private:
  Target drawTarget(TargetKind kind);
  std::vector<std::string> drawConfigs(const Task &task, const Target &target);
  void checkPartition(const Program &partition, const Target &target);
  void logVariant(const Program &partition, const Target &target,
                  const std::vector<std::string> &configs);
  const Artifact &checkedTask(const Task &task, const Target &target, const std::string &config);

  Program program;
  bool isExact;
  std::uint64_t seed;
  std::ostream &log;
  std::mt19937_64 random{seed};
  std::optional<Judge> programJudge;
  std::map<std::string, Judge> taskJudges; ///< By key.
  /// The configs that passed, by the task's key and the target.
  std::map<std::pair<std::string, TargetKind>, std::map<std::string, Artifact>> passed;
};

} // namespace lowtune
