/* The engine: the tables, and the code path chosen for this processor. */
#ifndef DM_ENGINE_H
#define DM_ENGINE_H

#include "rules/state.h"

/* The first word of each object in lent memory, which tells it from memory never set up. */
enum {
    DM_TAG_ENGINE = 0x656E676E,
    DM_TAG_GAME = 0x67616D65,
    DM_TAG_EVALUATOR = 0x6576616C,
    DM_TAG_SEARCH = 0x73726368,
};

struct dm_worker;

/* The hot code, compiled once for each path in paths/. */
typedef struct {
    /* One 2048 move. With `spawn`, a move that changes the board is followed by that draw's tile.
     */
    bool (*move)(const dm_shuffles *shuffles, int size, dm_board *board, int direction,
                 const dm_words *spawn, uint64_t *points);
    uint32_t (*legal)(const dm_shuffles *shuffles, int size, const dm_board *board);
    float (*evaluate)(struct dm_worker *worker, const dm_state *after);
    void (*deepen)(struct dm_worker *worker, dm_hint *hint);
} dm_path;

extern const dm_path dm_portable_path, dm_avx2_path;

struct dm_engine {
    uint32_t tag;
    bool avx2;
    const dm_path *path;
    dm_shuffles shuffles[DM_MAX_SIZE - DM_MIN_SIZE + 1];
};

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

/* A bit for each legal move, in the rules' numbering. */
DM_INLINE uint32_t dm_state_legal(const dm_engine *engine, int variant, const dm_state *state) {
    if (variant == DM_VARIANT_DROP)
        return dm_drop_legal(&state->drop);
    return engine->path->legal(dm_engine_shuffles(engine, variant), variant, &state->board);
}

/* Turns a position into the afterstate of a move, unless it refuses the move. */
DM_INLINE bool dm_state_move(const dm_engine *engine, int variant, dm_state *state, int move,
                             uint64_t *points) {
    if (variant != DM_VARIANT_DROP)
        return engine->path->move(dm_engine_shuffles(engine, variant), variant, &state->board, move,
                                  NULL, points);
    if (!dm_drop_accepts(&state->drop, move))
        return false;
    *points = dm_drop_move(&state->drop, move);
    return true;
}

#endif
