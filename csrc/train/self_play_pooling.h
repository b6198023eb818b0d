/* The pooling network's self-play, compiled once for each path.
 *
 * Each afterstate is moved toward the mean, over every deal, of its best move's value. One hidden
 * layer serves all deals, so this whole expectation costs little more than one sample, and has none
 * of its noise. Traces on top of it learn more slowly.
 *
 * A chance is trained only in games that play for its tile. Trained on other play it drifts far too
 * high, as the moves that it overrates are then never tried. */
#ifndef DM_SELF_PLAY_POOLING_H
#define DM_SELF_PLAY_POOLING_H

#include "../paths/path.h"
#include "starts_drop.h"
#include "trainer.h"
#include "updates_pooling.h"

enum { DM_POOLING_GAMES = 16 }; /* played in turn, so that successive updates differ */

typedef struct {
    dm_drop after; /* all zero before the first game, which is then over */
    uint64_t score;
    int careless_moves, blunders; /* so many in a thousand of these first moves are random */
    int target;                   /* the rank that it plays for, or 0 for the points */
    bool counts;                  /* for the learning curve */
} dm_aimed_practice;

typedef struct {
    dm_pooling_learner learner;
    const dm_rules *rules;
    dm_aimed_practice *games;
    dm_play_stats *stats;
    dm_dice dice;
} dm_pooling_run;

typedef void dm_pooling_player(dm_pooling_run *run, uint64_t moves);
dm_pooling_player DM_ON_EACH_PATH(dm_play_pooling);

/* What one more move shows of an afterstate, by each measure. */
typedef struct {
    float means[DM_MEASURES];
    int best_moves[DM_MEASURES]; /* for the Next that was dealt */
} dm_outlook;

/* Looks a move ahead from an afterstate that has one, and learns from that. */
DM_OUT_OF_LINE dm_outlook dm_study(dm_pooling_learner *learner, const dm_drop *after, int target,
                                   int next) {
    const dm_pooling_network *network = &learner->network;
    int deals = dm_highest_deal(after), measures = target ? DM_MEASURES : 1;
    uint32_t legal = dm_drop_legal(after);
    float best[DM_MEASURES][DM_DEAL_RANKS] = {{0}}, values[DM_DEAL_RANKS] = {0};
    dm_outlook outlook = {{0, 0}, {dm_lowest_bit(legal), dm_lowest_bit(legal)}};
    _Alignas(64) dm_pool pool;
    dm_pool_columns(network, after, &pool);
    DM_EACH_BIT (move, legal) {
        dm_drop moved = *after;
        _Alignas(64) dm_units activity;
        float rewards[DM_MEASURES] = {(float)(int64_t)dm_drop_move(&moved, move), 0};
        dm_activate_move(network, &pool, move, &moved, &activity);
        for (int measure = 0; measure < measures; measure++) {
            dm_pooling_values(network, &moved, &activity, measure == DM_CHANCE ? target : 0, deals,
                              values);
            bool is_best = values[next - 1] + rewards[measure] > best[measure][next - 1];
            outlook.best_moves[measure] = is_best ? move : outlook.best_moves[measure];
            dm_keep_best(best[measure], values, rewards[measure], deals);
        }
    }
    for (int measure = 0; measure < measures; measure++) {
        for (int rank = 1; rank <= deals; rank++)
            outlook.means[measure] += (float)dm_lots_of_rank(after, rank) * best[measure][rank - 1];
        outlook.means[measure] /= (float)dm_deal_lots(after->biggest);
    }
    dm_move_toward(learner, after, &pool, target, outlook.means);
    return outlook;
}

/* Any tile that the network knows, but mostly a near one. */
DM_INLINE int dm_roll_target(dm_pooling_run *run, const dm_drop *drop) {
    int gaps = run->learner.network.layout.ranks - 1;
    return drop->biggest + 1 + dm_roll(&run->dice, 1 + dm_roll(&run->dice, gaps));
}

/* Good play visits few of the positions that people ask about, so half of the games start
 * otherwise. They are short, and take far less than half of the moves. */
