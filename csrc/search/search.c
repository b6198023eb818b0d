#include "search.h"

/* A default hint uses this much cache whatever it is lent, so its node count is the same
 * everywhere. It fits a second-level processor cache beside the evaluator's busiest weights. */
enum { DEFAULT_ENTRIES = 1 << 14 };

size_t dm_search_size(void) {
    return sizeof(dm_search) + DEFAULT_ENTRIES * sizeof(dm_entry);
}

dm_status dm_search_init(dm_search *search, size_t size, const dm_engine *engine) {
    dm_status status = dm_check_memory(search, size, dm_search_size());
    if (status != DM_OK)
        return status;
    if (!dm_engine_ready(engine))
        return DM_ERROR_NULL;
    size_t capacity = (size_t)1 << dm_highest_bit((size - sizeof *search) / sizeof(dm_entry));
    dm_fill(search, 0, sizeof *search + capacity * sizeof(dm_entry));
    search->tag = DM_TAG_SEARCH;
    search->engine = engine;
    search->capacity = capacity;
    return DM_OK;
}

dm_hint_options dm_default_hint_options(void) {
    return (dm_hint_options){.evaluator = NULL};
}

static void assign(dm_worker *worker, const dm_task *task, int number) {
    if (worker->task.variant != task->variant)
        dm_fill(worker->books, 0, sizeof worker->books);
    worker->task = *task;
    worker->number = number;
    worker->stopped = false;
    worker->memo_salt += 0x9E3779B97F4A7C15u;
    worker->nodes = worker->next_check = 0;
    worker->node_limit = task->options.nodes ? task->options.nodes : UINT64_MAX;
}

static dm_status read_task(dm_task *task, dm_search *search, const dm_position *position,
                           const dm_hint_options *options) {
    if (!search || search->tag != DM_TAG_SEARCH || !position)
        return DM_ERROR_NULL;
    *task = (dm_task){
        .engine = search->engine,
        .options = options ? *options : dm_default_hint_options(),
        .variant = dm_variant(position->game, position->columns),
        .finished = &search->finished,
    };
    dm_status status = dm_state_read(&task->root, position);
    const dm_evaluator *evaluator = task->options.evaluator;
    if (status != DM_OK || !evaluator)
        return status;
    if (evaluator->tag != DM_TAG_EVALUATOR)
        return DM_ERROR_NULL;
    const dm_evaluator_header *header = &evaluator->header;
    return header->game == position->game && header->columns == position->columns &&
                   header->rows == position->rows
               ? DM_OK
               : DM_ERROR_EVALUATOR;
}

dm_status dm_search_begin(dm_search *search, const dm_position *position,
                          const dm_hint_options *options, bool prune) {
    dm_task task;
    dm_status status = read_task(&task, search, position, options);
    if (status != DM_OK)
        return status;
    if (task.options.depth < 0)
        return DM_ERROR_ARGUMENT;
    if (task.variant == DM_VARIANT_DROP && !position->next)
        return DM_ERROR_POSITION;
    if (!dm_state_legal(task.engine, task.variant, &task.root))
        return DM_REFUSED;
    task.prune = prune;
    task.by_default = !task.options.depth && !task.options.nodes && !task.options.should_stop;
    task.cache = (dm_cache){
        .entries = search->entries,
        .half_mask = (task.by_default ? DEFAULT_ENTRIES : search->capacity) / 2 - 1,
        .salt = dm_mix(++search->hint_count),
    };
    search->finished = 0;
    assign(&search->worker, &task, 0);
    return DM_OK;
}

void dm_search_help(const dm_task *task, dm_search *helper, int number) {
    dm_hint unused;
    assign(&helper->worker, task, number);
    task->engine->path->deepen(&helper->worker, &unused);
}

void dm_search_finish(dm_search *search, dm_hint *hint) {
    search->engine->path->deepen(&search->worker, hint);
    dm_shared_store(&search->finished, 1);
}

dm_status dm_search_hint(dm_search *search, const dm_position *position,
                         const dm_hint_options *options, dm_hint *hint) {
    dm_status status = hint ? dm_search_begin(search, position, options, true) : DM_ERROR_NULL;
    if (status == DM_OK)
        dm_search_finish(search, hint);
    return status;
}

dm_status dm_search_evaluate(dm_search *search, const dm_position *after,
                             const dm_evaluator *evaluator, float *value) {
    dm_task task;
    dm_status status = read_task(&task, search, after, &(dm_hint_options){.evaluator = evaluator});
    if (status != DM_OK)
        return status;
    assign(&search->worker, &task, 0);
    *value = task.engine->path->evaluate(&search->worker, &task.root);
    return DM_OK;
}
