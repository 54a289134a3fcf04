find_path(CMOCKA_INCLUDE_DIR cmocka.h)
find_library(CMOCKA_LIBRARY cmocka)
if(NOT CMOCKA_INCLUDE_DIR OR NOT CMOCKA_LIBRARY)
  message(FATAL_ERROR "The tests need cmocka. Run tests/run, or install libcmocka-dev (Debian), "
                      "libcmocka-devel (Fedora) or cmocka (Homebrew, Arch, MSYS2).")
endif()

# The suites use a second build of the sources, whose allocations, reads and writes can be made to
# fail. They call the command as a function, so that build has no main().
get_target_property(library_sources mazesolve SOURCES)
get_target_property(command_sources mazesolve_command SOURCES)
set(all_sources ${library_sources} ${command_sources})
list(FILTER all_sources INCLUDE REGEX "\\.c$")
list(TRANSFORM all_sources PREPEND ${PROJECT_SOURCE_DIR}/src/ REGEX "^[a-z_]+\\.c$")
set(instrumented_sources ${all_sources})
list(FILTER instrumented_sources EXCLUDE REGEX "cli/(main|platform)\\.c$")
add_library(mazesolve_instrumented OBJECT ${instrumented_sources})
target_include_directories(mazesolve_instrumented PUBLIC ../include ../src)
target_compile_definitions(mazesolve_instrumented PRIVATE INJECT_FAULTS)
target_compile_options(mazesolve_instrumented PRIVATE -include ${CMAKE_CURRENT_SOURCE_DIR}/support/fault_injection.h)

add_library(support STATIC
  support/test_maze.c support/reference.c support/fault_injection.c support/formats.c support/harness.c
  support/runner.c support/sample.c)
target_include_directories(support PUBLIC support ${CMOCKA_INCLUDE_DIR})
target_link_libraries(support PUBLIC mazesolve_instrumented ${CMOCKA_LIBRARY})

# Each test has a working directory of its own for the files that it writes.
function(add_test_in_directory name)
  set(working_directory ${CMAKE_CURRENT_BINARY_DIR}/${name})
  file(MAKE_DIRECTORY ${working_directory})
  add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY ${working_directory})
endfunction()

# add_suites(SUITE...): DIRECTORY/test_SUITE.c runs as DIRECTORY.SUITE, so "ctest -R load" selects
# the suites of one directory.
function(add_suites)
  get_filename_component(directory ${CMAKE_CURRENT_SOURCE_DIR} NAME)
  foreach(suite ${ARGN})
    set(target test_${directory}_${suite})
    add_executable(${target} test_${suite}.c)
    target_link_libraries(${target} PRIVATE support)
    add_test_in_directory(${directory}.${suite} ${target})
  endforeach()
endfunction()

add_subdirectory(load)
add_subdirectory(solve)
add_subdirectory(grade)
add_subdirectory(image)
add_subdirectory(print)
add_subdirectory(cli)
add_subdirectory(library)

# An optimizer turns the recursions into loops, so their bounds are tested without one.
add_executable(unoptimized ${all_sources})
target_include_directories(unoptimized PRIVATE ../include ../src)
target_compile_options(unoptimized PRIVATE -O0)

# These drive the real program, as built and as installed.
set(scripts ${CMAKE_CURRENT_SOURCE_DIR})
add_test_in_directory(cli.process sh ${scripts}/cli/process.sh $<TARGET_FILE:mazesolve_command>
                   $<TARGET_FILE:unoptimized>)
add_test_in_directory(library.install sh ${scripts}/library/install.sh ${PROJECT_BINARY_DIR}
                   ${PROJECT_SOURCE_DIR} $<CONFIG>)
add_test_in_directory(docs sh ${scripts}/docs.sh ${PROJECT_SOURCE_DIR})
set_tests_properties(cli.process library.install docs PROPERTIES LABELS shell)
