#include "self_play_2048.h"

static size_t learner_size(const dm_rules *rules) {
    return dm_weight_count_2048(rules->rows) * (sizeof(dm_coherence) + sizeof(float));
}

static void learn(const dm_engine *engine, const dm_rules *rules, void *learner, void *actor,
                  uint32_t key, uint64_t moves, float progress, dm_play_stats *stats) {
    int size = rules->rows;
    dm_self_play_2048 run = {
        .engine = engine, .rules = rules, .actor = actor, .stats = stats, .key = key};
    run.learner = (dm_learner_2048){
        .shuffles = dm_engine_shuffles(engine, size),
        .books = run.actor->books,
        .coherence = learner,
        .weights = (float *)((dm_coherence *)learner + dm_weight_count_2048(size)),
        .fours = rules->fours,
        .progress = progress,
    };
    DM_FOR_PATH(engine, dm_play_2048)(&run, size, moves);
}

/* How many weights a file may keep, for each size. Together they fit in a wheel of 25 MB. */
static const uint32_t kept_weights[] = {3000000, 7000000, 2000000};

/* The harm of an error in a stored weight: its square, times how much play leans on the weight. */
static float harm(const dm_coherence *coherence, float error) {
    return coherence->absolute_error_sum * error * error;
}

/* Positive floats sort as their bits do, so the top bits make the bins of a histogram. */
enum { BIN_SHIFT = 19, BINS = 1 << (31 - BIN_SHIFT) };

/* The least harm that is worth a place in the file. */
static float tolerance(const dm_coherence *coherence, const float *learnt, int size) {
    uint32_t counts[BINS] = {0}, bits;
    for (uint32_t i = 0; i < dm_weight_count_2048(size); i++) {
        float if_dropped = harm(&coherence[i], learnt[i]);
        dm_copy(&bits, &if_dropped, sizeof bits);
        counts[(bits >> BIN_SHIFT) % BINS]++;
    }
    uint32_t bin = BINS, kept = 0;
    while (bin > 1 && kept + counts[bin - 1] <= kept_weights[size - DM_MIN_SIZE])
        kept += counts[--bin];
    float least;
    bits = bin << BIN_SHIFT;
    dm_copy(&least, &bits, sizeof least);
    return least;
}

/* Weights that play seldom reads are rounded coarsely, which compresses well, or dropped. */
static void export_weights(const void *learner, const dm_rules *rules, int16_t *weights) {
    const int size = rules->rows;
    const dm_coherence *coherence = learner;
    const float *learnt = (const float *)(coherence + dm_weight_count_2048(size));
    const float step = dm_tuple_layout_of(size)->step, least = tolerance(coherence, learnt, size);
    const float largest = 1 << 14;
    for (uint32_t i = 0; i < dm_weight_count_2048(size); i++) {
        weights[i] = 0;
        if (!(harm(&coherence[i], learnt[i]) >= least))
            continue;
        float grain = 1, units = learnt[i] / step;
        units = units > largest ? largest : units < -largest ? -largest : units;
        while (2 * grain < dm_magnitude(units) && harm(&coherence[i], 2 * grain * step) < least)
            grain *= 2;
        weights[i] = (int16_t)((int)(units / grain + (units < 0 ? -0.5f : 0.5f)) * (int)grain);
    }
}

const dm_trainer dm_trainer_2048 = {
    .actor_size = sizeof(dm_actor_2048),
    .learner_size = learner_size,
    .learn = learn,
    .export_weights = export_weights,
};

/* The newer learner for 5x5 ends with how far its last games went. */
typedef struct {
    float games, usual_rank; /* of their largest tiles */
} recent_games;

static size_t learner_size_5x5(const dm_rules *rules) {
    return learner_size(rules) + sizeof(recent_games);
}

static void learn_5x5(const dm_engine *engine, const dm_rules *rules, void *learner, void *actor,
                      uint32_t key, uint64_t moves, float progress, dm_play_stats *stats) {
    const float window = 256;
    const dm_play_stats before = *stats;
    recent_games *recent = (void *)((char *)learner + learner_size(rules));
    learn(engine, rules, learner, actor, key, moves, progress, stats);
    for (size_t rank = 0; rank < sizeof stats->reached / sizeof *stats->reached; rank++)
        for (uint64_t game = before.reached[rank]; game < stats->reached[rank]; game++) {
            /* While games are few, the learner improves too fast for a long memory. */
            recent->games += recent->games < window ? (recent->games < 1 ? 1 : 0.25f) : 0;
            recent->usual_rank += ((float)rank - recent->usual_rank) / recent->games;
        }
}

static void export_5x5(const void *learner, const dm_rules *rules, int16_t *weights) {
    const recent_games *recent = (const void *)((const char *)learner + learner_size(rules));
    export_weights(learner, rules, weights);
    weights[dm_weight_count_2048(5)] = (int16_t)(recent->usual_rank * (float)DM_RANK_ONE);
}

const dm_trainer dm_trainer_5x5 = {
    .actor_size = sizeof(dm_actor_2048),
    .learner_size = learner_size_5x5,
    .learn = learn_5x5,
    .export_weights = export_5x5,
};
