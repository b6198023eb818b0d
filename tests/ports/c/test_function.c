/* A host's own function as the evaluator. */
#include <math.h>

#include "check.h"

typedef struct {
    size_t row_size, cells;
    int calls, failing_call;
    float offset;
} model;

static bool count_free_cells(void *context, const uint8_t *afterstates, size_t count,
                             float *values) {
    model *self = context;
    for (size_t i = 0; i < count; i++) {
        values[i] = self->offset;
        for (size_t cell = 0; cell < self->cells; cell++)
            values[i] += afterstates[i * self->row_size + cell] ? 0.0f : 1.0f;
    }
    return ++self->calls != self->failing_call;
}

static dm_status hint_with(fixture with, model *self, int depth, dm_hint *hint) {
    dm_rules rules;
    OK(dm_game_rules(with.game, &rules, sizeof rules));
    self->cells = (size_t)(rules.columns * rules.rows);
    self->row_size = self->cells + (rules.game == DM_2048 ? 0 : 3);
    dm_evaluator *evaluator = malloc(dm_function_evaluator_size());
    dm_function function = {.size = sizeof function, .evaluate = count_free_cells, .context = self};
    OK(dm_evaluator_from_function(evaluator, dm_function_evaluator_size(), &rules, &function));
    dm_view view = view_of(with.game);
    dm_search_options options = {.size = sizeof options, .depth = depth, .evaluator = evaluator};
    dm_status status = dm_search_hint_with_options(with.search, &view.position, &options, hint);
    free(evaluator);
    return status;
}

static void it_is_asked_once_a_depth(fixture with, board on) {
    model self = {0};
    dm_hint hint;
    start(with, on, 1);
    OK(hint_with(with, &self, 2, &hint));
    CHECK(self.calls == 2 && hint.depth == 2 && !strcmp(hint.unit, "value"));
    CHECK(hint.values[hint.move] > 0 && hint.values[hint.move] <= (float)self.cells);
}

static void any_depth_fits_the_least_memory(fixture with) {
    dm_hint hint;
    start(with, (board){DM_2048, 5, 5}, 1);
    OK(hint_with(with, &(model){0}, 3, &hint));
    dm_position full = {DM_DROP_MERGE, 2, 2, 1, 1, 99, {3, 3, 4, 4}};
    OK(dm_game_start_at(with.game, dm_game_size(), with.engine, &full, 0, 1));
    OK(hint_with(with, &(model){.offset = 1}, 64, &hint));
    CHECK(hint.depth == 64 && hint.values[DM_DISCARD] == 1);
}

static void a_failure_ends_the_hint_and_writes_nothing(fixture with) {
    start(with, boards[1], 1);
    for (int call = 1; call <= 3; call++) {
        model self = {.failing_call = call};
        dm_hint hint = {.move = -1};
        EXPECT(DM_ERROR_FUNCTION, hint_with(with, &self, 5, &hint));
        CHECK(self.calls == call && hint.move == -1);
    }
    dm_hint hint;
    EXPECT(DM_ERROR_FUNCTION, hint_with(with, &(model){.offset = -100}, 1, &hint));
    EXPECT(DM_ERROR_FUNCTION, hint_with(with, &(model){.offset = NAN}, 1, &hint));
    EXPECT(DM_ERROR_FUNCTION, hint_with(with, &(model){.offset = 1e31f}, 1, &hint));
    CHECK(play_greedily(with, with.game));
}

static void wrong_arguments_are_refused(void) {
    size_t size = dm_function_evaluator_size();
    dm_evaluator *evaluator = malloc(size);
    dm_rules rules;
    OK(dm_rules_init(&rules, sizeof rules, DM_2048, 4, 4));
    dm_function function = {.size = sizeof function, .evaluate = count_free_cells};
    EXPECT(DM_ERROR_NULL, dm_evaluator_from_function(NULL, size, &rules, &function));
    EXPECT(DM_ERROR_NULL, dm_evaluator_from_function(evaluator, size, NULL, &function));
    EXPECT(DM_ERROR_NULL, dm_evaluator_from_function(evaluator, size, &rules, NULL));
    EXPECT(DM_ERROR_MEMORY, dm_evaluator_from_function(evaluator, size - 1, &rules, &function));
    function.evaluate = NULL;
    EXPECT(DM_ERROR_NULL, dm_evaluator_from_function(evaluator, size, &rules, &function));
    function.size = 0;
    EXPECT(DM_ERROR_ARGUMENT, dm_evaluator_from_function(evaluator, size, &rules, &function));
    free(evaluator);
}

int main(void) {
    fixture with = set_up();
    for (size_t i = 0; i < COUNT(boards); i++)
        it_is_asked_once_a_depth(with, boards[i]);
    any_depth_fits_the_least_memory(with);
    a_failure_ends_the_hint_and_writes_nothing(with);
    wrong_arguments_are_refused();
    tear_down(with);
}
