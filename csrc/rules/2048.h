/* The rules of 2048 on the tuned boards; grid.h has them for the others. Tiles are ranks here: 1 is
 * a 2, 11 a 2048, and 0 an empty cell.
 *
 * A board is a byte a cell in reading order, held in one vector (two on 5x5), so no tile ever
 * saturates. A move shuffles the board into lines, one lane a line, slides all lines at once
 * without a branch, and shuffles them back. `size` is a constant wherever speed matters. */
#ifndef DM_RULES_2048_H
#define DM_RULES_2048_H

#include "../vector.h"
#include "rules.h"
#include "spawn.h"

enum {
    DM_MAX_CELLS = DM_MAX_SIZE * DM_MAX_SIZE,
};

typedef union {
    uint8_t cells[32];
    dm_bytes parts[2];
} dm_board;

/* The shuffles for one size of board. `step` counts cells from the wall that a move goes to. */
typedef struct {
    dm_bytes to_lines[2][DM_MAX_SIZE][2];               /* [pass][step][part] */
    dm_bytes from_lines[DM_DIRECTIONS][DM_MAX_SIZE][2]; /* [direction][step][part] */
    dm_bytes axes[2][DM_MAX_SIZE][2];    /* rows and columns as 16-bit lanes, [pass][step][part] */
    dm_bytes images[DM_MAX_CELLS][2];    /* a cell's eight mirror images as 16-bit lanes */
    dm_bytes cell_mask[DM_MAX_CELLS][2]; /* 0xFF in that cell alone */
} dm_shuffles;

void dm_shuffles_init(dm_shuffles *shuffles, int size);

/* The lines of the directions that one pass holds, as they stand after sliding. */
typedef struct {
    dm_bytes steps[DM_MAX_SIZE];
    dm_bytes merged[DM_MAX_SIZE - 1]; /* the rank that a merge made there, or 0 */
    uint32_t changed;                 /* a bit for each lane */
} dm_lines;

/* 5x5 has 25 cells and 20 lines, so it takes two vectors and two passes. */
DM_INLINE int dm_parts(int size) {
    return size == 5 ? 2 : 1;
}

DM_INLINE int dm_pass_of(int size, int direction) {
    return size == 5 ? direction >> 1 : 0;
}

DM_INLINE int dm_first_lane(int size, int direction) {
    return size == 5 ? (direction & 1) * 8 : direction * 4;
}

DM_INLINE dm_bytes dm_gather(int size, const dm_board *board, const dm_bytes index[2]) {
    dm_bytes lanes = dm_lookup(board->parts[0], index[0]);
    return dm_parts(size) == 1 ? lanes : dm_or(lanes, dm_lookup(board->parts[1], index[1]));
}

/* Where `gap` is set, the tiles beyond `step` move one cell toward the wall. */
DM_INLINE void dm_close_gap(int size, dm_bytes steps[], int step, dm_bytes gap) {
    DM_UNROLL
    for (int i = step; i < size - 1; i++)
        steps[i] = dm_select(gap, steps[i + 1], steps[i]);
    steps[size - 1] = dm_and_not(steps[size - 1], gap);
}

/* Slides a line in each lane toward steps[0]. merged[step] is the rank that a merge made, or 0. */
DM_INLINE void dm_slide_steps(int length, dm_bytes steps[], dm_bytes merged[]) {
    const dm_bytes none = dm_splat(0);
    DM_UNROLL
    for (int step = length - 2; step >= 0; step--)
        dm_close_gap(length, steps, step, dm_equal(steps[step], none));
    DM_UNROLL
    for (int step = 0; step < length - 1; step++) {
        dm_bytes merges =
            dm_and_not(dm_equal(steps[step], steps[step + 1]), dm_equal(steps[step], none));
        steps[step] = dm_subtract(steps[step], merges); /* a set lane is -1 */
        merged[step] = dm_and(steps[step], merges);
        dm_close_gap(length, steps, step + 1, merges);
    }
}

DM_INLINE void dm_slide_lines(const dm_shuffles *shuffles, int size, const dm_board *board,
                              int pass, dm_lines *lines) {
    dm_bytes before[DM_MAX_SIZE], *steps = lines->steps;
    DM_UNROLL
    for (int step = 0; step < size; step++)
        steps[step] = before[step] = dm_gather(size, board, shuffles->to_lines[pass][step]);
    dm_slide_steps(size, steps, lines->merged);
    dm_bytes same = dm_splat(0xFF);
    DM_UNROLL
    for (int step = 0; step < size - 1; step++)
        same = dm_and(same, dm_equal(steps[step], before[step]));
    lines->changed = ~dm_lane_bits(same);
}

DM_INLINE bool dm_lines_moved(int size, const dm_lines *lines, int direction) {
    return (lines->changed >> dm_first_lane(size, direction) & ((1u << size) - 1)) != 0;
}

DM_INLINE void dm_lines_board(const dm_shuffles *shuffles, int size, const dm_lines *lines,
                              int direction, dm_board *after) {
    after->parts[1] = dm_splat(0);
    DM_UNROLL
    for (int part = 0; part < dm_parts(size); part++) {
        dm_bytes cells = dm_splat(0);
        DM_UNROLL
        for (int step = 0; step < size; step++)
            cells = dm_or(
                cells, dm_lookup(lines->steps[step], shuffles->from_lines[direction][step][part]));
        after->parts[part] = cells;
    }
}

