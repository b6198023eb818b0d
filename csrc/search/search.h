/* The state of a search, and the calls that let several threads share one. */
#ifndef DM_SEARCH_H
#define DM_SEARCH_H

#include "../evaluate/evaluator.h"
#include "../evaluate/network_2048.h"
#include "cache.h"

enum {
    DM_MAX_DEPTH = 64,
    DM_MEMOS = 1 << 12,
    DM_MAX_OUTCOMES = 2 * DM_MAX_CELLS, /* Drop Merge has at most one for each rank */
};

/* As a margin: every move is searched. */
#define DM_NO_MARGIN 1e30f

/* One hint's question. Threads only read it. */
typedef struct {
    const dm_engine *engine;
    dm_hint_options options;
    dm_state root;
    int variant;
    bool prune;      /* off, every line is searched to the full depth */
    bool by_default; /* no limit was given, so the search chooses its own effort */
    dm_cache cache;
    uint64_t *finished; /* set when the first thread has its answer */
} dm_task;

/* An estimate that the evaluator has made. */
typedef struct {
    uint64_t key;
    float value;
} dm_memo;

/* What each thread has for itself. */
typedef struct dm_worker {
    dm_task task;
    int number; /* 0 for the thread whose answer counts */
    bool stopped;
    uint64_t nodes, node_limit, next_check;
    dm_code_book books[DM_CODE_BOOKS];
    uint64_t memo_salt; /* new for each task, whose evaluator may be another */
    dm_memo memos[DM_MEMOS];
} dm_worker;

struct dm_search {
    uint32_t tag;
    const dm_engine *engine;
    uint64_t hint_count, finished;
    size_t capacity; /* in entries */
    dm_worker worker;
    dm_entry entries[];
};

/* What an afterstate is worth, and the chance that the game ends in the lines searched. */
typedef struct {
    float value, risk;
} dm_estimate;

/* A position's moves, in the rules' numbering. */
typedef struct {
    uint32_t legal;
    float rewards[DM_MAX_MOVES]; /* what a move adds to the value of its afterstate */
    dm_state afters[DM_MAX_MOVES];
} dm_choices;

/* One way that chance can go on from an afterstate. */
typedef struct {
    uint8_t cell, rank;
    uint8_t lots;     /* its odds against the others */
    uint8_t unlikely; /* the moves by which the cut-off shortens its line */
} dm_outcome;

/* dm_search_hint is begin and finish. Between the two, other threads may start to help: each
 * brings a search of its own, and returns once `search` has finished. */
dm_status dm_search_begin(dm_search *search, const dm_position *position,
                          const dm_hint_options *options, bool prune);
void dm_search_help(const dm_task *task, dm_search *helper, int number);
void dm_search_finish(dm_search *search, dm_hint *hint);

/* The evaluator's estimate of an afterstate, which for Drop Merge has `next` 0. */
dm_status dm_search_evaluate(dm_search *search, const dm_position *after,
                             const dm_evaluator *evaluator, float *value);

#endif
