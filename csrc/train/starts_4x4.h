/* The boards that training on 4x4 starts from. A whole game would spend most of its moves where
 * little can go wrong, and a learner would seldom live to see six walls. */
#ifndef DM_STARTS_4X4_H
#define DM_STARTS_4X4_H

#include "targets_4x4.h"

enum { DM_POOL_SIZE = 64 };

/* The latest boards of one kind that play has met. */
typedef struct {
    dm_board boards[DM_POOL_SIZE];
    uint64_t added;
} dm_board_pool;

DM_INLINE void dm_add_to_pool(dm_board_pool *pool, const dm_board *board) {
    pool->boards[pool->added++ % DM_POOL_SIZE] = *board;
}

DM_INLINE dm_board dm_draw_from_pool(const dm_board_pool *pool, dm_dice *dice) {
    return pool
        ->boards[dm_roll(dice, pool->added < DM_POOL_SIZE ? (int)pool->added : DM_POOL_SIZE)];
}

DM_INLINE void dm_spawn_at_random(const dm_sampler *sampler, dm_board *board, dm_dice *dice) {
    dm_board_spawn(sampler->shuffles, 4, board, dm_roll_words(dice), sampler->fours);
}

/* The formation at the start of a stretch, for as long as play has not got that far. */
DM_OUT_OF_LINE dm_board dm_built_formation(const dm_sampler *sampler, int walls, dm_dice *dice) {
    enum { RANK_OF_OVERRUN = 7 };
    static const uint8_t cells[2][DM_MOST_WALLS + 1] = {{0, 1, 4, 5, 2, 6, 8, 9},
                                                        {0, 4, 1, 5, 2, 6, 8, 9}};
    const uint8_t *in_order = cells[dm_roll(dice, 2)];
    dm_board board = {{0}};
    for (int i = 0; i < walls; i++)
        board.cells[in_order[i]] = (uint8_t)(DM_WALL_RANK + walls - 1 - i);
    if (walls)
        board.cells[walls == DM_BLOCK_WALLS ? 7 : in_order[walls]] = RANK_OF_OVERRUN;
    dm_spawn_at_random(sampler, &board, dice);
    dm_spawn_at_random(sampler, &board, dice);
    return board;
}

/* Gives the walls new values in the same order, as they might have anywhere on the way to 32768 or,
 * three times in ten, to 65536. That decides how long a chain the stretch ends with. */
DM_OUT_OF_LINE void dm_revalue_walls(dm_board *board, dm_dice *dice) {
    uint32_t ranks = dm_board_ranks(4, board) >> DM_WALL_RANK, new_ranks;
    int walls = dm_count_bits(dm_wall_cells(board));
    if (dm_unmerged_walls(board) || ranks != dm_progress_of(dm_board_total(4, board)).stretch ||
        walls > DM_MOST_WALLS)
        return;
    int span = walls > 6 || dm_roll(dice, 10) < 3 ? 7 : 6;
    do
        new_ranks = (uint32_t)dm_roll(dice, 1 << span);
    while (dm_count_bits(new_ranks) != walls);
    DM_EACH_BIT (cell, dm_wall_cells(board)) {
        int smaller = dm_count_bits(ranks & ((1u << (board->cells[cell] - DM_WALL_RANK)) - 1));
        board->cells[cell] = (uint8_t)(DM_WALL_RANK + dm_nth_bit(new_ranks, smaller));
    }
}

/* An afterstate as a careless player might leave it: some cells swapped, or some random moves. */
DM_OUT_OF_LINE void dm_spoil(const dm_sampler *sampler, dm_board *after, dm_dice *dice) {
    int kind = dm_roll(dice, 3);
    for (int left = 1 + dm_roll(dice, kind < 2 ? 4 : 40); left; left--) {
        dm_board board = *after, afters[DM_DIRECTIONS];
        if (kind == 0) {
            int one = dm_roll(dice, 16), other = dm_roll(dice, 16);
            after->cells[one] = board.cells[other];
            after->cells[other] = board.cells[one];
            continue;
        }
        dm_spawn_at_random(sampler, &board, dice);
        uint32_t legal = dm_board_moves(sampler->shuffles, 4, &board, afters, NULL);
        if (legal)
            *after = afters[dm_nth_bit(legal, dm_roll(dice, dm_count_bits(legal)))];
    }
}

#endif
