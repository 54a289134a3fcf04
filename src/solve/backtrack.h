/* The textbook backtracking solver: depth-first search on an explicit stack. */
#ifndef MAZE_BACKTRACK_H
#define MAZE_BACKTRACK_H

#include "observer.h"
#include "visited.h"

typedef struct {
    const Problem *problem;
    const TraceObserver *observer; /* may be NULL */
    CellMask *unvisited;           /* bitmap of the open cells that have not been pushed */
    MazeRoute stack;               /* the moves from the start to `top` */
    size_t top;                    /* the index of the top cell */
    bool found;
    SearchOrigin origin;
} BacktrackState;

/* Searches from problem->start until the top cell is an exit (state->found) or the stack is empty.
 * state->stack is then a route, not necessarily the shortest. *state must be zeroed, or left from
 * an earlier run on the same maze. Returns false if an allocation fails. The caller calls
 * maze_backtrack_free() in either case. */
bool maze_backtrack_run(BacktrackState *state, const Problem *problem,
                        const TraceObserver *observer);
void maze_backtrack_free(BacktrackState *state);

#endif
