/* Compiles the rest of a file for AVX2, where that exists. It is the file's first include, and
 * avx2_end.h its last. A pragma, unlike a flag, works in any host's build. */
#if (defined(__GNUC__) || defined(__clang__)) && defined(__x86_64__) && !defined(DM_PLAIN_C)
#define DM_AVX2 1
#include <immintrin.h>
#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2,bmi,bmi2,popcnt"))), apply_to = function)
#else
#pragma GCC target("avx2,bmi,bmi2,popcnt")
#endif
#endif

#include "../compiler.h"
