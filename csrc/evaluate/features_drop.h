/* What Drop Merge's network sees of a board, and where its weights lie. The evaluator, in integers,
 * and the learner, in floats, both build on this.
 *
 * Each column picks a few rows of weights by its live tiles (see compact_drop.h) and its free
 * cells. The rows of all columns and one for the Discards add up to the hidden layer, so the order
 * of the columns cannot matter. Now only picks the output weights: one hidden layer thus serves
 * every tile that the deal may bring, and a drop changes only one column's share of it.
 *
 * The value is the doublings of the biggest tile that are still to come. Files store weights
 * alone, so nothing here changes what a released weight means. */
#ifndef DM_FEATURES_DROP_H
#define DM_FEATURES_DROP_H

#include "../rules/drop.h"

enum {
    DM_HIDDEN = 128,        /* weights in a row */
    DM_COLUMN_FEATURES = 6, /* rows for each column */
    DM_WINDOW_RANKS = 7,    /* neighbouring ranks that one feature sees at once */
    DM_KNOWN_DISCARDS = 16, /* the network tells 0 to 15 apart */
    DM_DEAL_RANKS = 40,     /* room for each rank that can be dealt, in whole vectors */
};

/* Where each table starts, counted in rows. */
typedef struct {
    int ranks; /* the network knows ranks below this, a few more than good play reaches */
    int by_top, by_top_two, by_count, by_lowest, by_highest, by_steps, by_discards;
    int outputs, biases, end;
} dm_drop_layout;

DM_INLINE dm_drop_layout dm_drop_layout_of(int columns, int rows) {
    int ranks = columns + rows + 8, spaces = rows + 1, windows = spaces << DM_WINDOW_RANKS;
    dm_drop_layout layout = {.ranks = ranks, .by_top = 0};
    layout.by_top_two = layout.by_top + ranks * spaces * ranks;
    layout.by_count = layout.by_top_two + ranks * ranks * ranks;
    layout.by_lowest = layout.by_count + ranks * spaces * spaces;
    layout.by_highest = layout.by_lowest + windows;
    layout.by_steps = layout.by_highest + windows;
    layout.by_discards = layout.by_steps + windows;
    layout.outputs = layout.by_discards + ranks * DM_KNOWN_DISCARDS;
    layout.biases = layout.outputs + ranks;
    layout.end = layout.biases + (ranks * ranks + DM_HIDDEN - 1) / DM_HIDDEN;
    return layout;
}

DM_INLINE uint32_t dm_weight_count_drop(int columns, int rows) {
    return (uint32_t)dm_drop_layout_of(columns, rows).end * DM_HIDDEN;
}

/* A bit for the rank of each live tile. With the height, it is all that matters of a column. */
DM_INLINE uint64_t dm_live_ranks(uint64_t stack) {
    uint64_t live = 0, rising = 1;
    DM_UNROLL
    for (int level = 0, above = 0; level < DM_DROP_MAX_SIDE; level++, stack >>= 8) {
        rising &= (uint64_t)(dm_stack_top(stack) > above);
        above = dm_stack_top(stack);
        live |= rising << above;
    }
    return live;
}

/* The biggest as the network sees it. Past the ranks that it knows, it sees every tile halved as
 * often as it takes, and those that would vanish as a 2. */
DM_INLINE int dm_seen_biggest(const dm_drop_layout *layout, const dm_drop *drop) {
    return drop->biggest < layout->ranks ? drop->biggest : layout->ranks - 1;
}

/* A tile in the hand as the network sees it: which output weights and which bias it picks. */
DM_INLINE int dm_seen_rank(const dm_drop_layout *layout, const dm_drop *drop, int rank) {
    int halved = rank - (drop->biggest - dm_seen_biggest(layout, drop));
    return halved < 1 ? 1 : halved < layout->ranks ? halved : layout->ranks - 1;
}

/* Where a board's biases start, counted in weights. */
DM_INLINE int dm_first_bias(const dm_drop_layout *layout, const dm_drop *drop) {
    return layout->biases * DM_HIDDEN + dm_seen_biggest(layout, drop) * layout->ranks;
}

DM_INLINE void dm_column_features(const dm_drop_layout *layout, const dm_drop *drop, int column,
                                  int features[DM_COLUMN_FEATURES]) {
    const uint32_t window = (1u << DM_WINDOW_RANKS) - 1;
    int ranks = layout->ranks, spaces = drop->rows + 1, biggest = dm_seen_biggest(layout, drop);
    int halvings = drop->biggest - biggest;
    uint64_t exact = dm_live_ranks(drop->stacks[column]);
    bool vanishing = exact & (((uint64_t)2 << halvings) - 1);
    uint32_t live = ((uint32_t)(exact >> halvings) & ~1u) | (uint32_t)vanishing << 1;
    uint32_t beneath = live & (live - 1);
    int top = dm_lowest_bit(live | !live), second = dm_lowest_bit(beneath | !beneath);
    int space = drop->rows - dm_stack_height(drop->stacks[column]);
    int windows = space << DM_WINDOW_RANKS;

    features[0] = layout->by_top + (biggest * spaces + space) * ranks + top;
    features[1] = layout->by_top_two + (biggest * ranks + top) * ranks + second;
    features[2] = layout->by_count + (biggest * spaces + space) * spaces + dm_count_bits(live);
    features[3] = layout->by_lowest + windows + (int)(live >> 1 & window);
    features[4] = layout->by_highest + windows + (int)(live << DM_WINDOW_RANKS >> (biggest + 1));
    features[5] = layout->by_steps + windows + (int)(live >> (top + 1) & window);
}

DM_INLINE int dm_discards_feature(const dm_drop_layout *layout, const dm_drop *drop) {
    int discards = drop->discards < DM_KNOWN_DISCARDS ? drop->discards : DM_KNOWN_DISCARDS - 1;
    return layout->by_discards + dm_seen_biggest(layout, drop) * DM_KNOWN_DISCARDS + discards;
}

/* Bends the output above the 0 of a lost game, keeping its order. */
DM_INLINE float dm_bend_output(float output) {
    float above = output > 0 ? output : 0, below = above - output;
    return above + 0.5f / ((1 + below) * (1 + below));
}

/* What a move earns. About a fifth of a doubling is paid on the way, as its tiles are dropped,
 * so that play has a purpose even when another doubling is out of reach. */
DM_INLINE float dm_drop_reward(const dm_drop *before, const dm_drop *after) {
    const float per_doubling = 0.8f, per_share_of_biggest = 0.1f;
    if (after->discards < before->discards)
        return 0;
    float share = 1 / (float)((int64_t)1 << (after->biggest - before->now));
    return per_doubling * (float)(after->biggest - before->biggest) + per_share_of_biggest * share;
}

#endif
