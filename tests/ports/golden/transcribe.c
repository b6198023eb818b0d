/* Plays a script from standard input, and prints all that happened. transcribe.py describes both.
 *
 * Usage: transcribe [portable]. The path that the engine chose goes to standard error. */
#include "../../../csrc/engine.h"
#include "../c/check.h"

static void print_turn(const dm_game *game) {
    dm_turn turn;
    if (dm_game_last_turn(game, &turn) != DM_OK)
        return;
    printf(" turn %d %llu %d", turn.move, (unsigned long long)turn.points, turn.earned_discard);
    for (dm_slide *slide = turn.slides; slide < turn.slides + turn.slide_count; slide++)
        printf(" %d %d %d %d %llu", slide->source.row, slide->source.column, slide->target.row,
               slide->target.column, 1ull << slide->rank);
    for (dm_tile *merge = turn.merges; merge < turn.merges + turn.merge_count; merge++)
        printf(" %d %d %llu", merge->cell.row, merge->cell.column, 1ull << merge->rank);
    printf(" %d %d %llu", turn.new_tile.cell.row, turn.new_tile.cell.column,
           1ull << turn.new_tile.rank);
}

static void print_game(const dm_game *game) {
    dm_view view = view_of(game);
    const dm_position *position = &view.position;
    printf("%u %llu %u %u", view.move_count, (unsigned long long)view.score, view.undos_left,
           view.legal_moves);
    if (position->game == DM_DROP_MERGE)
        printf(" hand %llu %llu %d", 1ull << position->now, 1ull << position->next,
               position->discards);
    printf(" tiles");
    for (int cell = 0; cell < position->columns * position->rows; cell++)
        printf(" %llu", position->ranks[cell] ? 1ull << position->ranks[cell] : 0);
    print_turn(game);
    printf("\n");
}

static unsigned bits_of(float number) {
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

static void play_hint(fixture with, const dm_hint_options *options) {
    dm_view view = view_of(with.game);
    dm_hint hint;
    OK(dm_search_hint(with.search, &view.position, options, &hint));
    printf("hint %d %d %llu %s", hint.move, hint.depth, (unsigned long long)hint.nodes, hint.unit);
    for (int move = 0; move < DM_MAX_MOVES; move++)
        if (hint.legal_moves >> move & 1)
            printf(" %u %u", bits_of(hint.values[move]), bits_of(hint.risks[move]));
    printf("\n");
    OK(dm_game_play(with.game, hint.move));
}

int main(int argc, char **argv) {
    fixture with = set_up();
    if (argc > 1 && !strcmp(argv[1], "portable"))
        OK(dm_engine_init(with.engine, dm_engine_size(), DM_PORTABLE));
    fputs(with.engine->avx2 ? "avx2" : "portable", stderr);

    char game[8], name[64];
    board on;
    unsigned seed;
    while (scanf("%7[^-]-%dx%d %u %63s ", game, &on.columns, &on.rows, &seed, name) == 5) {
        dm_evaluator *evaluator = load_evaluator(name);
        on.kind = strcmp(game, "drop") ? DM_2048 : DM_DROP_MERGE;
        start(with, on, seed);
        print_game(with.game);
        for (int step; (step = getchar()) != '\n' && step != EOF;) {
            if (step == 'u')
                dm_game_undo(with.game);
            else if (step < 'h')
                dm_game_play(with.game, step - '0');
            else if (view_of(with.game).legal_moves)
                play_hint(with, &(dm_hint_options){.evaluator = evaluator, .depth = step - 'h'});
            else
                continue;
            print_game(with.game);
        }
        free(evaluator);
    }
    tear_down(with);
}
