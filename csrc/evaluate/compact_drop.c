/* The room that a Drop Merge board has left, as an evaluator. */
#include "compact_drop.h"

#include "evaluation.h"

enum {
    ROOM_MARGIN = 60, /* about half of what a cell is worth */
    /* A clear lead seldom changes with depth, so most nodes go to the close calls. Each node tries
     * Now on every column, so a close call's budget counts columns. Both keep a default hint within
     * a millisecond. */
    ROOM_CLEAR_LEAD_NODES = 2000,
    ROOM_CLOSE_CALL_COLUMNS = 90000,
};

static void evaluate_room(dm_evaluation *evaluation, const dm_choices *choices, float values[]) {
    (void)evaluation;
    DM_EACH_BIT (move, choices->legal)
        values[move] = (float)dm_room_of_afterstate(dm_room_weights, &choices->afters[move].drop);
}

static void last_drops_by_room(dm_evaluation *evaluation, const dm_drop *after, int count,
                               float best[]) {
    (void)evaluation;
    dm_column_room before[DM_DROP_MAX_SIDE] = {{0}}, columns[DM_DROP_MAX_SIDE];
    dm_room_of_columns(dm_room_weights, after, before);
    DM_EACH_BIT (move, dm_drop_legal(after)) {
        dm_drop moved = *after;
        dm_drop_move(&moved, move);
        /* A move changes one column's room, unless it widens the deal. */
        dm_copy(columns, before, sizeof columns);
        if (moved.biggest != after->biggest)
            dm_room_of_columns(dm_room_weights, &moved, columns);
        else if (move < after->columns)
            columns[move] = dm_room_of_column(dm_room_weights, moved.stacks[move], moved.rows,
                                              dm_highest_deal(&moved));
        for (int i = 0; i < count; i++) {
            float room = (float)dm_room_with_tile(dm_room_weights, &moved, columns, i + 1);
            best[i] = room > best[i] ? room : best[i];
        }
    }
}

static uint64_t room_effort(const dm_evaluation *evaluation, float best, float second) {
    return best - second > (float)ROOM_MARGIN
               ? ROOM_CLEAR_LEAD_NODES
               : (uint64_t)(ROOM_CLOSE_CALL_COLUMNS / evaluation->rules->columns);
}

static void begin_room(dm_evaluation *evaluation) {
    dm_valuation *valuation = &evaluation->valuation;
    valuation->unit = "room";
    valuation->evaluate = evaluate_room;
    valuation->effort = room_effort;
    valuation->last_drops = last_drops_by_room;
    dm_set_margins(valuation, (dm_margin){ROOM_MARGIN, 0});
}

const dm_architecture DM_ON_PATH(dm_compact_drop_architecture) = {.begin = begin_room};
