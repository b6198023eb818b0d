#include "evaluator.h"

#include "../bytes.h"
#include "features_drop.h"
#include "network_2048.h"

#define MAGIC "DMEV"
enum { VERSION = 1, NETWORK = 1 };

uint32_t dm_weight_count(int game, int columns, int rows) {
    return game == DM_2048 ? dm_weight_count_2048(columns) : dm_weight_count_drop(columns, rows);
}

/* Numbers take seven bits a byte, low bits first; the top bit says that more follow. */
static uint32_t read_varying(dm_reader *reader) {
    uint32_t number = 0;
    for (int shift = 0; shift < 32; shift += 7) {
        uint32_t byte = (uint32_t)dm_read(reader, 1);
        number |= (byte & 0x7F) << shift;
        if (byte < 0x80)
            break;
    }
    return number;
}

static void write_varying(dm_writer *writer, uint32_t number) {
    for (; number >= 0x80; number >>= 7)
        dm_write(writer, 1, number | 0x80);
    dm_write(writer, 1, number);
}

/* Leaves the reader at the weights. */
static dm_status open_file(dm_reader *reader, const void *file, size_t length,
                           dm_evaluator_header *header) {
    dm_status status = dm_open_envelope(reader, file, length, MAGIC, VERSION);
    if (status != DM_OK)
        return status;
    header->game = (uint8_t)dm_read(reader, 1);
    header->columns = (uint8_t)dm_read(reader, 1);
    header->rows = (uint8_t)dm_read(reader, 1);
    uint64_t network = dm_read(reader, 1);
    header->weight_count = (uint32_t)dm_read(reader, 4);
    uint64_t command_length = dm_read(reader, 4);
    if (network > NETWORK)
        return DM_ERROR_VERSION;
    if (network == 0 || reader->at + command_length > reader->length ||
        !dm_board_exists(header->game, header->columns, header->rows) ||
        header->weight_count != dm_weight_count(header->game, header->columns, header->rows))
        return DM_ERROR_DAMAGED;
    reader->at += (size_t)command_length;
    return DM_OK;
}

size_t dm_evaluator_memory(const dm_evaluator_header *header) {
    return sizeof(dm_evaluator) + header->weight_count * sizeof(int16_t);
}

dm_status dm_evaluator_read_header(const void *file, size_t length, dm_evaluator_header *header) {
    dm_reader reader;
    return open_file(&reader, file, length, header);
}

dm_status dm_evaluator_size(const void *file, size_t length, size_t *size) {
    dm_evaluator_header header;
    dm_status status = size ? dm_evaluator_read_header(file, length, &header) : DM_ERROR_NULL;
    if (status == DM_OK)
        *size = dm_evaluator_memory(&header);
    return status;
}

/* A weight w is stored as 2w, or as -2w - 1 if negative. A 0 is followed by how many more do. */
static bool read_weights(dm_reader *reader, int16_t *weights, uint32_t count) {
    dm_fill(weights, 0, count * sizeof *weights);
    uint64_t at = 0;
    for (; at < count && reader->at < reader->length; at++) {
        uint32_t stored = read_varying(reader);
        if (stored > UINT16_MAX)
            return false;
        if (stored == 0)
            at += read_varying(reader);
        else
            weights[at] = (int16_t)((int32_t)(stored >> 1) ^ -(int32_t)(stored & 1));
    }
    return at == count && reader->at == reader->length;
}

static void write_weights(dm_writer *writer, const int16_t *weights, uint32_t count) {
    for (uint32_t at = 0; at < count;) {
        int weight = weights[at++];
        write_varying(writer, (uint32_t)(weight < 0 ? -2 * weight - 1 : 2 * weight));
        if (weight == 0) {
            uint32_t first = at;
            while (at < count && weights[at] == 0)
                at++;
            write_varying(writer, at - first);
        }
    }
}

dm_status dm_evaluator_init(dm_evaluator *evaluator, size_t size, const void *file, size_t length) {
    dm_reader reader;
    dm_evaluator_header header;
    dm_status status = open_file(&reader, file, length, &header);
    if (status == DM_OK)
        status = dm_check_memory(evaluator, size, dm_evaluator_memory(&header));
    if (status != DM_OK)
        return status;
    *evaluator = (dm_evaluator){.header = header};
    if (!read_weights(&reader, evaluator->weights, header.weight_count))
        return DM_ERROR_DAMAGED;
    evaluator->tag = DM_TAG_EVALUATOR;
    return DM_OK;
}

size_t dm_evaluator_write(const dm_evaluator_header *header, const int16_t *weights,
                          const char *command, size_t command_length, void *file, size_t capacity) {
    dm_writer writer = dm_begin_envelope(file, capacity, MAGIC, VERSION);
    dm_write(&writer, 1, header->game);
    dm_write(&writer, 1, header->columns);
    dm_write(&writer, 1, header->rows);
    dm_write(&writer, 1, NETWORK);
    dm_write(&writer, 4, header->weight_count);
    dm_write(&writer, 4, command_length);
    for (size_t i = 0; i < command_length; i++)
        dm_write(&writer, 1, (uint8_t)command[i]);
    write_weights(&writer, weights, header->weight_count);
    return dm_seal_envelope(&writer);
}
