/* What the network for 4x4 plays to learn. This inner loop is compiled once for each path. */
#ifndef DM_SELF_PLAY_4X4_H
#define DM_SELF_PLAY_4X4_H

#include "../paths/path.h"
#include "starts_4x4.h"
#include "trace.h"
#include "trainer.h"

/* The kinds of line that are played side by side for each head. */
typedef enum {
    DM_STRETCH_LINE, /* best play through one stretch, which gives the next its starts */
    DM_CHAIN_LINE,   /* from two equal walls until they have merged */
    DM_RISKY_LINE,  /* a short way from a stretch, with each spawn as likely as its share of risk */
    DM_SPOILT_LINE, /* from a spoilt board, as good play never makes a mess */
} dm_line_kind;

enum {
    DM_STRETCH_LINES = 24,
    DM_CHAIN_LINES = 7,
    DM_RISKY_LINES = 14,
    DM_LINES = DM_STRETCH_LINES + DM_CHAIN_LINES + DM_RISKY_LINES + 3,
    DM_MOVES_A_TURN = 8,
    DM_TAUGHT_GAMES = 512, /* so many that a replay holds every place of the stretch */
};

typedef struct {
    dm_line_kind kind;
    int moves_left; /* 0 for a line that has yet to start */
    dm_board after, sibling;
    bool has_sibling;     /* another move of the same position is to be sampled too */
    dm_board restarts[2]; /* of a stretch: the last two boards noted on the way */
    uint64_t stretch;
    dm_risk_trace trace;
} dm_line;

typedef struct {
    dm_board board;
    uint64_t stretch; /* 0 between games */
} dm_taught_game;

/* One thread's games in progress. */
typedef struct {
    dm_sampler sampler;
    dm_dice dice;
    dm_line lines[DM_HEADS_4X4][DM_LINES];
    dm_board_pool stretch_starts[DM_MOST_WALLS + 1], chain_starts[DM_HEADS_4X4];
    dm_taught_game taught_games[DM_HEADS_4X4][DM_TAUGHT_GAMES];
    dm_board whole_game; /* for the learning curve alone */
    uint64_t whole_game_score, turn;
    dm_lookahead ahead;
    dm_training_batch batch;
} dm_neural_actor;

typedef void dm_play_neural_function(dm_neural_actor *actor, uint64_t moves, float progress,
                                     dm_play_stats *stats);
dm_play_neural_function DM_ON_EACH_PATH(dm_play_neural);

DM_INLINE dm_row_table dm_rows_of(dm_neural_learner *learner) {
    return (dm_row_table){learner->network.rows, learner->rows, learner->row_squares,
                          &learner->recent, DM_ROWS_4X4};
}

static uint64_t stretch_of(const dm_board *board) {
    return dm_progress_of(dm_board_total(4, board)).stretch;
}

static dm_board start_of_stretch(dm_neural_actor *actor, int head) {
    /* Of the first head's stretches, those with more walls are the commoner and the riskier. */
    static const uint8_t few_walls[] = {0, 1, 1, 2, 2, 2, 3, 3, 3, 3};
    dm_dice *dice = &actor->dice;
    int walls = head ? head + 3 : few_walls[dm_roll(dice, sizeof few_walls)];
    walls += walls == DM_BLOCK_WALLS && dm_roll(dice, 25) == 0;
    /* Early on, play reaches many walls only by luck, and in no formation. */
    const dm_board_pool *pool = &actor->stretch_starts[walls];
    float rate_scale = actor->sampler.rate_scale;
    float share_built = dm_within(20 * (rate_scale - 0.9f), 0.01f, 1);
    dm_board board = !walls || !pool->added || dm_roll_share(dice) < share_built
                         ? dm_built_formation(&actor->sampler, walls, dice)
                         : dm_draw_from_pool(pool, dice);
    dm_revalue_walls(&board, dice);
    return board;
}

