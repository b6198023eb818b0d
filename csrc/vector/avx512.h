/* The planes of vector.h, 64 lanes wide. It needs the F, BW, DQ and VL parts of AVX-512. */
#ifndef DM_VECTOR_AVX512_H
#define DM_VECTOR_AVX512_H

enum { DM_LANES = 64 };
typedef __m512i dm_plane;
typedef dm_plane dm_ints;

DM_PLANEWISE(dm_and_plane, _mm512_and_si512(a, b))
DM_PLANEWISE(dm_or_plane, _mm512_or_si512(a, b))
DM_PLANEWISE(dm_xor_plane, _mm512_xor_si512(a, b))
DM_PLANEWISE(dm_add_plane, _mm512_add_epi8(a, b))
DM_PLANEWISE(dm_subtract_plane, _mm512_sub_epi8(a, b))
DM_PLANEWISE(dm_and_not_plane, _mm512_andnot_si512(b, a))
DM_PLANEWISE(dm_equal_plane, _mm512_movm_epi8(_mm512_cmpeq_epi8_mask(a, b)))
DM_PLANEWISE(dm_greater_plane, _mm512_movm_epi8(_mm512_cmpgt_epi8_mask(a, b)))
DM_PLANEWISE(dm_larger_plane, _mm512_max_epu8(a, b))
DM_PLANEWISE(dm_zip_low, _mm512_unpacklo_epi8(a, b))
DM_PLANEWISE(dm_zip_high, _mm512_unpackhi_epi8(a, b))
DM_PLANEWISE(dm_add_shorts, _mm512_add_epi16(a, b))
DM_PLANEWISE(dm_pair_products, _mm512_madd_epi16(a, b))
DM_PLANEWISE(dm_add_ints, _mm512_add_epi32(a, b))
DM_PLANEWISE(dm_low_product, _mm512_mullo_epi32(a, b))

DM_INLINE dm_plane dm_select_plane(dm_plane mask, dm_plane if_set, dm_plane if_clear) {
    enum { FIRST_PICKS_SECOND_OR_THIRD = 0xCA }; /* the truth table of a ? b : c */
    return _mm512_ternarylogic_epi32(mask, if_set, if_clear, FIRST_PICKS_SECOND_OR_THIRD);
}

DM_INLINE uint64_t dm_lane_bits_plane(dm_plane mask) {
    return _mm512_movepi8_mask(mask);
}

DM_INLINE dm_plane dm_splat_plane(int byte) {
    return _mm512_set1_epi8((char)byte);
}

DM_INLINE void dm_store_block(uint8_t *bytes, dm_plane plane, int block) {
    _mm_storeu_si128((void *)bytes, block == 0   ? _mm512_castsi512_si128(plane)
                                    : block == 1 ? _mm512_extracti32x4_epi32(plane, 1)
                                    : block == 2 ? _mm512_extracti32x4_epi32(plane, 2)
                                                 : _mm512_extracti32x4_epi32(plane, 3));
}

DM_INLINE dm_plane dm_high_bytes(dm_plane shorts) {
    return _mm512_srli_epi16(shorts, 8);
}

DM_INLINE dm_ints dm_splat_ints(uint32_t number) {
    return _mm512_set1_epi32((int)number);
}

/* The processor multiplies only every other number to its full width. */
DM_INLINE dm_ints dm_high_product(dm_ints a, dm_ints b) {
    enum { EVEN_PLACES = 0x5555 };
    __m512i even = _mm512_mul_epu32(a, b);
    __m512i odd = _mm512_mul_epu32(_mm512_shuffle_epi32(a, _MM_PERM_DDBB),
                                   _mm512_shuffle_epi32(b, _MM_PERM_DDBB));
    return _mm512_mask_shuffle_epi32(odd, EVEN_PLACES, even, _MM_PERM_DDBB);
}

DM_INLINE dm_ints dm_at_most(dm_ints ints, uint32_t bound) {
    return _mm512_movm_epi32(_mm512_cmple_epu32_mask(ints, dm_splat_ints(bound)));
}

DM_INLINE dm_ints dm_powers_of_two(dm_ints ints) {
    return _mm512_sllv_epi32(dm_splat_ints(1), ints);
}

DM_INLINE dm_ints dm_widen(const dm_plane *plane, int part) {
    const uint8_t *bytes = (const uint8_t *)plane + part * (DM_LANES / DM_PARTS);
    return _mm512_cvtepu8_epi32(_mm_loadu_si128((const void *)bytes));
}

/* Packing works within each block, and the permutation puts the lanes back in order. */
DM_INLINE dm_plane dm_narrow(const dm_ints parts[DM_PARTS]) {
    __m512i bytes = _mm512_packs_epi16(_mm512_packs_epi32(parts[0], parts[1]),
                                       _mm512_packs_epi32(parts[2], parts[3]));
    __m512i order = _mm512_setr_epi32(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15);
    return _mm512_permutexvar_epi32(order, bytes);
}

#endif
