/* Drop Merge solved for one tile: the chance that perfect play reaches it. docs/solving.md gives
 * the method and the order of the table.
 *
 * The host lends a *solver*, which is working memory for one thread, and a *table*, which is the
 * solution. A table holds no pointers, so its bytes can be stored and mapped again. */
#ifndef DM_SOLVE_DROP_H
#define DM_SOLVE_DROP_H

#include "../include/dropmerge.h"

typedef struct {
    int columns, rows;
    int discards; /* at the start */
    int target_rank;
} dm_drop_puzzle;

/* In doubles, as most boards need more than 2^64 of each. */
typedef struct {
    double solver_bytes, table_bytes;
    double states; /* boards with their Discards, whatever the order of the columns */
    double work;   /* what the calls of dm_drop_solve_some add up to */
} dm_drop_cost;

typedef struct dm_drop_solver dm_drop_solver;

dm_drop_cost dm_drop_solve_cost(const dm_drop_puzzle *puzzle);

/* Most of a solver's memory is touched only if it is needed, and none need be zeroed. */
void dm_drop_solver_init(dm_drop_solver *solver, const dm_drop_puzzle *puzzle);

/* Fills in more of the table, and returns the work that it did: 0 once the table is complete. */
uint64_t dm_drop_solve_some(dm_drop_solver *solver, int16_t *table);

/* The rest need a complete table. */

double dm_drop_opening_chance(dm_drop_solver *solver, const int16_t *table);

/* The most Discards that a game of this puzzle can hold under this biggest tile. */
int dm_drop_most_discards(const dm_drop_puzzle *puzzle, int biggest_rank);

/* Each legal move's chance, into chances[move]. DM_ERROR_POSITION if the position has another board
 * or more Discards than the puzzle, or the target stands. */
dm_status dm_drop_move_chances(dm_drop_solver *solver, const int16_t *table,
                               const dm_position *position, double *chances);

#endif
