#include "grid.h"

#include "2048.h"

/* A board's lines after sliding toward the first of them, and toward the last. */
typedef struct {
    dm_square slid[2];
    bool moved[2];
    dm_square merged; /* the ranks that merges made, which are the same both ways */
} axis_moves;

/* Each vector holds a line in its low half and the mirror line in its high half. */
DM_INLINE void slide_both_ways(int length, const dm_square *square, axis_moves *moves) {
    dm_bytes steps[DM_MAX_SIDE], merged[DM_MAX_SIDE - 1];
    uint64_t halves[2], changes[2] = {0, 0};
    DM_UNROLL
    for (int step = 0; step < length; step++) {
        halves[0] = square->lines[step];
        halves[1] = square->lines[length - 1 - step];
        dm_copy(&steps[step], halves, sizeof halves);
    }
    dm_slide_steps(length, steps, merged);
    DM_UNROLL
    for (int step = 0; step < DM_MAX_SIDE; step++) {
        moves->merged.lines[step] = 0;
        if (step < length - 1)
            dm_copy(&moves->merged.lines[step], &merged[step], sizeof *halves);
        if (step >= length) {
            moves->slid[0].lines[step] = moves->slid[1].lines[step] = 0;
            continue;
        }
        dm_copy(halves, &steps[step], sizeof halves);
        moves->slid[0].lines[step] = halves[0];
        moves->slid[1].lines[length - 1 - step] = halves[1];
        changes[0] |= halves[0] ^ square->lines[step];
        changes[1] |= halves[1] ^ square->lines[length - 1 - step];
    }
    moves->moved[0] = changes[0];
    moves->moved[1] = changes[1];
}

static void transpose(dm_square *square) {
    dm_transpose_square(square);
}

static void slide_axis(const dm_rules *rules, const dm_grid *grid, bool across, axis_moves *moves) {
    dm_square square = dm_grid_rows(rules, grid);
    if (across)
        transpose(&square);
    DM_WITH_SIDE(across ? rules->columns : rules->rows, LENGTH,
                 slide_both_ways(LENGTH, &square, moves))
}

/* Writes the board that a move along this axis leaves. Returns whether it differs. */
static bool finish_move(const dm_rules *rules, axis_moves *moves, int direction, dm_grid *after) {
    bool toward_last = direction == DM_DOWN || direction == DM_RIGHT;
    dm_square *rows = &moves->slid[toward_last];
    if (direction & 1)
        transpose(rows);
    size_t columns = rules->columns;
    *after = (dm_grid){{0}};
    DM_UNROLL
    for (size_t row = 0; row < DM_MAX_SIDE; row++) /* each overwrites the padding of the last */
        dm_copy(after->cells + row * columns, &rows->lines[row], sizeof *rows->lines);
    return moves->moved[toward_last];
}

static uint64_t points_of(const axis_moves *moves) {
    uint64_t points = 0;
    for (int step = 0; step < DM_MAX_SIDE - 1; step++)
        for (uint64_t ranks = moves->merged.lines[step]; ranks;) {
            int shift = dm_lowest_bit_of_64(ranks) & ~7;
            points += (uint64_t)1 << (uint8_t)(ranks >> shift);
            ranks &= ~((uint64_t)0xFF << shift);
        }
    return points;
}

bool dm_grid_move(const dm_rules *rules, const dm_grid *grid, int direction, dm_grid *after,
                  uint64_t *points) {
    axis_moves moves;
    slide_axis(rules, grid, direction & 1, &moves);
    *points = points_of(&moves);
    return finish_move(rules, &moves, direction, after);
}

uint32_t dm_grid_moves(const dm_rules *rules, const dm_grid *grid, dm_grid *afters[DM_DIRECTIONS],
                       uint64_t points[DM_DIRECTIONS]) {
    axis_moves axes[2];
    slide_axis(rules, grid, false, &axes[0]);
    slide_axis(rules, grid, true, &axes[1]);
    uint32_t legal = 0;
    for (int direction = 0; direction < DM_DIRECTIONS; direction++) {
        axis_moves *moves = &axes[direction & 1];
        legal |= (uint32_t)finish_move(rules, moves, direction, afters[direction]) << direction;
        if (points)
            points[direction] = points_of(moves);
    }
    return legal;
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
