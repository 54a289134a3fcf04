/* The private state of a MazeSolution. Only files in solve/ include this header. */
#ifndef MAZE_SOLVER_STATE_H
#define MAZE_SOLVER_STATE_H

#include "backtrack.h"
#include "hadlock/search.h"

typedef struct MazeSearch {
    Problem problem;
    MazeSolver solver;
    MazeGates gates;
    HadlockSearch hadlock; /* used by the shortest solver and by the gates */
    /* Used by the stack solver, and for the shortest route that MazeOptions.order selects. */
    BacktrackState backtrack;
    bool is_route_on_stack;
    bool found;
    size_t exit, length; /* the route's last cell index and physical move count */

    bool has_result;       /* false after maze_solve_again() has failed */
    uint64_t maze_version; /* Maze.version at the last search */
} SolverState;

static inline bool is_solver_state_stale(const SolverState *state)
{
    return state->maze_version != state->problem.maze->version;
}

static inline bool check_solution_not_freed(const MazeSolution *solution, MazeError *error)
{
    if (solution->search == NULL) {
        return maze_set_option_error(error, "the solution has been freed",
                                     "call maze_solve() first");
    }
    return true;
}

/* Returns the shortest length in logical moves. Requires state->hadlock.found. */
static inline size_t get_shortest_logical_length(const SolverState *state)
{
    return to_logical_move_count(state->problem.maze, state->hadlock.length);
}

#endif
