/* The batch's hot code for processors with AVX2. */
#include "../paths/avx2_begin.h"

#if DM_HAS_AVX2
#include "path.h"
#endif

#include "../paths/avx2_end.h"
