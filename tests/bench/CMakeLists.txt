add_library(bench_support STATIC families.c ../support/test_maze.c ../support/reference.c)
target_include_directories(bench_support PUBLIC ../support)

foreach(tool generate baseline calls queries)
  add_executable(bench_${tool} ${tool}.c)
  target_link_libraries(bench_${tool} PRIVATE bench_support mazesolve)
endforeach()
