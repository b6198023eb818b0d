/* The one interface between the search and whatever values its afterstates.
 *
 * A new kind of evaluator is a .c file in this folder that defines a dm_architecture named
 * DM_ON_PATH(dm_NAME_architecture). Give it a line in architectures.h, and include it in
 * paths/avx2_evaluators.c. All kinds share that file, so their static names must differ. */
#ifndef DM_EVALUATION_H
#define DM_EVALUATION_H

#include "../rules/hash.h"
#include "evaluator.h"

enum { DM_MARGIN_DEPTHS = 8, DM_MEMOS = 1 << 12, DM_SCRATCH_SIZE = 4096 };

/* An evaluator in lent memory. */
struct dm_evaluator {
    uint32_t tag;
    int architecture; /* its place in architectures.h */
    dm_evaluator_header header;
    uint8_t padding[36]; /* so that weights start on a cache line if the memory does */
    int16_t weights[];
};

_Static_assert(offsetof(dm_evaluator, weights) == 64, "the padding must fill a cache line");

/* A position's moves, in the rules' numbering. */
typedef struct dm_choices {
    uint32_t legal;
    float rewards[DM_MAX_MOVES]; /* what a move adds to the value of its afterstate */
    dm_state afters[DM_MAX_MOVES];
} dm_choices;

/* How far below the best a move's estimate may be, and the move still be searched. */
typedef struct {
    float absolute, share_of_best; /* the two add up */
} dm_margin;

/* As an absolute margin: every move is searched, and none is estimated first. */
#define DM_NO_MARGIN 1e30f

typedef struct dm_evaluation dm_evaluation;

/* What an evaluator tells the search about itself, at the start of each hint. */
typedef struct {
    const char *unit;

    /* Estimates the afterstate of each legal move, into values[move]. A lost game is worth 0, and
     * nothing is worth less. An estimate depends on its afterstate alone. */
    void (*evaluate)(dm_evaluation *evaluation, const dm_choices *choices, float values[]);

    /* The nodes that a default hint may spend, given the values of its best two moves so far. */
    uint64_t (*effort)(const dm_evaluation *evaluation, float best, float second);

    /* The rest may be left as it is found: no rewards, no margins, and rare spawns cut short. */

    bool counts_points;                                                /* a move adds its points */
    float (*drop_reward)(const dm_drop *before, const dm_drop *after); /* or adds this */

    /* A shortcut for the last move of Drop Merge's lines, which is most of a search. For each deal
     * from rank 1 to `count`, it raises best[rank - 1] from 0 to the best move's reward plus
     * estimate. The deal does not change where Now can go, so each board need be made only once. */
    void (*last_drops)(dm_evaluation *evaluation, const dm_drop *after, int count, float best[]);

    dm_margin root_margin;
    dm_margin margins[DM_MARGIN_DEPTHS]; /* by the moves left, from 2; the last serves for more */
    bool reconsiders; /* a skipped move is searched after all, if the others have fallen near it */

    int rare_spawn_cut;         /* the moves by which a line is shorter after a rare spawn */
    bool skips_last_rare_spawn; /* unless the spawn fills the board, and so may end the game */

    /* An evaluator that knows chances sets one or both of the next two for a hint with a target. */

    /* Its estimates are chances, 1 where the target stands, and it has no rewards. The search then
     * begins it again with no target whenever it must choose between equal chances. */
    bool estimates_chances;

    /* The chance of the target after a move of the root, given what the search found. */
    float (*chance_of)(dm_evaluation *evaluation, const dm_state *after, dm_estimate searched);

    /* Chances this near the best, p, cannot be told from it. The share is of p(1 - p). */
    dm_margin tie_margin;
} dm_valuation;

typedef struct {
    uint64_t key;
    float value;
} dm_memo;

/* An evaluator at work on one hint, on one thread. */
struct dm_evaluation {
    const dm_engine *engine;
    const dm_rules *rules;
    const dm_search_options *options; /* options->evaluator is NULL for a compact one */
    const dm_state *root;
    int target_rank;  /* 0 while the whole game is played for */
    dm_status status; /* only a caller's function can fail */
    dm_valuation valuation;
    uint64_t memo_salt; /* new for each hint, which forgets the last one without clearing */
    _Alignas(8) unsigned char scratch[DM_SCRATCH_SIZE]; /* the evaluator's own; zeroed for a hint */
    dm_memo memos[DM_MEMOS];
};

typedef struct dm_architecture {
    /* Fills in evaluation->valuation, which may depend on the root and the options. */
    void (*begin)(dm_evaluation *evaluation);

    /* The 16-bit weights in a file for these rules, or 0 if there can be no such file. */
    uint32_t (*weight_count)(const dm_rules *rules);

    uint32_t byte_pairs; /* how many of those, from the first, each hold two weights of a byte */

    bool knows_chances; /* of reaching a tile */
} dm_architecture;

#define DM_DECLARE_ARCHITECTURE(name, game, network)                                               \
    extern const dm_architecture DM_ON_EACH_PATH(dm_##name##_architecture);
DM_ARCHITECTURES(DM_DECLARE_ARCHITECTURE)

/* A NULL evaluator is the game's compact one. */
DM_INLINE const dm_architecture *dm_architecture_of(const dm_path *path, const dm_rules *rules,
                                                    const dm_evaluator *evaluator) {
    int compact =
        rules->game == DM_2048 ? DM_ARCHITECTURE_compact_2048 : DM_ARCHITECTURE_compact_drop;
    return path->architectures[evaluator ? evaluator->architecture : compact];
}

DM_INLINE void dm_set_margins(dm_valuation *valuation, dm_margin margin) {
    valuation->root_margin = margin;
    for (int depth = 0; depth < DM_MARGIN_DEPTHS; depth++)
        valuation->margins[depth] = margin;
}

/* Most estimates in a search were made before in it. A memo holds one if its key matches. */
DM_INLINE uint64_t dm_memo_key(const dm_evaluation *evaluation, uint64_t hash) {
    return hash ^ evaluation->memo_salt;
}

DM_INLINE dm_memo *dm_memo_for(dm_evaluation *evaluation, uint64_t key) {
    return &evaluation->memos[key / (UINT64_MAX / DM_MEMOS + 1)];
}

#endif
