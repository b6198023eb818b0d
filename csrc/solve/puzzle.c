#include "puzzle.h"

enum { LONGEST_SIDE = 8, LEAST_RADIX = 3 /* for a spawned 4 */, GREATEST_RADIX = 16 };

/* A value is stored as the bits of the float `value + 1`, less those of 1. That keeps all of the
 * float's precision in 28 bits for a score below 2^32, and in 24 bits for a chance. */
enum { BITS_OF_ONE = 0x3F800000, SCORE_BITS = 28, CHANCE_BITS = 24 };

static bool is_sound(const dm_puzzle *puzzle) {
    int cells = puzzle->columns * puzzle->rows;
    return puzzle->columns >= 2 && puzzle->columns <= LONGEST_SIDE && puzzle->rows >= 2 &&
           puzzle->rows <= LONGEST_SIDE && cells <= DM_PUZZLE_CELLS && puzzle->fours <= 100 &&
           puzzle->goal != 1 && puzzle->goal <= GREATEST_RADIX &&
           (puzzle->goal || !puzzle->goal_cells) && !(puzzle->walls & puzzle->goal_cells) &&
           (puzzle->walls | puzzle->goal_cells) >> cells == 0 &&
           dm_count_bits(puzzle->walls) <= cells - 2;
}

/* The image's bits say whether to mirror the columns, to mirror the rows, and to transpose. */
static int cell_in_image(const dm_puzzle *puzzle, int image, int cell) {
    int row = cell / puzzle->columns, column = cell % puzzle->columns;
    column = image & 1 ? puzzle->columns - 1 - column : column;
    row = image & 2 ? puzzle->rows - 1 - row : row;
    return image & 4 ? column * puzzle->columns + row : row * puzzle->columns + column;
}

static bool image_keeps(const dm_puzzle *puzzle, int image, uint32_t cells) {
    uint32_t moved = 0;
    DM_EACH_BIT (cell, cells)
        moved |= 1u << cell_in_image(puzzle, image, cell);
    return moved == cells;
}

static void list_images(dm_coding *coding) {
    const dm_puzzle *puzzle = &coding->puzzle;
    uint32_t free_cells = ((1u << puzzle->columns * puzzle->rows) - 1) & ~(uint32_t)puzzle->walls;
    coding->cell_count = dm_count_bits(free_cells);
    for (int image = 0; image < (puzzle->columns == puzzle->rows ? 8 : 4); image++) {
        if (!image_keeps(puzzle, image, puzzle->walls) ||
            !image_keeps(puzzle, image, puzzle->goal_cells))
            continue;
        uint8_t *cells = coding->images[coding->image_count++];
        DM_EACH_BIT (cell, free_cells)
            *cells++ = (uint8_t)cell_in_image(puzzle, image, cell);
    }
}

/* Chooses the radix and the last total together, so that no rank outgrows its digit. */
static void bound_ranks(dm_coding *coding) {
    dm_puzzle *puzzle = &coding->puzzle;
    int cells = coding->cell_count, radix;
    uint32_t last_total;
    if (puzzle->goal && !puzzle->goal_cells) { /* a board with the goal is never stored */
        radix = puzzle->goal > LEAST_RADIX ? puzzle->goal : LEAST_RADIX;
        last_total = (uint32_t)cells << (radix - 1);
    } else {
        /* Play makes no rank above cells + 1, but small boards have room for any typed one. */
        bool has_room = 4 * cells + SCORE_BITS <= 64 || cells + 2 > GREATEST_RADIX;
        radix = has_room ? GREATEST_RADIX : cells + 2;
        last_total = (1u << radix) - 2;
    }
    if (!puzzle->last_total || puzzle->last_total > last_total)
        puzzle->last_total = last_total;
    while (radix > LEAST_RADIX && puzzle->last_total >> (radix - 1) == 0)
        radix--;
    coding->radix = radix;
}

static uint64_t power(int base, int exponent) {
    return exponent ? (uint64_t)base * power(base, exponent - 1) : 1;
}

