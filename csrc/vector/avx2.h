/* The planes of vector.h, 32 lanes wide. */
#ifndef DM_VECTOR_AVX2_H
#define DM_VECTOR_AVX2_H

enum { DM_LANES = 32 };
typedef __m256i dm_plane;
typedef dm_plane dm_ints;

DM_PLANEWISE(dm_and_plane, _mm256_and_si256(a, b))
DM_PLANEWISE(dm_or_plane, _mm256_or_si256(a, b))
DM_PLANEWISE(dm_xor_plane, _mm256_xor_si256(a, b))
DM_PLANEWISE(dm_add_plane, _mm256_add_epi8(a, b))
DM_PLANEWISE(dm_subtract_plane, _mm256_sub_epi8(a, b))
DM_PLANEWISE(dm_and_not_plane, _mm256_andnot_si256(b, a))
DM_PLANEWISE(dm_equal_plane, _mm256_cmpeq_epi8(a, b))
DM_PLANEWISE(dm_greater_plane, _mm256_cmpgt_epi8(a, b))
DM_PLANEWISE(dm_larger_plane, _mm256_max_epu8(a, b))
DM_PLANEWISE(dm_zip_low, _mm256_unpacklo_epi8(a, b))
DM_PLANEWISE(dm_zip_high, _mm256_unpackhi_epi8(a, b))
DM_PLANEWISE(dm_add_shorts, _mm256_add_epi16(a, b))
DM_PLANEWISE(dm_pair_products, _mm256_madd_epi16(a, b))
DM_PLANEWISE(dm_add_ints, _mm256_add_epi32(a, b))
DM_PLANEWISE(dm_low_product, _mm256_mullo_epi32(a, b))

DM_INLINE dm_plane dm_select_plane(dm_plane mask, dm_plane if_set, dm_plane if_clear) {
    return _mm256_blendv_epi8(if_clear, if_set, mask);
}

DM_INLINE uint64_t dm_lane_bits_plane(dm_plane mask) {
    return (uint32_t)_mm256_movemask_epi8(mask);
}

DM_INLINE dm_plane dm_splat_plane(int byte) {
    return _mm256_set1_epi8((char)byte);
}

DM_INLINE void dm_store_block(uint8_t *bytes, dm_plane plane, int block) {
    _mm_storeu_si128((void *)bytes,
                     block ? _mm256_extracti128_si256(plane, 1) : _mm256_castsi256_si128(plane));
}

DM_INLINE dm_plane dm_high_bytes(dm_plane shorts) {
    return _mm256_srli_epi16(shorts, 8);
}

DM_INLINE dm_ints dm_splat_ints(uint32_t number) {
    return _mm256_set1_epi32((int)number);
}

/* The processor multiplies only every other number to its full width. */
DM_INLINE dm_ints dm_high_product(dm_ints a, dm_ints b) {
    enum { ODD_NUMBERS = _MM_SHUFFLE(3, 3, 1, 1), ODD_PLACES = 0xAA };
    __m256i even = _mm256_mul_epu32(a, b);
    __m256i odd = _mm256_mul_epu32(_mm256_shuffle_epi32(a, ODD_NUMBERS), _mm256_srli_epi64(b, 32));
    return _mm256_blend_epi32(_mm256_srli_epi64(even, 32), odd, ODD_PLACES);
}

DM_INLINE dm_ints dm_at_most(dm_ints ints, uint32_t bound) {
    return _mm256_cmpeq_epi32(_mm256_min_epu32(ints, dm_splat_ints(bound)), ints);
}

DM_INLINE dm_ints dm_powers_of_two(dm_ints ints) {
    return _mm256_sllv_epi32(dm_splat_ints(1), ints);
}

DM_INLINE dm_ints dm_widen(const dm_plane *plane, int part) {
    const uint8_t *bytes = (const uint8_t *)plane + part * (DM_LANES / DM_PARTS);
    return _mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)bytes));
}

/* Packing works within each block, and the permutation puts the lanes back in order. */
DM_INLINE dm_plane dm_narrow(const dm_ints parts[DM_PARTS]) {
    __m256i bytes = _mm256_packs_epi16(_mm256_packs_epi32(parts[0], parts[1]),
                                       _mm256_packs_epi32(parts[2], parts[3]));
    return _mm256_permutevar8x32_epi32(bytes, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
}

#endif