DM_OUT_OF_LINE dm_aimed_practice dm_start_aimed_practice(dm_pooling_run *run) {
    const int careless = 25, jumbled = 25, other_discards = 3, aimed = 70; /* in a hundred */
    const dm_rules *rules = run->rules;
    dm_dice *dice = &run->dice;
    dm_aimed_practice game = {.after = dm_drop_opening(rules, 0)};
    game.after.now = dm_roll_deal(dice, &game.after);
    game.after.next = 0;
    int kind = dm_roll(dice, 100);
    if (kind < careless) {
        game.blunders = dm_roll(dice, 4) ? 1 + dm_roll(dice, 1 + dm_roll(dice, 1000)) : 1000;
        int life = rules->columns * rules->rows * 2400 / (game.blunders + 150);
        game.careless_moves = 1 + dm_roll(dice, life);
    } else if (kind < careless + jumbled) {
        dm_random_board(dice, run->learner.network.layout.ranks, &game.after);
    } else if (kind < careless + jumbled + other_discards) {
        game.after.discards = (uint8_t)dm_roll(dice, DM_KNOWN_DISCARDS);
    } else {
        game.counts = true;
    }
    if (dm_roll(dice, 100) < aimed) {
        game.target = dm_roll_target(run, &game.after);
        game.counts = false;
    }
    return game;
}

DM_INLINE int dm_roll_move(dm_dice *dice, uint32_t moves) {
    return dm_nth_bit(moves, dm_roll(dice, dm_count_bits(moves)));
}

/* Careless players mostly keep their Discards. */
DM_INLINE int dm_roll_blunder(dm_dice *dice, const dm_drop *drop) {
    uint32_t legal = dm_drop_legal(drop), drops = legal & ~(1u << drop->columns);
    return dm_roll_move(dice, drops && dm_roll(dice, 4) ? drops : legal);
}

/* A hint values every move, so now and then one that was not played is studied too. */
DM_INLINE void dm_study_other_move(dm_pooling_run *run, const dm_aimed_practice *game, int played) {
    dm_drop other = game->after;
    uint32_t moves = dm_drop_legal(&other) & ~(1u << played);
    if (!moves)
        return;
    dm_drop_move(&other, dm_roll_move(&run->dice, moves));
    if (dm_drop_legal(&other))
        dm_study(&run->learner, &other, other.biggest < game->target ? game->target : 0, 1);
}

DM_INLINE void dm_practise_aimed(dm_pooling_run *run, dm_aimed_practice *game) {
    const int moves_per_target = 128, moves_per_other_move = 16;
    const float settled = 0.01f;
    dm_drop *drop = &game->after;
    dm_dice *dice = &run->dice;
    if (!dm_drop_legal(drop))
        *game = dm_start_aimed_practice(run);
    if (game->target && (game->target <= drop->biggest || !dm_roll(dice, moves_per_target)))
        game->target = dm_roll_target(run, drop);

    int next = dm_roll_deal(dice, drop);
    dm_outlook outlook = dm_study(&run->learner, drop, game->target, next);
    float chance = outlook.means[DM_CHANCE];
    bool is_open = chance > settled && chance < 1 - settled;
    int move = outlook.best_moves[is_open ? DM_CHANCE : DM_POINTS];
    if (game->careless_moves > 0 && dm_roll(dice, 1000) < game->blunders)
        move = dm_roll_blunder(dice, drop);
    game->careless_moves -= game->careless_moves > 0;

    drop->next = (uint8_t)next;
    if (!dm_roll(dice, moves_per_other_move))
        dm_study_other_move(run, game, move);
    /* Little is left to learn about a settled tile, so the game turns toward one that is open. */
    if (game->target && !is_open && dm_roll(dice, 2))
        game->target += chance > 0.5f ? 1 : -(game->target > drop->biggest + 1);
    game->score += dm_drop_move(drop, move);
    if (game->counts && !dm_drop_legal(drop)) {
        dm_count_game(run->stats, game->score, drop->biggest);
    }
}

void DM_ON_PATH(dm_play_pooling)(dm_pooling_run *run, uint64_t moves) {
    for (uint64_t move = 0; move < moves; move++)
        dm_practise_aimed(run, &run->games[move % DM_POOLING_GAMES]);
    run->stats->moves += moves;
}

#endif
