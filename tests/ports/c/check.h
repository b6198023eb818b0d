/* What the C tests share. A test that fails says where, and ends the program. */
#ifndef CHECK_H
#define CHECK_H

#include <dropmerge.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) check(condition, #condition, "is false", __FILE__, __LINE__)
#define EXPECT(status, call) expect(status, call, #call, __FILE__, __LINE__)
#define OK(call) EXPECT(DM_OK, call)
#define COUNT(array) (sizeof(array) / sizeof *(array))

static inline void check(bool holds, const char *code, const char *fault, const char *file,
                         int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: %s: %s\n", file, line, code, fault);
        exit(EXIT_FAILURE);
    }
}

static inline void expect(dm_status wanted, dm_status status, const char *code, const char *file,
                          int line) {
    check(status == wanted, code, dm_status_text(status), file, line);
}

typedef struct {
    int kind, columns, rows;
} board;

static const board boards[] = {
    {DM_2048, 3, 3},       {DM_2048, 4, 4},       {DM_2048, 5, 5},       {DM_DROP_MERGE, 3, 5},
    {DM_DROP_MERGE, 4, 6}, {DM_DROP_MERGE, 5, 7}, {DM_DROP_MERGE, 2, 2}, {DM_DROP_MERGE, 8, 8},
};

/* Each block has exactly the size asked for, so that a sanitizer sees a step beyond it. */
typedef struct {
    dm_engine *engine;
    dm_game *game, *twin;
    dm_search *search;
} fixture;

static inline fixture set_up(void) {
    fixture made = {malloc(dm_engine_size()), malloc(dm_game_size()), malloc(dm_game_size()),
                    malloc(dm_search_size())};
    OK(dm_engine_init(made.engine, dm_engine_size(), 0));
    OK(dm_search_init(made.search, dm_search_size(), made.engine));
    return made;
}

static inline void tear_down(fixture made) {
    free(made.engine), free(made.game), free(made.twin), free(made.search);
}

static inline void start(fixture with, board on, uint32_t seed) {
    OK(dm_game_start(with.game, dm_game_size(), with.engine, on.kind, on.columns, on.rows, seed));
}

static inline dm_view view_of(const dm_game *game) {
    dm_view view;
    OK(dm_game_view(game, &view));
    return view;
}

static inline bool look_alike(const dm_game *one, const dm_game *other) {
    dm_view a = view_of(one), b = view_of(other);
    return a.score == b.score && a.seed == b.seed && a.move_count == b.move_count &&
           a.undos_left == b.undos_left && !memcmp(&a.position, &b.position, sizeof a.position);
}

/* Plays the depth-1 hint. False once the game is over. */
static inline bool play_greedily(fixture with, dm_game *game) {
    dm_view view = view_of(game);
    dm_hint hint;
    dm_status status =
        dm_search_hint(with.search, &view.position, &(dm_hint_options){.depth = 1}, &hint);
    CHECK(status == (view.legal_moves ? DM_OK : DM_REFUSED));
    if (status == DM_OK)
        OK(dm_game_play(game, hint.move));
    return status == DM_OK;
}

/* The caller frees the result. */
static inline uint8_t *read_file(const char *path, size_t *length) {
    FILE *file = fopen(path, "rb");
    check(file && !fseek(file, 0, SEEK_END), path, "cannot be read", __FILE__, __LINE__);
    *length = (size_t)ftell(file);
    uint8_t *bytes = malloc(*length);
    rewind(file);
    CHECK(fread(bytes, 1, *length, file) == *length);
    fclose(file);
    return bytes;
}

/* From a file, or NULL for "compact". The caller frees the result. */
static inline dm_evaluator *load_evaluator(const char *name) {
    if (!strcmp(name, "compact"))
        return NULL;
    size_t length, size;
    uint8_t *bytes = read_file(name, &length);
    OK(dm_evaluator_size(bytes, length, &size));
    dm_evaluator *evaluator = malloc(size);
    OK(dm_evaluator_init(evaluator, size, bytes, length));
    free(bytes);
    return evaluator;
}

/* Gives altered bytes the CRC-32 that they need to get past the checksum. */
static inline void reseal(uint8_t *bytes, size_t length) {
    uint32_t crc = 0xFFFFFFFFu;
    for (size_t at = 0; at + 4 < length; at++) {
        crc ^= bytes[at];
        for (int bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (crc & 1 ? 0xEDB88320u : 0);
    }
    for (size_t i = 0; i < 4; i++)
        bytes[length - 4 + i] = (uint8_t)(~crc >> 8 * i);
}

/* Both stored formats begin with four letters and a 32-bit version. */
static inline dm_status fault_for_damage_at(size_t at, uint8_t altered) {
    if (at < 4)
        return DM_ERROR_FOREIGN;
    return at < 8 && altered ? DM_ERROR_VERSION : DM_ERROR_DAMAGED;
}

#endif
