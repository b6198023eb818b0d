/* For each line of input, plays the first hints of one game, and prints their count and nodes.
 * bench/test_ports.py times it beside tests/ports/module/hint-laps.js.
 *
 * Usage: hint_laps KIND COLUMNS ROWS HINTS compact|FILE */
#include "check.h"

int main(int argc, char **argv) {
    CHECK(argc == 6);
    fixture with = set_up();
    dm_evaluator *evaluator = load_evaluator(argv[5]);
    while (getchar() != EOF) {
        start(with, (board){atoi(argv[1]), atoi(argv[2]), atoi(argv[3])}, 482137);
        unsigned long long nodes = 0;
        int hints = 0;
        for (dm_view view; hints < atoi(argv[4]) && (view = view_of(with.game)).legal_moves;) {
            dm_hint hint;
            OK(dm_search_hint(with.search, &view.position,
                              &(dm_hint_options){.evaluator = evaluator}, &hint));
            OK(dm_game_play(with.game, hint.move));
            hints++, nodes += hint.nodes;
        }
        printf("%d %llu\n", hints, nodes);
        fflush(stdout);
    }
    free(evaluator);
    tear_down(with);
}
