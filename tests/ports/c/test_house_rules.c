/* House rules: every board, other odds, limits on Undos, edits, and the games that they store as.
 */
#include "check.h"

#define RULES(...) {sizeof(dm_rules), __VA_ARGS__, 0}

/* game, columns, rows, fours, undos, discards, target_rank */
static const dm_rules houses[] = {
    RULES(DM_2048, 4, 5, 25, 3, 0, 9),       RULES(DM_2048, 8, 8, 100, DM_UNLIMITED_UNDOS, 0, 30),
    RULES(DM_2048, 2, 2, 0, 0, 0, 4),        RULES(DM_2048, 4, 4, 10, DM_UNLIMITED_UNDOS, 0, 11),
    RULES(DM_DROP_MERGE, 4, 6, 0, 3, 1, 11), RULES(DM_DROP_MERGE, 8, 3, 0, 99, 7, 6),
};

static dm_rules standard(int kind, int columns, int rows) {
    dm_rules rules;
    OK(dm_rules_init(&rules, sizeof rules, kind, columns, rows));
    return rules;
}

static dm_status start_under(fixture with, const dm_rules *rules) {
    return dm_game_start_with_rules(with.game, dm_game_size(), with.engine, rules, 482137);
}

static bool is_as_dealt(const dm_game *game) {
    bool as_dealt;
    OK(dm_game_is_as_dealt(game, &as_dealt));
    return as_dealt;
}

static uint32_t roll(uint32_t sides) {
    static uint64_t state = 1;
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(state >> 33) % sides;
}

static dm_status play_any(dm_game *game) {
    uint32_t legal = view_of(game).legal_moves, move = roll(DM_MAX_MOVES);
    while (legal && !(legal >> move & 1))
        move = roll(DM_MAX_MOVES);
    return legal ? dm_game_play(game, (int)move) : DM_REFUSED;
}

/* Clears the top rows, which leaves no tile above a gap, and changes the last cell. */
static dm_status edit_any(dm_game *game) {
    dm_position position = view_of(game).position;
    memset(position.ranks, 0, position.columns * roll(position.rows));
    position.ranks[position.columns * position.rows - 1] = (uint8_t)(1 + roll(9));
    return dm_game_edit(game, &position);
}

static void the_standard_rules_follow_the_board(void) {
    CHECK(standard(DM_2048, 2, 4).target_rank == 8 && standard(DM_2048, 8, 8).target_rank == 11);
    dm_rules classic[] = {standard(DM_2048, 4, 4), standard(DM_DROP_MERGE, 4, 6)};
    CHECK(!memcmp(classic, houses + 3, sizeof classic));
    EXPECT(DM_ERROR_BOARD, dm_rules_init(classic, sizeof *classic, DM_2048, 9, 4));
    EXPECT(DM_ERROR_ARGUMENT, dm_rules_init(classic, sizeof *classic - 1, DM_2048, 4, 4));
    EXPECT(DM_ERROR_NULL, dm_rules_init(NULL, sizeof *classic, DM_2048, 4, 4));
}

static void wrong_rules_and_edits_change_nothing(fixture with) {
    const dm_rules wrong[] = {
        RULES(DM_2048, 4, 4, 101, 3, 0, 11),       RULES(DM_2048, 4, 4, 10, 100, 0, 11),
        RULES(DM_2048, 4, 4, 10, 3, 1, 11),        RULES(DM_2048, 4, 4, 10, 3, 0, 1),
        RULES(DM_2048, 4, 4, 10, 3, 0, 31),        RULES(DM_DROP_MERGE, 4, 6, 10, 3, 1, 11),
        RULES(DM_DROP_MERGE, 4, 6, 0, 3, 100, 11),
    };
    OK(start_under(with, &houses[0]));
    memcpy(with.twin, with.game, dm_game_size());
    for (size_t i = 0; i < COUNT(wrong); i++)
        EXPECT(DM_ERROR_RULES, start_under(with, &wrong[i]));
    dm_rules unsized = houses[0];
    unsized.size = 0;
    EXPECT(DM_ERROR_ARGUMENT, start_under(with, &unsized));
    EXPECT(DM_ERROR_NULL, start_under(with, NULL));

    const dm_position turned = {DM_2048, 5, 4, 0, 0, 0, {1}},
                      heavy = {DM_2048, 4, 5, 0, 0, 0, {31}};
    dm_position same = view_of(with.game).position;
    same.ranks[63] = 1; /* beyond the board */
    dm_hint hint;
    dm_search_options options = {.size = sizeof options, .rules = &houses[0]};
    EXPECT(DM_REFUSED, dm_game_edit(with.game, &same));
    EXPECT(DM_ERROR_BOARD, dm_game_edit(with.game, &turned));
    EXPECT(DM_ERROR_POSITION, dm_game_edit(with.game, &heavy));
    EXPECT(DM_ERROR_NULL, dm_game_edit(with.game, NULL));
    EXPECT(DM_ERROR_BOARD, dm_game_start_at_with_rules(with.game, dm_game_size(), with.engine,
                                                       &houses[0], &turned, 0, 1));
    EXPECT(DM_ERROR_BOARD, dm_search_hint_with_options(with.search, &turned, &options, &hint));
    CHECK(!memcmp(with.twin, with.game, dm_game_size()));
}

