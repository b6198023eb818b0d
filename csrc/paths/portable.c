/* The rules and the search for any processor. */
#include "kernels.h"
