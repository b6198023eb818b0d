#include "state.h"

/* Each rank earns at most one Discard. */
enum { MAX_DISCARDS = DM_MAX_GIVEN_DISCARDS + DM_DROP_LAST_RANK };

static uint64_t value_of(int rank) {
    return rank ? (uint64_t)1 << rank : 0;
}

static uint64_t total_of(const dm_position *position) {
    uint64_t total = value_of(position->now) + value_of(position->next);
    for (int cell = 0; cell < position->columns * position->rows; cell++)
        total += value_of(position->ranks[cell]);
    return total;
}

static bool read_grid(dm_grid *grid, const dm_position *position) {
    /* A tuned board has too few cells to outgrow the limits of a start. */
    bool tuned = dm_is_tuned(position->columns, position->rows);
    int last_rank = tuned ? DM_MAX_GIVEN_RANK : DM_GRID_LAST_RANK;
    if (position->now || position->next || position->discards)
        return false;
    for (int cell = 0; cell < position->columns * position->rows; cell++) {
        if (position->ranks[cell] > last_rank)
            return false;
        grid->cells[cell] = position->ranks[cell];
    }
    return total_of(position) >> (last_rank + 1) == 0;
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
    bool sound = position->game == DM_2048 ? read_grid(&state->grid, position)
                                           : read_drop(&state->drop, position);
    return sound ? DM_OK : DM_ERROR_POSITION;
}

bool dm_position_can_start(const dm_position *position) {
    return total_of(position) >> (DM_MAX_GIVEN_RANK + 1) == 0 &&
           position->discards <= DM_MAX_GIVEN_DISCARDS &&
           (position->game == DM_2048 || position->next);
}

void dm_state_write(const dm_rules *rules, const dm_state *state, dm_position *position) {
    *position = (dm_position){rules->game, rules->columns, rules->rows, 0, 0, 0, {0}};
    if (rules->game == DM_2048) {
        dm_copy(position->ranks, state->grid.cells, (size_t)(rules->columns * rules->rows));
        return;
    }
    const dm_drop *drop = &state->drop;
    position->now = drop->now;
    position->next = drop->next;
    position->discards = drop->discards;
    for (int column = 0; column < drop->columns; column++) {
        uint64_t stack = drop->stacks[column];
        for (int row = drop->rows - dm_stack_height(stack); stack; stack >>= 8, row++)
            position->ranks[row * drop->columns + column] = (uint8_t)dm_stack_top(stack);
    }
}

int dm_state_max_rank(const dm_rules *rules, const dm_state *state) {
    if (rules->game == DM_DROP_MERGE)
        return state->drop.biggest;
    uint8_t rank = 0;
    for (int cell = 0; cell < rules->columns * rules->rows; cell++)
        rank = state->grid.cells[cell] > rank ? state->grid.cells[cell] : rank;
    return rank;
}

int dm_state_outcomes(const dm_rules *rules, const dm_state *after,
                      dm_outcome outcomes[DM_MAX_OUTCOMES]) {
    if (rules->game == DM_DROP_MERGE)
        return dm_deal_outcomes(&after->drop, outcomes);
    return dm_spawn_outcomes(dm_grid_empties(rules, &after->grid), dm_spawn_odds(rules->fours),
                             outcomes);
}
