/* From planes, one for each byte of a row, to rows, one for each game of a group.
 *
 * The unit of work is a square of 16 bytes from each of 16 rows. A wider plane does several such
 * squares at once, one in each of its blocks. */
#ifndef DM_BATCH_TRANSPOSE_H
#define DM_BATCH_TRANSPOSE_H

#include "../vector.h"

/* Takes a byte from each of `count` vectors in turn. For 16 vectors that is a transposition. */
DM_INLINE void dm_interleave(dm_plane vectors[], int count) {
    DM_UNROLL
    for (int run = 1; run < count; run *= 2) {
        dm_plane zipped[DM_BLOCK];
        DM_UNROLL
        for (int i = 0; i < count / 2; i++) {
            zipped[2 * i] = dm_zip_low(vectors[i], vectors[i + count / 2]);
            zipped[2 * i + 1] = dm_zip_high(vectors[i], vectors[i + count / 2]);
        }
        DM_UNROLL
        for (int i = 0; i < count; i++)
            vectors[i] = zipped[i];
    }
}

/* Stores go to rising addresses, so if rows are shorter than a block, each row overwrites what the
 * last one spilled into it. */
DM_INLINE void dm_store_interleaved(uint8_t *rows, size_t stride, const dm_plane planes[],
                                    int count) {
    dm_plane vectors[DM_BLOCK];
    DM_UNROLL
    for (int i = 0; i < count; i++)
        vectors[i] = planes[i];
    dm_interleave(vectors, count);
    DM_UNROLL
    for (int block = 0; block < DM_BLOCKS; block++) {
        DM_UNROLL
        for (int i = 0; i < count; i++, rows += stride)
            dm_store_block(rows, vectors[i], block);
    }
}

DM_OUT_OF_LINE void dm_store_square(uint8_t *rows, size_t stride, const dm_plane planes[]) {
    dm_store_interleaved(rows, stride, planes, DM_BLOCK);
}

/* Rows shorter than a block still read DM_BLOCK planes, and the last row spills the excess. */
DM_INLINE void dm_store_rows(uint8_t *rows, const dm_plane planes[], size_t size) {
    enum { SHORT_ROW = 4 }; /* as 2048's masks are: four such rows fill a block */
    if (size == SHORT_ROW) {
        dm_store_interleaved(rows, DM_BLOCK, planes, SHORT_ROW);
        return;
    }
    for (size_t at = 0; at < size; at += DM_BLOCK) {
        /* The last square of a long row is moved back to end with the row. */
        size_t start = at && at + DM_BLOCK > size ? size - DM_BLOCK : at;
        dm_store_square(rows + start, size, planes + start);
    }
}

#endif
