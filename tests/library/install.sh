#!/bin/sh
# install.sh BUILD SOURCE CONFIGURATION: the package holds everything and works wherever it is
# unpacked, and the source can be part of another project.
set -eux
rm -rf package source user parent shared
cpack --config "$1/CPackConfig.cmake" -C "$3" -G TGZ -B package
tar -xzf package/mazesolve-*.tar.gz -C package
prefix=$(dirname "$PWD"/package/mazesolve-*/bin)

test -s "$prefix/share/man/man1/mazesolve.1"
test -s "$prefix/share/man/man7/mazesolve-input.7"
test "$(echo S0E | "$prefix/bin/mazesolve" -f moves)" = RR
test "mazesolve $(pkg-config --modversion "$prefix"/lib*/pkgconfig/mazesolve.pc)" = \
    "$("$prefix/bin/mazesolve" --version)"

# The source package has no build tree, and a new version in the header reconfigures a build.
cpack --config "$1/CPackSourceConfig.cmake" -B source
tar -xzf source/mazesolve-*.tar.gz -C source
source_directory=$(dirname source/mazesolve-*/src)
test -z "$(find "$source_directory" -name CMakeCache.txt -o -name .git)"
cmake -S "$source_directory" -B source/build -DCMAKE_BUILD_TYPE=None
sleep 1
sed 's/define MAZE_VERSION.*/define MAZE_VERSION "99.0.0"/' "$2/include/mazesolve.h" \
    >"$source_directory/include/mazesolve.h"
cmake --build source/build --target mazesolve --parallel 2 >/dev/null
test "$(pkg-config --modversion source/build/src/mazesolve.pc)" = 99.0.0

mkdir user
cat >user/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.16)
project(user C)
find_package(mazesolve 4.0 QUIET)
if(mazesolve_FOUND)
  message(FATAL_ERROR "another major version was accepted")
endif()
unset(mazesolve_DIR CACHE)
find_package(mazesolve 5.0 REQUIRED)
add_executable(user user.c)
target_link_libraries(user mazesolve::mazesolve)
add_custom_target(run ALL COMMAND user)
END
cat >user/user.c <<'END'
#include <mazesolve.h>
int main(void)
{
    MazeFormat format;
    return !maze_format_find("svg", &format) || format != MAZE_FORMAT_SVG;
}
END
cmake -S user -B user/build -DCMAKE_PREFIX_PATH="$prefix"
cmake --build user/build

mkdir parent
cat >parent/CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.16)
project(parent C)
add_custom_target(command)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY \${CMAKE_BINARY_DIR})
add_subdirectory("$2" mazesolve)
if(CMAKE_BUILD_TYPE)
  message(FATAL_ERROR "the build type was set")
endif()
add_library(shared SHARED shared.c)
target_link_libraries(shared PRIVATE mazesolve::mazesolve)
END
cat >parent/shared.c <<'END'
#include <mazesolve.h>
#ifdef NDEBUG
#error "NDEBUG was set"
#endif
MazeStatus load(Maze **maze, MazeError *error)
{
    return maze_load(stdin, NULL, maze, error);
}
END
cmake -S parent -B parent/build
cmake --build parent/build --parallel 2
test -z "$(find parent/build -type f -name mazesolve)"
cmake -S parent -B parent/build -DMAZE_COMMAND=ON
cmake --build parent/build --parallel 2
test "$(echo S0E | "$(find parent/build -type f -name mazesolve)" -f moves)" = RR
test ! -e parent/build/CPackConfig.cmake

# As a shared library, it has a version in its name and shows only what the header declares.
[ "$(uname)" = Linux ] || exit 0
cmake -S "$2" -B shared/build -DBUILD_SHARED_LIBS=ON -DCMAKE_BUILD_TYPE=None \
    -DCMAKE_INSTALL_PREFIX="$PWD/shared" -DCMAKE_INSTALL_LIBDIR=lib -DCMAKE_INSTALL_RPATH=/opt/extra
cmake --build shared/build --parallel 2 --target install
test "$(echo S0E | shared/bin/mazesolve -f moves)" = RR
readelf -d shared/bin/mazesolve | grep -F '/opt/extra:$ORIGIN'
major=$(shared/bin/mazesolve --version | sed 's/.* //; s/\..*//')
list_exports() { nm -D --defined-only "$1" | grep -o 'maze_.*' | sort; }
grep '^MAZE_API' "$2/include/mazesolve.h" | grep -o 'maze_[a-z_]*' | sort >declared
list_exports "shared/lib/libmazesolve.so.$major" | diff - declared
test -z "$(list_exports parent/build/libshared.so | comm -23 - declared)"
