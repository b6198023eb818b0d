/* A 2048 problem that can be solved exactly, and how its solution is stored and read.
 *
 * A solution holds afterstates in layers, one for each total of the free tiles. An afterstate is
 * one word: a key that names the board, and beneath it the value. Each layer is sorted. */
#ifndef DM_SOLVE_PUZZLE_H
#define DM_SOLVE_PUZZLE_H

#include "../compiler.h"

enum { DM_PUZZLE_CELLS = 16, DM_PUZZLE_IMAGES = 8 };

/* Sets of cells have a bit for each, in reading order from the lowest bit. */
typedef struct {
    uint8_t columns, rows;
    uint8_t fours;       /* the percentage of spawns that are a 4 */
    uint8_t goal;        /* the rank to reach, or 0 to play for score */
    uint16_t walls;      /* tiles that never merge; a move that would shift one is forbidden */
    uint16_t goal_cells; /* where the goal counts, or 0 for anywhere */
    uint32_t last_total; /* beyond this total nothing more is won; 0 for as far as keys reach */
} dm_puzzle;

/* A key reads the free cells' ranks as the digits of two numbers, with the first cell lowest.
 * Boards that mirror each other share the least of their keys. */
typedef struct {
    dm_puzzle puzzle; /* with its last total filled in */
    int cell_count, low_cells, radix;
    uint32_t low_count, high_count; /* how many numbers each half can be */
    int low_bits, value_bits;
    /* The cell that gives each digit, in each mirror image that keeps the walls and goal cells. */
    int image_count;
    uint8_t images[DM_PUZZLE_IMAGES][DM_PUZZLE_CELLS];
} dm_coding;

typedef struct {
    uint64_t *words;
    size_t count;
} dm_layer;

/* Returns false if the puzzle is unsound, or has too many boards for a key. */
bool dm_coding_init(dm_coding *coding, const dm_puzzle *puzzle);

/* Each of these takes a rank for every cell in reading order, and does not read the walls'. */
uint64_t dm_coding_total(const dm_coding *coding, const uint8_t *ranks);
bool dm_coding_is_won(const dm_coding *coding, const uint8_t *ranks);

/* The word, with a value of 0, of a board that is neither won nor beyond the last total. */
uint64_t dm_coding_word(const dm_coding *coding, const uint8_t *ranks);

/* The points still to come after an afterstate, or its chance of the goal, from the layer of its
 * total. Returns -1 if that should hold it and does not. */
double dm_layer_value(const dm_coding *coding, dm_layer layer, const uint8_t *ranks);

/* The value under a key, or -1. */
double dm_layer_find(const dm_coding *coding, dm_layer layer, uint64_t key);

/* Puts the values in their words, and drops those below `least`. Returns how many are left. */
size_t dm_layer_store(dm_layer layer, const double *values, double least);

/* Drops the boards that `known` holds. Returns how many are left. */
size_t dm_layer_drop_known(const dm_coding *coding, dm_layer layer, dm_layer known);

#endif
