/* Checks a solved maze against its gates, and locates the causes of a failure for `-f why`. The
 * check and diagnose functions return false only if an allocation fails. */
#include "constraints.h"

#include <stdlib.h>

#include "min_walls.h"
#include "routes.h"
#include "solver_state.h"

/* ---- Reachability ---- */

/* Returns false if `connected` is off, and `reach_required` is off or has no cell to check. */
static bool needs_reachability_search(const SolverState *state)
{
    const MarkList *marks = &state->problem.maze->marks;
    bool is_needed = state->gates.connected;
    for (size_t i = 0; !is_needed && state->gates.reach_required && i < marks->count; i++) {
        is_needed = marks->items[i].is_required;
    }
    return is_needed;
}

/* Returns the required cells of `mark` that are in the bitmap `unreachable` of open cells, or that
 * maze_set_open() has made walls. */
static CellMask get_unreachable_required_mask(const Problem *problem, const CellMask *unreachable,
                                              const Mark *mark)
{
    if (!mark->is_required) {
        return 0;
    }
    return mark->mask & (unreachable[mark->word_index] | ~problem->open[mark->word_index]);
}

/* Returns the number of unreachable required cells. If it is nonzero, sets *first to the lowest
 * index of one. A mark in a gap of a thin-wall frame is reported at the adjacent room. */
static size_t count_unreachable_required(const Problem *problem, const CellMask *unreachable,
                                         size_t *first)
{
    const MarkList *marks = &problem->maze->marks;
    size_t count = 0;
    for (size_t i = 0; i < marks->count; i++) {
        const Mark *mark = &marks->items[i];
        const CellMask mask = get_unreachable_required_mask(problem, unreachable, mark);
        if (mask != 0) {
            const size_t cell_index = maze_map_frame_gap_to_adjacent_room(
                problem->maze, get_lowest_cell_index(mark->word_index, mask));
            *first = count == 0 ? cell_index : min_size(*first, cell_index);
            count += popcount32(mask);
        }
    }
    return count;
}

/* ---- The first failed gate ---- */

static Gate find_failed_length_gate(const MazeGates *gates, size_t length)
{
    if (length < gates->min_moves) {
        return GATE_MIN_MOVES;
    }
    return gates->has_max_moves && length > gates->max_moves ? GATE_MAX_MOVES : GATE_NONE;
}

/* Checks the gates on the shortest route: its length and its uniqueness. */
static bool check_route_gates(SolverState *state, GateFailure *failure)
{
    /* After the backtracking solver, the distances have not been computed yet. */
    if (!state->hadlock.found &&
        !maze_hadlock_search(&state->hadlock, &state->problem, SEARCH_ALL_SHORTEST)) {
        return false;
    }
    failure->gate = find_failed_length_gate(&state->gates, get_shortest_logical_length(state));
    if (failure->gate == GATE_NONE && state->gates.unique) {
        MazeCount route_count = {0};
        if (!maze_count_shortest_routes(&state->hadlock, 1, &route_count)) {
            return false;
        }
        failure->gate = route_count.more ? GATE_UNIQUE : GATE_NONE;
    }
    return true;
}

/* Checks `connected` and `reach_required` with one search. */
static bool check_reachability_gates(const SolverState *state, GateFailure *failure)
{
    const Problem *problem = &state->problem;
    CellMask *unreachable = maze_hadlock_find_unreachable(problem, SEARCH_THROUGH_EXITS);
    if (unreachable == NULL) {
        return false;
    }
    if (state->gates.connected) {
        failure->first_unreachable = maze_find_next_logical_cell(problem->maze, unreachable, 0);
    }
    if (failure->first_unreachable != NO_CELL) {
        failure->gate = GATE_CONNECTED;
    } else if (state->gates.reach_required) {
        failure->unreachable_count =
            count_unreachable_required(problem, unreachable, &failure->first_unreachable);
        failure->gate = failure->unreachable_count > 0 ? GATE_REACH_REQUIRED : GATE_NONE;
    }
    free(unreachable);
    return true;
}

bool maze_find_failed_gate(MazeSolution *solution, GateFailure *failure)
{
    SolverState *state = solution->search;
    const MazeGates *gates = &state->gates;
    *failure = (GateFailure){.gate = GATE_NONE};
    if ((has_length_gate(gates) || gates->unique) && !check_route_gates(state, failure)) {
        return false;
    }
    if (failure->gate == GATE_NONE && needs_reachability_search(state)) {
        return check_reachability_gates(state, failure);
    }
    return true;
}

