/* The hot code of a batch, compiled once for each path. */
#ifndef DM_BATCH_KERNELS_H
#define DM_BATCH_KERNELS_H

#include "batch.h"

typedef struct {
    void (*restart)(const dm_batch *batch, const uint8_t *chosen);
    bool (*take_actions)(const dm_batch *batch, const char *actions);
    void (*step)(const dm_batch *batch);
    void (*step_singly)(const dm_batch *batch);
    void (*afterstates)(const dm_batch *batch, uint8_t *afterstates, double *rewards);
} dm_batch_path;

extern const dm_batch_path dm_batch_path_portable, dm_batch_path_avx2;

#endif