static void start_line(dm_neural_actor *actor, int head, int number) {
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
static const dm_rated_moves *draw_spawn(dm_neural_actor *actor, bool by_risk, float *share) {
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
static void note_stretch_board(dm_neural_actor *actor, int head, dm_line *line, bool had_chain,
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

static void play_line(dm_neural_actor *actor, int head, dm_line *line) {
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

/* One move, with a sample for each move that an endgame holds, and no lookahead. Returns whether
 * the game goes on. The teacher's games show perfect play, and the learner's where it strays from
 * that. */
static bool play_taught_move(dm_neural_actor *actor, dm_taught_game *game, bool is_teachers) {
    const float hopeless = 0.9f, worst_mistake = 0.25f;
    dm_sampler *sampler = &actor->sampler;
    dm_board afters[DM_DIRECTIONS];
    float risks[DM_DIRECTIONS], costs[DM_DIRECTIONS];
    uint32_t legal = dm_board_moves(sampler->shuffles, 4, &game->board, afters, NULL);
    if (!legal)
        return false;
    int chosen = dm_lowest_bit(legal), best = chosen;
    bool at_random = !dm_roll(&actor->dice, 20), has_sample = false;
    DM_EACH_BIT (move, legal) {
        float exact = dm_ask_teacher(sampler, &afters[move]), noise = dm_roll_share(&actor->dice);
        float estimate = exact >= 0 && is_teachers
                             ? exact
                             : dm_logistic(dm_rate_afterstate(sampler, &afters[move]));
        if (exact >= 0) {
            dm_picked_rows picked;
            int walls = dm_features_4x4(sampler->layouts, &afters[move], &picked).walls;
            dm_add_sample(&sampler->replays[dm_head_number(walls)], &picked, exact, has_sample);
            has_sample = true;
        }
        risks[move] = exact >= 0 ? exact : estimate;
        costs[move] = at_random ? noise : is_teachers ? estimate * (1 + noise) : estimate;
        chosen = costs[move] < costs[chosen] ? move : chosen;
        best = risks[move] < risks[best] ? move : best;
    }
    game->board = afters[risks[chosen] > risks[best] + worst_mistake ? best : chosen];
    dm_spawn_at_random(sampler, &game->board, &actor->dice);
    return risks[best] < hopeless && stretch_of(&game->board) == game->stretch;
}

static void play_taught_games(dm_neural_actor *actor, int head) {
    for (int number = 0; number < DM_TAUGHT_GAMES; number++) {
        dm_taught_game *game = &actor->taught_games[head][number];
        /* A new game waits a while, so that the games spread over the stretch. */
        if (!game->stretch && !dm_roll(&actor->dice, 40)) {
            game->board = start_of_stretch(actor, head);
            dm_spawn_at_random(&actor->sampler, &game->board, &actor->dice);
            game->stretch = stretch_of(&game->board);
        }
        if (game->stretch && !play_taught_move(actor, game, number % 2))
            game->stretch = 0;
    }
}

static void play_lines(dm_neural_actor *actor, int head) {
    for (int number = 0; number < DM_LINES; number++)
        for (int move = 0; move < DM_MOVES_A_TURN; move++) {
            if (!actor->lines[head][number].moves_left)
                start_line(actor, head, number);
            play_line(actor, head, &actor->lines[head][number]);
        }
}

static void play_whole_game(dm_neural_actor *actor, int move_count, dm_play_stats *stats) {
    dm_board *board = &actor->whole_game;
    for (; move_count; move_count--) {
        dm_rated_moves moves;
        dm_rate_moves(&actor->sampler, board, NULL, &moves);
        uint64_t points = 0;
        if (moves.legal) {
            dm_board_move(actor->sampler.shuffles, 4, board, moves.best, board, &points);
        } else {
            if (actor->whole_game_score)
                dm_count_game(stats, actor->whole_game_score,
                              dm_highest_bit(dm_board_ranks(4, board)));
            *board = (dm_board){{0}};
            actor->whole_game_score = 0;
            dm_spawn_at_random(&actor->sampler, board, &actor->dice);
        }
        actor->whole_game_score += points;
        dm_spawn_at_random(&actor->sampler, board, &actor->dice);
    }
}

static uint64_t samples_made(const dm_sampler *sampler) {
    uint64_t count = 0;
    for (int head = 0; head < DM_HEADS_4X4; head++)
        count += sampler->replays[head].added;
    return count;
}

static void learn_from_replays(dm_neural_actor *actor) {
    dm_neural_learner *learner = actor->sampler.learner;
    const dm_row_table rows = dm_rows_of(learner);
    for (int head = 0; head < DM_HEADS_4X4; head++) {
        dm_replay *replay = &actor->sampler.replays[head];
        dm_head *rounded = &learner->network.heads[head];
        while (dm_replay_is_due(replay)) {
            dm_fill_batch(replay, rows.rounded, rounded, &actor->batch, &actor->dice);
            dm_descend(&rows, &learner->heads[head], rounded, &actor->batch, DM_RUNS + 1,
                       actor->sampler.rate_scale, &actor->dice);
        }
    }
}

/* A move here is one sample. */
void DM_ON_PATH(dm_play_neural)(dm_neural_actor *actor, uint64_t moves, float progress,
                                dm_play_stats *stats) {
    /* Each head plays lines in turn. A sample from an endgame costs a quarter as much and has no
     * noise, so each also plays taught games, and at first little else. */
    static const uint8_t heads[] = {0, 1, 2, 0, 1, 0, 2, 3, 0};
    static const uint8_t taught_heads[] = {1, 2, 3, 0, 2, 3, 1, 2, 3};
    bool has_teacher = actor->sampler.endgames[DM_SIX_TO_512].layer_count;
    int taught_rounds = !has_teacher ? 0 : progress < 0.02f ? 6 : 1;
    uint64_t before = samples_made(&actor->sampler);
    while (samples_made(&actor->sampler) - before < moves) {
        uint64_t turn = actor->turn++;
        play_lines(actor, heads[turn % sizeof heads]);
        for (int round = 0; round < taught_rounds; round++)
            play_taught_games(actor, taught_heads[(turn + (uint64_t)round) % sizeof taught_heads]);
        play_whole_game(actor, DM_LINES * DM_MOVES_A_TURN / 2, stats);
        learn_from_replays(actor);
    }
    stats->moves += samples_made(&actor->sampler) - before;
}

#endif
