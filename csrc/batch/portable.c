/* The batch's hot code for any processor. */
#define DM_BATCH_PATH dm_portable_batch_path
#include "path.h"
