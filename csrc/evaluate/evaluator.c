#include "evaluator.h"

#include "../bytes.h"
#include "evaluation.h"

#define MAGIC "DMEV"

/* The second version adds 2048's odds. A file for the standard odds is written as the first. */
enum { FIRST_VERSION = 1, VERSION_WITH_ODDS = 2 };

/* The place of a file's network in architectures.h, or -1. */
static int find_architecture(int game, uint32_t network) {
#define ENTRY(name, game, network) {game, network},
    static const struct {
        uint8_t game, network;
    } known[] = {DM_ARCHITECTURES(ENTRY)};
#undef ENTRY
    for (int i = 0; i < DM_ARCHITECTURE_COUNT && network != DM_NO_FILE; i++)
        if (known[i].game == game && known[i].network == network)
            return i;
    return -1;
}

dm_status dm_evaluator_header_init(dm_evaluator_header *header, const dm_rules *rules,
                                   uint32_t network) {
    dm_rules given;
    dm_status status = dm_rules_read(&given, rules);
    if (status != DM_OK)
        return status;
    int architecture = find_architecture(given.game, network);
    if (architecture < 0)
        return DM_ERROR_ARGUMENT;
    header->rules = dm_standard_rules(given.game, given.columns, given.rows);
    header->rules.fours = given.fours;
    header->network = network;
    header->weight_count = dm_path_portable.architectures[architecture]->weight_count(&given);
    return header->weight_count ? DM_OK : DM_ERROR_BOARD;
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
    dm_status status = dm_open_envelope(reader, file, length, MAGIC, VERSION_WITH_ODDS);
    if (status != DM_OK)
        return status;
    int game = (int)dm_read(reader, 1), columns = (int)dm_read(reader, 1);
    int rows = (int)dm_read(reader, 1);
    if (!dm_board_exists(game, columns, rows))
        return DM_ERROR_DAMAGED;
    dm_rules rules = dm_standard_rules(game, columns, rows);
    uint32_t network = (uint32_t)dm_read(reader, 1);
    if (dm_envelope_version(reader) == VERSION_WITH_ODDS)
        rules.fours = (uint8_t)dm_read(reader, 1);
    uint64_t weight_count = dm_read(reader, 4), command_length = dm_read(reader, 4);
    if (network != DM_NO_FILE && find_architecture(game, network) < 0)
        return DM_ERROR_VERSION;
    if (dm_evaluator_header_init(header, &rules, network) != DM_OK ||
        weight_count != header->weight_count || reader->at + command_length > reader->length)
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
    *evaluator = (dm_evaluator){
        .architecture = find_architecture(header.rules.game, header.network),
        .header = header,
    };
    if (!read_weights(&reader, evaluator->weights, header.weight_count))
        return DM_ERROR_DAMAGED;
    evaluator->tag = DM_TAG_EVALUATOR;
    return DM_OK;
}

size_t dm_evaluator_write(const dm_evaluator_header *header, const int16_t *weights,
                          const char *command, size_t command_length, void *file, size_t capacity) {
    const dm_rules *rules = &header->rules;
    bool has_own_odds = rules->game == DM_2048 && rules->fours != DM_STANDARD_FOURS;
    dm_writer writer =
        dm_begin_envelope(file, capacity, MAGIC, has_own_odds ? VERSION_WITH_ODDS : FIRST_VERSION);
    dm_write(&writer, 1, rules->game);
    dm_write(&writer, 1, rules->columns);
    dm_write(&writer, 1, rules->rows);
    dm_write(&writer, 1, header->network);
    if (has_own_odds)
        dm_write(&writer, 1, rules->fours);
    dm_write(&writer, 4, header->weight_count);
    dm_write(&writer, 4, command_length);
    for (size_t i = 0; i < command_length; i++)
        dm_write(&writer, 1, (uint8_t)command[i]);
    write_weights(&writer, weights, header->weight_count);
    return dm_seal_envelope(&writer);
}
