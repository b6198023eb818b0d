/* The solver's tables, which number the boards of one total without gaps and in their keys' order.
 *
 * A key has a high and a low half. Once the high half is fixed, so is the total of the low one. So
 * each high half has a row of numbers, with a place for every low half of the total that is left.
 * Boards that differ in a few cells get nearby numbers, which is what keeps the caches warm. */
#ifndef DM_SOLVE_NUMBERING_H
#define DM_SOLVE_NUMBERING_H

#include "solve.h"

enum { DM_CHUNK_SIZE = 32, DM_DIGIT_BITS = 4, DM_LONGEST_RUN = 8 };

/* Free cells that slide together, from the end that they move to. */
typedef struct {
    uint8_t length, cells[DM_LONGEST_RUN];
    bool holds_wall; /* a wall stands behind them, and would follow if they left a gap */
} dm_run;

/* The steps that solve.h declares, compiled for one instruction set. */
typedef struct {
    void (*mark_spawns)(const dm_solver *, dm_layer, int, uint32_t *);
    void (*mark_moves)(const dm_solver *, dm_layer, uint32_t *);
    size_t (*collect)(const dm_solver *, uint32_t *, int, dm_chunk *);
    void (*value_moves)(const dm_solver *, dm_layer, dm_valued_set, dm_layer, double *);
    void (*value_spawns)(const dm_solver *, dm_layer, int, dm_valued_set, double *);
} dm_solver_steps;

extern const dm_solver_steps DM_ON_EACH_PATH(dm_solver_steps);

struct dm_solver {
    dm_coding coding;
    const dm_solver_steps *steps;
    dm_run runs[DM_DIRECTIONS][DM_PUZZLE_CELLS];
    int run_counts[DM_DIRECTIONS];
    uint64_t weights[DM_PUZZLE_CELLS][DM_PUZZLE_IMAGES]; /* what a rank there adds to each key */

    /* For each number that a half can be: */
    uint32_t *digits; /* its ranks, four bits each */
    uint32_t *totals;
    uint32_t *points; /* what making its tiles from 2s scores; a move scores the difference */
    uint32_t *places; /* how many lesser numbers have its total */

    uint32_t *by_total; /* the numbers, sorted by their totals */
    uint32_t *firsts;   /* where each total, halved, begins among those */

    uint32_t total, chunk_count;
    uint32_t *rows; /* the first number of each high half's row, which begins a chunk */
};

DM_INLINE int dm_percent_of_rank(const dm_solver *solver, int rank) {
    int fours = solver->coding.puzzle.fours;
    return rank == 1 ? DM_PERCENT - fours : fours;
}

DM_INLINE uint32_t dm_high_half(const dm_solver *solver, uint64_t key) {
    return (uint32_t)(key >> solver->coding.low_bits);
}

DM_INLINE uint32_t dm_low_half(const dm_solver *solver, uint64_t key) {
    return (uint32_t)key & ((1u << solver->coding.low_bits) - 1);
}

DM_INLINE uint32_t dm_number_of_key(const dm_solver *solver, uint64_t key) {
    return solver->rows[dm_high_half(solver, key)] + solver->places[dm_low_half(solver, key)];
}

DM_INLINE void dm_mark_number(uint32_t *marks, uint32_t number) {
    marks[number / DM_CHUNK_SIZE] |= 1u << number % DM_CHUNK_SIZE;
}

#endif
