#include "network_2048.h"

static void number_in_order(const dm_tuple_layout *layout, uint32_t present, uint8_t codes[]) {
    bool gap_marked = false;
    for (int rank = 0, code = 0; rank < 32; rank++) {
        codes[rank] = (uint8_t)(code < layout->codes ? code : layout->codes - 1);
        bool missing = rank >= layout->first_large && !(present >> rank & 1);
        code += !(missing && gap_marked);
        gap_marked |= missing;
    }
}

static void number_between_walls(const dm_tuple_layout *layout, uint32_t present, uint8_t codes[]) {
    int wall = layout->first_wall, lowest_wall = wall + dm_lowest_bit(present >> wall);
    for (int rank = 0; rank < 32; rank++)
        codes[rank] = (uint8_t)(rank < wall ? rank : wall + (rank > lowest_wall));
}

void dm_write_code_book(dm_code_book *book, int size, uint32_t key) {
    const dm_tuple_layout *layout = dm_tuple_layout_of(size);
    uint32_t present = key >> 1 << layout->first_large;
    book->key = key;
    book->walled = dm_is_walled(size, present);
    if (book->walled)
        number_between_walls(layout, present, book->codes.cells);
    else
        number_in_order(layout, present, book->codes.cells);
}
