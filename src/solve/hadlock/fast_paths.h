/* Fast paths of the Hadlock search that bypass the bucket queue. */
#ifndef MAZE_HADLOCK_FAST_PATHS_H
#define MAZE_HADLOCK_FAST_PATHS_H

#include "state.h"

/* Visits cells from *position, which has `distance`, while each has exactly one unvisited neighbor.
 * Sets *position to the cell at which it stops, which stays unvisited, and returns its distance. */
size_t maze_visit_corridor_until_branch(HadlockSearch *search, MazeCell *position, size_t distance);

/* Visits the cells of `mask` in the rows after `row`, in direction `row_delta` (1 or -1), while
 * each row's unvisited word equals `previous_unvisited`, that of `row` before its expansion.
 * Returns the last row visited, or `row` if there is none. */
size_t maze_visit_identical_rows(SearchState *state, size_t row, size_t word_column, CellMask mask,
                                 CellMask previous_unvisited, ptrdiff_t row_delta);

#endif
