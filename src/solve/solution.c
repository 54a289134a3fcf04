/* Reads results from a MazeSolution. The public functions convert physical cells and moves to
 * logical ones. */
#include "solution.h"

#include <stdlib.h>

#include "hadlock/backtrace.h"
#include "routes.h"
#include "solver_state.h"
#include "step_counter.h"

bool maze_solution_check_is_current(const MazeSolution *solution, MazeError *error)
{
    clear_error(error);
    if (!check_solution_not_freed(solution, error)) {
        return false;
    }
    if (!solution->search->has_result) {
        return maze_set_option_error(error, "the last search of this solution failed",
                                     "call maze_solve_again() first");
    }
    if (is_solver_state_stale(solution->search)) {
        return maze_set_option_error(error, "the maze has changed since it was solved",
                                     "call maze_solve_again() first");
    }
    return true;
}

const Problem *maze_solution_get_problem(const MazeSolution *solution)
{
    return &solution->search->problem;
}

MazeSolver maze_solution_get_solver(const MazeSolution *solution)
{
    return solution->search->solver;
}

const CellMask *maze_solution_get_unvisited(const MazeSolution *solution)
{
    const SolverState *state = solution->search;
    return state->solver == MAZE_SOLVER_STACK ? state->backtrack.unvisited
                                              : state->hadlock.unvisited;
}

/* ---- The route ---- */

bool maze_solution_get_shortest_length(const MazeSolution *solution, size_t *length)
{
    const SolverState *state = solution->search;
    HadlockSearch hadlock = {0};
    const bool is_known = state->hadlock.found;
    const bool ok =
        is_known || maze_hadlock_search(&hadlock, &state->problem, SEARCH_TO_FIRST_EXIT);
    *length = to_logical_move_count(state->problem.maze,
                                    is_known ? state->hadlock.length : hadlock.length);
    maze_hadlock_free(&hadlock);
    return ok;
}

const MazeRoute *maze_solution_get_route(const MazeSolution *solution, MazeRoute *scratch)
{
    const SolverState *state = solution->search;
    *scratch = (MazeRoute){0};
    if (state->is_route_on_stack) {
        return &state->backtrack.stack;
    }
    return maze_hadlock_backtrace(&state->hadlock, scratch) ? scratch : NULL;
}

MazeStatus maze_route_read(const MazeSolution *solution, MazeRoute *route, MazeError *error)
{
    *route = (MazeRoute){0};
    if (!maze_solution_check_is_current(solution, error)) {
        return error->status;
    }
    const size_t scale = get_physical_moves_per_logical_move(solution->search->problem.maze);
    const MazeRoute *moves = maze_solution_get_route(solution, route);
    return set_ok_or_out_of_memory_status(
        moves != NULL && maze_route_copy_every_nth_move(route, moves, scale), error);
}

/* Returns false if an allocation fails. */
static bool build_cell_list(MazeCell start, const MazeRoute *route, MazeCellList *list)
{
    list->cells = calloc(route->length + 1, sizeof(MazeCell));
    if (list->cells == NULL) {
        return false;
    }
    list->count = route->length + 1;
    list->cells[0] = start;
    for (size_t i = 0; i < route->length; i++) {
        list->cells[i + 1] = get_neighbor_position(list->cells[i], route_get_move(route, i));
    }
    return true;
}

MazeStatus maze_cells_read(const MazeSolution *solution, MazeCellList *list, MazeError *error)
{
    MazeRoute route;
    *list = (MazeCellList){0};
    if (maze_route_read(solution, &route, error) == MAZE_OK && solution_has_route(solution)) {
        set_ok_or_out_of_memory_status(build_cell_list(solution->start, &route, list), error);
    }
    maze_route_free(&route);
    return error->status;
}

void maze_cells_free(MazeCellList *list)
{
    free(list->cells);
    *list = (MazeCellList){0};
}

/* ---- All routes ---- */

MazeStatus maze_routes_count(const MazeSolution *solution, MazeCount *count, MazeError *error)
{
    HadlockSearch hadlock = {0};
    *count = (MazeCount){0};
    if (!maze_solution_check_is_current(solution, error) || !solution_has_route(solution)) {
        return error->status;
    }
    const bool ok =
        maze_hadlock_search(&hadlock, &solution->search->problem, SEARCH_ALL_SHORTEST) &&
        maze_count_shortest_routes(&hadlock, UINT64_MAX, count);
    maze_hadlock_free(&hadlock);
    return set_ok_or_out_of_memory_status(ok, error);
}

/* Forwards routes or trace events to the caller's callback, converted to logical coordinates. */
typedef struct {
    const Maze *maze;
    MazeRouteVisitor *visit;
    MazeWatcher *watch;
    void *context;
    MazeRoute route;
    bool out_of_memory;
} CallbackAdapter;

