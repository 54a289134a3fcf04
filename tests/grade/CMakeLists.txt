add_suites(answers candidate_parser candidates claims distance_table grade grid_matcher lexer
  marked_grid marked_route normalize random_answers replay)
