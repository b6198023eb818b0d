/* What the neural network for 4x4 sees of a board.
 *
 * A tile of 512 or more is a *wall*: it stands for hundreds of moves, and the play happens in the
 * cells that the walls leave free. The risk turns on where the walls stand and in what order, and
 * hardly on their values, so the network never sees those. A game is cut into *stretches* of 512 in
 * tile total, each of which adds one wall. Stretches with as many walls teach each other, and a
 * board with a 65536 plays like any other.
 *
 * The board is first turned so that its heavy corner is at the top left. It then picks a row for
 *   - each run of three cells in a row or a column, with every tile above 512 alike;
 *   - its number of walls together with its place in the stretch;
 *   - the cell of the smallest wall, and whether that is a 512;
 *   - the cells of each wall and of the next larger one, and how soon they will merge. */
#ifndef DM_FEATURES_4X4_H
#define DM_FEATURES_4X4_H

#include "../rules/2048.h"
#include "layers.h"

enum {
    DM_WALL_RANK = 9,
    DM_STRETCH = 1 << DM_WALL_RANK,
    /* The merges that end a stretch take some moves, so it runs this far past its multiple of 512.
     */
    DM_STRETCH_OVERRUN = 128,
    DM_PLACES = (DM_STRETCH + DM_STRETCH_OVERRUN) / 2, /* totals are even */
    DM_MOST_WALLS = 7,                                 /* a stretch with more counts as this */

    DM_CODES = DM_WALL_RANK + 2, /* of a cell: each rank up to a 512's, and any larger tile */
    DM_RUNS = 16,
    DM_NO_CELL = 16,
};

/* How soon a wall will merge with the next larger one. */
enum { DM_LINK_NOW, DM_LINK_THIS_STRETCH, DM_LINK_LATER, DM_LINKS };

/* The first row of each kind of feature. */
enum {
    DM_PLACE_ROWS = DM_RUNS * DM_CODES * DM_CODES * DM_CODES,
    DM_LINK_ROWS = DM_PLACE_ROWS + (DM_MOST_WALLS + 1) * DM_PLACES,
    DM_SMALLEST_WALL_ROWS = DM_LINK_ROWS + 16 * (DM_NO_CELL + 1) * DM_LINKS,
    DM_ROWS_4X4 = DM_SMALLEST_WALL_ROWS + 2 * DM_NO_CELL + 1,
};

/* Where a board's tile total puts it. All the moves of a position share this. */
typedef struct {
    uint64_t stretch;
    int walls; /* that stand through the stretch, if each chain was finished */
    int place;
} dm_progress;

DM_INLINE int dm_walls_in(uint64_t stretch) {
    int walls = dm_count_bits((uint32_t)stretch);
    return walls < DM_MOST_WALLS ? walls : DM_MOST_WALLS;
}

DM_INLINE dm_progress dm_progress_of(uint64_t total) {
    uint64_t stretch = total < DM_STRETCH_OVERRUN ? 0 : (total - DM_STRETCH_OVERRUN) / DM_STRETCH;
    return (dm_progress){stretch, dm_walls_in(stretch), (int)(total - stretch * DM_STRETCH) / 2};
}

/* The rows that one layout of the walls picks. Most moves leave the walls alone, so it is kept. */
typedef struct {
    uint64_t cells[2], total;
    uint16_t rows[16 + 1];
    uint16_t row_count; /* 0 while unused */
} dm_wall_layout;

enum { DM_LAYOUT_BITS = 6, DM_LAYOUTS = 1 << DM_LAYOUT_BITS };

