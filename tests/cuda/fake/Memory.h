// The memory of the fake driver's GPUs. They share one address space, as real ones do.
#pragma once

#include "measure/emulator/DeviceMemory.h"
#include "tests/cuda/fake/Device.h"

namespace lowtune::fake {

inline constexpr std::size_t memoryBytes = std::size_t{8} << 30;

emulator::DeviceMemory &deviceMemory();

/// Where kernels find what lies at this address of pinned or managed memory; any other as it is.
Address mapped(Address address);
/// Whether the address lies in memory of another GPU than the context's.
bool isOnAnotherGpu(Address address, const Context &context);

void freeMemoryOf(const Context &context);

} // namespace lowtune::fake
