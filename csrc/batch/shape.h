/* The board that a batch plays on, and the layout of its observations. */
#ifndef DM_BATCH_SHAPE_H
#define DM_BATCH_SHAPE_H

#include "../engine.h"
#include "kernels.h"

/* Passed by value, so that a constant one specialises the code that it reaches. */
typedef struct {
    int variant, columns, rows;
} dm_shape;

/* What follows the cells in an observation of Drop Merge. */
enum { DM_HAND_NOW, DM_HAND_NEXT, DM_HAND_DISCARDS, DM_HAND_SIZE };

enum { DM_MAX_OBSERVATION = DM_DROP_MAX_SIDE * DM_DROP_MAX_SIDE + DM_HAND_SIZE };

DM_INLINE dm_shape dm_batch_shape(const dm_batch *batch) {
    return (dm_shape){batch->game == DM_2048 ? batch->columns : DM_KERNEL_DROP, batch->columns,
                      batch->rows};
}

DM_INLINE bool dm_is_drop(dm_shape shape) {
    return shape.variant == DM_KERNEL_DROP;
}

DM_INLINE int dm_cell_count(dm_shape shape) {
    return shape.columns * shape.rows;
}

DM_INLINE size_t dm_observation_size(dm_shape shape) {
    return (size_t)(dm_cell_count(shape) + (dm_is_drop(shape) ? DM_HAND_SIZE : 0));
}

DM_INLINE size_t dm_action_count(dm_shape shape) {
    return (size_t)(dm_is_drop(shape) ? shape.columns + 1 : DM_DIRECTIONS);
}

#endif
