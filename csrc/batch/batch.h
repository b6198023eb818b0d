/* Many games under one set of rules, stepped together: the engine under dropmerge.rl. */
#ifndef DM_BATCH_H
#define DM_BATCH_H

#include "../include/dropmerge.h"

enum {
    DM_BATCH_GROUP = 64,   /* the most games that a vector holds */
    DM_BATCH_SLACK = 1024, /* how far a vector may reach beyond the last row of an array */
    /* Some processors lower their clock for AVX-512, which fewer games than this do not repay. */
    DM_BATCH_WIDEST_FROM = 512,
};

/* What a step returns. */
enum { DM_BATCH_NO_SUCH_ACTION = -1, DM_BATCH_ALL_PLAYING, DM_BATCH_SOME_ENDED };

/* The result of dm_batch_play holds the largest tile's rank, two flags, and above them the points.
 */
enum {
    DM_BATCH_RANK_MASK = 0x3F,
    DM_BATCH_TERMINATED = 0x40,
    DM_BATCH_TRUNCATED = 0x80,
    DM_BATCH_POINTS_SHIFT = 8,
};

/* The caller fills this in and owns the arrays. Each has a row for every game, with `count` rounded
 * up to a multiple of DM_BATCH_GROUP, and then DM_BATCH_SLACK bytes. All begin as zeros. An array
 * that is passed to a call needs only `count` rows. */
typedef struct {
    const dm_engine *engine;
    dm_rules rules;
    size_t count;
    uint32_t max_refusals, max_steps; /* reaching either truncates an episode; 0 for no limit */
    bool autoreset; /* the step after an episode's last ignores its action, and begins the next */

    /* The games' observations (see observation.h), as [group][byte][lane] with dm_batch_lanes
     * lanes, so that one vector holds the same cell of a whole group. It is aligned to
     * DM_BATCH_GROUP. */
    uint8_t *planes;
    uint8_t *masks, *actions, *terminated, *truncated;
    double *scores;     /* the sum of the episode's rewards */
    uint32_t *seeds;    /* the number of the game being played */
    uint32_t *origins;  /* the number of the first episode, from which the later ones follow */
    uint32_t *episodes; /* begun since that number was set */
    uint32_t *draws, *steps, *refusals;
} dm_batch;

size_t dm_batch_lanes(const dm_batch *batch);

/* Writes the observations, a row for each game. */
void dm_batch_observe(const dm_batch *batch, void *observations);

/* Begins the next episode of each chosen game, at its opening or else at its row of `starts`. */
void dm_batch_restart(dm_batch *batch, const uint8_t *chosen, const uint8_t *starts);

/* Both play an action in each game, with the same results: a vector of games at a time, or one.
 * The actions are int64_t, and need not be aligned. If any is out of range, no game moves. They
 * write a double of reward and a row of observation for each game. */
int dm_batch_step(dm_batch *batch, const void *actions, void *rewards, void *observations);
int dm_batch_step_singly(dm_batch *batch, const void *actions, void *rewards, void *observations);

/* Steps a batch of one game. What happened comes packed in one number, as each further call or
 * result would cost Python more than the step does. Or it is DM_BATCH_NO_SUCH_ACTION. */
int64_t dm_batch_play(dm_batch *batch, int action);

/* For each game whose episode has ended, writes its score as a double and its largest tile as an
 * int64_t. The others are left alone. */
void dm_batch_results(const dm_batch *batch, void *scores, void *max_tiles);

/* Writes [game][action] observations and rewards, before chance. */
void dm_batch_afterstates(const dm_batch *batch, uint8_t *afterstates, double *rewards);

#endif
