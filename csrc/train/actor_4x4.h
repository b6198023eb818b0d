/* One thread's share of the training for 4x4: its games in progress, and where they start. */
#ifndef DM_ACTOR_4X4_H
#define DM_ACTOR_4X4_H

#include "starts_4x4.h"
#include "trace.h"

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

typedef struct {
    dm_sampler sampler;
    dm_dice dice;
    dm_line lines[DM_HEADS_4X4][DM_LINES];
    dm_board_pool stretch_starts[DM_MOST_WALLS + 1], chain_starts[DM_HEADS_4X4];
    dm_board_pool new_blocks; /* afterstates whose move made the sixth wall */
    dm_taught_game taught_games[DM_HEADS_4X4][DM_TAUGHT_GAMES];
    dm_board whole_game; /* for the learning curve alone */
    uint64_t whole_game_score, turn;
    dm_lookahead ahead;
    dm_training_batch batch;
} dm_actor_4x4;

static uint64_t stretch_of(const dm_board *board) {
    return dm_progress_of(dm_board_total(4, board)).stretch;
}

static dm_board start_of_stretch(dm_actor_4x4 *actor, int head) {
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

#endif
