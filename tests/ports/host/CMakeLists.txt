# Someone else's project, which takes the library in with add_subdirectory and runs its tests.
cmake_minimum_required(VERSION 3.21)
project(host LANGUAGES C CXX)

add_compile_options(-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all)
add_link_options(-fsanitize=address,undefined)

enable_testing()
set(DROPMERGE_TESTS ON)
add_subdirectory(../../.. dropmerge)
