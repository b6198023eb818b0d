/* 2048's trained evaluator: an n-tuple network over the board's eight mirror images.
 *
 * The network sees *codes*, not ranks. Small tiles keep their ranks. Large ones are numbered
 * upward in their order, with one code left out for the first missing rank, because a large tile
 * matters for where it stands among the others and not for its value. A board under 1024, 2048 and
 * 4096 thus looks like one under 8192, 32768 and 65536: each teaches the other, and the tables
 * stay small enough to learn quickly.
 *
 * That likeness misleads on the way to 32768, where a chain barely fits on 4x4. A board with two
 * *walls*, different tiles of 8192 or more, therefore has tables of its own, with each rank below
 * the walls as its own code.
 *
 * On 3x3 a value turns on how all nine cells fit, and good play meets only about a million boards.
 * There the *whole board* picks one more weight, which mends the tuples' sum. */
#ifndef DM_NETWORK_2048_H
#define DM_NETWORK_2048_H

#include "../rules/2048.h"

enum {
    DM_TUPLE_CELLS = 6,
    DM_MAX_TUPLES = 4,
    DM_IMAGES = 8,
    DM_MAX_FEATURES = DM_MAX_TUPLES * DM_IMAGES, /* 3x3 has a tuple less, and the whole board */
    DM_CODE_BOOK_BITS = 6,
    DM_CODE_BOOKS = 1 << DM_CODE_BOOK_BITS,
};

/* What a value adds up over the rest of the game. Codes hide the size of the tiles and so the
 * points to come; where that matters it counts the moves survived. On a board so large that a loss
 * is too rare to learn from, it counts the cells that each of those moves leaves free. */
typedef enum { DM_POINTS, DM_MOVES, DM_FREE_CELLS } dm_reward;

typedef struct {
    int codes;       /* the largest tiles share the last one */
    int first_large; /* the lowest rank that is renumbered */
    int first_wall;  /* the lowest rank that is a wall; 0 for no second set of tables */
    int tuple_count;
    uint8_t tuples[DM_MAX_TUPLES][DM_TUPLE_CELLS];
    int whole_board_bits; /* of the hash that picks that weight; 0 for none */
    dm_reward reward;
    int horizon; /* each further move counts 1 / horizon less; 0 for points */
    float step;  /* the value of one unit of a stored weight */
} dm_tuple_layout;

/* Files store weights alone, so a released layout never changes. */
static const dm_tuple_layout dm_tuple_layouts[] = {
    {.codes = 11,
     .first_large = 10,
     .tuple_count = 3,
     .tuples = {{0, 1, 2, 3, 4, 5}, {0, 1, 2, 3, 4, 6}, {0, 1, 2, 3, 5, 6}},
     .whole_board_bits = 23,
     .reward = DM_POINTS,
     .step = 1},
    {.codes = 13,
     .first_large = 7,
     .first_wall = 13,
     .tuple_count = 4,
     .tuples = {{0, 1, 2, 3, 4, 5}, {4, 5, 6, 7, 8, 9}, {0, 1, 2, 4, 5, 6}, {4, 5, 6, 8, 9, 10}},
     .reward = DM_MOVES,
     .horizon = 2048,
     .step = 0.5f},
    {.codes = 13,
     .first_large = 4,
     .tuple_count = 4,
     .tuples = {{0, 1, 2, 3, 4, 5}, {5, 6, 7, 8, 9, 10}, {0, 1, 2, 5, 6, 7}, {5, 6, 7, 10, 11, 12}},
     .reward = DM_FREE_CELLS,
     .horizon = 512,
     .step = 1},
};

DM_INLINE const dm_tuple_layout *dm_tuple_layout_of(int size) {
    return &dm_tuple_layouts[size - DM_MIN_SIZE];
}

/* Between walls there is a code for each lower rank, the lowest wall, and the other walls. */
DM_INLINE int dm_walled_codes(int size) {
    return dm_tuple_layout_of(size)->first_wall ? dm_tuple_layout_of(size)->first_wall + 2 : 0;
}

DM_INLINE bool dm_is_walled(int size, uint32_t ranks) {
    int first_wall = dm_tuple_layout_of(size)->first_wall;
    return first_wall && dm_count_bits(ranks >> first_wall) >= 2;
}

DM_INLINE uint32_t dm_tables_size(int size, int codes) {
    uint32_t half = (uint32_t)(codes * codes * codes);
    return (uint32_t)dm_tuple_layout_of(size)->tuple_count * half * half;
}

DM_INLINE bool dm_sees_whole_board(int size) {
    return dm_tuple_layout_of(size)->whole_board_bits != 0;
}

DM_INLINE uint32_t dm_tuple_weight_count(int size) {
    return dm_tables_size(size, dm_tuple_layout_of(size)->codes) +
           dm_tables_size(size, dm_walled_codes(size));
}

