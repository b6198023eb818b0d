/* A hint for Python, with the clock that the core leaves to its host. */
#include "host.h"

#include "../search/search.h"

#ifdef _WIN32
#include <windows.h>

static double seconds_now(void) {
    LARGE_INTEGER ticks, frequency;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&frequency);
    return (double)ticks.QuadPart / (double)frequency.QuadPart;
}
#else
#include <time.h>

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
#endif

struct dm_job {
    dm_search *search;
    dm_task task;
    double deadline; /* 0 for none */
    uint64_t stop;
};

static bool should_stop(void *context) {
    dm_job *job = context;
    return dm_shared_load(&job->stop) || (job->deadline > 0 && seconds_now() >= job->deadline);
}

size_t dm_py_job_size(void) {
    return sizeof(dm_job);
}

int dm_py_job_begin(dm_job *job, dm_search *search, const char *position,
                    const dm_evaluator *evaluator, int depth, uint64_t nodes, double seconds,
                    bool stoppable, bool prune) {
    dm_search_options options = {sizeof options, depth, nodes, NULL, evaluator, NULL, job};
    if (stoppable || seconds > 0)
        options.should_stop = should_stop;
    dm_status status = dm_search_begin(search, (const dm_position *)position, &options, prune);
    *job = (dm_job){search, search->worker.task, seconds > 0 ? seconds_now() + seconds : 0, 0};
    return (int)status;
}

void dm_py_job_stop(dm_job *job) {
    dm_shared_store(&job->stop, 1);
}

double dm_py_value(dm_search *search, const char *after, const dm_evaluator *evaluator) {
    float value;
    dm_search_options options = {.size = sizeof options, .evaluator = evaluator};
    dm_status status = dm_search_evaluate(search, (const dm_position *)after, &options, &value);
    return status == DM_OK ? (double)value : -(double)status;
}

void dm_job_finish(dm_job *job, dm_hint *hint) {
    dm_search_finish(job->search, hint);
}

uint64_t dm_job_help(dm_job *job, dm_search *helper, int number) {
    dm_search_help(&job->task, helper, number);
    return helper->worker.nodes;
}
