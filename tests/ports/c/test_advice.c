/* Levels, and the sentence on a move. */
#include "check.h"

static void a_move_is_explained_or_nothing_is_written(fixture with) {
    const char *sentence = "It buries the 2 under the 8 and fills the column.";
    const dm_position position = {DM_DROP_MERGE, 2, 2, 3, 2, 1, {0, 0, 1, 0}};
    char text[DM_MAX_EXPLANATION] = "";
    EXPECT(DM_ERROR_MEMORY, dm_explain(with.engine, NULL, &position, 0, text, strlen(sentence)));
    EXPECT(DM_ERROR_MOVE, dm_explain(with.engine, NULL, &position, 2, text, sizeof text));
    EXPECT(DM_ERROR_NULL, dm_explain(with.engine, NULL, NULL, 0, text, sizeof text));
    const dm_position at_the_wall = {DM_2048, 2, 2, 0, 0, 0, {1, 0, 2, 0}};
    EXPECT(DM_REFUSED, dm_explain(with.engine, NULL, &at_the_wall, DM_LEFT, text, sizeof text));
    CHECK(!text[0]);
    OK(dm_explain(with.engine, NULL, &position, 0, text, strlen(sentence) + 1));
    CHECK(!strcmp(text, sentence));
}

static uint64_t score_at(fixture with, int level) {
    start(with, (board){DM_DROP_MERGE, 4, 6}, 7);
    dm_search_options options = {.size = sizeof options, .level = level};
    dm_view view;
    dm_hint hint;
    while ((view = view_of(with.game)).legal_moves) {
        OK(dm_search_hint_with_options(with.search, &view.position, &options, &hint));
        OK(dm_game_play(with.game, hint.move));
    }
    return view.score;
}

static void a_level_is_from_1_to_10_and_takes_no_limit(fixture with) {
    start(with, boards[0], 7);
    dm_position position = view_of(with.game).position;
    dm_search_options wrong[] = {{.level = -1},
                                 {.level = DM_TOP_LEVEL + 1},
                                 {.level = 3, .depth = 1},
                                 {.level = 3, .nodes = 9}};
    dm_hint hint;
    for (size_t i = 0; i < COUNT(wrong); i++) {
        wrong[i].size = sizeof *wrong;
        EXPECT(DM_ERROR_ARGUMENT,
               dm_search_hint_with_options(with.search, &position, &wrong[i], &hint));
    }
}

int main(void) {
    fixture with = set_up();
    a_move_is_explained_or_nothing_is_written(with);
    a_level_is_from_1_to_10_and_takes_no_limit(with);
    CHECK(score_at(with, 1) < score_at(with, 9));
    tear_down(with);
}
