/* The plain path: the rules of 2048 on any board. */
#ifndef DM_GRID_H
#define DM_GRID_H

#include "rules.h"
#include "spawn.h"

/* A start totals less than 2^31, and the 2^32 draws of a game add less than 2^34. */
enum { DM_GRID_CELLS = DM_MAX_SIDE * DM_MAX_SIDE, DM_GRID_LAST_RANK = 35 };

/* A rank for each cell in reading order, and then zeros. */
typedef struct {
    uint8_t cells[DM_GRID_CELLS];
} dm_grid;

/* A board as eight lines, each a byte a cell from its lowest byte, and 0 beyond the board. */
typedef struct {
    uint64_t lines[DM_MAX_SIDE];
} dm_square;

DM_INLINE dm_square dm_grid_rows(const dm_rules *rules, const dm_grid *grid) {
    uint64_t in_row = UINT64_MAX >> 8 * (DM_MAX_SIDE - rules->columns);
    dm_square rows;
    DM_UNROLL
    for (int row = 0; row < DM_MAX_SIDE; row++) {
        dm_copy(&rows.lines[row], grid->cells + row * rules->columns, sizeof in_row);
        rows.lines[row] &= in_row;
    }
    return rows;
}

/* Turns rows into columns, by swapping ever smaller blocks across the diagonal. */
DM_INLINE void dm_transpose_square(dm_square *square) {
    uint64_t *lines = square->lines, low_halves = UINT32_MAX;
    DM_UNROLL
    for (int block = DM_MAX_SIDE / 2; block > 0; block /= 2) {
        DM_UNROLL
        for (int pair = 0; pair < DM_MAX_SIDE / 2; pair++) {
            int line = pair / block * 2 * block + pair % block;
            uint64_t differing = (lines[line] >> 8 * block ^ lines[line + block]) & low_halves;
            lines[line] ^= differing << 8 * block;
            lines[line + block] ^= differing;
        }
        low_halves ^= low_halves << 4 * block;
    }
}

/* Runs a statement with `CONSTANT` naming a board's side at compile time. Loops over the cells of a
 * line then unroll, and keep the lines in vector registers. */
#define DM_WITH_SIDE(side, CONSTANT, ...)                                                          \
    switch (side) {                                                                                \
        DM_TUNED_CASE(2, CONSTANT, __VA_ARGS__)                                                    \
        DM_TUNED_CASE(3, CONSTANT, __VA_ARGS__)                                                    \
        DM_TUNED_CASE(4, CONSTANT, __VA_ARGS__)                                                    \
        DM_TUNED_CASE(5, CONSTANT, __VA_ARGS__)                                                    \
        DM_TUNED_CASE(6, CONSTANT, __VA_ARGS__)                                                    \
        DM_TUNED_CASE(7, CONSTANT, __VA_ARGS__)                                                    \
        DM_TUNED_CASE(8, CONSTANT, __VA_ARGS__)                                                    \
    default:                                                                                       \
        dm_impossible();                                                                           \
    }

/* One move. Returns whether it changes the board. `after` may be `grid` itself. */
bool dm_grid_move(const dm_rules *rules, const dm_grid *grid, int direction, dm_grid *after,
                  uint64_t *points);

/* All four moves. Returns a bit for each legal one. `points` may be NULL. */
uint32_t dm_grid_moves(const dm_rules *rules, const dm_grid *grid, dm_grid *afters[DM_DIRECTIONS],
                       uint64_t points[DM_DIRECTIONS]);

/* A bit for each legal move. */
uint32_t dm_grid_legal(const dm_rules *rules, const dm_grid *grid);

/* A bit for each empty cell. */
uint64_t dm_grid_empties(const dm_rules *rules, const dm_grid *grid);

/* The board has an empty cell. */
void dm_grid_spawn(const dm_rules *rules, dm_grid *grid, dm_words words);

#endif