DM_OUT_OF_LINE void dm_read_walls(dm_wall_layout *layout) {
    uint8_t ranks[16];
    int in_order[16], count = 0;
    dm_copy(ranks, layout->cells, sizeof ranks);
    layout->total = 0;
    for (int cell = 0; cell < 16; cell++) {
        if (!ranks[cell])
            continue;
        int at = count++;
        for (; at && ranks[in_order[at - 1]] > ranks[cell]; at--)
            in_order[at] = in_order[at - 1];
        in_order[at] = cell;
        layout->total += (uint64_t)1 << ranks[cell];
    }
    /* The next 512, or a pair of equal walls, sets off a chain as far as the ranks follow on. */
    bool in_chain = count && ranks[in_order[0]] == DM_WALL_RANK;
    layout->rows[0] =
        (uint16_t)(DM_SMALLEST_WALL_ROWS + 2 * (count ? in_order[0] : DM_NO_CELL) + in_chain);
    for (int i = 0; i < count; i++) {
        int cell = in_order[i], next = i + 1 < count ? in_order[i + 1] : DM_NO_CELL;
        bool is_pair = next != DM_NO_CELL && ranks[next] == ranks[cell];
        in_chain = is_pair || (in_chain && next != DM_NO_CELL && ranks[next] == ranks[cell] + 1);
        int link = is_pair ? DM_LINK_NOW : in_chain ? DM_LINK_THIS_STRETCH : DM_LINK_LATER;
        layout->rows[i + 1] =
            (uint16_t)(DM_LINK_ROWS + (cell * (DM_NO_CELL + 1) + next) * DM_LINKS + link);
    }
    layout->row_count = (uint16_t)(count + 1);
}

DM_INLINE const dm_wall_layout *dm_layout_of(dm_wall_layout layouts[DM_LAYOUTS], dm_bytes ranks) {
    dm_bytes walls = dm_and(ranks, dm_greater(ranks, dm_splat(DM_WALL_RANK - 1)));
    uint64_t cells[2];
    dm_copy(cells, &walls, sizeof cells);
    uint64_t hash = cells[0] * 0x9E3779B97F4A7C15u + cells[1] * 0xBF58476D1CE4E5B9u;
    dm_wall_layout *layout = &layouts[hash >> (64 - DM_LAYOUT_BITS)];
    if (layout->cells[0] != cells[0] || layout->cells[1] != cells[1] || !layout->row_count) {
        dm_copy(layout->cells, cells, sizeof cells);
        dm_read_walls(layout);
    }
    return layout;
}

DM_INLINE dm_bytes dm_bytes_at(const uint8_t bytes[16]) {
    dm_bytes vector;
    dm_copy(&vector, bytes, sizeof vector);
    return vector;
}

DM_INLINE dm_bytes dm_codes_of(dm_bytes ranks) {
    const dm_bytes last = dm_splat(DM_CODES - 1);
    return dm_select(dm_greater(ranks, last), last, ranks);
}

/* A turn is any of these together. */
enum { DM_MIRRORED = 1, DM_UPSIDE_DOWN = 2, DM_TRANSPOSED = 4 };

DM_INLINE dm_bytes dm_turned_by(dm_bytes ranks, int turn) {
    static const uint8_t turns[8][16] = {
        {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15},
        {3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12},
        {12, 13, 14, 15, 8, 9, 10, 11, 4, 5, 6, 7, 0, 1, 2, 3},
        {15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0},
        {0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15},
        {3, 7, 11, 15, 2, 6, 10, 14, 1, 5, 9, 13, 0, 4, 8, 12},
        {12, 8, 4, 0, 13, 9, 5, 1, 14, 10, 6, 2, 15, 11, 7, 3},
        {15, 11, 7, 3, 14, 10, 6, 2, 13, 9, 5, 1, 12, 8, 4, 0},
    };
    return dm_lookup(ranks, dm_bytes_at(turns[turn]));
}

/* Of `turn` with any parts of `tied` added, the one with the greatest cells. That settles a tie in
 * the same way for all mirror images. */
DM_OUT_OF_LINE dm_bytes dm_greatest_turn(dm_bytes ranks, int turn, int tied) {
    dm_bytes greatest = dm_turned_by(ranks, turn);
    for (int parts = tied; parts; parts = (parts - 1) & tied) {
        dm_bytes turned = dm_turned_by(ranks, turn | parts);
        uint32_t greater = dm_lane_bits(dm_greater(turned, greatest));
        uint32_t differing = greater | dm_lane_bits(dm_greater(greatest, turned));
        if (differing && greater >> dm_lowest_bit(differing) & 1)
            greatest = turned;
    }
    return greatest;
}

/* Turns the board so that its centre of mass lies in the top left quarter, on or above the
 * diagonal. All walls weigh the same, so that their shape decides, and a move seldom changes the
 * turn. */
