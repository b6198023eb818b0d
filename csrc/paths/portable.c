/* The hot code for any processor. */
#define DM_PATH dm_portable_path
#include "path.h"
