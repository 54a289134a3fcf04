/* Checks a solved maze against its gates, and locates the causes of a failure for `-f why`. */
#ifndef MAZE_CONSTRAINTS_H
#define MAZE_CONSTRAINTS_H

#include "endpoints.h"

/* In the order in which they are checked. */
typedef enum {
    GATE_NONE,
    GATE_MIN_MOVES,
    GATE_MAX_MOVES,
    GATE_UNIQUE,
    GATE_CONNECTED,
    GATE_REACH_REQUIRED
} Gate;

typedef struct {
    Gate gate;                /* GATE_NONE if every gate passes */
    size_t first_unreachable; /* a cell index, for GATE_CONNECTED and GATE_REACH_REQUIRED */
    size_t unreachable_count; /* for GATE_REACH_REQUIRED */
} GateFailure;

/* A member is 0 or false if the maze does not have that violation. */
typedef struct {
    CellMask *violations; /* bitmap of the cells that cause the failure */

    /* For MAZE_NO_ROUTE: the minimum number of walls to open. `violations` holds those walls. */
    size_t wall_count;

    /* For MAZE_REJECTED. Only the enabled gates are checked. */
    bool is_too_short, is_too_long;
    size_t length, limit; /* the shortest length in logical moves, and the bound that it violates */
    size_t split_cell;    /* the index of the cell at which the shortest routes first diverge */
    size_t unreachable_count, first_unreachable; /* of the open cells, for `connected` */
    size_t unreachable_required_count, first_unreachable_required; /* for `reach_required` */
} Diagnosis;

static inline bool has_length_gate(const MazeGates *gates)
{
    return gates->min_moves > 0 || gates->has_max_moves;
}

static inline bool has_any_gate(const MazeGates *gates)
{
    return has_length_gate(gates) || gates->unique || gates->connected || gates->reach_required;
}

/* Sets *failure to the first gate that rejects `solution`, which must have a route. Returns false
 * if an allocation fails. */
bool maze_find_failed_gate(MazeSolution *solution, GateFailure *failure);

/* Finds every violation of `solution`. Returns false if an allocation fails. The caller frees
 * diagnosis->violations in either case. */
bool maze_diagnose_solution_failure(const MazeSolution *solution, Diagnosis *diagnosis);

#endif
