/* How an evaluator file stores its weights. docs/evaluators.md describes both codes. */
#ifndef DM_WEIGHT_CODING_H
#define DM_WEIGHT_CODING_H

#include "../bytes.h"

/* The first `byte_pairs` of the weights are two small ones each, with 128 added. That count is a
 * multiple of 16. Reading returns whether the weights were sound, and used up the reader. */
bool dm_read_weights(dm_reader *reader, int16_t *weights, uint32_t count, uint32_t byte_pairs);
void dm_write_weights(dm_writer *writer, const int16_t *weights, uint32_t count,
                      uint32_t byte_pairs);

#endif
