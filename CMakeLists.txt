# The C library on its own, with no Python. docs/embedding.md says how to use it.
#
#   dropmerge::dropmerge  the static library
#   dropmerge::shared     the shared library
cmake_minimum_required(VERSION 3.21)

file(READ csrc/include/dropmerge.h header)
string(REGEX MATCH "MAJOR ([0-9]+)[^0-9]+MINOR ([0-9]+)[^0-9]+PATCH ([0-9]+)" _ "${header}")
project(dropmerge VERSION ${CMAKE_MATCH_1}.${CMAKE_MATCH_2}.${CMAKE_MATCH_3} LANGUAGES C)

option(DROPMERGE_INSTALL "Install dropmerge's libraries and header" ${PROJECT_IS_TOP_LEVEL})
option(DROPMERGE_TESTS "Build dropmerge's C tests, for ctest" OFF)

include(GNUInstallDirs)

# The other folders of csrc serve the Python package.
file(GLOB sources CONFIGURE_DEPENDS
    csrc/*.c csrc/evaluate/*.c csrc/game/*.c csrc/paths/*.c csrc/rules/*.c csrc/search/*.c)

function(dropmerge_library target type name)
    add_library(${target} ${type} ${sources})
    add_library(dropmerge::${name} ALIAS ${target})
    target_include_directories(${target} INTERFACE
        $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/csrc/include>
        $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    set_target_properties(${target} PROPERTIES
        EXPORT_NAME ${name}
        C_STANDARD 11
        C_STANDARD_REQUIRED ON
        C_EXTENSIONS OFF
        C_VISIBILITY_PRESET hidden
        POSITION_INDEPENDENT_CODE ON)
    # Whatever flags the host has, arithmetic must round as it does elsewhere, or hints would differ.
    # With no build type CMake would not optimise, and hints would be many times slower.
    if(MSVC)
        target_compile_options(${target} PRIVATE /fp:strict)
    else()
        target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off $<$<CONFIG:>:-O3>)
    endif()
    # Inside another project, only the library that it links is built.
    if(NOT PROJECT_IS_TOP_LEVEL AND NOT DROPMERGE_INSTALL)
        set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
endfunction()

dropmerge_library(dropmerge STATIC dropmerge)
dropmerge_library(dropmerge_shared SHARED shared)
target_compile_definitions(dropmerge_shared PRIVATE DM_EXPORT)
# Windows would give the import library the static one's name.
set_target_properties(dropmerge_shared PROPERTIES
    OUTPUT_NAME dropmerge
    ARCHIVE_OUTPUT_NAME dropmerge_shared
    VERSION ${PROJECT_VERSION}
    SOVERSION 0)

if(DROPMERGE_INSTALL)
    include(CMakePackageConfigHelpers)
    set(package ${CMAKE_INSTALL_LIBDIR}/cmake/dropmerge)
    write_basic_package_version_file(dropmergeConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
    install(TARGETS dropmerge dropmerge_shared EXPORT dropmerge)
    install(EXPORT dropmerge NAMESPACE dropmerge:: FILE dropmergeConfig.cmake DESTINATION ${package})
    install(FILES ${PROJECT_BINARY_DIR}/dropmergeConfigVersion.cmake DESTINATION ${package})
    install(FILES csrc/include/dropmerge.h TYPE INCLUDE)

    # The pkg-config file finds the rest from its own folder, so `--install --prefix` works.
    file(RELATIVE_PATH headers_from_libraries
        ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
    file(CONFIGURE OUTPUT dropmerge.pc @ONLY CONTENT [[
libdir=${pcfiledir}/..
includedir=${libdir}/@headers_from_libraries@

Name: dropmerge
Description: 2048 and Drop Merge, with numbered games and a strong hint
Version: @PROJECT_VERSION@
Cflags: -I${includedir}
Libs: -L${libdir} -ldropmerge
]])
    install(FILES ${PROJECT_BINARY_DIR}/dropmerge.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

    install(DIRECTORY dropmerge/evaluators OPTIONAL
        DESTINATION ${CMAKE_INSTALL_DATADIR}/dropmerge FILES_MATCHING PATTERN "*.dmev")
endif()

if(DROPMERGE_TESTS)
    enable_testing()
    add_subdirectory(tests/ports/c)
endif()
