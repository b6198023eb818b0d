/* The batch's hot code. Each instruction set's file includes this once. */
#include "group.h"

/* A copy of the batch's rules in which the compiler knows all that a constant kernel implies. */
DM_INLINE dm_rules known_rules(const dm_batch *batch, dm_kernel kernel) {
    dm_rules rules = batch->rules;
    rules.game = kernel == DM_KERNEL_DROP ? DM_DROP_MERGE : DM_2048;
    if (kernel != DM_KERNEL_DROP && kernel != DM_KERNEL_PLAIN)
        rules.columns = rules.rows = (uint8_t)kernel;
    return rules;
}

/* Runs a statement with the batch's kernel as the constant KERNEL. */
#define WITH_KERNEL(batch, ...)                                                                    \
    do {                                                                                           \
        dm_kernel chosen_kernel = dm_kernel_of(&(batch)->rules);                                   \
        if (chosen_kernel == DM_KERNEL_DROP) {                                                     \
            const dm_kernel KERNEL = DM_KERNEL_DROP;                                               \
            __VA_ARGS__;                                                                           \
        } else if (chosen_kernel == DM_KERNEL_PLAIN) {                                             \
            const dm_kernel KERNEL = DM_KERNEL_PLAIN;                                              \
            __VA_ARGS__;                                                                           \
        } else {                                                                                   \
            DM_WITH_TUNED_SIZE(chosen_kernel, KERNEL, __VA_ARGS__);                                \
        }                                                                                          \
    } while (false)

/* The games in the group that starts at `first`. Only the last group has fewer than its lanes. */
DM_INLINE size_t games_from(const dm_batch *batch, size_t first) {
    return batch->count - first < DM_LANES ? batch->count - first : DM_LANES;
}

DM_INLINE dm_plane *planes_from(const dm_batch *batch, const dm_rules *rules, size_t first) {
    return (void *)(batch->planes + first * dm_observation_size(rules));
}

/* A bit for each game of a group whose episode has ended. */
DM_INLINE uint64_t ended_games(const dm_batch *batch, size_t first) {
    dm_plane ends =
        dm_or(dm_load_plane(batch->terminated + first), dm_load_plane(batch->truncated + first));
    return dm_lane_bits(dm_is(ends, 1)) & UINT64_MAX >> (64 - games_from(batch, first));
}

/* Takes one lane out of a set that is not empty. */
DM_INLINE size_t pop_lane(uint64_t *lanes) {
    int lane = dm_lowest_bit_of_64(*lanes);
    *lanes &= *lanes - 1;
    return (size_t)lane;
}

/* Games that are due a new episode. Few of any one group are, so they wait to fill a vector. */
typedef struct {
    size_t count, games[DM_LANES];
    uint8_t *observations; /* the caller's rows, which must show the openings too; or NULL */
} queue;

DM_INLINE void open_games(const dm_batch *batch, dm_kernel kernel, const queue *due) {
    const dm_rules rules = known_rules(batch, kernel);
    size_t size = dm_observation_size(&rules), actions = dm_action_count(&rules);
    uint32_t origins[DM_LANES] = {0}, episodes[DM_LANES] = {0}, seeds[DM_LANES];
    for (size_t lane = 0; lane < due->count; lane++) {
        origins[lane] = batch->origins[due->games[lane]];
        episodes[lane] = batch->episodes[due->games[lane]];
    }
    dm_group_words words;
    dm_group_draw(&words, origins, DM_STREAM_EPISODE, episodes);
    DM_EACH_PART (part) {
        dm_ints is_first = dm_at_most(dm_load_part(episodes, part), 0);
        dm_store_part(seeds, part, dm_select(is_first, dm_load_part(origins, part), words.a[part]));
    }
    dm_plane planes[DM_MAX_OBSERVATION];
    dm_group group = {.planes = planes};
    uint8_t rows[DM_LANES * DM_MAX_OBSERVATION], masks[DM_LANES * DM_MAX_MOVES + DM_BLOCK];
    dm_group_open(&group, &rules, seeds);
    dm_group_write_masks(&group, &rules, masks);
    dm_store_rows(rows, planes, size);
    for (size_t lane = 0; lane < due->count; lane++) {
        size_t game = due->games[lane];
        const uint8_t *opening = (const uint8_t *)planes + lane;
        uint8_t *bytes = dm_bytes_of_game(batch, &rules, DM_LANES, game);
        for (size_t at = 0; at < size; at++)
            bytes[at * DM_LANES] = opening[at * DM_LANES];
        if (due->observations)
            dm_copy(due->observations + game * size, rows + lane * size, size);
        dm_copy(batch->masks + game * actions, masks + lane * actions, actions);
        dm_begin_episode(batch, game, seeds[lane]);
    }
}

