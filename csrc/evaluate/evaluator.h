/* A trained evaluator in memory, and its file. docs/evaluators.md gives the format. */
#ifndef DM_EVALUATOR_H
#define DM_EVALUATOR_H

#include "../engine.h"

/* What a file says about itself. Of its rules only the board and the odds count. */
typedef struct {
    dm_rules rules;
    uint32_t network; /* its number in architectures.h */
    uint32_t weight_count;
} dm_evaluator_header;

/* The header of a new file. DM_ERROR_BOARD if that network cannot serve these rules. */
dm_status dm_evaluator_header_init(dm_evaluator_header *header, const dm_rules *rules,
                                   uint32_t network);

dm_status dm_evaluator_read_header(const void *file, size_t length, dm_evaluator_header *header);
size_t dm_evaluator_memory(const dm_evaluator_header *header);

/* Returns the file's length, and writes it if that is within `capacity`. */
size_t dm_evaluator_write(const dm_evaluator_header *header, const int16_t *weights,
                          const char *command, size_t command_length, void *file, size_t capacity);

#endif
