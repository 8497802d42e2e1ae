// Tells a spreadsheet's sums and averages from configs.
//
//   tile,unroll,time_ms
//   16,1,3.5
//   max,2,1.5      a config: 1.5 is not the largest of the other times
//   Average,,2.5   no config
#pragma once

#include "search/Recording.h"

namespace lowtune {

/// Their positions among the recording's configs, in order.
std::vector<std::size_t> findSummaryRows(const Recording &recording);

} // namespace lowtune
