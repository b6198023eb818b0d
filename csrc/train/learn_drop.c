/* The learner is the network's rows as floats, then a 64-bit count of each row's updates. */
#include "learn_drop.h"

#include "../evaluate/network_drop.h"
#include "self_play_drop.h"

size_t dm_learner_drop_size(int columns, int rows) {
    return (size_t)dm_drop_layout_of(columns, rows).end * (sizeof(dm_row) + sizeof(uint64_t));
}

size_t dm_actor_drop_size(void) {
    return DM_DROP_EPISODES * sizeof(dm_drop_episode);
}

static void randomise(dm_dice *dice, dm_row *row, float spread) {
    for (int unit = 0; unit < DM_HIDDEN; unit++)
        row->units[unit] = spread * (float)(dm_roll(dice, 2001) - 1000) / 1000;
}

/* One table is enough to tell the units apart. In the others, a row that training never meets adds
 * nothing to a hint and takes no room in the file. */
void dm_learner_drop_init(void *learner, int columns, int rows) {
    dm_drop_layout layout = dm_drop_layout_of(columns, rows);
    dm_row *weights = learner;
    dm_dice dice = {0, 0};
    for (int row = layout.by_lowest; row < layout.by_highest; row++)
        randomise(&dice, &weights[row], 0.01f);
    randomise(&dice, &weights[layout.outputs], 0.05f);
    for (int rank = 1; rank < layout.ranks; rank++)
        weights[layout.outputs + rank] = weights[layout.outputs];
}

void dm_learn_drop(const dm_engine *engine, int columns, int rows, void *learner, void *actor,
                   uint32_t key, uint64_t moves, float progress, dm_play_stats *stats) {
    dm_drop_layout layout = dm_drop_layout_of(columns, rows);
    dm_drop_run run = {
        .layout = layout,
        .columns = columns,
        .rows = rows,
        .weights = learner,
        .updates = (uint64_t *)((dm_row *)learner + layout.end),
        .games = actor,
        .stats = stats,
        .dice = {key, 0},
        .rate_scale = 1 - progress,
    };
    DM_FOR_PATH(engine, dm_play_drop)(&run, moves);
}

void dm_learner_drop_export(const void *learner, int columns, int rows, int16_t *weights) {
    dm_drop_layout layout = dm_drop_layout_of(columns, rows);
    const float *learnt = learner;
    for (int i = 0; i < layout.end * DM_HIDDEN; i++) {
        int row = i / DM_HIDDEN;
        float one = row < layout.outputs  ? DM_HIDDEN_ONE
                    : row < layout.biases ? DM_OUTPUT_ONE
                                          : DM_BIAS_ONE;
        float units = dm_clamp(learnt[i] * one, INT16_MAX);
        weights[i] = (int16_t)(units + (units < 0 ? -0.5f : 0.5f));
    }
}
