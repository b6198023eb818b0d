/* What JavaScript needs beside the public header. core.js is the other half. */
#include "../../csrc/game/game.h"

#define EXPORT __attribute__((visibility("default")))

typedef struct {
    dm_turn_report report;
    dm_slide slides[DM_MAX_SLIDES];
    dm_tile merges[DM_MAX_MERGES];
} web_turn;

/* core.js reads these structs at fixed offsets. */
#define AT(type, field, offset) _Static_assert(offsetof(type, field) == (offset), #field " moved")
AT(dm_view, seed, 8);
AT(dm_view, max_rank, 24);
AT(dm_view, position, 26);
AT(dm_rules, game, 4);
AT(dm_rules, target_rank, 10);
AT(web_turn, report.points, 24);
AT(web_turn, report.move, 32);
AT(web_turn, report.new_tile, 44);
AT(web_turn, report.earned_discard, 47);
AT(web_turn, slides, 48);
AT(web_turn, merges, 328);
AT(dm_hint, move, 8);
AT(dm_hint, values, 20);
AT(dm_hint, risks, 56);
AT(dm_hint, unit, 92);

__attribute__((import_module("host"), import_name("milliseconds"))) double milliseconds(void);

static bool is_past(void *deadline) {
    return milliseconds() >= *(double *)deadline;
}

/* A hint with a clock, as JavaScript cannot make a C callback. 0 is no limit. */
EXPORT dm_status dm_web_hint(dm_search *search, const dm_position *position, const dm_rules *rules,
                             const dm_evaluator *evaluator, int depth, double nodes, double seconds,
                             int target_rank, int level, dm_hint *hint) {
    double deadline = seconds > 0 ? milliseconds() + 1000 * seconds : 0;
    dm_search_options options = {
        .size = sizeof options,
        .rules = rules,
        .evaluator = evaluator,
        .depth = depth,
        .nodes = (uint64_t)nodes,
        .should_stop = seconds > 0 ? is_past : NULL,
        .context = &deadline,
        .target_rank = target_rank,
        .level = level,
    };
    return dm_search_hint_with_options(search, position, &options, hint);
}

EXPORT dm_status dm_web_last_turn(const dm_game *game, web_turn *turn) {
    turn->report = (dm_turn_report){
        .size = sizeof turn->report,
        .slide_capacity = DM_MAX_SLIDES,
        .merge_capacity = DM_MAX_MERGES,
        .slides = turn->slides,
        .merges = turn->merges,
    };
    return dm_game_describe_turn(game, &turn->report);
}

/* The rest serve saves, which hold more of a game than the public header shows. */

EXPORT dm_status dm_web_start_saved(dm_game *game, size_t size, const dm_engine *engine,
                                    const dm_rules *rules, const dm_position *position,
                                    uint64_t score, uint32_t seed) {
    (void)size;
    return dm_game_begin(game, engine, rules, position, score, seed);
}

EXPORT dm_status dm_web_undoable(const dm_game *game, uint8_t *steps) {
    *steps = dm_game_undoable(game);
    return DM_OK;
}

EXPORT dm_status dm_web_limit_undos(dm_game *game, uint32_t undos_left, uint32_t reach) {
    return dm_game_limit_undos(game, undos_left, reach);
}
