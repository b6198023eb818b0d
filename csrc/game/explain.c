/* What a move does, in the players' own words. Each clause is a fact that the rules give, and none
 * is an evaluator's opinion, so a sentence is never false. */
#include "../engine.h"
#include "sentence.h"

/* Below this rank nobody minds where a tile of 2048 is, or what it stands beside. */
enum { NOTABLE_RANK = 4 };

typedef struct {
    const dm_engine *engine;
    dm_rules rules;
    dm_state before, after;
    int move;
} played_move;

static void say(dm_sentence *sentence, const char *words) {
    dm_say(sentence, words, 0, 0);
}

/* ---- Both games ---- */

static void say_if_won(dm_sentence *sentence, const played_move *played) {
    int target = played->rules.target_rank;
    if (dm_state_max_rank(&played->rules, &played->before) < target &&
        dm_state_max_rank(&played->rules, &played->after) >= target)
        say(sentence, "wins the game");
}

/* What the next tile can leave the player. */
static void say_danger(dm_sentence *sentence, const played_move *played) {
    dm_outcome outcomes[DM_MAX_OUTCOMES];
    int count = dm_state_outcomes(&played->rules, &played->after, outcomes), fatal = 0, forced = 0;
    for (int i = 0; i < count; i++) {
        dm_state position = played->after;
        dm_state_follow(&played->rules, &position, outcomes[i]);
        int moves = dm_count_bits(dm_state_legal(played->engine, &played->rules, &position));
        fatal += moves == 0;
        forced += moves == 1;
    }
    if (fatal)
        say(sentence, fatal == count ? "ends the game" : "may end the game at the next tile");
    else if (forced)
        say(sentence, forced == count ? "leaves one move" : "may leave one move");
}

/* ---- Drop Merge ---- */

/* Whether each tile is smaller than the one beneath it. */
static bool is_staircase(uint64_t stack) {
    for (; stack >> 8; stack >>= 8)
        if (dm_stack_top(stack) >= dm_stack_top(stack >> 8))
            return false;
    return true;
}

static void say_discard(dm_sentence *sentence, const dm_drop *before) {
    dm_say(sentence, before->discards == 1 ? "spends the last Discard on the #" : "discards the #",
           before->now, 0);
}

static void say_landing(dm_sentence *sentence, int dropped, uint64_t before, uint64_t after) {
    int beneath = dm_stack_top(before), settled = dm_stack_top(after);
    if (settled > dropped + 1)
        dm_say(sentence, "fires a chain of % into @", settled - dropped, settled);
    else if (settled > dropped)
        dm_say(sentence, "merges two #s into @", dropped, settled);
    else if (!before)
        dm_say(sentence, "starts an empty column with the #", dropped, 0);
    else if (beneath < dropped)
        dm_say(sentence, "buries the # under the #", beneath, dropped);
    else if (is_staircase(after))
        dm_say(sentence, "keeps the staircase with the # on the #", dropped, beneath);
    else
        dm_say(sentence, "rests the # on the #", dropped, beneath);
}

static void explain_drop(dm_sentence *sentence, const played_move *played) {
    const dm_drop *before = &played->before.drop, *after = &played->after.drop;
    if (played->move == before->columns) {
        say_discard(sentence, before);
        say_danger(sentence, played);
        return;
    }
    uint64_t stack = after->stacks[played->move];
    say_landing(sentence, before->now, before->stacks[played->move], stack);
    say_if_won(sentence, played);
    say_danger(sentence, played);
    if (after->discards > before->discards)
        say(sentence, "earns a Discard");
    if (dm_stack_top(stack) == after->now && dm_drop_accepts(after, played->move))
        dm_say(sentence, "sets up a merge for the next #", after->now, 0);
    if (dm_stack_has_room(before->stacks[played->move], before->rows) &&
        !dm_stack_has_room(stack, after->rows))
        say(sentence, "fills the column");
}

/* ---- 2048 ---- */

static int count_of(const dm_grid *grid, int rank) {
    int count = 0;
    for (int cell = 0; cell < DM_GRID_CELLS; cell++)
        count += grid->cells[cell] == rank;
    return count;
}

/* The count of each rank falls by two for each of its merges, and rises by those of the one below.
 */
