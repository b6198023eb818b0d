/* dropmerge: 2048 and Drop Merge, with a hint. C11, and valid C++17.
 *
 * Ownership. The library never allocates, does no I/O and has no mutable globals. Each object
 * lives in memory that you provide: ask for its size, give at least that many bytes aligned to 8,
 * as malloc's are, and free them when you like. There is nothing to shut down. An engine must
 * outlive, and stay in place under, the games and searches that were started with it. No other
 * pointer is kept after a call, but for those in a dm_function.
 *
 * Threads. An engine and an evaluator are read-only once set up, so any threads may share them.
 * A game or a search belongs to one thread at a time. The library starts no thread.
 *
 * Stack. Compiled with optimisation, a call needs 16 KB, and a hint up to 1.5 KB more for each move
 * that it looks ahead. Only small or cramped boards get far, and they need less: give it 64 KB.
 *
 * Errors. A call that does not return DM_OK leaves a game, and what it would have written, as they
 * were. Every pointer is checked for null, so the result of malloc may be passed unchecked.
 *
 * Releases. The structs and numbers here never change, except that a struct that starts with its
 * `size` may gain fields at its end. Set `size` to its sizeof, and your program keeps working. The
 * sizes of the opaque objects may change.
 *
 * Tiles are ranks: rank r is the tile 2^r, and 0 is no tile. Rows count from the top. */
#ifndef DROPMERGE_H
#define DROPMERGE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define DM_VERSION_MAJOR 0
#define DM_VERSION_MINOR 1
#define DM_VERSION_PATCH 0

/* Only the build of the shared library defines DM_EXPORT. Its users need define nothing. */
#if defined(DM_EXPORT) && defined(_WIN32)
#define DM_API __declspec(dllexport)
#elif defined(DM_EXPORT)
#define DM_API __attribute__((visibility("default")))
#else
#define DM_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef enum dm_status {
    DM_OK = 0,
    DM_REFUSED = 1,           /* no fault: the position refuses this move, undo or hint */
    DM_ERROR_NULL = 2,        /* a pointer is null, or its object is seen not to be set up */
    DM_ERROR_MEMORY = 3,      /* the memory given is too small, or not aligned to 8 */
    DM_ERROR_BOARD = 4,       /* no such game, or no such size of board */
    DM_ERROR_POSITION = 5,    /* a position or its score breaks the limits at dm_position */
    DM_ERROR_MOVE = 6,        /* no such move on this board */
    DM_ERROR_TILE = 7,        /* a tile given by hand has a wrong rank, or its cell is not empty */
    DM_ERROR_ARGUMENT = 8,    /* a date, flag, limit or `size` field is out of range */
    DM_ERROR_FOREIGN = 9,     /* the bytes are not in the format that this call reads */
    DM_ERROR_VERSION = 10,    /* the bytes come from a later release */
    DM_ERROR_DAMAGED = 11,    /* the bytes are cut short or altered */
    DM_ERROR_EVALUATOR = 12,  /* the evaluator was trained for another board, or other odds */
    DM_ERROR_RULES = 13,      /* a house rule is out of range */
    DM_ERROR_TARGET = 14,     /* a hint's target is not of rank 2 to 30, or already stands */
    DM_ERROR_NO_CHANCES = 15, /* a hint has a target, and its evaluator knows no chances */
    DM_ERROR_FUNCTION = 16    /* an evaluator's function failed, or gave a value out of range */
} dm_status;

/* A static English phrase for a status, in lower case. Never null. */
DM_API const char *dm_status_text(dm_status status);

/* ---- Rules, positions and moves ---- */

/* The two kinds of game. */
enum { DM_2048 = 1, DM_DROP_MERGE = 2 };

enum { DM_UNLIMITED_UNDOS = 255 };

/* Which game is played, on which board, under which house rules. Start from dm_rules_init. */
typedef struct dm_rules {
    uint32_t size;
    uint8_t game;          /* DM_2048 or DM_DROP_MERGE */
    uint8_t columns, rows; /* 2 to 8 each */
    uint8_t fours;         /* the percentage of spawns that are a 4; 0 in Drop Merge */
    uint8_t undos;         /* for the whole game: 0 to 99, or DM_UNLIMITED_UNDOS */
    uint8_t discards;      /* in hand at the start, 0 to 99; 0 in 2048 */
    uint8_t target_rank;   /* 2 to 30: the game is won while the board holds this rank or more */
    uint8_t unused;        /* 0 */
} dm_rules;

