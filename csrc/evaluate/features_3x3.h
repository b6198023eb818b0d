/* What the neural network for 3x3 sees of a board.
 *
 * The board is first turned so that its heavy corner is at the top left. It then picks a row for
 * each of some sets of three cells, and one for the total of its tiles. */
#ifndef DM_FEATURES_3X3_H
#define DM_FEATURES_3X3_H

#include "../rules/2048.h"
#include "layers.h"

enum {
    DM_TOP_RANK_3X3 = 10, /* play makes no tile above 1024, and a typed one counts as that */
    DM_CODES_3X3 = DM_TOP_RANK_3X3 + 1,
    DM_TRIPLES_3X3 = 14,
    DM_PLACES_3X3 = 768, /* half the total; a larger one counts as the last */

    DM_PLACE_ROWS_3X3 = DM_TRIPLES_3X3 * DM_CODES_3X3 * DM_CODES_3X3 * DM_CODES_3X3,
    DM_ROWS_3X3 = DM_PLACE_ROWS_3X3 + DM_PLACES_3X3,
};

/* What a board's tiles add up to. */
typedef struct {
    int place;
    int worth; /* the points that it takes to make them all from 2s */
} dm_tally_3x3;

/* The codes of the turned board, as the digits of one number with the first cell lowest. Of the
 * eight mirror images it is the one with most mass near the top left, or else the greatest. */
DM_INLINE uint64_t dm_turned_3x3(const uint8_t codes[9]) {
    enum { IMAGES = 8, DIGIT_BITS = 4 };
    /* The cell that each one becomes, in each image. */
    static const uint8_t cells[9][IMAGES] = {
        {0, 2, 6, 8, 0, 6, 2, 8}, {1, 1, 7, 7, 3, 3, 5, 5}, {2, 0, 8, 6, 6, 0, 8, 2},
        {3, 5, 3, 5, 1, 7, 1, 7}, {4, 4, 4, 4, 4, 4, 4, 4}, {5, 3, 5, 3, 7, 1, 7, 1},
        {6, 8, 0, 2, 2, 8, 0, 6}, {7, 7, 1, 1, 5, 5, 3, 3}, {8, 6, 2, 0, 8, 2, 6, 0},
    };
    static const uint8_t nearness[9] = {6, 5, 4, 4, 3, 2, 2, 1, 0};
    uint32_t masses[IMAGES] = {0};
    DM_UNROLL
    for (int cell = 0; cell < 9; cell++)
        for (int image = 0; image < IMAGES; image++)
            masses[image] += (uint32_t)nearness[cells[cell][image]] << codes[cell];
    uint32_t most = 0, heaviest = 0;
    for (int image = 0; image < IMAGES; image++)
        most = masses[image] > most ? masses[image] : most;
    for (int image = 0; image < IMAGES; image++)
        heaviest |= (uint32_t)(masses[image] == most) << image;
    uint64_t greatest = 0;
    DM_EACH_BIT (image, heaviest) {
        uint64_t digits = 0;
        DM_UNROLL
        for (int cell = 0; cell < 9; cell++)
            digits |= (uint64_t)codes[cell] << DIGIT_BITS * cells[cell][image];
        greatest = digits > greatest ? digits : greatest;
    }
    return greatest;
}

DM_INLINE dm_tally_3x3 dm_features_3x3(const dm_board *after, dm_picked_rows *picked) {
    /* The rows, the columns, the bends round each corner, and those round the middle. */
    static const uint8_t triples[DM_TRIPLES_3X3][3] = {
        {0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {1, 0, 3},
        {1, 2, 5}, {3, 6, 7}, {5, 8, 7}, {1, 4, 3}, {1, 4, 5}, {3, 4, 7}, {5, 4, 7},
    };
    uint8_t codes[9];
    int total = 0, worth = 0;
    DM_UNROLL
    for (int cell = 0; cell < 9; cell++) {
        int code = after->cells[cell] < DM_TOP_RANK_3X3 ? after->cells[cell] : DM_TOP_RANK_3X3;
        int tile = 1 << code & ~1;
        codes[cell] = (uint8_t)code;
        total += tile;
        worth += (code - 1) * tile;
    }
    uint64_t digits = dm_turned_3x3(codes);
    DM_UNROLL
    for (int triple = 0; triple < DM_TRIPLES_3X3; triple++) {
        int row = triple;
        DM_UNROLL
        for (int i = 0; i < 3; i++)
            row = row * DM_CODES_3X3 + (int)(digits >> 4 * triples[triple][i] & 15);
        picked->rows[triple] = (uint16_t)row;
    }
    int place = total / 2 < DM_PLACES_3X3 ? total / 2 : DM_PLACES_3X3 - 1;
    picked->rows[DM_TRIPLES_3X3] = (uint16_t)(DM_PLACE_ROWS_3X3 + place);
    picked->count = DM_TRIPLES_3X3 + 1;
    return (dm_tally_3x3){place, worth};
}

#endif
