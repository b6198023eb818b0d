/* Trains Drop Merge's pooling network by self-play. train.h says what the calls do. */
#ifndef DM_LEARN_POOLING_H
#define DM_LEARN_POOLING_H

#include "../engine.h"
#include "play_stats.h"

size_t dm_learner_pooling_size(const dm_rules *rules);
size_t dm_actor_pooling_size(void);
void dm_learner_pooling_init(void *learner, const dm_rules *rules);
void dm_learn_pooling(const dm_engine *engine, const dm_rules *rules, void *learner, void *actor,
                      uint32_t key, uint64_t moves, float progress, dm_play_stats *stats);
void dm_learner_pooling_export(const void *learner, const dm_rules *rules, int16_t *weights);

#endif
