/* Finds the minimum set of walls whose removal makes a maze solvable. */
#ifndef MAZE_MIN_WALLS_H
#define MAZE_MIN_WALLS_H

#include "endpoints.h"

/* Sets a minimum set of walls to open in the bitmap `walls`, and *count to its size. `problem` must
 * have an exit. Returns false if an allocation fails. */
bool maze_find_min_walls_to_remove(const Problem *problem, CellMask *walls, size_t *count);

#endif
