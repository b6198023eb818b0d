/* Drop Merge for a group of games: a plane for each byte of the observation. */
#ifndef DM_BATCH_GROUP_DROP_H
#define DM_BATCH_GROUP_DROP_H

#include "shape.h"
#include "wide.h"

DM_INLINE dm_lanes dm_group_biggest(dm_shape shape, const dm_lanes planes[]) {
    dm_lanes biggest = dm_all(0);
    for (int cell = 0; cell < dm_cell_count(shape); cell++)
        biggest = dm_larger(biggest, planes[cell]);
    return biggest;
}

DM_INLINE void dm_group_legal_drop(dm_shape shape, const dm_lanes planes[], dm_lanes biggest,
                                   dm_lanes legal[]) {
    const dm_lanes *hand = planes + dm_cell_count(shape);
    dm_lanes playing = dm_above(dm_all(DM_DROP_LAST_RANK), biggest);
    for (int column = 0; column < shape.columns; column++) {
        dm_lanes topmost = planes[(column + 1) * shape.rows - 1];
        legal[column] = playing & (dm_is(topmost, 0) | dm_same(topmost, hand[DM_HAND_NOW]));
    }
    legal[shape.columns] = playing & ~dm_is(hand[DM_HAND_DISCARDS], 0);
}

/* Lands a tile on a stack that takes it, and returns the tile that its chain leaves. */
DM_INLINE dm_lanes dm_group_land(int rows, dm_lanes stack[], dm_lanes tile) {
    dm_lanes falling = dm_all(0xFF), supported = dm_all(0xFF);
    for (int level = rows - 1; level >= 0; level--) {
        dm_lanes merges = falling & dm_same(stack[level], tile);
        tile = dm_count_up(tile, merges);
        stack[level] &= ~merges;
        falling &= dm_is(stack[level], 0);
    }
    for (int level = 0; level < rows; level++) {
        dm_lanes empty = dm_is(stack[level], 0);
        stack[level] |= tile & empty & supported;
        supported = ~empty;
    }
    return tile;
}

/* Ranks pass 31, but a chain is at most eight long, so its points are exact as a float. */
DM_INLINE void dm_sum_chains(double *restrict rewards, dm_lanes dropped, dm_lanes settled) {
    DM_EACH_PART (part) {
        dm_floats points = dm_powers_of_two(dm_widen(&settled, part) + 1) -
                           dm_powers_of_two(dm_widen(&dropped, part) + 1);
        dm_doubles reward = DM_CONVERT(points, dm_doubles);
        dm_store_numbers(rewards, part, &reward);
    }
}

/* Returns the games that moved, and keeps `biggest` up to date. */
DM_INLINE dm_lanes dm_group_move_drop(dm_shape shape, dm_lanes planes[], dm_lanes *biggest,
                                      dm_lanes actions, double *restrict rewards) {
    dm_lanes *hand = planes + dm_cell_count(shape);
    dm_lanes chosen[DM_MAX_MOVES], stack[DM_DROP_MAX_SIDE], drops = dm_all(0);
    dm_group_legal_drop(shape, planes, *biggest, chosen);
    for (int column = 0; column < shape.columns; column++)
        drops |= chosen[column] &= dm_is(actions, column);
    dm_lanes discards = chosen[shape.columns] & dm_is(actions, shape.columns);

    for (int level = 0; level < shape.rows; level++) {
        stack[level] = dm_all(0);
        for (int column = 0; column < shape.columns; column++)
            stack[level] |= planes[column * shape.rows + level] & chosen[column];
    }
    dm_lanes settled = dm_group_land(shape.rows, stack, hand[DM_HAND_NOW]) & drops;
    for (int column = 0; column < shape.columns; column++)
        for (int level = 0; level < shape.rows; level++) {
            dm_lanes *cell = &planes[column * shape.rows + level];
            *cell = dm_where(chosen[column], stack[level], *cell);
        }
    dm_sum_chains(rewards, hand[DM_HAND_NOW] & drops, settled);

    dm_lanes moved = drops | discards;
    dm_lanes earns = dm_above(settled, dm_larger(*biggest, dm_all(DM_DROP_EARNING_RANK - 1)));
    *biggest = dm_larger(*biggest, settled);
    hand[DM_HAND_DISCARDS] = dm_count_down(dm_count_up(hand[DM_HAND_DISCARDS], earns), discards);
    hand[DM_HAND_NOW] = dm_where(moved, hand[DM_HAND_NEXT], hand[DM_HAND_NOW]);
    hand[DM_HAND_NEXT] &= ~moved;
    return moved;
}

/* Where a lot is in the deal: dm_deal_lots, asked the other way round. */
DM_INLINE dm_lanes dm_has_lot(dm_lanes biggest, int lot) {
    return lot < dm_deal_lots(0) ? dm_all(0xFF) : dm_above(biggest, dm_all((lot + 5) / 2));
}

/* dm_deal for each game. The group goes through as many lots as its widest deal has. */
DM_INLINE dm_lanes dm_group_deal(dm_group_words *words, dm_lanes biggest) {
    dm_lanes rank = dm_all(dm_lot_rank(0));
    for (int lot = 1;; lot++) {
        dm_lanes dealing = dm_has_lot(biggest, lot);
        if (!dm_mask_bits(dealing))
            return rank;
        dm_wide takes_over[DM_WIDE_PARTS];
        DM_EACH_PART (part) {
            words->a[part] = words->a[part] * DM_DEAL_MULTIPLIER + words->b[part];
            takes_over[part] = dm_picks_first(words->a[part], lot + 1);
        }
        rank = dm_where(dealing & dm_narrow(takes_over), dm_all(dm_lot_rank(lot)), rank);
    }
}

#endif
