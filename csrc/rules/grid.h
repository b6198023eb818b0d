/* The plain path: the rules of 2048 on any board, a cell at a time. */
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

/* One move. Returns whether it changes the board. `after` may be `grid` itself. */
bool dm_grid_move(const dm_rules *rules, const dm_grid *grid, int direction, dm_grid *after,
                  uint64_t *points);

/* A bit for each legal move. */
uint32_t dm_grid_legal(const dm_rules *rules, const dm_grid *grid);

/* A bit for each empty cell. */
uint64_t dm_grid_empties(const dm_rules *rules, const dm_grid *grid);

/* The board has an empty cell. */
void dm_grid_spawn(const dm_rules *rules, dm_grid *grid, dm_words words);

#endif
