add_suites(
  batch detect drawing drawing_layout input line_classifier literal literal_lexer metadata movingai
  mutations round_trip row_reader row_splitter symbol_resolver symbols table thin_wall)
