/* Checks whether a set of marked cells is a route. */
#ifndef MAZE_MARKED_ROUTE_H
#define MAZE_MARKED_ROUTE_H

#include "verdict.h"

/* `cells` is the bitmap of marks, which need not contain the endpoints. The call modifies it. With
 * `diagnoses_failure`, invalid marks are also compared with a flood fill, and with backtracking
 * under every direction order. */
Verdict maze_grade_marked_route(CellMask *cells, const GradingContext *context,
                                bool diagnoses_failure);

#endif
