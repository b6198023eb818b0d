/* Many games of one board, stepped together: the engine under dropmerge.rl.
 *
 * A game is its observation, a byte for each rank. In 2048 that is the cells in reading order; in
 * Drop Merge the cells column by column from the bottom, then Now, Next and the count of Discards.
 * An action is a move in the rules' numbering. */
#ifndef DM_BATCH_H
#define DM_BATCH_H

#include "../include/dropmerge.h"

enum {
    DM_BATCH_GROUP = 32, /* the most games that a vector holds */
    DM_BATCH_SLACK = 16, /* how far a vector may reach beyond the last row of an array */
    DM_BATCH_TERMINATED = 1,
    DM_BATCH_TRUNCATED = 2,
    DM_BATCH_FLAG_BITS = 2,
};

/* The caller fills this in and owns the arrays. Each has a row for every game, with `count` rounded
 * up to a multiple of DM_BATCH_GROUP, and then DM_BATCH_SLACK bytes. All begin as zeros. */
typedef struct {
    const dm_engine *engine;
    int game, columns, rows;
    size_t count;
    uint32_t max_refusals, max_steps; /* reaching either truncates an episode; 0 for no limit */
    bool autoreset; /* the step after an episode's last ignores its action, and begins the next */

    uint8_t *observations, *masks, *actions, *terminated, *truncated;
    double *rewards;
    uint32_t *seeds;    /* the number of the game being played */
    uint32_t *origins;  /* the number of the first episode, from which the later ones follow */
    uint32_t *episodes; /* begun since that number was set */
    uint32_t *draws, *steps, *refusals;
} dm_batch;

/* The greatest value of each byte of an observation, from any start that is allowed. */
void dm_batch_bounds(const dm_batch *batch, uint8_t *highest);

/* Begins the next episode of each chosen game, at its opening or else at its row of `starts`. */
void dm_batch_restart(dm_batch *batch, const uint8_t *chosen, const uint8_t *starts);

/* DM_ERROR_POSITION if an observation is beyond the limits of a start, DM_REFUSED if it is a game
 * that is over. `culprit` is then its index. */
dm_status dm_batch_check_starts(const dm_batch *batch, const uint8_t *starts, size_t count,
                                size_t *culprit);

/* Copies in an int64_t for each game, which need not be aligned. False if any is out of range. */
bool dm_py_batch_take_actions(dm_batch *batch, const char *actions);

/* Both play the actions taken, with the same results: a vector of games at a time, or one. */
void dm_batch_step(dm_batch *batch);
void dm_batch_step_singly(dm_batch *batch);

/* Steps a batch of one game. Returns the points above DM_BATCH_FLAG_BITS flags, as each further
 * call or result would cost Python more than the step does; or -1 if there is no such action. */
int64_t dm_py_batch_play(dm_batch *batch, int action);

/* Writes [game][action] observations and rewards, before chance. These arrays need no slack. */
void dm_batch_afterstates(const dm_batch *batch, uint8_t *afterstates, double *rewards);

/* One question for the hint about every game. Threads only read it, and write their own answers. */
typedef struct {
    const dm_evaluator *evaluator;
    int depth;
    uint64_t nodes;
    uint64_t stop;    /* set from outside to abandon the work */
    int64_t *answers; /* an action for each game; those of finished games are left alone */
} dm_batch_question;

/* Answers for games `first`, `first + stride` and so on. */
dm_status dm_batch_hint(const dm_batch *batch, dm_search *search, dm_batch_question *question,
                        size_t first, size_t stride);

/* Between an observation, which must be sound, and a dm_position of the batch's board. */
void dm_py_batch_position(const dm_batch *batch, const uint8_t *observation, char *position);
void dm_py_batch_observe(const dm_batch *batch, const char *position, uint8_t *observation);

#endif
