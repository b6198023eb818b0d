/* Passes what a line of play finds back to its earlier samples, as TD(λ) does.
 *
 * The best of several estimates is too hopeful, by about 8% a move here. Learnt one move at a time,
 * a lasting weakness would be forgotten within a dozen moves. So when a move's own lookahead shows
 * its estimate to have been off, the samples that rested on that estimate are corrected too. */
#ifndef DM_TRACE_H
#define DM_TRACE_H

#include "replay.h"

enum { DM_TRACE_LENGTH = 16 };

#define DM_LAMBDA 0.8f

typedef struct {
    int length;
    float estimate; /* of the afterstate that the line has reached */
    dm_sample *samples[DM_TRACE_LENGTH];
    float shares[DM_TRACE_LENGTH]; /* of each sample's odds that rest on that estimate */
} dm_risk_trace;

DM_INLINE float dm_odds_of(float risk) {
    return risk / (1.01f - risk);
}

/* `sample` is for the afterstate that the line has reached. */
DM_INLINE void dm_extend_trace(dm_risk_trace *trace, dm_sample *sample) {
    for (int i = 0; i < trace->length && i < DM_TRACE_LENGTH; i++) {
        float factor = dm_within(dm_odds_of(sample->risk) / dm_odds_of(trace->estimate), 0.125f, 8);
        float risk = trace->samples[i]->risk, raised = risk * (1 + trace->shares[i] * (factor - 1));
        trace->samples[i]->risk = raised / (raised + 1 - risk);
    }
    int at = trace->length++ % DM_TRACE_LENGTH;
    trace->samples[at] = sample;
    trace->shares[at] = 1;
}

/* The line goes on by its best move. `share` is that move's part in the last sample, over the odds
 * with which it was drawn. */
DM_INLINE void dm_advance_trace(dm_risk_trace *trace, float estimate, float share) {
    trace->estimate = estimate;
    for (int i = 0; i < DM_TRACE_LENGTH; i++)
        trace->shares[i] *= DM_LAMBDA * dm_within(share, 0, 1);
}

#endif
