/* A 32-bit word for each game of a group, in DM_WIDE_PARTS vectors. In plain C a part is one word.
 * The arithmetic and bitwise operators apply as they are. */
#ifndef DM_BATCH_WIDE_H
#define DM_BATCH_WIDE_H

#include "../rules/draw.h"
#include "lanes.h"

#if DM_GNU
enum { DM_WIDE_PARTS = 4 };
typedef uint32_t dm_wide __attribute__((vector_size(DM_LANES)));
typedef int32_t dm_signed_wide __attribute__((vector_size(DM_LANES)));
typedef float dm_floats __attribute__((vector_size(DM_LANES)));
typedef double dm_doubles __attribute__((vector_size(2 * DM_LANES)));
#define DM_CONVERT(value, type) __builtin_convertvector(value, type)
#define DM_WIDE_MASK(comparison) (dm_wide)(comparison)
#else
enum { DM_WIDE_PARTS = DM_LANES };
typedef uint32_t dm_wide;
typedef int32_t dm_signed_wide;
typedef float dm_floats;
typedef double dm_doubles;
#define DM_CONVERT(value, type) (type)(value)
#define DM_WIDE_MASK(comparison) (0 - (dm_wide)(comparison))
#endif

enum { DM_WIDE_LANES = DM_LANES / DM_WIDE_PARTS };

#define DM_EACH_PART(part)                                                                         \
    DM_UNROLL                                                                                      \
    for (int part = 0; part < DM_WIDE_PARTS; part++)

DM_INLINE dm_wide dm_all_words(uint32_t word) {
    return (dm_wide){0} + word;
}

DM_INLINE dm_wide dm_at_most(dm_wide words, uint32_t bound) {
    return DM_WIDE_MASK(words <= bound);
}

DM_INLINE dm_wide dm_load_part(const uint32_t *words, int part) {
    dm_wide wide;
    dm_copy(&wide, words + part * DM_WIDE_LANES, sizeof wide);
    return wide;
}

DM_INLINE void dm_store_part(uint32_t *words, int part, dm_wide wide) {
    dm_copy(words + part * DM_WIDE_LANES, &wide, sizeof wide);
}

DM_INLINE void dm_store_numbers(double *numbers, int part, const dm_doubles *doubles) {
    dm_copy(numbers + part * DM_WIDE_LANES, doubles, sizeof *doubles);
}

/* 2 to the power of each word, built from its exponent. */
DM_INLINE dm_floats dm_powers_of_two(dm_wide ranks) {
    dm_wide bits = (ranks + 127) << 23;
    dm_floats powers;
    dm_copy(&powers, &bits, sizeof powers);
    return powers;
}

/* Each vector unit has its own way to do the rest. dm_narrow takes masks, or numbers below 128. */
#if DM_LANES == 32
DM_INLINE dm_wide dm_widen(const dm_lanes *lanes, int part) {
    const uint8_t *bytes = (const uint8_t *)lanes + part * DM_WIDE_LANES;
    return (dm_wide)_mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)bytes));
}

