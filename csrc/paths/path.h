/* A *path* is the hot code as compiled for one instruction set. dm_engine_init chooses one, and
 * everything else follows that choice through this file. Every path gives the same results. */
#ifndef DM_PATH_H
#define DM_PATH_H

#include "../evaluate/architectures.h"
#include "../rules/state.h"

/* Source that is compiled once for each path names what it exports with DM_ON_PATH. */
#if defined(DM_AVX512)
#define DM_ON_PATH(name) name##_avx512
#elif defined(DM_AVX2)
#define DM_ON_PATH(name) name##_avx2
#else
#define DM_ON_PATH(name) name##_portable
#endif
#define DM_ON_EACH_PATH(name) name##_portable, name##_avx2

/* The chosen path's `name`. The batch, the trainer and the solver find their code by this, as they
 * are no part of the C library and so cannot stand in its table. */
#if DM_HAS_AVX2
#define DM_FOR_PATH(engine, name)                                                                  \
    (*((engine)->path == &dm_path_avx2 ? &name##_avx2 : &name##_portable))
#else
#define DM_FOR_PATH(engine, name) (*((void)(engine), &name##_portable))
#endif

struct dm_choices;
struct dm_worker;

/* What an afterstate is worth, and the chance that the game ends in the lines searched. */
typedef struct {
    float value, risk;
} dm_estimate;

/* The code for one kernel. engine.h and search/ say what each function does. */
typedef struct {
    void (*open)(const dm_engine *engine, const dm_rules *rules, uint32_t seed, dm_state *zeroed);
    uint32_t (*legal)(const dm_engine *engine, const dm_rules *rules, const dm_state *state);
    bool (*move)(const dm_engine *engine, const dm_rules *rules, dm_state *state, int move,
                 const dm_words *chance, uint64_t *points);
    void (*list_choices)(const struct dm_worker *worker, const dm_state *position,
                         struct dm_choices *choices);
    dm_estimate (*expect)(struct dm_worker *worker, const dm_state *after, int depth);
} dm_kernel_code;

typedef struct {
    dm_kernel_code kernels[DM_KERNELS];
    const struct dm_architecture *architectures[DM_ARCHITECTURE_COUNT];
} dm_path;

extern const dm_path DM_ON_EACH_PATH(dm_path);

#endif
