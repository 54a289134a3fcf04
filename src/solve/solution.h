/* Accessors of a MazeSolution for the printers and the grader. Cells and moves are physical unless
 * stated otherwise. */
#ifndef MAZE_SOLUTION_H
#define MAZE_SOLUTION_H

#include "endpoints.h"

static inline bool solution_has_route(const MazeSolution *solution)
{
    return solution->outcome == MAZE_SOLVED || solution->outcome == MAZE_REJECTED;
}

/* Clears *error, then fails if `solution` has been freed, has no result, or predates a change to
 * its maze. The functions below require a solution that has passed this check. */
bool maze_solution_check_is_current(const MazeSolution *solution, MazeError *error);

const Problem *maze_solution_get_problem(const MazeSolution *solution);
MazeSolver maze_solution_get_solver(const MazeSolution *solution);
/* Returns the bitmap of the open cells that the solver did not visit. */
const CellMask *maze_solution_get_unvisited(const MazeSolution *solution);

/* The next three return false or NULL if an allocation fails. */

/* Returns the route, which is empty if there is none. It may be stored in *scratch, so the caller
 * always calls maze_route_free(scratch). */
const MazeRoute *maze_solution_get_route(const MazeSolution *solution, MazeRoute *scratch);
/* Sets *length to the shortest length in logical moves, after either solver. Requires a route. */
bool maze_solution_get_shortest_length(const MazeSolution *solution, size_t *length);
/* Returns the bitmap of the cells reachable without passing an exit, for the caller to free(). */
CellMask *maze_solution_compute_reachable(const MazeSolution *solution);

#endif
