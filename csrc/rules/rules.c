#include "rules.h"

#include "../bytes.h"
#include "spawn.h"

enum { FIRST_SIZE = 12 };

static bool are_in_range(const dm_rules *rules) {
    bool is_2048 = rules->game == DM_2048;
    return rules->fours <= (is_2048 ? DM_PERCENT : 0) &&
           (rules->undos <= DM_MAX_UNDOS || rules->undos == DM_UNLIMITED_UNDOS) &&
           rules->discards <= (is_2048 ? 0 : DM_MAX_GIVEN_DISCARDS) &&
           rules->target_rank >= DM_MIN_TARGET_RANK && rules->target_rank <= DM_MAX_GIVEN_RANK &&
           rules->unused == 0;
}

dm_status dm_rules_read(dm_rules *copy, const dm_rules *given) {
    dm_status status = dm_read_sized(copy, sizeof *copy, FIRST_SIZE, given);
    if (status != DM_OK)
        return status;
    copy->size = sizeof *copy;
    if (!dm_board_exists(copy->game, copy->columns, copy->rows))
        return DM_ERROR_BOARD;
    return are_in_range(copy) ? DM_OK : DM_ERROR_RULES;
}

dm_status dm_rules_write(const dm_rules *rules, dm_rules *copy, size_t size) {
    if (!copy)
        return DM_ERROR_NULL;
    if (size < FIRST_SIZE || size > sizeof *rules)
        return DM_ERROR_ARGUMENT;
    dm_copy(copy, rules, size);
    copy->size = (uint32_t)size;
    return DM_OK;
}

dm_status dm_rules_init(dm_rules *rules, size_t size, int kind, int columns, int rows) {
    if (!dm_board_exists(kind, columns, rows))
        return DM_ERROR_BOARD;
    dm_rules standard = dm_standard_rules(kind, columns, rows);
    return dm_rules_write(&standard, rules, size);
}

dm_status dm_rules_for(dm_rules *rules, const dm_rules *given, const dm_position *position) {
    if (!given)
        return dm_rules_init(rules, sizeof *rules, position->game, position->columns,
                             position->rows);
    dm_status status = dm_rules_read(rules, given);
    return status == DM_OK && !dm_rules_fit(rules, position) ? DM_ERROR_BOARD : status;
}
