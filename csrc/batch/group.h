/* A group of games of either kind, one in each lane.
 *
 * Their observations are turned into planes, so that one instruction works on the same cell of
 * every game, and turned back when the work is done. */
#ifndef DM_BATCH_GROUP_H
#define DM_BATCH_GROUP_H

#include "group_2048.h"
#include "group_drop.h"
#include "single.h"
#include "transpose.h"

typedef struct {
    dm_lanes planes[DM_MAX_OBSERVATION];
    dm_lanes biggest; /* in Drop Merge */
} dm_group;

DM_INLINE void dm_group_load(dm_group *group, dm_shape shape, const uint8_t *observations) {
    dm_load_planes(group->planes, observations, dm_observation_size(shape));
    group->biggest = dm_is_drop(shape) ? dm_group_biggest(shape, group->planes) : dm_all(0);
}

/* Plays up to the afterstates, and returns the games that moved. */
DM_INLINE dm_lanes dm_group_move(dm_group *group, dm_shape shape, dm_lanes actions,
                                 double *rewards) {
    if (dm_is_drop(shape))
        return dm_group_move_drop(shape, group->planes, &group->biggest, actions, rewards);
    return dm_group_move_2048(shape.variant, group->planes, actions, rewards);
}

DM_INLINE uint32_t dm_stream_of(dm_shape shape) {
    return dm_is_drop(shape) ? DM_STREAM_DROP : DM_STREAM_2048;
}

DM_INLINE void dm_group_chance(dm_group *group, dm_shape shape, dm_lanes moved,
                               dm_group_words *words) {
    if (dm_is_drop(shape))
        group->planes[dm_cell_count(shape) + DM_HAND_NEXT] |=
            dm_group_deal(words, group->biggest) & moved;
    else
        dm_group_spawn(shape.variant, group->planes, moved, words);
}

/* Writes the observations and the masks, the latter with up to DM_BATCH_SLACK bytes of excess.
 * Returns the games that can go on. */
DM_INLINE dm_lanes dm_group_show(const dm_group *group, dm_shape shape, uint8_t *observations,
                                 uint8_t *masks) {
    dm_lanes legal[DM_TILE], playing = dm_all(0);
    DM_UNROLL
    for (int action = 0; action < DM_TILE; action++)
        legal[action] = dm_all(0);
    if (dm_is_drop(shape))
        dm_group_legal_drop(shape, group->planes, group->biggest, legal);
    else
        dm_group_legal_2048(shape.variant, group->planes, legal);
    for (size_t action = 0; action < dm_action_count(shape); action++) {
        playing |= legal[action];
        legal[action] &= dm_all(1);
    }
    dm_store_planes(observations, group->planes, dm_observation_size(shape));
    dm_store_planes(masks, legal, dm_action_count(shape));
    return playing;
}

/* The opening is two turns of chance on an empty board. */
DM_INLINE void dm_group_open(dm_group *group, dm_shape shape, const uint32_t seeds[DM_LANES]) {
    dm_fill(group, 0, sizeof *group);
    DM_KEEP_LOOP
    for (uint32_t draw = 0; draw < DM_FIRST_DRAW_IN_PLAY; draw++) {
        uint32_t counters[DM_LANES];
        dm_group_words words;
        DM_EACH_PART (part)
            dm_store_part(counters, part, dm_all_words(draw));
        dm_group_draw(&words, seeds, dm_stream_of(shape), counters);
        if (dm_is_drop(shape)) {
            dm_lanes *hand = group->planes + dm_cell_count(shape);
            hand[DM_HAND_NOW] = hand[DM_HAND_NEXT];
            hand[DM_HAND_NEXT] = dm_all(0);
            hand[DM_HAND_DISCARDS] = dm_all(1);
        }
        dm_group_chance(group, shape, dm_all(0xFF), &words);
    }
}

#endif
