#include "evaluator.h"

#include "evaluation.h"
#include "weight_coding.h"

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

static uint32_t byte_pairs_of(const dm_evaluator_header *header) {
    int architecture = find_architecture(header->rules.game, header->network);
    return dm_path_portable.architectures[architecture]->byte_pairs;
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
    if (!dm_read_weights(&reader, evaluator->weights, header.weight_count, byte_pairs_of(&header)))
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
    dm_write_weights(&writer, weights, header->weight_count, byte_pairs_of(header));
    return dm_seal_envelope(&writer);
}
