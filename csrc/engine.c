#include "engine.h"

size_t dm_engine_size(void) {
    return sizeof(dm_engine);
}

dm_status dm_engine_init(dm_engine *engine, size_t size, uint32_t flags) {
    dm_status status = dm_check_memory(engine, size, sizeof *engine);
    if (status != DM_OK)
        return status;
    if (flags & ~(uint32_t)DM_PORTABLE)
        return DM_ERROR_ARGUMENT;
    dm_choose_path(engine, flags & DM_PORTABLE);
    for (int board = DM_MIN_SIZE; board <= DM_MAX_SIZE; board++)
        dm_shuffles_init(&engine->shuffles[board - DM_MIN_SIZE], board);
    engine->tag = DM_TAG_ENGINE;
    return DM_OK;
}

dm_state dm_state_opening(const dm_engine *engine, const dm_rules *rules, uint32_t seed) {
    dm_state state = {.drop = {.columns = 0}};
    dm_code_for(engine, rules)->open(engine, rules, seed, &state);
    return state;
}

const char *dm_status_text(dm_status status) {
    static const char *const texts[] = {
        [DM_OK] = "done",
        [DM_REFUSED] = "the position refuses this",
        [DM_ERROR_NULL] = "a pointer is null, or its object was never set up",
        [DM_ERROR_MEMORY] = "the memory is too small, or not aligned to 8 bytes",
        [DM_ERROR_BOARD] = "there is no such game or size of board",
        [DM_ERROR_POSITION] = "the position or its score is beyond the limits",
        [DM_ERROR_MOVE] = "this board has no such move",
        [DM_ERROR_TILE] = "the tile has a wrong rank, or its cell is not empty",
        [DM_ERROR_ARGUMENT] = "a date, flag, limit or size is out of range",
        [DM_ERROR_FOREIGN] = "the bytes are in another format",
        [DM_ERROR_VERSION] = "the bytes come from a later release of dropmerge",
        [DM_ERROR_DAMAGED] = "the bytes are cut short or altered",
        [DM_ERROR_EVALUATOR] = "the evaluator was trained for another board, or other odds",
        [DM_ERROR_RULES] = "a house rule is out of range",
        [DM_ERROR_TARGET] = "the target is no tile from 4 to 2^30, or already stands",
        [DM_ERROR_NO_CHANCES] =
            "the evaluator knows no chances; dropmerge train makes one that does",
        [DM_ERROR_FUNCTION] = "the evaluator's function failed, or gave a value out of range",
    };
    return (size_t)status < sizeof texts / sizeof *texts ? texts[status] : "unknown status";
}
