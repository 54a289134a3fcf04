/* Grades one grid of an answer: its walls, and then its marks or its distances. */
#ifndef MAZE_MARKED_GRID_H
#define MAZE_MARKED_GRID_H

#include "grid_matcher.h"

typedef enum {
    GRID_UNMARKED, /* it only repeats the maze, or shows a search in a maze with no route */
    GRID_FRAGMENT,
    GRID_COMPLETE
} GridKind;

typedef struct {
    GridKind kind;
    bool is_distance_table;
    bool has_single_mark; /* as in one frame of an animation */
    bool deviates_from_route;
    Verdict verdict;
} GridResult;

/* The marks of a valid route are added to the bitmap `route_cells`, and those of a fragment are
 * compared with it. */
GridResult maze_grade_grid(const AnswerGrid *grid, const GradingContext *context,
                           CellMask *route_cells);

#endif
