/* The exact solutions that teach the neural networks. Python reads this file too. */
#ifndef DM_TEACHERS_H
#define DM_TEACHERS_H

#include "../solve/puzzle.h"

/* 4x4 has three endgames. In the first two, six tiles fill the corner block. In the third, five
 * fill all of it but the cell where the goal is to stand. A 256 or a 128 may be among those tiles.
 */
enum { DM_SIX_TO_512, DM_SIX_TO_256, DM_FIVE_TO_256, DM_ENDGAMES };

/* 3x3 has the whole game: for score, and then for each tile from 32 to 1024. */
enum { DM_TEACHERS = 7 };

typedef struct {
    const dm_coding *coding;
    const dm_layer *layers; /* by half the total of the free tiles */
    int layer_count;        /* 0 for a puzzle that was not solved */
} dm_teacher;

/* An afterstate's exact value, or -1 if the teacher does not hold it. */
double dm_teacher_value(const dm_teacher *teacher, const uint8_t *ranks);

#endif
