/* Drop Merge's compact evaluator: the room that a board has left, for any size, with no file.
 *
 * A top tile only ever grows, so whatever lies under a tile at least as large is *dead*: it never
 * merges again. The tiles above the dead ones are *live*, and fall in rank toward the top.
 */
#ifndef DM_COMPACT_DROP_H
#define DM_COMPACT_DROP_H

#include "../rules/drop.h"

/* The terms that are weighed. Each is a cost unless it says otherwise. */
enum {
    DM_ROOM_CELL,         /* worth: a cell that is not dead */
    DM_ROOM_DEPTH,        /* the square of a column's dead tiles, by its rows: the last cost most */
    DM_ROOM_LIVE,         /* a live tile */
    DM_ROOM_CRAMPED,      /* a column with at most one free cell */
    DM_ROOM_GAP,          /* live neighbours with a rank missing between them */
    DM_ROOM_WIDE_GAP,     /* and again with two or more missing */
    DM_ROOM_MISSING,      /* the ranks missing in a column, by the cells that it has to add them */
    DM_ROOM_OVERHANG,     /* worth: each dealt rank that fits on a column, beyond its free cells */
    DM_ROOM_MATCH,        /* worth: a top that the deal can match, in a column with a free cell */
    DM_ROOM_TWIN,         /* a top that another column has too */
    DM_ROOM_HOMELESS,     /* a dealt rank that fits on no column */
    DM_ROOM_DISCARD,      /* worth: a Discard */
    DM_ROOM_LAST_DISCARD, /* worth: having any */
    DM_ROOM_TERMS,
};

/* Found by bench/tune_compact_drop.c, over the three standard boards at once. */
static const int dm_room_weights[DM_ROOM_TERMS] = {123, 96, 10, 18, 27,  24, 40,
                                                   14,  17, 16, 26, 135, 17};

typedef struct {
    int room;
    int top;
    int fits; /* the highest dealt rank that lands here and buries nothing; 0 when full */
} dm_column_room;

DM_INLINE dm_column_room dm_room_of_column(const int *weights, uint64_t stack, int rows,
                                           int highest_deal) {
    int height = dm_stack_height(stack), top = dm_stack_top(stack), free_cells = rows - height;
    int live = height > 0, gaps = 0, wide_gaps = 0, missing = 0;
    for (; dm_stack_top(stack >> 8) > dm_stack_top(stack); stack >>= 8) {
        int gap = dm_stack_top(stack >> 8) - dm_stack_top(stack) - 1;
        live++;
        gaps += gap > 0;
        wide_gaps += gap > 1;
        missing += gap;
    }
    int dead = height - live;
    bool matches = top != 0 && top <= highest_deal;
    int fits = matches ? top : highest_deal;

    int room = weights[DM_ROOM_CELL] * (rows - dead);
    room += weights[DM_ROOM_DEPTH] * (rows * rows - dead * dead) / rows;
    room -= weights[DM_ROOM_LIVE] * live + weights[DM_ROOM_CRAMPED] * (free_cells <= 1);
    room -= weights[DM_ROOM_GAP] * gaps + weights[DM_ROOM_WIDE_GAP] * wide_gaps;
    room -= weights[DM_ROOM_MISSING] * missing / (free_cells + 1);
    room += weights[DM_ROOM_OVERHANG] * (fits - 1 > free_cells ? fits - 1 - free_cells : 0);
    room += weights[DM_ROOM_MATCH] * (matches && free_cells > 0);
    return (dm_column_room){room, top, free_cells > 0 ? fits : 0};
}

DM_INLINE int dm_room_of_board(const int *weights, const dm_column_room *columns, int count,
                               int highest_deal, int discards) {
    int room = weights[DM_ROOM_DISCARD] * discards + weights[DM_ROOM_LAST_DISCARD] * (discards > 0);
    int fits = 0;
    uint64_t tops = 0;
    for (int column = 0; column < count; column++) {
        room +=
            columns[column].room - weights[DM_ROOM_TWIN] * (int)(tops >> columns[column].top & 1);
        tops |= (uint64_t)(columns[column].top != 0) << columns[column].top;
        fits = columns[column].fits > fits ? columns[column].fits : fits;
    }
    return room - weights[DM_ROOM_HOMELESS] * (highest_deal - fits);
}

DM_INLINE void dm_room_of_columns(const int *weights, const dm_drop *drop,
                                  dm_column_room columns[]) {
    for (int column = 0; column < drop->columns; column++)
        columns[column] =
            dm_room_of_column(weights, drop->stacks[column], drop->rows, dm_highest_deal(drop));
}

/* The room left once a tile has gone to its best place; at least 1. `columns` ends as it began. */
DM_INLINE int dm_room_with_tile(const int *weights, const dm_drop *after, dm_column_room columns[],
                                int rank) {
    int count = after->columns, highest_deal = dm_highest_deal(after), best = 1;
    if (after->discards > 0) {
        int room = dm_room_of_board(weights, columns, count, highest_deal, after->discards - 1);
        best = room > best ? room : best;
    }
    for (int column = 0; column < count; column++) {
        if (!dm_stack_takes(after->stacks[column], after->rows, rank))
            continue;
        uint64_t stack = dm_stack_land(after->stacks[column], rank);
        int settled = dm_stack_top(stack);
        int earned = dm_earns_discard(settled, after->biggest);
        dm_column_room before = columns[column];
        columns[column] = dm_room_of_column(weights, stack, after->rows, highest_deal);
        int room =
            dm_room_of_board(weights, columns, count, highest_deal, after->discards + earned);
        columns[column] = before;
        best = room > best ? room : best;
    }
    return best;
}

/* Always positive, where a lost game is worth 0. */
DM_INLINE int dm_room_of_afterstate(const int *weights, const dm_drop *after) {
    dm_column_room columns[DM_DROP_MAX_SIDE];
    dm_room_of_columns(weights, after, columns);
    return dm_room_with_tile(weights, after, columns, after->now);
}

#endif
