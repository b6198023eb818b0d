/* The self-play of the neural network for 4x4, for processors with AVX2. */
#include "../paths/avx2_begin.h"

#if DM_HAS_AVX2
#include "self_play_4x4.h"
#endif

#include "../paths/avx2_end.h"
