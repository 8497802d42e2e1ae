// `lowtune db check`: looks for damage.
#include "cli/Command.h"
#include "cli/CommonFlags.h"
#include "cli/Json.h"
#include "cli/Terminal.h"
#include "lowtune/Database.h"

#include <iostream>

namespace lowtune::cli {
namespace {

class DbCheckCommand : public Command {
public:
  explicit DbCheckCommand(const Flags &flags) : Command(flags) {
    addDatabase(flags, db);
    flags.text("FILE", "", db, "The same as --db").excludes({"--db"});
    addJson();
  }

  int run() override {
    const Audit found = checkDatabase(db, terminal());
    if (json) {
      printJson(llvm::json::Object{{"ok", found.problems.empty()},
                                   {"problems", jsonTexts(found.problems)},
                                   {"runs", found.runs},
                                   {"unfinished_runs", found.unfinishedRuns},
                                   {"tasks", found.tasks},
                                   {"trials", found.trials}});
    } else if (found.problems.empty()) {
      std::cout << db << " is ok: runs " << found.runs << " (" << found.unfinishedRuns
                << " running or killed), tasks " << found.tasks << ", trials " << found.trials
                << ".\n";
    } else {
      std::cout << db << " is damaged; sqlite3's .recover may salvage it:\n";
      for (const std::string &problem : found.problems)
        std::cout << "  " << problem << '\n';
    }
    return found.problems.empty() ? 0 : 1;
  }

private:
  std::string db = defaultDatabase;
};

} // namespace

std::unique_ptr<Command> makeDbCheckCommand(const Flags &flags) {
  return std::make_unique<DbCheckCommand>(flags);
}

} // namespace lowtune::cli
