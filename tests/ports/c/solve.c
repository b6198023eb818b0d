/* Leads the solver through a small puzzle, and prints every word of its solution.
 *
 * Usage: solve COLUMNS ROWS FOURS GOAL_RANK WALLS GOAL_CELLS LAST_TOTAL. Play starts from a 2 in
 * the last cell. The memory is never freed. */
#include "../../../csrc/solve/solve.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_LAYERS = 256, FIRST = 2 };

/* A layer's index is half its total, plus 1, so that two empty ones lie beneath the first. */
static dm_layer afters[MOST_LAYERS];
static double *values[MOST_LAYERS];

static dm_solver *solver;
static uint32_t *marks;
static size_t chunk_count;

static void *zeroed(size_t count, size_t size) {
    void *memory = calloc(count + 1, size);
    if (!memory)
        abort();
    return memory;
}

static void begin_layer(int index) {
    chunk_count = (size_t)dm_solver_begin_layer(solver, 2 * (uint32_t)(index - 1));
    marks = zeroed(chunk_count, sizeof *marks);
}

/* The marked boards, as a list and as a set. */
static dm_layer collect(dm_chunk **set) {
    *set = zeroed(chunk_count, sizeof **set);
    size_t count = dm_solver_collect(solver, marks, 1, *set);
    dm_layer boards = {zeroed(count, sizeof *boards.words), count};
    dm_solver_list(solver, *set, 0, 1, boards.words);
    marks = zeroed(chunk_count, sizeof *marks);
    return boards;
}

static dm_layer list_positions(int index, dm_chunk **set) {
    for (int rank = 1; rank <= 2; rank++)
        dm_solver_mark_spawns(solver, afters[index - rank], rank, marks);
    return collect(set);
}

static void list_layer(int index, uint64_t root) {
    dm_chunk *set;
    begin_layer(index);
    dm_layer positions = list_positions(index, &set);
    dm_solver_mark_moves(solver, positions, marks);
    dm_solver_mark(solver, (dm_layer){&root, index == FIRST}, marks);
    afters[index] = collect(&set);
    values[index] = zeroed(afters[index].count, sizeof(double));
}

static void value_layer(int index) {
    dm_chunk *position_set, *after_set;
    begin_layer(index);
    dm_layer positions = list_positions(index, &position_set), nothing = {NULL, 0};
    dm_solver_mark(solver, afters[index], marks);
    collect(&after_set);
    double *best = zeroed(positions.count, sizeof *best);
    dm_solver_value_moves(solver, positions, (dm_valued_set){after_set, values[index]}, nothing,
                          best);
    for (int rank = 1; rank <= 2; rank++)
        dm_solver_value_spawns(solver, afters[index - rank], rank,
                               (dm_valued_set){position_set, best}, values[index - rank]);
    dm_layer_store(afters[index], values[index], 0);
}

int main(int argc, char **argv) {
    if (argc != 8)
        return 2;
    dm_puzzle puzzle = {(uint8_t)atoi(argv[1]), (uint8_t)atoi(argv[2]),  (uint8_t)atoi(argv[3]),
                        (uint8_t)atoi(argv[4]), (uint16_t)atoi(argv[5]), (uint16_t)atoi(argv[6]),
                        (uint32_t)atoi(argv[7])};
    dm_coding coding;
    dm_engine *engine = zeroed(dm_engine_size(), 1);
    if (!dm_coding_init(&coding, &puzzle) || coding.puzzle.last_total / 2 + 1 >= MOST_LAYERS ||
        dm_engine_init(engine, dm_engine_size(), 0) != DM_OK)
        return 2;
    solver = zeroed(dm_solver_size(&coding), 1);
    dm_solver_init(solver, engine, &coding);

    uint8_t root[DM_PUZZLE_CELLS] = {0};
    root[puzzle.columns * puzzle.rows - 1] = 1;
    int last = (int)coding.puzzle.last_total / 2 + 1;
    for (int index = FIRST; index <= last; index++)
        list_layer(index, dm_coding_word(&coding, root));
    for (int index = last; index >= FIRST; index--)
        value_layer(index);
    for (int index = FIRST; index <= last; index++)
        for (size_t i = 0; i < afters[index].count; i++)
            printf("%" PRIu64 "\n", afters[index].words[i]);
    return 0;
}
