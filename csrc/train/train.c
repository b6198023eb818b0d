#include "train.h"

#include "learn_2048.h"

size_t dm_learner_size(const dm_evaluator_header *board) {
    return dm_learner_2048_size(board->columns);
}

void dm_learner_init(const dm_evaluator_header *board, void *learner) {
    (void)board, (void)learner;
}

size_t dm_lane_size(const dm_evaluator_header *board) {
    (void)board;
    return dm_lane_2048_size();
}

void dm_learn(const dm_engine *engine, const dm_evaluator_header *board, void *learner, void *lane,
              uint32_t key, uint64_t moves, float progress, dm_lesson *lesson) {
    dm_learn_2048(engine, board->columns, learner, lane, key, moves, progress, lesson);
}

void dm_learner_export(const dm_evaluator_header *board, const void *learner, int16_t *weights) {
    dm_learner_2048_export(learner, board->columns, weights);
}
