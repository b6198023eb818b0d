/* A game as bytes: its start, the oldest moment that undo can need, and the steps since.
 * docs/embedding.md gives both versions of the format. */
#include "../bytes.h"
#include "game.h"

#define MAGIC "DMGM"

/* The first version knows only the standard rules and no edits. Whatever it can hold is written in
 * it, so that the first release can read it. */
enum { FIRST_VERSION = 1, HOUSE_RULES_VERSION = 2 };

enum { SCORED_POSITION_SIZE = sizeof(dm_position) + 8, MOST_STEPS = DM_UNDO_STEPS + 1 };

size_t dm_stored_size(void) {
    return DM_ENVELOPE_SIZE + 4 + 4 + 1 + 2 * SCORED_POSITION_SIZE + 2 * DM_RECENT_STEPS;
}

size_t dm_max_stored_size(void) {
    const size_t seed = 4, settings = 4, undos = 2, flags = 2, counts = 4 + 4 + 1;
    return DM_ENVELOPE_SIZE + seed + settings + undos + flags + counts + 2 * SCORED_POSITION_SIZE +
           MOST_STEPS * (1 + sizeof(dm_position));
}

/* One step beyond the last undo, the last turn needs its past too. */
static uint32_t oldest_needed(uint32_t steps, uint32_t undoable) {
    return steps > undoable ? steps - undoable - 1 : 0;
}

/* The first version starts from a whole checkpoint. */
static uint32_t oldest_in_first_version(uint32_t moves, uint32_t undos_left) {
    return oldest_needed(moves, undos_left) / DM_CHECKPOINT_GAP * DM_CHECKPOINT_GAP;
}

static bool fits_first_version(const dm_game *game) {
    const dm_rules *rules = &game->rules;
    dm_rules standard = dm_standard_rules(rules->game, rules->columns, rules->rows);
    uint32_t oldest = oldest_in_first_version(game->now.move_count, dm_game_undos_left(game));
    /* A game that was restored from the second version may not know that checkpoint. */
    return dm_is_original_board(rules->game, rules->columns, rules->rows) &&
           dm_same_bytes(rules, &standard, sizeof standard) && game->now.edit_count == 0 &&
           dm_step_count(&game->checkpoints[oldest / DM_CHECKPOINT_GAP % 2]) == oldest;
}

static void write_position(dm_writer *writer, const dm_game *game, const dm_state *state) {
    dm_position position;
    dm_state_write(&game->rules, state, &position);
    for (size_t i = 0; i < sizeof position; i++)
        dm_write(writer, 1, ((const uint8_t *)&position)[i]);
}

static dm_position read_position(dm_reader *reader) {
    dm_position position;
    for (size_t i = 0; i < sizeof position; i++)
        ((uint8_t *)&position)[i] = (uint8_t)dm_read(reader, 1);
    return position;
}

static void write_history(dm_writer *writer, const dm_game *game, const dm_moment *oldest) {
    write_position(writer, game, &game->start.state);
    dm_write(writer, 8, game->start.score);
    write_position(writer, game, &oldest->state);
    dm_write(writer, 8, oldest->score);
    for (uint32_t step = dm_step_count(oldest); step != dm_step_count(&game->now); step++) {
        dm_record record = game->recent[step % DM_RECENT_STEPS];
        dm_write(writer, 1, record.move);
        if (record.move == DM_EDIT)
            write_position(writer, game, &game->edits[record.given].state);
        else
            dm_write(writer, 1, record.given);
    }
}

static void write_first_version(dm_writer *writer, const dm_game *game) {
    uint32_t moves = game->now.move_count, undos_left = dm_game_undos_left(game);
    dm_moment oldest = dm_game_moment(game, oldest_in_first_version(moves, undos_left));
    dm_write(writer, 4, moves);
    dm_write(writer, 1, undos_left);
    write_history(writer, game, &oldest);
}

static void write_second_version(dm_writer *writer, const dm_game *game) {
    uint32_t steps = dm_step_count(&game->now);
    dm_moment oldest = dm_game_moment(game, oldest_needed(steps, dm_game_undoable(game)));
    const uint8_t bytes[] = {
        game->rules.fours,
        game->rules.undos,
        game->rules.discards,
        game->rules.target_rank,
        dm_game_undos_left(game),
        dm_game_undoable(game),
        game->start.as_dealt,
        oldest.as_dealt,
        (uint8_t)(steps - dm_step_count(&oldest)),
    };
    for (size_t i = 0; i < sizeof bytes; i++)
        dm_write(writer, 1, bytes[i]);
    dm_write(writer, 4, oldest.move_count);
    dm_write(writer, 4, oldest.edit_count);
    write_history(writer, game, &oldest);
}

dm_status dm_game_store(const dm_game *game, void *bytes, size_t capacity, size_t *length) {
    if (!dm_game_ready(game) || !bytes || !length)
        return DM_ERROR_NULL;
    bool is_first = fits_first_version(game);
    if (capacity < (is_first ? dm_stored_size() : dm_max_stored_size()))
        return DM_ERROR_MEMORY;
    dm_writer writer =
        dm_begin_envelope(bytes, capacity, MAGIC, is_first ? FIRST_VERSION : HOUSE_RULES_VERSION);
    dm_write(&writer, 4, game->seed);
    (is_first ? write_first_version : write_second_version)(&writer, game);
    *length = dm_seal_envelope(&writer);
    return DM_OK;
}

