// Cooperative groups and CUB. Blocks have 128 threads.
#include "kernel.cuh"

#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cub/block/block_radix_sort.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cuda/barrier>

namespace cg = cooperative_groups;

template <int size>
__device__ auto tile() {
  return cg::tiled_partition<size>(cg::this_thread_block());
}

MAP(tile_sum, float, float, cg::reduce(tile<8>(), a, cg::plus<float>()))
MAP(tile_max, int, int, cg::reduce(tile<16>(), a, cg::greater<int>()))
MAP(tile_scan, int, int, cg::inclusive_scan(tile<32>(), a))
MAP(partition_sum, int, int,
    cg::reduce(cg::labeled_partition(tile<32>(), a & 3), a, cg::plus<int>()))

KERNEL reverse_by_async_copy(int4 *y, const int4 *x) {
  __shared__ int4 staged[128];
  cg::thread_block block = cg::this_thread_block();
  cg::memcpy_async(block, staged, x, cuda::aligned_size_t<16>(sizeof staged));
  cg::wait(block);
  y[threadIdx.x] = staged[127 - threadIdx.x];
}

template <class T, cub::BlockReduceAlgorithm algorithm>
__device__ void sum(T *total, const T *x) {
  using Reduce = cub::BlockReduce<T, 128, algorithm>;
  __shared__ typename Reduce::TempStorage storage;
  if (T sum = Reduce(storage).Sum(x[threadIdx.x]); threadIdx.x == 0)
    *total = sum;
}

template <class T, cub::BlockScanAlgorithm algorithm>
__device__ void scan(T *sums, const T *x) {
  using Scan = cub::BlockScan<T, 128, algorithm>;
  __shared__ typename Scan::TempStorage storage;
  Scan(storage).InclusiveSum(x[threadIdx.x], sums[threadIdx.x]);
}

KERNEL cub_sum_f32(float *y, const float *x) {
  sum<float, cub::BLOCK_REDUCE_WARP_REDUCTIONS>(y, x);
}
KERNEL cub_sum_f64(double *y, const double *x) { sum<double, cub::BLOCK_REDUCE_RAKING>(y, x); }
KERNEL cub_scan_i32(int *y, const int *x) { scan<int, cub::BLOCK_SCAN_RAKING>(y, x); }
KERNEL cub_scan_i64(long long *y, const long long *x) {
  scan<long long, cub::BLOCK_SCAN_WARP_SCANS>(y, x);
}

KERNEL cub_sort(float2 *x) {
  using Sort = cub::BlockRadixSort<float, 128, 2>;
  __shared__ Sort::TempStorage storage;
  float keys[] = {x[threadIdx.x].x, x[threadIdx.x].y};
  Sort(storage).Sort(keys);
  x[threadIdx.x] = {keys[0], keys[1]};
}
