add_library(mazesolve border.c coords.c error.c grid.c moves.c)
add_subdirectory(util)
add_subdirectory(load)
add_subdirectory(solve)
add_subdirectory(grade)
add_subdirectory(image)
add_subdirectory(print)
add_library(mazesolve::mazesolve ALIAS mazesolve)
target_include_directories(mazesolve
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  PRIVATE .)

# It can be a shared library, or part of one. Either way only the header's functions are visible.
set_target_properties(mazesolve PROPERTIES
  POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})

# The command sees only the public header.
add_executable(mazesolve_command)
add_subdirectory(cli)
set_target_properties(mazesolve_command PROPERTIES OUTPUT_NAME mazesolve)
target_link_libraries(mazesolve_command PRIVATE mazesolve)
if(NOT MAZE_COMMAND)
  set_target_properties(mazesolve_command PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
# In a parent's build tree, the name mazesolve may already be this project's binary directory.
if(NOT is_top_level)
  set_target_properties(mazesolve_command PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()
# Without this, a 32-bit build cannot open a file over 2 GB.
target_compile_definitions(mazesolve_command PRIVATE _FILE_OFFSET_BITS=64)

# Microsoft's linker takes a manifest as it is. Others need it as a resource: number 1, of type 24.
if(MSVC)
  target_sources(mazesolve_command PRIVATE cli/windows.manifest)
elseif(WIN32)
  enable_language(RC)
  file(GENERATE OUTPUT manifest.rc
       CONTENT "1 24 \"${CMAKE_CURRENT_SOURCE_DIR}/cli/windows.manifest\"\n")
  target_sources(mazesolve_command PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/manifest.rc)
endif()

if(NOT MAZE_INSTALL)
  return()
endif()

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/mazesolve)

# The installed command finds a shared library under any prefix, after CMAKE_INSTALL_RPATH.
if(BUILD_SHARED_LIBS)
  file(RELATIVE_PATH lib_from_bin ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  set_property(TARGET mazesolve_command APPEND PROPERTY
    INSTALL_RPATH $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${lib_from_bin})
endif()

if(MAZE_COMMAND)
  install(TARGETS mazesolve_command)
endif()
install(TARGETS mazesolve EXPORT mazesolve INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES ../include/mazesolve.h TYPE INCLUDE)
install(FILES cli/mazesolve.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES cli/mazesolve-input.7 DESTINATION ${CMAKE_INSTALL_MANDIR}/man7)
install(FILES ../LICENSE TYPE DOC)

install(EXPORT mazesolve NAMESPACE mazesolve:: FILE mazesolveConfig.cmake
        DESTINATION ${package_dir})
write_basic_package_version_file(mazesolveConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/mazesolveConfigVersion.cmake DESTINATION ${package_dir})

# Its paths are relative, so that the file is right under any prefix and in the package.
file(RELATIVE_PATH include_from_lib ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(mazesolve.pc.in mazesolve.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/mazesolve.pc
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
