/* A trained evaluator from bytes: it plays, and damaged bytes give a status. */
#include "check.h"

typedef struct {
    uint8_t *bytes;
    size_t length, size;
    dm_evaluator *evaluator;
} loaded;

static loaded load(const char *path) {
    loaded file;
    file.bytes = read_file(path, &file.length);
    OK(dm_evaluator_size(file.bytes, file.length, &file.size));
    file.evaluator = malloc(file.size);
    OK(dm_evaluator_init(file.evaluator, file.size, file.bytes, file.length));
    return file;
}

static dm_status hint_with(fixture with, const dm_evaluator *evaluator, dm_hint *hint) {
    dm_view view = view_of(with.game);
    dm_hint_options options = {.evaluator = evaluator, .depth = 2};
    return dm_search_hint(with.search, &view.position, &options, hint);
}

static void it_serves_its_own_board_only(fixture with, const dm_evaluator *evaluator, size_t own) {
    for (size_t i = 0; i < COUNT(boards); i++) {
        dm_hint trained, compact;
        start(with, boards[i], 1);
        EXPECT(i == own ? DM_OK : DM_ERROR_EVALUATOR, hint_with(with, evaluator, &trained));
        OK(hint_with(with, NULL, &compact));
        CHECK(i != own || trained.values[trained.move] != compact.values[trained.move]);
    }
}

static void a_target_needs_chances(fixture with, const dm_evaluator *evaluator) {
    dm_view view = view_of(with.game);
    dm_search_options options = {.size = sizeof options, .depth = 2, .target_rank = 9};
    dm_hint hint;
    CHECK(!dm_evaluator_knows_chances(NULL));
    EXPECT(DM_ERROR_NO_CHANCES,
           dm_search_hint_with_options(with.search, &view.position, &options, &hint));
    options.evaluator = evaluator;
    CHECK(dm_evaluator_knows_chances(evaluator));
    OK(dm_search_hint_with_options(with.search, &view.position, &options, &hint));
    CHECK(!strcmp(hint.unit, "chance"));
    CHECK(hint.values[hint.move] > 0.5f && hint.values[hint.move] < 1);
    view.position.ranks[view.position.columns * view.position.rows - 1] = 9;
    const int wrong_ranks[] = {-1, 1, 8, 9, 31};
    for (size_t i = 0; i < COUNT(wrong_ranks); i++) {
        options.target_rank = wrong_ranks[i];
        EXPECT(DM_ERROR_TARGET,
               dm_search_hint_with_options(with.search, &view.position, &options, &hint));
    }
}

static void wrong_arguments_are_refused(loaded file) {
    char *memory = (char *)file.evaluator;
    size_t size;
    EXPECT(DM_ERROR_NULL, dm_evaluator_size(NULL, file.length, &size));
    EXPECT(DM_ERROR_NULL, dm_evaluator_size(file.bytes, file.length, NULL));
    EXPECT(DM_ERROR_NULL, dm_evaluator_init(NULL, file.size, file.bytes, file.length));
    EXPECT(DM_ERROR_NULL, dm_evaluator_init(file.evaluator, file.size, NULL, file.length));
    EXPECT(DM_ERROR_MEMORY,
           dm_evaluator_init(file.evaluator, file.size - 1, file.bytes, file.length));
    EXPECT(DM_ERROR_MEMORY,
           dm_evaluator_init((void *)(memory + 4), file.size, file.bytes, file.length));
}

/* Each byte of the header, then ever fewer. */
static size_t next_place(size_t at) {
    return at < 24 ? at + 1 : 4 * at;
}

static void damage_is_refused(loaded file) {
    size_t size;
    for (size_t at = 0; at < file.length; at = next_place(at)) {
        EXPECT(at < 4 ? DM_ERROR_FOREIGN : DM_ERROR_DAMAGED,
               dm_evaluator_size(file.bytes, at, &size));
        file.bytes[at] ^= 0x10;
        EXPECT(fault_for_damage_at(at, file.bytes[at]),
               dm_evaluator_init(file.evaluator, file.size, file.bytes, file.length));
        file.bytes[at] ^= 0x10;
    }
}

/* With a right checksum, nonsense is either refused or an evaluator that can be used. */
static void forgeries_are_safe(fixture with, loaded file) {
    int refused = 0;
    for (size_t at = 8; at < file.length - 4; at = next_place(at)) {
        dm_hint hint;
        file.bytes[at] ^= 0xFF;
        reseal(file.bytes, file.length);
        if (dm_evaluator_init(file.evaluator, file.size, file.bytes, file.length) == DM_OK)
            OK(hint_with(with, file.evaluator, &hint));
        else
            refused++;
        file.bytes[at] ^= 0xFF;
    }
    CHECK(refused > 0);
    reseal(file.bytes, file.length / 2);
    EXPECT(DM_ERROR_DAMAGED,
           dm_evaluator_init(file.evaluator, file.size, file.bytes, file.length / 2));
}

static void test_file(fixture with, const char *path, size_t board_index) {
    loaded file = load(path);
    wrong_arguments_are_refused(file);
    damage_is_refused(file);
    it_serves_its_own_board_only(with, file.evaluator, board_index);
    start(with, boards[board_index], 1);
    a_target_needs_chances(with, file.evaluator);
    forgeries_are_safe(with, file);
    free(file.bytes), free(file.evaluator);
}

int main(void) {
    fixture with = set_up();
    test_file(with, "dropmerge/evaluators/2048-3x3.dmev", 0);
    test_file(with, "dropmerge/evaluators/drop-3x5.dmev", 3);
    tear_down(with);
}
