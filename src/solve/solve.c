/* The entry points of the solver: validates the options, runs a search, applies the gates and
 * writes the summary line. */
#include <assert.h>
#include <stdlib.h>

#include "border.h"
#include "constraints.h"
#include "routes.h"
#include "solution.h"
#include "solver_state.h"
#include "util/scan.h"

enum {
    /* A side of the grid with at least twice this many cells is sampled, not read in full. */
    FRAME_SAMPLES_PER_SIDE = 64,
    MIN_FRAME_WALL_PERCENT = 75
};

static const MazeOptions default_options = {0};

/* ---- Options ---- */

static bool report_invalid_options_member(MazeError *error, const char *member, unsigned value,
                                          const char *expected)
{
    return maze_set_option_error(
        error, FORMAT("invalid MazeOptions.%s: %u, expected %s", member, value, expected), NO_HINT);
}

static inline bool validate_enum_members(const MazeOptions *options, MazeError *error)
{
    const unsigned start_side = options->start_side;
    if ((unsigned)options->solver > MAZE_SOLVER_STACK) {
        return report_invalid_options_member(error, "solver", options->solver, "a MazeSolver");
    }
    if ((unsigned)options->moves > MAZE_MOVES_STRICT) {
        return report_invalid_options_member(error, "moves", options->moves, "a MazeMoves");
    }
    if (options->exit_sides >= 2 * MAZE_SIDE_EDGE) {
        return report_invalid_options_member(error, "exit_sides", options->exit_sides,
                                             "MazeSide flags");
    }
    if (start_side > MAZE_SIDE_EDGE || (start_side & (start_side - 1)) != 0) {
        return report_invalid_options_member(error, "start_side", start_side, "0 or one MazeSide");
    }
    return true;
}

/* Validates `options` independently of any maze, and initializes *moves from them. */
static bool validate_options_and_init_move_rules(const MazeOptions *options, MoveRules *moves,
                                                 MazeError *error)
{
    const MazeGates *gates = &options->gates;
    if (!validate_enum_members(options, error)) {
        return false;
    }
    if (options->start != NULL && options->start_side != 0) {
        return maze_set_option_error(error, "MazeOptions.start and start_side are both set",
                                     "set at most one");
    }
    if (options->exit_count > 0 && options->exits == NULL) {
        return maze_set_option_error(
            error, FORMAT("MazeOptions.exits is NULL, but exit_count is %zu", options->exit_count),
            NO_HINT);
    }
    if (options->no_exit && (options->exit_count > 0 || options->exit_sides != 0)) {
        return maze_set_option_error(error, "--exit none allows no other exit",
                                     "remove the other exits, or --exit none");
    }
    if (options->no_exit && has_any_gate(gates)) {
        return maze_set_option_error(error, "--exit none allows no gate",
                                     "remove the gates, or --exit none");
    }
    if (gates->has_max_moves && gates->max_moves < gates->min_moves) {
        return maze_set_option_error(
            error,
            FORMAT("--min-moves (%zu) is greater than --max-moves (%zu), so no maze could pass",
                   gates->min_moves, gates->max_moves),
            NO_HINT);
    }
    return maze_init_move_rules(moves, options->moves, options->order, error);
}

MazeStatus maze_options_check(const MazeOptions *options, MazeError *error)
{
    MoveRules moves;
    clear_error(error);
    validate_options_and_init_move_rules(options == NULL ? &default_options : options, &moves,
                                         error);
    return error->status;
}

static bool init_problem_moves_and_endpoints(Problem *problem, const MazeOptions *options,
                                             MazeError *error)
{
    if (problem->maze->has_rooms && options->moves != MAZE_MOVES_STRAIGHT) {
        return maze_set_option_error(
            error, "a maze of rooms with thin walls allows no diagonal moves",
            "remove --diagonal or, to load each character as a cell, try --wall '+-|'");
    }
    if (!validate_options_and_init_move_rules(options, &problem->moves, error)) {
        return false;
    }
    maze_init_move_offsets(&problem->moves, problem->maze);
    return maze_resolve_endpoints(problem, options, error);
}

/* ---- The summary line ---- */

/* Copies `string` to `end`, and returns the new end. The append functions replace snprintf(), which
 * would take a quarter of the time of a short search. */
