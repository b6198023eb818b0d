/* Sixteen bytes at a time: the few operations that the 2048 board needs, on x86, Arm and
 * WebAssembly, and in plain C elsewhere. Every version gives the same bytes. */
#ifndef DM_VECTOR_H
#define DM_VECTOR_H

#include "compiler.h"

#if DM_GNU && defined(DM_AVX2)
#include <immintrin.h>
#elif DM_GNU && defined(__SSE2__)
#define DM_SSE2 1
#elif DM_GNU && defined(__aarch64__)
#include <arm_neon.h>
#elif DM_GNU && defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

/* As an index for dm_lookup, gives 0. */
#define DM_NO_LANE 0x80

/* Vectors ask for no alignment, so that they can live in any memory that a caller lends. */
#if DM_GNU
typedef uint8_t dm_bytes __attribute__((vector_size(16), aligned(1), may_alias));
typedef int8_t dm_signed_bytes __attribute__((vector_size(16)));
typedef char dm_chars __attribute__((vector_size(16)));
typedef uint16_t dm_shorts __attribute__((vector_size(16)));
#define DM_LANE(vector, i) (vector)[i]
#define DM_LANEWISE(name, whole, each)                                                             \
    DM_INLINE dm_bytes name(dm_bytes a, dm_bytes b) {                                              \
        return (dm_bytes)(whole);                                                                  \
    }
#else
typedef struct {
    uint8_t lane[16];
} dm_bytes;
#define DM_LANE(vector, i) (vector).lane[i]
#define DM_LANEWISE(name, whole, each)                                                             \
    DM_INLINE dm_bytes name(dm_bytes left, dm_bytes right) {                                       \
        for (int i = 0; i < 16; i++) {                                                             \
            int a = left.lane[i], b = right.lane[i];                                               \
            left.lane[i] = (uint8_t)(each);                                                        \
        }                                                                                          \
        return left;                                                                               \
    }
#endif

/* Comparisons give 0xFF or 0, and take lanes below 128. */
DM_LANEWISE(dm_equal, a == b, -(a == b))
DM_LANEWISE(dm_greater, (dm_signed_bytes)a > (dm_signed_bytes)b, -(a > b))
DM_LANEWISE(dm_and, (a & b), (a & b))
DM_LANEWISE(dm_and_not, a & ~b, a & ~b)
DM_LANEWISE(dm_or, a | b, a | b)
DM_LANEWISE(dm_xor, a ^ b, a ^ b)
DM_LANEWISE(dm_subtract, a - b, a - b)

DM_INLINE dm_bytes dm_splat(int byte) {
#if DM_GNU
    return (dm_bytes){0} + (uint8_t)byte;
#else
    dm_bytes result;
    dm_fill(&result, byte, sizeof result);
    return result;
#endif
}

DM_INLINE dm_bytes dm_select(dm_bytes mask, dm_bytes if_set, dm_bytes if_clear) {
    return dm_or(dm_and(if_set, mask), dm_and_not(if_clear, mask));
}

/* table[index] in each lane. An index is 0 to 15, or DM_NO_LANE. */
#if DM_GNU && defined(DM_AVX2)
DM_INLINE dm_bytes dm_lookup(dm_bytes table, dm_bytes index) {
    return (dm_bytes)_mm_shuffle_epi8((__m128i)table, (__m128i)index);
}
#elif DM_GNU && defined(__aarch64__)
DM_INLINE dm_bytes dm_lookup(dm_bytes table, dm_bytes index) {
    return (dm_bytes)vqtbl1q_u8((uint8x16_t)table, (uint8x16_t)index);
}
#elif DM_GNU && defined(__wasm_simd128__)
DM_INLINE dm_bytes dm_lookup(dm_bytes table, dm_bytes index) {
    return (dm_bytes)wasm_i8x16_swizzle((v128_t)table, (v128_t)index);
}
#else
/* Inlined at its hundreds of uses, this loop would take the compiler most of a minute. */
DM_OUT_OF_LINE dm_bytes dm_lookup(dm_bytes table, dm_bytes index) {
    uint8_t entries[DM_NO_LANE + 16], lanes[16];
    uint64_t halves[2] = {0, 0};
    dm_copy(entries, &table, 16);
    dm_fill(entries + DM_NO_LANE, 0, 16);
    dm_copy(lanes, &index, 16);
    for (int i = 0; i < 16; i++)
        halves[i / 8] |= (uint64_t)entries[lanes[i]] << 8 * (i % 8);
    dm_copy(&table, halves, 16);
    return table;
}
#endif

