// `lowtune db prune`: frees the space of stored input files.
#include "cli/Command.h"
#include "cli/CommonFlags.h"
#include "cli/Json.h"
#include "cli/Terminal.h"
#include "core/Error.h"
#include "lowtune/Database.h"

#include <iomanip>
#include <iostream>

namespace lowtune::cli {
namespace {

std::string megabytes(std::int64_t bytes) {
  return concat(std::fixed, std::setprecision(1), static_cast<double>(bytes) / 1e6, " MB");
}

class DbPruneCommand : public Command {
public:
  explicit DbPruneCommand(const Flags &flags) : Command(flags) {
    flags.toggle("--all-inputs", request.allInputs, "Drop the latest edit of each file too");
    flags.toggle("--dry-run", request.dryRun, "Only say what would go");
    addDatabase(flags, request.db);
    addJson();
  }

  int run() override {
    const Pruned pruned = pruneDatabase(request, terminal());
    if (json)
      printJson(llvm::json::Object{{"dropped_files", pruned.droppedFiles},
                                   {"kept_files", pruned.keptFiles},
                                   {"bytes_before", pruned.bytesBefore},
                                   {"bytes_after", pruned.bytesAfter}});
    else
      std::cout << (request.dryRun ? "Pruning would take " : "Pruned ") << request.db << " from "
                << megabytes(pruned.bytesBefore) << " to " << megabytes(pruned.bytesAfter)
                << ": input files dropped " << pruned.droppedFiles << ", kept " << pruned.keptFiles
                << ". All trials and winners stay.\n";
    return 0;
  }

private:
  PruneRequest request;
};

} // namespace

std::unique_ptr<Command> makeDbPruneCommand(const Flags &flags) {
  return std::make_unique<DbPruneCommand>(flags);
}

} // namespace lowtune::cli