static inline char *append_string(char *end, const char *string)
{
    const size_t length = strlen(string);
    memcpy(end, string, length + 1);
    return end + length;
}

static char *append_coordinates(char *end, MazeCoords coords, MazeCell cell)
{
    const CoordinatePair pair = cell_to_pair(coords, cell);
    end = append_string(end, "(");
    end = format_decimal(end, (uint64_t)pair.first);
    end = append_string(end, ",");
    end = format_decimal(end, (uint64_t)pair.second);
    return append_string(end, ")");
}

/* Sets the summary to `prefix`, a text such as " 5 moves from (0,1) to (4,2)", and `suffix`. */
static void format_route_summary(MazeSolution *solution, const char *prefix, size_t length,
                                 MazeCell exit, const char *suffix)
{
    const MazeCoords coords = solution->search->problem.maze->coords;
    assert(strlen(prefix) + strlen(suffix) <= sizeof solution->summary / 2);
    char *end = append_string(solution->summary, prefix);
    end = append_string(end, " ");
    end = format_decimal(end, length);
    end = append_string(end, length == 1 ? " move from " : " moves from ");
    end = append_coordinates(end, coords, solution->start);
    end = append_string(end, " to ");
    end = append_coordinates(end, coords, exit);
    append_string(end, suffix);
}

static void format_no_route_summary(MazeSolution *solution)
{
    const Problem *problem = &solution->search->problem;
    const Maze *maze = problem->maze;
    const MessageBuffer start = maze_format_cell_index(maze, problem->start);
    MessageBuffer summary = {""};
    if (solution->outcome == MAZE_EXPLORED) {
        const size_t reached_count =
            maze_count_logical_cells(maze, problem->open) -
            maze_count_logical_cells(maze, maze_solution_get_unvisited(solution));
        maze_message_append(&summary, "reached %zu cell%s from %s", reached_count,
                            get_plural_suffix(reached_count), start.text);
    } else if (problem->exit_count == 0) {
        maze_message_append(&summary, "no route from %s: the maze has no exit", start.text);
    } else {
        maze_message_append(&summary, "no route from %s to %s", start.text,
                            maze_format_cell_index(maze, problem->first_exit).text);
    }
    if (problem->exit_count > 1) {
        maze_message_append(&summary, " or %zu other exit%s", problem->exit_count - 1,
                            get_plural_suffix(problem->exit_count - 1));
    }
    memcpy(solution->summary, summary.text, sizeof solution->summary);
}

static void format_rejected_route_summary(MazeSolution *solution, const char *reason)
{
    const SolverState *state = solution->search;
    format_route_summary(
        solution, "rejected: the shortest route,", get_shortest_logical_length(state),
        cell_index_to_logical_position(state->problem.maze, state->hadlock.exit), reason);
}

static void format_unreachable_summary(MazeSolution *solution, const GateFailure *failure)
{
    const Problem *problem = &solution->search->problem;
    const MessageBuffer start = maze_format_cell_index(problem->maze, problem->start);
    const MessageBuffer first = maze_format_cell_index(problem->maze, failure->first_unreachable);
    if (failure->gate == GATE_CONNECTED) {
        snprintf(solution->summary, sizeof solution->summary,
                 "rejected: %.40s cannot be reached from %.40s", first.text, start.text);
    } else {
        snprintf(solution->summary, sizeof solution->summary,
                 "rejected: %zu required cell%s cannot be reached from %.40s, first %.40s",
                 failure->unreachable_count, get_plural_suffix(failure->unreachable_count),
                 start.text, first.text);
    }
}

static void format_rejection_summary(MazeSolution *solution, const GateFailure *failure)
{
    const MazeGates *gates = &solution->search->gates;
    switch (failure->gate) {
    case GATE_MIN_MOVES:
        format_rejected_route_summary(solution, FORMAT(", is shorter than %zu", gates->min_moves));
        break;
    case GATE_MAX_MOVES:
        format_rejected_route_summary(solution, FORMAT(", is longer than %zu", gates->max_moves));
        break;
    case GATE_UNIQUE:
        format_rejected_route_summary(solution, ", is tied with another");
        break;
    default:
        format_unreachable_summary(solution, failure);
        break;
    }
}

