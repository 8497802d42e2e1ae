// Builds the winners of one side again, from the inputs that its database keeps, and checks them.
#pragma once

#include "api/ProgramCheck.h"
#include "api/compare/Side.h"

namespace lowtune {

/// Code that is built, and can be checked and then timed.
struct Contender {
  Artifact artifact;
  /// Both throw VariantFailure for a fault of the artifact, and else std::runtime_error.
  std::function<void(const Artifact &)> check;
  std::function<Timing(const Artifact &, const TimingPolicy &)> time;
};

/// One machine. Sides that share it share their imports, builds and test data.
class Workshop {
public:
  /// Throws InputError where code for the setup cannot run here.
  Workshop(const Setup &setup, const CompareRequest &request, Frontend &frontend,
           Builders &builders);

  Setup setup() { return setupOf(bench); }
  /// Throws InputError where the input is not stored, or no longer loads.
  const Program &import(const Side &side, const ProgramEntry &entry);

  // These throw std::runtime_error, with the reason.
  /// A program that has the task must have been imported.
  Contender build(const Side &side, const TaskEntry &entry);
  Contender build(const Side &side, const ProgramEntry &entry);

private:
  struct Imported {
    Source source;
    std::string fileHash;
    Precision precision;
    Program program;
  };

  const Target &target() const { return bench.machine().target; }
  Choice winnerOf(const Side &side, const Task &task) const;
  std::vector<Choice> defaultsOf(const Program &program) const;
  /// Gives each choice its artifact.
  void compile(std::span<const Task> tasks, std::span<Choice> choices);
  WorkerEvaluator &preparedFor(const Task &task);

  Frontend &frontend;
  Builders &builders;
  Bench bench;
  AsWrittenTimer asWritten{frontend, bench, std::nullopt, [] { return 0.0; }};
  std::deque<Imported> imports;
  std::map<std::string, const Task *> tasksByKey;
  std::map<std::string, WorkerEvaluator> evaluators;
  std::map<const Program *, ProgramCheck> checks;
  std::map<std::pair<std::string, std::string>, Artifact> artifacts; ///< By key and config.
};

} // namespace lowtune
