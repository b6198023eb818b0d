/* What Python needs beyond the public header. cffi reads this file, so it holds plain declarations.
 *
 * Functions named dm_py_ keep the GIL: they use Python, or are too short to be worth releasing it.
 * Every other call releases the GIL. A position travels as the bytes of a dm_position. */

/* In a game's log, this marks a tile given by hand. */
enum { DM_PY_GIVEN = 0x80 };

/* Adds what objects.h describes to the module, or sets an exception. */
void dm_py_add_types(const dm_engine *engine);

int dm_py_target_rank(int size);

/* Returns the value, which is positive, or a dm_status negated. */
double dm_py_value(dm_search *search, const char *after, const dm_evaluator *evaluator);

/* A hint under way: its clock and its stop flag, and what other threads need to help it. */
typedef struct dm_job dm_job;

size_t dm_py_job_size(void);

/* `seconds` is 0 for no clock. A job that is to be stopped from outside must be `stoppable`. */
int dm_py_job_begin(dm_job *job, dm_search *search, const char *position,
                    const dm_evaluator *evaluator, int depth, uint64_t nodes, double seconds,
                    bool stoppable, bool prune);
void dm_py_job_stop(dm_job *job);
void dm_job_finish(dm_job *job, dm_hint *hint);

/* Returns the nodes that this thread searched. */
uint64_t dm_job_help(dm_job *job, dm_search *helper, int number);
