/* A game: a position, its score, and enough of its past to undo.
 *
 * Undo replays the recent moves from a checkpoint, so a game stays small and play copies nothing.
 */
#ifndef DM_GAME_H
#define DM_GAME_H

#include "../engine.h"

enum {
    DM_UNDO_STEPS = 24,     /* 2048: how far back undo reaches */
    DM_DROP_UNDOS = 3,      /* Drop Merge: how many a game has */
    DM_CHECKPOINT_GAP = 32, /* more than DM_UNDO_STEPS + 1, so two checkpoints always suffice */
    DM_RECENT_MOVES = 2 * DM_CHECKPOINT_GAP,
    DM_OPENING_DRAWS = 2,
};

#define DM_MAX_START_SCORE (((uint64_t)1 << 53) - 1)

typedef struct {
    dm_state state;
    uint64_t score;
} dm_moment;

/* A move in the rules' numbering, and the tile given by hand or 0: in 2048 it is 2 * cell + rank,
 * in Drop Merge the rank. */
typedef struct {
    uint8_t move, given;
} dm_record;

struct dm_game {
    uint32_t tag, seed, move_count;
    uint8_t variant;
    uint8_t undos; /* 2048: steps that can be taken back now. Drop Merge: Undos not yet spent. */
    const dm_engine *engine;
    dm_moment now, start, checkpoints[2];
    dm_record recent[DM_RECENT_MOVES];
};

DM_INLINE bool dm_game_ready(const dm_game *game) {
    return game && game->tag == DM_TAG_GAME;
}

dm_status dm_game_play_record(dm_game *game, dm_record record);

/* The game as it stood after `move_count` moves, which is at most DM_UNDO_STEPS + 1 before the
 * furthest that it has been. */
dm_moment dm_game_moment(const dm_game *game, uint32_t move_count);

#endif
