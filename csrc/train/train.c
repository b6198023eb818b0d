#include "train.h"

#include "learn_2048.h"
#include "learn_drop.h"

size_t dm_learner_size(const dm_evaluator_header *board) {
    return board->rules.game == DM_2048
               ? dm_learner_2048_size(board->rules.columns)
               : dm_learner_drop_size(board->rules.columns, board->rules.rows);
}

void dm_learner_init(const dm_evaluator_header *board, void *learner) {
    if (board->rules.game == DM_DROP_MERGE)
        dm_learner_drop_init(learner, board->rules.columns, board->rules.rows);
}

size_t dm_actor_size(const dm_evaluator_header *board) {
    return board->rules.game == DM_2048 ? dm_actor_2048_size() : dm_actor_drop_size();
}

void dm_learn(const dm_engine *engine, const dm_evaluator_header *board, void *learner, void *actor,
              uint32_t key, uint64_t moves, float progress, dm_play_stats *stats) {
    if (board->rules.game == DM_2048)
        dm_learn_2048(engine, &board->rules, learner, actor, key, moves, progress, stats);
    else
        dm_learn_drop(engine, board->rules.columns, board->rules.rows, learner, actor, key, moves,
                      progress, stats);
}

void dm_learner_export(const dm_evaluator_header *board, const void *learner, int16_t *weights) {
    if (board->rules.game == DM_2048)
        dm_learner_2048_export(learner, board->rules.columns, weights);
    else
        dm_learner_drop_export(learner, board->rules.columns, board->rules.rows, weights);
}
