set(sanitizers address,undefined)
target_compile_options(mazesolve PRIVATE
  -fsanitize=fuzzer-no-link,${sanitizers} -fno-sanitize-recover=all)
target_link_options(mazesolve INTERFACE -fsanitize=${sanitizers})

add_executable(fuzz fuzz.c png_repair.c)
target_include_directories(fuzz PRIVATE ../../src)
target_compile_options(fuzz PRIVATE -fsanitize=fuzzer,${sanitizers})
target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
target_link_libraries(fuzz PRIVATE mazesolve)
