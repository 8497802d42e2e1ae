// From phases to launches. A loop with a parallel phase inside it becomes a host loop; the other
// loops and phases join into as few kernels as they can.
//
//   for k { A; B; parallel C }; for t { D }      =>      host for k { kernel { A; B }; kernel { C }
//   }
//                                                        kernel { for t { D } }
#pragma once

#include "core/polyhedral/Tiler.h"

namespace lowtune::polyhedral {

/// `kernelOf` gives a phase's kernel without its outer loops. Those of phases that are not parallel
/// must have no blocks, and the same threads.
std::vector<ir::ScheduledKernel>
kernelsOf(llvm::ArrayRef<Phase> phases,
          llvm::function_ref<ir::ScheduledKernel(const Phase &)> kernelOf);

} // namespace lowtune::polyhedral
