/* The batch's entry points: the choice of a path, and the work that is not hot. */
#include "single.h"

static const dm_batch_path *path_of(const dm_batch *batch) {
    return &DM_FOR_PATH(batch->engine, dm_batch_path);
}

void dm_batch_bounds(const dm_batch *batch, uint8_t *highest) {
    dm_shape shape = dm_batch_shape(batch);
    dm_fill(highest, dm_is_drop(shape) ? (int)DM_DROP_LAST_RANK : (int)DM_MAX_GIVEN_RANK,
            dm_observation_size(shape));
    if (dm_is_drop(shape))
        highest[dm_cell_count(shape) + DM_HAND_DISCARDS] =
            DM_MAX_GIVEN_DISCARDS + (DM_DROP_LAST_RANK - DM_DROP_EARNING_RANK + 1);
}

/* Where a cell of an observation is among the ranks of a dm_position. */
static int place_of(dm_shape shape, int cell) {
    if (!dm_is_drop(shape))
        return cell;
    return (shape.rows - 1 - cell % shape.rows) * shape.columns + cell / shape.rows;
}

static dm_position position_of(const dm_batch *batch, const uint8_t *observation) {
    dm_shape shape = dm_batch_shape(batch);
    dm_position position = {.game = (uint8_t)batch->game,
                            .columns = (uint8_t)shape.columns,
                            .rows = (uint8_t)shape.rows};
    for (int cell = 0; cell < dm_cell_count(shape); cell++)
        position.ranks[place_of(shape, cell)] = observation[cell];
    if (dm_is_drop(shape)) {
        const uint8_t *hand = observation + dm_cell_count(shape);
        position.now = hand[DM_HAND_NOW];
        position.next = hand[DM_HAND_NEXT];
        position.discards = hand[DM_HAND_DISCARDS];
    }
    return position;
}

void dm_py_batch_position(const dm_batch *batch, const uint8_t *observation, char *position) {
    *(dm_position *)position = position_of(batch, observation);
}

void dm_py_batch_observe(const dm_batch *batch, const char *bytes, uint8_t *observation) {
    const dm_position *position = (const dm_position *)bytes;
    dm_shape shape = dm_batch_shape(batch);
    for (int cell = 0; cell < dm_cell_count(shape); cell++)
        observation[cell] = position->ranks[place_of(shape, cell)];
    if (dm_is_drop(shape)) {
        uint8_t *hand = observation + dm_cell_count(shape);
        hand[DM_HAND_NOW] = position->now;
        hand[DM_HAND_NEXT] = position->next;
        hand[DM_HAND_DISCARDS] = position->discards;
    }
}

dm_status dm_batch_check_starts(const dm_batch *batch, const uint8_t *starts, size_t count,
                                size_t *culprit) {
    dm_shape shape = dm_batch_shape(batch);
    for (*culprit = 0; *culprit < count; ++*culprit) {
        dm_position position = position_of(batch, starts + *culprit * dm_observation_size(shape));
        dm_state state;
        if (dm_state_read(&state, &position) != DM_OK || !dm_position_can_start(&position))
            return DM_ERROR_POSITION;
        if (!dm_single_legal(batch, shape, &state))
            return DM_REFUSED;
    }
    return DM_OK;
}

void dm_batch_restart(dm_batch *batch, const uint8_t *chosen, const uint8_t *starts) {
    path_of(batch)->restart(batch, chosen);
    dm_shape shape = dm_batch_shape(batch);
    size_t size = dm_observation_size(shape);
    for (size_t game = 0; starts && game < batch->count; game++) {
        if (!chosen[game])
            continue;
        dm_state state;
        dm_read_observation(shape, starts + game * size, &state);
        dm_copy(batch->observations + game * size, starts + game * size, size);
        dm_write_mask(batch, shape, game, dm_single_legal(batch, shape, &state));
    }
}

bool dm_py_batch_take_actions(dm_batch *batch, const char *actions) {
    return path_of(batch)->take_actions(batch, actions);
}

void dm_batch_step(dm_batch *batch) {
    path_of(batch)->step(batch);
}

void dm_batch_step_singly(dm_batch *batch) {
    path_of(batch)->step_singly(batch);
}

int64_t dm_py_batch_play(dm_batch *batch, int action) {
    if ((size_t)action >= dm_action_count(dm_batch_shape(batch)))
        return -1;
    batch->actions[0] = (uint8_t)action;
    dm_batch_step_singly(batch);
    return (int64_t)batch->rewards[0] << DM_BATCH_FLAG_BITS |
           batch->terminated[0] * DM_BATCH_TERMINATED | batch->truncated[0] * DM_BATCH_TRUNCATED;
}

void dm_batch_afterstates(const dm_batch *batch, uint8_t *afterstates, double *rewards) {
    path_of(batch)->afterstates(batch, afterstates, rewards);
}

static bool was_stopped(void *question) {
    return dm_shared_load(&((dm_batch_question *)question)->stop) != 0;
}

dm_status dm_batch_hint(const dm_batch *batch, dm_search *search, dm_batch_question *question,
                        size_t first, size_t stride) {
    dm_shape shape = dm_batch_shape(batch);
    dm_hint_options options = dm_default_hint_options();
    options.evaluator = question->evaluator;
    options.depth = question->depth;
    options.nodes = question->nodes;
    /* A way to stop counts as a limit, so a default hint, which is brief, must go without. */
    if (options.depth || options.nodes) {
        options.should_stop = was_stopped;
        options.context = question;
    }
    for (size_t game = first; game < batch->count && !was_stopped(question); game += stride) {
        dm_position position =
            position_of(batch, batch->observations + game * dm_observation_size(shape));
        dm_hint hint;
        dm_status status = dm_search_hint(search, &position, &options, &hint);
        if (status == DM_OK)
            question->answers[game] = hint.move == DM_DISCARD ? shape.columns : hint.move;
        else if (status != DM_REFUSED)
            return status;
    }
    return DM_OK;
}
