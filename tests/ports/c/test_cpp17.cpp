// The header compiles on its own as C++17, and its names link.
#include <dropmerge.h>

#include <cstdlib>
#include <memory>

template <typename Object> static auto allocate(size_t size) {
    return std::unique_ptr<Object, void (*)(void *)>(static_cast<Object *>(std::malloc(size)),
                                                     std::free);
}

int main() {
    auto engine = allocate<dm_engine>(dm_engine_size());
    auto game = allocate<dm_game>(dm_game_size());
    auto search = allocate<dm_search>(dm_search_size());
    dm_hint_options options{};
    options.should_stop = [](void *) { return true; };
    dm_view view{};
    dm_hint hint{};
    return dm_engine_init(engine.get(), dm_engine_size(), DM_PORTABLE) ||
           dm_search_init(search.get(), dm_search_size(), engine.get()) ||
           dm_game_start(game.get(), dm_game_size(), engine.get(), DM_DROP_MERGE, 4, 6, 7) ||
           dm_game_view(game.get(), &view) ||
           dm_search_hint(search.get(), &view.position, &options, &hint) ||
           dm_game_play(game.get(), hint.move) || hint.depth != 1;
}