/* Fills in the standard rules for a board. `size` is sizeof(dm_rules). */
DM_API dm_status dm_rules_init(dm_rules *rules, size_t size, int kind, int columns, int rows);

/* A move is a direction in 2048. In Drop Merge it is a column, counted from 0, or DM_DISCARD. */
enum { DM_UP = 0, DM_RIGHT = 1, DM_DOWN = 2, DM_LEFT = 3, DM_DISCARD = 8, DM_MAX_MOVES = 9 };

/* All that a player sees. A board has 2 to 8 columns and rows. The calls that take no rules know
 * 2048 only on 3x3, 4x4 and 5x5, and give DM_ERROR_BOARD for its other boards.
 * A position to start from totals less than 2^31, hand included, and has at most 99 Discards. In
 * Drop Merge it has both tiles of the hand, and no tile above a gap. */
typedef struct dm_position {
    uint8_t game; /* DM_2048 or DM_DROP_MERGE */
    uint8_t columns, rows;
    uint8_t now, next, discards; /* the hand's ranks and the Discards left; 0 in 2048 */
    uint8_t ranks[64];           /* at row * columns + column; the rest is ignored */
} dm_position;

typedef struct dm_cell {
    int8_t row, column;
} dm_cell;

typedef struct dm_tile {
    dm_cell cell;
    uint8_t rank;
} dm_tile;

/* ---- The engine: tables, and the choice of vector code ---- */

typedef struct dm_engine dm_engine;

enum { DM_PORTABLE = 1 }; /* a flag: do not use AVX2. Results are the same. */

DM_API size_t dm_engine_size(void);

/* `size` is how many bytes `engine` points to, here and below. `flags` is 0 or DM_PORTABLE. */
DM_API dm_status dm_engine_init(dm_engine *engine, size_t size, uint32_t flags);

/* ---- Games. Copying a game's bytes copies the game. ---- */

typedef struct dm_game dm_game;

DM_API size_t dm_game_size(void);

/* Starts game number `seed` of `kind`, which is DM_2048 or DM_DROP_MERGE. It deals the same tiles
 * on every machine and in every release. The memory may hold an earlier game. */
DM_API dm_status dm_game_start(dm_game *game, size_t size, const dm_engine *engine, int kind,
                               int columns, int rows, uint32_t seed);

/* Starts from a position, with a score below 2^53. Later tiles are those of game `seed`. */
DM_API dm_status dm_game_start_at(dm_game *game, size_t size, const dm_engine *engine,
                                  const dm_position *position, uint64_t score, uint32_t seed);

/* The same two under house rules, on any board. A position must be of the rules' board. */
DM_API dm_status dm_game_start_with_rules(dm_game *game, size_t size, const dm_engine *engine,
                                          const dm_rules *rules, uint32_t seed);
DM_API dm_status dm_game_start_at_with_rules(dm_game *game, size_t size, const dm_engine *engine,
                                             const dm_rules *rules, const dm_position *position,
                                             uint64_t score, uint32_t seed);

/* `size` is sizeof(dm_rules). */
DM_API dm_status dm_game_rules(const dm_game *game, dm_rules *rules, size_t size);

/* The number of Drop Merge's daily game, for a day of the years 1 to 9999. */
DM_API dm_status dm_daily_seed(int columns, int rows, int year, int month, int day, uint32_t *seed);

/* DM_REFUSED for a move that would change nothing, a column that cannot take Now, a discard with
 * none left, and any move once the game is over. */
DM_API dm_status dm_game_play(dm_game *game, int move);

/* Plays with a new tile of your choice: in 2048 rank 1 or 2, in a cell that the move leaves empty;
 * in Drop Merge the new Next, of rank 1 to 30, whose cell is ignored. */
DM_API dm_status dm_game_play_tile(dm_game *game, int move, const dm_tile *tile);

/* Replaces the position, as a hammer or a shuffle does, within the limits of a start. It merges and
 * scores nothing, uses no draw and is no move. DM_REFUSED if it would change nothing. */
DM_API dm_status dm_game_edit(dm_game *game, const dm_position *position);

