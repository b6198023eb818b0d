/* A *level* is the boards under one biggest tile, and a *box* is those of a level whose columns lie
 * in given bands (see drop_columns.h). Play leaves a box only for a board with a lone live tile in
 * some column, an *entrance*. So the table keeps only the entrances, about a sixth of the boards,
 * and any other board's chances are found by solving the rest of its box again. */
#include "drop.h"

#include "../rules/state.h"
#include "drop_columns.h"

enum {
    /* Chances fill 16 bits. They are signed, as every processor can compare and multiply those. */
    LOST = INT16_MIN,
    WON = INT16_MAX,
    LANES = 8, /* deals are read this many at a time, and any past the last have no lots */
    MAX_DEALS = 32,
    MAX_LAYERS = DM_MAX_GIVEN_DISCARDS + DM_BAND_RANKS,
    BOARDS_PER_CALL = 1 << 18,
};

/* A board has a layer for each count of Discards, and in it a chance for each Now. */
typedef struct {
    int deals, layers, bands;
    size_t start; /* in the table */
} level;

/* The part of a box from these places in its bands onward. */
typedef struct {
    int biggest;
    int bands[DM_DROP_MAX_SIDE];
    uint32_t places[DM_DROP_MAX_SIDE];
} box;

/* What a drop does to a column: 0 if it is refused, how far it moves the column in its band, or
 * minus the band that it takes it to. */
typedef int32_t step;

/* A board's layers, for whatever leads to it. */
typedef struct {
    const int16_t *chances;
    int stride;
} successor;

struct dm_drop_solver {
    dm_drop_puzzle puzzle;
    dm_bands bands;
    level levels[DM_BAND_RANKS];
    int biggest, turns[DM_DROP_MAX_SIDE]; /* the next box to solve; its turns never fall */
    box solved;                           /* what `boards` holds */
    int16_t lost[MAX_DEALS], won[MAX_DEALS];
    int16_t best_drops[MAX_DEALS * MAX_LAYERS * MAX_DEALS]; /* by Now, layer and Next */
    int16_t *boards;
    step steps[]; /* by column and deal; then the boards */
};

static int deals_under(int biggest) {
    return dm_highest_deal(&(dm_drop){.biggest = (uint8_t)biggest});
}

int dm_drop_most_discards(const dm_drop_puzzle *puzzle, int biggest_rank) {
    int discards = puzzle->discards;
    for (int rank = 1; rank <= biggest_rank; rank++)
        discards += dm_earns_discard(rank, rank - 1);
    return discards;
}

static level level_of(const dm_drop_puzzle *puzzle, const dm_bands *bands, int biggest) {
    return (level){deals_under(biggest), dm_drop_most_discards(puzzle, biggest) + 1,
                   dm_band_count(bands, biggest), 0};
}

/* The ways to choose `count` of these columns, with repeats and in no order. */
static double multisets(double columns, int count) {
    double ways = 1;
    for (int i = 0; i < count; i++)
        ways = ways * (columns + i) / (i + 1);
    return ways;
}

static double table_length(const dm_drop_puzzle *puzzle, const dm_bands *bands, level level) {
    return multisets(bands->starts[level.bands], puzzle->columns - 1) * level.bands * level.layers *
           level.deals;
}

static size_t step_count(const dm_drop_puzzle *puzzle, const dm_bands *bands) {
    level last = level_of(puzzle, bands, puzzle->target_rank - 1);
    return (size_t)bands->starts[last.bands] * (size_t)last.deals;
}

