// The four kernels that triton_classics.py has too. Each barrier and wait in them is needed.
#include "kernel.cuh"

#include <cuda_fp16.h>

/// Adds the sum of x to total. Blocks have 128 threads.
KERNEL reduction(float *total, const float *x, int n) {
  __shared__ float partial[128];
  float sum = 0;
  for (int i = threadInGrid(); i < n; i += gridDim.x * blockDim.x)
    sum += x[i];
  partial[threadIdx.x] = sum;
  __syncthreads();
  for (int half = blockDim.x / 2; half > 0; half /= 2) {
    if (threadIdx.x < half)
      partial[threadIdx.x] += partial[threadIdx.x + half];
    __syncthreads();
  }
  if (threadIdx.x == 0)
    atomicAdd(total, partial[0]);
}

template <class Combine>
__device__ float acrossBlock(float value, float *ofWarp, Combine combine) {
  for (int distance = 16; distance > 0; distance /= 2)
    value = combine(value, __shfl_xor_sync(allLanes, value, distance));
  if (threadIdx.x % 32 == 0)
    ofWarp[threadIdx.x / 32] = value;
  __syncthreads();
  return combine(combine(ofWarp[0], ofWarp[1]), combine(ofWarp[2], ofWarp[3]));
}

/// A block of 128 threads for each row.
KERNEL softmax(float *__restrict__ y, const float *__restrict__ x, int columns) {
  __shared__ float ofWarp[4];
  x += blockIdx.x * columns;
  y += blockIdx.x * columns;
  float largest = -INFINITY, sum = 0;
  for (int i = threadIdx.x; i < columns; i += blockDim.x)
    largest = fmaxf(largest, x[i]);
  largest = acrossBlock(largest, ofWarp, [](float a, float b) { return fmaxf(a, b); });
  for (int i = threadIdx.x; i < columns; i += blockDim.x)
    sum += expf(x[i] - largest);
  __syncthreads();
  sum = acrossBlock(sum, ofWarp, [](float a, float b) { return a + b; });
  for (int i = threadIdx.x; i < columns; i += blockDim.x)
    y[i] = expf(x[i] - largest) / sum;
}

/// A block of 16 x 16 threads for each such tile of C.
KERNEL tiled_matmul(float *c, const float *a, const float *b, int m, int n, int k) {
  __shared__ float aTile[16][16], bTile[16][16];
  int x = threadIdx.x, y = threadIdx.y;
  int row = blockIdx.y * 16 + y, column = blockIdx.x * 16 + x;
  float sum = 0;
#pragma unroll 1
  for (int start = 0; start < k; start += 16) {
    aTile[y][x] = row < m && start + x < k ? a[row * k + start + x] : 0;
    bTile[y][x] = column < n && start + y < k ? b[(start + y) * n + column] : 0;
    __syncthreads();
    for (int i = 0; i < 16; ++i)
      sum += aTile[y][i] * bTile[i][x];
    __syncthreads();
  }
  if (row < m && column < n)
    c[row * n + column] = sum;
}

using Tile = half[32][40];

__device__ unsigned sharedAddress(const void *pointer) { return __cvta_generic_to_shared(pointer); }

__device__ void startCopy(Tile &tile, const half *corner, int stride) {
  int row = threadIdx.x / 4, column = threadIdx.x % 4 * 8;
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(sharedAddress(&tile[row][column])),
               "l"(corner + row * stride + column));
}

/// Adds the product of 16 rows of one tile and 16 columns of the other to a warp's sums.
__device__ void multiply(float (&sums)[2][4], Tile &aTile, Tile &bTile, int row, int column) {
  int lane = threadIdx.x % 32;
  for (int k = 0; k < 32; k += 16) {
    unsigned a[4], b[4];
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(a[0]), "=r"(a[1]), "=r"(a[2]), "=r"(a[3])
                 : "r"(sharedAddress(&aTile[row + lane % 16][k + lane / 16 * 8])));
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(b[0]), "=r"(b[1]), "=r"(b[2]), "=r"(b[3])
                 : "r"(sharedAddress(&bTile[k + lane % 16][column + lane / 16 * 8])));
    for (int j = 0; j < 2; ++j)
      asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
          "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
          : "+f"(sums[j][0]), "+f"(sums[j][1]), "+f"(sums[j][2]), "+f"(sums[j][3])
          : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[2 * j]), "r"(b[2 * j + 1]));
  }
}

/// A block of four warps for each 32 x 32 tile of C, in two stages. The sizes are multiples of 32.
KERNEL mma_matmul(float *c, const half *a, const half *b, int m, int n, int k) {
  __shared__ alignas(16) Tile aTiles[2], bTiles[2];
  int lane = threadIdx.x % 32, row = threadIdx.x / 64 * 16, column = threadIdx.x / 32 % 2 * 16;
  auto startStep = [&](int step) {
    if (step * 32 < k) {
      startCopy(aTiles[step % 2], a + blockIdx.y * 32 * k + step * 32, k);
      startCopy(bTiles[step % 2], b + step * 32 * n + blockIdx.x * 32, n);
    }
    asm volatile("cp.async.commit_group;");
  };
  float sums[2][4] = {};
  startStep(0);
#pragma unroll 1
  for (int step = 0; step * 32 < k; ++step) {
    startStep(step + 1);
    asm volatile("cp.async.wait_group 1;" ::: "memory");
    __syncthreads();
    multiply(sums, aTiles[step % 2], bTiles[step % 2], row, column);
    __syncthreads();
  }
  c += (blockIdx.y * 32 + row + lane / 4) * n + blockIdx.x * 32 + column + lane % 4 * 2;
  for (int j = 0; j < 2; ++j)
    for (int i = 0; i < 2; ++i)
      *reinterpret_cast<float2 *>(c + i * 8 * n + j * 8) = {sums[j][2 * i], sums[j][2 * i + 1]};
}
