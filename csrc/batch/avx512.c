/* The batch's hot code for processors with AVX-512. */
#define DM_AVX512 1
#include "../paths/avx2_begin.h"

#if DM_HAS_AVX2
#include "path.h"
#endif

#include "../paths/avx2_end.h"
