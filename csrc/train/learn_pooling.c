/* The learner is the network's rows, then their residues, then a 64-bit count of each row's
 * updates. */
#include "self_play_pooling.h"

/* A row that training has met less often than this is noise, and is left out of the file. */
enum { FEWEST_UPDATES = 16 };

static dm_pooling_learner open_learner(void *memory, const dm_rules *rules) {
    dm_drop_layout layout = dm_drop_layout_of(rules->columns, rules->rows);
    dm_units *weights = memory, *residues = weights + dm_pooling_row_count(&layout);
    return (dm_pooling_learner){
        .network = {layout, weights},
        .weights = weights,
        .residues = residues,
        .updates = (uint64_t *)(residues + dm_pooling_row_count(&layout)),
    };
}

static size_t learner_size(const dm_rules *rules) {
    dm_drop_layout layout = dm_drop_layout_of(rules->columns, rules->rows);
    return (size_t)dm_pooling_row_count(&layout) * (2 * sizeof(dm_units) + sizeof(uint64_t));
}

static void add_noise(dm_units *row, uint32_t key, int spread) {
    dm_dice dice = {key, 0};
    for (int unit = 0; unit < DM_UNITS; unit++)
        row->units[unit] = dm_wrapped(row->units[unit] + dm_roll(&dice, 2 * spread + 1) - spread);
}

/* Noise in one table is enough to tell the units apart. The heads start alike, and the Nows nearly
 * so, so that at first each learns from all the others. */
static void init(void *memory, const dm_rules *rules) {
    dm_pooling_learner learner = open_learner(memory, rules);
    const dm_drop_layout *layout = &learner.network.layout;
    for (int row = 0; row < dm_pooling_row_count(layout); row++)
        for (int unit = 0; unit < DM_UNITS; unit++)
            learner.residues[row].units[unit] = DM_RESIDUE_ONE / 2;
    for (int row = layout->by_lowest; row < layout->by_highest; row++)
        add_noise(&learner.weights[row], (uint32_t)row, DM_UNIT_ONE / 50);
    for (int gap = 0; gap < DM_HEADS; gap++)
        for (int now = 1; now < layout->ranks; now++) {
            dm_units *row = &learner.weights[dm_head_row(layout, gap, now)];
            add_noise(row, 0, DM_HEAD_ONE / 30);
            add_noise(row, (uint32_t)now, DM_HEAD_ONE / 70);
        }
    /* The first guess is that a game ends near 2^(columns + rows), or where it is if past that. */
    for (int biggest = 0; biggest < layout->ranks; biggest++)
        for (int gap = 0; gap < layout->ranks; gap++) {
            int sides = rules->columns + rules->rows, last = biggest > sides ? biggest : sides;
            ((int16_t *)learner.weights)[dm_level_bias(layout, biggest, gap)] =
                (int16_t)((gap ? last - biggest - gap : last + 1) * DM_LEVEL_ONE);
        }
}

static void learn(const dm_engine *engine, const dm_rules *rules, void *learner, void *actor,
                  uint32_t key, uint64_t moves, float progress, dm_play_stats *stats) {
    dm_pooling_run run = {open_learner(learner, rules), rules, actor, stats, {key, 0}};
    run.learner.rate_scale = 1 - progress;
    DM_FOR_PATH(engine, dm_play_pooling)(&run, moves);
}

static void export_weights(const void *memory, const dm_rules *rules, int16_t *weights) {
    dm_pooling_learner learner = open_learner((void *)memory, rules);
    const dm_drop_layout *layout = &learner.network.layout;
    dm_copy(weights, learner.weights, (size_t)dm_pooling_row_count(layout) * sizeof(dm_units));
    for (int row = 0; row < layout->outputs; row++)
        if (learner.updates[row] < FEWEST_UPDATES)
            dm_fill(weights + row * DM_UNITS, 0, sizeof(dm_units));
}

const dm_trainer dm_trainer_pooling = {
    .actor_size = DM_POOLING_GAMES * sizeof(dm_aimed_practice),
    .learner_size = learner_size,
    .init = init,
    .learn = learn,
    .export_weights = export_weights,
};
