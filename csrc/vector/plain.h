/* vector.h in plain C: a loop over the lanes, which a compiler may still vectorise. */
#ifndef DM_VECTOR_PLAIN_H
#define DM_VECTOR_PLAIN_H

/* Defines an operation on each pair of numbers `a` and `b`, with the vectors read as `type`. */
#define DM_LANEWISE(name, type, result)                                                            \
    DM_INLINE dm_bytes name(dm_bytes left, dm_bytes right) {                                       \
        type lefts[sizeof left / sizeof(type)], rights[sizeof right / sizeof(type)];               \
        dm_copy(lefts, &left, sizeof lefts);                                                       \
        dm_copy(rights, &right, sizeof rights);                                                    \
        for (size_t i = 0; i < sizeof lefts / sizeof(type); i++) {                                 \
            type a = lefts[i], b = rights[i];                                                      \
            lefts[i] = (type)(result);                                                             \
        }                                                                                          \
        dm_copy(&left, lefts, sizeof lefts);                                                       \
        return left;                                                                               \
    }

DM_LANEWISE(dm_and, uint8_t, (a & b))
DM_LANEWISE(dm_or, uint8_t, a | b)
DM_LANEWISE(dm_xor, uint8_t, a ^ b)
DM_LANEWISE(dm_add, uint8_t, a + b)
DM_LANEWISE(dm_subtract, uint8_t, a - b)
DM_LANEWISE(dm_and_not, uint8_t, a & ~b)
DM_LANEWISE(dm_equal, uint8_t, -(a == b))
DM_LANEWISE(dm_greater, uint8_t, -(a > b))
DM_LANEWISE(dm_add_shorts, uint16_t, a + b)
DM_LANEWISE(dm_shift_shorts_down, uint16_t, a >> (b & 15))
DM_LANEWISE(dm_pair_products, uint32_t,
            (uint32_t)((int16_t)a * (int16_t)b) +
                (uint32_t)((int16_t)(a >> 16) * (int16_t)(b >> 16)))
DM_LANEWISE(dm_add_ints, uint32_t, a + b)
DM_LANEWISE(dm_low_product, uint32_t, (a * b))
DM_LANEWISE(dm_high_product, uint32_t, ((uint64_t)a * b >> 32))
DM_LANEWISE(dm_ints_at_most, uint32_t, -(a <= b))
DM_LANEWISE(dm_shift_ints, uint32_t, b < 32 ? a << b : 0)

DM_INLINE uint32_t dm_lane_bits(dm_bytes mask) {
    return dm_lane_bits_by_product(mask);
}

DM_INLINE dm_bytes dm_splat(int byte) {
    dm_bytes result;
    dm_fill(&result, byte, sizeof result);
    return result;
}

DM_INLINE dm_bytes dm_lookup(dm_bytes table, dm_bytes index) {
    return dm_lookup_each_lane(table, index);
}

DM_INLINE dm_bytes dm_append_digit(dm_bytes high, uint16_t radix, dm_bytes low) {
    uint16_t numbers[8], digits[8];
    dm_copy(numbers, &high, sizeof numbers);
    dm_copy(digits, &low, sizeof digits);
    for (int i = 0; i < 8; i++)
        numbers[i] = (uint16_t)(numbers[i] * radix + digits[i]);
    dm_copy(&high, numbers, sizeof numbers);
    return high;
}

DM_INLINE dm_plane dm_high_bytes(dm_plane shorts) {
    return dm_shift_shorts_down(shorts, dm_splat(8));
}

DM_INLINE dm_plane dm_zip_from(int first, dm_plane a, dm_plane b) {
    dm_plane zipped;
    for (int i = 0; i < 8; i++) {
        zipped.lane[2 * i] = a.lane[first + i];
        zipped.lane[2 * i + 1] = b.lane[first + i];
    }
    return zipped;
}

DM_INLINE dm_plane dm_zip_low(dm_plane a, dm_plane b) {
    return dm_zip_from(0, a, b);
}

DM_INLINE dm_plane dm_zip_high(dm_plane a, dm_plane b) {
    return dm_zip_from(8, a, b);
}

DM_INLINE dm_plane dm_even_bytes(dm_plane a, dm_plane b) {
    dm_plane evens;
    for (int i = 0; i < 8; i++) {
        evens.lane[i] = a.lane[2 * i];
        evens.lane[8 + i] = b.lane[2 * i];
    }
    return evens;
}

DM_INLINE dm_ints dm_splat_ints(uint32_t number) {
    const uint32_t numbers[] = {number, number, number, number};
    dm_ints ints;
    dm_copy(&ints, numbers, sizeof ints);
    return ints;
}

DM_INLINE dm_ints dm_at_most(dm_ints ints, uint32_t bound) {
    return dm_ints_at_most(ints, dm_splat_ints(bound));
}

DM_INLINE dm_ints dm_powers_of_two(dm_ints ints) {
    return dm_shift_ints(dm_splat_ints(1), ints);
}

#endif
