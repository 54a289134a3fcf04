/* Backtracking (depth-first search) on an explicit stack, in the textbook's order: mark a cell as
 * visited and push it, continue with its first unvisited neighbor, and pop it when it has none.
 *
 * To save memory, the stack holds the move into each cell instead of the cell, so a pop reverses
 * one move. The bitmap `unvisited` has one bit for each cell. */
#include "backtrack.h"

#include <stdlib.h>

/* Reports a push or a pop of the top cell to the observer, if there is one. */
static inline void notify_observer_of_stack_event(const BacktrackState *state, MazeEvent event)
{
    if (state->observer != NULL) {
        state->observer->callback(state->observer->context, event,
                                  index_to_position(state->problem->maze, state->top),
                                  state->stack.length);
    }
}

static inline void set_top_cell_and_mark_visited(BacktrackState *state, size_t cell_index)
{
    state->top = cell_index;
    bitmap_clear(state->unvisited, cell_index);
    notify_observer_of_stack_event(state, MAZE_EVENT_PUSH);
}

/* Sets *direction to the first legal move from the top cell to an unvisited cell. Returns false if
 * there is none. */
static inline bool find_unvisited_neighbor(const BacktrackState *state, MazeDirection *direction)
{
    const MoveRules *moves = &state->problem->moves;
    for (size_t i = 0; i < moves->direction_count; i++) {
        *direction = moves->order[i];
        if (bitmap_test(state->unvisited, get_neighbor_index(moves, state->top, *direction)) &&
            !is_forbidden_corner_cut(moves, state->top, *direction)) {
            return true;
        }
    }
    return false;
}

/* Returns false if an allocation fails. */
static inline bool push_neighbor(BacktrackState *state, MazeDirection direction)
{
    if (!route_push_move(&state->stack, direction)) {
        return false;
    }
    set_top_cell_and_mark_visited(
        state, get_neighbor_index(&state->problem->moves, state->top, direction));
    return true;
}

/* Returns false if the popped cell was the start. */
static inline bool pop_cell(BacktrackState *state)
{
    notify_observer_of_stack_event(state, MAZE_EVENT_POP);
    if (state->stack.length == 0) {
        return false;
    }
    state->top =
        get_predecessor_index(&state->problem->moves, state->top, route_pop_move(&state->stack));
    return true;
}

/* Returns false if an allocation fails. */
static bool search_depth_first(BacktrackState *state, size_t start)
{
    state->found = false;
    set_top_cell_and_mark_visited(state, start);

    /* Invariant: the stack is a route from `start` to the top cell, and no cell is pushed twice. */
    while (!is_exit_cell(state->problem, state->top)) {
        MazeDirection direction = MAZE_UP;
        if (find_unvisited_neighbor(state, &direction)) {
            if (!push_neighbor(state, direction)) {
                return false;
            }
        } else if (!pop_cell(state)) {
            return true;
        }
    }
    state->found = true;
    return true;
}

bool maze_backtrack_run(BacktrackState *state, const Problem *problem,
                        const TraceObserver *observer)
{
    /* Discard the stack and the visited cells of any earlier run. */
    state->problem = problem;
    state->observer = observer;
    state->stack.length = 0;
    return maze_reset_visited(&state->unvisited, NULL, &state->origin, problem) &&
           search_depth_first(state, problem->start);
}

void maze_backtrack_free(BacktrackState *state)
{
    free(state->unvisited);
    maze_route_free(&state->stack);
}
