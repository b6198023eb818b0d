/* The evaluators once more, for processors with AVX2. Compiled as they stand, they are portable. */
#include "avx2_begin.h"

#if DM_HAS_AVX2
#include "../evaluate/compact_2048.c"
#include "../evaluate/compact_drop.c"
#include "../evaluate/function.c"
#include "../evaluate/network_2048.c"
#include "../evaluate/network_drop.c"
#include "../evaluate/neural_3x3.c"
#include "../evaluate/neural_4x4.c"
#include "../evaluate/pooling_drop.c"
#endif

#include "avx2_end.h"
