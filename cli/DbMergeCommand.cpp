// `lowtune db merge` and `lowtune db import`: add the runs of other databases to one.
#include "cli/Command.h"
#include "cli/CommonFlags.h"
#include "cli/Json.h"
#include "cli/Terminal.h"
#include "lowtune/Database.h"

#include <iostream>

namespace lowtune::cli {
namespace {

int show(const Added &added, const std::string &db, bool json) {
  if (json)
    printJson(llvm::json::Object{
        {"new_runs", added.runs}, {"new_tasks", added.tasks}, {"new_trials", added.trials}});
  else
    std::cout << "Added to " << db << ": runs " << added.runs << ", tasks " << added.tasks
              << ", trials " << added.trials << ".\n";
  return 0;
}

class DbMergeCommand : public Command {
public:
  explicit DbMergeCommand(const Flags &flags) : Command(flags) {
    flags.list("SOURCE", "", sources, "Databases, which are only read").required();
    flags.text("-o,--db", "PATH", db, "The database to add to or create (default lowtune.db)");
    addJson();
  }

  int run() override { return show(mergeDatabases(db, sources, terminal()), db, json); }

private:
  std::vector<std::string> sources;
  std::string db = defaultDatabase;
};

class DbImportCommand : public Command {
public:
  explicit DbImportCommand(const Flags &flags) : Command(flags) {
    flags.text("FILE", "", path, "What `db export --all` or `--winners` wrote").required();
    addDatabase(flags, db);
    addJson();
  }

  int run() override { return show(importDatabase(db, path, terminal()), db, json); }

private:
  std::string path, db = defaultDatabase;
};

} // namespace

std::unique_ptr<Command> makeDbMergeCommand(const Flags &flags) {
  return std::make_unique<DbMergeCommand>(flags);
}

std::unique_ptr<Command> makeDbImportCommand(const Flags &flags) {
  return std::make_unique<DbImportCommand>(flags);
}

} // namespace lowtune::cli
