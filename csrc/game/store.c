/* A game as bytes: its start, the oldest checkpoint that undo can need, and the moves since. */
#include "../bytes.h"
#include "game.h"

#define MAGIC "DMGM"
enum { VERSION = 1, MOMENT_SIZE = sizeof(dm_position) + 8 };

size_t dm_stored_size(void) {
    return DM_ENVELOPE_SIZE + 4 + 4 + 1 + 2 * MOMENT_SIZE + 2 * DM_RECENT_MOVES;
}

/* The move count at that checkpoint. One move beyond the last undo, last_turn needs its past too.
 */
static uint32_t oldest_needed(uint32_t move_count, uint32_t undos) {
    uint32_t oldest = move_count > undos ? move_count - undos - 1 : 0;
    return oldest - oldest % DM_CHECKPOINT_GAP;
}

static void write_moment(dm_writer *writer, int variant, const dm_moment *moment) {
    dm_position position;
    dm_state_write(variant, &moment->state, &position);
    for (size_t i = 0; i < sizeof position; i++)
        dm_write(writer, 1, ((const uint8_t *)&position)[i]);
    dm_write(writer, 8, moment->score);
}

static uint64_t read_moment(dm_reader *reader, dm_position *position) {
    for (size_t i = 0; i < sizeof *position; i++)
        ((uint8_t *)position)[i] = (uint8_t)dm_read(reader, 1);
    return dm_read(reader, 8);
}

dm_status dm_game_store(const dm_game *game, void *bytes, size_t capacity, size_t *length) {
    if (!dm_game_ready(game) || !bytes || !length)
        return DM_ERROR_NULL;
    if (capacity < dm_stored_size())
        return DM_ERROR_MEMORY;
    uint32_t oldest = oldest_needed(game->move_count, game->undos);
    dm_moment checkpoint = dm_game_moment(game, oldest);
    dm_writer writer = dm_begin_envelope(bytes, capacity, MAGIC, VERSION);
    dm_write(&writer, 4, game->seed);
    dm_write(&writer, 4, game->move_count);
    dm_write(&writer, 1, game->undos);
    write_moment(&writer, game->variant, &game->start);
    write_moment(&writer, game->variant, &checkpoint);
    for (uint32_t played = oldest; played < game->move_count; played++) {
        dm_write(&writer, 1, game->recent[played % DM_RECENT_MOVES].move);
        dm_write(&writer, 1, game->recent[played % DM_RECENT_MOVES].given);
    }
    *length = dm_seal_envelope(&writer);
    return DM_OK;
}

static bool read_game(dm_game *game, const dm_engine *engine, dm_reader *reader) {
    uint32_t seed = (uint32_t)dm_read(reader, 4), move_count = (uint32_t)dm_read(reader, 4);
    uint8_t undos = (uint8_t)dm_read(reader, 1);
    dm_position start, checkpoint;
    uint64_t start_score = read_moment(reader, &start);
    if (dm_game_start_at(game, sizeof *game, engine, &start, start_score, seed) != DM_OK)
        return false;
    bool drop = start.game == DM_DROP_MERGE;
    game->now.score = read_moment(reader, &checkpoint);
    if (checkpoint.game != start.game || checkpoint.columns != start.columns ||
        checkpoint.rows != start.rows || dm_state_read(&game->now.state, &checkpoint) != DM_OK ||
        (drop && !checkpoint.next) || undos > (drop ? DM_DROP_UNDOS : DM_UNDO_STEPS) ||
        (!drop && undos > move_count))
        return false;
    game->move_count = oldest_needed(move_count, undos);
    game->checkpoints[game->move_count / DM_CHECKPOINT_GAP % 2] = game->now;
    while (game->move_count < move_count) {
        dm_record record;
        record.move = (uint8_t)dm_read(reader, 1);
        record.given = (uint8_t)dm_read(reader, 1);
        if (dm_game_play_record(game, record) != DM_OK)
            return false;
    }
    game->undos = undos;
    return reader->at == reader->length;
}

dm_status dm_game_restore(dm_game *game, size_t size, const dm_engine *engine, const void *bytes,
                          size_t length) {
    dm_reader reader;
    dm_game restored;
    dm_status status = dm_check_memory(game, size, sizeof *game);
    if (status == DM_OK)
        status = dm_engine_ready(engine) ? dm_open_envelope(&reader, bytes, length, MAGIC, VERSION)
                                         : DM_ERROR_NULL;
    if (status != DM_OK)
        return status;
    if (!read_game(&restored, engine, &reader))
        return DM_ERROR_DAMAGED;
    *game = restored;
    return DM_OK;
}
