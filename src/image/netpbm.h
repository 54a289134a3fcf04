/* The Netpbm decoder, for the formats P1 to P6. */
#ifndef MAZE_IMAGE_NETPBM_H
#define MAZE_IMAGE_NETPBM_H

#include "raster.h"
#include "util/input.h"

bool maze_has_netpbm_signature(StringView prefix);
/* On failure it sets `raster->error`. */
bool maze_decode_netpbm(Input *input, Raster *raster);

#endif
