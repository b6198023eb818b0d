/* The draws of draw.h for a group of games, one in each lane. */
#ifndef DM_RULES_DRAW_GROUP_H
#define DM_RULES_DRAW_GROUP_H

#include "../vector.h"
#include "draw.h"

typedef struct {
    dm_ints a[DM_PARTS], b[DM_PARTS];
} dm_group_words;

DM_INLINE void dm_group_draw(dm_group_words *words, const uint32_t seeds[DM_LANES], uint32_t stream,
                             const uint32_t counters[DM_LANES]) {
    const dm_ints multiplier = dm_splat_ints(DM_PHILOX_MULTIPLIER);
    /* Each round mixes the next key into `b`, so that the next round has less to wait for. */
    dm_ints a[DM_PARTS], keyed_b[DM_PARTS], keys[DM_PARTS];
    DM_EACH_PART (part) {
        keys[part] = dm_load_part(seeds, part);
        a[part] = dm_load_part(counters, part);
        keyed_b[part] = dm_xor(keys[part], dm_splat_ints(stream));
    }
    /* Each round waits for the last one's product. Left as a loop, the parts stay side by side,
     * and the processor works on one while it waits for another. */
    DM_KEEP_LOOP
    for (int round = 0; round < DM_PHILOX_ROUNDS; round++) {
        DM_EACH_PART (part) {
            dm_ints low = dm_low_product(a[part], multiplier);
            a[part] = dm_xor(dm_high_product(a[part], multiplier), keyed_b[part]);
            keys[part] = dm_add_ints(keys[part], dm_splat_ints(DM_PHILOX_KEY_STEP));
            keyed_b[part] = dm_xor(low, keys[part]);
        }
    }
    DM_EACH_PART (part) {
        words->a[part] = a[part];
        words->b[part] = dm_xor(keyed_b[part], keys[part]);
    }
}

/* dm_pick, with a count of its own for each game. */
DM_INLINE dm_plane dm_group_pick(const dm_ints words[DM_PARTS], dm_plane counts) {
    dm_ints picks[DM_PARTS];
    DM_EACH_PART (part)
        picks[part] = dm_high_product(words[part], dm_widen(&counts, part));
    return dm_narrow(picks);
}

/* Where dm_pick(word, count) < limit. The pick rises with the word, so one comparison tells. */
DM_INLINE dm_plane dm_group_picks_below(const dm_ints words[DM_PARTS], int count, int limit) {
    if (limit == 0)
        return dm_splat_plane(0);
    uint32_t last_word = (uint32_t)((((uint64_t)limit << 32) - 1) / (uint32_t)count);
    dm_ints below[DM_PARTS];
    DM_EACH_PART (part)
        below[part] = dm_at_most(words[part], last_word);
    return dm_narrow(below);
}

/* 2^rank, written as a double's exponent, so that a loop over the lanes becomes vector code. */
DM_INLINE double dm_rank_as_double(uint32_t rank) {
    enum { EXPONENT_BIAS = 1023, FRACTION_BITS = 52 };
    uint64_t bits = ((uint64_t)rank + EXPONENT_BIAS) << FRACTION_BITS;
    double value;
    dm_copy(&value, &bits, sizeof value);
    return value;
}

#endif
