// Runs a GPU artifact's PTX on the host, checks it as it goes, and estimates its time.
#pragma once

#include "measure/Runner.h"
#include "measure/emulator/Counts.h"

namespace lowtune {

/// A fault in a kernel is a VariantFailure of the kind WrongResult, a launch past the device's
/// limits one of the kind Illegal, and an instruction that the emulator lacks one of the kind
/// CompileError. The emulator stays usable after each.
std::unique_ptr<Runner> makeEmulator(int sm);

/// One kernel's share of one execution of a plan.
struct KernelProfile {
  std::int64_t launches = 0;
  Counts counts;     ///< Of all its launches together.
  double micros = 0; ///< An estimate, likewise.
};

/// What the emulator's `time` adds up, in the order of Artifact::kernels.
std::vector<KernelProfile> profileKernels(const Artifact &artifact, const HostBuffers &buffers);

} // namespace lowtune
