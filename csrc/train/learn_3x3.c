#include "self_play_3x3.h"

static size_t learner_size(const dm_rules *rules) {
    (void)rules;
    return sizeof(dm_learner_3x3);
}

static void init(void *memory, const dm_rules *rules) {
    (void)rules;
    const float first_log_odds = -2;
    dm_learner_3x3 *learner = memory;
    const dm_row_table rows = dm_rows_3x3(learner);
    dm_start_rows(&rows);
    for (int head = 0; head < DM_HEADS_3X3; head++)
        dm_start_head(&learner->heads[head], &learner->network.heads[head], first_log_odds);
}

static void teach(void *actor, const dm_teacher teachers[DM_TEACHERS]) {
    dm_copy(((dm_actor_3x3 *)actor)->teachers, teachers, DM_TEACHERS * sizeof *teachers);
}

static void learn(const dm_engine *engine, const dm_rules *rules, void *learner, void *memory,
                  uint32_t key, uint64_t moves, float progress, dm_play_stats *stats) {
    dm_actor_3x3 *actor = memory;
    actor->dice = (dm_dice){key, 0};
    actor->learner = learner;
    actor->shuffles = dm_engine_shuffles(engine, 3);
    actor->fours = rules->fours;
    DM_FOR_PATH(engine, dm_play_3x3)(actor, moves, progress, stats);
}

static void export_weights(const void *memory, const dm_rules *rules, int16_t *weights) {
    (void)rules;
    const float least_share = 5e-6f; /* of an average row's errors; it keeps the file under 2 MB */
    const dm_learner_3x3 *learner = memory;
    dm_neural_3x3 *network = (void *)weights;
    dm_copy(network, &learner->network, sizeof *network);
    dm_drop_idle_rows(network->rows, learner->row_squares, DM_ROWS_3X3,
                      least_share * learner->recent.squares);
}

const dm_trainer dm_trainer_3x3 = {
    .actor_size = sizeof(dm_actor_3x3),
    .learner_size = learner_size,
    .init = init,
    .teach = teach,
    .learn = learn,
    .export_weights = export_weights,
};
