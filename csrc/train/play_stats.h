/* What a stretch of training reports, for the learning curve. */
#ifndef DM_PLAY_STATS_H
#define DM_PLAY_STATS_H

#include "../compiler.h"

/* Only whole games count, played from an opening without a random move or a second chance. */
typedef struct {
    uint64_t moves, games;
    double score;         /* summed over the games */
    uint64_t reached[64]; /* the games by their largest rank */
} dm_play_stats;

#endif
