target_sources(mazesolve PRIVATE
  answers.c candidate_parser.c candidates.c claims.c clause.c distance_table.c grade.c
  grid_matcher.c keywords.c lexer.c marked_grid.c marked_route.c normalize.c replay.c
  text_parser.c verdict.c)
