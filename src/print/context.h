/* The state that every output format receives. */
#ifndef MAZE_CONTEXT_H
#define MAZE_CONTEXT_H

#include "solve/solution.h"
#include "writer.h"

typedef struct {
    const MazeStyle *style;
    const MazeReport *report;
    const MazeSolution *solution;
    const Problem *problem;
    bool is_truncated; /* MazeStyle.max_routes omitted some routes */
    Writer writer;
} PrintContext;

/* Writes one output format. Returns false if an allocation fails. */
typedef bool Printer(PrintContext *context);

#endif
