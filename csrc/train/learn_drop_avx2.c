/* Drop Merge's self-play for processors with AVX2. */
#include "../paths/avx2_begin.h"

#if DM_HAS_AVX2
#include "self_play_drop.h"

void dm_drop_self_play_avx2(dm_drop_study *study, uint64_t moves) {
    dm_drop_self_play(study, moves);
}
#endif

#include "../paths/avx2_end.h"
