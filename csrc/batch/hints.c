#include "hints.h"

#include "layout.h"
#include "observation.h"

static bool was_stopped(void *batch) {
    return dm_shared_load(&((dm_hint_batch *)batch)->stop) != 0;
}

static void write_answer(const dm_hint_batch *batch, size_t index, const dm_hint *hint) {
    const dm_rules *rules = batch->options.rules;
    if (batch->actions)
        batch->actions[index] = dm_private_move(rules, hint->move);
    if (!batch->values)
        return;
    float *values = batch->values + index * dm_action_count(rules);
    DM_EACH_BIT (move, hint->legal_moves)
        values[dm_private_move(rules, move)] = hint->values[move];
}

dm_status dm_hint_batch_answer(dm_hint_batch *batch, dm_search *search, size_t first, size_t end) {
    dm_search_options options = batch->options;
    /* A way to stop counts as a limit, so a default hint, which is brief, must go without. */
    if (options.depth || options.nodes) {
        options.should_stop = was_stopped;
        options.context = batch;
    }
    size_t size = dm_observation_size(options.rules);
    for (size_t index = first; index < end && !was_stopped(batch); index++) {
        dm_position position;
        dm_hint hint;
        dm_observation_to_position(options.rules, batch->observations + index * size, &position);
        dm_status status = dm_search_hint_with_options(search, &position, &options, &hint);
        if (status == DM_OK)
            write_answer(batch, index, &hint);
        else if (status != DM_REFUSED)
            return status;
    }
    return DM_OK;
}
