/* Hashes of afterstates, for the search's cache and the evaluators' memos. */
#ifndef DM_HASH_H
#define DM_HASH_H

#include "state.h"

/* 2^64 over the golden ratio: its multiples spread evenly. */
#define DM_GOLDEN_STEP 0x9E3779B97F4A7C15u

/* The finaliser of SplitMix64 (Steele, Lea and Flood 2014). */
DM_INLINE uint64_t dm_mix(uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9u;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBu;
    return bits ^ bits >> 31;
}

DM_INLINE uint64_t dm_eight_cells(const uint8_t *cells) {
    uint64_t word;
    dm_copy(&word, cells, sizeof word);
    return word;
}

/* Tells boards apart as well as their hash does, for less work, but its bits are not all mixed. */
DM_INLINE uint64_t dm_board_fingerprint(int size, const dm_board *after) {
    uint64_t bits = dm_eight_cells(after->cells);
    DM_UNROLL
    for (int cell = 8; cell < 16 * dm_parts(size); cell += 8)
        bits = dm_mix(bits) + dm_eight_cells(after->cells + cell);
    return bits;
}

DM_INLINE uint64_t dm_board_hash(int size, const dm_board *after) {
    return dm_mix(dm_board_fingerprint(size, after));
}

DM_INLINE uint64_t dm_grid_hash(const dm_rules *rules, const dm_grid *after) {
    uint64_t hash = 0;
    for (int cell = 0; cell < rules->columns * rules->rows; cell += 8)
        hash = dm_mix(hash + dm_eight_cells(after->cells + cell));
    return hash;
}

/* Columns never interact, so a sum lets every order of them share a cache entry. */
DM_INLINE uint64_t dm_drop_hash(const dm_drop *after) {
    uint64_t hash = dm_mix(~(uint64_t)(after->now << 8 | after->discards));
    for (int column = 0; column < after->columns; column++)
        hash += dm_mix(after->stacks[column]);
    return hash;
}

#endif
