/* One search on 1, 2 and 8 threads gives the same values. The public header starts no threads, so
 * this uses the calls that the Python package does. It is built with ThreadSanitizer.
 *
 * Usage: threads KIND COLUMNS ROWS DEPTH compact|FILE */
#include "../../../csrc/search/search.h"
#include "check.h"

#include <pthread.h>

enum { MOST_THREADS = 8, POSITIONS = 3, MOVES_BETWEEN = 8 };

typedef struct {
    pthread_t thread;
    dm_search *search;
    const dm_task *task;
    int number;
} helper;

static void *help(void *argument) {
    helper *self = argument;
    dm_search_help(self->task, self->search, self->number);
    return NULL;
}

/* Returns the nodes that the helpers searched. */
static uint64_t hint_on_threads(fixture with, const dm_search_options *options, helper helpers[],
                                int threads, dm_hint *hint) {
    dm_view view = view_of(with.game);
    OK(dm_search_begin(with.search, &view.position, options, true));
    dm_task task = with.search->worker.task;
    for (int i = 1; i < threads; i++) {
        helpers[i].task = &task;
        CHECK(!pthread_create(&helpers[i].thread, NULL, help, &helpers[i]));
    }
    OK(dm_search_finish(with.search, hint));
    uint64_t nodes = 0;
    for (int i = 1; i < threads; i++) {
        CHECK(!pthread_join(helpers[i].thread, NULL));
        nodes += helpers[i].search->worker.nodes;
    }
    return nodes;
}

int main(int argc, char **argv) {
    CHECK(argc == 6);
    fixture with = set_up();
    dm_rules rules;
    OK(dm_rules_init(&rules, sizeof rules, atoi(argv[1]), atoi(argv[2]), atoi(argv[3])));
    OK(dm_game_start_with_rules(with.game, dm_game_size(), with.engine, &rules, 482137));
    dm_evaluator *evaluator = load_evaluator(argv[5]);
    dm_search_options options = {
        .size = sizeof options, .depth = atoi(argv[4]), .evaluator = evaluator};
    helper helpers[MOST_THREADS];
    for (int i = 1; i < MOST_THREADS; i++) {
        helpers[i] = (helper){.search = malloc(dm_search_size()), .number = i};
        OK(dm_search_init(helpers[i].search, dm_search_size(), with.engine));
    }
    uint64_t helped = 0;
    for (int position = 0; position < POSITIONS; position++) {
        dm_hint alone, shared;
        for (int move = 0; move < MOVES_BETWEEN; move++) {
            dm_search_options greedy = {.size = sizeof greedy, .depth = 1};
            hint_on_threads(with, &greedy, helpers, 1, &alone);
            OK(dm_game_play(with.game, alone.move));
        }
        hint_on_threads(with, &options, helpers, 1, &alone);
        for (int threads = 2; threads <= MOST_THREADS; threads *= 4) {
            helped += hint_on_threads(with, &options, helpers, threads, &shared);
            CHECK(shared.move == alone.move && shared.depth == alone.depth);
            CHECK(!memcmp(shared.values, alone.values, sizeof alone.values));
            CHECK(!memcmp(shared.risks, alone.risks, sizeof alone.risks));
        }
    }
    printf("%llu\n", (unsigned long long)helped);
    for (int i = 1; i < MOST_THREADS; i++)
        free(helpers[i].search);
    free(evaluator);
    tear_down(with);
}
