/* The batch's hot code, specialised for each board of 2048. portable.c and avx2.c each include it
 * once, under their own instruction set. */
#include "group.h"

/* Calls `function(batch, shape, ...)` with as much of the shape constant as pays. */
#define SPECIALISED(function, batch, ...)                                                          \
    ((batch)->game != DM_2048                                                                      \
         ? function(batch, (dm_shape){DM_KERNEL_DROP, (batch)->columns, (batch)->rows},            \
                    __VA_ARGS__)                                                                   \
     : (batch)->rows == 3 ? function(batch, (dm_shape){3, 3, 3}, __VA_ARGS__)                      \
     : (batch)->rows == 4 ? function(batch, (dm_shape){4, 4, 4}, __VA_ARGS__)                      \
                          : function(batch, (dm_shape){5, 5, 5}, __VA_ARGS__))

/* Games that are due a new episode. Few of any one group are, so they wait to fill a vector. */
typedef struct {
    size_t count, games[DM_LANES];
} queue;

DM_INLINE void open_games(const dm_batch *batch, dm_shape shape, const queue *due) {
    size_t size = dm_observation_size(shape), actions = dm_action_count(shape);
    uint32_t origins[DM_LANES] = {0}, episodes[DM_LANES] = {0}, seeds[DM_LANES];
    for (size_t lane = 0; lane < due->count; lane++) {
        origins[lane] = batch->origins[due->games[lane]];
        episodes[lane] = batch->episodes[due->games[lane]];
    }
    dm_group_words words;
    dm_group_draw(&words, origins, DM_STREAM_EPISODE, episodes);
    DM_EACH_PART (part) {
        dm_wide is_first = dm_at_most(dm_load_part(episodes, part), 0);
        dm_store_part(seeds, part,
                      (dm_load_part(origins, part) & is_first) | (words.a[part] & ~is_first));
    }
    dm_group group;
    uint8_t observations[DM_LANES * DM_MAX_OBSERVATION];
    uint8_t masks[DM_LANES * DM_MAX_MOVES + DM_BATCH_SLACK];
    dm_group_open(&group, shape, seeds);
    dm_group_show(&group, shape, observations, masks);
    for (size_t lane = 0; lane < due->count; lane++) {
        size_t game = due->games[lane];
        dm_copy(batch->observations + game * size, observations + lane * size, size);
        dm_copy(batch->masks + game * actions, masks + lane * actions, actions);
        dm_begin_episode(batch, game, seeds[lane]);
    }
}

DM_OUT_OF_LINE void flush(const dm_batch *batch, queue *due) {
    if (due->count)
        SPECIALISED(open_games, batch, due);
    due->count = 0;
}

DM_INLINE void enqueue(const dm_batch *batch, queue *due, size_t game) {
    due->games[due->count++] = game;
    if (due->count == DM_LANES)
        flush(batch, due);
}

/* Adds 1 to each game's count, or clears it. Returns the games that have reached the limit. */
DM_INLINE dm_lanes count_toward(uint32_t limit, uint32_t *counts, dm_lanes cleared) {
    if (!limit)
        return dm_all(0);
    dm_lanes ones = cleared & dm_all(1);
    dm_wide within[DM_WIDE_PARTS];
    DM_EACH_PART (part) {
        dm_wide count = (dm_load_part(counts, part) + 1) & (dm_widen(&ones, part) - 1);
        dm_store_part(counts, part, count);
        within[part] = dm_at_most(count, limit - 1);
    }
    return ~dm_narrow(within);
}

/* Counts the step, and decides which episodes it ends. */
DM_INLINE void close_step(const dm_batch *batch, size_t first, dm_lanes moved, dm_lanes playing) {
    uint32_t *draws = batch->draws + first;
    dm_lanes moves = moved & dm_all(1);
    DM_EACH_PART (part)
        dm_store_part(draws, part, dm_load_part(draws, part) + dm_widen(&moves, part));
    dm_lanes stuck = count_toward(batch->max_refusals, batch->refusals + first, moved);
    dm_lanes late = count_toward(batch->max_steps, batch->steps + first, dm_all(0));
    dm_store_lanes(batch->terminated + first, ~playing & dm_all(1));
    dm_store_lanes(batch->truncated + first, ((stuck & playing) | late) & dm_all(1));
}

