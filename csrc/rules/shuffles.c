/* The shuffles that carry a 2048 board to its lines, axes and mirror images. */
#include "2048.h"

static void route(dm_bytes index[2], int lane, int cell) {
    DM_LANE(index[cell / 16], lane) = (uint8_t)(cell % 16);
}

static int mirrored(int size, int cell, int image) {
    int row = cell / size, column = cell % size;
    row = image & 1 ? size - 1 - row : row;
    column = image & 2 ? size - 1 - column : column;
    return image & 4 ? column * size + row : row * size + column;
}

void dm_shuffles_init(dm_shuffles *shuffles, int size) {
    dm_fill(shuffles, DM_NO_LANE, sizeof *shuffles);
    dm_fill(shuffles->cell_mask, 0, sizeof shuffles->cell_mask);
    for (int line = 0; line < size; line++)
        for (int step = 0; step < size; step++) {
            for (int direction = 0; direction < DM_DIRECTIONS; direction++) {
                int cell = dm_line_cell(size, size, direction, line, step);
                int lane = dm_first_lane(size, direction) + line;
                route(shuffles->to_lines[dm_pass_of(size, direction)][step], lane, cell);
                DM_LANE(shuffles->from_lines[direction][step][cell / 16], cell % 16) =
                    (uint8_t)lane;
            }
            for (int axis = 0; axis < 2; axis++) {
                int number = axis * size + line;
                route(shuffles->axes[number / 8][step], 2 * (number % 8),
                      dm_line_cell(size, size, axis, line, step));
            }
        }
    for (int cell = 0; cell < size * size; cell++) {
        DM_LANE(shuffles->cell_mask[cell][cell / 16], cell % 16) = 0xFF;
        for (int image = 0; image < 8; image++)
            route(shuffles->images[cell], 2 * image, mirrored(size, cell, image));
    }
}
