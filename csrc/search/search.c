#include "search.h"

#include "../bytes.h"

/* A default hint uses this much cache whatever it is lent, so its node count is the same
 * everywhere. It fits a second-level processor cache beside the evaluator's busiest weights. */
enum { DEFAULT_ENTRIES = 1 << 14 };

/* A spawn is rare, and its lines may be cut short, if it comes at most this often in a hundred. One
 * step of depth costs several times the nodes, which a commoner spawn would deserve. */
enum { RARE_PERCENT = 15 };

enum { NODES_BETWEEN_CHECKS = 256 };

#define FIRST_OPTIONS_SIZE (offsetof(dm_search_options, context) + sizeof(void *))

size_t dm_search_size(void) {
    return sizeof(dm_search) + DEFAULT_ENTRIES * sizeof(dm_entry);
}

dm_status dm_search_init_zeroed(dm_search *search, size_t size, const dm_engine *engine) {
    dm_status status = dm_check_memory(search, size, dm_search_size());
    if (status != DM_OK)
        return status;
    if (!dm_engine_ready(engine))
        return DM_ERROR_NULL;
    search->tag = DM_TAG_SEARCH;
    search->engine = engine;
    search->capacity = (size_t)1 << dm_highest_bit((size - sizeof *search) / sizeof(dm_entry));
    return DM_OK;
}

dm_status dm_search_init(dm_search *search, size_t size, const dm_engine *engine) {
    dm_status status = dm_search_init_zeroed(search, size, engine);
    if (status == DM_OK) {
        search->hint_count = 0;
        dm_fill(&search->worker, 0, sizeof search->worker);
        dm_fill(search->entries, 0, search->capacity * sizeof(dm_entry));
    }
    return status;
}

dm_hint_options dm_default_hint_options(void) {
    return (dm_hint_options){.evaluator = NULL};
}

static void begin_evaluation(dm_evaluation *evaluation, const dm_task *task, int target_rank) {
    const dm_margin no_margin = {DM_NO_MARGIN, 0};
    evaluation->engine = task->engine;
    evaluation->rules = &task->rules;
    evaluation->options = &task->options;
    evaluation->root = &task->root;
    evaluation->target_rank = target_rank;
    evaluation->memo_salt += DM_GOLDEN_STEP;
    dm_fill(evaluation->scratch, 0, sizeof evaluation->scratch);
    evaluation->valuation = (dm_valuation){.rare_spawn_cut = 1, .skips_last_rare_spawn = true};
    dm_set_margins(&evaluation->valuation, no_margin);
    dm_architecture_of(task->engine->path, &task->rules, task->options.evaluator)
        ->begin(evaluation);
    if (!task->prune)
        dm_set_margins(&evaluation->valuation, no_margin);
}

void dm_aim(dm_worker *worker, int target_rank) {
    if (target_rank == worker->evaluation.target_rank)
        return;
    worker->task.cache.salt = ~worker->task.cache.salt;
    begin_evaluation(&worker->evaluation, &worker->task, target_rank);
}

void dm_check_limits(dm_worker *worker) {
    const dm_search_options *options = &worker->task.options;
    uint64_t next = worker->nodes + NODES_BETWEEN_CHECKS;
    worker->next_check = next < worker->node_limit ? next : worker->node_limit;
    worker->stopped = worker->nodes >= worker->node_limit ||
                      dm_shared_load(worker->task.finished) ||
                      (options->should_stop && options->should_stop(options->context));
}

static int rare_rank_of(const dm_rules *rules) {
    if (rules->game != DM_2048)
        return 0;
    return rules->fours <= RARE_PERCENT ? 2 : DM_PERCENT - rules->fours <= RARE_PERCENT ? 1 : 0;
}

static void assign(dm_worker *worker, const dm_task *task, int number) {
    worker->task = *task;
    worker->code = dm_code_for(task->engine, &task->rules);
    worker->number = number;
    worker->stopped = false;
    worker->evaluation.status = DM_OK;
    worker->nodes = worker->next_check = 0;
    worker->node_limit = task->options.nodes ? task->options.nodes : UINT64_MAX;
    begin_evaluation(&worker->evaluation, &worker->task, task->options.target_rank);
    worker->odds = worker->last_odds = dm_spawn_odds(task->rules.fours);
    worker->rare_rank = task->prune ? rare_rank_of(&task->rules) : 0;
    if (worker->rare_rank && worker->evaluation.valuation.skips_last_rare_spawn)
        *(worker->rare_rank == 1 ? &worker->last_odds.twos : &worker->last_odds.fours) = 0;
}

