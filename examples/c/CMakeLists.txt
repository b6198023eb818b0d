cmake_minimum_required(VERSION 3.21)
project(autoplay LANGUAGES C)

find_package(dropmerge 0.1 REQUIRED)

add_executable(autoplay autoplay.c)
target_link_libraries(autoplay PRIVATE dropmerge::dropmerge)

add_executable(autoplay_shared autoplay.c)
target_link_libraries(autoplay_shared PRIVATE dropmerge::shared)
