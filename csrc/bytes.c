#include "bytes.h"

/* zlib's CRC-32, four bytes a step. Its tables are built on the stack, as there are no globals. */
static uint32_t checksum(const uint8_t *bytes, size_t length) {
    uint32_t tables[4][256];
    for (uint32_t byte = 0; byte < 256; byte++)
        for (uint32_t bit = 0, crc = byte; bit < 32; bit++) {
            crc = crc >> 1 ^ (crc & 1 ? 0xEDB88320u : 0);
            tables[bit / 8][byte] = crc;
        }
    uint32_t crc = 0xFFFFFFFFu;
    for (; length >= 4; length -= 4, bytes += 4)
        crc = tables[3][(crc ^ bytes[0]) & 0xFF] ^ tables[2][(crc >> 8 ^ bytes[1]) & 0xFF] ^
              tables[1][(crc >> 16 ^ bytes[2]) & 0xFF] ^ tables[0][crc >> 24 ^ bytes[3]];
    for (; length; length--, bytes++)
        crc = tables[0][(crc ^ *bytes) & 0xFF] ^ crc >> 8;
    return ~crc;
}

dm_status dm_open_envelope(dm_reader *body, const void *bytes, size_t length, const char magic[4],
                           uint32_t newest_version) {
    if (!bytes)
        return DM_ERROR_NULL;
    *body = (dm_reader){bytes, 0, length};
    for (int i = 0; i < 4; i++)
        if (dm_read(body, 1) != (uint8_t)magic[i])
            return DM_ERROR_FOREIGN;
    if (length < DM_ENVELOPE_SIZE)
        return DM_ERROR_DAMAGED;
    uint64_t version = dm_read(body, 4);
    if (version > newest_version)
        return DM_ERROR_VERSION;
    body->length = length - 4;
    dm_reader tail = {bytes, body->length, length};
    return version && dm_read(&tail, 4) == checksum(bytes, body->length) ? DM_OK : DM_ERROR_DAMAGED;
}

dm_writer dm_begin_envelope(void *bytes, size_t capacity, const char magic[4], uint32_t version) {
    dm_writer writer = {bytes, 0, capacity};
    for (int i = 0; i < 4; i++)
        dm_write(&writer, 1, (uint8_t)magic[i]);
    dm_write(&writer, 4, version);
    return writer;
}

size_t dm_seal_envelope(dm_writer *writer) {
    dm_write(writer, 4, writer->at <= writer->capacity ? checksum(writer->bytes, writer->at) : 0);
    return writer->at;
}

bool dm_same_bytes(const void *one, const void *other, size_t size) {
    uint8_t differences = 0;
    for (size_t i = 0; i < size; i++)
        differences |= ((const uint8_t *)one)[i] ^ ((const uint8_t *)other)[i];
    return !differences;
}

dm_status dm_read_sized(void *copy, size_t size, size_t first_size, const void *given) {
    uint32_t given_size;
    if (!given)
        return DM_ERROR_NULL;
    dm_copy(&given_size, given, sizeof given_size);
    if (given_size < first_size || given_size > size)
        return DM_ERROR_ARGUMENT;
    dm_fill(copy, 0, size);
    dm_copy(copy, given, given_size);
    return DM_OK;
}
