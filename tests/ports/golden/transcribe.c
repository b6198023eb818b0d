/* Plays a script from standard input, and prints all that happened. transcribe.py describes both.
 *
 * Usage: transcribe [portable]. The path that the engine chose goes to standard error. */
#include "../../../csrc/engine.h"
#include "../c/check.h"

static void print_turn(const dm_game *game) {
    dm_slide slides[DM_MAX_SLIDES];
    dm_tile merges[DM_MAX_MERGES];
    dm_turn_report turn = {sizeof turn, DM_MAX_SLIDES, DM_MAX_MERGES, slides, merges, .points = 0};
    if (dm_game_describe_turn(game, &turn) != DM_OK)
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

static void play_hint(fixture with, const dm_search_options *options) {
    dm_view view = view_of(with.game);
    dm_hint hint;
    OK(dm_search_hint_with_options(with.search, &view.position, options, &hint));
    printf("hint %d %d %llu %s", hint.move, hint.depth, (unsigned long long)hint.nodes, hint.unit);
    for (int move = 0; move < DM_MAX_MOVES; move++)
        if (hint.legal_moves >> move & 1)
            printf(" %u %u", bits_of(hint.values[move]), bits_of(hint.risks[move]));
    printf("\n");
    OK(dm_game_play(with.game, hint.move));
}

static void hammer(dm_game *game) {
    dm_position position = view_of(game).position;
    for (int cell = 0, hit = 0; cell < position.columns * position.rows && !hit; cell++) {
        hit = position.ranks[cell];
        position.ranks[cell] = 0;
    }
    dm_game_edit(game, &position);
}

static void mirror(dm_game *game) {
    dm_position before = view_of(game).position, after = before;
    for (int cell = 0; cell < before.columns * before.rows; cell++)
        after.ranks[cell] = before.ranks[cell + before.columns - 1 - 2 * (cell % before.columns)];
    after.now = before.next;
    after.next = before.now;
    after.discards = before.game == DM_DROP_MERGE ? 2 : 0;
    dm_game_edit(game, &after);
}

static void keep_and_reopen(fixture with) {
    uint8_t *bytes = malloc(dm_max_stored_size());
    size_t length;
    bool as_dealt;
    OK(dm_game_store(with.game, bytes, dm_max_stored_size(), &length));
    OK(dm_game_restore(with.game, dm_game_size(), with.engine, bytes, length));
    OK(dm_game_is_as_dealt(with.game, &as_dealt));
    printf("kept %d\n", as_dealt);
    free(bytes);
}

static dm_rules rules_named(const char *name) {
    char game[8];
    int columns, rows, own, undos, target_rank;
    int fields =
        sscanf(name, "%7[^-]-%dx%d,%d,%d,%d", game, &columns, &rows, &own, &undos, &target_rank);
    dm_rules rules;
    OK(dm_rules_init(&rules, sizeof rules, strcmp(game, "drop") ? DM_2048 : DM_DROP_MERGE, columns,
                     rows));
    if (fields > 3) {
        *(rules.game == DM_2048 ? &rules.fours : &rules.discards) = (uint8_t)own;
        rules.undos = undos < 0 ? DM_UNLIMITED_UNDOS : (uint8_t)undos;
        rules.target_rank = (uint8_t)target_rank;
    }
    return rules;
}

int main(int argc, char **argv) {
    fixture with = set_up();
    if (argc > 1 && !strcmp(argv[1], "portable"))
        OK(dm_engine_init(with.engine, dm_engine_size(), DM_PORTABLE));
    fputs(with.engine->path == &dm_path_portable ? "portable" : "avx2", stderr);

    char game[32], name[64];
    unsigned seed;
    while (scanf("%31s %u %63s ", game, &seed, name) == 3) {
        dm_evaluator *evaluator = load_evaluator(name);
        dm_rules rules = rules_named(game);
        OK(dm_game_start_with_rules(with.game, dm_game_size(), with.engine, &rules, seed));
        print_game(with.game);
        for (int step; (step = getchar()) != '\n' && step != EOF;) {
            if (step == 'u')
                dm_game_undo(with.game);
            else if (step == 'x')
                hammer(with.game);
            else if (step == 'm')
                mirror(with.game);
            else if (step == 'k')
                keep_and_reopen(with);
            else if (step < 'h')
                dm_game_play(with.game, step - '0');
            else if (view_of(with.game).legal_moves)
                play_hint(with, &(dm_search_options){.size = sizeof(dm_search_options),
                                                     .rules = &rules,
                                                     .evaluator = evaluator,
                                                     .depth = step - 'h'});
            else
                continue;
            print_game(with.game);
        }
        free(evaluator);
    }
    tear_down(with);
}
