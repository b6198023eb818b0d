/* 64 boards abreast, a lane each, so that moves and keys on a board of any shape are vector
 * operations. A set of lanes is a word with a bit for each. */
#ifndef DM_SOLVE_ABREAST_H
#define DM_SOLVE_ABREAST_H

#include "numbering.h"

enum { LANES = 64, LANES_OF_A_VECTOR = sizeof(dm_bytes), VECTORS = LANES / LANES_OF_A_VECTOR };

enum { SHORT_DIGITS = 4 };

typedef union {
    uint8_t ranks[LANES];
    dm_bytes vectors[VECTORS];
} cell_abreast;

typedef struct {
    cell_abreast cells[DM_PUZZLE_CELLS];
    uint64_t keys[DM_PUZZLE_IMAGES][LANES];
} boards_abreast;

#define DM_EACH_LANE(lane, lanes)                                                                  \
    for (uint64_t lane, lane##_left = (lanes);                                                     \
         lane##_left && (lane = lowest_lane(lane##_left), true); lane##_left &= lane##_left - 1)

DM_INLINE uint64_t lowest_lane(uint64_t lanes) {
#if DM_GNU
    return (uint64_t)__builtin_ctzll(lanes);
#else
    return (uint64_t)dm_highest_bit(lanes & (0 - lanes));
#endif
}

DM_INLINE uint64_t lanes_of(dm_bytes mask, int vector) {
    return (uint64_t)dm_lane_bits(mask) << LANES_OF_A_VECTOR * vector;
}

DM_INLINE uint64_t lanes_above(const cell_abreast *cell, int rank) {
    uint64_t lanes = 0;
    DM_UNROLL
    for (int vector = 0; vector < VECTORS; vector++)
        lanes |= lanes_of(dm_greater(cell->vectors[vector], dm_splat(rank)), vector);
    return lanes;
}

/* Takes up to 64 boards from a layer, with the keys of their first image. Returns their lanes. */
DM_INLINE uint64_t load_boards(const dm_solver *solver, dm_layer layer, size_t first,
                               boards_abreast *restrict boards) {
    const dm_coding *coding = &solver->coding;
    size_t count = layer.count - first < LANES ? layer.count - first : LANES;
    uint32_t halves[2][LANES];
    if (count < LANES)
        dm_fill(halves, 0, sizeof halves);
    for (size_t lane = 0; lane < count; lane++) {
        uint64_t key = boards->keys[0][lane] = layer.words[first + lane] >> coding->value_bits;
        halves[0][lane] = solver->digits[dm_low_half(solver, key)];
        halves[1][lane] = solver->digits[dm_high_half(solver, key)];
    }
    for (int digit = 0; digit < coding->cell_count; digit++) {
        int half = digit >= coding->low_cells;
        int shift = DM_DIGIT_BITS * (digit - half * coding->low_cells);
        uint8_t *ranks = boards->cells[coding->images[0][digit]].ranks;
        for (int lane = 0; lane < LANES; lane++)
            ranks[lane] = halves[half][lane] >> shift & ((1u << DM_DIGIT_BITS) - 1);
    }
    return UINT64_MAX >> (LANES - count);
}

DM_INLINE void read_digits(const boards_abreast *boards, const uint8_t *cells, int count,
                           uint16_t radix, uint16_t numbers[restrict LANES]) {
    const uint8_t *ranks[SHORT_DIGITS];
    for (int digit = 0; digit < count; digit++)
        ranks[digit] = boards->cells[cells[digit]].ranks;
    for (int lane = 0; lane < LANES; lane++) {
        uint16_t number = 0;
        DM_UNROLL
        for (int digit = count - 1; digit >= 0; digit--)
            number = (uint16_t)(number * radix + ranks[digit][lane]);
        numbers[lane] = number;
    }
}

/* Four digits fit 16 bits, in which vectors multiply four times as fast as in 32. */
DM_INLINE void read_short(const boards_abreast *boards, const uint8_t *cells, int count,
                          uint16_t radix, uint16_t numbers[restrict LANES]) {
    if (count >= SHORT_DIGITS)
        read_digits(boards, cells, SHORT_DIGITS, radix, numbers);
    else if (count == 3)
        read_digits(boards, cells, 3, radix, numbers);
    else if (count == 2)
        read_digits(boards, cells, 2, radix, numbers);
    else if (count == 1)
        read_digits(boards, cells, 1, radix, numbers);
    else
        read_digits(boards, cells, 0, radix, numbers);
}

DM_INLINE void read_half(const boards_abreast *boards, const uint8_t *cells, int count,
                         uint16_t radix, uint32_t numbers[restrict LANES]) {
    uint16_t bottoms[LANES], tops[LANES];
    uint32_t weight = (uint32_t)radix * radix * radix * radix;
    read_short(boards, cells, count, radix, bottoms);
    read_short(boards, cells + SHORT_DIGITS, count - SHORT_DIGITS, radix, tops);
    for (int lane = 0; lane < LANES; lane++)
        numbers[lane] = tops[lane] * weight + bottoms[lane];
}

/* Works out the keys of the images from this one on. */
DM_OUT_OF_LINE void find_keys(const dm_coding *coding, boards_abreast *boards, int first_image) {
    int low_cells = coding->low_cells, low_bits = coding->low_bits;
    uint16_t radix = (uint16_t)coding->radix;
    uint32_t lows[LANES], highs[LANES];
    for (int image = first_image; image < coding->image_count; image++) {
        const uint8_t *cells = coding->images[image];
        read_half(boards, cells, low_cells, radix, lows);
        read_half(boards, cells + low_cells, coding->cell_count - low_cells, radix, highs);
        for (int lane = 0; lane < LANES; lane++)
            boards->keys[image][lane] = (uint64_t)highs[lane] << low_bits | lows[lane];
    }
}

DM_INLINE uint64_t lanes_won(const dm_coding *coding, const boards_abreast *boards) {
    const dm_puzzle *puzzle = &coding->puzzle;
    uint64_t won = 0;
    for (int digit = 0; puzzle->goal && digit < coding->cell_count; digit++) {
        int cell = coding->images[0][digit];
        if (!puzzle->goal_cells || puzzle->goal_cells >> cell & 1)
            won |= lanes_above(&boards->cells[cell], puzzle->goal - 1);
    }
    return won;
}

/* Returns the lanes in which the run changes. */
DM_INLINE uint64_t slide_run(const dm_run *run, int length, const boards_abreast *boards,
                             boards_abreast *restrict afters) {
    uint64_t unchanged = 0;
    for (int vector = 0; vector < VECTORS; vector++) {
        dm_bytes steps[DM_LONGEST_RUN], merged[DM_LONGEST_RUN], same = dm_splat(0xFF);
        DM_UNROLL
        for (int step = 0; step < length; step++)
            steps[step] = boards->cells[run->cells[step]].vectors[vector];
        dm_slide_steps(length, steps, merged);
        DM_UNROLL
        for (int step = 0; step < length; step++) {
            int cell = run->cells[step];
            afters->cells[cell].vectors[vector] = steps[step];
            same = dm_and(same, dm_equal(steps[step], boards->cells[cell].vectors[vector]));
        }
        unchanged |= lanes_of(same, vector);
    }
    return ~unchanged;
}

/* With a constant length a run stays in registers. */
DM_INLINE uint64_t slide_any_run(const dm_run *run, const boards_abreast *boards,
                                 boards_abreast *afters) {
    switch (run->length) {
    case 1:
        return slide_run(run, 1, boards, afters);
    case 2:
        return slide_run(run, 2, boards, afters);
    case 3:
        return slide_run(run, 3, boards, afters);
    case 4:
        return slide_run(run, 4, boards, afters);
    case 5:
        return slide_run(run, 5, boards, afters);
    case 6:
        return slide_run(run, 6, boards, afters);
    case 7:
        return slide_run(run, 7, boards, afters);
    default:
        return slide_run(run, DM_LONGEST_RUN, boards, afters);
    }
}

/* Moves all the boards one way. Returns the lanes in which that is allowed. */
DM_OUT_OF_LINE uint64_t move_boards(const dm_solver *solver, int direction,
                                    const boards_abreast *boards, boards_abreast *afters) {
    uint64_t changed = 0, walls_stand = UINT64_MAX;
    for (int i = 0; i < solver->run_counts[direction]; i++) {
        const dm_run *run = &solver->runs[direction][i];
        changed |= slide_any_run(run, boards, afters);
        if (run->holds_wall)
            walls_stand &= lanes_above(&afters->cells[run->cells[run->length - 1]], 0);
    }
    return changed & walls_stand;
}

#endif
