/* The learner is the network's rows as floats, then a 64-bit count of each row's updates. */
#include "../evaluate/network_drop.h"
#include "self_play_drop.h"

static size_t learner_size(const dm_rules *rules) {
    return (size_t)dm_drop_layout_of(rules->columns, rules->rows).end *
           (sizeof(dm_row) + sizeof(uint64_t));
}

static void randomise(dm_dice *dice, dm_row *row, float spread) {
    for (int unit = 0; unit < DM_HIDDEN; unit++)
        row->units[unit] = spread * (float)(dm_roll(dice, 2001) - 1000) / 1000;
}

/* One table is enough to tell the units apart. In the others, a row that training never meets adds
 * nothing to a hint and takes no room in the file. */
static void init(void *learner, const dm_rules *rules) {
    dm_drop_layout layout = dm_drop_layout_of(rules->columns, rules->rows);
    dm_row *weights = learner;
    dm_dice dice = {0, 0};
    for (int row = layout.by_lowest; row < layout.by_highest; row++)
        randomise(&dice, &weights[row], 0.01f);
    randomise(&dice, &weights[layout.outputs], 0.05f);
    for (int rank = 1; rank < layout.ranks; rank++)
        weights[layout.outputs + rank] = weights[layout.outputs];
}

static void learn(const dm_engine *engine, const dm_rules *rules, void *learner, void *actor,
                  uint32_t key, uint64_t moves, float progress, dm_play_stats *stats) {
    dm_drop_layout layout = dm_drop_layout_of(rules->columns, rules->rows);
    dm_drop_run run = {
        .layout = layout,
        .columns = rules->columns,
        .rows = rules->rows,
        .weights = learner,
        .updates = (uint64_t *)((dm_row *)learner + layout.end),
        .games = actor,
        .stats = stats,
        .dice = {key, 0},
        .rate_scale = 1 - progress,
    };
    DM_FOR_PATH(engine, dm_play_drop)(&run, moves);
}

static void export_weights(const void *learner, const dm_rules *rules, int16_t *weights) {
    dm_drop_layout layout = dm_drop_layout_of(rules->columns, rules->rows);
    const float *learnt = learner;
    for (int i = 0; i < layout.end * DM_HIDDEN; i++) {
        int row = i / DM_HIDDEN;
        float one = row < layout.outputs  ? DM_HIDDEN_ONE
                    : row < layout.biases ? DM_OUTPUT_ONE
                                          : DM_BIAS_ONE;
        float units = dm_within(learnt[i] * one, -INT16_MAX, INT16_MAX);
        weights[i] = (int16_t)(units + (units < 0 ? -0.5f : 0.5f));
    }
}

const dm_trainer dm_trainer_drop = {
    .actor_size = DM_DROP_EPISODES * sizeof(dm_drop_episode),
    .learner_size = learner_size,
    .init = init,
    .learn = learn,
    .export_weights = export_weights,
};
