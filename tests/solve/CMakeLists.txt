add_suites(constraints endpoints routes solve solve_again)
