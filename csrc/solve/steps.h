/* The solver's hot steps, which solve.h describes. avx2.c and portable.c each include this once,
 * under their own instruction set. */
#include "abreast.h"

/* The least key of a lane's images, with a tile of this rank, or 0 for none, added in a cell. */
DM_INLINE uint64_t least_key(const dm_solver *solver, int images, const boards_abreast *boards,
                             uint64_t lane, int cell, int rank) {
    uint64_t least = UINT64_MAX;
    for (int image = 0; image < images; image++) {
        uint64_t key = boards->keys[image][lane] + (uint64_t)rank * solver->weights[cell][image];
        least = key < least ? key : least;
    }
    return least;
}

/* Calls `step(solver, images, ...)`, with a constant count of images for the usual puzzles. */
#define WITH_IMAGES(step, solver, ...)                                                             \
    ((solver)->coding.image_count == 1 ? step(solver, 1, __VA_ARGS__)                              \
     : (solver)->coding.image_count == 8                                                           \
         ? step(solver, 8, __VA_ARGS__)                                                            \
         : step(solver, (solver)->coding.image_count, __VA_ARGS__))

DM_INLINE bool has_member(dm_valued_set set, uint32_t number) {
    return set.chunks[number / DM_CHUNK_SIZE].members >> number % DM_CHUNK_SIZE & 1;
}

DM_INLINE double value_of_member(dm_valued_set set, uint32_t number) {
    dm_chunk chunk = set.chunks[number / DM_CHUNK_SIZE];
    uint32_t earlier = chunk.members & ((1u << number % DM_CHUNK_SIZE) - 1);
    return set.values[chunk.before + (uint32_t)dm_count_bits(earlier)];
}

DM_INLINE double points_of(const dm_solver *solver, uint64_t key) {
    return solver->points[dm_high_half(solver, key)] + solver->points[dm_low_half(solver, key)];
}

DM_INLINE void mark_spawns_of(const dm_solver *restrict solver, int images, dm_layer afters,
                              int rank, uint32_t *restrict marks) {
    const dm_coding *coding = &solver->coding;
    boards_abreast boards;
    for (size_t first = 0; first < afters.count; first += LANES) {
        uint64_t lanes = load_boards(solver, afters, first, &boards);
        find_keys(coding, &boards, 1);
        for (int digit = 0; digit < coding->cell_count; digit++) {
            int cell = coding->images[0][digit];
            DM_EACH_LANE (lane, lanes & ~lanes_above(&boards.cells[cell], 0)) {
                uint64_t key = least_key(solver, images, &boards, lane, cell, rank);
                dm_mark_number(marks, dm_number_of_key(solver, key));
            }
        }
    }
}

DM_INLINE void value_spawns_of(const dm_solver *restrict solver, int images, dm_layer afters,
                               int rank, dm_valued_set positions, double *restrict values) {
    const dm_coding *coding = &solver->coding;
    double odds = dm_percent_of_rank(solver, rank) / (double)DM_PERCENT;
    boards_abreast boards;
    for (size_t first = 0; first < afters.count; first += LANES) {
        uint64_t lanes = load_boards(solver, afters, first, &boards), with_room = 0;
        find_keys(coding, &boards, 1);
        double sums[LANES] = {0};
        uint8_t empties[LANES] = {0};
        for (int digit = 0; digit < coding->cell_count; digit++) {
            int cell = coding->images[0][digit];
            uint64_t empty = lanes & ~lanes_above(&boards.cells[cell], 0);
            with_room |= empty;
            for (int lane = 0; lane < LANES; lane++)
                empties[lane] = (uint8_t)(empties[lane] + !boards.cells[cell].ranks[lane]);
            DM_EACH_LANE (lane, empty) {
                uint64_t key = least_key(solver, images, &boards, lane, cell, rank);
                sums[lane] += value_of_member(positions, dm_number_of_key(solver, key));
            }
        }
        DM_EACH_LANE (lane, with_room)
            values[first + lane] += odds * sums[lane] / empties[lane];
    }
}

