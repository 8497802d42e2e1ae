// `lowtune report`: what the database holds, as a page and as JSON.
#include "cli/Command.h"
#include "cli/CommonFlags.h"
#include "cli/Terminal.h"
#include "lowtune/Report.h"

#include <iostream>

namespace lowtune::cli {
namespace {

class ReportCommand : public Command {
public:
  explicit ReportCommand(const Flags &flags) : Command(flags) {
    flags.text("-o,--output", "PAGE.html", output, "The page; - for standard output");
    addDatabase(flags, request.db);
    flags
        .addMany("--run", "N", "Only these runs (default: all)",
                 [this](const std::string &id) {
                   request.runs.push_back(Flags::parseWhole("--run", id, 1, INT64_MAX));
                 })
        .separatedByCommas();
    addJson();
  }

  int run() override {
    if (!output.empty())
      request.output = outputFile(output, json);
    else if (!json)
      throw InputError("give -o PAGE.html for the page, or --json for the figures, or both");
    const ReportResult result = makeReport(request, terminal());
    if (json)
      std::cout << result.json;
    else if (!request.output)
      std::cout << result.page;
    return result.page.empty() ? 1 : 0;
  }

private:
  ReportRequest request;
  std::string output;
};

} // namespace

std::unique_ptr<Command> makeReportCommand(const Flags &flags) {
  return std::make_unique<ReportCommand>(flags);
}

} // namespace lowtune::cli
