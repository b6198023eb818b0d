/* Expectimax a level at a time, for a caller's function, which wants its leaves in large arrays.
 *
 * A level lists different afterstates that have the same number of moves left. The search lists
 * what they lead to as the next level, values that, and walks the same lines again to average. If
 * the next level fills first, it is valued and emptied, and the walk goes on from where it stopped.
 * Any depth thus fits in the search's memory, and more memory only makes the arrays larger. */
#include "../evaluate/function.h"
#include "search.h"

typedef struct {
    size_t count, capacity, slot_count;
    float *values, *risks;
    uint32_t *slots; /* a hash table of places in `rows`, plus 1; at most half full */
    uint8_t *rows;
} level;

/* How far a walk has come: the afterstate, and its next outcome. */
typedef struct {
    size_t index;
    int outcome;
} cursor;

/* Levels live in the cache's memory, of which this much is used at most. */
#define MOST_MEMORY ((size_t)1 << 30)

/* An empty level for up to `most` afterstates. The leaves get half of the memory, the level above
 * them a quarter, and each other, up to the root's, an equal share of the rest. Even in the least
 * memory, a share holds any position's moves. */
static level new_level(const dm_worker *worker, int depth, int root_depth, uint64_t most) {
    uint64_t cache_size = 2 * (worker->task.cache.half_mask + 1) * sizeof(dm_entry);
    size_t quarter = (cache_size < MOST_MEMORY ? (size_t)cache_size : MOST_MEMORY) / 4;
    size_t share = root_depth < 2 ? 0 : quarter / (size_t)(root_depth - 1) / 8 * 8;
    size_t size = depth == 0 ? 2 * quarter : depth == 1 ? quarter : share;
    size_t start = depth == 0   ? 0
                   : depth == 1 ? 2 * quarter
                                : 3 * quarter + (size_t)(depth - 2) * share;
    size_t fits = size / (2 * sizeof(float) + 2 * sizeof(uint32_t) +
                          dm_observation_size(&worker->task.rules));
    level new = {.capacity = most < fits ? (size_t)most : fits};
    new.slot_count = 2 * new.capacity;
    new.values = (void *)((unsigned char *)worker->task.cache.entries + start);
    new.risks = new.values + new.capacity;
    new.slots = (void *)(new.risks + new.capacity);
    new.rows = (void *)(new.slots + new.slot_count);
    dm_fill(new.slots, 0, new.slot_count * sizeof *new.slots);
    return new;
}

static bool rows_match(const uint8_t *a, const uint8_t *b, size_t size) {
    uint8_t difference = 0;
    for (size_t i = 0; i < size; i++)
        difference |= a[i] ^ b[i];
    return !difference;
}

/* An afterstate's place in a level, which lists it if it is new. The cache's hash will not do: it
 * ignores the order of Drop Merge's columns, and a caller's function need not. */
static size_t place_in(level *list, const dm_rules *rules, const dm_state *after) {
    uint64_t words[DM_MAX_OBSERVATION / sizeof(uint64_t) + 1] = {0}, hash = 0;
    uint8_t *row = (uint8_t *)words;
    size_t size = dm_observation_size(rules);
    dm_write_observation(rules, after, row);
    for (size_t i = 0; i * sizeof *words < size; i++)
        hash = dm_mix(hash + words[i]);
    size_t slot = (size_t)((hash >> 32) * list->slot_count >> 32);
    for (; list->slots[slot]; slot = slot + 1 < list->slot_count ? slot + 1 : 0)
        if (rows_match(list->rows + (list->slots[slot] - 1) * size, row, size))
            return list->slots[slot] - 1;
    dm_copy(list->rows + list->count * size, row, size);
    list->slots[slot] = (uint32_t)++list->count;
    return list->count - 1;
}

