/* The solver's steps for any processor. */
#include "steps.h"
