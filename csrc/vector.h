/* The vocabulary of vector operations. Each file in vector/ spells it for one kind of processor or
 * compiler, and all of them give the same bytes.
 *
 * There are two types, whose lanes are bytes:
 *
 *   dm_bytes   16 lanes: one board. It asks for no alignment, so it can live in any lent memory.
 *   dm_plane   DM_LANES lanes, the widest that the path has: one byte from each of a group of
 * games.
 *
 * A mask has 0xFF or 0 in each lane. These take either type:
 *
 *   dm_and, dm_or, dm_xor, dm_add, dm_subtract (a, b)
 *   dm_and_not(a, b)                     a & ~b
 *   dm_equal(a, b), dm_greater(a, b)     a mask; dm_greater takes lanes below 128
 *   dm_larger(a, b)                      likewise below 128
 *   dm_select(mask, if_set, if_clear)
 *   dm_lane_bits(mask)                   a bit for each lane
 *
 * For a board:
 *
 *   dm_splat(byte), DM_LANE(vector, i)
 *   dm_lookup(table, index)              table[index] in each lane; an index is 0 to 15 or
 * DM_NO_LANE dm_append_digit(high, radix, low)    high * radix + low, in eight 16-bit numbers
 *   dm_join_digits(high, radix, low, base, numbers)
 *                                        the same plus `base`, in 32 bits; the rest are below 2^15
 *
 * For a plane, which is DM_BLOCKS blocks of 16 lanes:
 *
 *   dm_splat_plane(byte)
 *   dm_zip_low(a, b), dm_zip_high(a, b)  in each block, the low or high 8 bytes of a and b in turn
 *   dm_store_block(bytes, plane, block)
 *
 * A plane may be read as 16-bit numbers:
 *
 *   dm_add_shorts(a, b), dm_high_bytes(shorts)
 *   dm_pair_products(a, b)               signed products, each two neighbours summed into dm_ints
 *
 * dm_ints is a plane read as 32-bit numbers, so a number for each game takes DM_PARTS of them:
 *
 *   dm_splat_ints(number), dm_add_ints(a, b)
 *   dm_low_product(a, b), dm_high_product(a, b)
 *   dm_at_most(ints, bound)              all bits set where it holds
 *   dm_powers_of_two(ints)               for numbers below 31; DM_NO_POWER gives 0
 *   dm_widen(&plane, part)               that part's lanes as numbers
 *   dm_narrow(parts)                     the reverse, for masks or numbers below 128 */
#ifndef DM_VECTOR_H
#define DM_VECTOR_H

#include "compiler.h"

/* As an index for dm_lookup, gives 0. */
#define DM_NO_LANE 0x80

/* As a number for dm_powers_of_two, gives 0. */
#define DM_NO_POWER 0xFF

/* Structs hold boards, so this type is the same on every path of a build. */
#if DM_GNU
typedef uint8_t dm_bytes __attribute__((vector_size(16), aligned(1), may_alias));
#define DM_LANE(vector, i) (vector)[i]
#else
typedef struct {
    uint8_t lane[16];
} dm_bytes;
#define DM_LANE(vector, i) (vector).lane[i]
#endif

enum { DM_BLOCK = 16, DM_PARTS = 4 };

#ifdef DM_AVX2
#include "vector/x86.h"
#else
#include "vector/portable.h"
#endif

enum { DM_BLOCKS = DM_LANES / DM_BLOCK, DM_PART_LANES = DM_LANES / DM_PARTS };

#define DM_EACH_PART(part)                                                                         \
    DM_UNROLL                                                                                      \
    for (int part = 0; part < DM_PARTS; part++)

DM_INLINE dm_plane dm_load_plane(const void *bytes) {
    dm_plane plane;
    dm_copy(&plane, bytes, sizeof plane);
    return plane;
}

DM_INLINE void dm_store_plane(void *bytes, dm_plane plane) {
    dm_copy(bytes, &plane, sizeof plane);
}

DM_INLINE dm_ints dm_load_part(const uint32_t numbers[DM_LANES], int part) {
    return dm_load_plane(numbers + part * DM_PART_LANES);
}

DM_INLINE void dm_store_part(uint32_t numbers[DM_LANES], int part, dm_ints ints) {
    dm_store_plane(numbers + part * DM_PART_LANES, ints);
}

DM_INLINE dm_plane dm_is(dm_plane plane, int byte) {
    return dm_equal(plane, dm_splat_plane(byte));
}

DM_INLINE dm_plane dm_not(dm_plane mask) {
    return dm_xor(mask, dm_splat_plane(0xFF));
}

/* A set lane is -1, so subtracting a mask adds 1 where it is set. */
DM_INLINE dm_plane dm_count_up(dm_plane counts, dm_plane mask) {
    return dm_subtract(counts, mask);
}

DM_INLINE dm_plane dm_count_down(dm_plane counts, dm_plane mask) {
    return dm_add(counts, mask);
}

DM_INLINE dm_plane dm_mask_as_ones(dm_plane mask) {
    return dm_and(mask, dm_splat_plane(1));
}

#endif
