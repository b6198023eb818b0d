/* What Python needs beyond the public header. cffi reads this file, so it holds plain declarations.
 *
 * Functions named dm_py_ keep the GIL: they are too short to be worth releasing it, and holding it
 * makes each one atomic, so two threads on one game cannot corrupt it. Every other call releases
 * the GIL. A position travels as the bytes of a dm_position. */

/* A game and all its moves. Each move is a byte in the rules' numbering, and a tile given by hand
 * is a further byte, with DM_PY_GIVEN set. */
typedef struct dm_py_game dm_py_game;

enum { DM_PY_GIVEN = 0x80, DM_PY_NO_MEMORY = -1 };

/* Each gives NULL if memory runs out or the game cannot start. */
dm_py_game *dm_py_new(const dm_engine *engine, int kind, int columns, int rows, uint32_t seed);
dm_py_game *dm_py_new_at(const dm_engine *engine, const char *position, uint64_t score,
                         uint32_t seed);
dm_py_game *dm_py_copy(const dm_py_game *game);
void dm_py_free(dm_py_game *game);

/* These give a dm_status, or DM_PY_NO_MEMORY. */
int dm_py_play(dm_py_game *game, int move);
int dm_py_play_tile(dm_py_game *game, int move, int row, int column, int rank);
int dm_py_undo(dm_py_game *game);
void dm_py_restart(dm_py_game *game);

/* Plays a log onto a game. Returns how many of its bytes stand: `length`, unless a move fails. */
size_t dm_py_replay(dm_py_game *game, const char *log, size_t length);
void dm_py_set_undos(dm_py_game *game, int undos);

uint32_t dm_py_legal(const dm_py_game *game);
uint64_t dm_py_score(const dm_py_game *game);
uint32_t dm_py_move_count(const dm_py_game *game);
int dm_py_undos(const dm_py_game *game);
int dm_py_max_rank(const dm_py_game *game);
int dm_py_target_rank(int size);
void dm_py_position(const dm_py_game *game, char *position);
int dm_py_last_turn(const dm_py_game *game, dm_turn *turn);

/* Returns the log's length, and copies it if that is within `capacity`. */
size_t dm_py_log(const dm_py_game *game, char *log, size_t capacity);

uint32_t dm_py_position_legal(const dm_engine *engine, const char *position);

/* Returns the move's points, or -1 if it is refused. */
int64_t dm_py_afterstate(const dm_engine *engine, const char *position, int move, char *after);

/* Writes each outcome as a position followed by a byte for its lots, and returns their count. */
int dm_py_outcomes(const dm_engine *engine, const char *after, char *outcomes);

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
