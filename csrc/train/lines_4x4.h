/* The lines of play from which the network for 4x4 learns by its own lookahead. */
#ifndef DM_LINES_4X4_H
#define DM_LINES_4X4_H

#include "actor_4x4.h"

static void start_line(dm_actor_4x4 *actor, int head, int number) {
    dm_line *line = &actor->lines[head][number];
    const dm_board_pool *chains = &actor->chain_starts[head];
    dm_board from_stretch = actor->lines[head][dm_roll(&actor->dice, DM_STRETCH_LINES)].after;
    if (number < DM_STRETCH_LINES) {
        dm_board start = start_of_stretch(actor, head);
        *line = (dm_line){DM_STRETCH_LINE, DM_STRETCH, .after = start, .restarts = {start, start},
                          .stretch = stretch_of(&start)};
    } else if (number < DM_STRETCH_LINES + DM_CHAIN_LINES && chains->added) {
        *line = (dm_line){DM_CHAIN_LINE, 48, .after = dm_draw_from_pool(chains, &actor->dice)};
    } else if (number < DM_STRETCH_LINES + DM_CHAIN_LINES + DM_RISKY_LINES) {
        *line = (dm_line){DM_RISKY_LINE, 20, .after = from_stretch};
    } else {
        dm_spoil(&actor->sampler, &from_stretch, &actor->dice);
        *line = (dm_line){DM_SPOILT_LINE, 48, .after = from_stretch};
    }
}

/* Returns the position, and in `share` its part in the lookahead over the odds of drawing it. */
static const dm_rated_moves *draw_spawn(dm_actor_4x4 *actor, bool by_risk, float *share) {
    const dm_lookahead *ahead = &actor->ahead;
    float sums[DM_MOST_SPAWNS], sum = 0;
    for (int i = 0; i < ahead->count; i++) {
        const dm_rated_moves *moves = &ahead->positions[i];
        sums[i] = sum += ahead->odds[i] * (!by_risk ? 1 : moves->legal ? moves->risk : 0);
    }
    float drawn = sum * dm_roll_share(&actor->dice);
    int i = 0;
    while (i < ahead->count - 1 && sums[i] <= drawn)
        i++;
    float risk = ahead->positions[i].risk;
    float whole = ahead->risk > ahead->sample->risk ? ahead->risk : ahead->sample->risk;
    *share = (by_risk ? sum : risk) * (1.001f - risk) / (whole * (1.001f - whole));
    return &ahead->positions[i];
}

/* Returns the move to play. Search must know the other moves too, so one of them, mostly the second
 * best, is sampled as well: the nearer to the best, the more often. Some lines explore it. */
static int choose_move(dm_dice *dice, dm_line *line, const dm_rated_moves *moves) {
    uint32_t others = moves->legal & ~(1u << moves->best);
    if (!others)
        return moves->best;
    int other = dm_nth_bit(others, dm_roll(dice, dm_count_bits(others)));
    DM_EACH_BIT (move, dm_roll(dice, 3) ? others : 0)
        other = moves->log_odds[move] < moves->log_odds[other] ? move : other;
    float gap = moves->log_odds[other] - moves->log_odds[moves->best];
    float exploration = line->kind == DM_CHAIN_LINE   ? 0.1f / (1 + gap)
                        : line->kind == DM_RISKY_LINE ? 0.25f / (1 + gap * gap)
                                                      : 0;
    bool explores = dm_roll_share(dice) < exploration;
    line->has_sibling = explores || dm_roll_share(dice) < 1 / (1 + gap / 2);
    line->sibling = moves->afters[explores ? moves->best : other];
    return explores ? other : moves->best;
}

/* Keeps the boards that other lines start from, and ends the line with its stretch. */
static void note_stretch_board(dm_actor_4x4 *actor, int head, dm_line *line, bool had_chain,
                               float risk) {
    const float sound = 0.3f;
    const int moves_between_restarts = 32;
    if (risk < sound && dm_unmerged_walls(&line->after) &&
        (!had_chain || !dm_roll(&actor->dice, 16)))
        dm_add_to_pool(&actor->chain_starts[head], &line->after);
    if (risk < sound && line->moves_left % moves_between_restarts == 0) {
        line->restarts[1] = line->restarts[0];
        line->restarts[0] = line->after;
    }
    dm_progress now = dm_progress_of(dm_board_total(4, &line->after));
    if (now.stretch == line->stretch)
        return;
    if (dm_roll_share(&actor->dice) > 2 * risk)
        dm_add_to_pool(&actor->stretch_starts[now.walls], &line->after);
    line->moves_left = 0;
}

static void play_line(dm_actor_4x4 *actor, int head, dm_line *line) {
    const float hopeless = 0.9f;
    dm_sampler *sampler = &actor->sampler;
    if (line->has_sibling)
        dm_look_ahead(sampler, &line->sibling, false, &actor->ahead);
    dm_look_ahead(sampler, &line->after, line->has_sibling, &actor->ahead);
    dm_extend_trace(&line->trace, actor->ahead.sample);
    line->has_sibling = false;

    float share;
    const dm_rated_moves *moves = draw_spawn(actor, line->kind == DM_RISKY_LINE, &share);
    if (!moves->legal) {
        /* A lost stretch mostly goes back a little, so that its hard end is played often enough. */
        bool retries = line->kind == DM_STRETCH_LINE && dm_roll(&actor->dice, 4);
        line->moves_left = retries ? DM_STRETCH : 0;
        line->after = retries ? line->restarts[0] = line->restarts[1] : line->after;
        line->trace.length = 0;
        return;
    }
    bool had_chain = dm_unmerged_walls(&line->after);
    int move = choose_move(&actor->dice, line, moves);
    line->after = moves->afters[move];
    line->moves_left--;
    dm_advance_trace(&line->trace, moves->risk, share);
    if (move != moves->best || actor->ahead.is_taught)
        line->trace.length = 0;
    if (line->kind == DM_STRETCH_LINE)
        note_stretch_board(actor, head, line, had_chain, moves->risk);
    else if (moves->risk > hopeless)
        line->moves_left = 0;
    else if (line->kind == DM_CHAIN_LINE && line->moves_left > 6 &&
             !dm_unmerged_walls(&line->after))
        line->moves_left = 6;
}

static void play_lines(dm_actor_4x4 *actor, int head) {
    for (int number = 0; number < DM_LINES; number++)
        for (int move = 0; move < DM_MOVES_A_TURN; move++) {
            if (!actor->lines[head][number].moves_left)
                start_line(actor, head, number);
            play_line(actor, head, &actor->lines[head][number]);
        }
}

#endif
