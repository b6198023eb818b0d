/* Closes avx2_begin.h. */
#if defined(DM_AVX2) && defined(__clang__)
#pragma clang attribute pop
#endif