DM_INLINE uint64_t dm_lines_points(int size, const dm_lines *lines, int direction) {
    const uint8_t *merged = (const uint8_t *)lines->merged + dm_first_lane(size, direction);
    uint64_t points = 0;
    DM_UNROLL
    for (int step = 0; step < size - 1; step++) {
        DM_UNROLL
        for (int line = 0; line < size; line++)
            points += (uint64_t)1 << merged[16 * step + line];
        /* Lanes without a merge have each added 1. */
        points -=
            (uint64_t)dm_count_bits(dm_lane_bits(dm_equal(lines->merged[step], dm_splat(0))) >>
                                        dm_first_lane(size, direction) &
                                    ((1u << size) - 1));
    }
    return points;
}

/* One move. Returns whether it changes the board. */
DM_INLINE bool dm_board_move(const dm_shuffles *shuffles, int size, const dm_board *board,
                             int direction, dm_board *after, uint64_t *points) {
    dm_lines lines;
    dm_slide_lines(shuffles, size, board, dm_pass_of(size, direction), &lines);
    dm_lines_board(shuffles, size, &lines, direction, after);
    *points = dm_lines_points(size, &lines, direction);
    return dm_lines_moved(size, &lines, direction);
}

/* All four moves, whose points can then be read off `lines`. Returns a bit for each legal one.
 * `afters` may be NULL. */
DM_INLINE uint32_t dm_board_slide_all(const dm_shuffles *shuffles, int size, const dm_board *board,
                                      dm_lines lines[2], dm_board afters[]) {
    uint32_t legal = 0;
    DM_UNROLL
    for (int pass = 0; pass < dm_parts(size); pass++)
        dm_slide_lines(shuffles, size, board, pass, &lines[pass]);
    DM_UNROLL
    for (int direction = 0; direction < DM_DIRECTIONS; direction++) {
        const dm_lines *its = &lines[dm_pass_of(size, direction)];
        legal |= (uint32_t)dm_lines_moved(size, its, direction) << direction;
        if (afters)
            dm_lines_board(shuffles, size, its, direction, &afters[direction]);
    }
    return legal;
}

/* The same with the points, unless they are NULL. */
DM_INLINE uint32_t dm_board_moves(const dm_shuffles *shuffles, int size, const dm_board *board,
                                  dm_board afters[], uint64_t points[]) {
    dm_lines lines[2];
    uint32_t legal = dm_board_slide_all(shuffles, size, board, lines, afters);
    if (!points)
        return legal;
    DM_UNROLL
    for (int direction = 0; direction < DM_DIRECTIONS; direction++)
        points[direction] = dm_lines_points(size, &lines[dm_pass_of(size, direction)], direction);
    return legal;
}

/* A bit for each empty cell. */
DM_INLINE uint32_t dm_board_empties(int size, const dm_board *board) {
    uint32_t empties = dm_lane_bits(dm_equal(board->parts[0], dm_splat(0)));
    if (dm_parts(size) == 2)
        empties |= dm_lane_bits(dm_equal(board->parts[1], dm_splat(0))) << 16;
    return empties & ((1u << size * size) - 1);
}

/* A bit for each rank on the board. */
DM_INLINE uint32_t dm_board_ranks(int size, const dm_board *board) {
    uint32_t ranks = 0;
    for (int cell = 0; cell < 16 * dm_parts(size); cell++)
        ranks |= 1u << board->cells[cell];
    return ranks;
}

DM_INLINE uint64_t dm_board_total(int size, const dm_board *board) {
    uint64_t total = 0;
    for (int cell = 0; cell < size * size; cell++)
        total += (uint64_t)1 << board->cells[cell] & ~(uint64_t)1;
    return total;
}

/* Fills an empty cell. A byte store would stall the next load of the whole vector. */
DM_INLINE void dm_board_place(const dm_shuffles *shuffles, int size, dm_board *board, int cell,
                              int rank) {
    DM_UNROLL
    for (int part = 0; part < dm_parts(size); part++)
        board->parts[part] =
            dm_or(board->parts[part], dm_and(shuffles->cell_mask[cell][part], dm_splat(rank)));
}

DM_INLINE int dm_spawn_cell(uint32_t empties, dm_words words) {
    return dm_nth_bit(empties, dm_pick(words.a, dm_count_bits(empties)));
}

DM_INLINE void dm_board_spawn(const dm_shuffles *shuffles, int size, dm_board *board,
                              dm_words words, int fours) {
    uint32_t empties = dm_board_empties(size, board);
#if DM_GNU && defined(DM_AVX2)
    /* Finding the cell without leaving the vector takes a quarter off the time of a move. */
    if (dm_parts(size) == 1) {
        dm_bytes chosen = dm_nth_lane(dm_equal(board->parts[0], dm_splat(0)),
                                      dm_pick(words.a, dm_count_bits(empties)));
        board->parts[0] =
            dm_or(board->parts[0], dm_and(chosen, dm_splat(dm_spawn_rank(words, fours))));
        return;
    }
#endif
    int cell = dm_spawn_cell(empties, words);
    dm_board_place(shuffles, size, board, cell, dm_spawn_rank(words, fours));
}

DM_INLINE dm_board dm_board_opening(const dm_shuffles *shuffles, int size, uint32_t seed,
                                    int fours) {
    dm_board board = {{0}};
    dm_board_spawn(shuffles, size, &board, dm_draw(seed, DM_STREAM_2048, 0), fours);
    dm_board_spawn(shuffles, size, &board, dm_draw(seed, DM_STREAM_2048, 1), fours);
    return board;
}

#endif
