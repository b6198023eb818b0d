#include "learn_2048.h"

#include "self_play_2048.h"

size_t dm_learner_2048_size(int size) {
    return dm_weight_count_2048(size) * (sizeof(dm_coherence) + sizeof(float));
}

size_t dm_lane_2048_size(void) {
    return sizeof(dm_lane);
}

void dm_learn_2048(const dm_engine *engine, int size, void *learner, void *lane, uint32_t key,
                   uint64_t moves, float progress, dm_lesson *lesson) {
    dm_study study = {
        .shuffles = dm_engine_shuffles(engine, size),
        .coherence = learner,
        .weights = (float *)((dm_coherence *)learner + dm_weight_count_2048(size)),
        .lane = lane,
        .lesson = lesson,
        .key = key,
        /* Long traces spread news quickly at first; short ones are less noisy at the end. */
        .lambda = 0.85f - 0.3f * progress,
    };
#if DM_HAS_AVX2
    if (engine->avx2) {
        dm_self_play_avx2(&study, size, moves);
        return;
    }
#endif
    self_play(&study, size, moves);
}

void dm_learner_2048_export(const void *learner, int size, int16_t *weights) {
    uint32_t count = dm_weight_count_2048(size);
    const float *learnt = (const float *)((const dm_coherence *)learner + count);
    for (uint32_t i = 0; i < count; i++) {
        float units = learnt[i] / dm_shape_of(size)->step;
        units = units > INT16_MAX ? INT16_MAX : units > -INT16_MAX ? units : -INT16_MAX;
        weights[i] = (int16_t)(units + (units < 0 ? -0.5f : 0.5f));
    }
}