DM_INLINE void mark_moves_of(const dm_solver *restrict solver, int images, dm_layer positions,
                             uint32_t *restrict marks) {
    const dm_coding *coding = &solver->coding;
    boards_abreast boards, afters;
    for (size_t first = 0; first < positions.count; first += LANES) {
        uint64_t lanes = load_boards(solver, positions, first, &boards);
        lanes &= ~lanes_won(coding, &boards);
        for (int direction = 0; direction < DM_DIRECTIONS; direction++) {
            uint64_t moved = lanes & move_boards(solver, direction, &boards, &afters);
            if (!moved)
                continue;
            find_keys(coding, &afters, 0);
            DM_EACH_LANE (lane, moved & ~lanes_won(coding, &afters)) {
                uint64_t key = least_key(solver, images, &afters, lane, 0, 0);
                dm_mark_number(marks, dm_number_of_key(solver, key));
            }
        }
    }
}

DM_INLINE void value_moves_of(const dm_solver *restrict solver, int images, dm_layer positions,
                              dm_valued_set valued, dm_layer known, double *restrict values) {
    const dm_coding *coding = &solver->coding;
    boards_abreast boards, afters;
    for (size_t first = 0; first < positions.count; first += LANES) {
        uint64_t lanes = load_boards(solver, positions, first, &boards);
        uint64_t won = lanes & lanes_won(coding, &boards);
        double best[LANES] = {0};
        for (int direction = 0; direction < DM_DIRECTIONS; direction++) {
            uint64_t moved = lanes & ~won & move_boards(solver, direction, &boards, &afters);
            if (!moved)
                continue;
            won |= moved & lanes_won(coding, &afters);
            find_keys(coding, &afters, 0);
            DM_EACH_LANE (lane, moved & ~won) {
                uint64_t key = least_key(solver, images, &afters, lane, 0, 0);
                uint32_t number = dm_number_of_key(solver, key);
                double value = has_member(valued, number) ? value_of_member(valued, number)
                                                          : dm_layer_find(coding, known, key);
                if (!coding->puzzle.goal)
                    value += points_of(solver, key) - points_of(solver, boards.keys[0][lane]);
                best[lane] = value > best[lane] ? value : best[lane];
            }
        }
        DM_EACH_LANE (lane, lanes)
            values[first + lane] = won >> lane & 1 ? 1 : best[lane];
    }
}

static void mark_spawns(const dm_solver *solver, dm_layer afters, int rank, uint32_t *marks) {
    WITH_IMAGES(mark_spawns_of, solver, afters, rank, marks);
}

static void mark_moves(const dm_solver *solver, dm_layer positions, uint32_t *marks) {
    WITH_IMAGES(mark_moves_of, solver, positions, marks);
}

static size_t collect(const dm_solver *solver, uint32_t *marks, int threads, dm_chunk *set) {
    size_t chunks = solver->chunk_count;
    for (size_t thread = 1; thread < (size_t)threads; thread++)
        for (size_t chunk = 0; chunk < chunks; chunk++)
            marks[chunk] |= marks[thread * chunks + chunk];
    uint32_t count = 0;
    for (size_t chunk = 0; chunk < chunks; chunk++) {
        uint32_t members = marks[chunk];
        set[chunk] = (dm_chunk){members, count};
        count += (uint32_t)dm_count_bits(members);
    }
    return count;
}

static void value_moves(const dm_solver *solver, dm_layer positions, dm_valued_set afters,
                        dm_layer known, double *values) {
    WITH_IMAGES(value_moves_of, solver, positions, afters, known, values);
}

static void value_spawns(const dm_solver *solver, dm_layer afters, int rank,
                         dm_valued_set positions, double *values) {
    WITH_IMAGES(value_spawns_of, solver, afters, rank, positions, values);
}

const dm_solver_steps DM_ON_PATH(dm_solver_steps) = {mark_spawns, mark_moves, collect, value_moves,
                                                     value_spawns};
