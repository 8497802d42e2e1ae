// `lowtune submit`: sends an experiment to Slurm, as an array of shards and a job that merges them.
#include "cli/Command.h"
#include "cli/CommonFlags.h"
#include "cli/Json.h"
#include "cli/Terminal.h"
#include "lowtune/Experiment.h"

#include <iostream>

namespace lowtune::cli {
namespace {

class SubmitCommand : public Command {
public:
  explicit SubmitCommand(const Flags &flags) : Command(flags) {
    SlurmOptions &slurm = request.experiment.slurm;
    flags.text("EXPERIMENT", "", path, "An experiment file; the options override it")
        .notEmpty()
        .required();
    flags.count("--shards", slurm.shards, mostShards,
                "Jobs in the array (default 8, or one for each task)");
    flags
        .addMany("--sbatch", "OPTION",
                 "An option for sbatch, as in --sbatch=--partition=gpu; repeatable",
                 [&slurm](const std::string &option) { slurm.sbatch.push_back(option); })
        .oneAtATime();
    flags.text("--work-dir", "DIR", request.workFolder,
               "Gets a folder of scripts, logs and shards (default: DB.jobs)");
    flags.toggle("--dry-run", request.dryRun,
                 "Write the folder and print the sbatch commands, but submit nothing");
    addTuning(flags, request.experiment.tune);
    addJson();
  }

  int run() override {
    request.experiment = readExperiment(path);
    overrideExperiment(flags, request.experiment.tune);
    const SubmitResult result = submit(request, terminal());
    if (json)
      printJson(llvm::json::Object{{"array_job", result.arrayJob},
                                   {"merge_job", result.mergeJob},
                                   {"shards", result.shards},
                                   {"folder", jsonText(result.folder)},
                                   {"db", jsonText(result.db)}});
    else if (request.dryRun)
      std::cout << result.arrayCommand << '\n' << result.mergeCommand << '\n';
    else
      std::cout << "Job " << *result.arrayJob << " tunes " << result.tasks << " tasks in "
                << result.shards << " shards, and job " << *result.mergeJob
                << " then merges them into " << result.db << ".\nThe logs are in " << result.folder
                << ".\n";
    return 0;
  }

private:
  SubmitRequest request;
  std::string path;
};

} // namespace

std::unique_ptr<Command> makeSubmitCommand(const Flags &flags) {
  return std::make_unique<SubmitCommand>(flags);
}

} // namespace lowtune::cli
