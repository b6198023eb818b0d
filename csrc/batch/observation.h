/* An observation is a position as a learner sees it: a byte for each rank. In 2048 that is the
 * cells in reading order; in Drop Merge the cells column by column from the bottom, then Now, Next
 * and the count of Discards. An action is a move in the rules' numbering. */
#ifndef DM_BATCH_OBSERVATION_H
#define DM_BATCH_OBSERVATION_H

#include "../include/dropmerge.h"

/* The greatest value of each byte, from any start that is allowed. */
void dm_observation_bounds(const dm_rules *rules, uint8_t *highest);

/* `position` is a dm_position of the rules' board. */
void dm_observation_to_position(const dm_rules *rules, const uint8_t *observation, void *position);
void dm_observation_from_position(const dm_rules *rules, const void *position,
                                  uint8_t *observation);

/* DM_ERROR_POSITION if one of them is no position that play can lead to. `as_starts` also holds
 * them to the limits of a start, and gives DM_REFUSED for a game that is over. `culprit` is then
 * the index of the first at fault. */
dm_status dm_observations_check(const dm_engine *engine, const dm_rules *rules,
                                const uint8_t *observations, size_t count, bool as_starts,
                                size_t *culprit);

#endif