bool dm_coding_init(dm_coding *coding, const dm_puzzle *puzzle) {
    if (!is_sound(puzzle))
        return false;
    *coding = (dm_coding){.puzzle = *puzzle, .value_bits = puzzle->goal ? CHANCE_BITS : SCORE_BITS};
    list_images(coding);
    bound_ranks(coding);
    coding->low_cells = (coding->cell_count + 1) / 2;
    uint64_t low_count = power(coding->radix, coding->low_cells);
    uint64_t high_count = power(coding->radix, coding->cell_count - coding->low_cells);
    coding->low_count = (uint32_t)low_count;
    coding->high_count = (uint32_t)high_count;
    coding->low_bits = dm_highest_bit(low_count - 1) + 1;
    return dm_highest_bit(high_count - 1) + 1 + coding->low_bits + coding->value_bits <= 64;
}

uint64_t dm_coding_total(const dm_coding *coding, const uint8_t *ranks) {
    uint64_t total = 0;
    for (int digit = 0; digit < coding->cell_count; digit++)
        total += (uint64_t)1 << ranks[coding->images[0][digit]] & ~(uint64_t)1;
    return total;
}

bool dm_coding_is_won(const dm_coding *coding, const uint8_t *ranks) {
    const dm_puzzle *puzzle = &coding->puzzle;
    for (int digit = 0; puzzle->goal && digit < coding->cell_count; digit++) {
        int cell = coding->images[0][digit];
        if (ranks[cell] >= puzzle->goal && (!puzzle->goal_cells || puzzle->goal_cells >> cell & 1))
            return true;
    }
    return false;
}

static uint64_t number_of(const uint8_t *ranks, const uint8_t *cells, int count, int radix) {
    uint64_t number = 0;
    while (count--)
        number = number * (uint64_t)radix + ranks[cells[count]];
    return number;
}

uint64_t dm_coding_word(const dm_coding *coding, const uint8_t *ranks) {
    int low_cells = coding->low_cells, high_cells = coding->cell_count - low_cells;
    uint64_t least = UINT64_MAX;
    for (int image = 0; image < coding->image_count; image++) {
        const uint8_t *cells = coding->images[image];
        uint64_t high = number_of(ranks, cells + low_cells, high_cells, coding->radix);
        uint64_t key = high << coding->low_bits | number_of(ranks, cells, low_cells, coding->radix);
        least = key < least ? key : least;
    }
    return least << coding->value_bits;
}

double dm_layer_find(const dm_coding *coding, dm_layer layer, uint64_t key) {
    int value_bits = coding->value_bits;
    const uint64_t *word = layer.words;
    for (size_t count = layer.count; count > 1; count -= count / 2) {
        /* Both places that the next round may read are fetched while this one waits. */
        dm_prefetch(word + count / 4);
        dm_prefetch(word + count / 2 + count / 4);
        word += word[count / 2] >> value_bits <= key ? count / 2 : 0;
    }
    if (!layer.count || *word >> value_bits != key)
        return -1;
    uint32_t bits = (uint32_t)(*word & ((1u << value_bits) - 1)) + BITS_OF_ONE;
    float shifted;
    dm_copy(&shifted, &bits, sizeof shifted);
    return (double)shifted - 1;
}

double dm_layer_value(const dm_coding *coding, dm_layer layer, const uint8_t *ranks) {
    if (dm_coding_is_won(coding, ranks))
        return 1;
    if (dm_coding_total(coding, ranks) > coding->puzzle.last_total)
        return 0;
    return dm_layer_find(coding, layer, dm_coding_word(coding, ranks) >> coding->value_bits);
}

size_t dm_layer_store(dm_layer layer, const double *values, double least) {
    size_t count = 0;
    for (size_t i = 0; i < layer.count; i++) {
        float shifted = (float)(values[i] + 1);
        uint32_t bits;
        dm_copy(&bits, &shifted, sizeof bits);
        layer.words[count] = layer.words[i] | (bits - BITS_OF_ONE);
        count += values[i] >= least;
    }
    return count;
}

size_t dm_layer_drop_known(const dm_coding *coding, dm_layer layer, dm_layer known) {
    if (!known.count)
        return layer.count;
    size_t count = 0;
    for (size_t i = 0; i < layer.count; i++)
        if (dm_layer_find(coding, known, layer.words[i] >> coding->value_bits) < 0)
            layer.words[count++] = layer.words[i];
    return count;
}
