/* Resets the visited state between searches, in time proportional to the number of cells that the
 * previous search visited. */
#ifndef MAZE_VISITED_H
#define MAZE_VISITED_H

#include "endpoints.h"
#include "hadlock/distance_mod3.h"

/* The inputs of the previous search on a bitmap. */
typedef struct {
    const CellMask *open;
    size_t start;
} SearchOrigin;

/* Makes *unvisited equal to problem->open, and updates *origin. *unvisited is NULL at the first
 * call, and the caller frees it after the last. `distances` is zeroed too, unless it is NULL.
 * Returns false if an allocation fails. */
bool maze_reset_visited(CellMask **unvisited, DistanceMod3 *distances, SearchOrigin *origin,
                        const Problem *problem);

#endif
