/* The PNG decoder. */
#ifndef MAZE_IMAGE_PNG_H
#define MAZE_IMAGE_PNG_H

#include "raster.h"
#include "util/input.h"

/* Tests only the first four bytes, so that the decoder can report damage to the other four. */
bool maze_has_png_signature(StringView prefix);
/* On failure it sets `raster->error`. */
bool maze_decode_png(Input *input, Raster *raster);

#endif
