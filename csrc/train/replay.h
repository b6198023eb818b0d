/* The latest samples of excess risk for one head, and the loss that is learnt from them. */
#ifndef DM_REPLAY_H
#define DM_REPLAY_H

#include "backpropagation.h"

enum { DM_REPLAY_SIZE = 8192 };

typedef struct {
    dm_picked_rows picked;
    float risk;
    bool has_sibling; /* the next sample is another move of the same position */
} dm_sample;

typedef struct {
    dm_sample samples[DM_REPLAY_SIZE];
    uint64_t added, replayed;
    float usual_error;
} dm_replay;

DM_INLINE dm_sample *dm_add_sample(dm_replay *replay, const dm_picked_rows *picked, float risk,
                                   bool is_sibling_of_last) {
    dm_sample *sample = &replay->samples[replay->added++ % DM_REPLAY_SIZE];
    *sample = (dm_sample){*picked, dm_within(risk, DM_LEAST_RISK / 10, 1), false};
    if (is_sibling_of_last && sample != replay->samples)
        sample[-1].has_sibling = true;
    return sample;
}

/* Each sample is to be drawn this many times, on average. */
DM_INLINE bool dm_replay_is_due(const dm_replay *replay, int replays) {
    return replay->added >= DM_REPLAY_SIZE / 4 &&
           replay->replayed + DM_BATCH <= (uint64_t)replays * replay->added;
}

/* The error in log odds, which tells small risks apart as well as large ones. Squared, it would
 * settle on a geometric mean, and each move of a line would lose some risk. Bent as here, it is the
 * gradient of a loss whose minimum is the plain mean. */
DM_INLINE float dm_risk_error(float log_odds, float estimate, float risk) {
    const float low = 0.3f * DM_LEAST_RISK, high = 0.02f; /* no closer to 0 and 1 matters */
    const float largest = 4, most_bend = 2.5f;
    float error =
        dm_log((estimate + low) * (1 - risk + high) / ((risk + low) * (1 - estimate + high)));
    float bend = dm_within((1 - 2 * estimate) * error, -most_bend, most_bend);
    if (dm_magnitude(bend) > 0.01f)
        error *= (1 - dm_exp(-bend)) / bend;
    /* Far out the error above is flat, and nothing else would bring an output back. */
    return dm_within(error, -largest, largest) + (float)((log_odds > 7) - (log_odds < -11));
}

/* Pushes each move of a position away from the best one, the harder the more that it would lose and
 * the nearer that their estimates are. On the exact table this halved what the chosen moves lost.
 */
DM_INLINE void dm_rank_siblings(const dm_sample *const samples[], const float estimates[],
                                int count, float errors[]) {
    const float weight = 7;
    int best = 0;
    for (int i = 1; i < count; i++)
        best = samples[i]->risk < samples[best]->risk ? i : best;
    for (int i = 0; i < count; i++) {
        float loss = samples[i]->risk - samples[best]->risk;
        float ratio = dm_within(estimates[best] / estimates[i], 0.001f, 1000);
        float odds = ratio * ratio * ratio * ratio;
        float push = loss > 0 ? weight / dm_inverse_root(loss) * odds / (1 + odds) : 0;
        errors[i] -= push;
        errors[best] += push;
    }
}

/* Draws a position's samples, and adds to the batch those that are worth a backward pass. */
DM_INLINE int dm_replay_position(dm_replay *replay, const dm_byte_row *rows, const dm_head *head,
                                 dm_training_batch *batch, dm_dice *dice) {
    enum { MOST_MOVES = 4 };
    const dm_sample *samples[MOST_MOVES];
    dm_activations hidden[MOST_MOVES];
    float estimates[MOST_MOVES], errors[MOST_MOVES];
    int held = replay->added < DM_REPLAY_SIZE ? (int)replay->added : DM_REPLAY_SIZE, count = 0;
    const dm_sample *sample = &replay->samples[dm_roll(dice, held)];
    do {
        dm_sum_rows(rows, &sample->picked, &hidden[count]);
        float log_odds = dm_apply_head(head, &hidden[count]);
        samples[count] = sample;
        estimates[count] = dm_logistic(log_odds);
        errors[count] = dm_risk_error(log_odds, estimates[count], sample->risk);
    } while (++count < MOST_MOVES && sample++->has_sibling);
    dm_rank_siblings(samples, estimates, count, errors);

    /* An error below the usual one is passed back as the usual one, and that much less often. */
    for (int i = 0; i < count; i++) {
        float size = dm_magnitude(errors[i]);
        float usual = replay->usual_error += (size - replay->usual_error) * 1e-4f;
        if (size < usual * dm_roll_share(dice) || batch->count == DM_BATCH)
            continue;
        batch->picked[batch->count] = &samples[i]->picked;
        batch->hidden[batch->count] = hidden[i];
        batch->errors[batch->count++] = size > usual ? errors[i] : errors[i] < 0 ? -usual : usual;
    }
    return count;
}

DM_OUT_OF_LINE void dm_fill_batch(dm_replay *replay, const dm_byte_row *rows, const dm_head *head,
                                  dm_training_batch *batch, dm_dice *dice) {
    batch->count = 0;
    for (int drawn = 0; drawn < DM_BATCH;)
        drawn += dm_replay_position(replay, rows, head, batch, dice);
    replay->replayed += DM_BATCH;
}

#endif
