#include "core/schedule/Family.h"

namespace lowtune {

std::unique_ptr<Family> makeGpuAttention(const Problem &) { return nullptr; }

} // namespace lowtune