dm_drop_cost dm_drop_solve_cost(const dm_drop_puzzle *puzzle) {
    dm_bands bands;
    dm_bands_init(&bands, puzzle->rows);
    dm_drop_cost cost = {.table_bytes = LANES * sizeof(int16_t)};
    level level = {0};
    for (int biggest = 0; biggest < puzzle->target_rank; biggest++) {
        level = level_of(puzzle, &bands, biggest);
        cost.table_bytes += table_length(puzzle, &bands, level) * sizeof(int16_t);
        cost.states += multisets(bands.starts[level.bands], puzzle->columns) * level.layers;
        double boards[DM_DROP_MAX_SIDE + 1] = {1}; /* in all boxes of so many columns */
        for (int band = 0; band < level.bands; band++)
            for (int columns = 1; columns <= puzzle->columns; columns++)
                boards[columns] += boards[columns - 1] * dm_band_size(&bands, band);
        cost.work += boards[puzzle->columns];
    }
    double largest_box = level.layers * level.deals;
    for (int column = 0; column < puzzle->columns; column++)
        largest_box *= dm_band_size(&bands, level.bands - 1);
    cost.solver_bytes =
        (double)(sizeof(dm_drop_solver) + step_count(puzzle, &bands) * sizeof(step)) +
        (largest_box + (double)LANES) * sizeof(int16_t);
    return cost;
}

static step step_of(const dm_bands *bands, dm_column column, int rank) {
    uint64_t stack = dm_stack_of_column(column, bands->rows);
    if (!dm_stack_takes(stack, bands->rows, rank))
        return 0;
    dm_column landed = dm_column_of_stack(dm_stack_land(stack, rank), bands->rows);
    int band = dm_band_of(bands, landed);
    return band == dm_band_of(bands, column)
               ? (step)(dm_place_in_band(bands, landed) - dm_place_in_band(bands, column))
               : -band;
}

void dm_drop_solver_init(dm_drop_solver *solver, const dm_drop_puzzle *puzzle) {
    dm_bands *bands = &solver->bands;
    dm_fill(solver, 0, offsetof(dm_drop_solver, best_drops));
    solver->puzzle = *puzzle;
    solver->biggest = puzzle->target_rank - 1;
    solver->solved.biggest = -1;
    dm_bands_init(bands, puzzle->rows);
    solver->boards = (int16_t *)(solver->steps + step_count(puzzle, bands));
    for (int deal = 0; deal < MAX_DEALS; deal++) {
        solver->lost[deal] = LOST;
        solver->won[deal] = WON;
    }
    size_t start = 0;
    for (int biggest = 0; biggest < puzzle->target_rank; biggest++) {
        solver->levels[biggest] = level_of(puzzle, bands, biggest);
        solver->levels[biggest].start = start;
        start += (size_t)table_length(puzzle, bands, solver->levels[biggest]);
    }
    const level *last = &solver->levels[solver->biggest];
    step *next = solver->steps;
    for (int band = 0; band < last->bands; band++) {
        dm_column column = dm_first_of_band(bands, band);
        for (uint32_t place = 0; place < dm_band_size(bands, band); place++) {
            column = place ? dm_next_in_band(column) : column;
            for (int rank = 1; rank <= last->deals; rank++)
                *next++ = step_of(bands, column, rank);
        }
    }
}

/* Numbers the columns other than `left_out`, in whatever order, by the combinatorial number system.
 */
DM_INLINE size_t number_others(const uint32_t numbers[], int columns, int left_out) {
    size_t sorted[DM_DROP_MAX_SIDE] = {0}, sum = 0;
    for (int i = 0; i < columns - 1; i++) {
        size_t number = numbers[i + (i >= left_out)];
        for (int j = 0; j < i; j++) {
            size_t smaller = number < sorted[j] ? number : sorted[j];
            number += sorted[j] - smaller;
            sorted[j] = smaller;
        }
        sorted[i] = number;
    }
    for (size_t i = 0; i < (size_t)columns - 1; i++) {
        size_t ways = 1;
        for (size_t j = 0; j <= i; j++)
            ways = ways * (sorted[i] + j) / (j + 1);
        sum += ways;
    }
    return sum;
}

/* Where the table holds the entrance that is these other columns and the first of a band. */
DM_INLINE size_t entrance(const level *level, size_t others, int band) {
    return level->start +
           (others * (size_t)level->bands + (size_t)band) * (size_t)(level->layers * level->deals);
}