DM_INLINE void step_group(const dm_batch *batch, dm_shape shape, size_t first) {
    uint8_t *observations = batch->observations + first * dm_observation_size(shape);
    dm_group group;
    dm_group_words words;
    dm_group_load(&group, shape, observations);
    dm_group_draw(&words, batch->seeds + first, dm_stream_of(shape), batch->draws + first);
    dm_lanes moved =
        dm_group_move(&group, shape, dm_load_lanes(batch->actions + first), batch->rewards + first);
    dm_group_chance(&group, shape, moved, &words);
    /* What this writes beyond the group's masks, the next group writes again. */
    dm_lanes playing =
        dm_group_show(&group, shape, observations, batch->masks + first * dm_action_count(shape));
    close_step(batch, first, moved, playing);
}

/* The games that are due a new episode go through the step with the rest, and are then replaced. */
DM_INLINE void step_groups(const dm_batch *batch, dm_shape shape, queue *due) {
    for (size_t first = 0; first < batch->count; first += DM_LANES) {
        dm_lanes ends =
            dm_load_lanes(batch->terminated + first) | dm_load_lanes(batch->truncated + first);
        uint32_t ended = batch->autoreset ? dm_mask_bits(dm_is(ends, 1)) : 0;
        step_group(batch, shape, first);
        for (; ended; ended &= ended - 1)
            enqueue(batch, due, first + (size_t)dm_lowest_bit(ended));
    }
}

/* An action below 0 or above the last sets the top bit of `strays`. */
static bool path_take_actions(const dm_batch *batch, const char *actions) {
    uint64_t last = dm_action_count(dm_batch_shape(batch)) - 1, strays = 0;
    uint8_t *restrict taken = batch->actions;
    for (size_t game = 0, count = batch->count; game < count; game++) {
        uint64_t action;
        dm_copy(&action, actions + game * sizeof action, sizeof action);
        strays |= action | (last - action);
        taken[game] = (uint8_t)action;
    }
    return strays >> 63 == 0;
}

static void path_step(const dm_batch *batch) {
    queue due = {0};
    SPECIALISED(step_groups, batch, &due);
    flush(batch, &due);
}

static void path_restart(const dm_batch *batch, const uint8_t *chosen) {
    queue due = {0};
    for (size_t game = 0; game < batch->count; game++)
        if (chosen[game])
            enqueue(batch, &due, game);
    flush(batch, &due);
}

DM_INLINE void step_games(const dm_batch *batch, dm_shape shape, size_t count) {
    for (size_t game = 0; game < count; game++)
        dm_single_step(batch, shape, game);
}

static void path_step_singly(const dm_batch *batch) {
    SPECIALISED(step_games, batch, batch->count);
}

DM_INLINE void try_action(const dm_batch *batch, dm_shape shape, size_t first, size_t action,
                          uint8_t *afterstates, double *rewards) {
    size_t size = dm_observation_size(shape);
    uint8_t observations[DM_LANES * DM_MAX_OBSERVATION];
    double points[DM_LANES];
    dm_group group;
    dm_group_load(&group, shape, batch->observations + first * size);
    dm_group_move(&group, shape, dm_all((int)action), points);
    dm_store_planes(observations, group.planes, size);
    for (size_t lane = 0; lane < DM_LANES && first + lane < batch->count; lane++) {
        size_t slot = (first + lane) * dm_action_count(shape) + action;
        dm_copy(afterstates + slot * size, observations + lane * size, size);
        rewards[slot] = points[lane];
    }
}

static void path_afterstates(const dm_batch *batch, uint8_t *afterstates, double *rewards) {
    size_t actions = dm_action_count(dm_batch_shape(batch));
    for (size_t first = 0; first < batch->count; first += DM_LANES)
        for (size_t action = 0; action < actions; action++)
            SPECIALISED(try_action, batch, first, action, afterstates, rewards);
}

const dm_batch_path DM_ON_PATH(dm_batch_path) = {path_restart, path_take_actions, path_step,
                                                 path_step_singly, path_afterstates};
