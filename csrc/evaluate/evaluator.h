/* A trained evaluator in memory, and its file. docs/evaluators.md gives the format. */
#ifndef DM_EVALUATOR_H
#define DM_EVALUATOR_H

#include "../engine.h"

/* What a file says about itself. */
typedef struct {
    uint8_t game, columns, rows;
    uint32_t weight_count;
} dm_evaluator_header;

/* How many weights the network for a board has. */
uint32_t dm_weight_count(int game, int columns, int rows);

dm_status dm_evaluator_read_header(const void *file, size_t length, dm_evaluator_header *header);
size_t dm_evaluator_memory(const dm_evaluator_header *header);

/* Returns the file's length, and writes it if that is within `capacity`. */
size_t dm_evaluator_write(const dm_evaluator_header *header, const int16_t *weights,
                          const char *command, size_t command_length, void *file, size_t capacity);

/* Not for cffi: */

struct dm_evaluator {
    uint32_t tag;
    dm_evaluator_header header;
    uint8_t padding[52]; /* so that weights start on a cache line if the memory does */
    int16_t weights[];
};

#endif
