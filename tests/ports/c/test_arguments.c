/* Null pointers, wrong sizes and numbers out of range each give their status, and change nothing.
 */
#include "check.h"

#include <limits.h>

static const dm_position tiny = {DM_2048, 3, 3, 0, 0, 0, {1, 1}};

/* `none` is null, or memory that was never set up. */
static void missing_objects(fixture with, void *none) {
    size_t size = dm_game_size(), length;
    dm_view view;
    dm_turn turn;
    dm_hint hint;
    uint8_t *stored = malloc(dm_stored_size());
    OK(dm_game_store(with.game, stored, dm_stored_size(), &length));

    EXPECT(DM_ERROR_NULL, dm_game_start(with.game, size, none, DM_2048, 4, 4, 1));
    EXPECT(DM_ERROR_NULL, dm_game_start_at(with.game, size, none, &tiny, 0, 1));
    EXPECT(DM_ERROR_NULL, dm_game_restore(with.game, size, none, stored, length));
    EXPECT(DM_ERROR_NULL, dm_search_init(with.search, dm_search_size(), none));
    EXPECT(DM_ERROR_NULL, dm_game_play(none, DM_UP));
    EXPECT(DM_ERROR_NULL, dm_game_play_tile(none, DM_UP, &(dm_tile){{0, 0}, 1}));
    EXPECT(DM_ERROR_NULL, dm_game_undo(none));
    EXPECT(DM_ERROR_NULL, dm_game_restart(none));
    EXPECT(DM_ERROR_NULL, dm_game_view(none, &view));
    EXPECT(DM_ERROR_NULL, dm_game_last_turn(none, &turn));
    EXPECT(DM_ERROR_NULL, dm_game_store(none, stored, dm_stored_size(), &length));
    EXPECT(DM_ERROR_NULL, dm_search_hint(none, &tiny, NULL, &hint));
    dm_hint_options options = {.evaluator = none};
    EXPECT(none ? DM_ERROR_NULL : DM_OK, dm_search_hint(with.search, &tiny, &options, &hint));
    free(stored);
}

static void null_memory(fixture with) {
    size_t size = dm_game_size(), length = 0;
    dm_hint hint;
    EXPECT(DM_ERROR_NULL, dm_engine_init(NULL, dm_engine_size(), 0));
    EXPECT(DM_ERROR_NULL, dm_game_start(NULL, size, with.engine, DM_2048, 4, 4, 1));
    EXPECT(DM_ERROR_NULL, dm_game_start_at(NULL, size, with.engine, &tiny, 0, 1));
    EXPECT(DM_ERROR_NULL, dm_game_start_at(with.game, size, with.engine, NULL, 0, 1));
    EXPECT(DM_ERROR_NULL, dm_daily_seed(4, 6, 2026, 1, 1, NULL));
    EXPECT(DM_ERROR_NULL, dm_game_play_tile(with.game, DM_UP, NULL));
    EXPECT(DM_ERROR_NULL, dm_game_view(with.game, NULL));
    EXPECT(DM_ERROR_NULL, dm_game_last_turn(with.game, NULL));
    EXPECT(DM_ERROR_NULL, dm_game_store(with.game, NULL, dm_stored_size(), &length));
    EXPECT(DM_ERROR_NULL, dm_game_store(with.game, &hint, dm_stored_size(), NULL));
    EXPECT(DM_ERROR_NULL, dm_game_restore(NULL, size, with.engine, "", 0));
    EXPECT(DM_ERROR_NULL, dm_game_restore(with.game, size, with.engine, NULL, 100));
    EXPECT(DM_ERROR_NULL, dm_search_init(NULL, dm_search_size(), with.engine));
    EXPECT(DM_ERROR_NULL, dm_search_hint(with.search, NULL, NULL, &hint));
    EXPECT(DM_ERROR_NULL, dm_search_hint(with.search, &tiny, NULL, NULL));
}

static void unfit_memory(fixture with) {
    for (size_t short_by = 0; short_by <= 1; short_by++) {
        /* First misaligned, then one byte too small. */
        char *block = malloc(dm_engine_size() + dm_search_size());
        void *memory = block + (short_by ? 0 : 4);
        size_t size = dm_game_size() - short_by;
        EXPECT(DM_ERROR_MEMORY, dm_engine_init(memory, dm_engine_size() - short_by, 0));
        EXPECT(DM_ERROR_MEMORY, dm_search_init(memory, dm_search_size() - short_by, with.engine));
        EXPECT(DM_ERROR_MEMORY, dm_game_start(memory, size, with.engine, DM_2048, 4, 4, 1));
        EXPECT(DM_ERROR_MEMORY, dm_game_start_at(memory, size, with.engine, &tiny, 0, 1));
        EXPECT(DM_ERROR_MEMORY, dm_game_restore(memory, size, with.engine, "", 0));
        EXPECT(DM_ERROR_MEMORY, dm_game_store(with.game, block, dm_stored_size() - 1, &size));
        free(block);
    }
}

