/* The arithmetic of a small neural network, all in integers, so that every processor agrees.
 *
 * Each feature of a board picks a *row* of weights. The rows' sum, rectified, is the first hidden
 * layer. A *head* takes that through a second rectified layer to one output, which is log odds. */
#ifndef DM_LAYERS_H
#define DM_LAYERS_H

#include "../vector.h"

enum {
    DM_WIDTH = 256,     /* units in the first layer; half as many lost twice as much */
    DM_HEAD_WIDTH = 32, /* in the second */
    DM_MAX_ROWS = 36,   /* that one board picks */

    /* How 1 is written in a row and the first layer, in a head's weights, and in the second layer.
     */
    DM_ROW_ONE = 64,
    DM_WEIGHT_ONE = 4096,
    DM_SECOND_ONE = 256,
    DM_ROW_ZERO = 128, /* is added to each weight of a row, so that it fits an unsigned byte */
};

/* The output is the log odds of a risk. This much is left to the safest boards, so that theirs are
 * finite. */
#define DM_LEAST_RISK 0.001f

/* Reading the rows from memory is most of the cost, so a weight is one byte. Word i holds unit i in
 * its low byte, and unit i + DM_WIDTH / 2 in its high byte. */
typedef struct {
    uint16_t words[DM_WIDTH / 2];
} dm_byte_row;

typedef struct {
    int16_t weights[DM_WIDTH / 2][DM_HEAD_WIDTH][2]; /* from two first units to a second one */
    int16_t biases[DM_HEAD_WIDTH];
    int16_t output_weights[DM_HEAD_WIDTH];
    int16_t output_bias;
    int16_t unused[DM_HEAD_WIDTH - 1]; /* so that the next head starts on a cache line */
} dm_head;

typedef struct {
    uint16_t rows[DM_MAX_ROWS];
    int count;
} dm_picked_rows;

/* The hidden layers for one board, which training needs as well as the output. */
typedef struct {
    int16_t first[DM_WIDTH];
    int32_t second[DM_HEAD_WIDTH];
} dm_activations;

DM_INLINE void dm_sum_rows(const dm_byte_row *rows, const dm_picked_rows *picked,
                           dm_activations *hidden) {
    /* Eight sums stay in the registers of every processor. */
    enum { PLANES = 4, WORDS = DM_LANES / 2, HALF = DM_WIDTH / 2 };
    uint16_t word_sums[HALF], high_sums[HALF];
    for (int start = 0; start < HALF; start += PLANES * WORDS) {
        dm_plane words[PLANES], highs[PLANES];
        DM_UNROLL
        for (int plane = 0; plane < PLANES; plane++)
            words[plane] = highs[plane] = dm_splat_plane(0);
        for (int i = 0; i < picked->count; i++) {
            DM_UNROLL
            for (int plane = 0; plane < PLANES; plane++) {
                dm_plane row = dm_load_plane(&rows[picked->rows[i]].words[start + plane * WORDS]);
                words[plane] = dm_add_shorts(words[plane], row);
                highs[plane] = dm_add_shorts(highs[plane], dm_high_bytes(row));
            }
        }
        DM_UNROLL
        for (int plane = 0; plane < PLANES; plane++) {
            dm_store_plane(&word_sums[start + plane * WORDS], words[plane]);
            dm_store_plane(&high_sums[start + plane * WORDS], highs[plane]);
        }
    }
    /* The sum of the low bytes is what the high bytes leave of the sum of the words. */
    const int zero = DM_ROW_ZERO * picked->count;
    for (int i = 0; i < HALF; i++) {
        int16_t low = (int16_t)(word_sums[i] - (high_sums[i] << 8) - zero);
        int16_t high = (int16_t)(high_sums[i] - zero);
        hidden->first[i] = low > 0 ? low : 0;
        hidden->first[i + HALF] = high > 0 ? high : 0;
    }
}

/* A bit for each of the next 64 pairs of units that is not all 0. */
DM_INLINE uint64_t dm_active_pairs(const int16_t *units) {
    uint64_t idle = 0;
    DM_UNROLL
    for (int pair = 0; pair < 64; pair += DM_LANES) {
        dm_ints parts[DM_PARTS];
        DM_EACH_PART (part)
            parts[part] = dm_at_most(dm_load_plane(units + 2 * (pair + part * DM_PART_LANES)), 0);
        idle |= (uint64_t)dm_lane_bits(dm_narrow(parts)) << pair;
    }
    return ~idle;
}

/* Fills in the second layer, and returns the output. Four units in five of the first layer are 0,
 * and are passed over. Sums wrap, so that no file's weights can overflow them. */
DM_INLINE float dm_apply_head(const dm_head *head, dm_activations *hidden) {
    enum { PLANES = DM_HEAD_WIDTH / DM_PART_LANES };
    dm_ints sums[PLANES];
    DM_UNROLL
    for (int plane = 0; plane < PLANES; plane++)
        sums[plane] = dm_splat_ints(0);
    for (int start = 0; start < DM_WIDTH / 2; start += 64)
        for (uint64_t left = dm_active_pairs(&hidden->first[2 * start]); left; left &= left - 1) {
            int pair = start + dm_lowest_bit_of_64(left);
            uint32_t both;
            dm_copy(&both, &hidden->first[2 * pair], sizeof both);
            DM_UNROLL
            for (int plane = 0; plane < PLANES; plane++) {
                dm_plane weights = dm_load_plane(head->weights[pair][plane * DM_PART_LANES]);
                sums[plane] =
                    dm_add_ints(sums[plane], dm_pair_products(dm_splat_ints(both), weights));
            }
        }
    uint32_t totals[DM_HEAD_WIDTH], output = (uint32_t)(head->output_bias * DM_SECOND_ONE);
    DM_UNROLL
    for (int plane = 0; plane < PLANES; plane++)
        dm_store_plane(&totals[plane * DM_PART_LANES], sums[plane]);
    DM_KEEP_LOOP
    for (int unit = 0; unit < DM_HEAD_WIDTH; unit++) {
        int32_t sum = (int32_t)(totals[unit] + (uint32_t)(head->biases[unit] * DM_ROW_ONE));
        uint32_t second =
            (uint32_t)(sum > 0 ? sum : 0) / (DM_ROW_ONE * DM_WEIGHT_ONE / DM_SECOND_ONE);
        hidden->second[unit] = (int32_t)second;
        uint32_t weight = (uint32_t)head->output_weights[unit];
        output += second * weight;
    }
    return (float)(int32_t)output / (DM_SECOND_ONE * DM_WEIGHT_ONE);
}

#endif
