/* A hint for Python, with a clock and a flag that stops it. */
#include "system.h"

#include "../search/search.h"
#include "binding.h"

struct dm_py_job {
    dm_search *search;
    dm_task task;
    double deadline; /* 0 for none */
    uint64_t stop;
};

static bool should_stop(void *context) {
    dm_py_job *job = context;
    return dm_shared_load(&job->stop) || (job->deadline > 0 && dm_seconds_now() >= job->deadline);
}

size_t dm_py_job_size(void) {
    return sizeof(dm_py_job);
}

int dm_py_job_begin(dm_py_job *job, dm_search *search, const char *position,
                    const dm_search_options *options, double seconds, bool stoppable, bool prune) {
    dm_search_options timed = *options;
    timed.should_stop = stoppable || seconds > 0 ? should_stop : NULL;
    timed.context = job;
    dm_status status = dm_search_begin(search, (const dm_position *)position, &timed, prune);
    double deadline = seconds > 0 ? dm_seconds_now() + seconds : 0;
    *job = (dm_py_job){search, search->worker.task, deadline, 0};
    return (int)status;
}

void dm_py_job_stop(dm_py_job *job) {
    dm_shared_store(&job->stop, 1);
}

void dm_py_job_finish(dm_py_job *job, dm_hint *hint) {
    dm_search_finish(job->search, hint);
}

uint64_t dm_py_job_help(dm_py_job *job, dm_search *helper, int number) {
    dm_search_help(&job->task, helper, number);
    return helper->worker.nodes;
}

double dm_py_value(dm_search *search, const char *after, const dm_search_options *options) {
    float value;
    dm_status status = dm_search_evaluate(search, (const dm_position *)after, options, &value);
    return status == DM_OK ? (double)value : -(double)status;
}
