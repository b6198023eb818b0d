/* The pooling network's self-play for processors with AVX2. */
#include "../paths/avx2_begin.h"

#if DM_HAS_AVX2
#include "self_play_pooling.h"
#endif

#include "../paths/avx2_end.h"
