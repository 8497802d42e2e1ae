// What a database holds, as one HTML page and as JSON.
#pragma once

#include "lowtune/Common.h"

#pragma GCC visibility push(default)
namespace lowtune {

struct ReportRequest {
  std::string db = defaultDatabase;
  std::vector<std::int64_t> runs = {};    ///< By default, all.
  std::optional<std::string> output = {}; ///< A file for the page.
};

struct ReportResult {
  std::string page; ///< Empty where there is no run to report on.
  std::string json;
};

ReportResult makeReport(const ReportRequest &request, const Control &control = {});

} // namespace lowtune
#pragma GCC visibility pop