DM_INLINE dm_bytes dm_turned(dm_bytes ranks) {
    static const uint8_t masses[16] = {0, 0, 0, 1, 2, 3, 6, 12, 24, 60, 60};
    dm_bytes mass = dm_lookup(dm_bytes_at(masses), dm_codes_of(ranks));
    uint32_t rows[4];
    dm_copy(rows, &mass, sizeof rows);
    /* Four masses fit a byte, so the columns add up side by side, and a product sums a row. */
    uint32_t columns = rows[0] + rows[1] + rows[2] + rows[3];
    int leftward = 0, upward = 0;
    DM_UNROLL
    for (int line = 0; line < 4; line++) {
        leftward += (3 - 2 * line) * (int)(columns >> 8 * line & 0xFF);
        upward += (3 - 2 * line) * (int)(rows[line] * 0x01010101u >> 24);
    }
    int sideways = leftward * leftward - upward * upward;
    int turn = (leftward < 0) * DM_MIRRORED + (upward < 0) * DM_UPSIDE_DOWN +
               (sideways > 0) * DM_TRANSPOSED;
    int tied = !leftward * DM_MIRRORED + !upward * DM_UPSIDE_DOWN + !sideways * DM_TRANSPOSED;
    return tied ? dm_greatest_turn(ranks, turn, tied) : dm_turned_by(ranks, turn);
}

/* The total of the tiles that are no walls. */
DM_INLINE uint64_t dm_free_total(dm_bytes codes) {
    static const uint8_t half_values[16] = {0, 1, 2, 4, 8, 16, 32, 64, 128};
    const uint64_t even_bytes = 0x00FF00FF00FF00FFu;
    dm_bytes halves = dm_lookup(dm_bytes_at(half_values), codes);
    uint64_t words[2], sums = 0;
    dm_copy(words, &halves, sizeof words);
    for (int i = 0; i < 2; i++)
        sums += (words[i] & even_bytes) + (words[i] >> 8 & even_bytes);
    return 2 * (sums * 0x0001000100010001u >> 48);
}

/* The runs of three along the rows, and then down the columns, eight at a time. */
DM_INLINE void dm_pick_runs(dm_bytes codes, uint16_t rows[DM_RUNS]) {
    enum { X = DM_NO_LANE };
    static const uint8_t numbers[2][16] = {
        {0, 0, 1, 0, 2, 0, 3, 0, 4, 0, 5, 0, 6, 0, 7, 0},
        {8, 0, 9, 0, 10, 0, 11, 0, 12, 0, 13, 0, 14, 0, 15, 0},
    };
    static const uint8_t first_cells[2][16] = {
        {0, X, 1, X, 4, X, 5, X, 8, X, 9, X, 12, X, 13, X},
        {0, X, 4, X, 1, X, 5, X, 2, X, 6, X, 3, X, 7, X},
    };
    DM_UNROLL
    for (int down = 0; down < 2; down++) {
        dm_bytes row = dm_bytes_at(numbers[down]);
        DM_UNROLL
        for (int step = 0; step < 3; step++) {
            dm_bytes cells =
                dm_add(dm_bytes_at(first_cells[down]), dm_splat(down ? 4 * step : step));
            row = dm_append_digit(row, DM_CODES, dm_lookup(codes, cells));
        }
        dm_copy(rows + 8 * down, &row, sizeof row);
    }
}

/* `layouts` start as zeroed memory. */
DM_INLINE dm_progress dm_features_4x4(dm_wall_layout layouts[DM_LAYOUTS], const dm_board *after,
                                      dm_picked_rows *picked) {
    dm_bytes ranks = dm_turned(after->parts[0]), codes = dm_codes_of(ranks);
    const dm_wall_layout *layout = dm_layout_of(layouts, ranks);
    dm_progress progress = dm_progress_of(layout->total + dm_free_total(codes));
    dm_pick_runs(codes, picked->rows);
    picked->rows[DM_RUNS] = (uint16_t)(DM_PLACE_ROWS + progress.walls * DM_PLACES + progress.place);
    dm_copy(&picked->rows[DM_RUNS + 1], layout->rows, sizeof layout->rows);
    picked->count = DM_RUNS + 1 + layout->row_count;
    return progress;
}

#endif
