/* A caller's function as an evaluator. */
#ifndef DM_FUNCTION_H
#define DM_FUNCTION_H

#include "../rules/observed.h"
#include "evaluation.h"

/* If the function fails, this sets evaluation->status and gives zeros, and never asks it again. */
void dm_ask_function(dm_evaluation *evaluation, const uint8_t *rows, size_t count, float values[]);

#endif
