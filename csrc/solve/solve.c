#include "keys.h"

enum { ROWS = 1 << ROW_BITS, RIGHT = 1, LEFT = 3 };

/* What the rules make of each row. Columns are the rows of the transposed board. */
struct dm_solver {
    struct {
        uint16_t left, right;
        uint32_t points; /* three cells hold one merge at most, the same in both directions */
    } rows[ROWS];
};

static uint64_t pack(const uint8_t *ranks, int count) {
    uint64_t board = 0;
    for (int cell = 0; cell < count; cell++)
        board |= (uint64_t)(ranks[cell] & 15) << CELL_BITS * cell;
    return board;
}

size_t dm_solver_size(void) {
    return sizeof(dm_solver);
}

void dm_solver_init(dm_solver *solver, const dm_engine *engine) {
    const dm_rules rules = dm_standard_rules(DM_2048, SIZE, SIZE);
    for (int row = 0; row < ROWS; row++) {
        dm_state left = {.board = {{0}}};
        for (int cell = 0; cell < SIZE; cell++)
            left.board.cells[cell] = (uint8_t)(row >> CELL_BITS * cell & 15);
        dm_state right = left;
        uint64_t points = 0;
        dm_state_move(engine, &rules, &left, LEFT, &points);
        dm_state_move(engine, &rules, &right, RIGHT, &points);
        solver->rows[row].left = (uint16_t)pack(left.board.cells, SIZE);
        solver->rows[row].right = (uint16_t)pack(right.board.cells, SIZE);
        solver->rows[row].points = (uint32_t)points;
    }
}

uint64_t dm_py_solve_word(const char *ranks) {
    return word_of(key_of(pack((const uint8_t *)ranks, CELLS)), 0);
}

double dm_py_solve_find(dm_layer layer, uint64_t word) {
    size_t first = 0;
    for (size_t count = layer.count; count > 1; count -= count / 2)
        first += key_in(layer.words[first + count / 2]) <= key_in(word) ? count / 2 : 0;
    return layer.count && key_in(layer.words[first]) == key_in(word) ? value_in(layer.words[first])
                                                                     : -1;
}

/* The afterstate and the points of each legal move. Returns how many there are. */
DM_INLINE int list_moves(const dm_solver *solver, uint64_t board, uint64_t keys[DM_DIRECTIONS],
                         uint32_t points[DM_DIRECTIONS]) {
    int count = 0;
    DM_UNROLL
    for (int axis = 0; axis < 2; axis++, board = transpose(board)) {
        uint64_t left = 0, right = 0;
        uint32_t scored = 0;
        DM_UNROLL
        for (int shift = 0; shift < SIZE * ROW_BITS; shift += ROW_BITS) {
            size_t row = board >> shift & (ROWS - 1);
            left |= (uint64_t)solver->rows[row].left << shift;
            right |= (uint64_t)solver->rows[row].right << shift;
            scored += solver->rows[row].points;
        }
        keys[count] = key_of(left), points[count] = scored;
        count += left != board;
        keys[count] = key_of(right), points[count] = scored;
        count += right != board;
    }
    return count;
}

/* The position after a tile spawns in each empty cell. Returns how many there are. */
DM_INLINE int list_spawns(uint64_t board, uint64_t rank, uint64_t keys[CELLS]) {
    uint64_t taken = board | board >> 2;
    int count = 0;
    for (uint64_t empties = ~(taken | taken >> 1) & 0x111111111u; empties; empties &= empties - 1)
        keys[count++] = key_of(board | (empties & (0 - empties)) * rank);
    return count;
}

/* Whether a set can take all that follows from one more board, and still be quick. */
DM_INLINE bool has_room(dm_layer set, size_t count) {
    return count + CELLS < set.count / 4 * 3;
}

static int64_t close_gaps(dm_layer set) {
    int64_t count = 0;
    for (size_t slot = 0; slot < set.count; slot++) {
        uint64_t word = set.words[slot];
        set.words[count] = word;
        count += word != 0;
    }
    return count;
}

