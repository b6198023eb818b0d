/* The batch's hot code for processors with AVX2. */
#include "../paths/avx2_begin.h"

#if DM_HAS_AVX2
#define DM_BATCH_PATH dm_avx2_batch_path
#include "path.h"
#endif

#include "../paths/avx2_end.h"
