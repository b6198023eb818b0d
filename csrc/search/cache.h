/* The transposition cache.
 *
 * An entry answers only for the very depth that it was searched to. A value is therefore a function
 * of the afterstate and the depth alone: no cache size or number of threads changes a hint. */
#ifndef DM_CACHE_H
#define DM_CACHE_H

#include "../rules/hash.h"

/* `check` is the key xor the data, so an entry that two threads tore matches no key. */
typedef struct {
    uint64_t check, data;
} dm_entry;

typedef struct {
    dm_entry *entries;
    uint64_t half_mask; /* half of the entries, less 1 */
    uint64_t salt;      /* new for each hint, which forgets the last one without clearing */
} dm_cache;

DM_INLINE uint64_t dm_cache_key(uint64_t hash, int depth) {
    return hash + (uint64_t)depth * DM_GOLDEN_STEP;
}

/* Deep entries have a half to themselves, or the many shallow ones would push them out. */
DM_INLINE dm_entry *dm_cache_slot(const dm_cache *cache, uint64_t key, int depth) {
    return &cache->entries[(key & cache->half_mask) + (depth > 2 ? cache->half_mask + 1 : 0)];
}

DM_INLINE bool dm_cache_find(const dm_cache *cache, uint64_t key, int depth, uint64_t *data) {
    const dm_entry *entry = dm_cache_slot(cache, key, depth);
    *data = dm_shared_load(&entry->data);
    return (dm_shared_load(&entry->check) ^ *data) == (key ^ cache->salt);
}

DM_INLINE void dm_cache_store(const dm_cache *cache, uint64_t key, int depth, uint64_t data) {
    dm_entry *entry = dm_cache_slot(cache, key, depth);
    dm_shared_store(&entry->data, data);
    dm_shared_store(&entry->check, key ^ cache->salt ^ data);
}

#endif
