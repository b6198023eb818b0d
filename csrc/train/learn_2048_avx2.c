/* 2048's self-play for processors with AVX2. */
#include "../paths/avx2_begin.h"

#if DM_HAS_AVX2
#include "self_play_2048.h"

void dm_self_play_avx2(dm_study *study, int size, uint64_t moves) {
    if (size == 3)
        self_play(study, 3, moves);
    else if (size == 4)
        self_play(study, 4, moves);
    else
        self_play(study, 5, moves);
}
#endif

#include "../paths/avx2_end.h"
