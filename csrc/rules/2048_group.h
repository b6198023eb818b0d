/* The rules of 2048.h and grid.h for a group of games. A plane holds the same cell of every game,
 * so one instruction serves them all, and nothing branches on any one game. */
#ifndef DM_RULES_2048_GROUP_H
#define DM_RULES_2048_GROUP_H

#include "draw_group.h"
#include "state.h"

enum { DM_MAX_LINE_MERGES = DM_MAX_SIDE / 2 };

/* Where `gap` is set, the tiles beyond `step` move one cell toward the wall. */
DM_INLINE void dm_group_close_gap(int length, dm_plane line[], int step, dm_plane gap) {
    DM_UNROLL
    for (int i = step; i < length - 1; i++)
        line[i] = dm_select(gap, line[i + 1], line[i]);
    line[length - 1] = dm_and_not(line[length - 1], gap);
}

/* Slides a line toward its first cell. The result is not 0 where that changes the line. `made` gets
 * length / 2 planes: the ranks that the merges made, the latest first, and then DM_NO_POWER. */
DM_INLINE dm_plane dm_group_slide(int length, dm_plane line[], dm_plane made[]) {
    dm_plane before[DM_MAX_SIDE], changes = dm_splat_plane(0);
    DM_UNROLL
    for (int step = 0; step < length; step++)
        before[step] = line[step];
    DM_UNROLL
    for (int step = length - 2; step >= 0; step--)
        dm_group_close_gap(length, line, step, dm_is(line[step], 0));
    DM_UNROLL
    for (int merge = 0; merge < length / 2; merge++)
        made[merge] = dm_splat_plane(DM_NO_POWER);
    DM_UNROLL
    for (int step = 0; step < length - 1; step++) {
        dm_plane merges = dm_and_not(dm_equal(line[step], line[step + 1]), dm_is(line[step], 0));
        line[step] = dm_count_up(line[step], merges);
        dm_group_close_gap(length, line, step + 1, merges);
        changes = dm_or(changes, dm_xor(line[step], before[step]));
        /* Each earlier merge took one step, and emptied one of the cells beyond this pair. */
        int earlier = step < length - 2 - step ? step : length - 2 - step;
        DM_UNROLL
        for (int merge = earlier; merge > 0; merge--)
            made[merge] = dm_select(merges, made[merge - 1], made[merge]);
        made[0] = dm_select(merges, line[step], made[0]);
    }
    return changes;
}

DM_INLINE void dm_swap_where(dm_plane mask, dm_plane *a, dm_plane *b) {
    if (DM_BLOCKS > 1) { /* A select is one instruction where planes are wide, and else three. */
        dm_plane first = dm_select(mask, *b, *a);
        *b = dm_select(mask, *a, *b);
        *a = first;
        return;
    }
    dm_plane difference = dm_and(dm_xor(*a, *b), mask);
    *a = dm_xor(*a, difference);
    *b = dm_xor(*b, difference);
}

DM_INLINE void dm_transpose_where(dm_plane mask, int size, dm_plane cells[]) {
    DM_UNROLL
    for (int row = 1; row < size; row++) {
        DM_UNROLL
        for (int column = 0; column < row; column++)
            dm_swap_where(mask, &cells[row * size + column], &cells[column * size + row]);
    }
}

DM_INLINE void dm_reverse_where(dm_plane mask, int length, dm_plane line[]) {
    DM_UNROLL
    for (int step = 0; step < length / 2; step++)
        dm_swap_where(mask, &line[step], &line[length - 1 - step]);
}

/* The sum of the tiles in `made`. A tuned board totals less than 2^31, so it fits a signed word. */
DM_INLINE void dm_group_points(double *restrict points, const dm_plane made[], int count) {
    uint32_t totals[DM_LANES];
    DM_KEEP_LOOP
    for (int part = 0; part < DM_PARTS; part++) {
        dm_ints sum = dm_splat_ints(0);
        DM_UNROLL
        for (int merge = 0; merge < count; merge++)
            sum = dm_add_ints(sum, dm_powers_of_two(dm_widen(&made[merge], part)));
        dm_store_part(totals, part, sum);
    }
    for (int lane = 0; lane < DM_LANES; lane++)
        points[lane] = (int32_t)totals[lane];
}

