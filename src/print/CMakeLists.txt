target_sources(mazesolve PRIVATE
  animation.c canvas.c grid_text.c json.c png_encoder.c print.c raster.c svg.c text.c writer.c)
