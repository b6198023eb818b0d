/* The first include of each file here: Python.h must precede every system header. */
#ifndef DM_HOST_H
#define DM_HOST_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "../include/dropmerge.h"
#include "binding.h"

#endif