/* A move on a tuned board: each game's board is turned so that its move is "left", and turned back
 * afterwards. Returns the games that moved. */
DM_INLINE dm_plane dm_group_move_board(int size, dm_plane cells[], dm_plane directions,
                                       double *restrict points) {
    dm_plane vertical = dm_or(dm_is(directions, DM_UP), dm_is(directions, DM_DOWN));
    dm_plane backward = dm_or(dm_is(directions, DM_RIGHT), dm_is(directions, DM_DOWN));
    dm_plane changes = dm_splat_plane(0), made[DM_MAX_SIZE * (DM_MAX_SIZE / 2)];
    dm_transpose_where(vertical, size, cells);
    DM_UNROLL
    for (int row = 0; row < size; row++) {
        dm_plane *line = cells + row * size;
        dm_reverse_where(backward, size, line);
        changes = dm_or(changes, dm_group_slide(size, line, made + row * (size / 2)));
        dm_reverse_where(backward, size, line);
    }
    dm_transpose_where(vertical, size, cells);
    dm_group_points(points, made, size * (size / 2));
    return dm_not(dm_is(changes, 0));
}

/* The cells of one line, from the wall that a move goes to. */
typedef struct {
    int first, stride, length;
} dm_line_span;

/* The length is 0 if the board has fewer lines in that direction. */
DM_INLINE dm_line_span dm_span_of(int columns, int rows, int direction, int line) {
    int first = dm_line_cell(columns, rows, direction, line, 0);
    int stride = dm_line_cell(columns, rows, direction, line, 1) - first;
    if (direction == DM_UP || direction == DM_DOWN)
        return (dm_line_span){first, stride, line < columns ? rows : 0};
    return (dm_line_span){first, stride, line < rows ? columns : 0};
}

/* A move on any board: each game's line is picked out for its own direction, padded with empty
 * cells to the longest side, and put back after the slide. Returns the games that moved. */
DM_OUT_OF_LINE dm_plane dm_group_move_grid(int columns, int rows, dm_plane cells[],
                                           dm_plane directions, double *restrict points) {
    int longest = columns > rows ? columns : rows;
    dm_plane changes = dm_splat_plane(0);
    for (int lane = 0; lane < DM_LANES; lane++)
        points[lane] = 0;
    for (int number = 0; number < longest; number++) {
        dm_plane line[DM_MAX_SIDE], made[DM_MAX_LINE_MERGES];
        for (int step = 0; step < DM_MAX_SIDE; step++)
            line[step] = dm_splat_plane(0);
        for (int direction = 0; direction < DM_DIRECTIONS; direction++) {
            dm_line_span span = dm_span_of(columns, rows, direction, number);
            dm_plane chosen = dm_is(directions, direction);
            for (int step = 0; step < span.length; step++)
                line[step] = dm_select(chosen, cells[span.first + step * span.stride], line[step]);
        }
        changes = dm_or(changes, dm_group_slide(DM_MAX_SIDE, line, made));
        for (int direction = 0; direction < DM_DIRECTIONS; direction++) {
            dm_line_span span = dm_span_of(columns, rows, direction, number);
            dm_plane chosen = dm_is(directions, direction);
            for (int step = 0; step < span.length; step++) {
                dm_plane *cell = &cells[span.first + step * span.stride];
                *cell = dm_select(chosen, line[step], *cell);
            }
        }
        /* Tiles can pass 2^31 here, so they are summed as doubles. */
        for (int merge = 0; merge < longest / 2; merge++) {
            uint32_t ranks[DM_LANES];
            DM_EACH_PART (part)
                dm_store_part(ranks, part, dm_widen(&made[merge], part));
            for (int lane = 0; lane < DM_LANES; lane++)
                points[lane] += dm_rank_as_double(ranks[lane]) * (ranks[lane] != DM_NO_POWER);
        }
    }
    return dm_not(dm_is(changes, 0));
}

