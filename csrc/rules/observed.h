/* A state as a learner sees it, a byte a rank: in 2048 the cells in reading order; in Drop Merge
 * the cells column by column from the bottom, and then the hand. The environments and a caller's
 * function both get this form. */
#ifndef DM_OBSERVED_H
#define DM_OBSERVED_H

#include "state.h"

enum { DM_HAND_NOW, DM_HAND_NEXT, DM_HAND_DISCARDS, DM_HAND_SIZE };
enum { DM_MAX_OBSERVATION = DM_GRID_CELLS + DM_HAND_SIZE };

DM_INLINE int dm_cell_count(const dm_rules *rules) {
    return rules->columns * rules->rows;
}

DM_INLINE size_t dm_observation_size(const dm_rules *rules) {
    return (size_t)(dm_cell_count(rules) + (rules->game == DM_2048 ? 0 : DM_HAND_SIZE));
}

DM_INLINE void dm_read_observation(const dm_rules *rules, const uint8_t *observation,
                                   dm_state *state) {
    dm_fill(state, 0, sizeof *state);
    if (rules->game == DM_2048) {
        dm_copy(state->grid.cells, observation, dm_observation_size(rules));
        return;
    }
    const uint8_t *hand = observation + dm_cell_count(rules);
    dm_drop *drop = &state->drop;
    drop->columns = rules->columns;
    drop->rows = rules->rows;
    drop->now = hand[DM_HAND_NOW];
    drop->next = hand[DM_HAND_NEXT];
    drop->discards = hand[DM_HAND_DISCARDS];
    for (int column = 0; column < rules->columns; column++, observation += rules->rows)
        for (int level = 0; level < rules->rows && observation[level]; level++) {
            drop->stacks[column] = drop->stacks[column] << 8 | observation[level];
            drop->biggest = observation[level] > drop->biggest ? observation[level] : drop->biggest;
        }
}

DM_INLINE void dm_write_observation(const dm_rules *rules, const dm_state *state,
                                    uint8_t *observation) {
    if (rules->game == DM_2048) {
        dm_copy(observation, state->grid.cells, dm_observation_size(rules));
        return;
    }
    const dm_drop *drop = &state->drop;
    uint8_t *hand = observation + dm_cell_count(rules);
    dm_fill(observation, 0, (size_t)dm_cell_count(rules));
    for (int column = 0; column < rules->columns; column++, observation += rules->rows)
        for (uint64_t stack = drop->stacks[column]; stack; stack >>= 8)
            observation[dm_stack_height(stack) - 1] = (uint8_t)dm_stack_top(stack);
    hand[DM_HAND_NOW] = drop->now;
    hand[DM_HAND_NEXT] = drop->next;
    hand[DM_HAND_DISCARDS] = drop->discards;
}

#endif