/* ---- All violations ---- */

static void record_route_length_violation(const MazeGates *gates, size_t length,
                                          Diagnosis *diagnosis)
{
    const Gate gate = find_failed_length_gate(gates, length);
    if (gate != GATE_NONE) {
        diagnosis->is_too_short = gate == GATE_MIN_MOVES;
        diagnosis->is_too_long = gate == GATE_MAX_MOVES;
        diagnosis->length = length;
        diagnosis->limit = diagnosis->is_too_short ? gates->min_moves : gates->max_moves;
    }
}

static void record_unreachable_open_cells(const Maze *maze, const CellMask *unreachable,
                                          Diagnosis *diagnosis)
{
    diagnosis->unreachable_count = maze_count_logical_cells(maze, unreachable);
    diagnosis->first_unreachable = maze_find_next_logical_cell(maze, unreachable, 0);
    for (size_t word_index = 0; word_index < bitmap_get_word_count(maze); word_index++) {
        diagnosis->violations[word_index] |= unreachable[word_index];
    }
}

static void record_unreachable_required_cells(const Problem *problem, const CellMask *unreachable,
                                              Diagnosis *diagnosis)
{
    const MarkList *marks = &problem->maze->marks;
    diagnosis->unreachable_required_count =
        count_unreachable_required(problem, unreachable, &diagnosis->first_unreachable_required);
    for (size_t i = 0; i < marks->count; i++) {
        const Mark *mark = &marks->items[i];
        for (CellMask mask = get_unreachable_required_mask(problem, unreachable, mark); mask != 0;
             mask &= mask - 1) {
            const size_t cell_index = get_lowest_cell_index(mark->word_index, mask);
            bitmap_set(diagnosis->violations,
                       maze_map_frame_gap_to_adjacent_room(problem->maze, cell_index));
        }
    }
}

static bool diagnose_reachability(const SolverState *state, Diagnosis *diagnosis)
{
    CellMask *unreachable = maze_hadlock_find_unreachable(&state->problem, SEARCH_THROUGH_EXITS);
    if (unreachable == NULL) {
        return false;
    }
    if (state->gates.connected) {
        record_unreachable_open_cells(state->problem.maze, unreachable, diagnosis);
    }
    if (state->gates.reach_required) {
        record_unreachable_required_cells(&state->problem, unreachable, diagnosis);
    }
    free(unreachable);
    return true;
}

/* In a maze of rooms, clears every cell of `bitmap` that is not a room. */
static void clear_non_room_bits(const Maze *maze, CellMask *bitmap)
{
    for (size_t i = 0; maze->has_rooms && i < bitmap_get_word_count(maze); i++) {
        bitmap[i] &= get_logical_cell_mask(maze, i);
    }
}

/* If a gate on the route is enabled, check_route_gates() has left its search in state->hadlock. */
static bool diagnose_gates(const SolverState *state, Diagnosis *diagnosis)
{
    const MazeGates *gates = &state->gates;
    record_route_length_violation(gates, get_shortest_logical_length(state), diagnosis);
    if (gates->unique && !maze_find_cells_where_shortest_routes_differ(
                             &state->hadlock, diagnosis->violations, &diagnosis->split_cell)) {
        return false;
    }
    if (needs_reachability_search(state) && !diagnose_reachability(state, diagnosis)) {
        return false;
    }
    clear_non_room_bits(state->problem.maze, diagnosis->violations);
    return true;
}

bool maze_diagnose_solution_failure(const MazeSolution *solution, Diagnosis *diagnosis)
{
    const SolverState *state = solution->search;
    *diagnosis = (Diagnosis){.violations = maze_bitmap_alloc(state->problem.maze)};
    if (diagnosis->violations == NULL) {
        return false;
    }
    if (solution->outcome == MAZE_NO_ROUTE && state->problem.exit_count > 0) {
        return maze_find_min_walls_to_remove(&state->problem, diagnosis->violations,
                                             &diagnosis->wall_count);
    }
    return solution->outcome != MAZE_REJECTED || diagnose_gates(state, diagnosis);
}
