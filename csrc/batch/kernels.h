/* The batch's hot code, which path.h defines once for each instruction set. */
#ifndef DM_BATCH_KERNELS_H
#define DM_BATCH_KERNELS_H

#include "batch.h"
#include "layout.h"

typedef struct {
    void (*restart)(const dm_batch *batch, const uint8_t *chosen);
    /* Narrows the actions into the batch's array. False if any is out of range. */
    bool (*take_actions)(const dm_batch *batch, const char *actions);
    /* Returns whether any episode ended. */
    bool (*step)(const dm_batch *batch, double *rewards);
    void (*results)(const dm_batch *batch, double *scores, int64_t *max_tiles);
    void (*afterstates)(const dm_batch *batch, uint8_t *afterstates, double *rewards);
} dm_batch_kernels;

extern const dm_batch_kernels DM_ON_EACH_PATH(dm_batch), dm_batch_avx512;

/* The opening has used draws 0 and 1, and a start from a position goes on from there too. */
enum { DM_FIRST_DRAW_IN_PLAY = 2 };

DM_INLINE void dm_begin_episode(const dm_batch *batch, size_t game, uint32_t seed) {
    batch->episodes[game]++;
    batch->seeds[game] = seed;
    batch->draws[game] = DM_FIRST_DRAW_IN_PLAY;
    batch->steps[game] = batch->refusals[game] = 0;
    batch->terminated[game] = batch->truncated[game] = false;
    batch->scores[game] = 0;
}

#endif
