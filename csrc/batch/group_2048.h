/* 2048 for a group of games: a plane for each cell, and no branch on any game. */
#ifndef DM_BATCH_GROUP_2048_H
#define DM_BATCH_GROUP_2048_H

#include "shape.h"
#include "wide.h"

DM_INLINE void dm_transpose_where(dm_lanes mask, int size, dm_lanes cells[]) {
    DM_UNROLL
    for (int row = 1; row < size; row++) {
        DM_UNROLL
        for (int column = 0; column < row; column++)
            dm_swap_where(mask, &cells[row * size + column], &cells[column * size + row]);
    }
}

DM_INLINE void dm_reverse_where(dm_lanes mask, int size, dm_lanes line[]) {
    DM_UNROLL
    for (int step = 0; step < size / 2; step++)
        dm_swap_where(mask, &line[step], &line[size - 1 - step]);
}

DM_INLINE void dm_pull_where(dm_lanes mask, int size, dm_lanes line[], int step) {
    DM_UNROLL
    for (int i = step; i < size - 1; i++)
        line[i] = dm_where(mask, line[i + 1], line[i]);
    line[size - 1] &= ~mask;
}

/* Slides a line toward its first cell, and returns what is not 0 where that changes it. `made` gets
 * the ranks of its merges, or 0: there are at most size / 2. */
DM_INLINE dm_lanes dm_group_slide(int size, dm_lanes line[], dm_lanes made[2]) {
    dm_lanes before[DM_MAX_SIZE], changed = dm_all(0);
    DM_UNROLL
    for (int step = 0; step < size; step++)
        before[step] = line[step];
    DM_UNROLL
    for (int step = size - 2; step >= 0; step--)
        dm_pull_where(dm_is(line[step], 0), size, line, step);
    made[0] = made[1] = dm_all(0);
    DM_UNROLL
    for (int step = 0; step < size - 1; step++) {
        dm_lanes merges = dm_same(line[step], line[step + 1]) & ~dm_is(line[step], 0);
        line[step] = dm_count_up(line[step], merges);
        dm_pull_where(merges, size, line, step + 1);
        changed |= line[step] ^ before[step];
        if (size == 5 && step == 2) { /* only here can a merge follow one at step 1 */
            made[0] |= made[1] & merges;
            made[1] &= ~merges;
        }
        made[size > 3 && step > 0] |= line[step] & merges;
    }
    return changed;
}

/* A board totals less than 2^31, so the sum of its merges fits a signed word. */
DM_INLINE void dm_sum_merges(double *restrict rewards, int size, dm_lanes made[][2]) {
    dm_wide points[DM_WIDE_PARTS];
    dm_lanes blanks = dm_all(0); /* each has rank 0, and so adds 1 too many */
    DM_EACH_PART (part)
        points[part] = dm_all_words(0);
    DM_KEEP_LOOP
    for (int row = 0; row < size; row++) {
        DM_UNROLL
        for (int merge = 0; merge < size / 2; merge++) {
            blanks = dm_count_up(blanks, dm_is(made[row][merge], 0));
            DM_EACH_PART (part)
                points[part] += dm_wide_values(dm_widen(&made[row][merge], part));
        }
    }
    DM_EACH_PART (part) {
        dm_signed_wide sum = (dm_signed_wide)(points[part] - dm_widen(&blanks, part));
        dm_doubles reward = DM_CONVERT(sum, dm_doubles);
        dm_store_numbers(rewards, part, &reward);
    }
}

/* Every move is played as "left", on a board turned to suit. Returns the games that moved. */
DM_INLINE dm_lanes dm_group_move_2048(int size, dm_lanes cells[], dm_lanes actions,
                                      double *restrict rewards) {
    dm_lanes vertical = dm_is(actions, DM_UP) | dm_is(actions, DM_DOWN);
    dm_lanes backward = dm_is(actions, DM_RIGHT) | dm_is(actions, DM_DOWN);
    dm_lanes changed = dm_all(0), made[DM_MAX_SIZE][2];
    dm_transpose_where(vertical, size, cells);
    DM_UNROLL
    for (int row = 0; row < size; row++) {
        dm_reverse_where(backward, size, cells + row * size);
        changed |= dm_group_slide(size, cells + row * size, made[row]);
        dm_reverse_where(backward, size, cells + row * size);
    }
    dm_transpose_where(vertical, size, cells);
    dm_sum_merges(rewards, size, made);
    return ~dm_is(changed, 0);
}

DM_INLINE void dm_group_spawn(int size, dm_lanes cells[], dm_lanes moved,
                              const dm_group_words *words) {
    dm_lanes empties = dm_all(0);
    DM_UNROLL
    for (int cell = 0; cell < size * size; cell++)
        empties = dm_count_up(empties, dm_is(cells[cell], 0));
    dm_wide picks[DM_WIDE_PARTS], fours[DM_WIDE_PARTS];
    DM_EACH_PART (part) {
        picks[part] = dm_high_product(words->a[part], dm_widen(&empties, part));
        fours[part] = dm_picks_first(words->b[part], DM_SPAWN_LOTS);
    }
    dm_lanes pick = dm_narrow(picks), passed = dm_all(0);
    dm_lanes rank = dm_count_up(dm_all(1), dm_narrow(fours)) & moved;
    DM_UNROLL
    for (int cell = 0; cell < size * size; cell++) {
        dm_lanes empty = dm_is(cells[cell], 0);
        cells[cell] |= rank & empty & dm_same(passed, pick);
        passed = dm_count_up(passed, empty);
    }
}

/* A tile can go toward a neighbour that is empty or equal. Each direction gets a mask. */
DM_INLINE void dm_group_legal_2048(int size, const dm_lanes cells[], dm_lanes legal[]) {
    /* Every other empty cell gets a rank that no tile has, so that only tiles can be equal. */
    dm_lanes empty[DM_MAX_CELLS], ranks[DM_MAX_CELLS];
    DM_UNROLL
    for (int cell = 0; cell < size * size; cell++) {
        empty[cell] = dm_is(cells[cell], 0);
        ranks[cell] = (cell / size + cell % size) % 2 ? cells[cell] | empty[cell] : cells[cell];
    }
    DM_UNROLL
    for (int vertical = 0; vertical < 2; vertical++) {
        int direction = vertical ? DM_UP : DM_LEFT;
        dm_lanes forward = dm_all(0), backward = dm_all(0), merges = dm_all(0);
        DM_UNROLL
        for (int line = 0; line < size; line++) {
            DM_UNROLL
            for (int step = 1; step < size; step++) {
                int nearer = dm_line_cell(size, size, direction, line, step - 1);
                int further = dm_line_cell(size, size, direction, line, step);
                merges |= dm_same(ranks[nearer], ranks[further]);
                forward |= empty[nearer] & cells[further];
                backward |= empty[further] & cells[nearer];
            }
        }
        legal[direction] = merges | ~dm_is(forward, 0);
        legal[vertical ? DM_DOWN : DM_RIGHT] = merges | ~dm_is(backward, 0);
    }
}

#endif
