/* The engine: the tables, the path chosen for this processor, and the rules of any board by it. */
#ifndef DM_ENGINE_H
#define DM_ENGINE_H

#include "paths/path.h"

/* The first word of each object in lent memory, which tells it from memory never set up. */
enum {
    DM_TAG_ENGINE = 0x656E676E,
    DM_TAG_GAME = 0x67616D65,
    DM_TAG_EVALUATOR = 0x6576616C,
    DM_TAG_SEARCH = 0x73726368,
};

struct dm_engine {
    uint32_t tag;
    bool has_avx512; /* beside AVX2; only the batch gains by it */
    const dm_path *path;
    dm_shuffles shuffles[DM_MAX_SIZE - DM_MIN_SIZE + 1];
};

/* Sets `path` and `has_avx512` for this processor. */
void dm_choose_path(dm_engine *engine, bool portable);

DM_INLINE const dm_shuffles *dm_engine_shuffles(const dm_engine *engine, int size) {
    return &engine->shuffles[size - DM_MIN_SIZE];
}

DM_INLINE bool dm_engine_ready(const dm_engine *engine) {
    return engine && engine->tag == DM_TAG_ENGINE;
}

DM_INLINE dm_status dm_check_memory(const void *memory, size_t size, size_t needed) {
    if (!memory)
        return DM_ERROR_NULL;
    return size < needed || (uintptr_t)memory % 8 ? DM_ERROR_MEMORY : DM_OK;
}

DM_INLINE const dm_kernel_code *dm_code_for(const dm_engine *engine, const dm_rules *rules) {
    return &engine->path->kernels[dm_kernel_of(rules)];
}

dm_state dm_state_opening(const dm_engine *engine, const dm_rules *rules, uint32_t seed);

/* A bit for each legal move, in the rules' numbering. */
DM_INLINE uint32_t dm_state_legal(const dm_engine *engine, const dm_rules *rules,
                                  const dm_state *state) {
    return dm_code_for(engine, rules)->legal(engine, rules, state);
}

/* Turns a position into the afterstate of a move, unless it refuses the move. */
DM_INLINE bool dm_state_move(const dm_engine *engine, const dm_rules *rules, dm_state *state,
                             int move, uint64_t *points) {
    return dm_code_for(engine, rules)->move(engine, rules, state, move, NULL, points);
}

/* The same, followed by the tile of that draw of game `seed`. */
DM_INLINE bool dm_state_play(const dm_engine *engine, const dm_rules *rules, dm_state *state,
                             int move, uint32_t seed, uint32_t draw, uint64_t *points) {
    dm_words words = dm_draw(seed, rules->game == DM_2048 ? DM_STREAM_2048 : DM_STREAM_DROP, draw);
    return dm_code_for(engine, rules)->move(engine, rules, state, move, &words, points);
}

#endif
