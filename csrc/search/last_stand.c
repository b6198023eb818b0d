/* When every line is lost, values no longer tell the moves apart, but the length of the lines can.
 * The search's own depth does not show that, as it leaves out unlikely spawns and unpromising
 * moves.
 */
#include "tree.h"

/* Lost positions have few lines, so this is seldom reached. It keeps a timed hint on time. */
enum { MOST_POSITIONS = 20000 };

/* Whether, with luck, `depth` more moves can follow this afterstate. */
static bool may_last(dm_worker *worker, const dm_state *after, int depth, int *positions_left) {
    if (depth == 0)
        return true;
    /* The cache remembers the dead ends, under keys that no value has. */
    uint64_t hash = dm_tree_hash(worker, dm_kernel_of(&worker->task.rules), after), unused;
    uint64_t key = dm_cache_key(dm_mix(hash), depth);
    if (dm_cache_find(&worker->task.cache, key, depth, &unused))
        return false;
    dm_frame *frame = &worker->frames[depth];
    int count = dm_state_outcomes(&worker->task.rules, after, frame->outcomes);
    for (int i = 0; i < count && --*positions_left > 0; i++) {
        dm_state position = *after;
        dm_state_follow(&worker->task.rules, &position, frame->outcomes[i]);
        worker->code->list_choices(worker, &position, &frame->choices);
        DM_EACH_BIT (move, frame->choices.legal)
            if (may_last(worker, &frame->choices.afters[move], depth - 1, positions_left))
                return true;
    }
    if (*positions_left > 0)
        dm_cache_store(&worker->task.cache, key, depth, 0);
    return false;
}

uint32_t dm_longest_lasting(dm_worker *worker, const dm_choices *choices, uint32_t moves) {
    int positions_left = MOST_POSITIONS;
    for (int depth = 1; depth < DM_MAX_DEPTH && moves & (moves - 1); depth++) {
        uint32_t lasting = 0;
        DM_EACH_BIT (move, moves)
            lasting |= (uint32_t)may_last(worker, &choices->afters[move], depth, &positions_left)
                       << move;
        if (!lasting || positions_left <= 0)
            break;
        moves = lasting;
    }
    return moves;
}
