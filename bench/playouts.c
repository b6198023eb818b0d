/* Random 4x4 games to their end, on our rules and on the move tables of nneonneo/2048-ai.
 * test_playouts.py compiles this file and calls it. */
#include "../csrc/paths/avx2_begin.h"

#include "../csrc/batch/batch.h"
#include "../csrc/rules/2048.h"

enum { SIZE = 4, ABREAST = 256, LOTS = 12 /* which 1 to 4 moves share evenly */ };

typedef struct {
    uint64_t moves, games;
} totals;

/* SplitMix64 (Steele, Lea and Flood, 2014). */
static inline uint64_t next_random(uint64_t *state) {
    uint64_t bits = *state += 0x9E3779B97F4A7C15u;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9u;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBu;
    return bits ^ bits >> 31;
}

static uint8_t choices[1 << DM_DIRECTIONS][LOTS];

/* A uniform choice among the set bits of a mask of four directions. */
static inline uint8_t choose_move(uint32_t legal, uint64_t random) {
    return choices[legal][dm_pick((uint32_t)random, LOTS)];
}

/* These are numbered games, so each spawn pays for a Philox draw. */
totals play_ours(uint32_t games) {
    dm_shuffles shuffles;
    dm_shuffles_init(&shuffles, SIZE);
    totals played = {0, 0};
    uint64_t state = 0;
    for (uint32_t seed = 0; seed < games; seed++) {
        dm_board board = dm_board_opening(&shuffles, SIZE, seed, DM_STANDARD_FOURS),
                 afters[DM_DIRECTIONS];
        uint32_t legal, draw = 2;
        while ((legal = dm_board_moves(&shuffles, SIZE, &board, afters, NULL))) {
            board = afters[choose_move(legal, next_random(&state))];
            dm_board_spawn(&shuffles, SIZE, &board, dm_draw(seed, DM_STREAM_2048, draw++),
                           DM_STANDARD_FOURS);
            played.moves++;
        }
        played.games++;
    }
    return played;
}

/* The engine's own way to play many games: `step` is dm_batch_step, on ABREAST games. */
totals play_ours_abreast(uint32_t games, dm_batch *batch,
                         int (*step)(dm_batch *, const void *, void *, void *)) {
    totals played = {0, 0};
    uint64_t state = 0;
    const uint8_t *masks = batch->masks;
    int64_t actions[ABREAST];
    double rewards[ABREAST];
    uint8_t boards[ABREAST][SIZE * SIZE];
    while (played.games < games) {
        for (int game = 0; game < ABREAST; game++) {
            uint32_t flags;
            dm_copy(&flags, masks + DM_DIRECTIONS * game, sizeof flags);
            uint32_t legal = flags * 0x01020408u >> 24; /* a bit for each byte */
            actions[game] = choose_move(legal, next_random(&state));
            played.moves += legal != 0;
            played.games += legal == 0;
        }
        step(batch, actions, rewards, boards);
    }
    return played;
}

/* The peer's board has four bits a cell. */
typedef uint64_t (*peer_move)(int direction, uint64_t board);

/* The peer keeps its tables to itself, and a call into its library would slow it down. So they are
 * read out through its moves: what each changes in the first column, or in the first row. */
static uint64_t column_changes[2][1 << 16];
static uint16_t row_changes[2][1 << 16];

static inline uint64_t swap_bits(uint64_t bits, uint64_t lower, int distance) {
    uint64_t differing = (bits ^ bits >> distance) & lower;
    return bits ^ differing ^ differing << distance;
}

static inline uint64_t transposed(uint64_t board) {
    return swap_bits(swap_bits(board, 0x0000F0F00000F0F0u, 12), 0x00000000FF00FF00u, 24);
}

void set_up(peer_move move) {
    for (uint32_t legal = 1; legal < 1 << DM_DIRECTIONS; legal++)
        for (int lot = 0; lot < LOTS; lot++)
            choices[legal][lot] = (uint8_t)dm_nth_bit(legal, lot % dm_count_bits(legal));
    for (uint64_t row = 0; row < 1 << 16; row++)
        for (int way = 0; way < 2; way++) {
            column_changes[way][row] = move(way, transposed(row)) ^ transposed(row);
            row_changes[way][row] = (uint16_t)(move(2 + way, row) ^ row);
        }
}

static inline uint64_t peer_after(int direction, uint64_t board) {
    uint64_t after = board;
    DM_UNROLL
    for (int line = 0; line < SIZE; line++)
        after ^=
            direction < 2
                ? column_changes[direction][(uint16_t)(transposed(board) >> 16 * line)] << 4 * line
                : (uint64_t)row_changes[direction - 2][(uint16_t)(board >> 16 * line)] << 16 * line;
    return after;
}

/* With no branch: a product counts the empty cells up to each cell. One cell must be taken. */
static inline uint64_t peer_spawn(uint64_t board, uint64_t random) {
    const uint64_t ones = 0x1111111111111111u;
    uint64_t taken = board | board >> 2, empties = ~(taken | taken >> 1) & ones;
    uint64_t counts = empties * ones;
    uint64_t misses =
        counts ^ ones * (1 + (uint64_t)dm_pick((uint32_t)random, (int)(counts >> 60)));
    uint64_t hits = (misses - ones) & ~misses & ones << 3;
    return board | (hits & -hits) >> 3 << (dm_pick((uint32_t)(random >> 32), 10) == 0);
}

static inline uint64_t peer_opening(uint64_t *state) {
    uint64_t random = next_random(state), rank = 1 + (dm_pick((uint32_t)(random >> 32), 10) == 0);
    return peer_spawn(rank << 4 * (random % 16), next_random(state));
}

/* A move and its spawn, or else the next game. */
DM_INLINE uint64_t peer_turn(uint64_t board, uint64_t *state, totals *played) {
    uint64_t afters[DM_DIRECTIONS];
    uint32_t legal = 0;
    DM_UNROLL
    for (int direction = 0; direction < DM_DIRECTIONS; direction++) {
        afters[direction] = peer_after(direction, board);
        legal |= (uint32_t)(afters[direction] != board) << direction;
    }
    if (!legal) {
        played->games++;
        return peer_opening(state);
    }
    played->moves++;
    board = afters[choose_move(legal, next_random(state))];
    return peer_spawn(board, next_random(state));
}

totals play_peers(uint32_t games) {
    totals played = {0, 0};
    uint64_t state = 0, board = peer_opening(&state);
    while (played.games < games)
        board = peer_turn(board, &state, &played);
    return played;
}

totals play_peers_abreast(uint32_t games) {
    totals played = {0, 0};
    uint64_t state = 0, boards[ABREAST];
    for (int game = 0; game < ABREAST; game++)
        boards[game] = peer_opening(&state);
    while (played.games < games)
        for (int game = 0; game < ABREAST; game++)
            boards[game] = peer_turn(boards[game], &state, &played);
    return played;
}

#include "../csrc/paths/avx2_end.h"
