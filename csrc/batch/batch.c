/* The batch's entry points, and its games one at a time, by the rules' own functions. */
#include "kernels.h"

static const dm_batch_kernels *kernels_of(const dm_batch *batch) {
#if DM_HAS_AVX2
    if (batch->engine->has_avx512 && batch->count >= DM_BATCH_WIDEST_FROM)
        return &dm_batch_avx512;
#endif
    return &DM_FOR_PATH(batch->engine, dm_batch);
}

size_t dm_batch_lanes(const dm_batch *batch) {
    return kernels_of(batch)->lanes;
}

void dm_batch_observe(const dm_batch *batch, void *observations) {
    kernels_of(batch)->observe(batch, observations);
}

static void read_game(const dm_batch *batch, size_t game, dm_state *state) {
    size_t lanes = dm_batch_lanes(batch), size = dm_observation_size(&batch->rules);
    const uint8_t *bytes = dm_bytes_of_game(batch, &batch->rules, lanes, game);
    uint8_t observation[DM_MAX_OBSERVATION];
    for (size_t at = 0; at < size; at++)
        observation[at] = bytes[at * lanes];
    dm_read_observation(&batch->rules, observation, state);
}

/* Writes its mask too. Returns whether it can go on. */
static bool write_game(const dm_batch *batch, size_t game, const dm_state *state) {
    const dm_rules *rules = &batch->rules;
    size_t lanes = dm_batch_lanes(batch), size = dm_observation_size(rules);
    uint8_t observation[DM_MAX_OBSERVATION], *bytes = dm_bytes_of_game(batch, rules, lanes, game);
    dm_write_observation(rules, state, observation);
    for (size_t at = 0; at < size; at++)
        bytes[at * lanes] = observation[at];
    uint32_t legal = dm_state_legal(batch->engine, rules, state);
    size_t actions = dm_action_count(rules);
    for (size_t action = 0; action < actions; action++)
        batch->masks[game * actions + action] = legal >> action & 1;
    return legal != 0;
}

void dm_batch_restart(dm_batch *batch, const uint8_t *chosen, const uint8_t *starts) {
    const dm_rules *rules = &batch->rules;
    kernels_of(batch)->restart(batch, chosen);
    for (size_t game = 0; starts && game < batch->count; game++) {
        if (!chosen[game])
            continue;
        dm_state state;
        dm_read_observation(rules, starts + game * dm_observation_size(rules), &state);
        write_game(batch, game, &state);
    }
}

int dm_batch_step(dm_batch *batch, const void *actions, void *rewards, void *observations) {
    const dm_batch_kernels *kernels = kernels_of(batch);
    if (!kernels->take_actions(batch, actions))
        return DM_BATCH_NO_SUCH_ACTION;
    return kernels->step(batch, rewards, observations) ? DM_BATCH_SOME_ENDED : DM_BATCH_ALL_PLAYING;
}

static void restart_one(const dm_batch *batch, size_t game) {
    uint32_t origin = batch->origins[game], episode = batch->episodes[game];
    uint32_t seed = episode ? dm_draw(origin, DM_STREAM_EPISODE, episode).a : origin;
    dm_state state = dm_state_opening(batch->engine, &batch->rules, seed);
    write_game(batch, game, &state);
    dm_begin_episode(batch, game, seed);
}

/* Adds 1 to a count, or clears it. Returns whether it has reached the limit, if there is one. */
static bool count_toward(uint32_t limit, uint32_t *count, bool cleared) {
    return limit && (*count = cleared ? 0 : *count + 1) >= limit;
}

static bool has_ended(const dm_batch *batch, size_t game) {
    return batch->terminated[game] | batch->truncated[game];
}

/* Returns the reward. */
static int64_t step_one(const dm_batch *batch, size_t game, int action) {
    if (batch->autoreset && has_ended(batch, game)) {
        restart_one(batch, game);
        return 0;
    }
    const dm_rules *rules = &batch->rules;
    dm_state state;
    uint64_t points;
    read_game(batch, game, &state);
    bool moved = dm_state_play(batch->engine, rules, &state, action, batch->seeds[game],
                               batch->draws[game], &points);
    int64_t reward = moved ? (int64_t)points : 0;
    bool playing = write_game(batch, game, &state);
    bool stuck = count_toward(batch->max_refusals, batch->refusals + game, moved);
    bool late = count_toward(batch->max_steps, batch->steps + game, false);
    batch->draws[game] += moved;
    batch->scores[game] += (double)reward;
    batch->terminated[game] = !playing;
    batch->truncated[game] = (stuck && playing) || late;
    return reward;
}

int dm_batch_step_singly(dm_batch *batch, const void *actions, void *rewards, void *observations) {
    if (!kernels_of(batch)->take_actions(batch, actions))
        return DM_BATCH_NO_SUCH_ACTION;
    bool some_ended = false;
    for (size_t game = 0; game < batch->count; game++) {
        ((double *)rewards)[game] = (double)step_one(batch, game, batch->actions[game]);
        some_ended |= has_ended(batch, game);
    }
    dm_batch_observe(batch, observations);
    return some_ended ? DM_BATCH_SOME_ENDED : DM_BATCH_ALL_PLAYING;
}

static int max_rank_of_first_game(const dm_batch *batch) {
    const uint8_t *cell = batch->planes;
    size_t lanes = dm_batch_lanes(batch);
    int rank = 0;
    for (int left = dm_cell_count(&batch->rules); left > 0; left--, cell += lanes)
        rank = *cell > rank ? *cell : rank;
    return rank;
}

int64_t dm_batch_play(dm_batch *batch, int action) {
    if ((size_t)action >= dm_action_count(&batch->rules))
        return DM_BATCH_NO_SUCH_ACTION;
    int64_t reward = step_one(batch, 0, action);
    return reward << DM_BATCH_POINTS_SHIFT | max_rank_of_first_game(batch) |
           batch->terminated[0] * DM_BATCH_TERMINATED | batch->truncated[0] * DM_BATCH_TRUNCATED;
}

void dm_batch_results(const dm_batch *batch, void *scores, void *max_tiles) {
    kernels_of(batch)->results(batch, scores, max_tiles);
}

void dm_batch_afterstates(const dm_batch *batch, uint8_t *afterstates, double *rewards) {
    kernels_of(batch)->afterstates(batch, afterstates, rewards);
}
