/* A game: a position, its score, and enough of its past to undo.
 *
 * A *step* is a move or an edit. Undo replays the recent moves from a checkpoint, or from an edit
 * after it, so a game stays small and play copies nothing. */
#ifndef DM_GAME_H
#define DM_GAME_H

#include "../engine.h"

enum {
    DM_UNDO_STEPS = 24,     /* how far back undo reaches */
    DM_CHECKPOINT_GAP = 32, /* more than DM_UNDO_STEPS + 1, so two checkpoints always suffice */
    DM_RECENT_STEPS = 2 * DM_CHECKPOINT_GAP,
    /* Those that undo reaches, one for the turn before them, and one that this turn started from.
     */
    DM_KEPT_EDITS = DM_UNDO_STEPS + 2,
    DM_EDIT = 0xFF, /* as a record's move */
};

#define DM_MAX_START_SCORE (((uint64_t)1 << 53) - 1)

/* All that undo restores. */
typedef struct {
    dm_state state;
    uint64_t score;
    uint32_t move_count, edit_count;
    bool as_dealt;
} dm_moment;

/* A move in the rules' numbering, and the tile given by hand or 0: in 2048 it is 2 * cell + rank,
 * in Drop Merge the rank. For an edit, `given` is its place among the game's `edits`. */
typedef struct {
    uint8_t move, given;
} dm_record;

struct dm_game {
    uint32_t tag, seed;
    dm_rules rules;
    uint8_t undos; /* not yet spent, or DM_UNLIMITED_UNDOS */
    uint8_t reach; /* the steps that undo can still take back, if there are Undos for them */
    const dm_engine *engine;
    dm_moment now, start, checkpoints[2];
    dm_record recent[DM_RECENT_STEPS];
    dm_moment edits[DM_KEPT_EDITS]; /* the game just after each */
};

/* Nothing touches `edits` before the first edit, so until then a host may hold only this much. */
#define DM_UNEDITED_GAME_SIZE offsetof(dm_game, edits)

DM_INLINE bool dm_game_ready(const dm_game *game) {
    return game && game->tag == DM_TAG_GAME;
}

DM_INLINE uint32_t dm_step_count(const dm_moment *moment) {
    return moment->move_count + moment->edit_count;
}

/* For a game that has taken a step. */
DM_INLINE dm_record dm_game_last_record(const dm_game *game) {
    return game->recent[(dm_step_count(&game->now) - 1) % DM_RECENT_STEPS];
}

/* The steps that can be taken back now. */
DM_INLINE uint8_t dm_game_undoable(const dm_game *game) {
    return game->undos < game->reach ? game->undos : game->reach;
}

DM_INLINE uint8_t dm_game_undos_left(const dm_game *game) {
    return game->undos == DM_UNLIMITED_UNDOS ? game->reach : game->undos;
}

/* Starts at `position`, or at the opening if that is NULL. The caller has checked the rest.
 * Unlike the public calls it takes Discards beyond the limit, if play could have earned them. */
dm_status dm_game_begin(dm_game *game, const dm_engine *engine, const dm_rules *rules,
                        const dm_position *position, uint64_t score, uint32_t seed);

/* Plays a move, never an edit. */
dm_status dm_game_play_record(dm_game *game, dm_record record);

/* A save holds the steps that stand, so replaying it leaves Undos that the player had spent. This
 * takes them away again. DM_ERROR_ARGUMENT if `undos_left` is more than the game has. */
dm_status dm_game_limit_undos(dm_game *game, uint32_t undos_left, uint32_t reach);

/* The game as it stood after `steps` steps, which is at most `reach` + 1 ago. */
dm_moment dm_game_moment(const dm_game *game, uint32_t steps);

#endif
