#include "train.h"

#include "trainer.h"

/* By their numbers in architectures.h. A board's older networks are still learnt, so that their
 * checkpoints go on. */
static const dm_trainer *const trainers_2048[] = {NULL, &dm_trainer_2048, &dm_trainer_4x4,
                                                  &dm_trainer_3x3, &dm_trainer_5x5};
static const dm_trainer *const trainers_drop[] = {NULL, &dm_trainer_drop, &dm_trainer_pooling};

static const dm_trainer *trainer_of(const dm_evaluator_header *board) {
    return (board->rules.game == DM_2048 ? trainers_2048 : trainers_drop)[board->network];
}

uint32_t dm_newest_network(const dm_rules *rules) {
    dm_evaluator_header header;
    uint32_t network = sizeof trainers_2048 / sizeof *trainers_2048 - 1;
    while (network > 1 && dm_evaluator_header_init(&header, rules, network) != DM_OK)
        network--;
    return network;
}

double dm_teacher_value(const dm_teacher *teacher, const uint8_t *ranks) {
    uint64_t layer = teacher->layer_count ? dm_coding_total(teacher->coding, ranks) / 2 : 0;
    if (layer >= (uint64_t)teacher->layer_count)
        return -1;
    return dm_layer_value(teacher->coding, teacher->layers[layer], ranks);
}

size_t dm_learner_size(const dm_evaluator_header *board) {
    return trainer_of(board)->learner_size(&board->rules);
}

void dm_learner_init(const dm_evaluator_header *board, void *learner) {
    if (trainer_of(board)->init)
        trainer_of(board)->init(learner, &board->rules);
}

size_t dm_actor_size(const dm_evaluator_header *board) {
    return trainer_of(board)->actor_size;
}

bool dm_learns_from_teachers(const dm_evaluator_header *board) {
    return trainer_of(board)->teach;
}

void dm_actor_teach(const dm_evaluator_header *board, void *actor,
                    const dm_teacher teachers[DM_TEACHERS]) {
    trainer_of(board)->teach(actor, teachers);
}

void dm_learn(const dm_engine *engine, const dm_evaluator_header *board, void *learner, void *actor,
              uint32_t key, uint64_t moves, float progress, dm_play_stats *stats) {
    trainer_of(board)->learn(engine, &board->rules, learner, actor, key, moves, progress, stats);
}

void dm_learner_export(const dm_evaluator_header *board, const void *learner, int16_t *weights) {
    trainer_of(board)->export_weights(learner, &board->rules, weights);
}
