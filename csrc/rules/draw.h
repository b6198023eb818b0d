/* The counter-based draws. A game number deals the same tiles for ever, so nothing here changes. */
#ifndef DM_DRAW_H
#define DM_DRAW_H

#include "../compiler.h"

enum {
    DM_STREAM_2048 = 0,
    DM_STREAM_DROP = 1,
    DM_STREAM_DAILY = 2,
    DM_STREAM_EPISODE = 3,
    DM_STREAM_RANDOM_PLAYER = 4,
    DM_STREAM_TRAINING = 5,
};

/* An opening uses draws 0 and 1. A game begun from a position goes on from the same draw. */
enum { DM_OPENING_DRAWS = 2 };

#define DM_PHILOX_ROUNDS 10
#define DM_PHILOX_MULTIPLIER 0xD256D193u
#define DM_PHILOX_KEY_STEP 0x9E3779B9u

typedef struct {
    uint32_t a, b;
} dm_words;

/* Philox2x32-10 (Salmon, Moraes, Dror and Shaw, SC 2011) on the counter (n, stream). */
DM_INLINE dm_words dm_draw(uint32_t key, uint32_t stream, uint32_t n) {
    dm_words words = {n, stream};
    DM_UNROLL
    for (int round = 0; round < DM_PHILOX_ROUNDS; round++) {
        uint64_t product = (uint64_t)DM_PHILOX_MULTIPLIER * words.a;
        words.a = (uint32_t)(product >> 32) ^ key ^ words.b;
        words.b = (uint32_t)product;
        key += DM_PHILOX_KEY_STEP;
    }
    return words;
}

/* A number from 0 to count - 1. */
DM_INLINE int dm_pick(uint32_t word, int count) {
    return (int)(((uint64_t)word * (uint32_t)count) >> 32);
}

#endif
