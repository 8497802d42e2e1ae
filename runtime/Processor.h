// Whether this processor can run code that was compiled for some other one.
#pragma once

// The extensions of x86-64 whose instructions LLVM may select for arithmetic, loads and stores.
// Those that only an intrinsic reaches (random numbers, cryptography, AMX, the system's own) are
// left out: virtual machines often hide them, and kernels run there all the same.
//
// X(LLVM's name, CPUID leaf, subleaf, register, bit, registers that the system must save)
#define LOWTUNE_PROCESSOR_FEATURES(X)                                                              \
  X("sse3", 1, 0, ECX, 0, XMM)                                                                     \
  X("ssse3", 1, 0, ECX, 9, XMM)                                                                    \
  X("sse4.1", 1, 0, ECX, 19, XMM)                                                                  \
  X("sse4.2", 1, 0, ECX, 20, XMM)                                                                  \
  X("popcnt", 1, 0, ECX, 23, XMM)                                                                  \
  X("avx", 1, 0, ECX, 28, YMM)                                                                     \
  X("avx2", 7, 0, EBX, 5, YMM)                                                                     \
  X("fma", 1, 0, ECX, 12, YMM)                                                                     \
  X("f16c", 1, 0, ECX, 29, YMM)                                                                    \
  X("bmi", 7, 0, EBX, 3, XMM)                                                                      \
  X("bmi2", 7, 0, EBX, 8, XMM)                                                                     \
  X("lzcnt", 0x80000001, 0, ECX, 5, XMM)                                                           \
  X("movbe", 1, 0, ECX, 22, XMM)                                                                   \
  X("sse4a", 0x80000001, 0, ECX, 6, XMM)                                                           \
  X("fma4", 0x80000001, 0, ECX, 16, YMM)                                                           \
  X("xop", 0x80000001, 0, ECX, 11, YMM)                                                            \
  X("tbm", 0x80000001, 0, ECX, 21, XMM)                                                            \
  X("avx512f", 7, 0, EBX, 16, ZMM)                                                                 \
  X("avx512cd", 7, 0, EBX, 28, ZMM)                                                                \
  X("avx512vl", 7, 0, EBX, 31, ZMM)                                                                \
  X("avx512bw", 7, 0, EBX, 30, ZMM)                                                                \
  X("avx512dq", 7, 0, EBX, 17, ZMM)                                                                \
  X("avx512ifma", 7, 0, EBX, 21, ZMM)                                                              \
  X("avx512vbmi", 7, 0, ECX, 1, ZMM)                                                               \
  X("avx512vbmi2", 7, 0, ECX, 6, ZMM)                                                              \
  X("avx512vnni", 7, 0, ECX, 11, ZMM)                                                              \
  X("avx512bitalg", 7, 0, ECX, 12, ZMM)                                                            \
  X("avx512vpopcntdq", 7, 0, ECX, 14, ZMM)                                                         \
  X("avx512bf16", 7, 1, EAX, 5, ZMM)                                                               \
  X("avx512fp16", 7, 0, EDX, 23, ZMM)                                                              \
  X("gfni", 7, 0, ECX, 8, XMM)                                                                     \
  X("avxvnni", 7, 1, EAX, 4, YMM)                                                                  \
  X("avxifma", 7, 1, EAX, 23, YMM)                                                                 \
  X("avxvnniint8", 7, 1, EDX, 4, YMM)                                                              \
  X("avxvnniint16", 7, 1, EDX, 10, YMM)                                                            \
  X("avxneconvert", 7, 1, EDX, 5, YMM)                                                             \
  X("avx10.2", 0x24, 0, AVX10_VERSION, 2, ZMM)                                                     \
  X("egpr", 7, 1, EDX, 21, APX)

#ifdef __cplusplus
extern "C" {
#endif

/// Takes names from the table, separated by spaces, and gives the first that this processor lacks,
/// or that the system or a hypervisor has switched off. NULL where it has them all. Compile this
/// function for plain x86-64. CPUID is slow in a virtual machine, so ask once.
const char *lowtuneMissingFeature(const char *required);

#ifdef __cplusplus
}
#endif
