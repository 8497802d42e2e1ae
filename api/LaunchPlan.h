// An artifact's launch plan for those who load its PTX or cubin themselves.
#pragma once

#include "core/Artifact.h"

#include "llvm/Support/JSON.h"

namespace lowtune {

struct LaunchPlan {
  llvm::json::Object json;
  /// The contents of all constant and state buffers; each buffer's `data_offset` points into it.
  std::string data;
};

LaunchPlan exportPlan(const Artifact &artifact);

} // namespace lowtune
