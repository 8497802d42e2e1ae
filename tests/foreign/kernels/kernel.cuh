#pragma once

#include <cstdint>

#define KERNEL extern "C" __global__ void

constexpr unsigned allLanes = 0xffffffff;

__device__ inline int threadInGrid() { return blockIdx.x * blockDim.x + threadIdx.x; }

/// A kernel in which each thread stores an expression of its elements a, b and c of three arrays.
#define MAP(name, Out, In, ...)                                                                    \
  KERNEL name(Out *out, const In *as, const In *bs, const In *cs) {                                \
    int i = threadInGrid();                                                                        \
    [[maybe_unused]] In a = as[i], b = bs[i], c = cs[i];                                           \
    out[i] = __VA_ARGS__;                                                                          \
  }
