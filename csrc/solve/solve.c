#include "numbering.h"

enum { TABLES_OF_A_HALF = 5 };

static size_t count_of_firsts(const dm_coding *coding) {
    return coding->puzzle.last_total / 2 + 2;
}

size_t dm_solver_size(const dm_coding *coding) {
    size_t entries = TABLES_OF_A_HALF * (size_t)coding->low_count + count_of_firsts(coding) +
                     coding->high_count + 1;
    return sizeof(dm_solver) + entries * sizeof(uint32_t);
}

static void list_runs(dm_solver *solver, int direction) {
    const dm_puzzle *puzzle = &solver->coding.puzzle;
    int length = direction & 1 ? puzzle->columns : puzzle->rows;
    for (int line = 0; line < puzzle->columns * puzzle->rows / length; line++) {
        dm_run run = {0};
        for (int step = 0; step < length; step++) {
            int cell = dm_line_cell(puzzle->columns, puzzle->rows, direction, line, step);
            run.holds_wall = puzzle->walls >> cell & 1;
            if (!run.holds_wall)
                run.cells[run.length++] = (uint8_t)cell;
            if (run.length && (run.holds_wall || step == length - 1)) {
                solver->runs[direction][solver->run_counts[direction]++] = run;
                run.length = 0;
            }
        }
    }
}

static void weigh_cells(dm_solver *solver) {
    const dm_coding *coding = &solver->coding;
    for (int image = 0; image < coding->image_count; image++) {
        uint64_t weight = 1;
        for (int digit = 0; digit < coding->cell_count; digit++) {
            if (digit == coding->low_cells)
                weight = (uint64_t)1 << coding->low_bits;
            solver->weights[coding->images[image][digit]][image] = weight;
            weight *= (uint64_t)coding->radix;
        }
    }
}

/* A number is a shorter one with one more digit beneath, so each entry builds on an earlier one. */
static void describe_halves(dm_solver *solver) {
    uint32_t radix = (uint32_t)solver->coding.radix;
    for (uint32_t rest = 0, half = 0; half < solver->coding.low_count; rest++)
        for (uint32_t rank = 0; rank < radix; rank++, half++) {
            uint32_t tile = rank ? 1u << rank : 0;
            solver->digits[half] = solver->digits[rest] << DM_DIGIT_BITS | rank;
            solver->totals[half] = solver->totals[rest] + tile;
            solver->points[half] = solver->points[rest] + tile * (rank - 1);
        }
}

/* A counting sort. */
static void sort_halves(dm_solver *solver) {
    const dm_coding *coding = &solver->coding;
    uint32_t *totals = solver->totals, *firsts = solver->firsts;
    for (uint32_t half = 0; half < coding->low_count; half++)
        if (totals[half] <= coding->puzzle.last_total)
            solver->places[half] = firsts[totals[half] / 2 + 1]++;
    for (size_t i = 1; i < count_of_firsts(coding); i++)
        firsts[i] += firsts[i - 1];
    for (uint32_t half = 0; half < coding->low_count; half++)
        if (totals[half] <= coding->puzzle.last_total)
            solver->by_total[firsts[totals[half] / 2] + solver->places[half]] = half;
}

void dm_solver_init(dm_solver *solver, const dm_engine *engine, const dm_coding *coding) {
    solver->coding = *coding;
    solver->steps = &DM_FOR_PATH(engine, dm_solver_steps);
    solver->digits = (uint32_t *)(solver + 1);
    solver->totals = solver->digits + coding->low_count;
    solver->points = solver->totals + coding->low_count;
    solver->places = solver->points + coding->low_count;
    solver->by_total = solver->places + coding->low_count;
    solver->firsts = solver->by_total + coding->low_count;
    solver->rows = solver->firsts + count_of_firsts(coding);
    for (int direction = 0; direction < DM_DIRECTIONS; direction++)
        list_runs(solver, direction);
    weigh_cells(solver);
    describe_halves(solver);
    sort_halves(solver);
}

int64_t dm_solver_begin_layer(dm_solver *solver, uint32_t total) {
    uint64_t chunks = 0;
    for (uint32_t high = 0; high < solver->coding.high_count; high++) {
        if (solver->totals[high] <= total) {
            const uint32_t *first = &solver->firsts[(total - solver->totals[high]) / 2];
            chunks += (first[1] - first[0] + DM_CHUNK_SIZE - 1) / DM_CHUNK_SIZE;
        }
        solver->rows[high + 1] = (uint32_t)(chunks * DM_CHUNK_SIZE);
    }
    solver->total = total;
    solver->chunk_count = (uint32_t)chunks;
    return chunks * DM_CHUNK_SIZE > UINT32_MAX ? -1 : (int64_t)chunks;
}

void dm_solver_list(const dm_solver *solver, const dm_chunk *set, int part, int parts,
                    uint64_t *words) {
    const dm_coding *coding = &solver->coding;
    int low_bits = coding->low_bits, value_bits = coding->value_bits;
    uint64_t start = (uint64_t)solver->chunk_count * (uint64_t)part / (uint64_t)parts;
    uint64_t end = (uint64_t)solver->chunk_count * (uint64_t)(part + 1) / (uint64_t)parts;
    for (uint64_t high = 0; high < coding->high_count; high++) {
        uint32_t chunk = solver->rows[high] / DM_CHUNK_SIZE;
        uint32_t next_row = solver->rows[high + 1] / DM_CHUNK_SIZE;
        if (chunk == next_row || chunk < start || chunk >= end)
            continue;
        uint32_t low_total = solver->total - solver->totals[high];
        const uint32_t *lows = solver->by_total + solver->firsts[low_total / 2];
        for (size_t at = set[chunk].before, place = 0; chunk < next_row; place += DM_CHUNK_SIZE)
            for (uint32_t members = set[chunk++].members; members; members &= members - 1) {
                uint32_t low = lows[place + (size_t)dm_lowest_bit(members)];
                words[at++] = (high << low_bits | low) << value_bits;
            }
    }
}

void dm_solver_mark(const dm_solver *solver, dm_layer boards, uint32_t *marks) {
    for (size_t i = 0; i < boards.count; i++)
        dm_mark_number(marks,
                       dm_number_of_key(solver, boards.words[i] >> solver->coding.value_bits));
}

void dm_solver_mark_spawns(const dm_solver *solver, dm_layer afters, int rank, uint32_t *marks) {
    if (dm_percent_of_rank(solver, rank))
        solver->steps->mark_spawns(solver, afters, rank, marks);
}

void dm_solver_mark_moves(const dm_solver *solver, dm_layer positions, uint32_t *marks) {
    solver->steps->mark_moves(solver, positions, marks);
}

size_t dm_solver_collect(const dm_solver *solver, uint32_t *marks, int threads, dm_chunk *set) {
    return solver->steps->collect(solver, marks, threads, set);
}

void dm_solver_value_moves(const dm_solver *solver, dm_layer positions, dm_valued_set afters,
                           dm_layer known, double *values) {
    solver->steps->value_moves(solver, positions, afters, known, values);
}

void dm_solver_value_spawns(const dm_solver *solver, dm_layer afters, int rank,
                            dm_valued_set positions, double *values) {
    if (dm_percent_of_rank(solver, rank))
        solver->steps->value_spawns(solver, afters, rank, positions, values);
}
