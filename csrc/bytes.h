/* Reading and writing the stored formats: little-endian numbers in a checksummed envelope.
 *
 * An envelope is a four-letter magic, a 32-bit version, a body, and the CRC-32 of all before it. */
#ifndef DM_BYTES_H
#define DM_BYTES_H

#include "compiler.h"
#include "include/dropmerge.h"

enum { DM_ENVELOPE_SIZE = 12 };

/* Past its end a reader gives zeros and a writer only counts, so callers check once, at the end. */
typedef struct {
    const uint8_t *bytes;
    size_t at, length;
} dm_reader;

typedef struct {
    uint8_t *bytes;
    size_t at, capacity;
} dm_writer;

DM_INLINE uint64_t dm_read(dm_reader *reader, int width) {
    uint64_t number = 0;
    for (int i = 0; i < width; i++, reader->at++)
        if (reader->at < reader->length)
            number |= (uint64_t)reader->bytes[reader->at] << 8 * i;
    return number;
}

DM_INLINE void dm_write(dm_writer *writer, int width, uint64_t number) {
    for (int i = 0; i < width; i++, writer->at++)
        if (writer->at < writer->capacity)
            writer->bytes[writer->at] = (uint8_t)(number >> 8 * i);
}

/* Leaves `body` at the start of the body, and ending where it does. */
dm_status dm_open_envelope(dm_reader *body, const void *bytes, size_t length, const char magic[4],
                           uint32_t newest_version);

/* The version of the envelope that `body` was opened on. */
DM_INLINE uint32_t dm_envelope_version(const dm_reader *body) {
    return (uint32_t)dm_read(&(dm_reader){body->bytes, 4, body->length}, 4);
}

dm_writer dm_begin_envelope(void *bytes, size_t capacity, const char magic[4], uint32_t version);

/* Returns the whole length. If that exceeds the capacity, the bytes are not usable. */
size_t dm_seal_envelope(dm_writer *writer);

/* A freestanding build has no memcmp. */
bool dm_same_bytes(const void *one, const void *other, size_t size);

/* Copies a caller's struct that starts with its size, with 0 for the fields that are newer than the
 * caller. `first_size` is what the struct measured in the release that brought it. */
dm_status dm_read_sized(void *copy, size_t size, size_t first_size, const void *given);

#endif
