/* Either game's position in the form that the rules work on, and its public form. */
#ifndef DM_STATE_H
#define DM_STATE_H

#include "../include/dropmerge.h"
#include "2048.h"
#include "drop.h"

typedef union {
    dm_board board;
    dm_drop drop;
} dm_state;

/* Code is specialised by variant: the size of a 2048 board, or this for any Drop Merge board. */
enum { DM_VARIANT_DROP = 0 };

enum { DM_MAX_GIVEN_RANK = 30, DM_MAX_GIVEN_DISCARDS = 99 };

DM_INLINE int dm_variant(int game, int columns) {
    return game == DM_2048 ? columns : DM_VARIANT_DROP;
}

/* The rules number Discard `columns`, so that moves are dense; the header fixes it at DM_DISCARD.
 */
DM_INLINE int dm_public_move(int variant, const dm_state *state, int move) {
    return variant == DM_VARIANT_DROP && move == state->drop.columns ? DM_DISCARD : move;
}

DM_INLINE uint32_t dm_public_moves(int variant, const dm_state *state, uint32_t legal) {
    if (variant != DM_VARIANT_DROP)
        return legal;
    int columns = state->drop.columns;
    return (legal & ((1u << columns) - 1)) | legal >> columns << DM_DISCARD;
}

/* The rules' number for a public move, or -1 if this board has no such move. */
DM_INLINE int dm_private_move(int variant, const dm_state *state, int move) {
    if (variant != DM_VARIANT_DROP)
        return move >= 0 && move < DM_DIRECTIONS ? move : -1;
    if (move == DM_DISCARD)
        return state->drop.columns;
    return move >= 0 && move < state->drop.columns ? move : -1;
}

bool dm_board_exists(int game, int columns, int rows);

/* Accepts whatever play can lead to, which in Drop Merge goes beyond the limits of a start. */
dm_status dm_state_read(dm_state *state, const dm_position *position);
bool dm_position_can_start(const dm_position *position);
void dm_state_write(int variant, const dm_state *state, dm_position *position);
int dm_state_max_rank(int variant, const dm_state *state);

#endif
