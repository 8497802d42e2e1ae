#include "kernel.cuh"

#include <cuda/atomic>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

using u64 = unsigned long long;

/// Each thread applies the operation to *cell with its value, and keeps what it found there. The
/// second kernel does so in shared memory, with one block.
#define ATOMIC(name, T, ...)                                                                       \
  KERNEL global_##name(T *cell, T *found, const T *values) {                                       \
    T value = values[threadInGrid()];                                                              \
    found[threadInGrid()] = __VA_ARGS__;                                                           \
  }                                                                                                \
  KERNEL shared_##name(T *global, T *found, const T *values) {                                     \
    __shared__ T cell[1];                                                                          \
    if (threadIdx.x == 0)                                                                          \
      *cell = *global;                                                                             \
    __syncthreads();                                                                               \
    T value = values[threadIdx.x];                                                                 \
    found[threadIdx.x] = __VA_ARGS__;                                                              \
    __syncthreads();                                                                               \
    if (threadIdx.x == 0)                                                                          \
      *global = *cell;                                                                             \
  }

/// The usual loop, which starts with a plain read.
template <class T>
__device__ T multiplyByCas(T *cell, T value) {
  T seen = *cell, assumed;
  do {
    assumed = seen;
    seen = atomicCAS(cell, assumed, T(assumed * value));
  } while (seen != assumed);
  return seen;
}

ATOMIC(add_i32, int, atomicAdd(cell, value))
ATOMIC(add_u64, u64, atomicAdd(cell, value))
ATOMIC(add_f16, half, atomicAdd(cell, value))
ATOMIC(add_f32, float, atomicAdd(cell, value))
ATOMIC(add_f64, double, atomicAdd(cell, value))
ATOMIC(add_f16x2, half2, atomicAdd(cell, value))
ATOMIC(add_bf16x2, nv_bfloat162, atomicAdd(cell, value))
ATOMIC(sub_i32, int, atomicSub_block(cell, value))
ATOMIC(min_i32, int, atomicMin(cell, value))
ATOMIC(min_u32, unsigned, atomicMin_system(cell, value))
ATOMIC(min_i64, long long, atomicMin(cell, value))
ATOMIC(max_i32, int, atomicMax(cell, value))
ATOMIC(max_u64, u64, atomicMax(cell, value))
ATOMIC(and_u32, unsigned, atomicAnd(cell, value))
ATOMIC(or_u64, u64, atomicOr(cell, value))
ATOMIC(xor_u32, unsigned, atomicXor(cell, value))
ATOMIC(inc_u32, unsigned, atomicInc(cell, value))
ATOMIC(dec_u32, unsigned, atomicDec(cell, value))
ATOMIC(exch_f32, float, atomicExch(cell, value))
ATOMIC(exch_u64, u64, atomicExch(cell, value))
ATOMIC(mul_u16, unsigned short, multiplyByCas(cell, value))
ATOMIC(mul_u32, unsigned, multiplyByCas(cell, value))
ATOMIC(mul_u64, u64, multiplyByCas(cell, value))
ATOMIC(add_u32, unsigned,
       cuda::atomic_ref<unsigned, cuda::thread_scope_device>(*cell).fetch_add(value))

#if __CUDA_ARCH__ >= 900
KERNEL add_vectors(float4 *total, float4 *found, const float4 *x) {
  found[threadIdx.x] = atomicAdd(total, x[threadIdx.x]);
}
#endif

KERNEL histogram(unsigned *counts, const uint8_t *bytes, int n) {
  __shared__ unsigned ofBlock[256];
  for (int i = threadIdx.x; i < 256; i += blockDim.x)
    ofBlock[i] = 0;
  __syncthreads();
  for (int i = threadInGrid(); i < n; i += gridDim.x * blockDim.x)
    atomicAdd(&ofBlock[bytes[i]], 1);
  __syncthreads();
  for (int i = threadIdx.x; i < 256; i += blockDim.x)
    atomicAdd(&counts[i], ofBlock[i]);
}

KERNEL sum_under_spin_lock(int *total, int *lock, const int *x) {
  while (atomicCAS(lock, 0, 1) != 0)
    __nanosleep(20);
  __threadfence();
  *total += x[threadInGrid()];
  __threadfence();
  atomicExch(lock, 0);
}

/// The first warp waits for the last thread's message.
KERNEL pass_message(int *received, int *message, int *ready, int value) {
  cuda::atomic_ref<int, cuda::thread_scope_block> flag(*ready);
  if (threadIdx.x == blockDim.x - 1) {
    *message = value;
    flag.store(1, cuda::memory_order_release);
  } else if (threadIdx.x < 32) {
    while (!flag.load(cuda::memory_order_acquire)) {
    }
    received[threadIdx.x] = *message;
  }
}

__device__ unsigned blocksDone;

/// Each block is a warp. The one that finishes last adds up the sums of all.
KERNEL sum_in_last_block(int *total, int *ofBlock, const int *x) {
  __shared__ bool isLast;
  int sum = __reduce_add_sync(allLanes, x[threadInGrid()]);
  if (threadIdx.x == 0) {
    ofBlock[blockIdx.x] = sum;
    __threadfence();
    isLast = atomicInc(&blocksDone, gridDim.x - 1) == gridDim.x - 1;
  }
  __syncthreads();
  if (!isLast)
    return;
  sum = __reduce_add_sync(allLanes, threadIdx.x < gridDim.x ? __ldcg(&ofBlock[threadIdx.x]) : 0);
  if (threadIdx.x == 0)
    *total = sum;
}
