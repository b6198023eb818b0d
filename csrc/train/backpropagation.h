/* Gradient descent for the network of layers.h.
 *
 * The forward pass is the hint's own, on the rounded weights, so what is learnt is what is played.
 * A head is small and in every sample: it has floats, and takes one step of Adam (Kingma and Ba
 * 2015) for each batch. A row is in few samples: it has 16-bit weights, whose high bytes are the
 * rounded ones, and takes a step at once, scaled by the size of its own recent gradients. */
#ifndef DM_BACKPROPAGATION_H
#define DM_BACKPROPAGATION_H

#include "../evaluate/layers.h"
#include "../powers.h"
#include "dice.h"

enum {
    DM_BATCH = 256,
    DM_FINE_ONE = DM_ROW_ONE << 8,
    /* A head's parameters: the weights by first unit, the biases, the output's weights and bias. */
    DM_BIASES = DM_WIDTH * DM_HEAD_WIDTH,
    DM_OUTPUT_WEIGHTS = DM_BIASES + DM_HEAD_WIDTH,
    DM_OUTPUT_BIAS = DM_OUTPUT_WEIGHTS + DM_HEAD_WIDTH,
    DM_HEAD_PARAMETERS = DM_OUTPUT_BIAS + 16,
};

/* Three times these rates learn faster in the first minute, and then stall in their own noise. */
#define DM_ROW_RATE 0.0006f
#define DM_HEAD_RATE 0.0002f

typedef struct {
    int16_t weights[DM_WIDTH];
} dm_fine_row;

typedef struct {
    float parameters[DM_HEAD_PARAMETERS], means[DM_HEAD_PARAMETERS], squares[DM_HEAD_PARAMETERS];
    float by_second_unit[DM_HEAD_WIDTH][DM_WIDTH]; /* the weights again, for the backward pass */
} dm_fine_head;

/* Sums over the recent samples: their count, and their squared gradients. */
typedef struct {
    float samples, squares;
} dm_recent;

/* The rows as training sees them. */
typedef struct {
    dm_byte_row *rounded;
    dm_fine_row *fine;
    float *squares; /* of each row's recent gradients */
    dm_recent *recent;
    int count;
} dm_row_table;

/* Samples that have been through the forward pass, and what the backward pass works in. */
typedef struct {
    int count;
    const dm_picked_rows *picked[DM_BATCH];
    dm_activations hidden[DM_BATCH];
    float errors[DM_BATCH]; /* the gradient of the loss at each output */
    float second_errors[DM_BATCH][DM_HEAD_WIDTH];
    float gradient[DM_HEAD_PARAMETERS];
} dm_training_batch;

DM_INLINE int16_t dm_rounded(float number) {
    return (int16_t)(int32_t)(number + (number < 0 ? -0.5f : 0.5f));
}

DM_INLINE void dm_round_row(const dm_fine_row *restrict fine, dm_byte_row *restrict row) {
    for (int i = 0; i < DM_WIDTH / 2; i++) {
        uint16_t low = (uint16_t)fine->weights[i], high = (uint16_t)fine->weights[i + DM_WIDTH / 2];
        row->words[i] = (uint16_t)((low >> 8 | (high & 0xFF00)) ^ DM_ROW_ZERO * 0x0101);
    }
}

DM_OUT_OF_LINE void dm_round_head(dm_fine_head *fine, dm_head *head) {
    const float *parameters = fine->parameters;
    for (int first = 0; first < DM_WIDTH; first++)
        for (int unit = 0; unit < DM_HEAD_WIDTH; unit++) {
            float weight = parameters[first * DM_HEAD_WIDTH + unit];
            head->weights[first / 2][unit][first % 2] = dm_rounded(weight * (float)DM_WEIGHT_ONE);
            fine->by_second_unit[unit][first] = weight;
        }
    for (int unit = 0; unit < DM_HEAD_WIDTH; unit++) {
        head->biases[unit] = dm_rounded(parameters[DM_BIASES + unit] * (float)DM_WEIGHT_ONE);
        head->output_weights[unit] =
            dm_rounded(parameters[DM_OUTPUT_WEIGHTS + unit] * (float)DM_WEIGHT_ONE);
    }
    head->output_bias = dm_rounded(parameters[DM_OUTPUT_BIAS] * (float)DM_WEIGHT_ONE);
}

