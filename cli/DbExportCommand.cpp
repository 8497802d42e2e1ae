// `lowtune db export`: one task's trials as a space that `replay` reads, the whole database, or its
// winners.
#include "cli/Command.h"
#include "cli/CommonFlags.h"
#include "cli/Terminal.h"
#include "lowtune/Database.h"

#include <iostream>

namespace lowtune::cli {
namespace {

class DbExportCommand : public Command {
public:
  explicit DbExportCommand(const Flags &flags) : Command(flags) {
    MachineOptions &machine = request.machine;
    flags.text("-o,--output", "PATH", output, "The file (default: standard output)");
    flags.text("--task", "KEY", request.task, "The task whose key starts with this");
    flags.count("--setup", request.setup, INT64_MAX,
                "The circumstances, by the number that is listed where several match");
    flags.text("--target", "NAME", machine.target, "Only cpu, cuda or cuda:sm_90");
    flags.toggle("--emulate", machine.emulate, "Only estimates");
    flags.count("--threads", machine.threads, mostThreads, "Only CPU trials with so many threads");
    flags.toggle("--all", all, "The whole database, as JSON Lines for `db import`")
        .excludes({"--task", "--setup", "--target", "--emulate", "--threads"});
    flags
        .toggle("--winners", winners,
                "The winners without any model, as JSON Lines for `db import`")
        .excludes({"--task", "--setup", "--target", "--emulate", "--threads", "--all"});
    addDatabase(flags, request.db);
  }

  int run() override {
    request.output = outputFile(output, json);
    const std::optional<std::string> text = exported();
    if (text && !request.output)
      std::cout << *text;
    return text ? 0 : 1;
  }

private:
  std::optional<std::string> exported() const {
    if (all)
      return exportDatabase(request.db, request.output, terminal());
    if (winners)
      return exportWinners(request.db, request.output, terminal());
    return exportTrials(request, terminal());
  }

  ExportRequest request;
  std::string output = "-";
  bool all = false, winners = false;
};

} // namespace

std::unique_ptr<Command> makeDbExportCommand(const Flags &flags) {
  return std::make_unique<DbExportCommand>(flags);
}

} // namespace lowtune::cli