DM_OUT_OF_LINE void flush(const dm_batch *batch, queue *due) {
    if (due->count)
        WITH_KERNEL(batch, open_games(batch, KERNEL, due));
    due->count = 0;
}

DM_INLINE void enqueue(const dm_batch *batch, queue *due, size_t game) {
    due->games[due->count++] = game;
    if (due->count == DM_LANES)
        flush(batch, due);
}

/* Adds 1 to each game's count, or clears it. Returns the games that have reached the limit. */
DM_INLINE dm_plane count_toward(uint32_t limit, uint32_t *counts, dm_plane cleared) {
    if (!limit)
        return dm_splat_plane(0);
    dm_plane ones = dm_mask_as_ones(cleared);
    dm_ints within[DM_PARTS];
    DM_EACH_PART (part) {
        dm_ints kept = dm_add_ints(dm_widen(&ones, part), dm_splat_ints(UINT32_MAX));
        dm_ints count = dm_and(dm_add_ints(dm_load_part(counts, part), dm_splat_ints(1)), kept);
        dm_store_part(counts, part, count);
        within[part] = dm_at_most(count, limit - 1);
    }
    return dm_not(dm_narrow(within));
}

/* Counts the step, and decides which episodes it ends. */
DM_INLINE void close_step(const dm_batch *batch, size_t first, dm_plane moved, dm_plane playing) {
    uint32_t *draws = batch->draws + first;
    dm_plane moves = dm_mask_as_ones(moved);
    DM_EACH_PART (part)
        dm_store_part(draws, part, dm_add_ints(dm_load_part(draws, part), dm_widen(&moves, part)));
    dm_plane stuck = count_toward(batch->max_refusals, batch->refusals + first, moved);
    dm_plane late = count_toward(batch->max_steps, batch->steps + first, dm_splat_plane(0));
    dm_store_plane(batch->terminated + first, dm_mask_as_ones(dm_not(playing)));
    dm_store_plane(batch->truncated + first, dm_mask_as_ones(dm_or(dm_and(stuck, playing), late)));
}

DM_INLINE void add_points(double *restrict scores, const double *restrict points) {
    for (int lane = 0; lane < DM_LANES; lane++)
        scores[lane] += points[lane];
}

DM_INLINE void step_group(const dm_batch *batch, dm_kernel kernel, size_t first,
                          double points[DM_LANES]) {
    const dm_rules rules = known_rules(batch, kernel);
    uint8_t *masks = batch->masks + first * dm_action_count(&rules);
    dm_group group = dm_group_at(&rules, planes_from(batch, &rules, first));
    dm_group_words words;
    dm_group_draw(&words, batch->seeds + first, dm_stream_of(&rules), batch->draws + first);
    dm_plane moved =
        dm_group_move(&group, kernel, &rules, dm_load_plane(batch->actions + first), points);
    add_points(batch->scores + first, points);
    dm_group_chance(&group, &rules, moved, &words);
    /* What this writes beyond the group's masks, the next group writes again. */
    dm_plane playing = dm_group_write_masks(&group, &rules, masks);
    close_step(batch, first, moved, playing);
}

/* Its excess spills into the next group's rows, so the groups must go in order. */
DM_INLINE void observe_group(const dm_batch *batch, const dm_rules *rules, size_t first,
                             uint8_t *observations) {
    size_t size = dm_observation_size(rules);
    uint8_t last_rows[DM_LANES * DM_MAX_OBSERVATION]; /* where `observations` has no room for it */
    bool fits = (first + DM_LANES) * size + DM_BLOCK <= batch->count * size;
    dm_store_rows(fits ? observations + first * size : last_rows, planes_from(batch, rules, first),
                  size);
    if (!fits)
        dm_copy(observations + first * size, last_rows, games_from(batch, first) * size);
}

/* The games that are due a new episode go through the step with the rest, and are then replaced.
 * Returns whether any other game's episode ended. */
