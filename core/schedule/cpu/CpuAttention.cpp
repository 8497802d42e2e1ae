#include "core/schedule/Family.h"

namespace lowtune {

std::unique_ptr<Family> makeCpuAttention(const Problem &) { return nullptr; }

} // namespace lowtune
