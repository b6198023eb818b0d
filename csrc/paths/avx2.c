/* The rules and the search for processors with AVX2. */
#include "avx2_begin.h"

#if DM_HAS_AVX2
#include "kernels.h"
#endif

#include "avx2_end.h"
