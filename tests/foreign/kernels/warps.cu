// Threads that work together.
#include "kernel.cuh"

MAP(ballot, unsigned, int, __ballot_sync(allLanes, a > 0))
MAP(vote_any, int, int, __any_sync(allLanes, a > 0))
MAP(vote_all, int, int, __all_sync(allLanes, a > 0))
MAP(vote_uniform, int, int, __uni_sync(allLanes, a > 0))
MAP(match_any, unsigned, int, __match_any_sync(allLanes, a))
MAP(match_any_wide, unsigned, int, __match_any_sync(allLanes, (long long)a << 32))
MAP(match_all, unsigned, int, [&] {
  int same;
  return __match_all_sync(allLanes, a, &same) - same;
}())
MAP(redux_add, int, int, __reduce_add_sync(allLanes, a))
MAP(redux_min, int, int, __reduce_min_sync(allLanes, a))
MAP(redux_max_unsigned, unsigned, unsigned, __reduce_max_sync(allLanes, a))
MAP(redux_and, int, int, __reduce_and_sync(allLanes, a))
MAP(redux_or, int, int, __reduce_or_sync(allLanes, a))
MAP(redux_xor, int, int, __reduce_xor_sync(allLanes, a))
MAP(redux_by_parity, int, int, __reduce_add_sync(__match_any_sync(allLanes, a & 1), a))
MAP(shuffle_index, double, double, __shfl_sync(allLanes, a, 5 * i, 16))
MAP(shuffle_up, double, double, __shfl_up_sync(allLanes, a, 3, 8))
MAP(shuffle_down, double, double, __shfl_down_sync(allLanes, a, 3, 8))
MAP(shuffle_xor, double, double, __shfl_xor_sync(allLanes, a, 21))
MAP(block_count, int, int, __syncthreads_count(a > 0))
MAP(block_and, int, int, __syncthreads_and(a > 0) != 0)
MAP(block_or, int, int, __syncthreads_or(a > 0) != 0)

MAP(store_together, int, int, [&] {
  __shared__ int ofWarp[4];
  ofWarp[i / 32] = a;
  __syncthreads();
  return ofWarp[3 - i / 32];
}())

/// Keeps the positive elements, with one atomic for the lanes that happen to run together.
KERNEL compact(int *kept, int *count, const int *x) {
  int value = x[threadInGrid()];
  if (value <= 0)
    return;
  unsigned active = __activemask(), below;
  asm("mov.u32 %0, %%lanemask_lt;" : "=r"(below));
  int rank = __popc(active & below), start = 0;
  if (rank == 0)
    start = atomicAdd(count, __popc(active));
  kept[__shfl_sync(active, start, __ffs(active) - 1) + rank] = value;
}

KERNEL scan_by_shuffles(int *sums, const int *x) {
  __shared__ int ofWarp[32];
  int lane = threadIdx.x % warpSize, warp = threadIdx.x / warpSize, sum = x[threadIdx.x];
  for (int distance = 1; distance < warpSize; distance *= 2)
    if (int before = __shfl_up_sync(allLanes, sum, distance); lane >= distance)
      sum += before;
  if (lane == 31)
    ofWarp[warp] = sum;
  __syncthreads();
  for (int i = 0; i < warp; ++i)
    sum += ofWarp[i];
  sums[threadIdx.x] = sum;
}

KERNEL bitonic_sort(float *x) {
  extern __shared__ float keys[];
  unsigned i = threadIdx.x;
  keys[i] = x[i];
  for (unsigned size = 2; size <= blockDim.x; size *= 2)
    for (unsigned distance = size / 2; distance > 0; distance /= 2) {
      __syncthreads();
      unsigned j = i ^ distance;
      if (j > i && (keys[i] > keys[j]) == ((i & size) == 0)) {
        float key = keys[i];
        keys[i] = keys[j];
        keys[j] = key;
      }
    }
  __syncthreads();
  x[i] = keys[i];
}

/// A block of 32 x 8 threads for each 32 x 32 tile.
KERNEL transpose(short *y, const short *x, int rows, int columns) {
  __shared__ short tile[32][33];
  int top = blockIdx.y * 32, left = blockIdx.x * 32, j = threadIdx.x;
  for (int i = threadIdx.y; i < 32; i += 8)
    if (top + i < rows && left + j < columns)
      tile[i][j] = x[(top + i) * columns + left + j];
  __syncthreads();
  for (int i = threadIdx.y; i < 32; i += 8)
    if (left + i < columns && top + j < rows)
      y[(left + i) * rows + top + j] = tile[j][i];
}

/// The first warp hands rows of 32 to the second, which reverses them. Any others leave at once.
KERNEL producer_and_consumer(int *y, const int *x, int rows) {
  __shared__ int row[32];
  int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  for (int i = 0; i < rows; ++i)
    if (warp == 0) {
      row[lane] = x[i * 32 + lane];
      asm volatile("bar.arrive 1, 64;\n bar.sync 2, 64;" ::: "memory");
    } else if (warp == 1) {
      asm volatile("bar.sync 1, 64;" ::: "memory");
      y[i * 32 + lane] = row[31 - lane];
      asm volatile("bar.arrive 2, 64;" ::: "memory");
    }
}

template <bool synchronises>
__device__ void sumInVolatile(int *total, const int *x) {
  __shared__ volatile int partial[32];
  partial[threadIdx.x] = x[threadIdx.x];
  for (int half = 16; half > 0; half /= 2) {
    if (synchronises)
      __syncwarp();
    if (threadIdx.x < half)
      partial[threadIdx.x] = partial[threadIdx.x] + partial[threadIdx.x + half];
  }
  if (threadIdx.x == 0)
    *total = partial[0];
}

KERNEL volatile_sum(int *total, const int *x) { sumInVolatile<true>(total, x); }
/// Counts on lanes running in step, which they need not since Volta.
KERNEL volatile_sum_in_step(int *total, const int *x) { sumInVolatile<false>(total, x); }
