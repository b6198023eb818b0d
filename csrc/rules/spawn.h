/* Which tile 2048 spawns, on any board. */
#ifndef DM_SPAWN_H
#define DM_SPAWN_H

#include "draw.h"

enum { DM_PERCENT = 100 };

DM_INLINE int dm_spawn_rank(dm_words words, int fours) {
    return dm_pick(words.b, DM_PERCENT) < fours ? 2 : 1;
}

/* The equal lots that spawn a 2, and those that spawn a 4. */
typedef struct {
    uint8_t twos, fours;
} dm_odds;

/* In lowest terms, so the standard odds are 9 to 1. */
DM_INLINE dm_odds dm_spawn_odds(int fours) {
    int divisor = DM_PERCENT;
    for (int rest = fours; rest;) {
        int next = divisor % rest;
        divisor = rest;
        rest = next;
    }
    return (dm_odds){(uint8_t)((DM_PERCENT - fours) / divisor), (uint8_t)(fours / divisor)};
}

#endif