DM_INLINE bool step_groups(const dm_batch *batch, dm_kernel kernel, double *rewards, queue *due) {
    const dm_rules rules = known_rules(batch, kernel);
    uint64_t endings = 0;
    for (size_t first = 0; first < batch->count; first += DM_LANES) {
        uint64_t restarts = batch->autoreset ? ended_games(batch, first) : 0;
        double last_points[DM_LANES]; /* `rewards` has no room for the lanes beyond the last game */
        size_t games = games_from(batch, first);
        step_group(batch, kernel, first, games == DM_LANES ? rewards + first : last_points);
        if (games < DM_LANES)
            dm_copy(rewards + first, last_points, games * sizeof *rewards);
        observe_group(batch, &rules, first, due->observations);
        endings |= ended_games(batch, first) & ~restarts;
        while (restarts) {
            size_t game = first + pop_lane(&restarts);
            rewards[game] = 0;
            enqueue(batch, due, game);
        }
    }
    return endings != 0;
}

static bool path_step(const dm_batch *batch, double *rewards, uint8_t *observations) {
    queue due = {.observations = observations};
    bool some_ended = false;
    WITH_KERNEL(batch, some_ended = step_groups(batch, KERNEL, rewards, &due));
    flush(batch, &due);
    return some_ended;
}

/* An action below 0 or above the last sets the top bit of `strays`. */
static bool path_take_actions(const dm_batch *batch, const char *actions) {
    uint64_t last = dm_action_count(&batch->rules) - 1, strays = 0;
    uint8_t *restrict taken = batch->actions;
    for (size_t game = 0, count = batch->count; game < count; game++) {
        uint64_t action;
        dm_copy(&action, actions + game * sizeof action, sizeof action);
        strays |= action | (last - action);
        taken[game] = (uint8_t)action;
    }
    return strays >> 63 == 0;
}

static void path_restart(const dm_batch *batch, const uint8_t *chosen) {
    queue due = {0};
    for (size_t game = 0; game < batch->count; game++)
        if (chosen[game])
            enqueue(batch, &due, game);
    flush(batch, &due);
}

static void path_observe(const dm_batch *batch, uint8_t *observations) {
    for (size_t first = 0; first < batch->count; first += DM_LANES)
        observe_group(batch, &batch->rules, first, observations);
}

static void path_results(const dm_batch *batch, double *scores, int64_t *max_tiles) {
    const dm_rules *rules = &batch->rules;
    for (size_t first = 0; first < batch->count; first += DM_LANES) {
        uint64_t ended = ended_games(batch, first);
        if (!ended)
            continue;
        uint8_t ranks[DM_LANES];
        dm_store_plane(ranks,
                       dm_group_biggest(dm_cell_count(rules), planes_from(batch, rules, first)));
        while (ended) {
            size_t lane = pop_lane(&ended), game = first + lane;
            scores[game] = batch->scores[game];
            max_tiles[game] = ranks[lane] ? (int64_t)1 << ranks[lane] : 0;
        }
    }
}

DM_INLINE void try_action(const dm_batch *batch, dm_kernel kernel, size_t first, size_t action,
                          uint8_t *afterstates, double *rewards) {
    const dm_rules rules = known_rules(batch, kernel);
    size_t size = dm_observation_size(&rules);
    uint8_t observations[DM_LANES * DM_MAX_OBSERVATION];
    double points[DM_LANES];
    dm_plane planes[DM_MAX_OBSERVATION];
    dm_copy(planes, planes_from(batch, &rules, first),
            (size > DM_BLOCK ? size : DM_BLOCK) * sizeof *planes);
    dm_group group = dm_group_at(&rules, planes);
    dm_group_move(&group, kernel, &rules, dm_splat_plane((int)action), points);
    dm_store_rows(observations, planes, size);
    for (size_t lane = 0, games = games_from(batch, first); lane < games; lane++) {
        size_t slot = (first + lane) * dm_action_count(&rules) + action;
        dm_copy(afterstates + slot * size, observations + lane * size, size);
        rewards[slot] = points[lane];
    }
}

static void path_afterstates(const dm_batch *batch, uint8_t *afterstates, double *rewards) {
    size_t actions = dm_action_count(&batch->rules);
    for (size_t first = 0; first < batch->count; first += DM_LANES)
        for (size_t action = 0; action < actions; action++)
            WITH_KERNEL(batch, try_action(batch, KERNEL, first, action, afterstates, rewards));
}

const dm_batch_kernels DM_ON_PATH(dm_batch) = {DM_LANES,        path_restart, path_take_actions,
                                               path_step,       path_observe, path_results,
                                               path_afterstates};