static void the_largest_turn_needs_the_callers_arrays(fixture with) {
    dm_position full = {DM_2048, 8, 8, 0, 0, 0, {0}};
    memset(full.ranks, 1, sizeof full.ranks);
    OK(start_under(with, &houses[1]));
    OK(dm_game_edit(with.game, &full));
    dm_slide slides[DM_MAX_SLIDES];
    dm_tile merges[DM_MAX_MERGES];
    dm_turn_report report = {.size = sizeof report,
                             .slide_capacity = DM_MAX_SLIDES,
                             .merge_capacity = DM_MAX_MERGES - 1,
                             .slides = slides,
                             .merges = merges};
    EXPECT(DM_REFUSED, dm_game_describe_turn(with.game, &report));
    OK(dm_game_play_tile(with.game, DM_UP, &(dm_tile){{7, 7}, 2}));
    EXPECT(DM_ERROR_MEMORY, dm_game_last_turn(with.game, &(dm_turn){0}));
    EXPECT(DM_ERROR_MEMORY, dm_game_describe_turn(with.game, &report));
    report.merge_capacity++;
    OK(dm_game_describe_turn(with.game, &report));
    CHECK(report.slide_count == 56 && report.merge_count == 32 && report.points == 128);
    CHECK(merges[31].cell.row == 3 && merges[31].cell.column == 7 && merges[31].rank == 2);
    CHECK(report.new_tile.cell.row == 7 && report.new_tile.cell.column == 7);
}

/* Either move leaves one cell, where a 2 ends the game and a 4 does not. */
static void the_hint_knows_the_odds(fixture with) {
    const dm_position position = {DM_2048, 2, 2, 0, 0, 0, {0, 2, 3, 4}};
    dm_rules rules = standard(DM_2048, 2, 2);
    dm_search_options options = {.size = sizeof options, .depth = 1, .rules = &rules};
    for (rules.fours = 0; rules.fours <= 100; rules.fours += 25) {
        dm_hint hint;
        OK(dm_search_hint_with_options(with.search, &position, &options, &hint));
        CHECK(hint.risks[DM_LEFT] == (float)(100 - rules.fours) / 100);
    }
}

static size_t store(const dm_game *game, uint8_t *bytes) {
    size_t length;
    OK(dm_game_store(game, bytes, dm_max_stored_size(), &length));
    return length;
}

static dm_status restore(dm_game *game, fixture with, const uint8_t *bytes, size_t length) {
    return dm_game_restore(game, dm_game_size(), with.engine, bytes, length);
}

static dm_status last_points(const dm_game *game, uint64_t *points) {
    dm_slide slides[DM_MAX_SLIDES];
    dm_tile merges[DM_MAX_MERGES];
    dm_turn_report report = {sizeof report, DM_MAX_SLIDES, DM_MAX_MERGES,
                             slides,        merges,        .points = 0};
    dm_status status = dm_game_describe_turn(game, &report);
    *points = report.points;
    return status;
}

/* The model keeps every position whole. Spells of moves, edits and undos each outlast the 24 steps
 * that undo reaches, and the twin goes through its stored bytes before each step. */