/* Whether the game began at its number's opening, and no edit or tile given by hand stands in it.
 */
DM_API dm_status dm_game_is_as_dealt(const dm_game *game, bool *as_dealt);

/* Takes back a move or an edit, up to 24 in a row. DM_REFUSED if there is none, or no Undo left. */
DM_API dm_status dm_game_undo(dm_game *game);

/* Goes back to the start of the same game, with all its Undos. */
DM_API dm_status dm_game_restart(dm_game *game);

typedef struct dm_view {
    uint64_t score;
    uint32_t seed, move_count;
    uint32_t undos_left;  /* Undos unspent, or with no limit the steps that can be taken back now */
    uint32_t legal_moves; /* bit m is set if move m is legal; 0 when the game is over */
    uint8_t max_rank;     /* on the board; the hand does not count */
    uint8_t target_rank;  /* 2048 is won from this rank on; 0 in Drop Merge, see dm_game_rules */
    dm_position position;
} dm_view;

DM_API dm_status dm_game_view(const dm_game *game, dm_view *view);

typedef struct dm_slide {
    dm_cell source, target; /* a dropped tile comes from row -1 */
    uint8_t rank;           /* before any merge */
} dm_slide;

/* What a move did, in the order to show it: the slides, the merges, the new tile. */
typedef struct dm_turn {
    uint64_t points;
    int move, slide_count, merge_count;
    dm_slide slides[25]; /* a tile that stays in its cell has none, even if it merges */
    dm_tile merges[10];  /* the tiles that merges made; a chain runs downward */
    dm_tile new_tile;    /* in Drop Merge the new Next, at row -1 and column -1 */
    bool earned_discard;
} dm_turn;

/* The last move that stands. DM_REFUSED if there is none, or if an edit came after it.
 * DM_ERROR_MEMORY in 2048 with more than 5 columns or rows, where a turn may not fit. */
DM_API dm_status dm_game_last_turn(const dm_game *game, dm_turn *turn);

enum { DM_MAX_SLIDES = 56, DM_MAX_MERGES = 32 }; /* enough for any turn on any board */

/* A dm_turn in arrays of yours. You set the fields down to `merges`, and the call sets the rest. */
typedef struct dm_turn_report {
    uint32_t size;
    int slide_capacity, merge_capacity;
    dm_slide *slides;
    dm_tile *merges;
    uint64_t points;
    int move, slide_count, merge_count;
    dm_tile new_tile;
    bool earned_discard;
} dm_turn_report;

/* dm_game_last_turn for any board. DM_ERROR_MEMORY if an array is too short for this turn. */
DM_API dm_status dm_game_describe_turn(const dm_game *game, dm_turn_report *report);

/* A game as bytes, undo included, that every platform and every later release restores. They need
 * no alignment. Restore the `length` that store gave. A `capacity` of dm_max_stored_size() holds
 * any game, and one of dm_stored_size() any that was started without rules and never edited. Such a
 * game is stored in the first format, which cannot show that it is as dealt, so once restored it is
 * not. */
DM_API size_t dm_stored_size(void);
DM_API size_t dm_max_stored_size(void);
DM_API dm_status dm_game_store(const dm_game *game, void *bytes, size_t capacity, size_t *length);
DM_API dm_status dm_game_restore(dm_game *game, size_t size, const dm_engine *engine,
                                 const void *bytes, size_t length);

/* ---- Trained evaluators, from the bytes of a .dmev file, which may be freed afterwards ---- */

typedef struct dm_evaluator dm_evaluator;

/* The memory that the evaluator in this file needs, which is more than the file's length. */
DM_API dm_status dm_evaluator_size(const void *file, size_t length, size_t *size);

/* After DM_ERROR_DAMAGED, an evaluator that the memory held before may be gone. */
DM_API dm_status dm_evaluator_init(dm_evaluator *evaluator, size_t size, const void *file,
                                   size_t length);

/* Whether a hint with this evaluator can have a target. False for NULL, the compact one. */
DM_API bool dm_evaluator_knows_chances(const dm_evaluator *evaluator);

/* ---- An evaluator of your own ---- */

#define DM_MAX_FUNCTION_VALUE 1e30f

