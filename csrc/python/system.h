/* The clock, lock and counter that the core leaves to its host. Include this before any other. */
#ifndef DM_SYSTEM_H
#define DM_SYSTEM_H

#ifdef _WIN32
#include <windows.h>

static inline double dm_seconds_now(void) {
    LARGE_INTEGER ticks, frequency;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&frequency);
    return (double)ticks.QuadPart / (double)frequency.QuadPart;
}

/* All zeros is unlocked, here and below. */
typedef SRWLOCK dm_lock;

static inline void dm_lock_take(dm_lock *lock) {
    AcquireSRWLockExclusive(lock);
}

static inline void dm_lock_release(dm_lock *lock) {
    ReleaseSRWLockExclusive(lock);
}

typedef volatile LONG64 dm_counter;

/* Returns the new count. */
static inline long long dm_counter_add(dm_counter *counter, long long amount) {
    return InterlockedExchangeAdd64(counter, amount) + amount;
}
#else
#ifndef _POSIX_C_SOURCE
#define _POSIX_C_SOURCE 200809L
#endif
#include <sched.h>
#include <stdatomic.h>
#include <time.h>

static inline double dm_seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* A mutex would cost as much as the move that it guards, and threads rarely share a game. */
typedef atomic_int dm_lock;

static inline void dm_lock_take(dm_lock *lock) {
    while (atomic_exchange_explicit(lock, 1, memory_order_acquire))
        sched_yield();
}

static inline void dm_lock_release(dm_lock *lock) {
    atomic_store_explicit(lock, 0, memory_order_release);
}

typedef atomic_llong dm_counter;

static inline long long dm_counter_add(dm_counter *counter, long long amount) {
    return atomic_fetch_add_explicit(counter, amount, memory_order_relaxed) + amount;
}
#endif

#endif