static void boards_that_do_not_exist(fixture with) {
    const board wrong[] = {
        {0, 4, 4},
        {3, 4, 4},
        {256 + DM_2048, 4, 4},
        {DM_2048, 2, 2},
        {DM_2048, 6, 6},
        {DM_2048, 4, 5},
        {DM_2048, 260, 260},
        {DM_2048, INT_MIN, INT_MIN},
        {DM_DROP_MERGE, 1, 6},
        {DM_DROP_MERGE, 9, 6},
        {DM_DROP_MERGE, 4, 1},
        {DM_DROP_MERGE, 4, 9},
    };
    for (size_t i = 0; i < COUNT(wrong); i++)
        EXPECT(DM_ERROR_BOARD, dm_game_start(with.game, dm_game_size(), with.engine, wrong[i].kind,
                                             wrong[i].columns, wrong[i].rows, 1));
    dm_hint hint;
    dm_position huge = {DM_DROP_MERGE, 255, 255, 1, 1, 0, {0}};
    EXPECT(DM_ERROR_BOARD, dm_game_start_at(with.game, dm_game_size(), with.engine, &huge, 0, 1));
    EXPECT(DM_ERROR_BOARD, dm_search_hint(with.search, &huge, NULL, &hint));
}

static void positions_beyond_the_limits(fixture with) {
    const dm_position wrong[] = {
        {DM_2048, 3, 3, 0, 0, 0, {255}},
        {DM_2048, 3, 3, 0, 0, 0, {30, 30}},  /* totals 2^31 */
        {DM_2048, 3, 3, 1, 0, 0, {1}},       /* a hand */
        {DM_DROP_MERGE, 2, 2, 0, 1, 0, {0}}, /* no Now */
        {DM_DROP_MERGE, 2, 2, 1, 0, 0, {0}}, /* no Next */
        {DM_DROP_MERGE, 2, 2, 255, 255, 0, {0}},
        {DM_DROP_MERGE, 2, 2, 1, 1, 255, {0}},
        {DM_DROP_MERGE, 2, 2, 1, 1, 0, {1}}, /* a tile above a gap */
    };
    dm_hint hint;
    size_t size = dm_game_size();
    for (size_t i = 0; i < COUNT(wrong); i++) {
        EXPECT(DM_ERROR_POSITION, dm_game_start_at(with.game, size, with.engine, &wrong[i], 0, 1));
        EXPECT(DM_ERROR_POSITION, dm_search_hint(with.search, &wrong[i], NULL, &hint));
    }
    EXPECT(DM_ERROR_POSITION, dm_game_start_at(with.game, size, with.engine, &tiny, 1ull << 53, 1));
}

static void numbers_out_of_range(fixture with) {
    const int moves[] = {-1, 4, 7, DM_MAX_MOVES, 256, INT_MAX, INT_MIN};
    for (size_t i = 0; i < COUNT(moves); i++)
        EXPECT(DM_ERROR_MOVE, dm_game_play(with.game, moves[i]));
    EXPECT(DM_ERROR_TILE, dm_game_play_tile(with.game, DM_UP, &(dm_tile){{3, 3}, 0}));
    EXPECT(DM_ERROR_TILE, dm_game_play_tile(with.game, DM_UP, &(dm_tile){{3, 3}, 31}));

    uint32_t seed;
    dm_hint hint;
    OK(dm_daily_seed(4, 6, 2028, 2, 29, &seed));
    EXPECT(DM_ERROR_ARGUMENT, dm_daily_seed(4, 6, 2100, 2, 29, &seed));
    EXPECT(DM_ERROR_ARGUMENT, dm_daily_seed(4, 6, 2026, 0, 1, &seed));
    EXPECT(DM_ERROR_ARGUMENT, dm_daily_seed(4, 6, 2026, 13, 1, &seed));
    EXPECT(DM_ERROR_ARGUMENT, dm_daily_seed(4, 6, INT_MAX, 1, 1, &seed));
    EXPECT(DM_ERROR_BOARD, dm_daily_seed(9, 6, 2026, 1, 1, &seed));
    EXPECT(DM_ERROR_ARGUMENT, dm_engine_init(with.engine, dm_engine_size(), 2));
    EXPECT(DM_ERROR_ARGUMENT,
           dm_search_hint(with.search, &tiny, &(dm_hint_options){.depth = -1}, &hint));
}

static void every_status_has_its_own_text(void) {
    for (int status = DM_OK; status <= DM_ERROR_RULES; status++)
        for (int other = -1; other < status; other++)
            CHECK(strcmp(dm_status_text((dm_status)status), dm_status_text((dm_status)other)));
    CHECK(!strcmp(dm_status_text((dm_status)1000), "unknown status"));
}

int main(void) {
    fixture with = set_up();
    void *zeros = calloc(1, dm_search_size());
    const board four_columns[] = {{DM_2048, 4, 4}, {DM_DROP_MERGE, 4, 6}};
    for (size_t i = 0; i < COUNT(four_columns); i++) {
        start(with, four_columns[i], 482137);
        play_greedily(with, with.game);
        memcpy(with.twin, with.game, dm_game_size());
        missing_objects(with, NULL);
        missing_objects(with, zeros);
        null_memory(with);
        unfit_memory(with);
        boards_that_do_not_exist(with);
        positions_beyond_the_limits(with);
        numbers_out_of_range(with);
        CHECK(!memcmp(with.twin, with.game, dm_game_size()));
    }
    every_status_has_its_own_text();
    free(zeros);
    tear_down(with);
}
