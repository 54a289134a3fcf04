target_sources(mazesolve PRIVATE
  bitmap.c checksum.c frame.c image.c inflate.c lattice.c markers.c netpbm.c png.c raster.c threshold.c)
