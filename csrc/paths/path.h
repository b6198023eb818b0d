/* The hot code, specialised for each board. Each file beside this one includes it once, under its
 * own instruction set: that is how one source gives the paths that are chosen at run time. */
#include "../search/deepen.h"

DM_INLINE bool move_sized(const dm_shuffles *shuffles, int size, dm_board *board, int direction,
                          const dm_words *spawn, uint64_t *points) {
    dm_board after;
    if (!dm_board_move(shuffles, size, board, direction, &after, points))
        return false;
    if (spawn)
        dm_board_spawn(shuffles, size, &after, *spawn);
    *board = after;
    return true;
}

static bool path_move(const dm_shuffles *shuffles, int size, dm_board *board, int direction,
                      const dm_words *spawn, uint64_t *points) {
    return size == 4   ? move_sized(shuffles, 4, board, direction, spawn, points)
           : size == 3 ? move_sized(shuffles, 3, board, direction, spawn, points)
                       : move_sized(shuffles, 5, board, direction, spawn, points);
}

static uint32_t path_legal(const dm_shuffles *shuffles, int size, const dm_board *board) {
    return size == 4   ? dm_board_moves(shuffles, 4, board, NULL, NULL)
           : size == 3 ? dm_board_moves(shuffles, 3, board, NULL, NULL)
                       : dm_board_moves(shuffles, 5, board, NULL, NULL);
}

/* Calls `function(worker, variant, ...)` with the worker's variant as a constant. */
#define SPECIALISED(function, worker, ...)                                                         \
    switch ((worker)->task.variant) {                                                              \
    case 3:                                                                                        \
        function(worker, 3, __VA_ARGS__);                                                          \
        break;                                                                                     \
    case 4:                                                                                        \
        function(worker, 4, __VA_ARGS__);                                                          \
        break;                                                                                     \
    case 5:                                                                                        \
        function(worker, 5, __VA_ARGS__);                                                          \
        break;                                                                                     \
    default:                                                                                       \
        function(worker, DM_VARIANT_DROP, __VA_ARGS__);                                            \
    }

static float path_evaluate(dm_worker *worker, const dm_state *after) {
    dm_choices choices = {.legal = 1, .afters = {*after}};
    float values[DM_MAX_MOVES];
    SPECIALISED(dm_tree_evaluate, worker, &choices, values)
    return values[0];
}

static void path_deepen(dm_worker *worker, dm_hint *hint) {
    SPECIALISED(dm_deepen, worker, hint)
}

const dm_path DM_PATH = {path_move, path_legal, path_evaluate, path_deepen};
