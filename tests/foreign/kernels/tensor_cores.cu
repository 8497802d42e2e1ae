// One warp computes D = A B + C. B is stored by columns, the others by rows.
#include "kernel.cuh"

#include <cuda_bf16.h>
#include <mma.h>

using namespace nvcuda::wmma;

template <int m, int n, int k, class Operand, class In, class Out>
__device__ void byWmma(Out *d, const In *a, const In *b, const Out *c) {
  fragment<matrix_a, m, n, k, Operand, row_major> aPart;
  fragment<matrix_b, m, n, k, Operand, col_major> bPart;
  fragment<accumulator, m, n, k, Out> sums;
  load_matrix_sync(aPart, a, k);
  load_matrix_sync(bPart, b, k);
  load_matrix_sync(sums, c, n, mem_row_major);
  mma_sync(sums, aPart, bPart, sums);
  store_matrix_sync(d, sums, n, mem_row_major);
}

#define WMMA(name, In, Out, ...)                                                                   \
  KERNEL name(Out *d, const In *a, const In *b, const Out *c) { byWmma<__VA_ARGS__>(d, a, b, c); }

WMMA(wmma_16x16x16_f16_f32, half, float, 16, 16, 16, half)
WMMA(wmma_16x16x16_f16_f16, half, half, 16, 16, 16, half)
WMMA(wmma_32x8x16_f16_f32, half, float, 32, 8, 16, half)
WMMA(wmma_8x32x16_bf16_f32, nv_bfloat16, float, 8, 32, 16, nv_bfloat16)
WMMA(wmma_16x16x16_bf16_f32, nv_bfloat16, float, 16, 16, 16, nv_bfloat16)
WMMA(wmma_16x16x8_f32_f32, float, float, 16, 16, 8, precision::tf32)
WMMA(wmma_16x16x16_i8_i32, signed char, int, 16, 16, 16, signed char)
WMMA(wmma_32x8x16_u8_i32, unsigned char, int, 32, 8, 16, unsigned char)
WMMA(wmma_8x8x4_f64_f64, double, double, 8, 8, 4, double)

/// D = 2 A B with the opposite layouts, A from padded shared memory, and a loop over the fragment.
KERNEL wmma_other_layouts(float *d, const half *a, const half *b) {
  __shared__ alignas(32) half staged[16][24];
  for (int i = threadIdx.x; i < 256; i += 32)
    staged[i / 16][i % 16] = a[i];
  __syncwarp();
  fragment<matrix_a, 16, 16, 16, half, col_major> aPart;
  fragment<matrix_b, 16, 16, 16, half, row_major> bPart;
  fragment<accumulator, 16, 16, 16, float> sums;
  fill_fragment(sums, 0);
  load_matrix_sync(aPart, staged[0], 24);
  load_matrix_sync(bPart, b, 16);
  mma_sync(sums, aPart, bPart, sums);
  for (float &sum : sums.x)
    sum *= 2;
  store_matrix_sync(d, sums, 16, mem_col_major);
}

/// A lane's registers of an operand whose rows have `words` registers each. They run down the
/// rows in steps of 8, and then along them in steps of 4.
template <int rows, int words, class Word>
struct Operand {
  Word r[rows * words / 32];
  __device__ explicit Operand(const Word *matrix) {
    for (int i = 0; i < rows * words / 32; ++i)
      r[i] = matrix[(threadIdx.x / 4 + i % (rows / 8) * 8) * words + threadIdx.x % 4 +
                    i / (rows / 8) * 4];
  }
};

/// m16n8 with four registers of A. Each lane has two neighbours in each of two rows of C.
#define MMA(name, Pair, constraint, instruction)                                                   \
  KERNEL name(Pair *d, const unsigned *aWords, const unsigned *bWords, const Pair *c) {            \
    Operand<16, 8, unsigned> a(aWords);                                                            \
    Operand<8, 8, unsigned> b(bWords);                                                             \
    Pair top = c[threadIdx.x], bottom = c[threadIdx.x + 32];                                       \
    asm(instruction " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"             \
        : constraint(top.x), constraint(top.y), constraint(bottom.x), constraint(bottom.y)         \
        : "r"(a.r[0]), "r"(a.r[1]), "r"(a.r[2]), "r"(a.r[3]), "r"(b.r[0]), "r"(b.r[1]));           \
    d[threadIdx.x] = top;                                                                          \
    d[threadIdx.x + 32] = bottom;                                                                  \
  }

MMA(mma_16x8x16_bf16_f32, float2, "+f", "mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32")
MMA(mma_16x8x8_f32_f32, float2, "+f", "mma.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32")
MMA(mma_16x8x32_i8_i32, int2, "+r", "mma.sync.aligned.m16n8k32.row.col.s32.s8.s8.s32")
MMA(mma_16x8x32_u8_i32, int2, "+r", "mma.sync.aligned.m16n8k32.row.col.satfinite.s32.u8.u8.s32")

KERNEL mma_16x8x8_f16_f16(unsigned *d, const unsigned *a, const unsigned *b, const unsigned *c) {
  int i = threadIdx.x;
  asm("mma.sync.aligned.m16n8k8.row.col.f16.f16.f16.f16 {%0, %1}, {%2, %3}, {%4}, {%5, %6};"
      : "=r"(d[i]), "=r"(d[i + 32])
      : "r"(a[i]), "r"(a[i + 32]), "r"(b[i]), "r"(c[i]), "r"(c[i + 32]));
}

KERNEL mma_8x8x16_i8_i32(int2 *d, const unsigned *a, const unsigned *b, const int2 *c) {
  int i = threadIdx.x;
  asm("mma.sync.aligned.m8n8k16.row.col.s32.s8.s8.s32 {%0, %1}, {%2}, {%3}, {%4, %5};"
      : "=r"(d[i].x), "=r"(d[i].y)
      : "r"(a[i]), "r"(b[i]), "r"(c[i].x), "r"(c[i].y));
}

KERNEL mma_8x8x4_f64_f64(double2 *d, const double *a, const double *b, const double2 *c) {
  int i = threadIdx.x;
  asm("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%2}, {%3}, {%4, %5};"
      : "=d"(d[i].x), "=d"(d[i].y)
      : "d"(a[i]), "d"(b[i]), "d"(c[i].x), "d"(c[i].y));
}

/// Transposes an 8 x 8 matrix of 16-bit elements.
KERNEL move_matrix(unsigned *y, const unsigned *x) {
  asm("movmatrix.sync.aligned.m8n8.trans.b16 %0, %1;" : "=r"(y[threadIdx.x]) : "r"(x[threadIdx.x]));
}