/* The best of these moves, whose afterstates have been valued. */
static dm_estimate best_in(level *children, const dm_rules *rules, const dm_choices *choices) {
    dm_estimate best = {choices->legal ? -1.0f : 0.0f, 1};
    DM_EACH_BIT (move, choices->legal) {
        size_t child = place_in(children, rules, &choices->afters[move]);
        float value = children->values[child] + choices->rewards[move];
        if (value > best.value)
            best = (dm_estimate){value, children->risks[child]};
    }
    return best;
}

/* Follows the parents' outcomes and moves, and returns where it stopped. With no `end` it lists the
 * children until they fill their level. With the `end` that this gave, it averages their values. */
static cursor walk(dm_worker *worker, level *parents, level *children, cursor at,
                   const cursor *end) {
    const dm_rules *rules = &worker->task.rules;
    dm_outcome *outcomes = worker->frames[0].outcomes;
    dm_choices *choices = &worker->frames[0].choices;
    for (; at.index < parents->count; at = (cursor){at.index + 1, 0}) {
        if (end || worker->nodes >= worker->next_check)
            dm_check_limits(worker);
        if (worker->stopped)
            return at;
        dm_state after;
        dm_read_observation(rules, parents->rows + at.index * dm_observation_size(rules), &after);
        int count = dm_state_outcomes(rules, &after, outcomes), lots = 0;
        float *value = &parents->values[at.index], *risk = &parents->risks[at.index];
        if (at.outcome == 0)
            *value = *risk = 0;
        for (; at.outcome < count; at.outcome++) {
            if (end ? at.index == end->index && at.outcome == end->outcome
                    : children->count + DM_MAX_MOVES > children->capacity)
                return at;
            dm_state position = after;
            dm_state_follow(rules, &position, outcomes[at.outcome]);
            worker->code->list_choices(worker, &position, choices);
            if (end) {
                dm_estimate best = best_in(children, rules, choices);
                *value += (float)outcomes[at.outcome].lots * best.value;
                *risk += (float)outcomes[at.outcome].lots * best.risk;
            } else {
                DM_EACH_BIT (move, choices->legal)
                    place_in(children, rules, &choices->afters[move]);
                worker->nodes += (uint64_t)dm_count_bits(choices->legal) + 1;
            }
        }
        for (int i = 0; i < count; i++)
            lots += outcomes[i].lots;
        if (end) {
            *value /= (float)lots;
            *risk /= (float)lots;
        }
    }
    return at;
}

static void value_level(dm_worker *worker, level *parents, int depth, int root_depth) {
    if (depth == 0) {
        if (parents->count)
            dm_ask_function(&worker->evaluation, parents->rows, parents->count, parents->values);
        dm_fill(parents->risks, 0, parents->count * sizeof *parents->risks);
        worker->stopped = worker->evaluation.status != DM_OK;
        return;
    }
    for (cursor at = {0, 0}; at.index < parents->count && !worker->stopped;) {
        uint64_t most = (uint64_t)(parents->count - at.index) * DM_MAX_OUTCOMES * DM_MAX_MOVES;
        level children = new_level(worker, depth - 1, root_depth, most);
        cursor end = walk(worker, parents, &children, at, NULL);
        if (!worker->stopped)
            value_level(worker, &children, depth - 1, root_depth);
        if (!worker->stopped)
            at = walk(worker, parents, &children, at, &end);
    }
}

void dm_sweep(dm_worker *worker, const dm_choices *choices, uint32_t moves, int depth,
              dm_estimate estimates[]) {
    const dm_rules *rules = &worker->task.rules;
    level root = new_level(worker, depth, depth, DM_MAX_MOVES);
    DM_EACH_BIT (move, moves)
        place_in(&root, rules, &choices->afters[move]);
    value_level(worker, &root, depth, depth);
    DM_EACH_BIT (move, worker->stopped ? 0 : moves) {
        size_t place = place_in(&root, rules, &choices->afters[move]);
        estimates[move] =
            (dm_estimate){root.values[place] + choices->rewards[move], root.risks[place]};
    }
}