/* ---- The search. Each step returns false if an allocation fails. ---- */

/* A MazeRouteVisitor that copies `route` into the SolverState `context`, and ends the enumeration.
 */
static bool store_first_route(void *context, const MazeRoute *route)
{
    SolverState *state = context;
    state->is_route_on_stack = maze_route_copy_every_nth_move(&state->backtrack.stack, route, 1);
    state->exit = state->problem.start;
    for (size_t i = 0; i < route->length; i++) {
        state->exit =
            get_neighbor_index(&state->problem.moves, state->exit, route_get_move(route, i));
    }
    return false;
}

/* Selects the shortest route that comes first in MazeOptions.order. */
static bool select_route_by_direction_order(SolverState *state)
{
    BacktrackState *backtrack = &state->backtrack;
    if (!maze_reset_visited(&backtrack->unvisited, NULL, &backtrack->origin, &state->problem)) {
        return false;
    }
    return maze_list_shortest_routes(&state->hadlock, backtrack->unvisited, store_first_route,
                                     state) &&
           state->is_route_on_stack;
}

static bool run_shortest_solver(SolverState *state, const MazeOptions *options)
{
    HadlockSearch *hadlock = &state->hadlock;
    /* With diagonals, the backtrace needs every shortest route to select the straightest. */
    const bool needs_all_shortest =
        options->order != NULL || options->gates.unique || options->moves != MAZE_MOVES_STRAIGHT;
    state->is_route_on_stack = false;
    if (!maze_hadlock_search(hadlock, &state->problem,
                             needs_all_shortest ? SEARCH_ALL_SHORTEST : SEARCH_TO_FIRST_EXIT)) {
        return false;
    }
    state->found = hadlock->found;
    state->exit = hadlock->exit;
    state->length = hadlock->length;
    return !hadlock->found || options->order == NULL || select_route_by_direction_order(state);
}

static bool run_backtracking_solver(SolverState *state)
{
    BacktrackState *backtrack = &state->backtrack;
    state->is_route_on_stack = true;
    state->hadlock.found = false;
    if (!maze_backtrack_run(backtrack, &state->problem, NULL)) {
        return false;
    }
    state->found = backtrack->found;
    state->exit = backtrack->top;
    state->length = backtrack->stack.length;
    return true;
}

/* Returns MazeSolution.corners_open. */
static bool are_corners_candidate_endpoints(const Problem *problem)
{
    const Maze *maze = problem->maze;
    if (problem->is_explicit[ENDPOINT_START] || problem->is_explicit[ENDPOINT_EXIT]) {
        return false;
    }
    return bitmap_test(problem->open, get_cell_index(maze, 0, 0)) &&
           bitmap_test(problem->open,
                       get_cell_index(maze, maze->row_count - 1, maze->column_count - 1));
}

/* Returns true if the four sides of the grid are mostly wall. Sampling makes the time independent
 * of the grid's size, and the interval is odd so that it does not alias with alternating cells. */
static bool has_wall_frame(const Maze *maze)
{
    size_t sample_count = 0;
    size_t wall_count = 0;
    for (unsigned side = MAZE_SIDE_TOP; side < MAZE_SIDE_EDGE; side *= 2) {
        const SideRange range = maze_get_side_range(maze, get_grid_rect(maze), side);
        const size_t cell_count = (range.last - range.first) / range.step + 1;
        const size_t interval = cell_count / FRAME_SAMPLES_PER_SIDE | 1;
        for (size_t cell_index = range.first; cell_index <= range.last;
             cell_index += interval * range.step) {
            wall_count += !bitmap_test(maze->open, cell_index);
            sample_count++;
        }
    }
    return 100 * wall_count >= MIN_FRAME_WALL_PERCENT * sample_count;
}

/* Returns MazeSolution.may_be_inverted for a `maze` with no route. */
static bool may_have_inverted_wall_and_open_digits(const Maze *maze)
{
    if (maze->source != MAZE_SOURCE_DIGITS || !maze->has_default_symbols) {
        return false;
    }
    const size_t top_left = get_cell_index(maze, 0, 0);
    const size_t bottom_right = get_cell_index(maze, maze->row_count - 1, maze->column_count - 1);
    return !bitmap_test(maze->open, top_left) && !bitmap_test(maze->open, bottom_right) &&
           !has_wall_frame(maze);
}

