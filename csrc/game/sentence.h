/* Builds "It does this, that and the other." from clauses, with no C library. */
#ifndef DM_SENTENCE_H
#define DM_SENTENCE_H

#include "../compiler.h"
#include "../include/dropmerge.h"

/* Three clauses can be read at a glance. Later ones are dropped, so give the weightiest first. */
enum { DM_MAX_CLAUSES = 3 };

/* In `words`, each '#' is the next tile, '@' the same after "a" or "an", and '%' a count. */
typedef struct {
    const char *words;
    int first, second;
} dm_clause;

typedef struct {
    dm_clause clauses[DM_MAX_CLAUSES];
    int count;
} dm_sentence;

DM_INLINE void dm_say(dm_sentence *sentence, const char *words, int first, int second) {
    if (sentence->count < DM_MAX_CLAUSES)
        sentence->clauses[sentence->count++] = (dm_clause){words, first, second};
}

/* Returns the length with its null byte. If that exceeds the capacity, the text is not usable. */
size_t dm_write_sentence(const dm_sentence *sentence, char *text, size_t capacity);

#endif
