target_sources(mazesolve PRIVATE
  array.c input.c scan.c string_view.c unicode.c)