DM_OUT_OF_LINE void dm_start_rows(const dm_row_table *rows) {
    const int spread = DM_FINE_ONE / 12, half_a_rounded_step = 128;
    dm_dice dice = {0, 0};
    for (int row = 0; row < rows->count; row++) {
        for (int unit = 0; unit < DM_WIDTH; unit++)
            rows->fine[row].weights[unit] =
                (int16_t)(dm_roll(&dice, 2 * spread + 1) - spread + half_a_rounded_step);
        dm_round_row(&rows->fine[row], &rows->rounded[row]);
        rows->squares[row] = 100; /* so that the first steps are short */
    }
}

/* All heads start alike, so that at first they ask the same of the rows. */
DM_OUT_OF_LINE void dm_start_head(dm_fine_head *fine, dm_head *head, float first_guess) {
    const float spread = dm_inverse_root((float)DM_WIDTH / 6.0f); /* He et al. 2015 */
    dm_dice dice = {1, 0};
    for (int i = 0; i < DM_BIASES; i++)
        fine->parameters[i] = (2 * dm_roll_share(&dice) - 1) * spread;
    for (int unit = 0; unit < DM_HEAD_WIDTH; unit++) {
        fine->parameters[DM_BIASES + unit] = 0.1f;
        fine->parameters[DM_OUTPUT_WEIGHTS + unit] = unit % 2 ? 0.25f : -0.25f;
    }
    fine->parameters[DM_OUTPUT_BIAS] = first_guess;
    for (int i = 0; i < DM_HEAD_PARAMETERS; i++)
        fine->squares[i] = 10; /* likewise */
    dm_round_head(fine, head);
}

DM_INLINE void dm_add_scaled(float *restrict sums, const float *restrict terms, float scale,
                             int count) {
    DM_KEEP_LOOP
    for (int i = 0; i < count; i++)
        sums[i] += scale * terms[i];
}

DM_OUT_OF_LINE void dm_find_head_gradient(const dm_fine_head *head, dm_training_batch *batch) {
    float *gradient = batch->gradient;
    dm_fill(gradient, 0, sizeof batch->gradient);
    for (int sample = 0; sample < batch->count; sample++) {
        const dm_activations *hidden = &batch->hidden[sample];
        float error = batch->errors[sample], *errors = batch->second_errors[sample];
        for (int unit = 0; unit < DM_HEAD_WIDTH; unit++) {
            float output_weight = head->parameters[DM_OUTPUT_WEIGHTS + unit];
            errors[unit] = (hidden->second[unit] ? error : 0) * output_weight;
            gradient[DM_BIASES + unit] += errors[unit];
            gradient[DM_OUTPUT_WEIGHTS + unit] +=
                error * (float)hidden->second[unit] / (float)DM_SECOND_ONE;
        }
        gradient[DM_OUTPUT_BIAS] += error;
        for (int start = 0; start < DM_WIDTH; start += 128)
            for (uint64_t left = dm_active_pairs(&hidden->first[start]); left; left &= left - 1)
                for (int i = 0, first = start + 2 * dm_lowest_bit_of_64(left); i < 2; i++)
                    dm_add_scaled(&gradient[(first + i) * DM_HEAD_WIDTH], errors,
                                  (float)hidden->first[first + i] / (float)DM_ROW_ONE,
                                  DM_HEAD_WIDTH);
    }
}

DM_OUT_OF_LINE void dm_step_head(dm_fine_head *restrict head, const float *restrict gradient,
                                 float rate) {
    const float largest = 7.9f, decay = 0.01f; /* 8 would not fit 16 bits */
    for (int i = 0; i < DM_HEAD_PARAMETERS; i++) {
        /* The small terms keep an idle unit's sums off the slow, denormal numbers. */
        head->means[i] = 0.9f * head->means[i] + 0.1f * gradient[i] + 1e-20f;
        head->squares[i] = 0.998f * head->squares[i] + 0.002f * gradient[i] * gradient[i] + 1e-9f;
        float step =
            head->means[i] * dm_inverse_root(head->squares[i]) + decay * head->parameters[i];
        head->parameters[i] = dm_within(head->parameters[i] - rate * step, -largest, largest);
    }
}

/* The way down for one sample's rows, with a length of DM_FINE_ONE. Returns the gradient's squared
 * length, or 0 if there is none. */
