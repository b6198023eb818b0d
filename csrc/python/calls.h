/* The calls that the optional extension makes. It reaches them through this table, so it holds no
 * copy of the engine, and cannot behave otherwise than cffi does. */
#ifndef DM_CALLS_H
#define DM_CALLS_H

#include "binding.h"

typedef struct dm_py_calls {
    uint32_t (*position_legal)(const dm_py_variant *, const char *);
    int64_t (*position_move)(const dm_py_variant *, const char *, int, char *);
    int (*position_outcomes)(const dm_py_variant *, const char *, char *, double *);
    dm_py_game (*game_new)(void);
    void (*game_free)(dm_py_game);
    void (*game_share)(dm_py_game);
    int (*game_start)(dm_py_game, const dm_py_variant *, uint32_t, const char *, uint64_t);
    int (*game_copy)(dm_py_game, dm_py_game);
    int (*game_play)(dm_py_game, int);
    int (*game_undo)(dm_py_game);
    uint64_t (*game_field)(dm_py_game, int);
    void (*game_position)(dm_py_game, char *);
} dm_py_calls;

#endif
