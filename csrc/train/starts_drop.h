/* The games that Drop Merge's learner plays. Good play visits few of the positions that people ask
 * about, so some games mix in random moves and some start from a random board. */
#ifndef DM_STARTS_DROP_H
#define DM_STARTS_DROP_H

#include "../evaluate/features_drop.h"
#include "dice.h"

DM_INLINE uint8_t dm_roll_deal(dm_dice *dice, const dm_drop *drop) {
    return (uint8_t)dm_lot_rank(dm_roll(dice, dm_deal_lots(drop->biggest)));
}

typedef struct {
    dm_drop after; /* all zero before the first game, which is then over */
    uint64_t score;
    int exploration; /* random moves in a thousand; with none, the game counts for the curve */
} dm_drop_episode;

/* Half of the tiles lie a step or two below the one beneath, as a player would lay them. */
DM_INLINE void dm_random_board(dm_dice *dice, int ranks, dm_drop *drop) {
    int highest = 2 + dm_roll(dice, ranks - 2);
    for (int column = 0; column < drop->columns; column++)
        for (int tiles = dm_roll(dice, drop->rows + 1); tiles > 0; tiles--) {
            int top = dm_stack_top(drop->stacks[column]);
            int rank = top > 2 && dm_roll(dice, 2) ? top - 1 - dm_roll(dice, 2)
                                                   : 1 + dm_roll(dice, highest);
            drop->stacks[column] = drop->stacks[column] << 8 | (uint64_t)rank;
            drop->biggest = rank > drop->biggest ? (uint8_t)rank : drop->biggest;
        }
    drop->discards = (uint8_t)dm_roll(dice, 1 + dm_roll(dice, 2 * DM_KNOWN_DISCARDS));
    if (drop->discards >= DM_KNOWN_DISCARDS)
        drop->discards = DM_KNOWN_DISCARDS - 1;
    /* A typed hand need not be one that the deal could bring. */
    drop->now = dm_roll(dice, 2) ? dm_roll_deal(dice, drop) : (uint8_t)(1 + dm_roll(dice, highest));
    if (!dm_drop_legal(drop))
        drop->discards = 1;
}

DM_OUT_OF_LINE dm_drop_episode dm_begin_drop_episode(dm_dice *dice, int columns, int rows) {
    /* Of ten games. Those from a random board are short, so they take far less than their share of
     * moves.
     */
    const int exploring = 1, from_random_boards = 4;
    dm_drop_episode game = {.after = {.columns = (uint8_t)columns, .rows = (uint8_t)rows}};
    game.after.discards = DM_STANDARD_DISCARDS;
    game.after.now = dm_roll_deal(dice, &game.after);
    int kind = dm_roll(dice, 10);
    if (kind < exploring) {
        game.exploration = 1 + dm_roll(dice, 1 + dm_roll(dice, 500));
    } else if (kind < exploring + from_random_boards) {
        game.exploration = 10;
        dm_random_board(dice, dm_drop_layout_of(columns, rows).ranks, &game.after);
    }
    return game;
}

#endif
