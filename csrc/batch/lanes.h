/* A byte for each game of a group: 32 games with AVX2, 16 with any other vectors, and 8 in a 64-bit
 * word in plain C. A mask has 0xFF or 0 in each lane.
 *
 * The bitwise operators apply as they are. Sums go through dm_count_up and dm_count_down, and never
 * leave a byte's range, or in a word they would carry into the next game. */
#ifndef DM_BATCH_LANES_H
#define DM_BATCH_LANES_H

#include "../vector.h"

#if DM_GNU && defined(DM_AVX2)
#define DM_LANES 32
#elif DM_GNU
#define DM_LANES 16
#else
#define DM_LANES 8
#endif

#if DM_GNU
typedef uint8_t dm_lanes __attribute__((vector_size(DM_LANES)));

DM_INLINE dm_lanes dm_all(int byte) {
    return (dm_lanes){0} + (uint8_t)byte;
}

DM_INLINE dm_lanes dm_same(dm_lanes a, dm_lanes b) {
    return (dm_lanes)(a == b);
}

/* Both are below 128. */
DM_INLINE dm_lanes dm_above(dm_lanes a, dm_lanes b) {
    typedef int8_t signed_lanes __attribute__((vector_size(DM_LANES)));
    return (dm_lanes)((signed_lanes)a > (signed_lanes)b);
}

/* A set lane is -1. */
DM_INLINE dm_lanes dm_count_up(dm_lanes counts, dm_lanes mask) {
    return counts - mask;
}

DM_INLINE dm_lanes dm_count_down(dm_lanes counts, dm_lanes mask) {
    return counts + mask;
}
#else
typedef uint64_t dm_lanes;

DM_INLINE dm_lanes dm_all(int byte) {
    return (uint64_t)byte * 0x0101010101010101u;
}

DM_INLINE dm_lanes dm_top_bits_as_mask(dm_lanes lanes) {
    return (lanes >> 7 & dm_all(1)) * 0xFF;
}

DM_INLINE dm_lanes dm_same(dm_lanes a, dm_lanes b) {
    return dm_top_bits_as_mask(~((((a ^ b) & dm_all(0x7F)) + dm_all(0x7F)) | (a ^ b)));
}

DM_INLINE dm_lanes dm_above(dm_lanes a, dm_lanes b) {
    return dm_top_bits_as_mask(~((b | dm_all(0x80)) - a));
}

DM_INLINE dm_lanes dm_count_up(dm_lanes counts, dm_lanes mask) {
    return counts + (mask & dm_all(1));
}

DM_INLINE dm_lanes dm_count_down(dm_lanes counts, dm_lanes mask) {
    return counts - (mask & dm_all(1));
}
#endif

/* A zip takes bytes from `a` and `b` in turn: their low or high 8, of each 16. */
#if DM_LANES == 32
#define dm_zip_low(a, b) (dm_lanes) _mm256_unpacklo_epi8((__m256i)(a), (__m256i)(b))
#define dm_zip_high(a, b) (dm_lanes) _mm256_unpackhi_epi8((__m256i)(a), (__m256i)(b))
#elif DM_GNU
#ifdef __clang__
#define DM_SHUFFLE(type, a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define DM_SHUFFLE(type, a, b, ...) __builtin_shuffle(a, b, (type){__VA_ARGS__})
#endif
#define dm_zip_low(a, b)                                                                           \
    DM_SHUFFLE(dm_lanes, a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23)
#define dm_zip_high(a, b)                                                                          \
    DM_SHUFFLE(dm_lanes, a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31)
#endif

DM_INLINE dm_lanes dm_is(dm_lanes lanes, int byte) {
    return dm_same(lanes, dm_all(byte));
}

DM_INLINE dm_lanes dm_where(dm_lanes mask, dm_lanes if_set, dm_lanes if_clear) {
#if DM_LANES == 32
    return (dm_lanes)_mm256_blendv_epi8((__m256i)if_clear, (__m256i)if_set, (__m256i)mask);
#else
    return (if_set & mask) | (if_clear & ~mask);
#endif
}

DM_INLINE void dm_swap_where(dm_lanes mask, dm_lanes *a, dm_lanes *b) {
#if DM_LANES == 32
    dm_lanes first = dm_where(mask, *b, *a);
    *b = dm_where(mask, *a, *b);
    *a = first;
#else
    dm_lanes difference = (*a ^ *b) & mask;
    *a ^= difference;
    *b ^= difference;
#endif
}

DM_INLINE dm_lanes dm_larger(dm_lanes a, dm_lanes b) {
#if DM_LANES == 32
    return (dm_lanes)_mm256_max_epu8((__m256i)a, (__m256i)b);
#else
    return dm_where(dm_above(a, b), a, b);
#endif
}

DM_INLINE dm_lanes dm_load_lanes(const uint8_t *bytes) {
    dm_lanes lanes;
    dm_copy(&lanes, bytes, DM_LANES);
    return lanes;
}

DM_INLINE void dm_store_lanes(uint8_t *bytes, dm_lanes lanes) {
    dm_copy(bytes, &lanes, DM_LANES);
}

/* A bit for each lane of a mask. */
DM_INLINE uint32_t dm_mask_bits(dm_lanes mask) {
#if DM_LANES == 32
    return (uint32_t)_mm256_movemask_epi8((__m256i)mask);
#else
    dm_bytes padded = dm_splat(0);
    dm_copy(&padded, &mask, DM_LANES);
    return dm_lane_bits(padded);
#endif
}

#endif
