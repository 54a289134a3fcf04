/* The JSON output format: one object on one line. */
#ifndef MAZE_JSON_H
#define MAZE_JSON_H

#include "context.h"

bool maze_print_json(PrintContext *context);

#endif
