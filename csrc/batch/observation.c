#include "observation.h"

#include "layout.h"

void dm_observation_bounds(const dm_rules *rules, uint8_t *highest) {
    if (rules->game == DM_2048) {
        bool is_tuned = dm_kernel_of(rules) != DM_KERNEL_PLAIN;
        int rank = is_tuned ? (int)DM_MAX_GIVEN_RANK : (int)DM_GRID_LAST_RANK;
        dm_fill(highest, rank, dm_observation_size(rules));
        return;
    }
    dm_fill(highest, DM_DROP_LAST_RANK, dm_observation_size(rules));
    int earning_ranks = DM_DROP_LAST_RANK - DM_DROP_EARNING_RANK + 1;
    highest[dm_cell_count(rules) + DM_HAND_DISCARDS] =
        (uint8_t)(DM_MAX_GIVEN_DISCARDS + earning_ranks);
}

/* A dm_position lists Drop Merge's cells in reading order. */
static int place_of(const dm_rules *rules, int column, int level) {
    return (rules->rows - 1 - level) * rules->columns + column;
}

void dm_observation_to_position(const dm_rules *rules, const uint8_t *observation, void *memory) {
    dm_position *position = memory;
    *position = (dm_position){.game = rules->game, .columns = rules->columns, .rows = rules->rows};
    if (rules->game == DM_2048) {
        dm_copy(position->ranks, observation, dm_observation_size(rules));
        return;
    }
    for (int column = 0; column < rules->columns; column++)
        for (int level = 0; level < rules->rows; level++)
            position->ranks[place_of(rules, column, level)] = *observation++;
    position->now = observation[DM_HAND_NOW];
    position->next = observation[DM_HAND_NEXT];
    position->discards = observation[DM_HAND_DISCARDS];
}

void dm_observation_from_position(const dm_rules *rules, const void *memory, uint8_t *observation) {
    const dm_position *position = memory;
    if (rules->game == DM_2048) {
        dm_copy(observation, position->ranks, dm_observation_size(rules));
        return;
    }
    for (int column = 0; column < rules->columns; column++)
        for (int level = 0; level < rules->rows; level++)
            *observation++ = position->ranks[place_of(rules, column, level)];
    observation[DM_HAND_NOW] = position->now;
    observation[DM_HAND_NEXT] = position->next;
    observation[DM_HAND_DISCARDS] = position->discards;
}

dm_status dm_observations_check(const dm_engine *engine, const dm_rules *rules,
                                const uint8_t *observations, size_t count, bool as_starts,
                                size_t *culprit) {
    for (*culprit = 0; *culprit < count; ++*culprit, observations += dm_observation_size(rules)) {
        dm_position position;
        dm_state state;
        dm_observation_to_position(rules, observations, &position);
        bool is_afterstate = rules->game != DM_2048 && !position.next;
        if (is_afterstate || dm_state_read(&state, &position) != DM_OK)
            return DM_ERROR_POSITION;
        if (as_starts && !dm_position_can_start(&position))
            return DM_ERROR_POSITION;
        if (as_starts && !dm_state_legal(engine, rules, &state))
            return DM_REFUSED;
    }
    return DM_OK;
}
