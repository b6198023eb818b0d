/* Trains 2048's network by self-play. */
#ifndef DM_LEARN_2048_H
#define DM_LEARN_2048_H

#include "../engine.h"
#include "play_stats.h"

/* The learner is what threads share and a checkpoint holds. An actor is one thread's games in
 * progress. Both start as zeroed memory. */
size_t dm_learner_2048_size(int size);
size_t dm_actor_2048_size(void);

/* Plays and learns from about `moves` moves, and adds them to `stats`. Each call needs its own
 * `key`. `progress` runs from 0 to 1 over the whole training. */
void dm_learn_2048(const dm_engine *engine, const dm_rules *rules, void *learner, void *actor,
                   uint32_t key, uint64_t moves, float progress, dm_play_stats *stats);

void dm_learner_2048_export(const void *learner, int size, int16_t *weights);

#endif
