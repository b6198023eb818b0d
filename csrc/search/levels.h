/* The players below the default hint. Python calls these too, so there are only declarations. */
#ifndef DM_LEVELS_H
#define DM_LEVELS_H

#include "../include/dropmerge.h"

typedef struct {
    int depth;
    /* Moves look alike to this player if they are within this share of the gap between the best
     * move and the worst. A share has no unit, so it serves any evaluator. */
    float blindness;
} dm_level;

/* `level` is from 1 to DM_TOP_LEVEL - 1. */
dm_level dm_level_of(const dm_rules *rules, int level);

/* Gives the moves that look alike the best one's value, and picks among them by habit. */
void dm_blur_hint(const dm_engine *engine, const dm_rules *rules, const dm_position *position,
                  float blindness, dm_hint *hint);

#endif