typedef struct dm_function {
    uint32_t size;
    bool counts_points; /* the values are points to come, so the search adds each move's own */
    /* Estimates `count` afterstates, each from 0 (a lost game) to DM_MAX_FUNCTION_VALUE, or returns
     * false to fail the hint. They lie end to end, a byte a rank: in 2048 the cells in reading
     * order; in Drop Merge the cells column by column from the bottom, then Now, a 0 and the count
     * of Discards. It runs on the thread that hints, and may call the library with another search.
     */
    bool (*evaluate)(void *context, const uint8_t *afterstates, size_t count, float *values);
    void *context;
    const char *unit; /* for dm_hint; NULL for "points" or "value" */
} dm_function;

DM_API size_t dm_function_evaluator_size(void);

/* An evaluator for the board and odds of `rules`. Its hints prune nothing, and call the function
 * once for each depth, with every different leaf. A depth that outgrows the search's memory takes
 * several calls: 4 MB beyond the least holds about 60,000 leaves. */
DM_API dm_status dm_evaluator_from_function(dm_evaluator *evaluator, size_t size,
                                            const dm_rules *rules, const dm_function *function);

/* ---- Hints ---- */

typedef struct dm_search dm_search;

/* The least size. One search serves every board. Memory beyond it enlarges the cache, which speeds
 * up long searches. */
DM_API size_t dm_search_size(void);
DM_API dm_status dm_search_init(dm_search *search, size_t size, const dm_engine *engine);

/* With no depth, nodes or should_stop, a hint does a fixed amount of work and is the same on every
 * machine. Otherwise the first limit reached ends it, and a larger cache gets further on the same
 * nodes. Depth 1 always completes. */
typedef struct dm_hint_options {
    const dm_evaluator *evaluator;      /* NULL for the compact one */
    int depth;                          /* the player's own moves; 0 for no limit */
    uint64_t nodes;                     /* 0 for no limit */
    bool (*should_stop)(void *context); /* a clock or a flag, asked often; or NULL */
    void *context;                      /* passed to should_stop */
} dm_hint_options;

/* The compact evaluator and no limit, which is also what all zeros mean. */
DM_API dm_hint_options dm_default_hint_options(void);

typedef struct dm_hint {
    uint64_t nodes;
    int move;
    int depth;                  /* the deepest that was completed */
    uint32_t legal_moves;       /* the moves that have a value and a risk */
    float values[DM_MAX_MOVES]; /* by move; higher is better */
    float risks[DM_MAX_MOVES];  /* the chance that the game ends within the lines searched */
    const char *unit;           /* what the values count; a static string */
} dm_hint;

/* The best move in a position, such as a view's. `options` may be NULL. DM_REFUSED if the game is
 * over. */
DM_API dm_status dm_search_hint(dm_search *search, const dm_position *position,
                                const dm_hint_options *options, dm_hint *hint);

enum { DM_TOP_LEVEL = 10 };

/* dm_hint_options, and more. Start from `{.size = sizeof options}`: 0 is each field's default. */
typedef struct dm_search_options {
    uint32_t size;
    int depth;
    uint64_t nodes;
    const dm_rules *rules; /* for the odds; NULL for the standard rules of the position's board */
    const dm_evaluator *evaluator;
    bool (*should_stop)(void *context);
    void *context;
    /* 0 plays for the whole game. Otherwise each value is the chance, from 0 to 1, of reaching this
     * rank after that move. Among moves whose chances cannot be told apart, the hint takes a win at
     * once, and otherwise the best for the whole game, so its move need not have the highest. */
    int target_rank;
    /* A player from 1, a beginner, to DM_TOP_LEVEL, the default hint. The lower ones look less far
     * and miss small differences. It takes no depth or nodes, and should_stop is not asked. */
    int level;
} dm_search_options;

/* dm_search_hint for any board and odds. */
DM_API dm_status dm_search_hint_with_options(dm_search *search, const dm_position *position,
                                             const dm_search_options *options, dm_hint *hint);

enum { DM_MAX_EXPLANATION = 192 }; /* bytes, enough for any sentence and its null */

/* One English sentence on what a move does, in ASCII, such as "It buries the 2 under the 8."
 * `rules` may be NULL, as for a hint. DM_REFUSED if the position refuses the move. */
DM_API dm_status dm_explain(const dm_engine *engine, const dm_rules *rules,
                            const dm_position *position, int move, char *text, size_t capacity);

#ifdef __cplusplus
}
#endif

#endif
