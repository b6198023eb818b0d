/* One game of a batch at a time, by the rules themselves: for a batch of one, and for starts that
 * are given. */
#ifndef DM_BATCH_SINGLE_H
#define DM_BATCH_SINGLE_H

#include "shape.h"

/* The opening has used draws 0 and 1, and a start from a position goes on from there too. */
enum { DM_FIRST_DRAW_IN_PLAY = 2 };

DM_INLINE void dm_read_observation(dm_shape shape, const uint8_t *observation, dm_state *state) {
    if (!dm_is_drop(shape)) {
        state->board = (dm_board){{0}};
        dm_copy(state->board.cells, observation, dm_observation_size(shape));
        return;
    }
    const uint8_t *hand = observation + dm_cell_count(shape);
    dm_drop *drop = &state->drop;
    *drop = (dm_drop){
        .columns = (uint8_t)shape.columns,
        .rows = (uint8_t)shape.rows,
        .now = hand[DM_HAND_NOW],
        .next = hand[DM_HAND_NEXT],
        .discards = hand[DM_HAND_DISCARDS],
    };
    for (int column = 0; column < shape.columns; column++, observation += shape.rows)
        for (int level = 0; level < shape.rows && observation[level]; level++) {
            drop->stacks[column] = drop->stacks[column] << 8 | observation[level];
            drop->biggest = observation[level] > drop->biggest ? observation[level] : drop->biggest;
        }
}

DM_INLINE void dm_write_observation(dm_shape shape, const dm_state *state, uint8_t *observation) {
    if (!dm_is_drop(shape)) {
        dm_copy(observation, state->board.cells, dm_observation_size(shape));
        return;
    }
    const dm_drop *drop = &state->drop;
    uint8_t *hand = observation + dm_cell_count(shape);
    dm_fill(observation, 0, (size_t)dm_cell_count(shape));
    for (int column = 0; column < shape.columns; column++, observation += shape.rows)
        for (uint64_t stack = drop->stacks[column]; stack; stack >>= 8)
            observation[dm_stack_height(stack) - 1] = (uint8_t)dm_stack_top(stack);
    hand[DM_HAND_NOW] = drop->now;
    hand[DM_HAND_NEXT] = drop->next;
    hand[DM_HAND_DISCARDS] = drop->discards;
}

DM_INLINE void dm_write_mask(const dm_batch *batch, dm_shape shape, size_t game, uint32_t legal) {
    uint8_t *mask = batch->masks + game * dm_action_count(shape);
    for (size_t action = 0; action < dm_action_count(shape); action++)
        mask[action] = legal >> action & 1;
}

DM_INLINE uint32_t dm_single_legal(const dm_batch *batch, dm_shape shape, const dm_state *state) {
    if (dm_is_drop(shape))
        return dm_drop_legal(&state->drop);
    const dm_shuffles *shuffles = dm_engine_shuffles(batch->engine, shape.variant);
    return dm_board_moves(shuffles, shape.variant, &state->board, NULL, NULL);
}

/* Writes a game's observation and its mask. Returns whether it can go on. */
DM_INLINE bool dm_single_show(const dm_batch *batch, dm_shape shape, size_t game,
                              const dm_state *state) {
    uint32_t legal = dm_single_legal(batch, shape, state);
    dm_write_observation(shape, state, batch->observations + game * dm_observation_size(shape));
    dm_write_mask(batch, shape, game, legal);
    return legal != 0;
}

DM_INLINE void dm_begin_episode(const dm_batch *batch, size_t game, uint32_t seed) {
    batch->episodes[game]++;
    batch->seeds[game] = seed;
    batch->draws[game] = DM_FIRST_DRAW_IN_PLAY;
    batch->steps[game] = batch->refusals[game] = 0;
    batch->terminated[game] = batch->truncated[game] = false;
    batch->rewards[game] = 0;
}

DM_INLINE void dm_single_restart(const dm_batch *batch, dm_shape shape, size_t game) {
    uint32_t origin = batch->origins[game], episode = batch->episodes[game];
    uint32_t seed = episode ? dm_draw(origin, DM_STREAM_EPISODE, episode).a : origin;
    dm_rules rules = dm_standard_rules(batch->game, shape.columns, shape.rows);
    dm_state state;
    if (dm_is_drop(shape))
        state.drop = dm_drop_opening(&rules, seed);
    else
        state.board = dm_board_opening(dm_engine_shuffles(batch->engine, shape.variant),
                                       shape.variant, seed, rules.fours);
    dm_single_show(batch, shape, game, &state);
    dm_begin_episode(batch, game, seed);
}

/* The action and then chance. Returns false, with no points, if the position refuses it. */
DM_INLINE bool dm_single_move(const dm_batch *batch, dm_shape shape, size_t game, dm_state *state,
                              uint64_t *points) {
    int action = batch->actions[game];
    uint32_t seed = batch->seeds[game], draw = batch->draws[game];
    *points = 0;
    if (dm_is_drop(shape)) {
        if (!(dm_drop_legal(&state->drop) >> action & 1))
            return false;
        *points = dm_drop_move(&state->drop, action);
        state->drop.next = (uint8_t)dm_deal(seed, draw, state->drop.biggest);
        return true;
    }
    const dm_shuffles *shuffles = dm_engine_shuffles(batch->engine, shape.variant);
    dm_board after;
    if (!dm_board_move(shuffles, shape.variant, &state->board, action, &after, points))
        return false;
    dm_board_spawn(shuffles, shape.variant, &after, dm_draw(seed, DM_STREAM_2048, draw),
                   DM_STANDARD_FOURS);
    state->board = after;
    return true;
}

/* Adds 1 to a count, or clears it. Returns whether it has reached the limit, if there is one. */
DM_INLINE bool dm_count_toward(uint32_t limit, uint32_t *count, bool cleared) {
    return limit && (*count = cleared ? 0 : *count + 1) >= limit;
}

DM_INLINE void dm_single_step(const dm_batch *batch, dm_shape shape, size_t game) {
    if (batch->autoreset && (batch->terminated[game] | batch->truncated[game])) {
        dm_single_restart(batch, shape, game);
        return;
    }
    dm_state state;
    uint64_t points;
    dm_read_observation(shape, batch->observations + game * dm_observation_size(shape), &state);
    bool moved = dm_single_move(batch, shape, game, &state, &points);
    bool playing = dm_single_show(batch, shape, game, &state);
    bool stuck = dm_count_toward(batch->max_refusals, batch->refusals + game, moved);
    bool late = dm_count_toward(batch->max_steps, batch->steps + game, false);
    batch->draws[game] += moved;
    batch->rewards[game] = (double)(int64_t)points;
    batch->terminated[game] = !playing;
    batch->truncated[game] = (stuck && playing) || late;
}

#endif
