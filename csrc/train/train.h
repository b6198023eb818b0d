/* Training for either game. The host lends the memory, runs the threads and keeps the files.
 *
 * A *learner* holds all that has been learnt. It has no pointers, so its bytes are the checkpoint.
 * Threads share one without a lock: now and then an update is lost, which learning tolerates. An
 * *actor* holds one thread's games in progress. `board` is the header of the file to be made. */
#ifndef DM_TRAIN_H
#define DM_TRAIN_H

#include "../evaluate/evaluator.h"
#include "play_stats.h"
#include "teachers.h"

/* The network that a new training makes. */
uint32_t dm_newest_network(const dm_rules *rules);

size_t dm_learner_size(const dm_evaluator_header *board);

/* Both a learner and an actor start as zeroed memory. An actor needs nothing more. */
void dm_learner_init(const dm_evaluator_header *board, void *learner);
size_t dm_actor_size(const dm_evaluator_header *board);

/* A network that learns from teachers also does without, though far less well. Their tables must
 * last as long as the actor. */
bool dm_learns_from_teachers(const dm_evaluator_header *board);
void dm_actor_teach(const dm_evaluator_header *board, void *actor,
                    const dm_teacher teachers[DM_TEACHERS]);

/* Plays about `moves` moves, learns from them, and adds to `stats`. `key` picks the draws, and is
 * new for each call. `progress`, from 0 to 1, is the share of the budget that is spent. */
void dm_learn(const dm_engine *engine, const dm_evaluator_header *board, void *learner, void *actor,
              uint32_t key, uint64_t moves, float progress, dm_play_stats *stats);

/* Fills `board->weight_count` weights. */
void dm_learner_export(const dm_evaluator_header *board, const void *learner, int16_t *weights);

#endif
