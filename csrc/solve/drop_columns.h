/* The solver's numbering of Drop Merge's columns.
 *
 * All that matters of a column is its live tiles and its *room*, the cells that dead tiles have
 * left to them. A *band* is the columns with one room and one highest live tile. A drop either
 * moves a column later in its band, or leaves it a lone live tile, which is the first column of
 * another band. Band 0 is the empty column alone. Bands are numbered by their tile first, so the
 * columns under any biggest tile are the first few. */
#ifndef DM_DROP_COLUMNS_H
#define DM_DROP_COLUMNS_H

#include "../evaluate/features_drop.h"

enum {
    DM_BAND_RANKS = 30, /* a target is at most 2^30, and every live tile is below it */
    DM_MAX_BANDS = 1 + DM_BAND_RANKS * DM_DROP_MAX_SIDE,
};

typedef struct {
    uint32_t live; /* a bit for each rank */
    int room;
} dm_column;

typedef struct {
    int rows;
    uint32_t subsets[DM_BAND_RANKS][DM_DROP_MAX_SIDE]; /* of so many ranks, with at most so many */
    uint32_t starts[DM_MAX_BANDS + 1];                 /* the number of each band's first column */
} dm_bands;

DM_INLINE int dm_band_count(const dm_bands *bands, int biggest) {
    return 1 + biggest * bands->rows;
}

DM_INLINE int dm_band_rank(const dm_bands *bands, int band) {
    return (band + bands->rows - 1) / bands->rows;
}

DM_INLINE uint32_t dm_band_size(const dm_bands *bands, int band) {
    return bands->starts[band + 1] - bands->starts[band];
}

DM_INLINE int dm_band_of(const dm_bands *bands, dm_column column) {
    return column.live ? (dm_highest_bit(column.live) - 1) * bands->rows + column.room : 0;
}

DM_INLINE dm_column dm_first_of_band(const dm_bands *bands, int band) {
    return band ? (dm_column){1u << dm_band_rank(bands, band), (band - 1) % bands->rows + 1}
                : (dm_column){0, bands->rows};
}

/* The bands in an order in which a drop leads only to earlier ones: the least room first, and
 * within one room the highest tile. */
DM_INLINE int dm_band_in_turn(const dm_bands *bands, int biggest, int turn) {
    if (turn == biggest * bands->rows)
        return 0;
    return dm_band_of(bands, (dm_column){1u << (biggest - turn % biggest), 1 + turn / biggest});
}

DM_INLINE void dm_bands_init(dm_bands *bands, int rows) {
    bands->rows = rows;
    for (int ranks = 0; ranks < DM_BAND_RANKS; ranks++)
        for (int most = 0; most < DM_DROP_MAX_SIDE; most++)
            bands->subsets[ranks][most] = ranks && most ? bands->subsets[ranks - 1][most] +
                                                              bands->subsets[ranks - 1][most - 1]
                                                        : 1;
    bands->starts[0] = 0;
    bands->starts[1] = 1;
    for (int band = 1; band < dm_band_count(bands, DM_BAND_RANKS); band++) {
        int room = dm_first_of_band(bands, band).room;
        bands->starts[band + 1] =
            bands->starts[band] + bands->subsets[dm_band_rank(bands, band) - 1][room - 1];
    }
}

/* Within a band, columns are in the order of their live tiles' sum. */
DM_INLINE uint32_t dm_place_in_band(const dm_bands *bands, dm_column column) {
    uint32_t place = 0, rest = column.live;
    for (int room = column.room; rest & (rest - 1); room--) {
        rest ^= 1u << dm_highest_bit(rest);
        place += bands->subsets[dm_highest_bit(rest) - 1][room - 1];
    }
    return place;
}

DM_INLINE dm_column dm_next_in_band(dm_column column) {
    column.live += 2;
    while (dm_count_bits(column.live) > column.room)
        column.live += 1u << dm_lowest_bit(column.live);
    return column;
}

DM_INLINE dm_column dm_column_of_stack(uint64_t stack, int rows) {
    uint32_t live = (uint32_t)dm_live_ranks(stack) & ~1u;
    return (dm_column){live, rows - dm_stack_height(stack) + dm_count_bits(live)};
}

/* A stack that plays as the column does. 2s stand for its dead tiles, as any live tile buries one.
 */
DM_INLINE uint64_t dm_stack_of_column(dm_column column, int rows) {
    uint64_t stack = 0;
    for (int dead = column.room; dead < rows; dead++)
        stack = stack << 8 | 1;
    for (uint32_t rest = column.live; rest; rest ^= 1u << dm_highest_bit(rest))
        stack = stack << 8 | (uint64_t)dm_highest_bit(rest);
    return stack;
}

#endif
