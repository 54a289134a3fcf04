add_suites(api)