DM_INLINE uint32_t dm_weight_count_2048(int size) {
    return dm_tuple_weight_count(size) +
           ((uint32_t)dm_sees_whole_board(size) << dm_tuple_layout_of(size)->whole_board_bits);
}

/* The newer network for 5x5 has one weight more, for its chances: the mean rank of the largest tile
 * in training's last games, with this for a rank. */
enum { DM_RANK_ONE = 256 };

DM_INLINE int dm_tuple_feature_count(int size) {
    return dm_tuple_layout_of(size)->tuple_count * DM_IMAGES;
}

DM_INLINE int dm_feature_count(int size) {
    return dm_tuple_feature_count(size) + dm_sees_whole_board(size);
}

/* The code of each rank, for one set of large tiles. The set seldom changes, so books are kept. */
typedef struct {
    uint32_t key; /* 0 while unused */
    bool walled;
    dm_board codes;
} dm_code_book;

void dm_write_code_book(dm_code_book *book, int size, uint32_t key);

DM_INLINE const dm_code_book *dm_book_for(int size, dm_code_book books[], const dm_board *board) {
    uint32_t key = dm_board_ranks(size, board) >> dm_tuple_layout_of(size)->first_large << 1 | 1;
    dm_code_book *book = &books[key * 0x9E3779B1u >> (32 - DM_CODE_BOOK_BITS)];
    if (book->key != key)
        dm_write_code_book(book, size, key);
    return book;
}

DM_INLINE dm_board dm_encode_board(int size, const dm_code_book *book, const dm_board *board) {
    dm_board encoded = {{0}};
    DM_UNROLL
    for (int part = 0; part < dm_parts(size); part++) {
        dm_bytes ranks = board->parts[part], low = dm_and(ranks, dm_splat(15));
        encoded.parts[part] = dm_select(dm_equal(ranks, low), dm_lookup(book->codes.parts[0], low),
                                        dm_lookup(book->codes.parts[1], low));
    }
    return encoded;
}

DM_INLINE void dm_index_tuples(const dm_shuffles *shuffles, int size, const dm_board *encoded,
                               int codes, uint32_t first_weight, uint32_t features[]) {
    const dm_tuple_layout *layout = dm_tuple_layout_of(size);
    const uint32_t half = (uint32_t)(codes * codes * codes);
    DM_UNROLL
    for (int tuple = 0; tuple < layout->tuple_count; tuple++) {
        /* Three codes fit in a 16-bit lane, so a tuple is built in two halves. */
        dm_bytes halves[2] = {dm_splat(0), dm_splat(0)};
        DM_UNROLL
        for (int i = 0; i < DM_TUPLE_CELLS; i++)
            halves[i / 3] = dm_append_digit(
                halves[i / 3], (uint16_t)codes,
                dm_gather(size, encoded, shuffles->images[layout->tuples[tuple][i]]));
        dm_join_digits(halves[0], (uint16_t)half, halves[1],
                       first_weight + (uint32_t)tuple * half * half, features + DM_IMAGES * tuple);
    }
}

/* The first tuple's images cover the board, and their sum is the same for each mirror image. */
DM_INLINE uint32_t dm_index_whole_board(int size, const uint32_t features[]) {
    uint32_t sum = 0;
    for (int image = 0; image < DM_IMAGES; image++) {
        uint32_t scattered = features[image] * 0x9E3779B1u;
        sum += scattered ^ scattered >> 15;
    }
    uint64_t hash = (uint64_t)(sum * 0x85EBCA6Bu) << dm_tuple_layout_of(size)->whole_board_bits;
    return dm_tuple_weight_count(size) + (uint32_t)(hash >> 32);
}

/* The index of each weight that counts for this board. */
DM_INLINE void dm_features(const dm_shuffles *shuffles, int size, dm_code_book books[],
                           const dm_board *after, uint32_t features[]) {
    const dm_tuple_layout *layout = dm_tuple_layout_of(size);
    const dm_code_book *book = dm_book_for(size, books, after);
    dm_board encoded = dm_encode_board(size, book, after);
    if (layout->first_wall && book->walled)
        dm_index_tuples(shuffles, size, &encoded, dm_walled_codes(size),
                        dm_tables_size(size, layout->codes), features);
    else
        dm_index_tuples(shuffles, size, &encoded, layout->codes, 0, features);
    if (dm_sees_whole_board(size))
        features[dm_tuple_feature_count(size)] = dm_index_whole_board(size, features);
}

DM_INLINE float dm_network_2048(int size, const int16_t *weights, const uint32_t features[]) {
    int32_t sum = 0;
    DM_UNROLL
    for (int i = 0; i < dm_feature_count(size); i++)
        sum += weights[features[i]];
    /* An estimate can fall below the 0 of a lost game. Bend it above 0, keeping its order. */
    const float knee = 8.0f;
    float value = (float)sum * dm_tuple_layout_of(size)->step;
    return value >= knee ? value : knee * knee / (2 * knee - value);
}

#endif
