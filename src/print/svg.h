/* The SVG output format. */
#ifndef MAZE_SVG_H
#define MAZE_SVG_H

#include "context.h"

bool maze_print_svg(PrintContext *context);

#endif
