/* The solved endgames that teach the network for 4x4. Python reads this file too. */
#ifndef DM_ENDGAMES_H
#define DM_ENDGAMES_H

#include "../solve/puzzle.h"

/* In the first two, six tiles fill the corner block. In the third, five fill all of it but the cell
 * where the goal is to stand. A 256 or a 128 may be among those tiles. */
enum { DM_SIX_TO_512, DM_SIX_TO_256, DM_FIVE_TO_256, DM_ENDGAMES };

typedef struct {
    const dm_coding *coding;
    const dm_layer *layers; /* by half the total of the free tiles */
    int layer_count;        /* 0 for an endgame that was not solved */
} dm_endgame;

#endif
