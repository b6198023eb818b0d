/* Included before a file, this makes GCC take the branches that MSVC takes: x86's intrinsics, with
 * no built-ins or vector extensions. The system's headers come first, as they need the truth. */
#ifndef LIKE_MSVC_INTRIN_H
#define LIKE_MSVC_INTRIN_H

#include <cpuid.h>
#include <immintrin.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#undef __GNUC__
#define _MSC_VER 1930

#endif