DM_INLINE float dm_find_descent(const dm_fine_head *head, const dm_activations *hidden,
                                const float second_errors[], int16_t descent[DM_WIDTH]) {
    enum { SUMS = 16 };
    float gradient[DM_WIDTH] = {0}, sums[SUMS] = {0}, square = 0;
    for (int unit = 0; unit < DM_HEAD_WIDTH; unit++)
        if (hidden->second[unit])
            dm_add_scaled(gradient, head->by_second_unit[unit], second_errors[unit], DM_WIDTH);
    for (int unit = 0; unit < DM_WIDTH; unit++)
        gradient[unit] *= (float)(hidden->first[unit] > 0);
    for (int start = 0; start < DM_WIDTH; start += SUMS) {
        DM_KEEP_LOOP
        for (int i = 0; i < SUMS; i++)
            sums[i] += gradient[start + i] * gradient[start + i];
    }
    for (int i = 0; i < SUMS; i++)
        square += sums[i];
    if (square < 1e-20f)
        return 0;
    float scale = -DM_FINE_ONE * dm_inverse_root(square);
    for (int unit = 0; unit < DM_WIDTH; unit++)
        descent[unit] = (int16_t)(int32_t)(gradient[unit] * scale);
    return square;
}

/* `length` is in the units of a fine weight, and at most DM_FINE_ONE / 4. */
DM_INLINE void dm_step_row(dm_fine_row *restrict row, const int16_t *restrict descent, int length) {
    const int16_t largest = INT16_MAX - DM_FINE_ONE / 4, share = (int16_t)(2 * length);
    for (int unit = 0; unit < DM_WIDTH; unit++) {
        /* Compilers know this rounded product as one instruction. */
        int16_t step = (int16_t)(((descent[unit] * share >> 14) + 1) >> 1);
        int16_t weight = (int16_t)(row->weights[unit] + step);
        weight = weight < largest ? weight : largest;
        row->weights[unit] = weight > -largest ? weight : (int16_t)-largest;
    }
}

/* Picked rows from number `first_busy` on are in most samples, and learn at a fifth of the rate. */
DM_OUT_OF_LINE void dm_step_rows(const dm_row_table *rows, const dm_fine_head *head,
                                 const dm_training_batch *batch, int first_busy, float rate,
                                 dm_dice *dice) {
    /* A shorter step would be rounded away, so it is made this long, and taken that much less
     * often. */
    const float shortest = 16;
    const float rarest = 1e-4f; /* a row that is met less often steps no further for it */
    dm_recent *recent = rows->recent;
    /* This is the length of Adam's step, were every row updated once for each batch. */
    float batches = recent->samples / (float)DM_BATCH;
    float reach = rate * (float)DM_FINE_ONE / dm_inverse_root((float)DM_WIDTH * batches);
    for (int sample = 0; sample < batch->count; sample++) {
        const dm_picked_rows *picked = batch->picked[sample];
        int16_t descent[DM_WIDTH];
        float square =
            dm_find_descent(head, &batch->hidden[sample], batch->second_errors[sample], descent);
        float bar = shortest * dm_roll_share(dice);
        recent->squares += square;
        for (int i = 0; square > 0 && i < picked->count; i++) {
            int row = picked->rows[i];
            rows->squares[row] += square;
            float usual = rows->squares[row] + rarest * recent->squares;
            float length = (i < first_busy ? 1 : 0.2f) * reach * dm_inverse_root(usual / square);
            if (length < bar)
                continue;
            dm_step_row(&rows->fine[row], descent,
                        (int)dm_within(length, shortest, DM_FINE_ONE / 4));
            dm_round_row(&rows->fine[row], &rows->rounded[row]);
        }
    }
}

/* "Recent" is about the last million samples. */
DM_INLINE void dm_count_batch(const dm_row_table *rows) {
    const float window = 1 << 20, kept = 15.0f / 16;
    dm_recent *recent = rows->recent;
    recent->samples += (float)DM_BATCH;
    if (recent->samples < window)
        return;
    *recent = (dm_recent){kept * recent->samples, kept * recent->squares};
    for (int row = 0; row < rows->count; row++)
        rows->squares[row] = kept * rows->squares[row] + 1e-9f;
}

/* A row with smaller recent gradients than this is its first noise and little more. As zeros it
 * takes no room in a file. */
DM_INLINE void dm_drop_idle_rows(dm_byte_row *rows, const float *squares, int count, float least) {
    for (int row = 0; row < count; row++)
        if (squares[row] < least)
            dm_fill(&rows[row], DM_ROW_ZERO, sizeof *rows);
}

/* One step for the batch. `rate_scale` falls from 1 to 0 over a training. */
DM_INLINE void dm_descend(const dm_row_table *rows, dm_fine_head *fine, dm_head *head,
                          dm_training_batch *batch, int first_busy, float rate_scale,
                          dm_dice *dice) {
    dm_count_batch(rows);
    dm_find_head_gradient(fine, batch);
    dm_step_rows(rows, fine, batch, first_busy, DM_ROW_RATE * rate_scale, dice);
    dm_step_head(fine, batch->gradient, DM_HEAD_RATE * rate_scale);
    dm_round_head(fine, head);
}

#endif
