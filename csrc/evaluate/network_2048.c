#include "network_2048.h"

void dm_write_code_book(dm_code_book *book, int size, uint32_t key) {
    const dm_shape *shape = dm_shape_of(size);
    uint32_t present = key >> 1 << shape->first_large;
    bool gap_marked = false;
    book->key = key;
    for (int rank = 0, code = 0; rank < 32; rank++) {
        book->codes.cells[rank] = (uint8_t)(code < shape->codes ? code : shape->codes - 1);
        bool missing = rank >= shape->first_large && !(present >> rank & 1);
        code += !(missing && gap_marked);
        gap_marked |= missing;
    }
}
