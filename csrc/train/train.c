#include "train.h"

#include "learn_2048.h"
#include "learn_drop.h"

size_t dm_learner_size(const dm_evaluator_header *board) {
    return board->game == DM_2048 ? dm_learner_2048_size(board->columns)
                                  : dm_learner_drop_size(board->columns, board->rows);
}

void dm_learner_init(const dm_evaluator_header *board, void *learner) {
    if (board->game == DM_DROP_MERGE)
        dm_learner_drop_init(learner, board->columns, board->rows);
}

size_t dm_lane_size(const dm_evaluator_header *board) {
    return board->game == DM_2048 ? dm_lane_2048_size() : dm_lane_drop_size();
}

void dm_learn(const dm_engine *engine, const dm_evaluator_header *board, void *learner, void *lane,
              uint32_t key, uint64_t moves, float progress, dm_lesson *lesson) {
    if (board->game == DM_2048)
        dm_learn_2048(engine, board->columns, learner, lane, key, moves, progress, lesson);
    else
        dm_learn_drop(engine, board->columns, board->rows, learner, lane, key, moves, progress,
                      lesson);
}

void dm_learner_export(const dm_evaluator_header *board, const void *learner, int16_t *weights) {
    if (board->game == DM_2048)
        dm_learner_2048_export(learner, board->columns, weights);
    else
        dm_learner_drop_export(learner, board->columns, board->rows, weights);
}