/* What precedes the positions, in either version. */
typedef struct {
    dm_rules rules;
    uint32_t undos_left, undoable, steps;
    bool began_as_dealt;
    dm_moment oldest; /* its counts and its flag */
} preface;

/* The board is that of the start, which comes next. */
static bool peek_rules(dm_rules *rules, dm_reader ahead) {
    dm_position start = read_position(&ahead);
    return dm_rules_init(rules, sizeof *rules, start.game, start.columns, start.rows) == DM_OK;
}

static bool read_first_preface(dm_reader *reader, preface *read) {
    uint32_t moves = (uint32_t)dm_read(reader, 4);
    read->undos_left = read->undoable = (uint32_t)dm_read(reader, 1);
    read->oldest.move_count = oldest_in_first_version(moves, read->undos_left);
    read->steps = moves - read->oldest.move_count;
    return peek_rules(&read->rules, *reader) &&
           dm_is_original_board(read->rules.game, read->rules.columns, read->rules.rows);
}

static bool read_second_preface(dm_reader *reader, preface *read) {
    uint8_t settings[4];
    for (size_t i = 0; i < sizeof settings; i++)
        settings[i] = (uint8_t)dm_read(reader, 1);
    read->undos_left = (uint32_t)dm_read(reader, 1);
    read->undoable = (uint32_t)dm_read(reader, 1);
    read->began_as_dealt = dm_read(reader, 1);
    read->oldest.as_dealt = dm_read(reader, 1);
    read->steps = (uint32_t)dm_read(reader, 1);
    read->oldest.move_count = (uint32_t)dm_read(reader, 4);
    read->oldest.edit_count = (uint32_t)dm_read(reader, 4);
    if (!peek_rules(&read->rules, *reader))
        return false;
    read->rules.fours = settings[0];
    read->rules.undos = settings[1];
    read->rules.discards = settings[2];
    read->rules.target_rank = settings[3];
    uint64_t before = (uint64_t)read->oldest.move_count + read->oldest.edit_count;
    return before + read->steps <= UINT32_MAX && read->undoable <= DM_UNDO_STEPS &&
           before == oldest_needed((uint32_t)before + read->steps, read->undoable) &&
           (!read->oldest.as_dealt || (read->began_as_dealt && !read->oldest.edit_count));
}

static bool read_history(dm_reader *reader, dm_game *game, const dm_engine *engine, uint32_t seed,
                         const preface *read, bool may_edit) {
    dm_position start = read_position(reader);
    if (dm_game_start_at_with_rules(game, sizeof *game, engine, &read->rules, &start,
                                    dm_read(reader, 8), seed) != DM_OK)
        return false;
    game->start.as_dealt = read->began_as_dealt;
    dm_position oldest = read_position(reader);
    game->now = read->oldest;
    game->now.score = dm_read(reader, 8);
    if (!dm_rules_fit(&game->rules, &oldest) || dm_state_read(&game->now.state, &oldest) != DM_OK ||
        (oldest.game == DM_DROP_MERGE && !oldest.next))
        return false;
    game->checkpoints[dm_step_count(&game->now) / DM_CHECKPOINT_GAP % 2] = game->now;
    for (uint32_t step = 0; step < read->steps; step++) {
        dm_record record = {(uint8_t)dm_read(reader, 1), 0};
        dm_status status;
        if (record.move == DM_EDIT && may_edit) {
            dm_position edited = read_position(reader);
            status = dm_game_edit(game, &edited);
        } else {
            record.given = (uint8_t)dm_read(reader, 1);
            status = dm_game_play_record(game, record);
        }
        if (status != DM_OK)
            return false;
    }
    return dm_game_limit_undos(game, read->undos_left, read->undoable) == DM_OK;
}

static bool read_game(dm_reader *reader, dm_game *game, const dm_engine *engine) {
    bool is_first = dm_envelope_version(reader) == FIRST_VERSION;
    uint32_t seed = (uint32_t)dm_read(reader, 4);
    preface read = {.steps = 0};
    return (is_first ? read_first_preface : read_second_preface)(reader, &read) &&
           read_history(reader, game, engine, seed, &read, !is_first) &&
           reader->at == reader->length;
}

dm_status dm_game_restore(dm_game *game, size_t size, const dm_engine *engine, const void *bytes,
                          size_t length) {
    dm_reader reader;
    dm_game restored = {.tag = 0};
    dm_status status = dm_check_memory(game, size, sizeof *game);
    if (status == DM_OK)
        status = dm_engine_ready(engine)
                     ? dm_open_envelope(&reader, bytes, length, MAGIC, HOUSE_RULES_VERSION)
                     : DM_ERROR_NULL;
    if (status != DM_OK)
        return status;
    if (!read_game(&reader, &restored, engine))
        return DM_ERROR_DAMAGED;
    *game = restored;
    return DM_OK;
}
