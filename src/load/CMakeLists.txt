target_sources(mazesolve PRIVATE
  batch.c builder.c detect.c line_classifier.c literal_lexer.c load.c metadata.c row_reader.c
  row_splitter.c symbol_resolver.c symbols.c transform.c
  formats/drawing.c formats/drawing_layout.c formats/literal.c formats/movingai.c
  formats/plain_text.c formats/table.c formats/thin_wall.c)
