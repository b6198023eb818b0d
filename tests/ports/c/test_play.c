/* What the header promises of games and hints. The rules themselves are tested from Python. */
#include "check.h"

static void game_482137_opens_as_the_rules_say(fixture with) {
    const uint8_t opening[16] = {[1 * 4 + 1] = 1, [2 * 4 + 3] = 1};
    start(with, (board){DM_2048, 4, 4}, 482137);
    dm_view view = view_of(with.game);
    dm_turn turn;
    CHECK(!memcmp(view.position.ranks, opening, sizeof opening));
    CHECK(view.target_rank == 11 && view.legal_moves == 15);
    EXPECT(DM_REFUSED, dm_game_undo(with.game));
    EXPECT(DM_REFUSED, dm_game_last_turn(with.game, &turn));
}

static void a_turn_tells_a_chain_in_order(fixture with) {
    dm_position staircase = {DM_DROP_MERGE, 2, 3, 1, 2, 0, {1, 0, 2, 0, 3, 0}};
    dm_turn turn;
    OK(dm_game_start_at(with.game, dm_game_size(), with.engine, &staircase, 100, 7));
    EXPECT(DM_REFUSED, dm_game_play(with.game, DM_DISCARD));
    OK(dm_game_play_tile(with.game, 0, &(dm_tile){.rank = 5}));
    OK(dm_game_last_turn(with.game, &turn));
    CHECK(turn.points == 4 + 8 + 16 && view_of(with.game).score == 128);
    CHECK(turn.slide_count == 1 && turn.slides[0].source.row == -1 && turn.merge_count == 3);
    for (int i = 0; i < 3; i++)
        CHECK(turn.merges[i].cell.row == i && turn.merges[i].rank == i + 2);
    CHECK(turn.new_tile.rank == 5 && view_of(with.game).position.next == 5);
}

static void copied_bytes_are_a_game_of_their_own(fixture with, board on) {
    start(with, on, 1);
    memcpy(with.twin, with.game, dm_game_size());
    for (int move = 0; move < 100 && play_greedily(with, with.game); move++)
        CHECK(view_of(with.twin).move_count == 0);
    OK(dm_game_restart(with.game));
    CHECK(look_alike(with.game, with.twin));
}

static void a_default_hint_ignores_the_cache_and_the_past(fixture with, board on) {
    size_t size = 3 * dm_search_size() + 5;
    dm_search *larger = malloc(size);
    OK(dm_search_init(larger, size, with.engine));
    start(with, on, 2);
    dm_view view = view_of(with.game);
    dm_hint_options options = dm_default_hint_options();
    dm_hint one, other;
    OK(dm_search_hint(with.search, &view.position, NULL, &one));
    OK(dm_search_hint(larger, &view.position, &options, &other));
    CHECK(one.move == other.move && one.nodes == other.nodes && one.unit[0]);
    CHECK(one.legal_moves == view.legal_moves && view.legal_moves >> one.move & 1);
    CHECK(!memcmp(one.values, other.values, sizeof one.values));
    free(larger);
}

static bool count_down(void *calls_left) {
    return --*(int *)calls_left <= 0;
}

static void each_limit_ends_a_search(fixture with) {
    start(with, (board){DM_2048, 4, 4}, 3);
    dm_view view = view_of(with.game);
    dm_hint hint;
    OK(dm_search_hint(with.search, &view.position, &(dm_hint_options){.depth = 3}, &hint));
    CHECK(hint.depth == 3);
    OK(dm_search_hint(with.search, &view.position, &(dm_hint_options){.nodes = 1}, &hint));
    CHECK(hint.depth == 1);
    int calls_left = 50;
    dm_hint_options options = {.should_stop = count_down, .context = &calls_left};
    OK(dm_search_hint(with.search, &view.position, &options, &hint));
    CHECK(calls_left == 0 && hint.depth > 1);
}

int main(void) {
    fixture with = set_up();
    game_482137_opens_as_the_rules_say(with);
    a_turn_tells_a_chain_in_order(with);
    each_limit_ends_a_search(with);
    for (size_t i = 0; i < COUNT(boards); i++) {
        copied_bytes_are_a_game_of_their_own(with, boards[i]);
        a_default_hint_ignores_the_cache_and_the_past(with, boards[i]);
    }
    tear_down(with);
}
