/* The rules of Drop Merge. Tiles are ranks here: 1 is a 2, 11 a 2048, and 0 no tile. */
#ifndef DM_RULES_DROP_H
#define DM_RULES_DROP_H

#include "draw.h"
#include "rules.h"

enum {
    DM_DROP_MIN_SIDE = DM_MIN_SIDE,
    DM_DROP_MAX_SIDE = DM_MAX_SIDE,
    DM_DROP_BONUS_RANK = 5,   /* from a 32 on, the deal has a bonus tile */
    DM_DROP_EARNING_RANK = 6, /* from a 64 on, each new biggest earns a Discard */
    DM_DROP_LAST_RANK = 40,   /* ends the game, so that every score is exact as a double */
};

#define DM_DEAL_MULTIPLIER 0x915F77F5u

/* A position, or an afterstate while `next` is 0. A move is a column, or `columns` to discard. */
typedef struct {
    /* A byte a tile, the top tile lowest, so that a chain is a run of shifts. */
    uint64_t stacks[DM_DROP_MAX_SIDE];
    uint8_t columns, rows, now, next, biggest, discards;
} dm_drop;

DM_INLINE int dm_stack_top(uint64_t stack) {
    return (int)(stack & 0xFF);
}

DM_INLINE int dm_stack_height(uint64_t stack) {
    return (dm_highest_bit(stack << 1 | 1) + 7) >> 3;
}

DM_INLINE bool dm_stack_has_room(uint64_t stack, int rows) {
    return stack >> (8 * (rows - 1)) == 0;
}

DM_INLINE bool dm_stack_takes(uint64_t stack, int rows, int rank) {
    return (int)dm_stack_has_room(stack, rows) | (dm_stack_top(stack) == rank);
}

/* The stack once a tile has landed on it and its chain has settled. */
DM_INLINE uint64_t dm_stack_land(uint64_t stack, int rank) {
    /* Most chains end within two merges, and how soon is too random for a branch to guess. */
    DM_UNROLL
    for (int i = 0; i < 2; i++) {
        int merges = dm_stack_top(stack) == rank;
        stack >>= 8 * merges;
        rank += merges;
    }
    for (; dm_stack_top(stack) == rank; rank++)
        stack >>= 8;
    return stack << 8 | (uint64_t)rank;
}

/* A bit for each legal move; none when the game is over. */
DM_INLINE uint32_t dm_drop_legal(const dm_drop *drop) {
    uint32_t legal = (uint32_t)(drop->discards > 0) << drop->columns;
    for (int column = 0; column < drop->columns; column++)
        legal |= (uint32_t)dm_stack_takes(drop->stacks[column], drop->rows, drop->now) << column;
    return drop->biggest < DM_DROP_LAST_RANK ? legal : 0;
}

/* One bit of dm_drop_legal, for less work. */
DM_INLINE bool dm_drop_accepts(const dm_drop *drop, int move) {
    bool fits = move == drop->columns ? drop->discards > 0
                                      : dm_stack_takes(drop->stacks[move], drop->rows, drop->now);
    return fits & (drop->biggest < DM_DROP_LAST_RANK);
}

/* A bit for each rank that, as Now, would leave a legal move. */
DM_INLINE uint64_t dm_playable_ranks(const dm_drop *drop) {
    uint64_t tops = 0;
    bool any = drop->discards > 0;
    for (int column = 0; column < drop->columns; column++) {
        tops |= (uint64_t)1 << dm_stack_top(drop->stacks[column]);
        any |= dm_stack_has_room(drop->stacks[column], drop->rows);
    }
    return drop->biggest >= DM_DROP_LAST_RANK ? 0 : any ? UINT64_MAX : tops;
}

/* Whether a drop that settles as this rank earns a Discard, given the biggest rank before it. */
DM_INLINE bool dm_earns_discard(int settled, int biggest) {
    return (settled > biggest) & (settled >= DM_DROP_EARNING_RANK);
}

/* Turns a position into the afterstate of a legal move, and returns the move's points. */
DM_INLINE uint64_t dm_drop_move(dm_drop *drop, int move) {
    int dropped = drop->now;
    drop->now = drop->next;
    drop->next = 0;
    if (move == drop->columns) {
        drop->discards--;
        return 0;
    }
    drop->stacks[move] = dm_stack_land(drop->stacks[move], dropped);
    int settled = dm_stack_top(drop->stacks[move]);
    drop->discards = (uint8_t)(drop->discards + dm_earns_discard(settled, drop->biggest));
    drop->biggest = (uint8_t)(settled > drop->biggest ? settled : drop->biggest);
    /* The chain makes each tile above the dropped one, up to the settled one. */
    return ((uint64_t)2 << settled) - ((uint64_t)2 << dropped);
}

/* The number of equal lots in a deal: two for each everyday tile and one for the bonus tile. */
DM_INLINE int dm_deal_lots(int biggest) {
    return biggest < DM_DROP_BONUS_RANK ? 4 : 2 * (biggest - 3) + 1;
}

DM_INLINE int dm_lot_rank(int lot) {
    return 1 + lot / 2;
}

DM_INLINE int dm_highest_deal(const dm_drop *drop) {
    return dm_lot_rank(dm_deal_lots(drop->biggest) - 1);
}

/* How many of the lots deal this rank, which is from 1 to the highest deal. */
DM_INLINE int dm_lots_of_rank(const dm_drop *drop, int rank) {
    return 2 * rank <= dm_deal_lots(drop->biggest) ? 2 : 1;
}

/* Each lot in turn may take over, so a wider range changes few of a number's deals. */
DM_INLINE int dm_dealt_rank(dm_words words, int biggest) {
    int lot = 0, lots = dm_deal_lots(biggest);
    for (int i = 1; i < lots; i++) {
        words.a = words.a * DM_DEAL_MULTIPLIER + words.b;
        lot = dm_pick(words.a, i + 1) == 0 ? i : lot;
    }
    return dm_lot_rank(lot);
}

DM_INLINE int dm_deal(uint32_t seed, uint32_t n, int biggest) {
    return dm_dealt_rank(dm_draw(seed, DM_STREAM_DROP, n), biggest);
}

DM_INLINE dm_drop dm_drop_opening(const dm_rules *rules, uint32_t seed) {
    return (dm_drop){
        .columns = rules->columns,
        .rows = rules->rows,
        .now = (uint8_t)dm_deal(seed, 0, 0),
        .next = (uint8_t)dm_deal(seed, 1, 0),
        .discards = rules->discards,
    };
}

/* `day` is YYYYMMDD as a decimal number. */
DM_INLINE uint32_t dm_drop_daily_seed(int columns, int rows, uint32_t day) {
    return dm_draw((uint32_t)(columns * 256 + rows), DM_STREAM_DAILY, day).a;
}

#endif
