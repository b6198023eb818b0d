/* One path's table. portable.c and avx2.c each include this once, under their own instruction set:
 * that is how one source gives the paths that are chosen at run time. */
#include "../search/expectimax.h"

DM_INLINE void open_game(dm_kernel kernel, const dm_engine *engine, const dm_rules *rules,
                         uint32_t seed, dm_state *zeroed) {
    if (kernel == DM_KERNEL_DROP)
        zeroed->drop = dm_drop_opening(rules, seed);
    else if (kernel == DM_KERNEL_PLAIN)
        for (uint32_t draw = 0; draw < DM_OPENING_DRAWS; draw++)
            dm_grid_spawn(rules, &zeroed->grid, dm_draw(seed, DM_STREAM_2048, draw));
    else
        zeroed->board =
            dm_board_opening(dm_engine_shuffles(engine, kernel), kernel, seed, rules->fours);
}

DM_INLINE uint32_t list_legal(dm_kernel kernel, const dm_engine *engine, const dm_rules *rules,
                              const dm_state *state) {
    if (kernel == DM_KERNEL_DROP)
        return dm_drop_legal(&state->drop);
    if (kernel == DM_KERNEL_PLAIN)
        return dm_grid_legal(rules, &state->grid);
    return dm_board_moves(dm_engine_shuffles(engine, kernel), kernel, &state->board, NULL, NULL);
}

DM_INLINE bool make_move(dm_kernel kernel, const dm_engine *engine, const dm_rules *rules,
                         dm_state *state, int move, const dm_words *chance, uint64_t *points) {
    if (kernel == DM_KERNEL_DROP) {
        if (!dm_drop_accepts(&state->drop, move))
            return false;
        *points = dm_drop_move(&state->drop, move);
        if (chance)
            state->drop.next = (uint8_t)dm_dealt_rank(*chance, state->drop.biggest);
    } else if (kernel == DM_KERNEL_PLAIN) {
        if (!dm_grid_move(rules, &state->grid, move, &state->grid, points))
            return false;
        if (chance)
            dm_grid_spawn(rules, &state->grid, *chance);
    } else {
        const dm_shuffles *shuffles = dm_engine_shuffles(engine, kernel);
        dm_board after;
        if (!dm_board_move(shuffles, kernel, &state->board, move, &after, points))
            return false;
        if (chance)
            dm_board_spawn(shuffles, kernel, &after, *chance, rules->fours);
        state->board = after;
    }
    return true;
}

/* Each kernel gets its own copy of the inline code, in which the others' branches fall away. */
#define EACH_KERNEL(X) X(DM_KERNEL_DROP, ) X(DM_KERNEL_PLAIN, ) DM_TUNED_SIZES(X, )

#define DEFINE_KERNEL(kernel, unused)                                                              \
    static void open_##kernel(const dm_engine *engine, const dm_rules *rules, uint32_t seed,       \
                              dm_state *zeroed) {                                                  \
        open_game(kernel, engine, rules, seed, zeroed);                                            \
    }                                                                                              \
    static uint32_t legal_##kernel(const dm_engine *engine, const dm_rules *rules,                 \
                                   const dm_state *state) {                                        \
        return list_legal(kernel, engine, rules, state);                                           \
    }                                                                                              \
    static bool move_##kernel(const dm_engine *engine, const dm_rules *rules, dm_state *state,     \
                              int move, const dm_words *chance, uint64_t *points) {                \
        return make_move(kernel, engine, rules, state, move, chance, points);                      \
    }                                                                                              \
    static void choices_##kernel(const dm_worker *worker, const dm_state *position,                \
                                 dm_choices *choices) {                                            \
        dm_tree_choices(worker, kernel, position, choices);                                        \
    }                                                                                              \
    static dm_estimate expect_##kernel(dm_worker *worker, const dm_state *after, int depth) {      \
        return dm_average(worker, kernel, after, depth);                                           \
    }
EACH_KERNEL(DEFINE_KERNEL)

#define KERNEL_ENTRY(kernel, unused)                                                               \
    [kernel] = {open_##kernel, legal_##kernel, move_##kernel, choices_##kernel, expect_##kernel},
#define ARCHITECTURE_ENTRY(name, game, network) &DM_ON_PATH(dm_##name##_architecture),

const dm_path DM_ON_PATH(dm_path) = {
    .kernels = {EACH_KERNEL(KERNEL_ENTRY)},
    .architectures = {DM_ARCHITECTURES(ARCHITECTURE_ENTRY)},
};
