# The C library's tests. They use the public header alone.
enable_language(CXX)

foreach(source advice.c arguments.c evaluator.c function.c house_rules.c play.c stored.c cpp17.cpp)
    cmake_path(GET source STEM name)
    add_executable(test_${name} test_${source})
    target_link_libraries(test_${name} PRIVATE dropmerge::dropmerge)
    set_target_properties(test_${name} PROPERTIES
        C_STANDARD 11 C_EXTENSIONS OFF CXX_STANDARD 17 CXX_EXTENSIONS OFF)
    if(NOT MSVC)
        target_compile_options(test_${name} PRIVATE -Wall -Wextra -Wpedantic -Wconversion -Werror)
    endif()
    add_test(NAME ${name} COMMAND test_${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()
