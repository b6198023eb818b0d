/* A hint for Python, with a clock and a flag that stops it. */
#include "system.h"

#include "../search/search.h"
#include "binding.h"

/* Threads add to the job's count in steps of this many nodes, so that they seldom contend for it.
 */
enum { NODES_A_REPORT = 4096 };

/* One thread's part in a job. */
typedef struct {
    dm_py_job *job;
    const dm_worker *worker;
    uint64_t nodes_reported;
} member;

struct dm_py_job {
    dm_search *search;
    dm_task task;
    double deadline; /* 0 for none */
    uint64_t stop;
    dm_counter nodes;
    member leader;
};

static bool should_stop(void *context) {
    member *self = context;
    dm_py_job *job = self->job;
    uint64_t limit = job->task.options.nodes,
             unreported = self->worker->nodes - self->nodes_reported;
    if (limit && unreported >= NODES_A_REPORT) {
        self->nodes_reported += unreported;
        if ((uint64_t)dm_counter_add(&job->nodes, (long long)unreported) >= limit)
            dm_py_job_stop(job);
    }
    return dm_shared_load(&job->stop) || (job->deadline > 0 && dm_seconds_now() >= job->deadline);
}

int dm_py_search_init(dm_search *search, size_t size, const dm_engine *engine) {
    return (int)dm_search_init_zeroed(search, size, engine);
}

size_t dm_py_job_size(void) {
    return sizeof(dm_py_job);
}

int dm_py_job_begin(dm_py_job *job, dm_search *search, const char *position,
                    const dm_search_options *options, double seconds, bool stoppable, bool prune) {
    dm_search_options timed = *options;
    timed.should_stop = stoppable || seconds > 0 ? should_stop : NULL;
    timed.context = &job->leader;
    dm_status status = dm_search_begin(search, (const dm_position *)position, &timed, prune);
    double deadline = seconds > 0 ? dm_seconds_now() + seconds : 0;
    *job = (dm_py_job){search, search->worker.task, deadline, 0, 0, {job, &search->worker, 0}};
    return (int)status;
}

void dm_py_job_stop(dm_py_job *job) {
    dm_shared_store(&job->stop, 1);
}

int dm_py_job_finish(dm_py_job *job, dm_hint *hint) {
    return (int)dm_search_finish(job->search, hint);
}

uint64_t dm_py_job_help(dm_py_job *job, dm_search *helper, int number) {
    member self = {job, &helper->worker, 0};
    dm_task task = job->task;
    task.options.context = &self;
    dm_search_help(&task, helper, number);
    return helper->worker.nodes;
}

double dm_py_value(dm_search *search, const char *after, const dm_search_options *options) {
    float value;
    dm_status status = dm_search_evaluate(search, (const dm_position *)after, options, &value);
    return status == DM_OK ? (double)value : -(double)status;
}
