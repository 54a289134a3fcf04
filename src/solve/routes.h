/* Enumerates routes, counts the shortest routes, and finds the cells in which they differ.
 *
 * Each function returns false if an allocation fails. A `search` argument must hold the result of
 * SEARCH_ALL_SHORTEST. `usable` must be a copy of the problem's `open` bitmap, and is modified. */
#ifndef MAZE_ROUTES_H
#define MAZE_ROUTES_H

#include "hadlock/state.h"

/* Calls `visit` for each shortest route, in direction order, until it returns false. */
bool maze_list_shortest_routes(const HadlockSearch *search, CellMask *usable,
                               MazeRouteVisitor *visit, void *context);
/* Calls `visit` for each route that repeats no cell, in direction order, until it returns false. */
bool maze_list_simple_routes(const Problem *problem, CellMask *usable, MazeRouteVisitor *visit,
                             void *context);

/* Sets *total to the number of shortest routes, saturated at `limit`. */
bool maze_count_shortest_routes(const HadlockSearch *search, uint64_t limit, MazeCount *total);

/* Sets the cells that lie on some but not all shortest routes in `tied`, an empty bitmap. Sets
 * *split_cell to the cell at which the routes first diverge, or to 0 if the route is unique. */
bool maze_find_cells_where_shortest_routes_differ(const HadlockSearch *search, CellMask *tied,
                                                  size_t *split_cell);

#endif
