/* What Python needs beyond the public header. It is plain C that knows nothing of Python, so cffi
 * releases the GIL around every call. A position travels as the bytes of a dm_position, and a move
 * as its number in the public header. */
#ifndef DM_BINDING_H
#define DM_BINDING_H

#include "../include/dropmerge.h"

/* ---- Positions. Each must be sound, and of the variant's board. ---- */

/* One set of rules, ready to play. `calls` is what dm_py_fast_calls gives. */
typedef struct {
    const dm_engine *engine;
    const struct dm_py_calls *calls;
    dm_rules rules;
} dm_py_variant;

/* The table through which the optional extension calls the functions below. */
const struct dm_py_calls *dm_py_fast_calls(void);

/* False for bytes that play cannot lead to. Otherwise writes them with the unused cells cleared. */
bool dm_py_position_read(const dm_py_variant *variant, const char *bytes, char *position);

/* A bit for each legal move. */
uint32_t dm_py_position_legal(const dm_py_variant *variant, const char *position);

/* Returns the move's points, or a dm_status negated. */
int64_t dm_py_position_move(const dm_py_variant *variant, const char *position, int move,
                            char *after);

enum { DM_PY_MAX_OUTCOMES = 128 };

/* Writes each position that chance can make of an afterstate, and returns their count. */
int dm_py_position_outcomes(const dm_py_variant *variant, const char *after, char *positions,
                            double *odds);

/* ---- Games: a dm_game, the log of all its steps, and a lock that makes each call atomic ----
 *
 * In the log, each step is a byte below DM_PY_DETAIL, and then its details, with that bit set.
 * A move is its number. A tile given by hand is its one detail: 2 * cell + rank - 1 in 2048, and
 * the rank in Drop Merge. An edit is DM_PY_EDIT, and its details are the bytes of the position. */

enum { DM_PY_EDIT = 0x40, DM_PY_DETAIL = 0x80 };

/* A game's address. As an integer it passes to both cffi and the optional extension as it is. */
typedef uintptr_t dm_py_game;

/* 0 if there is no memory. A new game must be started, or be made a copy, before any other use. */
dm_py_game dm_py_game_new(void);
void dm_py_game_free(dm_py_game game);

/* Turns the game's lock on, for good. Until then calls must not overlap, which the GIL ensures for
 * the optional extension. So this must come before a handle is first used through cffi. */
void dm_py_game_share(dm_py_game game);

/* Those below that return an int give a dm_status; DM_ERROR_MEMORY means that none is left. */

/* `position` is NULL for the opening that the seed deals. */
int dm_py_game_start(dm_py_game game, const dm_py_variant *variant, uint32_t seed,
                     const char *position, uint64_t score);
int dm_py_game_copy(dm_py_game game, dm_py_game model);

int dm_py_game_play(dm_py_game game, int move);

/* Plays one step of a log. */
int dm_py_game_step(dm_py_game game, const char *step, size_t length);

/* Returns how many bytes of the log it played: all, unless a step fails. */
size_t dm_py_game_replay(dm_py_game game, const char *log, size_t length);

int dm_py_game_undo(dm_py_game game);
void dm_py_game_restart(dm_py_game game);

/* Only ever lowers either count. */
void dm_py_game_limit_undos(dm_py_game game, uint32_t undos_left, uint32_t undo_steps);

enum {
    DM_PY_SEED,
    DM_PY_SCORE,
    DM_PY_MOVE_COUNT,
    DM_PY_UNDOS_LEFT,
    DM_PY_UNDO_STEPS, /* how many times in a row undo would succeed */
    DM_PY_LEGAL_MOVES,
    DM_PY_MAX_RANK,
    DM_PY_IS_AS_DEALT,
};

uint64_t dm_py_game_field(dm_py_game game, int field);
void dm_py_game_position(dm_py_game game, char *position);
int dm_py_game_last_turn(dm_py_game game, dm_turn_report *report);

/* Returns the log's length, and writes it if that is within `capacity`. */
size_t dm_py_game_log(dm_py_game game, char *log, size_t capacity);

/* ---- Hints ---- */

/* Returns the value, which is positive, or a dm_status negated. */
double dm_py_value(dm_search *search, const char *after, const dm_search_options *options);

/* dm_search_init for zeroed memory, whose pages stay untouched until a search needs them. */
int dm_py_search_init(dm_search *search, size_t size, const dm_engine *engine);

/* A hint under way: its clock and its stop flag, and what other threads need to help it. */
typedef struct dm_py_job dm_py_job;

size_t dm_py_job_size(void);

/* `seconds` is 0 for no clock. A job that is to be stopped from outside, or helped, must be
 * `stoppable`. Its limit of nodes is for all its threads together. */
int dm_py_job_begin(dm_py_job *job, dm_search *search, const char *position,
                    const dm_search_options *options, double seconds, bool stoppable, bool prune);
void dm_py_job_stop(dm_py_job *job);
int dm_py_job_finish(dm_py_job *job, dm_hint *hint);

/* Returns the nodes that this thread searched. */
uint64_t dm_py_job_help(dm_py_job *job, dm_search *helper, int number);

#endif
