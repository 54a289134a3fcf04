/* The map format of the Moving AI benchmarks. */
#ifndef MAZE_MOVINGAI_H
#define MAZE_MOVINGAI_H

#include "load/context.h"

bool maze_probe_movingai(const SymbolConfig *config, StringView line);

bool maze_read_movingai(LoadContext *context);

#endif
