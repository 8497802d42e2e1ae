#include "core/schedule/Family.h"

namespace lowtune {

std::unique_ptr<Family> makeCpuWinograd(const Problem &) { return nullptr; }

} // namespace lowtune
