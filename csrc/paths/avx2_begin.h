/* Compiles the rest of a file for AVX2, where that exists, and for AVX-512 as well if the file has
 * defined DM_AVX512. It is the file's first include, and avx2_end.h its last. A pragma, unlike a
 * flag, works in any host's build. MSVC takes the intrinsics with neither. */
#if (defined(__x86_64__) || defined(_M_X64)) && !defined(_M_ARM64EC) && !defined(DM_PLAIN_C) &&    \
    (defined(__GNUC__) || defined(__clang__) || defined(_MSC_VER))
#define DM_AVX2 1
#include <immintrin.h>
#if defined(__clang__) && defined(DM_AVX512)
#pragma clang attribute push(                                                                      \
    __attribute__((target("avx512bw,avx512dq,avx512vl,bmi,bmi2,popcnt"))), apply_to = function)
#elif defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx2,bmi,bmi2,popcnt"))), apply_to = function)
#elif defined(__GNUC__) && defined(DM_AVX512)
#pragma GCC target("avx512bw,avx512dq,avx512vl,bmi,bmi2,popcnt")
#elif defined(__GNUC__)
#pragma GCC target("avx2,bmi,bmi2,popcnt")
#endif
#endif

#include "../compiler.h"
