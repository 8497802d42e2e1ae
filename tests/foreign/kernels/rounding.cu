// Operations whose result is defined to the last bit.
#include "kernel.cuh"

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>

using bf16 = nv_bfloat16;
using i64 = long long;
using u64 = unsigned long long;

#define IN_EACH_MODE(name, Out, In, function, ...)                                                 \
  MAP(name##_rn, Out, In, function##_rn(__VA_ARGS__))                                              \
  MAP(name##_rz, Out, In, function##_rz(__VA_ARGS__))                                              \
  MAP(name##_ru, Out, In, function##_ru(__VA_ARGS__))                                              \
  MAP(name##_rd, Out, In, function##_rd(__VA_ARGS__))

IN_EACH_MODE(add_f32, float, float, __fadd, a, b)
IN_EACH_MODE(sub_f32, float, float, __fsub, a, b)
IN_EACH_MODE(mul_f32, float, float, __fmul, a, b)
IN_EACH_MODE(div_f32, float, float, __fdiv, a, b)
IN_EACH_MODE(fma_f32, float, float, __fmaf, a, b, c)
IN_EACH_MODE(rcp_f32, float, float, __frcp, a)
IN_EACH_MODE(sqrt_f32, float, float, __fsqrt, fabsf(a))
IN_EACH_MODE(add_f64, double, double, __dadd, a, b)
IN_EACH_MODE(sub_f64, double, double, __dsub, a, b)
IN_EACH_MODE(mul_f64, double, double, __dmul, a, b)
IN_EACH_MODE(div_f64, double, double, __ddiv, a, b)
IN_EACH_MODE(fma_f64, double, double, __fma, a, b, c)
IN_EACH_MODE(rcp_f64, double, double, __drcp, a)
IN_EACH_MODE(sqrt_f64, double, double, __dsqrt, fabs(a))

IN_EACH_MODE(f64_to_f32, float, double, __double2float, a)
IN_EACH_MODE(f32_to_f16, half, float, __float2half, a)
IN_EACH_MODE(f32_to_bf16, bf16, float, __float2bfloat16, a)
IN_EACH_MODE(i32_to_f16, half, int, __int2half, a)
IN_EACH_MODE(i32_to_bf16, bf16, int, __int2bfloat16, a)
IN_EACH_MODE(i32_to_f32, float, int, __int2float, a)
IN_EACH_MODE(u32_to_f32, float, unsigned, __uint2float, a)
IN_EACH_MODE(i64_to_f32, float, i64, __ll2float, a)
IN_EACH_MODE(u64_to_f32, float, u64, __ull2float, a)
IN_EACH_MODE(i64_to_f64, double, i64, __ll2double, a)
IN_EACH_MODE(u64_to_f64, double, u64, __ull2double, a)
IN_EACH_MODE(f16_to_i16, short, half, __half2short, a)
IN_EACH_MODE(f16_to_u32, unsigned, half, __half2uint, a)
IN_EACH_MODE(bf16_to_i32, int, bf16, __bfloat162int, a)
IN_EACH_MODE(f32_to_i32, int, float, __float2int, a)
IN_EACH_MODE(f32_to_u32, unsigned, float, __float2uint, a)
IN_EACH_MODE(f32_to_i64, i64, float, __float2ll, a)
IN_EACH_MODE(f64_to_i32, int, double, __double2int, a)
IN_EACH_MODE(f64_to_u64, u64, double, __double2ull, a)
MAP(f64_to_f16_rn, half, double, __double2half(a))
MAP(f64_to_bf16_rn, bf16, double, __double2bfloat16(a))
MAP(f16_to_i8_rz, signed char, half, __half2char_rz(a))

MAP(saturate, float, float, __saturatef(a))
MAP(pack_f16, half2, float, __floats2half2_rn(a, b))
MAP(pack_bf16, nv_bfloat162, float, __floats2bfloat162_rn(a, b))

#define QUARTERS(type)                                                                             \
  MAP(type##_of_f32, __nv_fp8x2_##type, float2, __nv_fp8x2_##type(a))                              \
  MAP(type##_of_f16, __nv_fp8x2_##type, half2, __nv_fp8x2_##type(a))                               \
  MAP(f32_of_##type, float2, __nv_fp8x2_##type, a.operator float2())

QUARTERS(e4m3)
QUARTERS(e5m2)

/// The operation on single numbers, and on pairs.
#define HALVES(name, single, pair)                                                                 \
  MAP(name##_f16, half, half, single)                                                              \
  MAP(name##_bf16, bf16, bf16, single)                                                             \
  MAP(name##_f16x2, half2, half2, pair)                                                            \
  MAP(name##_bf16x2, nv_bfloat162, nv_bfloat162, pair)

HALVES(add, a + b, a + b)
HALVES(sub, a - b, a - b)
HALVES(mul, a *b, a *b)
HALVES(fma, __hfma(a, b, c), __hfma2(a, b, c))
HALVES(fma_relu, __hfma_relu(a, b, c), __hfma2_relu(a, b, c))
HALVES(add_sat, __hadd_sat(a, b), __hadd2_sat(a, b))
HALVES(neg_abs, __hneg(__habs(a)), __hneg2(__habs2(a)))
HALVES(max, __hmax(a, b), __hmax2(a, b))
HALVES(min_nan, __hmin_nan(a, b), __hmin2_nan(a, b))
HALVES(less, __hlt(a, b), __hlt2(a, b))
HALVES(not_less, __hgeu(a, b), __hgeu2(a, b))
HALVES(floor, hfloor(a), h2floor(a))
