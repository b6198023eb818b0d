#include "function.h"

#include "../bytes.h"

/* A default hint then looks two or three moves ahead on an open board, and further on a full one.
 */
enum { FUNCTION_NODES = 20000 };

static dm_function function_of(const dm_evaluation *evaluation) {
    dm_function function;
    dm_copy(&function, evaluation->options->evaluator->weights, sizeof function);
    return function;
}

/* The time goes to the caller's code, so only the small table at the end differs between paths. */
#ifndef DM_AVX2

#define FIRST_FUNCTION_SIZE (offsetof(dm_function, unit) + sizeof(const char *))

size_t dm_function_evaluator_size(void) {
    return sizeof(dm_evaluator) + sizeof(dm_function);
}

dm_status dm_evaluator_from_function(dm_evaluator *evaluator, size_t size, const dm_rules *rules,
                                     const dm_function *function) {
    dm_rules own_rules;
    dm_function own;
    dm_status status = dm_check_memory(evaluator, size, dm_function_evaluator_size());
    if (status == DM_OK)
        status = dm_rules_read(&own_rules, rules);
    if (status == DM_OK)
        status = dm_read_sized(&own, sizeof own, FIRST_FUNCTION_SIZE, function);
    if (status != DM_OK)
        return status;
    if (!own.evaluate)
        return DM_ERROR_NULL;
    *evaluator = (dm_evaluator){
        .tag = DM_TAG_EVALUATOR,
        .architecture = DM_ARCHITECTURE_function,
        .header = {.rules = own_rules},
    };
    dm_copy(evaluator->weights, &own, sizeof own);
    return DM_OK;
}

void dm_ask_function(dm_evaluation *evaluation, const uint8_t *rows, size_t count, float values[]) {
    dm_function function = function_of(evaluation);
    bool sound =
        evaluation->status == DM_OK && function.evaluate(function.context, rows, count, values);
    for (size_t i = 0; i < count && sound; i++)
        sound = values[i] >= 0 && values[i] <= DM_MAX_FUNCTION_VALUE; /* NaN fails both. */
    if (!sound) {
        evaluation->status = DM_ERROR_FUNCTION;
        dm_fill(values, 0, count * sizeof *values);
    }
}

#endif

static void evaluate_by_function(dm_evaluation *evaluation, const dm_choices *choices,
                                 float values[]) {
    uint8_t rows[DM_MAX_MOVES * DM_MAX_OBSERVATION];
    float answers[DM_MAX_MOVES];
    size_t count = 0, row_size = dm_observation_size(evaluation->rules);
    DM_EACH_BIT (move, choices->legal)
        dm_write_observation(evaluation->rules, &choices->afters[move], rows + count++ * row_size);
    dm_ask_function(evaluation, rows, count, answers);
    count = 0;
    DM_EACH_BIT (move, choices->legal)
        values[move] = answers[count++];
}

static uint64_t function_effort(const dm_evaluation *evaluation, float best, float second) {
    (void)evaluation, (void)best, (void)second;
    return FUNCTION_NODES;
}

static void begin_function(dm_evaluation *evaluation) {
    dm_function function = function_of(evaluation);
    dm_valuation *valuation = &evaluation->valuation;
    valuation->unit = function.unit ? function.unit : function.counts_points ? "points" : "value";
    valuation->counts_points = function.counts_points;
    valuation->evaluate = evaluate_by_function;
    valuation->effort = function_effort;
}

const dm_architecture DM_ON_PATH(dm_function_architecture) = {.begin = begin_function};