/* Sets the public members of `solution` from the result of the search. */
static void fill_solution_from_search_result(MazeSolution *solution, bool expects_exit)
{
    const SolverState *state = solution->search;
    const Maze *maze = state->problem.maze;
    solution->start = cell_index_to_logical_position(maze, state->problem.start);
    solution->exit = cell_index_to_logical_position(maze, state->exit);
    solution->length = to_logical_move_count(maze, state->length);
    solution->corners_open = are_corners_candidate_endpoints(&state->problem);
    solution->may_be_inverted =
        !state->found && expects_exit && may_have_inverted_wall_and_open_digits(maze);
    if (state->found) {
        const char *prefix =
            state->solver == MAZE_SOLVER_STACK ? "backtracking route:" : "shortest route:";
        solution->outcome = MAZE_SOLVED;
        format_route_summary(solution, prefix, solution->length, solution->exit, "");
    } else {
        solution->outcome = expects_exit ? MAZE_NO_ROUTE : MAZE_EXPLORED;
        format_no_route_summary(solution);
    }
}

/* Changes the outcome to MAZE_REJECTED, and rewrites the summary, if a gate fails. */
static bool reject_solution_if_gate_fails(MazeSolution *solution)
{
    GateFailure failure;
    if (!maze_find_failed_gate(solution, &failure)) {
        return false;
    }
    if (failure.gate != GATE_NONE) {
        solution->outcome = MAZE_REJECTED;
        format_rejection_summary(solution, &failure);
    }
    return true;
}

static bool run_solver_and_gates(const MazeOptions *options, MazeSolution *solution)
{
    SolverState *state = solution->search;
    state->solver = options->solver;
    state->gates = options->gates;
    const bool ok = state->solver == MAZE_SOLVER_STACK ? run_backtracking_solver(state)
                                                       : run_shortest_solver(state, options);
    if (!ok) {
        return false;
    }
    fill_solution_from_search_result(solution, !options->no_exit);
    return !state->found || !has_any_gate(&state->gates) || reject_solution_if_gate_fails(solution);
}

/* ---- The lifetime of a solution ---- */

/* Frees the storage of earlier searches, and zeroes every member but the maze. */
static void reset_solver_state(SolverState *state)
{
    const Maze *maze = state->problem.maze;
    maze_problem_free(&state->problem);
    maze_backtrack_free(&state->backtrack);
    maze_hadlock_free(&state->hadlock);
    *state = (SolverState){.problem.maze = maze};
}

MazeStatus maze_solve(const Maze *maze, const MazeOptions *options, MazeSolution *solution,
                      MazeError *error)
{
    SolverState *state = malloc(sizeof *state);
    *solution = (MazeSolution){.outcome = MAZE_NO_ROUTE, .search = state};
    if (state == NULL) {
        return set_ok_or_out_of_memory_status(false, error);
    }
    *state = (SolverState){.problem.maze = maze};
    if (maze_solve_again(options, solution, error) != MAZE_OK) {
        maze_solution_free(solution);
    }
    return error->status;
}

MazeStatus maze_solve_again(const MazeOptions *options, MazeSolution *solution, MazeError *error)
{
    SolverState *state = solution->search;
    clear_error(error);
    if (!check_solution_not_freed(solution, error)) {
        return error->status;
    }
    if (is_solver_state_stale(state)) {
        reset_solver_state(state);
    }
    state->maze_version = state->problem.maze->version;
    options = options == NULL ? &default_options : options;
    if (init_problem_moves_and_endpoints(&state->problem, options, error) &&
        !run_solver_and_gates(options, solution)) {
        maze_set_memory_error(error);
    }
    if (error->status == MAZE_NO_MEMORY) {
        reset_solver_state(state);
    }
    state->has_result = error->status == MAZE_OK;
    if (!state->has_result) {
        *solution = (MazeSolution){.outcome = MAZE_NO_ROUTE, .search = state};
    }
    return error->status;
}

void maze_solution_free(MazeSolution *solution)
{
    if (solution->search != NULL) {
        reset_solver_state(solution->search);
        free(solution->search);
        solution->search = NULL;
    }
}
