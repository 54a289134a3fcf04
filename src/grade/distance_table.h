/* Grades a grid whose cells hold their distance from the start, as the step counter prints it. */
#ifndef MAZE_DISTANCE_TABLE_H
#define MAZE_DISTANCE_TABLE_H

#include "grid_matcher.h"

typedef struct {
    bool is_complete; /* an exit has a distance */
    Verdict verdict;
} TableResult;

/* Returns false if `grid` is not a table of whole distances, or on allocation failure. */
bool maze_grade_distance_table(const AnswerGrid *grid, const GradingContext *context,
                               TableResult *result);

#endif
