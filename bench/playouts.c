/* Random 4x4 games to their end, on our rules and on the move tables of nneonneo/2048-ai.
 * test_playouts.py compiles this file and calls it. */
#include "../csrc/rules/2048.h"

enum { SIZE = 4 };

typedef struct {
    uint64_t moves, tile_total;
} totals;

/* SplitMix64 (Steele, Lea and Flood, 2014). */
static inline uint64_t next_random(uint64_t *state) {
    uint64_t bits = *state += 0x9E3779B97F4A7C15u;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9u;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBu;
    return bits ^ bits >> 31;
}

/* A uniform choice among the set bits of a mask of four directions. */
static inline int choose_move(uint32_t legal, uint64_t random) {
    return dm_nth_bit(legal & 15, dm_pick((uint32_t)random, dm_count_bits(legal)));
}

/* These are numbered games, so each spawn pays for a Philox draw. */
totals play_ours(uint32_t games) {
    dm_shuffles shuffles;
    dm_shuffles_init(&shuffles, SIZE);
    totals played = {0, 0};
    uint64_t state = 0;
    for (uint32_t seed = 0; seed < games; seed++) {
        dm_board board = dm_board_opening(&shuffles, SIZE, seed), afters[DM_DIRECTIONS];
        uint32_t legal, draw = 2;
        while ((legal = dm_board_moves(&shuffles, SIZE, &board, afters, NULL))) {
            board = afters[choose_move(legal, next_random(&state))];
            dm_board_spawn(&shuffles, SIZE, &board, dm_draw(seed, DM_STREAM_2048, draw++));
            played.moves++;
        }
        for (int cell = 0; cell < SIZE * SIZE; cell++)
            played.tile_total += 1u << board.cells[cell];
    }
    return played;
}

/* The peer's board has four bits a cell. */
typedef uint64_t (*peer_move)(int direction, uint64_t board);

static inline uint64_t peer_spawn(uint64_t board, uint64_t random) {
    uint64_t taken = board | board >> 2;
    uint64_t empties = ~(taken | taken >> 1) & 0x1111111111111111u;
    for (int skip = dm_pick((uint32_t)random, __builtin_popcountll(empties)); skip; skip--)
        empties &= empties - 1;
    return board | (empties & -empties) << (dm_pick((uint32_t)(random >> 32), 10) == 0);
}

totals play_peers(uint32_t games, peer_move move) {
    totals played = {0, 0};
    uint64_t state = 0;
    for (uint32_t game = 0; game < games; game++) {
        uint64_t board = peer_spawn(0, next_random(&state)), afters[DM_DIRECTIONS];
        for (;; played.moves++) {
            board = peer_spawn(board, next_random(&state));
            uint32_t legal = 0;
            for (int direction = 0; direction < DM_DIRECTIONS; direction++) {
                afters[direction] = move(direction, board);
                legal |= (uint32_t)(afters[direction] != board) << direction;
            }
            if (!legal)
                break;
            board = afters[choose_move(legal, next_random(&state))];
        }
        for (; board; board >>= 4)
            played.tile_total += 1u << (board & 15);
    }
    return played;
}