/* Spawns a tile in each game that `moved`. */
DM_INLINE void dm_group_spawn(int cell_count, int fours, dm_plane cells[], dm_plane moved,
                              const dm_group_words *words) {
    /* The empty cells are numbered from 1, and the others get 0. */
    dm_plane numbers[DM_GRID_CELLS], empties = dm_splat_plane(0);
    DM_UNROLL
    for (int cell = 0; cell < cell_count; cell++) {
        dm_plane empty = dm_is(cells[cell], 0);
        empties = dm_count_up(empties, empty);
        numbers[cell] = dm_and(empties, empty);
    }
    dm_plane chosen = dm_add(dm_group_pick(words->a, empties), dm_splat_plane(1));
    dm_plane is_four = dm_group_picks_below(words->b, DM_PERCENT, fours);
    dm_plane rank = dm_and(dm_count_up(dm_splat_plane(1), is_four), moved);
    DM_UNROLL
    for (int cell = 0; cell < cell_count; cell++)
        cells[cell] = dm_or(cells[cell], dm_and(rank, dm_equal(numbers[cell], chosen)));
}

/* A mask for each direction. A tile can go toward a neighbour that is empty or equal. */
DM_INLINE void dm_group_legal_2048(int columns, int rows, const dm_plane cells[],
                                   dm_plane legal[]) {
    const dm_plane none = dm_splat_plane(0);
    dm_plane merges_across = none, merges_down = none;
    dm_plane slides[DM_DIRECTIONS] = {none, none, none, none};
    dm_plane last_ranks[DM_MAX_SIDE] = {none}, last_empties = none; /* of the column to the left */
    for (int column = 0; column < columns; column++) {
        dm_plane empties = none, above = none; /* a bit for each row, the bottom one lowest */
        for (int row = 0; row < rows; row++) {
            dm_plane rank = cells[row * columns + column], empty = dm_is(rank, 0);
            empties = dm_count_up(dm_add(empties, empties), empty);
            /* Every other empty cell gets a rank that no tile has, so only tiles can be equal. */
            if ((row + column) % 2)
                rank = dm_or(rank, empty);
            if (row > 0)
                merges_down = dm_or(merges_down, dm_equal(rank, above));
            if (column > 0)
                merges_across = dm_or(merges_across, dm_equal(rank, last_ranks[row]));
            above = last_ranks[row] = rank;
        }
        dm_plane empty_below = dm_add(empties, empties);
        slides[DM_UP] = dm_or(slides[DM_UP], dm_and_not(empties, empty_below));
        slides[DM_DOWN] = dm_or(slides[DM_DOWN], dm_and_not(empty_below, empties));
        if (column > 0) {
            slides[DM_LEFT] = dm_or(slides[DM_LEFT], dm_and_not(last_empties, empties));
            slides[DM_RIGHT] = dm_or(slides[DM_RIGHT], dm_and_not(empties, last_empties));
        }
        last_empties = empties;
    }
    /* Only the rows that have another below them count. */
    const dm_plane upper_rows = dm_splat_plane((1 << rows) - 2);
    legal[DM_UP] = dm_not(dm_is(dm_or(merges_down, dm_and(slides[DM_UP], upper_rows)), 0));
    legal[DM_DOWN] = dm_not(dm_is(dm_or(merges_down, dm_and(slides[DM_DOWN], upper_rows)), 0));
    legal[DM_LEFT] = dm_not(dm_is(dm_or(merges_across, slides[DM_LEFT]), 0));
    legal[DM_RIGHT] = dm_not(dm_is(dm_or(merges_across, slides[DM_RIGHT]), 0));
}

#endif
