/* Training's random numbers. */
#ifndef DM_DICE_H
#define DM_DICE_H

#include "../rules/draw.h"

typedef struct {
    uint32_t key, count;
} dm_dice;

DM_INLINE dm_words dm_roll_words(dm_dice *dice) {
    return dm_draw(dice->key, DM_STREAM_TRAINING, dice->count++);
}

DM_INLINE int dm_roll(dm_dice *dice, int sides) {
    return dm_pick(dm_roll_words(dice).a, sides);
}

/* From 0 up to 1. */
DM_INLINE float dm_roll_share(dm_dice *dice) {
    return (float)dm_roll(dice, 1 << 24) / (1 << 24);
}

#endif
