#include "core/schedule/Family.h"

namespace lowtune {

std::unique_ptr<Family> makeCpuSeparable(const Problem &) { return nullptr; }

} // namespace lowtune
