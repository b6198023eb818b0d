#include "weight_coding.h"

/* Weights of one byte are stored in groups, each with as many bits as its largest needs. */
enum { GROUP = 16, OCTET = 8, BYTE_ZERO = 128 };

/* A weight w is stored as 2w, or as -2w - 1 if negative, so that small ones take few bits. */
static uint32_t folded(int weight) {
    return (uint32_t)(weight < 0 ? -2 * weight - 1 : 2 * weight);
}

static int unfolded(uint32_t stored) {
    return (int)(stored >> 1) ^ -(int)(stored & 1);
}

/* Numbers take seven bits a byte, low bits first; the top bit says that more follow. */
static uint32_t read_varying(dm_reader *reader) {
    uint32_t number = 0;
    for (int shift = 0; shift < 32; shift += 7) {
        uint32_t byte = (uint32_t)dm_read(reader, 1);
        number |= (byte & 0x7F) << shift;
        if (byte < 0x80)
            break;
    }
    return number;
}

static void write_varying(dm_writer *writer, uint32_t number) {
    for (; number >= 0x80; number >>= 7)
        dm_write(writer, 1, number | 0x80);
    dm_write(writer, 1, number);
}

/* A 0 is followed by how many more do. */
static bool read_wide(dm_reader *reader, int16_t *weights, uint32_t count) {
    dm_fill(weights, 0, count * sizeof *weights);
    uint64_t at = 0;
    for (; at < count && reader->at < reader->length; at++) {
        uint32_t stored = read_varying(reader);
        if (stored > UINT16_MAX)
            return false;
        if (stored == 0)
            at += read_varying(reader);
        else
            weights[at] = (int16_t)unfolded(stored);
    }
    return at == count && reader->at == reader->length;
}

static void write_wide(dm_writer *writer, const int16_t *weights, uint32_t count) {
    for (uint32_t at = 0; at < count;) {
        int weight = weights[at++];
        write_varying(writer, folded(weight));
        if (weight == 0) {
            uint32_t first = at;
            while (at < count && weights[at] == 0)
                at++;
            write_varying(writer, at - first);
        }
    }
}

/* Eight weights of `width` bits fill `width` bytes. */
static void read_group(dm_reader *reader, int width, uint8_t weights[GROUP]) {
    for (int first = 0; first < GROUP; first += OCTET) {
        uint64_t bits = dm_read(reader, width);
        for (int i = 0; i < OCTET; i++, bits >>= width)
            weights[first + i] =
                (uint8_t)(BYTE_ZERO + unfolded((uint32_t)bits & ((1u << width) - 1)));
    }
}

static void write_group(dm_writer *writer, int width, const uint8_t weights[GROUP]) {
    for (int first = 0; first < GROUP; first += OCTET) {
        uint64_t bits = 0;
        for (int i = 0; i < OCTET; i++)
            bits |= (uint64_t)folded(weights[first + i] - BYTE_ZERO) << i * width;
        dm_write(writer, width, bits);
    }
}

static int width_of(const uint8_t weights[GROUP]) {
    uint32_t bits = 0;
    for (int i = 0; i < GROUP; i++)
        bits |= folded(weights[i] - BYTE_ZERO);
    return bits ? dm_highest_bit(bits) + 1 : 0;
}

/* One byte gives the widths of the next two groups. */
bool dm_read_weights(dm_reader *reader, int16_t *weights, uint32_t count, uint32_t byte_pairs) {
    uint8_t *bytes = (uint8_t *)weights;
    for (uint32_t at = 0; at < 2 * byte_pairs; at += 2 * GROUP) {
        int widths = (int)dm_read(reader, 1), first = widths % 16, second = widths / 16;
        if (first > 8 || second > 8)
            return false;
        read_group(reader, first, bytes + at);
        read_group(reader, second, bytes + at + GROUP);
    }
    return read_wide(reader, weights + byte_pairs, count - byte_pairs);
}

void dm_write_weights(dm_writer *writer, const int16_t *weights, uint32_t count,
                      uint32_t byte_pairs) {
    const uint8_t *bytes = (const uint8_t *)weights;
    for (uint32_t at = 0; at < 2 * byte_pairs; at += 2 * GROUP) {
        int first = width_of(bytes + at), second = width_of(bytes + at + GROUP);
        dm_write(writer, 1, (uint64_t)(first + 16 * second));
        write_group(writer, first, bytes + at);
        write_group(writer, second, bytes + at + GROUP);
    }
    write_wide(writer, weights + byte_pairs, count - byte_pairs);
}
