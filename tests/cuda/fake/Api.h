// Declares the fake driver's functions, for the fake itself and for tests that play an application.
#pragma once

#include "tests/cuda/fake/Calls.h"

namespace lowtune::cuda {

extern "C" {
#define FAKE_DECLARE(unused, symbol, ...) Result symbol(__VA_ARGS__);
LOWTUNE_CUDA_CALLS(FAKE_DECLARE)
FAKE_CUDA_CALLS(FAKE_DECLARE)
FAKE_CUDA_OLDER_CALLS(FAKE_DECLARE)
#undef FAKE_DECLARE
}

} // namespace lowtune::cuda
