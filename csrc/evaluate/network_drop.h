/* Drop Merge's trained evaluator: a network of one hidden layer, in integers.
 *
 * Each column picks a few rows of weights by its live tiles (see compact_drop.h) and its free
 * cells. The rows of all columns and one for the Discards add up to the hidden layer, so the order
 * of the columns cannot matter. Now only picks the output weights: one hidden layer thus serves
 * every tile that the deal may bring, and a drop changes only one column's share of it.
 *
 * The value is the doublings of the biggest tile that are still to come. */
#ifndef DM_NETWORK_DROP_H
#define DM_NETWORK_DROP_H

#include "../rules/drop.h"

/* Files store weights alone, so nothing in this file changes what a released weight means. */
enum {
    DM_HIDDEN = 128,        /* weights in a row */
    DM_HIDDEN_ONE = 512,    /* 1.0 in the hidden layer and the rows that add up to it */
    DM_OUTPUT_ONE = 4096,   /* 1.0 in the output weights */
    DM_BIAS_ONE = 1024,     /* 1.0 in the output's bias */
    DM_COLUMN_FEATURES = 6, /* rows for each column */
    DM_WINDOW_RANKS = 7,    /* neighbouring ranks that one feature sees at once */
    DM_KNOWN_DISCARDS = 16, /* the network tells 0 to 15 apart */
};

/* Where each table starts, counted in rows. */
typedef struct {
    int ranks; /* the network knows ranks below this, a few more than good play reaches */
    int by_top, by_top_two, by_count, by_lowest, by_highest, by_steps, by_discards;
    int outputs, biases, end;
} dm_drop_layout;

DM_INLINE dm_drop_layout dm_drop_layout_of(int columns, int rows) {
    int ranks = columns + rows + 7, spaces = rows + 1, windows = spaces << DM_WINDOW_RANKS;
    dm_drop_layout layout = {.ranks = ranks, .by_top = 0};
    layout.by_top_two = layout.by_top + ranks * spaces * ranks;
    layout.by_count = layout.by_top_two + ranks * ranks * ranks;
    layout.by_lowest = layout.by_count + ranks * spaces * spaces;
    layout.by_highest = layout.by_lowest + windows;
    layout.by_steps = layout.by_highest + windows;
    layout.by_discards = layout.by_steps + windows;
    layout.outputs = layout.by_discards + ranks * DM_KNOWN_DISCARDS;
    layout.biases = layout.outputs + ranks * ranks;
    layout.end = layout.biases + (ranks * ranks + DM_HIDDEN - 1) / DM_HIDDEN;
    return layout;
}

DM_INLINE uint32_t dm_weight_count_drop(int columns, int rows) {
    return (uint32_t)dm_drop_layout_of(columns, rows).end * DM_HIDDEN;
}

/* A bit for the rank of each live tile. With the height, it is all that matters of a column. */
DM_INLINE uint64_t dm_live_ranks(uint64_t stack) {
    uint64_t live = 0;
    for (int above = 0; dm_stack_top(stack) > above; stack >>= 8) {
        above = dm_stack_top(stack);
        live |= (uint64_t)1 << above;
    }
    return live;
}

/* The biggest as the network sees it. Past the ranks that it knows, it sees every tile halved as
 * often as it takes, and those that would vanish as a 2. */
