#include "grid.h"

#include "../vector.h"

/* Slides the line whose cells lie `stride` apart from the wall at `*from`, into zeroed cells, and
 * returns its points. Tiles are too random for a branch to guess, so there is none. */
DM_INLINE uint64_t slide_line(const uint8_t *from, int stride, int length, uint8_t *to) {
    uint64_t tiles = 0, points = 0; /* a byte a tile, with the gaps closed */
    for (int step = length - 1; step >= 0; step--) {
        uint64_t rank = from[step * stride];
        tiles = tiles << 8 * (rank != 0) | rank;
    }
    for (; tiles; to += stride) {
        uint8_t rank = (uint8_t)tiles;
        uint64_t merges = rank == (uint8_t)(tiles >> 8);
        *to = (uint8_t)(rank + merges);
        points += merges << 1 << rank;
        tiles >>= 8 + 8 * merges;
    }
    return points;
}

bool dm_grid_move(const dm_rules *rules, const dm_grid *grid, int direction, dm_grid *after,
                  uint64_t *points) {
    int columns = rules->columns, rows = rules->rows;
    int lines = direction & 1 ? rows : columns, length = direction & 1 ? columns : rows;
    int wall = dm_line_cell(columns, rows, direction, 0, 0);
    int stride = dm_line_cell(columns, rows, direction, 0, 1) - wall;
    int spacing = dm_line_cell(columns, rows, direction, 1, 0) - wall;
    dm_grid slid = {{0}};
    uint64_t scored = 0;
    for (int line = 0; line < lines; line++, wall += spacing)
        scored += slide_line(grid->cells + wall, stride, length, slid.cells + wall);
    uint8_t changes = 0;
    for (int cell = 0; cell < DM_GRID_CELLS; cell++)
        changes |= slid.cells[cell] ^ grid->cells[cell];
    *after = slid;
    *points = scored;
    return changes != 0;
}

/* The moves that two neighbours allow. `toward_first` goes toward the first of them. */
DM_INLINE uint32_t moves_of_pair(int first, int second, int toward_first, int toward_second) {
    bool merges = (first == second) & (first != 0);
    return (uint32_t)(merges | (!first & (second != 0))) << toward_first |
           (uint32_t)(merges | (!second & (first != 0))) << toward_second;
}

uint32_t dm_grid_legal(const dm_rules *rules, const dm_grid *grid) {
    const uint32_t all = (1u << DM_DIRECTIONS) - 1;
    uint32_t legal = 0;
    for (int row = 0; row < rules->rows && legal != all; row++) {
        const uint8_t *cells = grid->cells + row * rules->columns;
        for (int column = 1; column < rules->columns; column++)
            legal |= moves_of_pair(cells[column - 1], cells[column], DM_LEFT, DM_RIGHT);
        for (int column = 0; row > 0 && column < rules->columns; column++)
            legal |= moves_of_pair(cells[column - rules->columns], cells[column], DM_UP, DM_DOWN);
    }
    return legal;
}

uint64_t dm_grid_empties(const dm_rules *rules, const dm_grid *grid) {
    uint64_t empties = 0;
    for (int first = 0; first < DM_GRID_CELLS; first += (int)sizeof(dm_bytes)) {
        dm_bytes ranks;
        dm_copy(&ranks, grid->cells + first, sizeof ranks);
        empties |= (uint64_t)dm_lane_bits(dm_equal(ranks, dm_splat(0))) << first;
    }
    return empties & UINT64_MAX >> (DM_GRID_CELLS - rules->columns * rules->rows);
}

void dm_grid_spawn(const dm_rules *rules, dm_grid *grid, dm_words words) {
    uint64_t empties = dm_grid_empties(rules, grid);
    uint32_t low = (uint32_t)empties, high = (uint32_t)(empties >> 32);
    int low_count = dm_count_bits(low), n = dm_pick(words.a, low_count + dm_count_bits(high));
    int cell = n < low_count ? dm_nth_bit(low, n) : 32 + dm_nth_bit(high, n - low_count);
    grid->cells[cell] = (uint8_t)dm_spawn_rank(words, rules->fours);
}
