/* Between rows, one for each game of a group, and planes, one for each byte of a row. */
#ifndef DM_BATCH_TRANSPOSE_H
#define DM_BATCH_TRANSPOSE_H

#include "lanes.h"

/* The unit of work is 16 bytes of 16 rows. AVX2 does two such tiles at once, one in each half. */
enum { DM_TILE = 16 };

#if DM_GNU
/* Deals 4 or 16 vectors into each other, a byte from each in turn. With 16 that transposes them. */
DM_INLINE void dm_interleave(dm_lanes vectors[], int count) {
    DM_UNROLL
    for (int dealt = 1; dealt < count; dealt *= 2) {
        dm_lanes zipped[DM_TILE];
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

DM_OUT_OF_LINE void dm_load_tile(dm_lanes planes[DM_TILE], const uint8_t *rows, size_t stride) {
    dm_lanes tile[DM_TILE];
    DM_UNROLL
    for (size_t i = 0; i < DM_TILE; i++) {
#if DM_LANES == 32
        __m128i low, high;
        dm_copy(&low, rows + i * stride, DM_TILE);
        dm_copy(&high, rows + (i + DM_TILE) * stride, DM_TILE);
        tile[i] = (dm_lanes)_mm256_set_m128i(high, low);
#else
        tile[i] = dm_load_lanes(rows + i * stride);
#endif
    }
    dm_interleave(tile, DM_TILE);
    DM_UNROLL
    for (int i = 0; i < DM_TILE; i++)
        planes[i] = tile[i];
}

/* Stores in rising order, so where rows are shorter than a tile each mends the last one's excess.
 */
DM_INLINE void dm_store_tile(uint8_t *rows, size_t stride, const dm_lanes planes[], int count) {
    dm_lanes tile[DM_TILE];
    DM_UNROLL
    for (int i = 0; i < count; i++)
        tile[i] = planes[i];
    dm_interleave(tile, count);
    DM_UNROLL
    for (int i = 0; i < count; i++, rows += stride) {
#if DM_LANES == 32
        _mm_storeu_si128((void *)rows, _mm256_castsi256_si128((__m256i)tile[i]));
    }
    DM_UNROLL
    for (int i = 0; i < count; i++, rows += stride) {
        _mm_storeu_si128((void *)rows, _mm256_extracti128_si256((__m256i)tile[i], 1));
#else
        dm_store_lanes(rows, tile[i]);
#endif
    }
}

DM_OUT_OF_LINE void dm_store_whole_tile(uint8_t *rows, size_t stride, const dm_lanes planes[]) {
    dm_store_tile(rows, stride, planes, DM_TILE);
}

/* Rows shorter than a tile still have DM_TILE planes: the rest hold the bytes that follow, and
 * storing writes those too. The last tile of a longer row overlaps the one before it. */
DM_INLINE void dm_load_planes(dm_lanes planes[], const uint8_t *rows, size_t size) {
    for (size_t at = 0; at < size; at += DM_TILE) {
        size_t start = at && at + DM_TILE > size ? size - DM_TILE : at;
        dm_load_tile(planes + start, rows + start, size);
    }
}

DM_INLINE void dm_store_planes(uint8_t *rows, const dm_lanes planes[], size_t size) {
    if (size == 4) {
        dm_store_tile(rows, DM_TILE, planes, 4);
        return;
    }
    for (size_t at = 0; at < size; at += DM_TILE) {
        size_t start = at && at + DM_TILE > size ? size - DM_TILE : at;
        dm_store_whole_tile(rows + start, size, planes + start);
    }
}
#else
DM_INLINE void dm_load_planes(dm_lanes planes[], const uint8_t *rows, size_t size) {
    for (size_t at = 0; at < size; at++) {
        dm_lanes plane = 0;
        for (int lane = 0; lane < DM_LANES; lane++)
            plane |= (dm_lanes)rows[(size_t)lane * size + at] << 8 * lane;
        planes[at] = plane;
    }
}

DM_INLINE void dm_store_planes(uint8_t *rows, const dm_lanes planes[], size_t size) {
    for (int lane = 0; lane < DM_LANES; lane++)
        for (size_t at = 0; at < size; at++)
            *rows++ = (uint8_t)(planes[at] >> 8 * lane);
}
#endif

#endif