DM_INLINE int dm_seen_biggest(const dm_drop_layout *layout, const dm_drop *drop) {
    return drop->biggest < layout->ranks ? drop->biggest : layout->ranks - 1;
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
    int top = live ? dm_lowest_bit(live) : 0, second = beneath ? dm_lowest_bit(beneath) : 0;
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

/* Which output weights and which bias value an afterstate. */
DM_INLINE int dm_output_index(const dm_drop_layout *layout, const dm_drop *after) {
    int biggest = dm_seen_biggest(layout, after), now = after->now - (after->biggest - biggest);
    return biggest * layout->ranks + (now < 1 ? 1 : now < layout->ranks ? now : layout->ranks - 1);
}

/* Bends the output above the 0 of a lost game, keeping its order. */
DM_INLINE float dm_bend_output(float output) {
    return output > 0 ? output + 0.5f : 0.5f / ((1 - output) * (1 - output));
}

/* What a move earns. A fifth of each doubling is paid on the way, as the tiles for it are dropped,
 * so that play has a purpose even when another doubling is out of reach. */
DM_INLINE float dm_drop_reward(const dm_drop *before, const dm_drop *after) {
    if (after->discards < before->discards)
        return 0;
    float share = 1 / (float)((int64_t)1 << (after->biggest - before->now));
    return 0.8f * (float)(after->biggest - before->biggest) + 0.1f * share;
}

/* Sums are unsigned, so that no file's weights can make them overflow. */
typedef struct {
    uint16_t units[DM_HIDDEN];
} dm_hidden;

DM_INLINE void dm_column_share(const dm_drop_layout *layout, const int16_t *weights,
                               const dm_drop *drop, int column, dm_hidden *restrict share) {
    int features[DM_COLUMN_FEATURES];
    const int16_t *rows[DM_COLUMN_FEATURES];
    dm_column_features(layout, drop, column, features);
    for (int i = 0; i < DM_COLUMN_FEATURES; i++)
        rows[i] = weights + features[i] * DM_HIDDEN;
    for (int unit = 0; unit < DM_HIDDEN; unit++)
        share->units[unit] = (uint16_t)(rows[0][unit] + rows[1][unit] + rows[2][unit] +
                                        rows[3][unit] + rows[4][unit] + rows[5][unit]);
}

/* The hidden layer of a board, and each column's share of it. */
DM_INLINE void dm_sum_hidden(const dm_drop_layout *layout, const int16_t *weights,
                             const dm_drop *drop, dm_hidden *restrict shares,
                             dm_hidden *restrict hidden) {
    dm_copy(hidden, weights + dm_discards_feature(layout, drop) * DM_HIDDEN, sizeof *hidden);
    for (int column = 0; column < drop->columns; column++) {
        dm_column_share(layout, weights, drop, column, &shares[column]);
        for (int unit = 0; unit < DM_HIDDEN; unit++)
            hidden->units[unit] = (uint16_t)(hidden->units[unit] + shares[column].units[unit]);
    }
}

/* The hidden layer after each legal move of a position. Next plays no part in them. */
DM_INLINE void dm_hidden_after_moves(const dm_drop_layout *layout, const int16_t *weights,
                                     const dm_drop *drop, dm_hidden *restrict hiddens) {
    dm_hidden shares[DM_DROP_MAX_SIDE], spare[DM_DROP_MAX_SIDE], before;
    dm_sum_hidden(layout, weights, drop, shares, &before);
    DM_EACH_BIT (move, dm_drop_legal(drop)) {
        dm_drop after = *drop;
        dm_drop_move(&after, move);
        if (after.biggest != drop->biggest) {
            dm_sum_hidden(layout, weights, &after, spare, &hiddens[move]);
            continue;
        }
        const uint16_t *leaving, *coming;
        if (move == drop->columns) {
            leaving = (const uint16_t *)weights + dm_discards_feature(layout, drop) * DM_HIDDEN;
            coming = (const uint16_t *)weights + dm_discards_feature(layout, &after) * DM_HIDDEN;
        } else {
            dm_column_share(layout, weights, &after, move, spare);
            leaving = shares[move].units;
            coming = spare->units;
        }
        for (int unit = 0; unit < DM_HIDDEN; unit++)
            hiddens[move].units[unit] =
                (uint16_t)(before.units[unit] - leaving[unit] + coming[unit]);
    }
}

/* The value of an afterstate, given its hidden layer: positive, or 0 if Now has nowhere to go. */
DM_INLINE float dm_network_drop(const dm_drop_layout *layout, const int16_t *weights,
                                const dm_drop *after, const dm_hidden *hidden) {
    if (after->discards == 0 && !dm_drop_legal(after))
        return 0;
    int output = dm_output_index(layout, after);
    const int16_t *row = weights + (layout->outputs + output) * DM_HIDDEN;
    uint32_t sum = 0;
    for (int unit = 0; unit < DM_HIDDEN; unit++) {
        int16_t activity = (int16_t)hidden->units[unit];
        activity = activity > 0 ? activity : 0;
        sum += (uint32_t)(activity * row[unit]);
    }
    float bias = (float)weights[layout->biases * DM_HIDDEN + output] / DM_BIAS_ONE;
    float value = dm_bend_output((float)(int32_t)sum / (DM_HIDDEN_ONE * DM_OUTPUT_ONE) + bias);

    /* Only a typed position has more Discards than the network knows. They are not free to waste.
     */
    const float spare_discard = 0.05f;
    int spare = after->discards - (DM_KNOWN_DISCARDS - 1);
    return spare > 0 ? value + spare_discard * (float)spare : value;
}

#endif
