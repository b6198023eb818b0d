/* What JavaScript needs beside the public header. core.js is the other half. */
#include "../../csrc/game/game.h"

#define EXPORT __attribute__((visibility("default")))

/* core.js reads these structs at fixed offsets. */
#define AT(type, field, offset) _Static_assert(offsetof(type, field) == (offset), #field " moved")
AT(dm_view, seed, 8);
AT(dm_view, max_rank, 24);
AT(dm_view, position, 26);
AT(dm_turn, move, 8);
AT(dm_turn, slides, 20);
AT(dm_turn, merges, 145);
AT(dm_turn, new_tile, 175);
AT(dm_turn, earned_discard, 178);
AT(dm_hint, move, 8);
AT(dm_hint, values, 20);
AT(dm_hint, risks, 56);
AT(dm_hint, unit, 92);

__attribute__((import_module("host"), import_name("milliseconds"))) double milliseconds(void);

static bool is_past(void *deadline) {
    return milliseconds() >= *(double *)deadline;
}

/* dm_search_hint with a clock, as JavaScript cannot make a C callback. 0 is no limit. */
EXPORT dm_status dm_web_hint(dm_search *search, const dm_position *position,
                             const dm_evaluator *evaluator, int depth, double nodes, double seconds,
                             dm_hint *hint) {
    double deadline = seconds > 0 ? milliseconds() + 1000 * seconds : 0;
    dm_hint_options options = {
        .evaluator = evaluator,
        .depth = depth,
        .nodes = (uint64_t)nodes,
        .should_stop = seconds > 0 ? is_past : NULL,
        .context = &deadline,
    };
    return dm_search_hint(search, position, &options, hint);
}

/* A save holds the moves that stand, so replaying it leaves undos that the player had spent. */
EXPORT dm_status dm_web_limit_undos(dm_game *game, uint32_t undos) {
    return dm_game_limit_undos(game, undos, DM_UNDO_STEPS);
}
