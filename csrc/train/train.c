#include "train.h"

#include "trainer.h"

/* By their numbers in architectures.h. Each game's first network is still learnt where it has a
 * second, so that its checkpoints go on. */
enum { FIRST_NETWORK = 1, SECOND_NETWORK = 2 };

static const dm_trainer *trainer_of(const dm_evaluator_header *board) {
    bool is_first = board->network == FIRST_NETWORK;
    if (board->rules.game == DM_2048)
        return is_first ? &dm_trainer_2048 : &dm_trainer_neural;
    return is_first ? &dm_trainer_drop : &dm_trainer_pooling;
}

uint32_t dm_newest_network(const dm_rules *rules) {
    dm_evaluator_header header;
    return dm_evaluator_header_init(&header, rules, SECOND_NETWORK) == DM_OK ? SECOND_NETWORK
                                                                             : FIRST_NETWORK;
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

bool dm_learns_from_endgames(const dm_evaluator_header *board) {
    return trainer_of(board)->teach;
}

void dm_actor_teach(const dm_evaluator_header *board, void *actor,
                    const dm_endgame endgames[DM_ENDGAMES]) {
    trainer_of(board)->teach(actor, endgames);
}

void dm_learn(const dm_engine *engine, const dm_evaluator_header *board, void *learner, void *actor,
              uint32_t key, uint64_t moves, float progress, dm_play_stats *stats) {
    trainer_of(board)->learn(engine, &board->rules, learner, actor, key, moves, progress, stats);
}

void dm_learner_export(const dm_evaluator_header *board, const void *learner, int16_t *weights) {
    trainer_of(board)->export_weights(learner, &board->rules, weights);
}
