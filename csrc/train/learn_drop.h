/* Trains Drop Merge's network by self-play. train.h says what the calls do. */
#ifndef DM_LEARN_DROP_H
#define DM_LEARN_DROP_H

#include "../engine.h"
#include "play_stats.h"

size_t dm_learner_drop_size(int columns, int rows);
size_t dm_actor_drop_size(void);
void dm_learner_drop_init(void *learner, int columns, int rows);
void dm_learn_drop(const dm_engine *engine, int columns, int rows, void *learner, void *actor,
                   uint32_t key, uint64_t moves, float progress, dm_play_stats *stats);
void dm_learner_drop_export(const void *learner, int columns, int rows, int16_t *weights);

#endif
