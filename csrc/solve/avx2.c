/* The solver's steps for processors with AVX2. */
#include "../paths/avx2_begin.h"

#if DM_HAS_AVX2
#include "steps.h"
#endif

#include "../paths/avx2_end.h"
