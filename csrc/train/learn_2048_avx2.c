/* 2048's self-play for processors with AVX2. */
#include "../paths/avx2_begin.h"

#if DM_HAS_AVX2
#include "self_play_2048.h"

void dm_self_play_avx2(dm_study *study, int size, uint64_t moves) {
    self_play(study, size, moves);
}
#endif

#include "../paths/avx2_end.h"
