/* What the network for 4x4 plays to learn. This inner loop is compiled once for each path. */
#ifndef DM_SELF_PLAY_4X4_H
#define DM_SELF_PLAY_4X4_H

#include "../paths/path.h"
#include "lines_4x4.h"
#include "trainer.h"

typedef void dm_play_4x4_function(dm_actor_4x4 *actor, uint64_t moves, float progress,
                                  dm_play_stats *stats);
dm_play_4x4_function DM_ON_EACH_PATH(dm_play_4x4);

DM_INLINE dm_row_table dm_rows_of(dm_learner_4x4 *learner) {
    return (dm_row_table){learner->network.rows, learner->rows, learner->row_squares,
                          &learner->recent, DM_ROWS_4X4};
}

/* One move, with a sample for each move that an endgame holds, and no lookahead. Returns whether
 * the game goes on. The teacher's games show perfect play, and the learner's where it strays from
 * that. */
static bool play_taught_move(dm_actor_4x4 *actor, dm_taught_game *game, bool is_teachers) {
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
    bool had_block = dm_has_block(&game->board);
    game->board = afters[risks[chosen] > risks[best] + worst_mistake ? best : chosen];
    if (!had_block && dm_has_block(&game->board))
        dm_add_to_pool(&actor->new_blocks, &game->board);
    dm_spawn_at_random(sampler, &game->board, &actor->dice);
    return risks[best] < hopeless && stretch_of(&game->board) == game->stretch;
}

/* Of all that play with six walls gives away, most goes in the fifteen moves after the sixth is
 * made. Those still belong to the stretch before, so half of the last head's games play them. */
static dm_board start_of_taught_game(dm_actor_4x4 *actor, int head, int number) {
    bool is_from_new_block =
        head == dm_head_number(DM_BLOCK_WALLS) && number % 4 < 2 && actor->new_blocks.added;
    return is_from_new_block ? dm_draw_from_pool(&actor->new_blocks, &actor->dice)
                             : start_of_stretch(actor, head);
}

static void play_taught_games(dm_actor_4x4 *actor, int head) {
    for (int number = 0; number < DM_TAUGHT_GAMES; number++) {
        dm_taught_game *game = &actor->taught_games[head][number];
        /* A new game waits a while, so that the games spread over the stretch. */
        if (!game->stretch && !dm_roll(&actor->dice, 40)) {
            game->board = start_of_taught_game(actor, head, number);
            dm_spawn_at_random(&actor->sampler, &game->board, &actor->dice);
            game->stretch = stretch_of(&game->board);
        }
        if (game->stretch && !play_taught_move(actor, game, number % 2))
            game->stretch = 0;
    }
}

static void play_whole_game(dm_actor_4x4 *actor, int move_count, dm_play_stats *stats) {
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

static void learn_from_replays(dm_actor_4x4 *actor) {
    const int replays = 3; /* then making a sample and learning from it take about as long */
    dm_learner_4x4 *learner = actor->sampler.learner;
    const dm_row_table rows = dm_rows_of(learner);
    for (int head = 0; head < DM_HEADS_4X4; head++) {
        dm_replay *replay = &actor->sampler.replays[head];
        dm_head *rounded = &learner->network.heads[head];
        while (dm_replay_is_due(replay, replays)) {
            dm_fill_batch(replay, rows.rounded, rounded, &actor->batch, &actor->dice);
            dm_descend(&rows, &learner->heads[head], rounded, &actor->batch, DM_RUNS + 1,
                       actor->sampler.rate_scale, &actor->dice);
        }
    }
}

/* A move here is one sample. */
void DM_ON_PATH(dm_play_4x4)(dm_actor_4x4 *actor, uint64_t moves, float progress,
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
