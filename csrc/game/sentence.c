#include "sentence.h"

#include "../bytes.h"

enum { MAX_DIGITS = 20 };

static void write_text(dm_writer *writer, const char *text) {
    for (; *text; text++)
        dm_write(writer, 1, (uint8_t)*text);
}

/* By doubling in decimal, as a 64-bit division needs a library on a 32-bit processor. */
static void write_tile(dm_writer *writer, int rank, bool with_article) {
    int digits[MAX_DIGITS] = {1}, length = 1;
    for (; rank > 0; rank--) {
        int carry = 0;
        for (int i = 0; i < length; i++) {
            carry += 2 * digits[i];
            digits[i] = carry % 10;
            carry /= 10;
        }
        if (carry)
            digits[length++] = carry;
    }
    if (with_article)
        write_text(writer, digits[length - 1] == 8 ? "an " : "a ");
    while (length--)
        dm_write(writer, 1, (uint64_t)('0' + digits[length]));
}

/* From 2 to 99. */
static void write_count(dm_writer *writer, int count) {
    static const char names[][6] = {"two", "three", "four",  "five",
                                    "six", "seven", "eight", "nine"};
    if (count < 10) {
        write_text(writer, names[count - 2]);
    } else {
        dm_write(writer, 1, (uint64_t)('0' + count / 10));
        dm_write(writer, 1, (uint64_t)('0' + count % 10));
    }
}

static void write_clause(dm_writer *writer, dm_clause clause) {
    int number = clause.first;
    for (const char *at = clause.words; *at; at++) {
        if (*at == '%') {
            write_count(writer, number);
        } else if (*at == '#' || *at == '@') {
            write_tile(writer, number, *at == '@');
        } else {
            dm_write(writer, 1, (uint8_t)*at);
            continue;
        }
        number = clause.second;
    }
}

size_t dm_write_sentence(const dm_sentence *sentence, char *text, size_t capacity) {
    dm_writer writer = {(uint8_t *)text, 0, capacity};
    for (int i = 0; i < sentence->count; i++) {
        write_text(&writer, i == 0 ? "It " : i + 1 < sentence->count ? ", " : " and ");
        write_clause(&writer, sentence->clauses[i]);
    }
    write_text(&writer, ".");
    dm_write(&writer, 1, 0);
    return writer.at;
}
