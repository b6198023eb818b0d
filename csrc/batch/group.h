/* A group of games of either kind, one in each lane, with a plane for each byte of an observation.
 * `kernel` is always a constant, and so are the game and a tuned board's size in `rules`: see
 * path.h. */
#ifndef DM_BATCH_GROUP_H
#define DM_BATCH_GROUP_H

#include "../rules/2048_group.h"
#include "kernels.h"
#include "transpose.h"

typedef struct {
    dm_plane *planes;
    dm_plane biggest; /* in Drop Merge */
} dm_group;

DM_INLINE dm_group dm_group_at(const dm_rules *rules, dm_plane *planes) {
    bool is_2048 = rules->game == DM_2048;
    return (dm_group){planes,
                      is_2048 ? dm_splat_plane(0) : dm_group_biggest(dm_cell_count(rules), planes)};
}

/* Plays up to the afterstates, and returns the games that moved. */
DM_INLINE dm_plane dm_group_move(dm_group *group, dm_kernel kernel, const dm_rules *rules,
                                 dm_plane actions, double points[DM_LANES]) {
    if (kernel == DM_KERNEL_DROP)
        return dm_group_move_drop(rules->columns, rules->rows, group->planes, &group->biggest,
                                  actions, points);
    if (kernel == DM_KERNEL_PLAIN)
        return dm_group_move_grid(rules->columns, rules->rows, group->planes, actions, points);
    return dm_group_move_board(rules->columns, group->planes, actions, points);
}

DM_INLINE uint32_t dm_stream_of(const dm_rules *rules) {
    return rules->game == DM_2048 ? DM_STREAM_2048 : DM_STREAM_DROP;
}

DM_INLINE void dm_group_chance(dm_group *group, const dm_rules *rules, dm_plane moved,
                               dm_group_words *words) {
    if (rules->game == DM_2048) {
        dm_group_spawn(dm_cell_count(rules), rules->fours, group->planes, moved, words);
        return;
    }
    dm_plane *next = &group->planes[dm_cell_count(rules) + DM_HAND_NEXT];
    *next = dm_select(moved, dm_group_deal(words, group->biggest), *next);
}

/* Writes the masks, with up to DM_BLOCK bytes of excess. Returns the games that can go on. */
DM_INLINE dm_plane dm_group_write_masks(const dm_group *group, const dm_rules *rules,
                                        uint8_t *masks) {
    dm_plane legal[DM_BLOCK], playing = dm_splat_plane(0);
    DM_UNROLL
    for (int action = 0; action < DM_BLOCK; action++)
        legal[action] = dm_splat_plane(0);
    if (rules->game == DM_2048)
        dm_group_legal_2048(rules->columns, rules->rows, group->planes, legal);
    else
        dm_group_legal_drop(rules->columns, rules->rows, group->planes, group->biggest, legal);
    for (size_t action = 0; action < dm_action_count(rules); action++) {
        playing = dm_or(playing, legal[action]);
        legal[action] = dm_mask_as_ones(legal[action]);
    }
    dm_store_rows(masks, legal, dm_action_count(rules));
    return playing;
}

/* The opening is two turns of chance on an empty board. */
DM_INLINE void dm_group_open(dm_group *group, const dm_rules *rules,
                             const uint32_t seeds[DM_LANES]) {
    dm_fill(group->planes, 0, dm_observation_size(rules) * sizeof(dm_plane));
    group->biggest = dm_splat_plane(0);
    DM_KEEP_LOOP
    for (uint32_t draw = 0; draw < DM_FIRST_DRAW_IN_PLAY; draw++) {
        uint32_t counters[DM_LANES];
        dm_group_words words;
        DM_EACH_PART (part)
            dm_store_part(counters, part, dm_splat_ints(draw));
        dm_group_draw(&words, seeds, dm_stream_of(rules), counters);
        if (rules->game != DM_2048) {
            dm_plane *hand = group->planes + dm_cell_count(rules);
            hand[DM_HAND_NOW] = hand[DM_HAND_NEXT];
            hand[DM_HAND_DISCARDS] = dm_splat_plane(rules->discards);
        }
        dm_group_chance(group, rules, dm_splat_plane(0xFF), &words);
    }
}

#endif
