// `lowtune run`: executes a program on arrays from files.
#include "cli/Command.h"
#include "cli/CommonFlags.h"
#include "cli/Json.h"
#include "cli/Terminal.h"
#include "lowtune/Run.h"

#include <iostream>

namespace lowtune::cli {
namespace {

class RunCommand : public Command {
public:
  explicit RunCommand(const Flags &flags) : Command(flags) {
    addFile(flags, request.source.path).required();
    flags.addMany("--input", "A.npy",
                  "One array for each argument, in order; a scalar is a 0-d array",
                  [this](const std::string &path) { request.inputs.emplace_back(path); });
    flags.text("--output-dir", "DIR", request.outputFolder, "Gets resultI.npy and argI.npy")
        .required();
    addBuild(flags, request);
    addJson();
  }

  int run() override {
    const RunResult result = lowtune::run(request, terminal());
    if (json)
      printJson(llvm::json::Object{{"target", result.target},
                                   {"emulated", result.emulated},
                                   {"alternatives", jsonTextOrNull(result.alternatives)},
                                   {"tasks", toJson(result.tasks)},
                                   {"outputs", jsonTexts(result.outputs)}});
    else
      for (const std::string &path : result.outputs)
        std::cout << path << '\n';
    return 0;
  }

private:
  RunRequest request;
};

} // namespace

std::unique_ptr<Command> makeRunCommand(const Flags &flags) {
  return std::make_unique<RunCommand>(flags);
}

} // namespace lowtune::cli
