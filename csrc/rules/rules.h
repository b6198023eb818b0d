/* The one value that says which game is played, and which code plays it. */
#ifndef DM_RULES_H
#define DM_RULES_H

#include "../compiler.h"
#include "../include/dropmerge.h"

enum {
    DM_MIN_SIDE = 2,
    DM_MAX_SIDE = 8,
    DM_DIRECTIONS = 4, /* up, right, down, left */
    DM_STANDARD_FOURS = 10,
    DM_STANDARD_DROP_UNDOS = 3,
    DM_STANDARD_DISCARDS = 1,
    DM_MAX_UNDOS = 99,
    DM_MIN_TARGET_RANK = 2,
    DM_MAX_GIVEN_RANK = 30,
    DM_MAX_GIVEN_DISCARDS = 99,
};

/* The tuned boards: the square sizes of 2048 that have code of their own. Every choice among them
 * is generated from this list. They run from DM_MIN_SIZE to DM_MAX_SIZE without a gap. */
#define DM_TUNED_SIZES(X, ...) X(3, __VA_ARGS__) X(4, __VA_ARGS__) X(5, __VA_ARGS__)
enum { DM_MIN_SIZE = 3, DM_MAX_SIZE = 5 };

#define DM_SIZE_BIT(size, unused) | 1 << (size)
_Static_assert((0 DM_TUNED_SIZES(DM_SIZE_BIT, )) == (2 << DM_MAX_SIZE) - (1 << DM_MIN_SIZE),
               "the list of tuned sizes and its bounds disagree");

/* Runs a statement with `CONSTANT` naming `size` at compile time, which specialises the inline
 * code that it calls. Any other size stops the program, rather than play another game. */
#define DM_WITH_TUNED_SIZE(size, CONSTANT, ...)                                                    \
    switch (size) {                                                                                \
        DM_TUNED_SIZES(DM_TUNED_CASE, CONSTANT, __VA_ARGS__)                                       \
    default:                                                                                       \
        dm_impossible();                                                                           \
    }
#define DM_TUNED_CASE(size, CONSTANT, ...)                                                         \
    case size: {                                                                                   \
        enum { CONSTANT = size };                                                                  \
        __VA_ARGS__;                                                                               \
    } break;

/* Which code plays a board: one of these two, or else the size of a tuned board. */
typedef int dm_kernel;
enum { DM_KERNEL_DROP = 0, DM_KERNEL_PLAIN = 1, DM_KERNELS = DM_MAX_SIZE + 1 };

DM_INLINE bool dm_is_tuned(int columns, int rows) {
    return columns == rows && rows >= DM_MIN_SIZE && rows <= DM_MAX_SIZE;
}

DM_INLINE dm_kernel dm_kernel_of(const dm_rules *rules) {
    if (rules->game == DM_DROP_MERGE)
        return DM_KERNEL_DROP;
    return dm_is_tuned(rules->columns, rules->rows) ? rules->rows : DM_KERNEL_PLAIN;
}

DM_INLINE bool dm_board_exists(int game, int columns, int rows) {
    return (game == DM_2048 || game == DM_DROP_MERGE) && columns >= DM_MIN_SIDE &&
           columns <= DM_MAX_SIDE && rows >= DM_MIN_SIDE && rows <= DM_MAX_SIDE;
}

/* The boards of the first release. Its calls take no others, as their callers may have made room
 * for no more. */
DM_INLINE bool dm_is_original_board(int game, int columns, int rows) {
    return dm_board_exists(game, columns, rows) && (game != DM_2048 || dm_is_tuned(columns, rows));
}

/* For a board that exists. */
DM_INLINE dm_rules dm_standard_rules(int game, int columns, int rows) {
    const int rank_of_2048 = 11, cells = columns * rows;
    dm_rules rules = {sizeof rules, (uint8_t)game, (uint8_t)columns, (uint8_t)rows, 0, 0, 0, 0, 0};
    if (game == DM_2048) {
        rules.fours = DM_STANDARD_FOURS;
        rules.undos = DM_UNLIMITED_UNDOS;
        rules.target_rank = (uint8_t)(cells < rank_of_2048 ? cells : rank_of_2048);
    } else {
        rules.undos = DM_STANDARD_DROP_UNDOS;
        rules.discards = DM_STANDARD_DISCARDS;
        rules.target_rank = (uint8_t)(columns + rows + 1);
    }
    return rules;
}

/* Copies a caller's rules, if they are sound. */
dm_status dm_rules_read(dm_rules *copy, const dm_rules *given);

/* The same for a position, whose board they must be of. NULL gives its standard rules. */
dm_status dm_rules_for(dm_rules *rules, const dm_rules *given, const dm_position *position);

/* Copies rules to a caller's struct of this size. */
dm_status dm_rules_write(const dm_rules *rules, dm_rules *copy, size_t size);

/* Whether a position has the same future under both, so that one evaluator serves them. */
DM_INLINE bool dm_rules_play_alike(const dm_rules *one, const dm_rules *other) {
    return one->game == other->game && one->columns == other->columns && one->rows == other->rows &&
           one->fours == other->fours;
}

DM_INLINE bool dm_rules_fit(const dm_rules *rules, const dm_position *position) {
    return rules->game == position->game && rules->columns == position->columns &&
           rules->rows == position->rows;
}

/* The rules number Discard `columns`, so that moves are dense. The public header fixes it at
 * DM_DISCARD. */
DM_INLINE int dm_move_count(const dm_rules *rules) {
    return rules->game == DM_DROP_MERGE ? rules->columns + 1 : DM_DIRECTIONS;
}

DM_INLINE int dm_public_move(const dm_rules *rules, int move) {
    return rules->game == DM_DROP_MERGE && move == rules->columns ? DM_DISCARD : move;
}

DM_INLINE uint32_t dm_public_moves(const dm_rules *rules, uint32_t legal) {
    if (rules->game != DM_DROP_MERGE)
        return legal;
    return (legal & ((1u << rules->columns) - 1)) | legal >> rules->columns << DM_DISCARD;
}

/* The rules' number for a public move, or -1 if this board has no such move. */
DM_INLINE int dm_private_move(const dm_rules *rules, int move) {
    if (rules->game != DM_DROP_MERGE)
        return move >= 0 && move < DM_DIRECTIONS ? move : -1;
    if (move == DM_DISCARD)
        return rules->columns;
    return move >= 0 && move < rules->columns ? move : -1;
}

/* In 2048, the cell that is `step` cells from the wall that a move goes to, in one of its lines. */
DM_INLINE int dm_line_cell(int columns, int rows, int direction, int line, int step) {
    bool across = direction & 1, from_start = direction == DM_UP || direction == DM_LEFT;
    int along = from_start ? step : (across ? columns : rows) - 1 - step;
    return across ? line * columns + along : along * columns + line;
}

#endif
