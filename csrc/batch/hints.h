/* The hint for each of many observations. */
#ifndef DM_BATCH_HINTS_H
#define DM_BATCH_HINTS_H

#include "../include/dropmerge.h"

/* Threads share one of these, and each writes only its own answers. */
typedef struct {
    dm_search_options options; /* with `rules` set, and no `should_stop` */
    const uint8_t *observations;
    uint64_t stop; /* set from outside to abandon the work */
    /* Either may be NULL. What belongs to a finished game or a refused action is left alone. */
    int64_t *actions;
    float *values; /* [observation][action] */
} dm_hint_batch;

/* Answers for observations `first` to `end` - 1. */
dm_status dm_hint_batch_answer(dm_hint_batch *batch, dm_search *search, size_t first, size_t end);

#endif
