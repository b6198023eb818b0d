/* The rules of drop.h for a group of games, one in each lane. The planes are the cells, column by
 * column from the bottom, and then the hand. */
#ifndef DM_RULES_DROP_GROUP_H
#define DM_RULES_DROP_GROUP_H

#include "draw_group.h"
#include "drop.h"
#include "observed.h"

DM_INLINE dm_plane dm_group_biggest(int cell_count, const dm_plane planes[]) {
    dm_plane biggest = dm_splat_plane(0);
    for (int cell = 0; cell < cell_count; cell++)
        biggest = dm_larger(biggest, planes[cell]);
    return biggest;
}

/* A mask for each move. */
DM_INLINE void dm_group_legal_drop(int columns, int rows, const dm_plane planes[], dm_plane biggest,
                                   dm_plane legal[]) {
    const dm_plane *hand = planes + columns * rows;
    dm_plane playing = dm_greater(dm_splat_plane(DM_DROP_LAST_RANK), biggest);
    for (int column = 0; column < columns; column++) {
        dm_plane topmost = planes[(column + 1) * rows - 1];
        dm_plane takes = dm_or(dm_is(topmost, 0), dm_equal(topmost, hand[DM_HAND_NOW]));
        legal[column] = dm_and(playing, takes);
    }
    legal[columns] = dm_and_not(playing, dm_is(hand[DM_HAND_DISCARDS], 0));
}

/* Lands a tile on a stack that takes it, and returns the tile that its chain leaves. */
DM_INLINE dm_plane dm_group_land(int rows, dm_plane stack[], dm_plane tile) {
    dm_plane falling = dm_splat_plane(0xFF), supported = dm_splat_plane(0xFF);
    for (int level = rows - 1; level >= 0; level--) {
        dm_plane merges = dm_and(falling, dm_equal(stack[level], tile));
        tile = dm_count_up(tile, merges);
        stack[level] = dm_and_not(stack[level], merges);
        falling = dm_and(falling, dm_is(stack[level], 0));
    }
    for (int level = 0; level < rows; level++) {
        dm_plane empty = dm_is(stack[level], 0);
        stack[level] = dm_or(stack[level], dm_and(tile, dm_and(empty, supported)));
        supported = dm_not(empty);
    }
    return tile;
}

/* A chain makes each tile above the dropped one, up to the settled one. */
DM_INLINE void dm_group_chain_points(double *restrict points, dm_plane dropped, dm_plane settled) {
    uint32_t first[DM_LANES], last[DM_LANES];
    DM_EACH_PART (part) {
        dm_store_part(first, part, dm_widen(&dropped, part));
        dm_store_part(last, part, dm_widen(&settled, part));
    }
    for (int lane = 0; lane < DM_LANES; lane++)
        points[lane] = 2 * (dm_rank_as_double(last[lane]) - dm_rank_as_double(first[lane]));
}

DM_INLINE dm_plane dm_group_earns_discard(dm_plane settled, dm_plane biggest) {
    return dm_greater(settled, dm_larger(biggest, dm_splat_plane(DM_DROP_EARNING_RANK - 1)));
}

/* Plays up to the afterstates, and keeps `biggest` up to date. Returns the games that moved. */
DM_INLINE dm_plane dm_group_move_drop(int columns, int rows, dm_plane planes[], dm_plane *biggest,
                                      dm_plane moves, double *restrict points) {
    dm_plane *hand = planes + columns * rows;
    dm_plane chosen[DM_MAX_MOVES], stack[DM_MAX_SIDE], drops = dm_splat_plane(0);
    dm_group_legal_drop(columns, rows, planes, *biggest, chosen);
    for (int column = 0; column < columns; column++) {
        chosen[column] = dm_and(chosen[column], dm_is(moves, column));
        drops = dm_or(drops, chosen[column]);
    }
    dm_plane discards = dm_and(chosen[columns], dm_is(moves, columns));

    for (int level = 0; level < rows; level++) {
        dm_plane cell = dm_splat_plane(0);
        for (int column = 0; column < columns; column++)
            cell = dm_or(cell, dm_and(planes[column * rows + level], chosen[column]));
        stack[level] = cell;
    }
    dm_plane settled = dm_and(dm_group_land(rows, stack, hand[DM_HAND_NOW]), drops);
    for (int column = 0; column < columns; column++)
        for (int level = 0; level < rows; level++) {
            dm_plane *cell = &planes[column * rows + level];
            *cell = dm_select(chosen[column], stack[level], *cell);
        }
    dm_group_chain_points(points, dm_and(hand[DM_HAND_NOW], drops), settled);

    dm_plane moved = dm_or(drops, discards), earns = dm_group_earns_discard(settled, *biggest);
    *biggest = dm_larger(*biggest, settled);
    hand[DM_HAND_DISCARDS] = dm_count_down(dm_count_up(hand[DM_HAND_DISCARDS], earns), discards);
    hand[DM_HAND_NOW] = dm_select(moved, hand[DM_HAND_NEXT], hand[DM_HAND_NOW]);
    hand[DM_HAND_NEXT] = dm_and_not(hand[DM_HAND_NEXT], moved);
    return moved;
}

/* dm_deal for each game. The group goes through as many lots as its widest deal has. */
DM_INLINE dm_plane dm_group_deal(dm_group_words *words, dm_plane biggest) {
    dm_plane rank = dm_splat_plane(dm_lot_rank(0));
    int least_biggest = 0; /* the smallest whose deal has the lot */
    for (int lot = 1;; lot++) {
        while (dm_deal_lots(least_biggest) <= lot)
            least_biggest++;
        dm_plane lacks_lot = dm_greater(dm_splat_plane(least_biggest), biggest);
        if (!dm_lane_bits(dm_not(lacks_lot)))
            return rank;
        DM_EACH_PART (part) {
            dm_ints product = dm_low_product(words->a[part], dm_splat_ints(DM_DEAL_MULTIPLIER));
            words->a[part] = dm_add_ints(product, words->b[part]);
        }
        dm_plane takes_over = dm_and_not(dm_group_picks_below(words->a, lot + 1, 1), lacks_lot);
        rank = dm_select(takes_over, dm_splat_plane(dm_lot_rank(lot)), rank);
    }
}

#endif
