/* The batch's hot code, which path.h defines once for each instruction set. */
#ifndef DM_BATCH_KERNELS_H
#define DM_BATCH_KERNELS_H

#include "batch.h"
#include "layout.h"

typedef struct {
    size_t lanes;
    void (*restart)(const dm_batch *batch, const uint8_t *chosen);
    /* Narrows the actions into the batch's array. False if any is out of range. */
    bool (*take_actions)(const dm_batch *batch, const char *actions);
    /* Returns whether any episode ended. */
    bool (*step)(const dm_batch *batch, double *rewards, uint8_t *observations);
    void (*observe)(const dm_batch *batch, uint8_t *observations);
    void (*results)(const dm_batch *batch, double *scores, int64_t *max_tiles);
    void (*afterstates)(const dm_batch *batch, uint8_t *afterstates, double *rewards);
} dm_batch_kernels;

extern const dm_batch_kernels DM_ON_EACH_PATH(dm_batch), dm_batch_avx512;

/* The opening has used draws 0 and 1, and a start from a position goes on from there too. */
enum { DM_FIRST_DRAW_IN_PLAY = 2 };

/* The first byte of a game's observation. Each further one is `lanes` bytes on. */
DM_INLINE uint8_t *dm_bytes_of_game(const dm_batch *batch, const dm_rules *rules, size_t lanes,
                                    size_t game) {
    size_t lane = game & (lanes - 1);
    return batch->planes + (game - lane) * dm_observation_size(rules) + lane;
}

DM_INLINE void dm_begin_episode(const dm_batch *batch, size_t game, uint32_t seed) {
    batch->episodes[game]++;
    batch->seeds[game] = seed;
    batch->draws[game] = DM_FIRST_DRAW_IN_PLAY;
    batch->steps[game] = batch->refusals[game] = 0;
    batch->terminated[game] = batch->truncated[game] = false;
    batch->scores[game] = 0;
}

#endif
