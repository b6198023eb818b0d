/* What the evaluators of 2048's tuned boards share. */
#ifndef DM_TUNED_H
#define DM_TUNED_H

#include "evaluation.h"

typedef void dm_evaluate_function(dm_evaluation *, const dm_choices *, float[]);

/* From an inline `name(size, evaluation, choices, values)`, defines `name_for(size)`, which gives
 * the copy for that size. Choosing as a hint begins is faster than choosing at each node. */
#define DM_SPECIALISE(name)                                                                        \
    DM_TUNED_SIZES(DM_SPECIALISED_COPY, name)                                                      \
    static dm_evaluate_function *name##_for(int size) {                                            \
        switch (size) {                                                                            \
            DM_TUNED_SIZES(DM_SPECIALISED_CASE, name)                                              \
        default:                                                                                   \
            dm_impossible();                                                                       \
        }                                                                                          \
    }
#define DM_SPECIALISED_COPY(size, name)                                                            \
    static void name##_##size(dm_evaluation *evaluation, const dm_choices *choices,                \
                              float values[]) {                                                    \
        name(size, evaluation, choices, values);                                                   \
    }
#define DM_SPECIALISED_CASE(size, name)                                                            \
    case size:                                                                                     \
        return name##_##size;

/* Fills in the values that have a memo, and each move's key. Returns the legal moves that have
 * none. */
DM_INLINE uint32_t dm_recall_boards(dm_evaluation *evaluation, int size, const dm_choices *choices,
                                    uint64_t keys[DM_DIRECTIONS], float values[]) {
    uint32_t unknown = 0;
    /* Looking up a refused move too costs less than a loop whose length cannot be guessed. */
    DM_UNROLL
    for (int move = 0; move < DM_DIRECTIONS; move++) {
        uint64_t hash = dm_board_fingerprint(size, &choices->afters[move].board) * DM_GOLDEN_STEP;
        keys[move] = dm_memo_key(evaluation, hash);
        const dm_memo *memo = dm_memo_for(evaluation, keys[move]);
        values[move] = memo->value;
        unknown |= (uint32_t)(memo->key != keys[move]) << move;
    }
    return unknown & choices->legal;
}

#endif
