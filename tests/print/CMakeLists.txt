add_suites(animation grid_text raster svg text)
