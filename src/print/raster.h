/* The raster output formats: PPM with one pixel for each cell, and PNG. */
#ifndef MAZE_RASTER_H
#define MAZE_RASTER_H

#include "context.h"

bool maze_print_ppm(PrintContext *context);
bool maze_print_png(PrintContext *context);

#endif