DM_INLINE successor leave_box(const dm_drop_solver *solver, const int16_t *table, int biggest,
                              size_t others, int band) {
    const level *level = &solver->levels[biggest];
    if (band < level->bands)
        return (successor){table + entrance(level, others, band), level->deals};
    int rank = dm_band_rank(&solver->bands, band);
    if (rank >= solver->puzzle.target_rank)
        return (successor){solver->won, 0};
    level = &solver->levels[rank];
    const int16_t *chances = table + entrance(level, others, band);
    return (successor){chances + (dm_earns_discard(rank, biggest) ? level->deals : 0),
                       level->deals};
}

DM_INLINE int16_t larger(int16_t a, int16_t b) {
    return a > b ? a : b;
}

/* For each layer and each Next, the best column for one Now. */
DM_INLINE void choose_column(const successor drops[], int columns, int layers, int lanes,
                             int16_t *restrict best) {
    for (int layer = 0; layer < layers; layer++, best += lanes) {
        DM_KEEP_LOOP
        for (int next = 0; next < lanes; next++) {
            int16_t chance = drops[0].chances[layer * drops[0].stride + next];
            for (int column = 1; column < columns; column++)
                chance = larger(chance, drops[column].chances[layer * drops[column].stride + next]);
            best[next] = chance;
        }
    }
}

/* A level's deal. Dividing by `all_lots` is multiplying by `inverse` and dropping 32 bits. */
typedef struct {
    int16_t lots[MAX_DEALS];
    int32_t all_lots;
    uint64_t inverse;
} odds;

static odds odds_under(int biggest) {
    dm_drop drop = {.biggest = (uint8_t)biggest};
    odds odds = {.all_lots = dm_deal_lots(biggest)};
    for (int rank = 1; rank <= dm_highest_deal(&drop); rank++)
        odds.lots[rank - 1] = (int16_t)dm_lots_of_rank(&drop, rank);
    odds.inverse = UINT32_MAX / (uint32_t)odds.all_lots + 1;
    return odds;
}

/* The mean over each Next of the better of the best column and the Discard. */
DM_INLINE int16_t mean_chance(const odds *odds, int lanes, const int16_t *dropping,
                              const int16_t *discarding) {
    int32_t sum = 0;
    DM_KEEP_LOOP
    for (int next = 0; next < lanes; next++)
        sum += odds->lots[next] * larger(dropping[next], discarding[next]);
    uint32_t above_lost = (uint32_t)(sum - LOST * odds->all_lots + odds->all_lots / 2);
    return (int16_t)((int32_t)(above_lost * odds->inverse >> 32) + LOST);
}

/* Solves a box from its last board to its first, into solver->boards, and returns how many those
 * are. It also writes their entrances to `entrances`, unless that is NULL. */
