/* The state of a search, and the calls that let several threads share one. */
#ifndef DM_SEARCH_H
#define DM_SEARCH_H

#include "../evaluate/evaluation.h"
#include "cache.h"

enum { DM_MAX_DEPTH = 64 };

/* One hint's question. Threads only read it. */
typedef struct {
    const dm_engine *engine;
    dm_search_options options; /* but for `rules`, which are copied below */
    dm_rules rules;
    dm_state root;
    bool prune;      /* off, every line is searched to the full depth */
    bool sweeps;     /* the evaluator is a caller's function */
    bool by_default; /* no limit was given, so the search chooses its own effort */
    dm_cache cache;
    uint64_t *finished; /* set when the first thread has its answer */
} dm_task;

/* The arrays of one level of the recursion. On the stack they would overflow a small thread's. */
typedef struct {
    dm_choices choices;
    dm_outcome outcomes[DM_MAX_OUTCOMES];
    dm_estimate estimates[DM_MAX_OUTCOMES];
} dm_frame;

/* What each thread has for itself. */
typedef struct dm_worker {
    dm_task task;
    const dm_kernel_code *code;
    int number; /* 0 for the thread whose answer counts */
    bool stopped;
    uint64_t nodes, node_limit, next_check;
    dm_odds odds, last_odds; /* of 2048's spawns, and of those searched before a last move */
    int rare_rank;           /* the spawn whose lines are cut short, or 0 */
    dm_evaluation evaluation;
    dm_frame frames[DM_MAX_DEPTH]; /* by the moves left */
} dm_worker;

struct dm_search {
    uint32_t tag;
    const dm_engine *engine;
    uint64_t hint_count, finished;
    size_t capacity; /* in entries */
    dm_worker worker;
    dm_entry entries[];
};

/* The least estimate that is still searched. */
DM_INLINE float dm_bar(dm_margin margin, float best) {
    return best - (margin.absolute + margin.share_of_best * best);
}

DM_INLINE bool dm_holds_target(const dm_task *task, const dm_state *state) {
    int rank = task->rules.game == DM_DROP_MERGE ? state->drop.biggest
                                                 : dm_state_max_rank(&task->rules, state);
    return task->options.target_rank && rank >= task->options.target_rank;
}

/* Turns the worker's evaluator, and its side of the cache, to a target or with 0 to the whole game.
 */
void dm_aim(dm_worker *worker, int target_rank);

/* Sets worker->stopped if a limit has been reached, and says when to check again. */
void dm_check_limits(dm_worker *worker);

/* What these moves are worth, `depth` further moves ahead, to a caller's function. */
void dm_sweep(dm_worker *worker, const dm_choices *choices, uint32_t moves, int depth,
              dm_estimate estimates[]);

/* Those of the moves whose luckiest line is the longest. */
uint32_t dm_longest_lasting(dm_worker *worker, const dm_choices *choices, uint32_t moves);

/* dm_search_init for memory that is all zeros, whose pages it leaves untouched. */
dm_status dm_search_init_zeroed(dm_search *search, size_t size, const dm_engine *engine);

/* Searches the worker's task until a limit ends it. */
void dm_deepen(dm_worker *worker, dm_hint *hint);

/* Before and after the search of a hint that has a level. Otherwise they do nothing. */
dm_status dm_limit_to_level(dm_task *task);
void dm_play_as_level(dm_worker *worker, dm_hint *hint);

/* dm_search_hint is begin and finish. Between the two, other threads may start to help: each
 * brings a search of its own, and returns once `search` has finished. */
dm_status dm_search_begin(dm_search *search, const dm_position *position,
                          const dm_search_options *options, bool prune);
void dm_search_help(const dm_task *task, dm_search *helper, int number);
dm_status dm_search_finish(dm_search *search, dm_hint *hint);

/* The evaluator's estimate of an afterstate, which for Drop Merge has `next` 0. */
dm_status dm_search_evaluate(dm_search *search, const dm_position *after,
                             const dm_search_options *options, float *value);

#endif
