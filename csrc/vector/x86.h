/* vector.h for AVX2 and AVX-512, in intrinsics alone, which every compiler for x86 has. */
#ifndef DM_VECTOR_X86_H
#define DM_VECTOR_X86_H

#include <immintrin.h>

DM_INLINE __m128i dm_to_xmm(dm_bytes bytes) {
#if DM_GNU
    return (__m128i)bytes;
#else
    return _mm_loadu_si128((const void *)&bytes);
#endif
}

DM_INLINE dm_bytes dm_from_xmm(__m128i xmm) {
#if DM_GNU
    return (dm_bytes)xmm;
#else
    dm_bytes bytes;
    _mm_storeu_si128((void *)&bytes, xmm);
    return bytes;
#endif
}

#define DM_LANEWISE(name, result)                                                                  \
    DM_INLINE dm_bytes name(dm_bytes left, dm_bytes right) {                                       \
        __m128i a = dm_to_xmm(left), b = dm_to_xmm(right);                                         \
        return dm_from_xmm(result);                                                                \
    }

DM_LANEWISE(dm_and, _mm_and_si128(a, b))
DM_LANEWISE(dm_or, _mm_or_si128(a, b))
DM_LANEWISE(dm_xor, _mm_xor_si128(a, b))
DM_LANEWISE(dm_add, _mm_add_epi8(a, b))
DM_LANEWISE(dm_subtract, _mm_sub_epi8(a, b))
DM_LANEWISE(dm_and_not, _mm_andnot_si128(b, a))
DM_LANEWISE(dm_equal, _mm_cmpeq_epi8(a, b))
DM_LANEWISE(dm_greater, _mm_cmpgt_epi8(a, b))
DM_LANEWISE(dm_larger, _mm_max_epu8(a, b))
DM_LANEWISE(dm_lookup, _mm_shuffle_epi8(a, b))

DM_INLINE dm_bytes dm_select(dm_bytes mask, dm_bytes if_set, dm_bytes if_clear) {
    return dm_or(dm_and(if_set, mask), dm_and_not(if_clear, mask));
}

DM_INLINE uint32_t dm_lane_bits(dm_bytes mask) {
    return (uint32_t)_mm_movemask_epi8(dm_to_xmm(mask));
}

DM_INLINE dm_bytes dm_splat(int byte) {
    return dm_from_xmm(_mm_set1_epi8((char)byte));
}

/* Of the lanes that a mask sets, only number `n`. A set lane is -1, so the running sum first
 * reaches -1 - n there. Other paths do better with dm_nth_bit, and have no such operation. */
DM_INLINE dm_bytes dm_nth_lane(dm_bytes mask, int n) {
    __m128i sums = dm_to_xmm(mask);
    sums = _mm_add_epi8(sums, _mm_slli_si128(sums, 1));
    sums = _mm_add_epi8(sums, _mm_slli_si128(sums, 2));
    sums = _mm_add_epi8(sums, _mm_slli_si128(sums, 4));
    sums = _mm_add_epi8(sums, _mm_slli_si128(sums, 8));
    return dm_and(dm_equal(dm_from_xmm(sums), dm_splat(-1 - n)), mask);
}

DM_INLINE dm_bytes dm_append_digit(dm_bytes high, uint16_t radix, dm_bytes low) {
    __m128i shifted = _mm_mullo_epi16(dm_to_xmm(high), _mm_set1_epi16((short)radix));
    return dm_from_xmm(_mm_add_epi16(shifted, dm_to_xmm(low)));
}

DM_INLINE void dm_join_digits(dm_bytes high, uint16_t radix, dm_bytes low, uint32_t base,
                              uint32_t numbers[8]) {
    __m256i pairs = _mm256_set_m128i(_mm_unpackhi_epi16(dm_to_xmm(low), dm_to_xmm(high)),
                                     _mm_unpacklo_epi16(dm_to_xmm(low), dm_to_xmm(high)));
    __m256i joined = _mm256_madd_epi16(pairs, _mm256_set1_epi32(radix << 16 | 1));
    joined = _mm256_add_epi32(joined, _mm256_set1_epi32((int)base));
    dm_copy(numbers, &joined, sizeof joined);
}

#define DM_PLANEWISE(name, result)                                                                 \
    DM_INLINE dm_plane name(dm_plane a, dm_plane b) {                                              \
        return result;                                                                             \
    }

#ifdef DM_AVX512
#include "avx512.h"
#else
#include "avx2.h"
#endif

/* Here a plane is wider than a board, so the first argument's type picks the function. */
#define DM_BY_WIDTH(name, first) _Generic(first, dm_plane: name##_plane, default: name)
#define dm_and(a, b) DM_BY_WIDTH(dm_and, a)(a, b)
#define dm_or(a, b) DM_BY_WIDTH(dm_or, a)(a, b)
#define dm_xor(a, b) DM_BY_WIDTH(dm_xor, a)(a, b)
#define dm_add(a, b) DM_BY_WIDTH(dm_add, a)(a, b)
#define dm_subtract(a, b) DM_BY_WIDTH(dm_subtract, a)(a, b)
#define dm_and_not(a, b) DM_BY_WIDTH(dm_and_not, a)(a, b)
#define dm_equal(a, b) DM_BY_WIDTH(dm_equal, a)(a, b)
#define dm_greater(a, b) DM_BY_WIDTH(dm_greater, a)(a, b)
#define dm_larger(a, b) DM_BY_WIDTH(dm_larger, a)(a, b)
#define dm_select(mask, a, b) DM_BY_WIDTH(dm_select, mask)(mask, a, b)
#define dm_lane_bits(mask) DM_BY_WIDTH(dm_lane_bits, mask)(mask)

#endif
