#include "train.h"

#include "learn_2048.h"
#include "learn_drop.h"
#include "learn_pooling.h"

/* Drop Merge's first network is still learnt, so that its checkpoints go on. */
enum { POOLING_NETWORK = 2 };

static bool is_pooling(const dm_evaluator_header *board) {
    return board->rules.game == DM_DROP_MERGE && board->network == POOLING_NETWORK;
}

uint32_t dm_newest_network(const dm_rules *rules) {
    return rules->game == DM_DROP_MERGE ? POOLING_NETWORK : 1;
}

size_t dm_learner_size(const dm_evaluator_header *board) {
    if (is_pooling(board))
        return dm_learner_pooling_size(&board->rules);
    return board->rules.game == DM_2048
               ? dm_learner_2048_size(board->rules.columns)
               : dm_learner_drop_size(board->rules.columns, board->rules.rows);
}

void dm_learner_init(const dm_evaluator_header *board, void *learner) {
    if (is_pooling(board))
        dm_learner_pooling_init(learner, &board->rules);
    else if (board->rules.game == DM_DROP_MERGE)
        dm_learner_drop_init(learner, board->rules.columns, board->rules.rows);
}

size_t dm_actor_size(const dm_evaluator_header *board) {
    if (is_pooling(board))
        return dm_actor_pooling_size();
    return board->rules.game == DM_2048 ? dm_actor_2048_size() : dm_actor_drop_size();
}

void dm_learn(const dm_engine *engine, const dm_evaluator_header *board, void *learner, void *actor,
              uint32_t key, uint64_t moves, float progress, dm_play_stats *stats) {
    if (is_pooling(board))
        dm_learn_pooling(engine, &board->rules, learner, actor, key, moves, progress, stats);
    else if (board->rules.game == DM_2048)
        dm_learn_2048(engine, &board->rules, learner, actor, key, moves, progress, stats);
    else
        dm_learn_drop(engine, board->rules.columns, board->rules.rows, learner, actor, key, moves,
                      progress, stats);
}

void dm_learner_export(const dm_evaluator_header *board, const void *learner, int16_t *weights) {
    if (is_pooling(board))
        dm_learner_pooling_export(learner, &board->rules, weights);
    else if (board->rules.game == DM_2048)
        dm_learner_2048_export(learner, board->rules.columns, weights);
    else
        dm_learner_drop_export(learner, board->rules.columns, board->rules.rows, weights);
}