DM_INLINE uint64_t solve_box_of(dm_drop_solver *solver, const int16_t *table, int16_t *entrances,
                                const box *box, int columns, int lanes) {
    const level level = solver->levels[box->biggest];
    const odds odds = odds_under(box->biggest);
    const size_t width = (size_t)(level.layers * level.deals);
    const size_t steps_per_column = (size_t)solver->levels[solver->puzzle.target_rank - 1].deals;
    uint32_t firsts[DM_DROP_MAX_SIDE], lasts[DM_DROP_MAX_SIDE], numbers[DM_DROP_MAX_SIDE];
    size_t strides[DM_DROP_MAX_SIDE], length = width;
    for (int column = 0; column < columns; column++) {
        firsts[column] = solver->bands.starts[box->bands[column]] + box->places[column];
        numbers[column] = lasts[column] = solver->bands.starts[box->bands[column] + 1] - 1;
        strides[column] = length;
        length *= lasts[column] - firsts[column] + 1;
    }

    for (int16_t *board = solver->boards + length; board != solver->boards;) {
        board -= width;
        size_t others[DM_DROP_MAX_SIDE];
        successor drops[MAX_DEALS][DM_DROP_MAX_SIDE];
        for (int column = 0; column < columns; column++) {
            others[column] = number_others(numbers, columns, column);
            for (int now = 0; now < level.deals; now++) {
                step step = solver->steps[numbers[column] * steps_per_column + (size_t)now];
                drops[now][column] =
                    step > 0   ? (successor){board + (size_t)step * strides[column], level.deals}
                    : step < 0 ? leave_box(solver, table, box->biggest, others[column], -step)
                               : (successor){solver->lost, 0};
                dm_prefetch(drops[now][column].chances);
            }
        }
        for (int now = 0; now < level.deals; now++)
            choose_column(drops[now], columns, level.layers, lanes,
                          solver->best_drops + now * level.layers * lanes);
        for (int layer = 0; layer < level.layers; layer++) {
            int16_t discarding[MAX_DEALS];
            dm_copy(discarding, layer ? board + (layer - 1) * level.deals : solver->lost,
                    (size_t)lanes * sizeof *discarding);
            for (int now = 0; now < level.deals; now++)
                board[layer * level.deals + now] = mean_chance(
                    &odds, lanes, solver->best_drops + (now * level.layers + layer) * lanes,
                    discarding);
        }

        for (int column = 0; entrances && column < columns; column++)
            if (numbers[column] == firsts[column])
                dm_copy(entrances + entrance(&level, others[column], box->bands[column]), board,
                        width * sizeof *board);
        for (int column = 0; column < columns && numbers[column]-- == firsts[column]; column++)
            numbers[column] = lasts[column];
    }
    solver->solved = *box;
    return length / width;
}

/* The boards that take long enough to matter have three columns, and get code of their own. */
static uint64_t solve_box(dm_drop_solver *solver, const int16_t *table, int16_t *entrances,
                          const box *box) {
    int columns = solver->puzzle.columns;
    int lanes = (solver->levels[box->biggest].deals + LANES - 1) / LANES * LANES;
    return columns == 3 && lanes == LANES
               ? solve_box_of(solver, table, entrances, box, 3, LANES)
               : solve_box_of(solver, table, entrances, box, columns, lanes);
}

/* Counts through the choices of bands so that a choice with any earlier band comes earlier. */
static void advance(dm_drop_solver *solver) {
    int last = solver->puzzle.columns - 1, column = 0;
    while (column < last && solver->turns[column] == solver->turns[column + 1])
        column++;
    dm_fill(solver->turns, 0, (size_t)column * sizeof *solver->turns);
    if (++solver->turns[column] == solver->levels[solver->biggest].bands) {
        solver->turns[column] = 0;
        solver->biggest--;
    }
}

uint64_t dm_drop_solve_some(dm_drop_solver *solver, int16_t *table) {
    uint64_t boards = 0;
    for (; boards < BOARDS_PER_CALL && solver->biggest >= 0; advance(solver)) {
        box box = {.biggest = solver->biggest};
        for (int column = 0; column < solver->puzzle.columns; column++)
            box.bands[column] = dm_band_in_turn(&solver->bands, box.biggest, solver->turns[column]);
        boards += solve_box(solver, table, table, &box);
    }
    return boards;
}

/* The part of a box that starts at this board. Its columns are sorted, so that the boards of one
 * game mostly lie in the part that was solved last. */
static box box_from(const dm_drop_solver *solver, const dm_drop *drop) {
    box box = {.biggest = drop->biggest};
    for (int count = 0; count < drop->columns; count++) {
        dm_column column = dm_column_of_stack(drop->stacks[count], drop->rows);
        int band = dm_band_of(&solver->bands, column), at = count;
        uint32_t place = dm_place_in_band(&solver->bands, column);
        const uint32_t *starts = solver->bands.starts;
        for (; at && starts[box.bands[at - 1]] + box.places[at - 1] > starts[band] + place; at--) {
            box.bands[at] = box.bands[at - 1];
            box.places[at] = box.places[at - 1];
        }
        box.bands[at] = band;
        box.places[at] = place;
    }
    return box;
}