/* A bit for each lane of a comparison's result. */
DM_INLINE uint32_t dm_lane_bits(dm_bytes mask) {
#if DM_GNU && defined(DM_AVX2)
    return (uint32_t)_mm_movemask_epi8((__m128i)mask);
#elif defined(DM_SSE2)
    return (uint32_t)__builtin_ia32_pmovmskb128((dm_chars)mask);
#elif DM_GNU && defined(__wasm_simd128__)
    return (uint32_t)wasm_i8x16_bitmask((v128_t)mask);
#else
    /* The product gathers the low bit of each byte into the top byte. */
    const uint64_t low_bits = 0x0101010101010101u, gather = 0x0102040810204080u;
    uint64_t half[2];
    dm_copy(half, &mask, sizeof half);
    return (uint32_t)((half[0] & low_bits) * gather >> 56 |
                      (half[1] & low_bits) * gather >> 56 << 8);
#endif
}

#if DM_GNU && defined(DM_AVX2)
/* Of the lanes that a comparison set, only number `n`. A set lane is -1, so the running sum first
 * reaches -1 - n there. */
DM_INLINE dm_bytes dm_nth_lane(dm_bytes mask, int n) {
    dm_bytes sums = mask + (dm_bytes)_mm_slli_si128((__m128i)mask, 1);
    sums += (dm_bytes)_mm_slli_si128((__m128i)sums, 2);
    sums += (dm_bytes)_mm_slli_si128((__m128i)sums, 4);
    sums += (dm_bytes)_mm_slli_si128((__m128i)sums, 8);
    return dm_and(dm_equal(~sums, dm_splat(n)), mask);
}
#endif

/* high * radix + low, on the vectors read as eight 16-bit numbers. */
DM_INLINE dm_bytes dm_append_digit(dm_bytes high, uint16_t radix, dm_bytes low) {
#if DM_GNU
    return (dm_bytes)((dm_shorts)high * radix + (dm_shorts)low);
#else
    uint16_t numbers[8], digits[8];
    dm_copy(numbers, &high, sizeof numbers);
    dm_copy(digits, &low, sizeof digits);
    for (int i = 0; i < 8; i++)
        numbers[i] = (uint16_t)(numbers[i] * radix + digits[i]);
    dm_copy(&high, numbers, sizeof numbers);
    return high;
#endif
}

/* base + high * radix + low, widened to 32 bits. All but `base` are below 2^15. */
DM_INLINE void dm_join_digits(dm_bytes high, uint16_t radix, dm_bytes low, uint32_t base,
                              uint32_t numbers[8]) {
#if DM_GNU && defined(DM_AVX2)
    __m256i pairs = _mm256_set_m128i(_mm_unpackhi_epi16((__m128i)low, (__m128i)high),
                                     _mm_unpacklo_epi16((__m128i)low, (__m128i)high));
    __m256i joined = _mm256_madd_epi16(pairs, _mm256_set1_epi32(radix << 16 | 1));
    joined = _mm256_add_epi32(joined, _mm256_set1_epi32((int)base));
    dm_copy(numbers, &joined, sizeof joined);
#else
    uint16_t highs[8], lows[8];
    dm_copy(highs, &high, sizeof highs);
    dm_copy(lows, &low, sizeof lows);
    for (int i = 0; i < 8; i++)
        numbers[i] = base + (uint32_t)highs[i] * radix + lows[i];
#endif
}

#endif
