target_sources(mazesolve PRIVATE
  backtrack.c constraints.c endpoints.c min_walls.c routes.c solution.c solve.c step_counter.c
  visited.c hadlock/backtrace.c hadlock/expand.c hadlock/fast_paths.c hadlock/heuristic.c
  hadlock/search.c)
