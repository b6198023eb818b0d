/* 3x3 boards as 36 bits, the first cell lowest, and the solver's words and hash tables of them. */
#ifndef DM_SOLVE_KEYS_H
#define DM_SOLVE_KEYS_H

#include "solve.h"

enum { SIZE = 3, CELLS = 9, CELL_BITS = 4, ROW_BITS = 12, VALUE_BITS = 28, IMAGES = 8 };

DM_INLINE uint64_t transpose(uint64_t board) {
    return (board & 0xF000F000Fu) | (board & 0x000F000F0u) << 8 | (board >> 8 & 0x000F000F0u) |
           (board & 0x000000F00u) << 16 | (board >> 16 & 0x000000F00u);
}

DM_INLINE uint64_t flip(uint64_t board) {
    return (board & 0xFFFu) << 24 | (board & 0xFFF000u) | board >> 24;
}

DM_INLINE uint64_t mirror(uint64_t board) {
    return (board & 0x00F00F00Fu) << 8 | (board & 0x0F00F00F0u) | (board >> 8 & 0x00F00F00Fu);
}

DM_INLINE void list_images(uint64_t board, uint64_t images[IMAGES]) {
    images[0] = board;
    images[1] = transpose(board);
    images[2] = mirror(images[0]);
    images[3] = mirror(images[1]);
    DM_UNROLL
    for (int i = 0; i < IMAGES / 2; i++)
        images[IMAGES / 2 + i] = flip(images[i]);
}

/* The least of a board's images. */
DM_INLINE uint64_t key_of(uint64_t board) {
    uint64_t images[IMAGES];
    list_images(board, images);
    DM_UNROLL
    for (int i = 1; i < IMAGES; i++)
        board = images[i] < board ? images[i] : board;
    return board;
}

/* A float from 1 to 2^32 needs no sign and five bits of exponent, so a value plus 1 keeps all of a
 * float's precision in the 28 bits that a key leaves. */
enum { BITS_OF_ONE = 0x3F800000 };

DM_INLINE uint64_t word_of(uint64_t key, double value) {
    float shifted = (float)(value + 1);
    uint32_t bits;
    dm_copy(&bits, &shifted, sizeof bits);
    return key << VALUE_BITS | (bits - BITS_OF_ONE);
}

DM_INLINE uint64_t key_in(uint64_t word) {
    return word >> VALUE_BITS;
}

DM_INLINE double value_in(uint64_t word) {
    uint32_t bits = (uint32_t)(word & ((1u << VALUE_BITS) - 1)) + BITS_OF_ONE;
    float shifted;
    dm_copy(&shifted, &bits, sizeof shifted);
    return (double)shifted - 1;
}

DM_INLINE size_t home_slot(uint64_t key, size_t capacity) {
    return (size_t)((key * 0x9E3779B97F4A7C15u >> 32) * capacity >> 32);
}

/* Returns whether the key is new to the set. */
DM_INLINE bool set_add(dm_layer set, uint64_t key) {
    uint64_t word = word_of(key, 0);
    size_t slot = home_slot(key, set.count);
    while (set.words[slot] != word && set.words[slot])
        slot = slot + 1 < set.count ? slot + 1 : 0;
    bool is_new = !set.words[slot];
    set.words[slot] = word;
    return is_new;
}

/* The slot that holds the key, or else the empty one where it belongs. */
DM_INLINE dm_valued *slot_for(dm_values values, uint64_t key) {
    size_t slot = home_slot(key, values.capacity);
    while (values.slots[slot].key != key && values.slots[slot].key)
        slot = slot + 1 < values.capacity ? slot + 1 : 0;
    return &values.slots[slot];
}

#endif
