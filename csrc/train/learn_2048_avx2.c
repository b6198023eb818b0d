/* 2048's self-play for processors with AVX2. */
#include "../paths/avx2_begin.h"

#if DM_HAS_AVX2
#include "self_play_2048.h"
#endif

#include "../paths/avx2_end.h"
