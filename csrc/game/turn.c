/* The events of the last move, read off the positions before and after it. */
#include "../bytes.h"
#include "game.h"

#define FIRST_REPORT_SIZE (offsetof(dm_turn_report, earned_discard) + sizeof(bool))

static dm_cell cell_at(int row, int column) {
    return (dm_cell){(int8_t)row, (int8_t)column};
}

static dm_cell grid_cell(const dm_rules *rules, int cell) {
    return cell_at(cell / rules->columns, cell % rules->columns);
}

static void describe_line(dm_turn_report *turn, const dm_rules *rules, int line,
                          const dm_grid *before, const dm_grid *after) {
    int step = 0, length = turn->move & 1 ? rules->columns : rules->rows;
    bool half_merged = false;
    for (int source_step = 0; source_step < length; source_step++) {
        int source = dm_line_cell(rules->columns, rules->rows, turn->move, line, source_step);
        if (!before->cells[source])
            continue;
        int target = dm_line_cell(rules->columns, rules->rows, turn->move, line, step);
        if (source != target)
            turn->slides[turn->slide_count++] = (dm_slide){
                grid_cell(rules, source), grid_cell(rules, target), before->cells[source]};
        if (half_merged)
            turn->merges[turn->merge_count++] =
                (dm_tile){grid_cell(rules, target), after->cells[target]};
        half_merged = !half_merged && after->cells[target] != before->cells[source];
        step += !half_merged;
    }
}

static void describe_2048(dm_turn_report *turn, const dm_game *game, const dm_state *before) {
    const dm_rules *rules = &game->rules;
    const dm_grid *now = &game->now.state.grid;
    dm_state after = *before;
    dm_state_move(game->engine, rules, &after, turn->move, &turn->points);
    for (int line = 0; line < (turn->move & 1 ? rules->rows : rules->columns); line++)
        describe_line(turn, rules, line, &before->grid, &after.grid);
    for (int cell = 0; cell < rules->columns * rules->rows; cell++)
        if (now->cells[cell] != after.grid.cells[cell])
            turn->new_tile = (dm_tile){grid_cell(rules, cell), now->cells[cell]};
}

static void describe_drop(dm_turn_report *turn, const dm_drop *before, const dm_drop *now) {
    int column = turn->move;
    turn->new_tile = (dm_tile){cell_at(-1, -1), now->next};
    turn->earned_discard = now->discards > before->discards;
    if (column == DM_DISCARD)
        return;
    int row = before->rows - 1 - dm_stack_height(before->stacks[column]);
    turn->slides[turn->slide_count++] =
        (dm_slide){cell_at(-1, column), cell_at(row, column), before->now};
    for (int rank = before->now + 1; rank <= dm_stack_top(now->stacks[column]); rank++)
        turn->merges[turn->merge_count++] = (dm_tile){cell_at(++row, column), (uint8_t)rank};
}

static bool ends_with_move(const dm_game *game) {
    return dm_step_count(&game->now) > 0 && dm_game_last_record(game).move != DM_EDIT;
}

/* Into arrays that are known to be long enough. */
static dm_turn_report describe(const dm_game *game, dm_slide *slides, dm_tile *merges) {
    dm_moment before = dm_game_moment(game, dm_step_count(&game->now) - 1);
    dm_turn_report turn = {
        .slides = slides,
        .merges = merges,
        .points = game->now.score - before.score,
        .move = dm_public_move(&game->rules, dm_game_last_record(game).move),
    };
    if (game->rules.game == DM_DROP_MERGE)
        describe_drop(&turn, &before.state.drop, &game->now.state.drop);
    else
        describe_2048(&turn, game, &before.state);
    return turn;
}

dm_status dm_game_last_turn(const dm_game *game, dm_turn *turn) {
    const int longest_side = 5; /* that the arrays of a dm_turn were made for */
    if (!dm_game_ready(game) || !turn)
        return DM_ERROR_NULL;
    const dm_rules *rules = &game->rules;
    if (rules->game == DM_2048 && (rules->columns > longest_side || rules->rows > longest_side))
        return DM_ERROR_MEMORY;
    if (!ends_with_move(game))
        return DM_REFUSED;
    *turn = (dm_turn){.points = 0};
    dm_turn_report found = describe(game, turn->slides, turn->merges);
    turn->points = found.points;
    turn->move = found.move;
    turn->slide_count = found.slide_count;
    turn->merge_count = found.merge_count;
    turn->new_tile = found.new_tile;
    turn->earned_discard = found.earned_discard;
    return DM_OK;
}

dm_status dm_game_describe_turn(const dm_game *game, dm_turn_report *report) {
    dm_turn_report asked;
    dm_status status = dm_read_sized(&asked, sizeof asked, FIRST_REPORT_SIZE, report);
    if (status != DM_OK)
        return status;
    if (!dm_game_ready(game) || !asked.slides || !asked.merges)
        return DM_ERROR_NULL;
    if (!ends_with_move(game))
        return DM_REFUSED;
    dm_slide slides[DM_MAX_SLIDES];
    dm_tile merges[DM_MAX_MERGES];
    dm_turn_report found = describe(game, slides, merges);
    if (found.slide_count > asked.slide_capacity || found.merge_count > asked.merge_capacity)
        return DM_ERROR_MEMORY;
    dm_copy(asked.slides, slides, (size_t)found.slide_count * sizeof *slides);
    dm_copy(asked.merges, merges, (size_t)found.merge_count * sizeof *merges);
    const size_t first_answer = offsetof(dm_turn_report, points);
    dm_copy((char *)report + first_answer, (char *)&found + first_answer,
            asked.size - first_answer);
    return DM_OK;
}