static const int16_t *find_board(dm_drop_solver *solver, const int16_t *table,
                                 const dm_drop *drop) {
    const level *level = &solver->levels[drop->biggest];
    const box wanted = box_from(solver, drop), *solved = &solver->solved;
    uint32_t numbers[DM_DROP_MAX_SIDE];
    bool is_solved = solved->biggest == wanted.biggest;
    for (int column = 0; column < drop->columns; column++) {
        numbers[column] = solver->bands.starts[wanted.bands[column]] + wanted.places[column];
        is_solved &= solved->bands[column] == wanted.bands[column] &&
                     solved->places[column] <= wanted.places[column];
    }
    for (int column = 0; column < drop->columns; column++)
        if (wanted.places[column] == 0)
            return table + entrance(level, number_others(numbers, drop->columns, column),
                                    wanted.bands[column]);
    if (!is_solved)
        solve_box(solver, table, NULL, &wanted);
    size_t at = 0, stride = (size_t)(level->layers * level->deals);
    for (int column = 0; column < drop->columns; column++) {
        at += (wanted.places[column] - solved->places[column]) * stride;
        stride *= dm_band_size(&solver->bands, solved->bands[column]) - solved->places[column];
    }
    return solver->boards + at;
}

static double afterstate_chance(dm_drop_solver *solver, const int16_t *table,
                                const dm_drop *after) {
    if (after->biggest >= solver->puzzle.target_rank)
        return 1;
    int deals = dm_highest_deal(after);
    if (after->now <= deals) {
        int chance = find_board(solver, table, after)[after->discards * deals + after->now - 1];
        return (double)(chance - LOST) / (WON - LOST);
    }
    /* A typed hand may hold a tile that the deal cannot bring. One more move is rid of it. */
    double best[MAX_DEALS + 1] = {0}, sum = 0;
    DM_EACH_BIT (move, dm_drop_legal(after))
        for (int next = 1; next <= deals; next++) {
            dm_drop moved = *after;
            moved.next = (uint8_t)next;
            dm_drop_move(&moved, move);
            double chance = afterstate_chance(solver, table, &moved);
            best[next] = chance > best[next] ? chance : best[next];
        }
    for (int next = 1; next <= deals; next++)
        sum += dm_lots_of_rank(after, next) * best[next];
    return sum / dm_deal_lots(after->biggest);
}

double dm_drop_opening_chance(dm_drop_solver *solver, const int16_t *table) {
    const dm_drop_puzzle *puzzle = &solver->puzzle;
    dm_drop empty = {.columns = (uint8_t)puzzle->columns,
                     .rows = (uint8_t)puzzle->rows,
                     .discards = (uint8_t)puzzle->discards};
    double sum = 0;
    for (empty.now = 1; empty.now <= dm_highest_deal(&empty); empty.now++)
        sum += dm_lots_of_rank(&empty, empty.now) * afterstate_chance(solver, table, &empty);
    return sum / dm_deal_lots(0);
}

dm_status dm_drop_move_chances(dm_drop_solver *solver, const int16_t *table,
                               const dm_position *position, double *chances) {
    const dm_drop_puzzle *puzzle = &solver->puzzle;
    dm_state state;
    dm_status status = dm_state_read(&state, position);
    if (status != DM_OK)
        return status;
    const dm_drop *drop = &state.drop;
    if (position->game != DM_DROP_MERGE || drop->columns != puzzle->columns ||
        drop->rows != puzzle->rows || !drop->next || drop->biggest >= puzzle->target_rank ||
        drop->discards > dm_drop_most_discards(puzzle, drop->biggest))
        return DM_ERROR_POSITION;
    find_board(solver, table, drop); /* One part of a box then holds every move that stays in it. */
    DM_EACH_BIT (move, dm_drop_legal(drop)) {
        dm_drop after = *drop;
        dm_drop_move(&after, move);
        chances[move == drop->columns ? DM_DISCARD : move] =
            afterstate_chance(solver, table, &after);
    }
    return DM_OK;
}
