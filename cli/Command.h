// A command reads its flags into a request, calls the library, and shows the result.
#pragma once

#include "cli/Flags.h"

namespace lowtune::cli {

class Command {
public:
  explicit Command(Flags flags) : flags(std::move(flags)) {}
  Command(const Command &) = delete;
  Command &operator=(const Command &) = delete;
  virtual ~Command() = default;

  /// After the parsing. Gives the exit status.
  virtual int run() = 0;

  const Flags flags;

protected:
  Flags::Flag addJson() { return flags.toggle("--json", json, "Print one JSON object"); }

  bool json = false;
};

/// Each adds its flags.
std::unique_ptr<Command> makeTuneCommand(const Flags &flags);
std::unique_ptr<Command> makeSpaceCommand(const Flags &flags);
std::unique_ptr<Command> makeBestCommand(const Flags &flags);
std::unique_ptr<Command> makeCompareCommand(const Flags &flags);
std::unique_ptr<Command> makeRunCommand(const Flags &flags);
std::unique_ptr<Command> makeProfileCommand(const Flags &flags);
std::unique_ptr<Command> makeEmitCommand(const Flags &flags);
std::unique_ptr<Command> makeReproduceCommand(const Flags &flags);
std::unique_ptr<Command> makeRecheckCommand(const Flags &flags);
std::unique_ptr<Command> makeReportCommand(const Flags &flags);
std::unique_ptr<Command> makeReplayCommand(const Flags &flags);
std::unique_ptr<Command> makeSubmitCommand(const Flags &flags);
std::unique_ptr<Command> makeDbMergeCommand(const Flags &flags);
std::unique_ptr<Command> makeDbImportCommand(const Flags &flags);
std::unique_ptr<Command> makeDbCheckCommand(const Flags &flags);
std::unique_ptr<Command> makeDbPruneCommand(const Flags &flags);
std::unique_ptr<Command> makeDbExportCommand(const Flags &flags);
std::unique_ptr<Command> makeDoctorCommand(const Flags &flags);

} // namespace lowtune::cli
