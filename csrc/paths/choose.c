/* The one place that asks the processor what it can do. */
#include "../engine.h"

#if DM_HAS_AVX2
/* By CPUID, as __builtin_cpu_supports can fail to link on macOS. */
enum { EAX, EBX, ECX, EDX };

#if DM_GNU
#include <cpuid.h>

static uint32_t ask(int leaf, int answer) {
    uint32_t words[4];
    __cpuid_count(leaf, 0, words[EAX], words[EBX], words[ECX], words[EDX]);
    return words[answer];
}

static uint32_t saved_registers(void) {
    uint32_t low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}
#else
#include <intrin.h>

static uint32_t ask(int leaf, int answer) {
    int words[4];
    __cpuidex(words, leaf, 0);
    return (uint32_t)words[answer];
}

static uint32_t saved_registers(void) {
    return (uint32_t)_xgetbv(0);
}
#endif

enum { LAST_LEAF = 0, FEATURES = 1, EXTENDED_FEATURES = 7 };

static bool has_all(uint32_t bits, uint32_t wanted) {
    return (bits & wanted) == wanted;
}

/* The system must also save the registers when it switches threads. */
static bool has_avx2(void) {
    const uint32_t popcnt = 1u << 23, osxsave = 1u << 27, avx = 1u << 28;
    const uint32_t bmi = 1u << 3, avx2 = 1u << 5, bmi2 = 1u << 8, xmm_and_ymm = 0x06;
    return ask(LAST_LEAF, EAX) >= EXTENDED_FEATURES &&
           has_all(ask(FEATURES, ECX), popcnt | osxsave | avx) &&
           has_all(ask(EXTENDED_FEATURES, EBX), bmi | avx2 | bmi2) &&
           has_all(saved_registers(), xmm_and_ymm);
}

static bool has_avx512(void) {
    const uint32_t f = 1u << 16, dq = 1u << 17, bw = 1u << 30, vl = 1u << 31, masks_and_zmm = 0xE0;
    return has_all(ask(EXTENDED_FEATURES, EBX), f | dq | bw | vl) &&
           has_all(saved_registers(), masks_and_zmm);
}
#endif

void dm_choose_path(dm_engine *engine, bool portable) {
    engine->path = &dm_path_portable;
    engine->has_avx512 = false;
#if DM_HAS_AVX2
    if (!portable && has_avx2()) {
        engine->path = &dm_path_avx2;
        engine->has_avx512 = has_avx512();
    }
#endif
    (void)portable;
}
