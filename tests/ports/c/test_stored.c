/* A stored game comes back whole, in every later release; damaged bytes give a status. */
#include "check.h"

static dm_status restore(fixture with, const uint8_t *bytes, size_t length) {
    uint8_t *exact = malloc(length ? length : 1);
    memcpy(exact, bytes, length);
    dm_status status = dm_game_restore(with.twin, dm_game_size(), with.engine, exact, length);
    free(exact);
    return status;
}

static void check_same_past(dm_game *one, dm_game *other) {
    for (dm_status status = DM_OK; status == DM_OK;) {
        dm_turn a = {0}, b = {0};
        CHECK(look_alike(one, other));
        EXPECT(dm_game_last_turn(one, &a), dm_game_last_turn(other, &b));
        CHECK(a.move == b.move && a.points == b.points && a.new_tile.rank == b.new_tile.rank);
        status = dm_game_undo(one);
        EXPECT(status, dm_game_undo(other));
    }
    OK(dm_game_restart(one));
    OK(dm_game_restart(other));
    CHECK(look_alike(one, other));
}

static void a_game_comes_back_after_any_move(fixture with, board on, uint8_t *bytes) {
    dm_game *copy = malloc(dm_game_size());
    start(with, on, 482137);
    for (int step = 1; step < 200 && play_greedily(with, with.game); step++) {
        for (int undos = step % 37 ? 0 : step / 10; undos > 0; undos--)
            dm_game_undo(with.game);
        size_t length;
        OK(dm_game_store(with.game, bytes, dm_stored_size(), &length));
        OK(restore(with, bytes, length));
        check_same_past(memcpy(copy, with.game, dm_game_size()), with.twin);
    }
    free(copy);
}

static void damage_is_refused(fixture with, uint8_t *bytes, size_t length) {
    memcpy(with.twin, with.game, dm_game_size());
    for (size_t at = 0; at < length; at++) {
        EXPECT(at < 4 ? DM_ERROR_FOREIGN : DM_ERROR_DAMAGED, restore(with, bytes, at));
        bytes[at] ^= 0x10;
        EXPECT(fault_for_damage_at(at, bytes[at]), restore(with, bytes, length));
        bytes[at] ^= 0x10;
    }
    CHECK(!memcmp(with.twin, with.game, dm_game_size()));
}

/* With a right checksum, nonsense is either refused or a game that can be used. */
static void forgeries_are_safe(fixture with, uint8_t *bytes, size_t length) {
    const uint8_t values[] = {0, 1, 2, 8, 25, 30, 40, 255};
    int refused = 0;
    for (size_t at = 8; at < length - 4; at++) {
        uint8_t original = bytes[at];
        for (size_t i = 0; i < COUNT(values); i++) {
            bytes[at] = values[i];
            reseal(bytes, length);
            dm_status status = restore(with, bytes, length);
            CHECK(status == DM_OK || status == DM_ERROR_DAMAGED);
            refused += status != DM_OK;
            for (dm_turn turn; status == DM_OK; status = dm_game_undo(with.twin))
                dm_game_last_turn(with.twin, &turn);
            play_greedily(with, with.twin);
        }
        bytes[at] = original;
    }
    CHECK(refused > 0);
}

/* The samples are never written again: they stand for what users have stored. */
static void a_sample_restores(fixture with, const char *path, board on, const char *moves) {
    size_t length;
    uint8_t *bytes = read_file(path, &length);
    start(with, on, 482137);
    for (; *moves; moves++)
        OK(*moves == 'u' ? dm_game_undo(with.game) : dm_game_play(with.game, *moves - '0'));
    OK(restore(with, bytes, length));
    check_same_past(with.game, with.twin);
    free(bytes);
}

int main(void) {
    fixture with = set_up();
    uint8_t *bytes = malloc(dm_stored_size());
    for (size_t i = 0; i < COUNT(boards); i++) {
        size_t length;
        a_game_comes_back_after_any_move(with, boards[i], bytes);
        OK(dm_game_store(with.game, bytes, dm_stored_size(), &length));
        damage_is_refused(with, bytes, length);
        forgeries_are_safe(with, bytes, length);
    }
    a_sample_restores(with, "tests/ports/c/samples/2048-v1.dmgm", (board){DM_2048, 4, 4},
                      "0110111001010111000010110101003113333330u0010111101010010010101100010u");
    a_sample_restores(with, "tests/ports/c/samples/drop-v1.dmgm", (board){DM_DROP_MERGE, 4, 6},
                      "0010080200000331213000010122231123211000u0023131123230213002110112122u");
    free(bytes);
    tear_down(with);
}
