/* The heuristic of Hadlock's algorithm: a lower bound on the distance from a cell to an exit.
 *
 * h(cell) is the distance to the nearest row with an exit plus the distance to the nearest column
 * with an exit. For one exit that is the Manhattan distance. A move adds 1 to the distance from the
 * start and changes h by at most 1, so h is consistent, and f_cost = distance + h increases by 0, 1
 * or 2. That increase is the move's Detour. */
#ifndef MAZE_HEURISTIC_H
#define MAZE_HEURISTIC_H

#include "distance_mod3.h"
#include "solve/endpoints.h"

typedef enum {
    DETOUR_NEARER,
    DETOUR_LEVEL,
    DETOUR_FARTHER,
    DETOUR_COUNT
} Detour;

/* The detours of the horizontal moves in one word column. They are the same in every row. */
typedef struct {
    /* For each detour, the cells that a move in this direction enters with that detour. */
    CellMask rightward[DETOUR_COUNT];
    CellMask leftward[DETOUR_COUNT];
    /* Element n holds the distances of cells with equal f_cost, if that of bit 0 is n modulo 3. */
    DistanceMod3 distances_by_residue[3];
    /* The detour of a move into the adjacent word on each side. */
    Detour left_word_detour, right_word_detour;
    bool has_level_move;
} ColumnMasks;

typedef struct {
    /* h(row, column) = row_costs[row] + column_costs[column]. Index -1 is valid in both. */
    const uint32_t *row_costs, *column_costs;
    const ColumnMasks *column_masks; /* indexed by word column */
    bool ignores_columns;
    size_t radius; /* the tables are valid within this many moves of the start */
} Heuristic;

/* The storage that a Heuristic points into. The tables are filled lazily, and reused by later
 * searches. */
typedef struct {
    uint32_t *cost_storage;       /* owns the next four tables */
    uint32_t *single_exit_center; /* the 0 of the table ... 2 1 0 1 2 ... */
    uint32_t *multi_exit_row_costs, *multi_exit_column_costs;
    uint32_t *zero_costs;               /* for an ignored axis */
    size_t filled_before, filled_after; /* entry counts on each side of single_exit_center */

    /* The masks of the word columns on both sides of a single exit's word column, which is at index
     * stride - 1. This allocation also owns the next three tables. */
    ColumnMasks *single_exit_masks;
    ColumnMasks *multi_exit_masks;
    ColumnMasks *level_masks; /* for ignored columns */
    /* The masks of a single exit's word column, indexed by the exit's bit position. */
    ColumnMasks *exit_word_masks;
    bool has_side_masks; /* whether single_exit_masks has been filled */
} HeuristicTables;

/* Initializes *heuristic for `problem`. *tables must be zeroed, or left from a search of the same
 * maze. Returns false if an allocation fails. The caller frees tables->cost_storage and
 * tables->single_exit_masks in either case. */
bool maze_heuristic_init(Heuristic *heuristic, HeuristicTables *tables, const Problem *problem);

/* Fills more rows and columns, so that heuristic->radius is at least `min_radius`. */
void maze_heuristic_extend_radius(Heuristic *heuristic, HeuristicTables *tables,
                                  const Problem *problem, size_t min_radius);

static inline Detour get_f_cost_increase(uint32_t from, uint32_t to)
{
    return (Detour)(to + 1 - from);
}

#endif