static void undo_and_storing_agree_with_a_model(fixture with, const dm_rules *rules,
                                                uint8_t *bytes) {
    enum { STEPS = 1200 };
    static dm_view past[STEPS + 1];
    int count = 0, reach = 0, edits = 0, undos = rules->undos;
    OK(start_under(with, rules));
    OK(restore(with.twin, with, bytes, store(with.game, bytes)));
    past[0] = view_of(with.game);
    for (uint32_t step = 0, spell = 0; step < STEPS; step++) {
        spell = step % 30 ? spell : roll(5);
        uint32_t kind = spell < 3 ? spell : roll(3);
        OK(restore(with.twin, with, bytes, store(with.twin, bytes)));
        if (kind == 0) {
            dm_status allowed = reach && undos ? DM_OK : DM_REFUSED;
            EXPECT(allowed, dm_game_undo(with.game));
            EXPECT(allowed, dm_game_undo(with.twin));
            if (allowed == DM_OK) {
                edits -= past[count].move_count == past[count - 1].move_count;
                count--, reach--, undos -= undos != DM_UNLIMITED_UNDOS;
            }
        } else if ((kind == 1 ? play_any(with.game) : edit_any(with.game)) == DM_OK) {
            past[++count] = view_of(with.game);
            reach += reach < 24, edits += kind == 2;
            if (kind == 2)
                OK(dm_game_edit(with.twin, &past[count].position));
            else
                OK(restore(with.twin, with, bytes, store(with.game, bytes)));
        }
        dm_view view = view_of(with.game);
        CHECK(!memcmp(&view.position, &past[count].position, sizeof view.position));
        CHECK(view.score == past[count].score && view.move_count == (uint32_t)(count - edits));
        CHECK((int)view.undos_left == (undos == DM_UNLIMITED_UNDOS ? reach : undos));
        CHECK(is_as_dealt(with.game) == !edits && look_alike(with.game, with.twin));
        bool moved = count && past[count].move_count > past[count - 1].move_count;
        uint64_t points;
        EXPECT(moved ? DM_OK : DM_REFUSED, last_points(with.twin, &points));
        CHECK(!moved || points == view.score - past[count - 1].score);
    }
    dm_rules kept;
    OK(dm_game_rules(with.twin, &kept, sizeof kept));
    CHECK(!memcmp(&kept, rules, sizeof kept));
    OK(dm_game_restart(with.game));
    CHECK(is_as_dealt(with.game) && view_of(with.game).undos_left == past[0].undos_left);
}

static void only_what_needs_it_is_stored_as_version_2(fixture with, uint8_t *bytes) {
    const size_t version = 4;
    size_t length;
    OK(start_under(with, &houses[3]));
    OK(edit_any(with.game));
    EXPECT(DM_ERROR_MEMORY, dm_game_store(with.game, bytes, dm_stored_size(), &length));
    CHECK(store(with.game, bytes) && bytes[version] == 2);
    OK(dm_game_undo(with.game));
    OK(restore(with.twin, with, bytes, store(with.game, bytes)));
    CHECK(bytes[version] == 1 && is_as_dealt(with.game) && !is_as_dealt(with.twin));
    OK(start_under(with, &houses[0]));
    OK(restore(with.twin, with, bytes, store(with.game, bytes)));
    CHECK(bytes[version] == 2 && is_as_dealt(with.twin));
}

/* With a right checksum, nonsense is either refused or a game that can be used. */
static void forgeries_are_safe(fixture with, uint8_t *bytes, size_t length) {
    const uint8_t values[] = {0, 1, 8, 25, 36, 255};
    uint8_t *again = malloc(dm_max_stored_size());
    for (size_t at = 8; at < length - 4; at++) {
        uint8_t original = bytes[at];
        for (size_t i = 0; i < COUNT(values); i++) {
            bytes[at] = values[i];
            reseal(bytes, length);
            dm_status status = restore(with.twin, with, bytes, length);
            CHECK(status == DM_OK || status == DM_ERROR_DAMAGED);
            for (uint64_t points; status == DM_OK; status = dm_game_undo(with.twin))
                last_points(with.twin, &points), store(with.twin, again);
            play_any(with.twin);
        }
        bytes[at] = original;
    }
    free(again);
}

/* The sample is never written again: it stands for what users have stored. */
static void the_sample_restores(fixture with) {
    const dm_position hammered = {DM_2048, 4, 5, 0, 0, 0, {[16] = 6, 3, 2}};
    OK(start_under(with, &houses[0]));
    for (const char *step = "0123012301232e01u2"; *step; step++)
        OK(*step == 'e'   ? dm_game_edit(with.game, &hammered)
           : *step == 'u' ? dm_game_undo(with.game)
                          : dm_game_play(with.game, *step - '0'));
    size_t length;
    uint8_t *bytes = read_file("tests/ports/c/samples/2048-v2.dmgm", &length);
    OK(restore(with.twin, with, bytes, length));
    for (dm_status status = DM_OK; status == DM_OK;) {
        CHECK(look_alike(with.game, with.twin));
        status = dm_game_undo(with.game);
        EXPECT(status, dm_game_undo(with.twin));
    }
    forgeries_are_safe(with, bytes, length);
    free(bytes);
}

int main(void) {
    fixture with = set_up();
    uint8_t *bytes = malloc(dm_max_stored_size());
    the_standard_rules_follow_the_board();
    wrong_rules_and_edits_change_nothing(with);
    the_largest_turn_needs_the_callers_arrays(with);
    the_hint_knows_the_odds(with);
    for (size_t i = 0; i < COUNT(houses); i++)
        undo_and_storing_agree_with_a_model(with, &houses[i], bytes);
    only_what_needs_it_is_stored_as_version_2(with, bytes);
    the_sample_restores(with);
    free(bytes);
    tear_down(with);
}