DM_INLINE dm_lanes dm_narrow(const dm_wide parts[]) {
    __m256i bytes = _mm256_packs_epi16(_mm256_packs_epi32((__m256i)parts[0], (__m256i)parts[1]),
                                       _mm256_packs_epi32((__m256i)parts[2], (__m256i)parts[3]));
    return (dm_lanes)_mm256_permutevar8x32_epi32(bytes, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
}

DM_INLINE dm_wide dm_high_product(dm_wide a, dm_wide b) {
    __m256i even = _mm256_mul_epu32((__m256i)a, (__m256i)b);
    __m256i odd = _mm256_mul_epu32(_mm256_shuffle_epi32((__m256i)a, 0xF5),
                                   _mm256_shuffle_epi32((__m256i)b, 0xF5));
    return (dm_wide)_mm256_blend_epi32(_mm256_srli_epi64(even, 32), odd, 0xAA);
}

/* For ranks below 31. */
DM_INLINE dm_wide dm_wide_values(dm_wide ranks) {
    return (dm_wide)_mm256_sllv_epi32(_mm256_set1_epi32(1), (__m256i)ranks);
}
#elif DM_GNU
DM_INLINE dm_wide dm_widen(const dm_lanes *lanes, int part) {
    const dm_lanes none = dm_all(0);
    dm_lanes shorts = part < 2 ? dm_zip_low(*lanes, none) : dm_zip_high(*lanes, none);
    return (dm_wide)(part % 2 ? dm_zip_high(shorts, none) : dm_zip_low(shorts, none));
}

DM_INLINE dm_lanes dm_even_bytes(dm_lanes a, dm_lanes b) {
    return DM_SHUFFLE(dm_lanes, a, b, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
}

DM_INLINE dm_lanes dm_narrow(const dm_wide parts[]) {
    return dm_even_bytes(dm_even_bytes((dm_lanes)parts[0], (dm_lanes)parts[1]),
                         dm_even_bytes((dm_lanes)parts[2], (dm_lanes)parts[3]));
}

DM_INLINE dm_wide dm_high_product(dm_wide a, dm_wide b) {
#if defined(__SSE2__)
#define DM_EVEN_PRODUCTS(a, b)                                                                     \
    (dm_wide) __builtin_ia32_pmuludq128((dm_signed_wide)(a), (dm_signed_wide)(b))
    dm_wide even = DM_EVEN_PRODUCTS(a, b);
    dm_wide odd = DM_EVEN_PRODUCTS(DM_SHUFFLE(dm_wide, a, a, 1, 1, 3, 3),
                                   DM_SHUFFLE(dm_wide, b, b, 1, 1, 3, 3));
    dm_wide highs = DM_SHUFFLE(dm_wide, even, odd, 1, 3, 5, 7);
    return DM_SHUFFLE(dm_wide, highs, highs, 0, 2, 1, 3);
#else
    typedef uint64_t products __attribute__((vector_size(2 * DM_LANES)));
    return DM_CONVERT(DM_CONVERT(a, products) * DM_CONVERT(b, products) >> 32, dm_wide);
#endif
}

DM_INLINE dm_wide dm_wide_values(dm_wide ranks) {
    return (dm_wide)DM_CONVERT(dm_powers_of_two(ranks), dm_signed_wide);
}
#else
DM_INLINE dm_wide dm_widen(const dm_lanes *lanes, int part) {
    return (uint8_t)(*lanes >> 8 * part);
}

DM_INLINE dm_lanes dm_narrow(const dm_wide parts[]) {
    dm_lanes lanes = 0;
    DM_EACH_PART (part)
        lanes |= (dm_lanes)(parts[part] & 0xFF) << 8 * part;
    return lanes;
}

DM_INLINE dm_wide dm_high_product(dm_wide a, dm_wide b) {
    return (dm_wide)((uint64_t)a * b >> 32);
}

DM_INLINE dm_wide dm_wide_values(dm_wide ranks) {
    return (dm_wide)1 << ranks;
}
#endif

#if DM_GNU
#define DM_KEEP_LOOP _Pragma("GCC unroll 1")
#else
#define DM_KEEP_LOOP
#endif

/* The draws of rules/draw.h, one for each game. */
typedef struct {
    dm_wide a[DM_WIDE_PARTS], b[DM_WIDE_PARTS];
} dm_group_words;

DM_INLINE void dm_group_draw(dm_group_words *words, const uint32_t *seeds, uint32_t stream,
                             const uint32_t *counters) {
    const dm_wide multiplier = dm_all_words(DM_PHILOX_MULTIPLIER);
    /* Each round mixes the next key into `b`, off the chain of products that sets the pace. */
    dm_wide a[DM_WIDE_PARTS], keyed_b[DM_WIDE_PARTS], keys[DM_WIDE_PARTS];
    DM_EACH_PART (part) {
        keys[part] = dm_load_part(seeds, part);
        a[part] = dm_load_part(counters, part);
        keyed_b[part] = keys[part] ^ stream;
    }
    /* Left as a loop, the parts' chains stay side by side and hide each other's latency. */
    DM_KEEP_LOOP
    for (int round = 0; round < DM_PHILOX_ROUNDS; round++) {
        DM_EACH_PART (part) {
            dm_wide low = a[part] * multiplier;
            a[part] = dm_high_product(a[part], multiplier) ^ keyed_b[part];
            keys[part] += DM_PHILOX_KEY_STEP;
            keyed_b[part] = low ^ keys[part];
        }
    }
    DM_EACH_PART (part) {
        words->a[part] = a[part];
        words->b[part] = keyed_b[part] ^ keys[part];
    }
}

/* Where dm_pick(word, count) is 0. */
DM_INLINE dm_wide dm_picks_first(dm_wide words, int count) {
    return dm_at_most(words, UINT32_MAX / (uint32_t)count);
}

#endif
