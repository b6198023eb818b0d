/* The batch's hot code for any processor. */
#include "path.h"
