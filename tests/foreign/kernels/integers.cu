#include "kernel.cuh"

using i8 = int8_t;
using u8 = uint8_t;
using i16 = int16_t;
using u16 = uint16_t;
using i32 = int;
using u32 = unsigned;
using i64 = long long;
using u64 = unsigned long long;
using i128 = __int128;
using u128 = unsigned __int128;

/// Unsigned arithmetic wraps, so that any operands will do.
#define OPERATORS(T, Unsigned)                                                                     \
  MAP(mad_##T, T, T, 1u * Unsigned(a) * Unsigned(b) + Unsigned(c))                                 \
  MAP(sub_##T, T, T, Unsigned(a) - Unsigned(b))                                                    \
  MAP(div_##T, T, T, a / b)                                                                        \
  MAP(rem_##T, T, T, a % b)                                                                        \
  MAP(div7_##T, T, T, a / 7)                                                                       \
  MAP(shl_##T, T, T, Unsigned(a) << (b & (8 * sizeof(T) - 1)))                                     \
  MAP(shr_##T, T, T, a >> (b & (8 * sizeof(T) - 1)))                                               \
  MAP(min_##T, T, T, a < b ? a : b)                                                                \
  MAP(logic_##T, T, T, (a & b) ^ (~a | c))                                                         \
  MAP(field_##T, T, T, a >> 3 & 15)                                                                \
  MAP(widen_##T, i64, T, a)

OPERATORS(i8, u8)
OPERATORS(u8, u8)
OPERATORS(i16, u16)
OPERATORS(u16, u16)
OPERATORS(i32, u32)
OPERATORS(u32, u32)
OPERATORS(i64, u64)
OPERATORS(u64, u64)
OPERATORS(i128, u128)
OPERATORS(u128, u128)

MAP(popc_u32, u32, u32, __popc(a))
MAP(popc_u64, u64, u64, __popcll(a))
MAP(clz_u32, u32, u32, __clz(a))
MAP(clz_u64, u64, u64, __clzll(a))
MAP(ffs_u32, u32, u32, __ffs(a))
MAP(ffs_u64, u64, u64, __ffsll(a))
MAP(brev_u32, u32, u32, __brev(a))
MAP(brev_u64, u64, u64, __brevll(a))
MAP(mulhi_i32, i32, i32, __mulhi(a, b))
MAP(mulhi_u32, u32, u32, __umulhi(a, b))
MAP(mulhi_i64, i64, i64, __mul64hi(a, b))
MAP(mulhi_u64, u64, u64, __umul64hi(a, b))
MAP(mul24_i32, i32, i32, __mul24(a, b))
MAP(mul24_u32, u32, u32, __umul24(a, b))
MAP(sad_i32, i32, i32, __sad(a, b, c))
MAP(sad_u32, u32, u32, __usad(a, b, c))
MAP(hadd_i32, i32, i32, __hadd(a, b))
MAP(abs_i64, i64, i64, llabs(a | 1))
MAP(dp4a_i32, i32, i32, __dp4a(a, b, c))
MAP(dp4a_u32, u32, u32, __dp4a(a, b, c))
MAP(dp2a_lo_i32, i32, i32, __dp2a_lo(a, b, c))
MAP(dp2a_hi_u32, u32, u32, __dp2a_hi(a, b, c))
MAP(byte_perm_u32, u32, u32, __byte_perm(a, b, c))
MAP(funnel_l_u32, u32, u32, __funnelshift_l(a, b, c))
MAP(funnel_r_u32, u32, u32, __funnelshift_r(a, b, c))
MAP(funnel_lc_u32, u32, u32, __funnelshift_lc(a, b, c & 63))
MAP(funnel_rc_u32, u32, u32, __funnelshift_rc(a, b, c & 63))
MAP(rotate_u64, u64, u64, a << 13 | a >> 51)
MAP(fns_u32, u32, u32, __fns(a, b & 31, 1 + (c & 7)))
MAP(vadd4_u32, u32, u32, __vadd4(a, b))
MAP(vaddss2_i32, i32, i32, __vaddss2(a, b))
MAP(vmaxs4_i32, i32, i32, __vmaxs4(a, b))
MAP(vabsdiff4_u32, u32, u32, __vabsdiffu4(a, b))
MAP(vsad4_u32, u32, u32, __vsadu4(a, b))
MAP(vadd2_u32, u32, u32, __vadd2(a, b))
MAP(vminu2_u32, u32, u32, __vminu2(a, b))
MAP(vsad2_u32, u32, u32, __vsadu2(a, b))
MAP(vmax2_relu_i32, i32, i32, __vimax_s16x2_relu(a, b))
MAP(max3_relu_i32, i32, i32, __vimax3_s32_relu(a, b, c))

#define INSTRUCTION(name, T, text)                                                                 \
  MAP(name, T, T, [&] {                                                                            \
    T d;                                                                                           \
    asm(text : "=r"(d) : "r"(a), "r"(b), "r"(c));                                                  \
    return d;                                                                                      \
  }())

INSTRUCTION(lop3_u32, u32, "lop3.b32 %0, %1, %2, %3, 0xe8;")
INSTRUCTION(prmt_u32, u32, "prmt.b32 %0, %1, %2, %3;")
INSTRUCTION(bfi_u32, u32, "bfi.b32 %0, %1, %2, 5, 9;")
INSTRUCTION(bfe_i32, i32, "bfe.s32 %0, %1, 5, 9;")
INSTRUCTION(szext_i32, i32, "szext.wrap.s32 %0, %1, %2;")
INSTRUCTION(bfind_i32, i32, "bfind.s32 %0, %1;")
INSTRUCTION(add_sat_i32, i32, "add.sat.s32 %0, %1, %2;")
INSTRUCTION(narrow_sat_i32, i32, "cvt.sat.s8.s32 %0, %1;")
INSTRUCTION(carry_u32, u32,
            "{ .reg .u32 t; mad.lo.cc.u32 t, %1, %2, %3; madc.hi.u32 %0, %1, %2, 0; }")
