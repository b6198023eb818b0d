/* The self-play of the neural network for 3x3, for processors with AVX2. */
#include "../paths/avx2_begin.h"

#if DM_HAS_AVX2
#include "self_play_3x3.h"
#endif

#include "../paths/avx2_end.h"
