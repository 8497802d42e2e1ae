#include "core/schedule/Family.h"

#include "core/Error.h"

namespace lowtune {

std::optional<std::string> firstExceeded(std::initializer_list<Limit> limits) {
  for (const auto &[what, value, limit] : limits)
    if (value > limit)
      return concat(what, ": ", value, ", and the limit is ", limit);
  return std::nullopt;
}

} // namespace lowtune
