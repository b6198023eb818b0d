/* Compiler built-ins and atomics, each with a plain C fallback. */
#ifndef DM_COMPILER_H
#define DM_COMPILER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if (defined(__GNUC__) || defined(__clang__)) && !defined(DM_PLAIN_C)
#define DM_GNU 1
#else
#define DM_GNU 0
#endif

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "dropmerge needs a little-endian processor"
#endif

/* A fused multiply-add rounds once where other processors round twice, which would change hints.
 * GCC has no safe pragma for this: it needs -std=c11 or -ffp-contract=off. */
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif

/* Whether this build carries AVX2 code, to be chosen at run time. */
#if (defined(__x86_64__) || defined(_M_X64)) && !defined(_M_ARM64EC) && !defined(DM_PLAIN_C) &&    \
    (DM_GNU || defined(_MSC_VER))
#define DM_HAS_AVX2 1
#else
#define DM_HAS_AVX2 0
#endif

#if DM_GNU
/* Inlining is what specialises a function for a constant board size, so it is not optional. */
#define DM_INLINE static inline __attribute__((always_inline))
#define DM_OUT_OF_LINE static __attribute__((noinline, unused))
#define DM_UNROLL _Pragma("GCC unroll 32")
/* A short loop that is unrolled first is never vectorised. */
#define DM_KEEP_LOOP _Pragma("GCC unroll 1")
#define dm_prefetch(address) __builtin_prefetch(address)
#define dm_copy __builtin_memcpy
#define dm_fill __builtin_memset
#define dm_impossible __builtin_trap
#else
#include <stdlib.h>
#include <string.h>
#define DM_INLINE static inline
#define DM_OUT_OF_LINE static inline
#define DM_UNROLL
#define DM_KEEP_LOOP
#define dm_prefetch(address) ((void)(address))
#define dm_copy memcpy
#define dm_fill memset
#define dm_impossible abort
#endif

DM_INLINE float dm_magnitude(float number) {
#if DM_GNU
    return __builtin_fabsf(number);
#else
    return number < 0 ? -number : number;
#endif
}

DM_INLINE int dm_count_bits(uint32_t bits) {
#if DM_GNU && (!defined(__x86_64__) || defined(__POPCNT__) || defined(DM_AVX2))
    return __builtin_popcount(bits);
#else
    bits -= (bits >> 1) & 0x55555555u;
    bits = (bits & 0x33333333u) + ((bits >> 2) & 0x33333333u);
    return (int)((((bits + (bits >> 4)) & 0x0F0F0F0Fu) * 0x01010101u) >> 24);
#endif
}

/* The index of the lowest set bit. `bits` is not 0. */
DM_INLINE int dm_lowest_bit(uint32_t bits) {
#if DM_GNU
    return __builtin_ctz(bits);
#else
    return dm_count_bits(~bits & (bits - 1));
#endif
}

DM_INLINE int dm_lowest_bit_of_64(uint64_t bits) {
#if DM_GNU
    return __builtin_ctzll(bits);
#else
    return (uint32_t)bits ? dm_lowest_bit((uint32_t)bits)
                          : 32 + dm_lowest_bit((uint32_t)(bits >> 32));
#endif
}

/* Loops over the indices of the set bits, lowest first. */
#define DM_EACH_BIT(index, bits)                                                                   \
    for (int index, index##_left = (int)(bits);                                                    \
         index##_left && (index = dm_lowest_bit((uint32_t)index##_left), true);                    \
         index##_left &= index##_left - 1)

/* The index of the highest set bit. `bits` is not 0. */
DM_INLINE int dm_highest_bit(uint64_t bits) {
#if DM_GNU
    return 63 - __builtin_clzll(bits);
#else
    int index = 0;
    while (bits >>= 1)
        index++;
    return index;
#endif
}

/* The index of set bit number `n`, counted from the lowest. It halves the range without a branch,
 * as a loop over the bits would be mispredicted, and PDEP is slow on AMD before Zen 3. */
DM_INLINE int dm_nth_bit(uint32_t bits, int n) {
    int index = 0;
    DM_UNROLL
    for (int width = 16; width > 0; width /= 2) {
        int below = dm_count_bits(bits >> index & ((1u << width) - 1));
        int beyond = -(n >= below);
        n -= below & beyond;
        index += width & beyond;
    }
    return index;
}

/* A word that threads share. Its readers check what they get, so no ordering is asked for. */
DM_INLINE uint64_t dm_shared_load(const uint64_t *word) {
#if DM_GNU
    return __atomic_load_n(word, __ATOMIC_RELAXED);
#else
    return *(const volatile uint64_t *)word;
#endif
}

DM_INLINE void dm_shared_store(uint64_t *word, uint64_t value) {
#if DM_GNU
    __atomic_store_n(word, value, __ATOMIC_RELAXED);
#else
    *(volatile uint64_t *)word = value;
#endif
}

#endif
