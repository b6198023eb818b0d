#include "state.h"

/* Each rank earns at most one Discard. */
enum { MAX_DISCARDS = DM_MAX_GIVEN_DISCARDS + DM_DROP_LAST_RANK };

bool dm_board_exists(int game, int columns, int rows) {
    if (game == DM_2048)
        return columns == rows && rows >= DM_MIN_SIZE && rows <= DM_MAX_SIZE;
    return game == DM_DROP_MERGE && columns >= DM_DROP_MIN_SIDE && columns <= DM_DROP_MAX_SIDE &&
           rows >= DM_DROP_MIN_SIDE && rows <= DM_DROP_MAX_SIDE;
}

static uint64_t value_of(int rank) {
    return rank ? (uint64_t)1 << rank : 0;
}

static uint64_t total_of(const dm_position *position) {
    uint64_t total = value_of(position->now) + value_of(position->next);
    for (int cell = 0; cell < position->columns * position->rows; cell++)
        total += value_of(position->ranks[cell]);
    return total;
}

static bool read_board(dm_board *board, const dm_position *position) {
    if (position->now || position->next || position->discards)
        return false;
    for (int cell = 0; cell < position->columns * position->rows; cell++) {
        if (position->ranks[cell] > DM_MAX_GIVEN_RANK)
            return false;
        board->cells[cell] = position->ranks[cell];
    }
    /* No board has the cells to grow a start that totals less than 2^31 to that total. */
    return total_of(position) >> 31 == 0;
}

static bool read_drop(dm_drop *drop, const dm_position *position) {
    drop->columns = position->columns;
    drop->rows = position->rows;
    drop->now = position->now;
    drop->next = position->next;
    drop->discards = position->discards;
    for (int column = 0; column < drop->columns; column++)
        for (int row = drop->rows - 1, gaps = 0; row >= 0; row--) {
            uint8_t rank = position->ranks[row * drop->columns + column];
            if (rank > DM_DROP_LAST_RANK || (rank && gaps))
                return false;
            gaps += !rank;
            if (rank)
                drop->stacks[column] = drop->stacks[column] << 8 | rank;
            if (rank > drop->biggest)
                drop->biggest = rank;
        }
    return drop->now && drop->now < DM_DROP_LAST_RANK && drop->next < DM_DROP_LAST_RANK &&
           drop->discards <= MAX_DISCARDS;
}

dm_status dm_state_read(dm_state *state, const dm_position *position) {
    if (!dm_board_exists(position->game, position->columns, position->rows))
        return DM_ERROR_BOARD;
    dm_fill(state, 0, sizeof *state);
    bool sound = position->game == DM_2048 ? read_board(&state->board, position)
                                           : read_drop(&state->drop, position);
    return sound ? DM_OK : DM_ERROR_POSITION;
}

bool dm_position_can_start(const dm_position *position) {
    return total_of(position) >> 31 == 0 && position->discards <= DM_MAX_GIVEN_DISCARDS &&
           (position->game == DM_2048 || position->next);
}

void dm_state_write(int variant, const dm_state *state, dm_position *position) {
    if (variant != DM_VARIANT_DROP) {
        *position = (dm_position){DM_2048, (uint8_t)variant, (uint8_t)variant, 0, 0, 0, {0}};
        dm_copy(position->ranks, state->board.cells, sizeof state->board.cells);
        return;
    }
    const dm_drop *drop = &state->drop;
    *position = (dm_position){DM_DROP_MERGE, drop->columns,  drop->rows, drop->now,
                              drop->next,    drop->discards, {0}};
    for (int column = 0; column < drop->columns; column++) {
        uint64_t stack = drop->stacks[column];
        for (int row = drop->rows - dm_stack_height(stack); stack; stack >>= 8, row++)
            position->ranks[row * drop->columns + column] = (uint8_t)dm_stack_top(stack);
    }
}

int dm_state_max_rank(int variant, const dm_state *state) {
    return variant == DM_VARIANT_DROP ? state->drop.biggest
                                      : dm_highest_bit(dm_board_ranks(variant, &state->board));
}
