/* What the trainer of each network supplies. train.h says what the functions do. */
#ifndef DM_TRAINER_H
#define DM_TRAINER_H

#include "../engine.h"
#include "play_stats.h"
#include "teachers.h"

typedef struct {
    size_t actor_size;
    size_t (*learner_size)(const dm_rules *rules);
    void (*init)(void *learner, const dm_rules *rules); /* NULL if zeroed memory will do */
    void (*teach)(void *actor, const dm_teacher teachers[DM_TEACHERS]); /* NULL if none apply */
    void (*learn)(const dm_engine *engine, const dm_rules *rules, void *learner, void *actor,
                  uint32_t key, uint64_t moves, float progress, dm_play_stats *stats);
    void (*export_weights)(const void *learner, const dm_rules *rules, int16_t *weights);
} dm_trainer;

extern const dm_trainer dm_trainer_2048, dm_trainer_3x3, dm_trainer_4x4, dm_trainer_5x5,
    dm_trainer_drop, dm_trainer_pooling;

DM_INLINE void dm_count_game(dm_play_stats *stats, uint64_t score, int largest_rank) {
    stats->games++;
    stats->score += (double)score;
    stats->reached[largest_rank]++;
}

#endif
