#include "self_play_4x4.h"

static size_t learner_size(const dm_rules *rules) {
    (void)rules;
    return sizeof(dm_learner_4x4);
}

static void init(void *memory, const dm_rules *rules) {
    (void)rules;
    const float first_log_odds = -4;
    dm_learner_4x4 *learner = memory;
    const dm_row_table rows = dm_rows_of(learner);
    dm_start_rows(&rows);
    for (int head = 0; head < DM_HEADS_4X4; head++)
        dm_start_head(&learner->heads[head], &learner->network.heads[head], first_log_odds);
}

static void teach(void *actor, const dm_teacher endgames[DM_TEACHERS]) {
    dm_copy(((dm_actor_4x4 *)actor)->sampler.endgames, endgames, DM_ENDGAMES * sizeof *endgames);
}

/* Falls from `first` to `last` by one factor in each share of the way. */
static float annealed(float first, float last, float share) {
    return first * dm_exp(dm_within(share, 0, 1) * dm_log(last / first));
}

/* A stray wall's penalty is at first so high that the formation is the only one that gets learnt.
 * Without the other two, games were lost to unfinished chains, and to mess before 4096. */
static dm_penalties penalties_at(float progress) {
    const float settled = 0.07f;
    return (dm_penalties){
        .stray_wall = annealed(1e-2f, 1e-4f, progress / settled),
        .unmerged_walls = 2e-3f,
        .disorder = annealed(1.5e-3f, 6e-4f, progress),
    };
}

static void learn(const dm_engine *engine, const dm_rules *rules, void *learner, void *memory,
                  uint32_t key, uint64_t moves, float progress, dm_play_stats *stats) {
    dm_actor_4x4 *actor = memory;
    actor->dice = (dm_dice){key, 0};
    actor->sampler.learner = learner;
    actor->sampler.shuffles = dm_engine_shuffles(engine, 4);
    actor->sampler.fours = rules->fours;
    actor->sampler.rate_scale = dm_within(1 - progress, 0, 1);
    actor->sampler.penalties = penalties_at(progress);
    DM_FOR_PATH(engine, dm_play_4x4)(actor, moves, progress, stats);
}

static void export_weights(const void *memory, const dm_rules *rules, int16_t *weights) {
    (void)rules;
    const float least_share = 1e-9f;
    const dm_learner_4x4 *learner = memory;
    dm_neural_4x4 *network = (void *)weights;
    dm_copy(network, &learner->network, sizeof *network);
    dm_drop_idle_rows(network->rows, learner->row_squares, DM_ROWS_4X4,
                      least_share * learner->recent.squares);
    for (int walls = 0; walls <= DM_MOST_WALLS; walls++)
        for (int odd = 0; odd < 2; odd++)
            for (int place = 0; place < DM_PLACES; place++)
                network->shared_risks[walls][odd][place] =
                    dm_rounded(dm_within(learner->shared[walls][odd][place].risk, -0.9f, 0.9f) *
                               (float)DM_SHARED_RISK_ONE);
}

const dm_trainer dm_trainer_4x4 = {
    .actor_size = sizeof(dm_actor_4x4),
    .learner_size = learner_size,
    .init = init,
    .teach = teach,
    .learn = learn,
    .export_weights = export_weights,
};
