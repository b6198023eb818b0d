/* The corner block that the network for 4x4 is to keep, and the penalties for leaving it. */
#ifndef DM_FORMATION_4X4_H
#define DM_FORMATION_4X4_H

#include "../evaluate/neural_4x4.h"

/* The cells of the formation: a block of two rows by three columns, in the heavy corner. */
#define DM_CORNER_BLOCK 0x77u

/* What a move costs, as a risk, beside the true one. A mistake's true cost may come hundreds of
 * moves later, which is further than estimates carry, so these steer until then. */
typedef struct {
    float stray_wall, unmerged_walls, disorder;
} dm_penalties;

/* A bit for each cell with this rank or more. */
DM_INLINE uint32_t dm_cells_from(const dm_board *board, int rank) {
    return dm_lane_bits(dm_greater(board->parts[0], dm_splat(rank - 1)));
}

DM_INLINE uint32_t dm_wall_cells(const dm_board *board) {
    return dm_cells_from(board, DM_WALL_RANK);
}

/* How many walls have an equal, with which they should have merged. */
DM_INLINE int dm_unmerged_walls(const dm_board *board) {
    return dm_count_bits(dm_wall_cells(board)) -
           dm_count_bits(dm_board_ranks(4, board) >> DM_WALL_RANK);
}

/* Whether six different walls fill the corner block, and there is no other. */
DM_INLINE bool dm_has_block(const dm_board *board) {
    const dm_board turned = {.parts = {dm_turned(board->parts[0])}};
    return dm_wall_cells(&turned) == DM_CORNER_BLOCK && !dm_unmerged_walls(board);
}

/* Of a turned board: the walls outside the corner block or beyond a free cell, and one more if the
 * largest is not in the corner. */
DM_INLINE int dm_stray_walls(const dm_board *turned) {
    const uint32_t first_column = 0x1111, first_row = 0xF;
    uint32_t walls = dm_wall_cells(turned);
    uint32_t backed = (walls << 1 | first_column) & (walls << 4 | first_row) & DM_CORNER_BLOCK;
    bool is_cornered = dm_board_ranks(4, turned) >> turned->cells[0] == 1;
    return dm_count_bits(walls & ~backed) + (walls && !is_cornered);
}

/* Of a turned board: how far its lines climb away from the corner, in tiles of 256. */
DM_INLINE float dm_disorder(const dm_board *turned) {
    int values[16], climb = 0;
    for (int cell = 0; cell < 16; cell++)
        values[cell] =
            1 << (turned->cells[cell] < DM_WALL_RANK ? turned->cells[cell] : DM_WALL_RANK);
    for (int line = 0; line < 4; line++)
        for (int step = 0; step < 3; step++) {
            int across = values[4 * line + step + 1] - values[4 * line + step];
            int down = values[4 * step + line + 4] - values[4 * step + line];
            /* The middle of a line is in two runs of three. */
            climb += (step == 1 ? 2 : 1) * ((across > 0 ? across : 0) + (down > 0 ? down : 0));
        }
    return (float)climb / 256;
}

DM_INLINE float dm_penalty(const dm_penalties *penalties, const dm_board *after, int walls) {
    /* With more walls the true risk is dense enough to learn from, and order is a poorer guide. */
    static const float disorder_by_head[DM_HEADS_4X4] = {1, 0.5f, 0.2f, 0};
    const dm_board turned = {.parts = {dm_turned(after->parts[0])}};
    return penalties->stray_wall * (float)dm_stray_walls(&turned) +
           penalties->unmerged_walls * (float)dm_unmerged_walls(after) +
           penalties->disorder * disorder_by_head[dm_head_number(walls)] * dm_disorder(&turned);
}

#endif
