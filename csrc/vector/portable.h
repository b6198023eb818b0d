/* vector.h for any processor, where a plane is as wide as a board. What differs between compilers
 * is in gnu.h and plain.h; this file has what they share. */
#ifndef DM_VECTOR_PORTABLE_H
#define DM_VECTOR_PORTABLE_H

enum { DM_LANES = 16 };
typedef dm_bytes dm_plane;
typedef dm_plane dm_ints;

/* Inlined at its hundreds of uses, this loop would take the compiler most of a minute. */
DM_OUT_OF_LINE dm_bytes dm_lookup_each_lane(dm_bytes table, dm_bytes index) {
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

/* The product gathers the low bit of each byte into the top byte. */
DM_INLINE uint32_t dm_lane_bits_by_product(dm_bytes mask) {
    const uint64_t low_bits = 0x0101010101010101u, gather = 0x0102040810204080u;
    uint64_t half[2];
    dm_copy(half, &mask, sizeof half);
    return (uint32_t)((half[0] & low_bits) * gather >> 56 |
                      (half[1] & low_bits) * gather >> 56 << 8);
}

#if DM_GNU
#include "gnu.h"
#else
#include "plain.h"
#endif

DM_INLINE dm_bytes dm_select(dm_bytes mask, dm_bytes if_set, dm_bytes if_clear) {
    return dm_or(dm_and(if_set, mask), dm_and_not(if_clear, mask));
}

DM_INLINE dm_bytes dm_larger(dm_bytes a, dm_bytes b) {
    return dm_select(dm_greater(a, b), a, b);
}

DM_INLINE void dm_join_digits(dm_bytes high, uint16_t radix, dm_bytes low, uint32_t base,
                              uint32_t numbers[8]) {
    uint16_t highs[8], lows[8];
    dm_copy(highs, &high, sizeof highs);
    dm_copy(lows, &low, sizeof lows);
    for (int i = 0; i < 8; i++)
        numbers[i] = base + (uint32_t)highs[i] * radix + lows[i];
}

DM_INLINE dm_plane dm_splat_plane(int byte) {
    return dm_splat(byte);
}

DM_INLINE void dm_store_block(uint8_t *bytes, dm_plane plane, int block) {
    (void)block;
    dm_copy(bytes, &plane, sizeof plane);
}

DM_INLINE dm_ints dm_widen(const dm_plane *plane, int part) {
    const dm_plane none = dm_splat(0);
    dm_plane shorts = part < 2 ? dm_zip_low(*plane, none) : dm_zip_high(*plane, none);
    return part % 2 ? dm_zip_high(shorts, none) : dm_zip_low(shorts, none);
}

DM_INLINE dm_plane dm_narrow(const dm_ints parts[DM_PARTS]) {
    return dm_even_bytes(dm_even_bytes(parts[0], parts[1]), dm_even_bytes(parts[2], parts[3]));
}

#endif