static dm_status read_task(dm_task *task, dm_search *search, const dm_position *position,
                           const dm_search_options *options) {
    if (!search || search->tag != DM_TAG_SEARCH || !position)
        return DM_ERROR_NULL;
    *task = (dm_task){.engine = search->engine, .finished = &search->finished};
    dm_status status =
        dm_read_sized(&task->options, sizeof task->options, FIRST_OPTIONS_SIZE, options);
    if (status == DM_OK)
        status = dm_rules_for(&task->rules, task->options.rules, position);
    if (status == DM_OK)
        status = dm_state_read(&task->root, position);
    task->options.rules = NULL;
    const dm_evaluator *evaluator = task->options.evaluator;
    if (status != DM_OK || !evaluator)
        return status;
    if (evaluator->tag != DM_TAG_EVALUATOR)
        return DM_ERROR_NULL;
    return dm_rules_play_alike(&evaluator->header.rules, &task->rules) ? DM_OK : DM_ERROR_EVALUATOR;
}

bool dm_evaluator_knows_chances(const dm_evaluator *evaluator) {
    return evaluator && evaluator->tag == DM_TAG_EVALUATOR &&
           dm_path_portable.architectures[evaluator->architecture]->knows_chances;
}

static dm_status check_target(const dm_task *task) {
    int rank = task->options.target_rank;
    if (!rank)
        return DM_OK;
    if (rank < DM_MIN_TARGET_RANK || rank > DM_MAX_GIVEN_RANK || dm_holds_target(task, &task->root))
        return DM_ERROR_TARGET;
    return dm_evaluator_knows_chances(task->options.evaluator) ? DM_OK : DM_ERROR_NO_CHANCES;
}

dm_status dm_search_begin(dm_search *search, const dm_position *position,
                          const dm_search_options *options, bool prune) {
    dm_task task;
    dm_status status = read_task(&task, search, position, options);
    if (status == DM_OK)
        status = check_target(&task);
    if (status == DM_OK)
        status = dm_limit_to_level(&task);
    if (status != DM_OK)
        return status;
    if (task.options.depth < 0)
        return DM_ERROR_ARGUMENT;
    if (task.rules.game == DM_DROP_MERGE && !position->next)
        return DM_ERROR_POSITION;
    if (!dm_state_legal(task.engine, &task.rules, &task.root))
        return DM_REFUSED;
    const dm_evaluator *evaluator = task.options.evaluator;
    task.sweeps = evaluator && evaluator->architecture == DM_ARCHITECTURE_function;
    task.prune = prune && !task.sweeps;
    task.by_default = !task.options.depth && !task.options.nodes && !task.options.should_stop;
    task.cache = (dm_cache){
        .entries = search->entries,
        .half_mask = (task.by_default && !task.sweeps ? DEFAULT_ENTRIES : search->capacity) / 2 - 1,
        .salt = dm_mix(++search->hint_count),
    };
    search->finished = 0;
    assign(&search->worker, &task, 0);
    return DM_OK;
}

void dm_search_help(const dm_task *task, dm_search *helper, int number) {
    dm_hint unused;
    assign(&helper->worker, task, number);
    dm_deepen(&helper->worker, &unused);
}

dm_status dm_search_finish(dm_search *search, dm_hint *hint) {
    dm_hint answer;
    dm_deepen(&search->worker, &answer);
    dm_play_as_level(&search->worker, &answer);
    dm_shared_store(&search->finished, 1);
    if (search->worker.evaluation.status == DM_OK)
        *hint = answer;
    return search->worker.evaluation.status;
}

dm_status dm_search_hint_with_options(dm_search *search, const dm_position *position,
                                      const dm_search_options *options, dm_hint *hint) {
    dm_status status = hint ? dm_search_begin(search, position, options, true) : DM_ERROR_NULL;
    return status == DM_OK ? dm_search_finish(search, hint) : status;
}

dm_status dm_search_hint(dm_search *search, const dm_position *position,
                         const dm_hint_options *options, dm_hint *hint) {
    if (position && !dm_is_original_board(position->game, position->columns, position->rows))
        return DM_ERROR_BOARD;
    dm_hint_options given = options ? *options : dm_default_hint_options();
    dm_search_options all = {
        .size = sizeof all,
        .depth = given.depth,
        .nodes = given.nodes,
        .evaluator = given.evaluator,
        .should_stop = given.should_stop,
        .context = given.context,
    };
    return dm_search_hint_with_options(search, position, &all, hint);
}

dm_status dm_search_evaluate(dm_search *search, const dm_position *after,
                             const dm_search_options *options, float *value) {
    dm_task task;
    dm_status status = read_task(&task, search, after, options);
    if (status != DM_OK)
        return status;
    assign(&search->worker, &task, 0);
    dm_evaluation *evaluation = &search->worker.evaluation;
    dm_choices only_one = {.legal = 1, .afters = {task.root}};
    float values[DM_MAX_MOVES];
    evaluation->valuation.evaluate(evaluation, &only_one, values);
    *value = values[0];
    return evaluation->status;
}
