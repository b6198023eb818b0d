/* The exact solver of 2048, which its host leads through the layers one at a time.
 *
 * A move keeps the total of the tiles and a spawn adds 2 or 4. So the host first lists the layers
 * upwards: the positions of a total are the spawns in the two layers of afterstates beneath, and
 * its afterstates are their moves. Then it values them downwards by the same steps. Three layers
 * are at hand at a time, and the others may wait on a disk.
 *
 * Every board with the current total has a number (see numbering.h), so a set of boards is a
 * bitmap. Marking a board in it removes duplicates and sorts at once, with no hashing.
 *
 * The steps only read the solver. Threads may each take a slice of the boards, with marks of their
 * own, and no result depends on how they are sliced. */
#ifndef DM_SOLVE_H
#define DM_SOLVE_H

#include "../engine.h"
#include "puzzle.h"

typedef struct dm_solver dm_solver;

/* 32 boards of a set, and how many of the set come before them. */
typedef struct {
    uint32_t members, before;
} dm_chunk;

/* A set of boards with the current total, and their values in order. */
typedef struct {
    const dm_chunk *chunks;
    const double *values;
} dm_valued_set;

/* The memory is lent zeroed. */
size_t dm_solver_size(const dm_coding *coding);
void dm_solver_init(dm_solver *solver, const dm_engine *engine, const dm_coding *coding);

/* Makes a total, at most the last, the current one. Returns how many chunks its sets have, and so
 * how many words its marks; or -1 if it has too many boards to number. */
int64_t dm_solver_begin_layer(dm_solver *solver, uint32_t total);

/* Marks start zeroed. These mark the boards themselves; the positions that a spawn of this rank
 * makes of afterstates with a lower total; and the afterstates of positions, but for those that
 * win. */
void dm_solver_mark(const dm_solver *solver, dm_layer boards, uint32_t *marks);
void dm_solver_mark_spawns(const dm_solver *solver, dm_layer afters, int rank, uint32_t *marks);
void dm_solver_mark_moves(const dm_solver *solver, dm_layer positions, uint32_t *marks);

/* Unites the marks of all threads, which lie end to end, into a set. Returns its count. */
size_t dm_solver_collect(const dm_solver *solver, uint32_t *marks, int threads, dm_chunk *set);

/* Writes one of several parts of a set's words, where they belong in the whole sorted list. */
void dm_solver_list(const dm_solver *solver, const dm_chunk *set, int part, int parts,
                    uint64_t *words);

/* Sets each position's value to its best move's. An afterstate is in `afters`, or else in `known`,
 * a layer of an earlier solution. */
void dm_solver_value_moves(const dm_solver *solver, dm_layer positions, dm_valued_set afters,
                           dm_layer known, double *values);

/* Adds to each afterstate's value the share that comes from spawns of this rank. */
void dm_solver_value_spawns(const dm_solver *solver, dm_layer afters, int rank,
                            dm_valued_set positions, double *values);

#endif
