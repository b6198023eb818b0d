/* vector.h in the vector extensions of GCC and Clang, which become SSE2, NEON or WebAssembly. */
#ifndef DM_VECTOR_GNU_H
#define DM_VECTOR_GNU_H

#if defined(__aarch64__)
#include <arm_neon.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

/* The same 16 bytes, read as other numbers. */
typedef int8_t dm_as_int8 __attribute__((vector_size(16)));
typedef char dm_as_char __attribute__((vector_size(16)));
typedef int16_t dm_as_int16 __attribute__((vector_size(16)));
typedef uint16_t dm_as_uint16 __attribute__((vector_size(16)));
typedef int32_t dm_as_int32 __attribute__((vector_size(16)));
typedef uint32_t dm_as_uint32 __attribute__((vector_size(16)));
typedef float dm_as_float __attribute__((vector_size(16)));

#define DM_LANEWISE(name, result)                                                                  \
    DM_INLINE dm_bytes name(dm_bytes a, dm_bytes b) {                                              \
        return (dm_bytes)(result);                                                                 \
    }

#ifdef __clang__
#define DM_SHUFFLE(type, a, b, ...) __builtin_shufflevector((type)(a), (type)(b), __VA_ARGS__)
#else
#define DM_SHUFFLE(type, a, b, ...) __builtin_shuffle((type)(a), (type)(b), (type){__VA_ARGS__})
#endif

DM_LANEWISE(dm_and, (a & b))
DM_LANEWISE(dm_or, a | b)
DM_LANEWISE(dm_xor, a ^ b)
DM_LANEWISE(dm_add, a + b)
DM_LANEWISE(dm_subtract, a - b)
DM_LANEWISE(dm_and_not, a & ~b)
DM_LANEWISE(dm_equal, a == b)
DM_LANEWISE(dm_greater, (dm_as_int8)a > (dm_as_int8)b)
DM_LANEWISE(dm_add_shorts, (dm_as_uint16)a + (dm_as_uint16)b)
DM_LANEWISE(dm_add_ints, (dm_as_uint32)a + (dm_as_uint32)b)
DM_LANEWISE(dm_low_product, ((dm_as_uint32)a * (dm_as_uint32)b))
DM_LANEWISE(dm_zip_low,
            DM_SHUFFLE(dm_as_int8, a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23))
DM_LANEWISE(dm_zip_high, DM_SHUFFLE(dm_as_int8, a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29,
                                    14, 30, 15, 31))
DM_LANEWISE(dm_even_bytes,
            DM_SHUFFLE(dm_as_int8, a, b, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30))

DM_INLINE uint32_t dm_lane_bits(dm_bytes mask) {
#if defined(__SSE2__)
    return (uint32_t)__builtin_ia32_pmovmskb128((dm_as_char)mask);
#elif defined(__wasm_simd128__)
    return (uint32_t)wasm_i8x16_bitmask((v128_t)mask);
#else
    return dm_lane_bits_by_product(mask);
#endif
}

DM_INLINE dm_bytes dm_splat(int byte) {
    return (dm_bytes){0} + (uint8_t)byte;
}

DM_INLINE dm_bytes dm_lookup(dm_bytes table, dm_bytes index) {
#if defined(__aarch64__)
    return (dm_bytes)vqtbl1q_u8((uint8x16_t)table, (uint8x16_t)index);
#elif defined(__wasm_simd128__)
    return (dm_bytes)wasm_i8x16_swizzle((v128_t)table, (v128_t)index);
#else
    return dm_lookup_each_lane(table, index);
#endif
}

DM_INLINE dm_bytes dm_append_digit(dm_bytes high, uint16_t radix, dm_bytes low) {
    return (dm_bytes)((dm_as_uint16)high * radix + (dm_as_uint16)low);
}

DM_INLINE dm_plane dm_high_bytes(dm_plane shorts) {
    return (dm_plane)((dm_as_uint16)shorts >> 8);
}

DM_INLINE dm_ints dm_pair_products(dm_plane a, dm_plane b) {
#if defined(__SSE2__)
    return (dm_ints)__builtin_ia32_pmaddwd128((dm_as_int16)a, (dm_as_int16)b);
#elif defined(__aarch64__)
    int16x8_t left = (int16x8_t)a, right = (int16x8_t)b;
    return (dm_ints)vpaddq_s32(vmull_s16(vget_low_s16(left), vget_low_s16(right)),
                               vmull_high_s16(left, right));
#elif defined(__wasm_simd128__)
    return (dm_ints)wasm_i32x4_dot_i16x8((v128_t)a, (v128_t)b);
#else
    dm_as_int32 even =
        ((dm_as_int32)((dm_as_uint32)a << 16) >> 16) * ((dm_as_int32)((dm_as_uint32)b << 16) >> 16);
    return dm_add_ints((dm_ints)even, (dm_ints)(((dm_as_int32)a >> 16) * ((dm_as_int32)b >> 16)));
#endif
}

DM_INLINE dm_ints dm_splat_ints(uint32_t number) {
    return (dm_ints)((dm_as_uint32){0} + number);
}

DM_INLINE dm_ints dm_high_product(dm_ints a, dm_ints b) {
#if defined(__SSE2__)
    /* The processor multiplies only every other number to its full width. */
    dm_ints even = (dm_ints)__builtin_ia32_pmuludq128((dm_as_int32)a, (dm_as_int32)b);
    dm_ints odd = (dm_ints)__builtin_ia32_pmuludq128(DM_SHUFFLE(dm_as_int32, a, a, 1, 1, 3, 3),
                                                     DM_SHUFFLE(dm_as_int32, b, b, 1, 1, 3, 3));
    dm_as_int32 highs = DM_SHUFFLE(dm_as_int32, even, odd, 1, 3, 5, 7);
    return (dm_ints)DM_SHUFFLE(dm_as_int32, highs, highs, 0, 2, 1, 3);
#else
    typedef uint64_t widened __attribute__((vector_size(32)));
    widened products = __builtin_convertvector((dm_as_uint32)a, widened) *
                       __builtin_convertvector((dm_as_uint32)b, widened);
    return (dm_ints) __builtin_convertvector(products >> 32, dm_as_uint32);
#endif
}

DM_INLINE dm_ints dm_at_most(dm_ints ints, uint32_t bound) {
    return (dm_ints)((dm_as_uint32)ints <= bound);
}

/* SSE2 cannot shift each lane by its own count, so the number becomes the exponent of a float.
 * DM_NO_POWER carries into the sign and makes -0.5, which is cut to 0. */
DM_INLINE dm_ints dm_powers_of_two(dm_ints ints) {
    enum { EXPONENT_BIAS = 127, FRACTION_BITS = 23 };
    dm_as_float powers = (dm_as_float)(((dm_as_uint32)ints + EXPONENT_BIAS) << FRACTION_BITS);
    return (dm_ints) __builtin_convertvector(powers, dm_as_int32);
}

#endif
