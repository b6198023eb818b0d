/* Positions and afterstates for Python. */
#include "../engine.h"
#include "binding.h"

_Static_assert((int)DM_PY_MAX_OUTCOMES >= (int)DM_MAX_OUTCOMES, "callers lend room for them all");

static bool read_state(dm_state *state, const char *position) {
    return dm_state_read(state, (const dm_position *)position) == DM_OK;
}

bool dm_py_position_read(const dm_py_variant *variant, const char *bytes, char *position) {
    const dm_position *given = (const dm_position *)bytes;
    const dm_rules *rules = &variant->rules;
    dm_state state;
    if (given->game != rules->game || given->columns != rules->columns ||
        given->rows != rules->rows || !read_state(&state, bytes))
        return false;
    dm_state_write(rules, &state, (dm_position *)position);
    return true;
}

uint32_t dm_py_position_legal(const dm_py_variant *variant, const char *position) {
    const dm_rules *rules = &variant->rules;
    dm_state state;
    if (!read_state(&state, position))
        return 0;
    return dm_public_moves(rules, dm_state_legal(variant->engine, rules, &state));
}

int64_t dm_py_position_move(const dm_py_variant *variant, const char *position, int move,
                            char *after) {
    const dm_rules *rules = &variant->rules;
    dm_state state;
    uint64_t points;
    if ((move = dm_private_move(rules, move)) < 0)
        return -DM_ERROR_MOVE;
    if (!read_state(&state, position) ||
        !dm_state_move(variant->engine, rules, &state, move, &points))
        return -DM_REFUSED;
    dm_state_write(rules, &state, (dm_position *)after);
    return (int64_t)points;
}

int dm_py_position_outcomes(const dm_py_variant *variant, const char *after, char *positions,
                            double *odds) {
    const dm_rules *rules = &variant->rules;
    dm_state state;
    dm_outcome outcomes[DM_MAX_OUTCOMES];
    int count = read_state(&state, after) ? dm_state_outcomes(rules, &state, outcomes) : 0;
    int lots = 0;
    for (int i = 0; i < count; i++)
        lots += outcomes[i].lots;
    for (int i = 0; i < count; i++) {
        dm_state outcome = state;
        dm_state_follow(rules, &outcome, outcomes[i]);
        dm_state_write(rules, &outcome, (dm_position *)positions + i);
        odds[i] = (double)outcomes[i].lots / lots;
    }
    return count;
}
