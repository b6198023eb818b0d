/* The hot code for processors with AVX2. */
#include "avx2_begin.h"

#if DM_HAS_AVX2
#define DM_PATH dm_avx2_path
#include "path.h"
#endif

#include "avx2_end.h"
