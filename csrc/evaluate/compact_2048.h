/* 2048's compact evaluator: the health of a board, from 0 to 100, with no file.
 *
 * Each row and column is charged for its disorder, its weight of tiles and its filled cells, and
 * credited for pairs that could merge. The choice of terms and their rough proportions follow
 * nneonneo/2048-ai. Here they are computed for eight lines at once rather than looked up, so they
 * serve every size and every tile. */
#ifndef DM_COMPACT_2048_H
#define DM_COMPACT_2048_H

#include "../rules/2048.h"

enum {
    DM_COST_DISORDER = 47, /* times the climb, in rank^4, against a line's main direction */
    DM_WORTH_PAIR = 1400,
};

/* On 3x3 a free cell is worth far more. */
DM_INLINE int32_t dm_cost_of_tile(int size) {
    return size == 3 ? 1400 : 270;
}

/* Also how much worse than a flawless board a lost game is. */
DM_INLINE int32_t dm_half_health_cost(int size) {
    return size == 3 ? 200000 : 500000;
}

DM_INLINE int32_t dm_cost_of_lines(int size, uint16_t ranks[][8]) {
    int32_t total = 0;
    for (int line = 0; line < 8; line++) {
        int32_t cost = 0, rise = 0, fall = 0, last_power = 0, last_tile = -1;
        DM_UNROLL
        for (int step = 0; step < size; step++) {
            int32_t rank = ranks[step][line], cube = (uint16_t)(rank * rank * rank);
            int32_t power = cube * rank, climb = step ? power - last_power : 0;
            rise += climb > 0 ? climb : 0;
            fall -= climb < 0 ? climb : 0;
            /* The weight of a tile is close to 11 * rank^3.5, so that merging large ones pays. */
            cost += 2 * power + 16 * cube + (rank ? dm_cost_of_tile(size) : 0);
            cost -= rank == last_tile ? DM_WORTH_PAIR : 0;
            last_tile = rank ? rank : last_tile;
            last_power = power;
        }
        total += cost + DM_COST_DISORDER * (rise < fall ? rise : fall);
    }
    return total;
}

DM_INLINE float dm_compact_2048(const dm_shuffles *shuffles, int size, const dm_board *after) {
    int32_t cost = 0;
    DM_UNROLL
    for (int pass = 0; pass < dm_parts(size); pass++) {
        uint16_t ranks[DM_MAX_SIZE][8];
        DM_UNROLL
        for (int step = 0; step < size; step++) {
            dm_bytes lanes = dm_gather(size, after, shuffles->axes[pass][step]);
            dm_copy(ranks[step], &lanes, sizeof lanes);
        }
        cost += dm_cost_of_lines(size, ranks);
    }
    /* A ratio stays above the 0 of a lost game, however large the tiles grow. */
    return 100.0f * (float)dm_half_health_cost(size) / (float)(dm_half_health_cost(size) + cost);
}

#endif
