/* A caller's function as an evaluator, and the rows of bytes in which it sees afterstates. */
#ifndef DM_FUNCTION_H
#define DM_FUNCTION_H

#include "evaluation.h"

/* After Drop Merge's cells come Now, Next and the Discards. */
enum { DM_ROW_HAND = 3, DM_MAX_ROW = DM_GRID_CELLS + DM_ROW_HAND };

DM_INLINE size_t dm_row_size(const dm_rules *rules) {
    return (size_t)(rules->columns * rules->rows + (rules->game == DM_2048 ? 0 : DM_ROW_HAND));
}

void dm_row_write(const dm_rules *rules, const dm_state *after, uint8_t *row);
void dm_row_read(const dm_rules *rules, const uint8_t *row, dm_state *after);

/* If the function fails, this sets evaluation->status and gives zeros, and never asks it again. */
void dm_ask_function(dm_evaluation *evaluation, const uint8_t *rows, size_t count, float values[]);

#endif
