/* The hint plays game 482137 of 2048 on 3x3. Usage: autoplay [2048-3x3.dmev] */
#include <dropmerge.h>
#include <stdio.h>
#include <stdlib.h>

static void check(dm_status status) {
    if (status != DM_OK) {
        fprintf(stderr, "autoplay: %s\n", dm_status_text(status));
        exit(EXIT_FAILURE);
    }
}

static dm_evaluator *load_evaluator(const char *path) {
    static char bytes[32 << 20];
    FILE *file = fopen(path, "rb");
    if (!file) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    size_t length = fread(bytes, 1, sizeof bytes, file), size;
    fclose(file);
    check(dm_evaluator_size(bytes, length, &size));
    dm_evaluator *evaluator = malloc(size);
    check(dm_evaluator_init(evaluator, size, bytes, length));
    return evaluator;
}

int main(int argc, char **argv) {
    /* The library works in memory that we lend it, and checks for null itself. */
    dm_engine *engine = malloc(dm_engine_size());
    dm_search *search = malloc(dm_search_size());
    dm_game *game = malloc(dm_game_size());
    dm_evaluator *evaluator = argc > 1 ? load_evaluator(argv[1]) : NULL;
    check(dm_engine_init(engine, dm_engine_size(), 0));
    check(dm_search_init(search, dm_search_size(), engine));
    check(dm_game_start(game, dm_game_size(), engine, DM_2048, 3, 3, 482137));

    dm_hint_options options = dm_default_hint_options();
    options.evaluator = evaluator;
    dm_view view;
    while (check(dm_game_view(game, &view)), view.legal_moves) {
        dm_hint hint;
        check(dm_search_hint(search, &view.position, &options, &hint));
        check(dm_game_play(game, hint.move));
    }

    for (int cell = 0; cell < 9; cell++)
        printf("%5d%s", 1 << view.position.ranks[cell], cell % 3 == 2 ? "\n" : "");
    printf("score %llu after %u moves\n", (unsigned long long)view.score, view.move_count);
    free(evaluator), free(game), free(search), free(engine);
}