int64_t dm_solve_spawn(dm_layer less_2, dm_layer less_4, dm_layer room) {
    size_t count = 0;
    for (uint64_t rank = 1; rank <= 2; rank++) {
        dm_layer afters = rank == 1 ? less_2 : less_4;
        for (size_t i = 0; i < afters.count; i++) {
            if (!has_room(room, count))
                return -1;
            uint64_t keys[CELLS];
            for (int n = list_spawns(key_in(afters.words[i]), rank, keys); n--;)
                count += set_add(room, keys[n]);
        }
    }
    return close_gaps(room);
}

int64_t dm_solve_move(const dm_solver *solver, dm_layer positions, dm_layer room) {
    size_t count = 0;
    for (size_t i = 0; i < positions.count; i++) {
        if (!has_room(room, count))
            return -1;
        uint64_t keys[DM_DIRECTIONS];
        uint32_t points[DM_DIRECTIONS];
        for (int n = list_moves(solver, key_in(positions.words[i]), keys, points); n--;)
            count += set_add(room, keys[n]);
    }
    return close_gaps(room);
}

/* One pass of a radix sort. */
static void sort_by_row(const uint64_t *words, size_t count, int row, uint64_t *sorted) {
    uint32_t starts[ROWS + 1] = {0};
    int shift = VALUE_BITS + ROW_BITS * row;
    for (size_t i = 0; i < count; i++)
        starts[(words[i] >> shift & (ROWS - 1)) + 1]++;
    for (int digit = 0; digit < ROWS; digit++)
        starts[digit + 1] += starts[digit];
    for (size_t i = 0; i < count; i++)
        sorted[starts[words[i] >> shift & (ROWS - 1)]++] = words[i];
}

size_t dm_solve_sort_new(dm_layer afters, dm_layer known, uint64_t *sorted) {
    size_t count = 0;
    for (size_t i = 0; i < afters.count; i++)
        if (dm_py_solve_find(known, afters.words[i]) < 0)
            afters.words[count++] = afters.words[i];
    sort_by_row(afters.words, count, 0, sorted);
    sort_by_row(sorted, count, 1, afters.words);
    sort_by_row(afters.words, count, 2, sorted);
    return count;
}

static double value_of_best_move(const dm_solver *solver, const dm_valued_layer *layer,
                                 uint64_t position) {
    uint64_t keys[DM_DIRECTIONS];
    uint32_t points[DM_DIRECTIONS];
    double best = 0;
    for (int n = list_moves(solver, position, keys, points); n--;) {
        const dm_valued *after = slot_for(layer->afters, keys[n]);
        double value =
            after->key ? after->value : dm_py_solve_find(layer->known, word_of(keys[n], 0));
        best = value + points[n] > best ? value + points[n] : best;
    }
    return best;
}

/* The mean value of the positions that a spawn of this rank leads to. */
DM_INLINE double value_of_spawn(const dm_solver *solver, const dm_valued_layer *layer,
                                uint64_t after, uint64_t rank) {
    uint64_t keys[CELLS];
    int count = list_spawns(after, rank, keys);
    double sum = 0;
    for (int n = 0; n < count; n++) {
        dm_valued *position = slot_for(layer->positions, keys[n]);
        if (!position->key)
            *position = (dm_valued){keys[n], value_of_best_move(solver, layer, keys[n])};
        sum += position->value;
    }
    return count ? sum / count : 0;
}

void dm_solve_value(const dm_solver *solver, dm_layer afters, dm_values values,
                    dm_valued_layer plus_2, dm_valued_layer plus_4) {
    for (size_t i = 0; i < afters.count; i++) {
        uint64_t key = key_in(afters.words[i]);
        double twos = value_of_spawn(solver, &plus_2, key, 1);
        double fours = value_of_spawn(solver, &plus_4, key, 2);
        double value = ((DM_SPAWN_LOTS - 1) * twos + fours) / DM_SPAWN_LOTS;
        *slot_for(values, key) = (dm_valued){key, value};
        afters.words[i] = word_of(key, value);
    }
}
