/* What the batch needs to know of observations and actions. */
#ifndef DM_BATCH_LAYOUT_H
#define DM_BATCH_LAYOUT_H

#include "../engine.h"
#include "../rules/drop_group.h"

DM_INLINE size_t dm_action_count(const dm_rules *rules) {
    return (size_t)dm_move_count(rules);
}

#endif