static void say_merges(dm_sentence *sentence, const dm_grid *before, const dm_grid *after) {
    int merges = 0, largest = 0;
    for (int rank = 1, made = 0; rank <= DM_GRID_LAST_RANK; rank++) {
        made = (count_of(before, rank) + made - count_of(after, rank)) / 2;
        merges += made;
        largest = made ? rank + 1 : largest;
    }
    if (merges > 1)
        dm_say(sentence, "makes % merges (up to @)", merges, largest);
    else if (merges)
        dm_say(sentence, "merges two #s into @", largest - 1, largest);
    else
        say(sentence, "merges nothing");
}

/* The corner that holds this rank, or -1. */
static int corner_of(const dm_rules *rules, const dm_grid *grid, int rank) {
    int cells = rules->columns * rules->rows;
    const int corners[] = {0, rules->columns - 1, cells - rules->columns, cells - 1};
    for (int i = 0; i < 4; i++)
        if (grid->cells[corners[i]] == rank)
            return corners[i];
    return -1;
}

/* Only of a largest tile that has no twin, as "the 512" must name one tile. */
static void say_corner(dm_sentence *sentence, const played_move *played) {
    const dm_grid *before = &played->before.grid, *after = &played->after.grid;
    int rank = dm_state_max_rank(&played->rules, &played->before);
    if (rank < NOTABLE_RANK || count_of(before, rank) > 1 || count_of(after, rank) > 1)
        return;
    int from = corner_of(&played->rules, before, rank), to = corner_of(&played->rules, after, rank);
    if (from >= 0 && to < 0)
        dm_say(sentence, "pulls the # out of its corner", rank, 0);
    else if (from >= 0)
        dm_say(sentence,
               from == to ? "keeps the # in its corner" : "slides the # to another corner", rank,
               0);
    else if (to >= 0)
        dm_say(sentence, "brings the # into a corner", rank, 0);
}

/* A bit for each rank of which two tiles are neighbours. */
static uint64_t paired_ranks(const dm_rules *rules, const dm_grid *grid) {
    uint64_t ranks = 0;
    for (int cell = 0, cells = rules->columns * rules->rows; cell < cells; cell++) {
        int rank = grid->cells[cell], below = cell + rules->columns;
        bool across = (cell + 1) % rules->columns && grid->cells[cell + 1] == rank;
        ranks |= (uint64_t)(across || (below < cells && grid->cells[below] == rank)) << rank;
    }
    return ranks;
}

static void explain_2048(dm_sentence *sentence, const played_move *played) {
    const dm_grid *before = &played->before.grid, *after = &played->after.grid;
    say_merges(sentence, before, after);
    say_if_won(sentence, played);
    say_danger(sentence, played);
    say_corner(sentence, played);
    uint64_t new_pairs =
        paired_ranks(&played->rules, after) & ~paired_ranks(&played->rules, before);
    if (new_pairs >> NOTABLE_RANK)
        dm_say(sentence, "lines up two #s", dm_highest_bit(new_pairs), 0);
}

dm_status dm_explain(const dm_engine *engine, const dm_rules *rules, const dm_position *position,
                     int move, char *text, size_t capacity) {
    if (!dm_engine_ready(engine) || !position || !text)
        return DM_ERROR_NULL;
    played_move played = {.engine = engine};
    dm_status status = dm_rules_for(&played.rules, rules, position);
    if (status == DM_OK)
        status = dm_state_read(&played.before, position);
    if (status != DM_OK)
        return status;
    if (position->game == DM_DROP_MERGE && !position->next)
        return DM_ERROR_POSITION;
    if ((played.move = dm_private_move(&played.rules, move)) < 0)
        return DM_ERROR_MOVE;
    uint64_t points;
    played.after = played.before;
    if (!dm_state_move(engine, &played.rules, &played.after, played.move, &points))
        return DM_REFUSED;

    dm_sentence sentence = {.count = 0};
    if (position->game == DM_DROP_MERGE)
        explain_drop(&sentence, &played);
    else
        explain_2048(&sentence, &played);
    if (dm_count_bits(dm_state_legal(engine, &played.rules, &played.before)) == 1)
        say(&sentence, "is the only move");
    if (dm_write_sentence(&sentence, text, 0) > capacity)
        return DM_ERROR_MEMORY;
    dm_write_sentence(&sentence, text, capacity);
    return DM_OK;
}
