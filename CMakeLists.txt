cmake_minimum_required(VERSION 3.16)

# The version is defined in the header, so a change of the header must reconfigure.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS include/mazesolve.h)
file(STRINGS include/mazesolve.h version_line REGEX "define MAZE_VERSION")
string(REGEX MATCH "[0-9.]+" version "${version_line}")
project(mazesolve VERSION ${version} LANGUAGES C DESCRIPTION "A fast textbook maze solver")

# As part of another project, it leaves that project's settings alone.
string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" is_top_level)

option(MAZE_COMMAND "Build the command as well as the library" ${is_top_level})
option(MAZE_INSTALL "Install what is built" ${is_top_level})
option(MAZE_TESTS "Build the tests, which need cmocka" OFF)
option(MAZE_BENCH "Build the benchmark's tools" OFF)
option(MAZE_FUZZ "Build the libFuzzer target, which needs clang" OFF)
option(MAZE_STRICT "Turn on strict warnings, as errors" OFF)

if(is_top_level AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
# The empty expression keeps a multi-configuration generator from adding a subdirectory.
if(is_top_level)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}$<0:>")
endif()

if(MAZE_STRICT)
  add_compile_options(
    -Wall -Wextra -Wpedantic -Werror -Wconversion -Wsign-conversion -Wshadow -Wcast-qual
    -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wundef -Wvla -Wwrite-strings)
endif()

add_subdirectory(src)
if(MAZE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(MAZE_BENCH)
  add_subdirectory(tests/bench)
endif()
if(MAZE_FUZZ)
  add_subdirectory(tests/fuzz)
endif()

if(is_top_level)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_SOURCE_GENERATOR TGZ)
  set(CPACK_VERBATIM_VARIABLES ON)
  # The source package omits Git's data, the directories in .gitignore and this build directory.
  set(CPACK_SOURCE_IGNORE_FILES "/\\.git(/|$)")
  foreach(prefix "${PROJECT_SOURCE_DIR}/build" "${PROJECT_BINARY_DIR}/")
    string(REGEX REPLACE "[][+.*?^$()|]" "\\\\\\0" escaped_prefix "${prefix}")
    if(NOT prefix STREQUAL "${PROJECT_SOURCE_DIR}/")
      list(APPEND CPACK_SOURCE_IGNORE_FILES "^${escaped_prefix}")
    endif()
  endforeach()
  include(CPack)
endif()
