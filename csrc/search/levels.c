#include "levels.h"

#include "search.h"

enum { LEVELS = DM_TOP_LEVEL - 1, FIRST_TO_LOOK_AHEAD = 6, USUAL_CELLS = 16 };

/* From `python -m bench.levels --calibrate`, but for levels 3 and 4 of the usual 2048, which are
 * set for one win in four and for even steps. A short game forgives more, as it has fewer moves in
 * which to go wrong. */
static const float blindness_small[LEVELS] = {1, .999f, .83f, .5f, .37f, .26f, .15f, .08f, .02f};
static const float blindness_2048[LEVELS] = {1, .999f, .75f, .48f, .23f, .22f, .06f, .009f, .001f};
static const float blindness_drop[LEVELS] = {1, .97f, .68f, .54f, .38f, .29f, .21f, .125f, .06f};

dm_level dm_level_of(const dm_rules *rules, int level) {
    const float *blindness = rules->game == DM_DROP_MERGE                 ? blindness_drop
                             : rules->columns * rules->rows < USUAL_CELLS ? blindness_small
                                                                          : blindness_2048;
    return (dm_level){level < FIRST_TO_LOOK_AHEAD ? 1 : 2, blindness[level - 1]};
}

/* A beginner takes the most points. Failing that, in 2048 it is left, down, right and up, in that
 * order, and in Drop Merge the lowest column, with Discard last. Higher is more appealing. */
static uint64_t appeal(const dm_engine *engine, const dm_rules *rules, dm_state state, int move) {
    enum { PLACES = 16 };
    int own_move = dm_private_move(rules, move), place = move;
    if (rules->game == DM_DROP_MERGE)
        place = move == DM_DISCARD ? 0 : PLACES - 1 - dm_stack_height(state.drop.stacks[move]);
    uint64_t points = 0;
    dm_state_move(engine, rules, &state, own_move, &points);
    return points * PLACES + (uint64_t)place;
}

void dm_blur_hint(const dm_engine *engine, const dm_rules *rules, const dm_position *position,
                  float blindness, dm_hint *hint) {
    dm_state state;
    if (dm_state_read(&state, position) != DM_OK)
        return;
    /* Anyone sees that a move ends the game. */
    uint32_t moves = 0;
    DM_EACH_BIT (move, hint->legal_moves)
        moves |= (uint32_t)(hint->risks[move] < 1) << move;
    float best = hint->values[hint->move], gap = 0;
    DM_EACH_BIT (move, moves)
        gap = best - hint->values[move] > gap ? best - hint->values[move] : gap;

    uint64_t most = 0;
    DM_EACH_BIT (move, moves) {
        if (best - hint->values[move] > blindness * gap)
            continue;
        hint->values[move] = best;
        uint64_t liking = 1 + appeal(engine, rules, state, move);
        if (liking > most) {
            most = liking;
            hint->move = move;
        }
    }
}

dm_status dm_limit_to_level(dm_task *task) {
    dm_search_options *options = &task->options;
    if (!options->level)
        return DM_OK;
    if (options->level < 1 || options->level > DM_TOP_LEVEL || options->depth || options->nodes)
        return DM_ERROR_ARGUMENT;
    options->should_stop = NULL;
    if (options->level < DM_TOP_LEVEL)
        options->depth = dm_level_of(&task->rules, options->level).depth;
    return DM_OK;
}

/* With a target a level takes a win at once, and otherwise plays as it does for the whole game:
 * far from the target all chances are nearly equal, and their gap would be mere noise. */
void dm_play_as_level(dm_worker *worker, dm_hint *hint) {
    dm_task *task = &worker->task;
    if (!task->options.level || task->options.level == DM_TOP_LEVEL)
        return;
    dm_hint whole_game = *hint;
    bool has_target = task->options.target_rank;
    if (has_target) {
        dm_state after = task->root;
        uint64_t points;
        dm_state_move(task->engine, &task->rules, &after, dm_private_move(&task->rules, hint->move),
                      &points);
        if (dm_holds_target(task, &after))
            return;
        task->options.target_rank = 0;
        dm_deepen(worker, &whole_game);
    }
    dm_position position;
    dm_state_write(&task->rules, &task->root, &position);
    float blindness = dm_level_of(&task->rules, task->options.level).blindness;
    dm_blur_hint(task->engine, &task->rules, &position, blindness, has_target ? &whole_game : hint);
    if (has_target) {
        hint->move = whole_game.move;
        hint->nodes = whole_game.nodes;
    }
}
