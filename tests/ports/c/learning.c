/* The batch and the trainer, which are no part of the C library, for builds that have no Python.
 *
 * Usage: learning batch, which holds a batch to single games; or
 *        learning KIND COLUMNS ROWS NETWORK MOVES, which trains and prints a sum of the learner. */
#include "../../../csrc/batch/batch.h"
#include "../../../csrc/batch/observation.h"
#include "../../../csrc/train/train.h"
#include "check.h"

enum { GAMES = 70, ROWS = 2 * DM_BATCH_GROUP, STEPS = 60, WIDEST_ROW = 72 };

/* Zeroed, aligned, and long enough for any of a batch's arrays. */
typedef struct {
    _Alignas(DM_BATCH_GROUP) uint8_t bytes[ROWS * WIDEST_ROW + DM_BATCH_SLACK];
} array;

static dm_batch new_batch(const dm_engine *engine, dm_rules rules) {
    static array arrays[12];
    array *next = memset(arrays, 0, sizeof arrays);
    dm_batch batch = {.engine = engine, .rules = rules, .count = GAMES};
    uint8_t **bytes[] = {&batch.planes, &batch.masks, &batch.actions, &batch.terminated,
                         &batch.truncated};
    uint32_t **words[] = {&batch.seeds, &batch.origins, &batch.episodes,
                          &batch.draws, &batch.steps,   &batch.refusals};
    for (size_t i = 0; i < COUNT(bytes); i++)
        *bytes[i] = (void *)next++;
    for (size_t i = 0; i < COUNT(words); i++)
        *words[i] = (void *)next++;
    batch.scores = (void *)next;
    return batch;
}

static void a_batch_plays_as_single_games_do(fixture with, dm_rules rules) {
    static uint8_t observations[GAMES * WIDEST_ROW], everyone[GAMES];
    bool is_drop = rules.game == DM_DROP_MERGE;
    int size = rules.columns * rules.rows + (is_drop ? 3 : 0),
        moves = is_drop ? rules.columns + 1 : 4;
    dm_batch batch = new_batch(with.engine, rules);
    dm_game *games[GAMES];
    for (uint32_t i = 0; i < GAMES; i++) {
        games[i] = malloc(dm_game_size());
        batch.origins[i] = 482137 + i;
        OK(dm_game_start_with_rules(games[i], dm_game_size(), with.engine, &rules,
                                    batch.origins[i]));
    }
    dm_batch_restart(&batch, memset(everyone, 1, sizeof everyone), NULL);
    for (uint32_t step = 0; step < STEPS; step++) {
        int64_t actions[GAMES];
        double rewards[GAMES];
        for (uint32_t i = 0; i < GAMES; i++)
            actions[i] = dm_pick(dm_draw(i, DM_STREAM_RANDOM_PLAYER, step).a, moves);
        CHECK(dm_batch_step(&batch, actions, rewards, observations) != DM_BATCH_NO_SUCH_ACTION);
        for (int i = 0; i < GAMES; i++) {
            uint64_t score = view_of(games[i]).score;
            dm_game_play(games[i], dm_public_move(&rules, (int)actions[i]));
            dm_view view = view_of(games[i]);
            uint8_t expected[WIDEST_ROW];
            dm_observation_from_position(&rules, &view.position, expected);
            CHECK(!memcmp(observations + i * size, expected, (size_t)size));
            CHECK(rewards[i] == (double)(view.score - score));
            CHECK(batch.terminated[i] == !view.legal_moves);
            for (int move = 0; move < moves; move++)
                CHECK(batch.masks[i * moves + move] ==
                      (view.legal_moves >> dm_public_move(&rules, move) & 1));
        }
    }
    for (int i = 0; i < GAMES; i++)
        free(games[i]);
}

static void check_batches(fixture with) {
    for (size_t i = 0; i < COUNT(boards); i++)
        a_batch_plays_as_single_games_do(
            with, dm_standard_rules(boards[i].kind, boards[i].columns, boards[i].rows));
    dm_rules oblong = dm_standard_rules(DM_2048, 2, 7);
    oblong.fours = 35;
    a_batch_plays_as_single_games_do(with, oblong);
}

/* Learns early in a budget and then late in it, as the methods differ. */
static void train(fixture with, dm_rules rules, uint32_t network, uint64_t moves) {
    dm_evaluator_header header;
    OK(dm_evaluator_header_init(&header, &rules, network));
    size_t size = dm_learner_size(&header);
    uint32_t *learner = calloc(1, size);
    void *actor = calloc(1, dm_actor_size(&header));
    dm_play_stats stats = {0};
    dm_learner_init(&header, learner);
    dm_learn(with.engine, &header, learner, actor, 1, moves, 0.125f, &stats);
    dm_learn(with.engine, &header, learner, actor, 2, moves, 0.5f, &stats);
    unsigned long long sum = 0;
    for (size_t i = 0; i < size / sizeof *learner; i++)
        sum += learner[i];
    printf("%llu %llu\n", (unsigned long long)stats.games, sum);
    free(learner), free(actor);
}

int main(int argc, char **argv) {
    CHECK(argc == 2 || argc == 6);
    fixture with = set_up();
    if (argc == 2)
        check_batches(with);
    else
        train(with, dm_standard_rules(atoi(argv[1]), atoi(argv[2]), atoi(argv[3])),
              (uint32_t)atoi(argv[4]), (uint64_t)atoi(argv[5]));
    tear_down(with);
}
