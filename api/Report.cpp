#include "lowtune/Report.h"

#include "api/Files.h"
#include "api/Requests.h"
#include "core/Json.h"
#include "report/Json.h"
#include "report/page/Page.h"

#include <filesystem>

namespace lowtune {

ReportResult makeReport(const ReportRequest &request, const Control &control) {
  const ApiCall call(control);
  if (request.output)
    checkOutputPath(*request.output, request.db);
  const std::vector<report::Section> sections = report::analyze(Survey(request.db, request.runs));
  ReportResult result{.json = formatJson(report::toJson(sections))};
  if (sections.empty()) {
    note(request.db + " has no run to report on; `lowtune tune FILE` makes one");
    return result;
  }
  result.page = report::renderPage(sections, std::filesystem::path(request.db).filename());
  if (request.output) {
    writeFile(*request.output, result.page);
    note("wrote " + *request.output);
  }
  return result;
}

} // namespace lowtune