static bool forward_logical_route(void *context, const MazeRoute *route)
{
    CallbackAdapter *adapter = context;
    adapter->out_of_memory = !maze_route_copy_every_nth_move(
        &adapter->route, route, get_physical_moves_per_logical_move(adapter->maze));
    return !adapter->out_of_memory && adapter->visit(adapter->context, &adapter->route);
}

/* Returns false if an allocation fails. */
static bool list_routes_for_solver(const SolverState *state, CellMask *usable,
                                   CallbackAdapter *adapter)
{
    const Problem *problem = &state->problem;
    if (state->solver == MAZE_SOLVER_STACK) {
        return maze_list_simple_routes(problem, usable, forward_logical_route, adapter);
    }
    HadlockSearch hadlock = {0};
    const bool ok = maze_hadlock_search(&hadlock, problem, SEARCH_ALL_SHORTEST) &&
                    maze_list_shortest_routes(&hadlock, usable, forward_logical_route, adapter);
    maze_hadlock_free(&hadlock);
    return ok;
}

MazeStatus maze_routes_list(const MazeSolution *solution, MazeRouteVisitor *visit, void *context,
                            MazeError *error)
{
    if (!maze_solution_check_is_current(solution, error) || !solution_has_route(solution)) {
        return error->status;
    }
    const Problem *problem = &solution->search->problem;
    CallbackAdapter adapter = {.maze = problem->maze, .visit = visit, .context = context};
    CellMask *usable = maze_bitmap_copy(problem->maze, problem->open);
    const bool ok = usable != NULL && list_routes_for_solver(solution->search, usable, &adapter);
    maze_route_free(&adapter.route);
    free(usable);
    return set_ok_or_out_of_memory_status(ok && !adapter.out_of_memory, error);
}

/* ---- Distances and traces ---- */

MazeStatus maze_steps_read(const MazeSolution *solution, MazeSteps *steps, MazeError *error)
{
    *steps = (MazeSteps){0};
    if (!maze_solution_check_is_current(solution, error)) {
        return error->status;
    }
    const Maze *maze = solution->search->problem.maze;
    *steps =
        (MazeSteps){.rows = maze_rows(maze),
                    .cols = maze_cols(maze),
                    .counts = maze_compute_distances_recursively(&solution->search->problem, NULL)};
    if (steps->counts != NULL) {
        maze_compact_to_logical_distances(maze, steps->counts);
    }
    return set_ok_or_out_of_memory_status(steps->counts != NULL, error);
}

void maze_steps_free(MazeSteps *steps)
{
    free(steps->counts);
    *steps = (MazeSteps){0};
}

CellMask *maze_solution_compute_reachable(const MazeSolution *solution)
{
    const Problem *problem = &solution->search->problem;
    CellMask *bitmap = maze_hadlock_find_unreachable(problem, SEARCH_ALL_REACHABLE);
    for (size_t word_index = 0; bitmap != NULL && word_index < bitmap_get_word_count(problem->maze);
         word_index++) {
        bitmap[word_index] ^= problem->open[word_index];
    }
    return bitmap;
}

static void forward_logical_event(void *context, MazeEvent event, MazeCell cell, size_t steps)
{
    const CallbackAdapter *adapter = context;
    if (is_logical_position(adapter->maze, cell)) {
        adapter->watch(adapter->context, event, to_logical_position(adapter->maze, cell),
                       to_logical_move_count(adapter->maze, steps));
    }
}

/* The next two return false if an allocation fails. */
static bool trace_backtracking(const Problem *problem, const TraceObserver *observer)
{
    BacktrackState backtrack = {0};
    const bool ok = maze_backtrack_run(&backtrack, problem, observer);
    maze_backtrack_free(&backtrack);
    return ok;
}

static bool trace_step_counter(const Problem *problem, const TraceObserver *observer)
{
    uint32_t *steps = maze_compute_distances_recursively(problem, observer);
    const bool ok = steps != NULL;
    free(steps);
    return ok;
}

MazeStatus maze_trace(const MazeSolution *solution, MazeWatcher *watch, void *context,
                      MazeError *error)
{
    if (!maze_solution_check_is_current(solution, error)) {
        return error->status;
    }
    const Problem *problem = &solution->search->problem;
    CallbackAdapter adapter = {.maze = problem->maze, .watch = watch, .context = context};
    const TraceObserver observer = {.callback = forward_logical_event, .context = &adapter};
    if (solution->search->solver == MAZE_SOLVER_STACK) {
        return set_ok_or_out_of_memory_status(trace_backtracking(problem, &observer), error);
    }
    return set_ok_or_out_of_memory_status(trace_step_counter(problem, &observer), error);
}
