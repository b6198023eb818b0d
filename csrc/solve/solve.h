/* The exact solution of 2048 on 3x3, a layer at a time.
 *
 * A layer holds the boards whose tiles have one total. A move keeps the total and a spawn adds 2 or
 * 4, so the host lists the layers upwards and values them downwards, with three at hand at a time.
 * Boards that mirror each other count as one, named by a key. All memory is lent zeroed. */
#ifndef DM_SOLVE_H
#define DM_SOLVE_H

#include "../engine.h"

/* A key has four bits a cell, which is enough for any game from a total below this. */
enum { DM_SOLVE_TOTAL_LIMIT = 1 << 15 };

typedef struct dm_solver dm_solver;

/* A word is a key, and beneath it the value once that is known. Afterstates are sorted. */
typedef struct {
    uint64_t *words;
    size_t count;
} dm_layer;

typedef struct {
    uint64_t key;
    double value;
} dm_valued;

/* A hash table, with more slots than it will ever hold boards. */
typedef struct {
    dm_valued *slots;
    size_t capacity;
} dm_values;

/* What the layers beneath need of a layer. Its positions are valued as they are met. */
typedef struct {
    dm_values positions, afters;
    dm_layer known; /* afterstates that an earlier solution holds */
} dm_valued_layer;

size_t dm_solver_size(void);
void dm_solver_init(dm_solver *solver, const dm_engine *engine);

/* The word of nine ranks in reading order. */
uint64_t dm_py_solve_word(const char *ranks);

/* The points still to come after an afterstate, or -1 if the layer does not hold it. */
double dm_py_solve_find(dm_layer layer, uint64_t word);

/* These two list distinct boards in `room`, and return their count, or -1 if it is too small.
 * The first spawns a 2 in one layer of afterstates and a 4 in another; the second moves. */
int64_t dm_solve_spawn(dm_layer less_2, dm_layer less_4, dm_layer room);
int64_t dm_solve_move(const dm_solver *solver, dm_layer positions, dm_layer room);

/* Sorts what `known` lacks into `sorted`, and returns how much that is. Spoils `afters`. */
size_t dm_solve_sort_new(dm_layer afters, dm_layer known, uint64_t *sorted);

/* Values a layer's afterstates, both in their words and at full precision in `values`. */
void dm_solve_value(const dm_solver *solver, dm_layer afters, dm_values values,
                    dm_valued_layer plus_2, dm_valued_layer plus_4);

#endif
