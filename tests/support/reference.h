/* The test oracle: a plain breadth-first search, and the movement rules. */
#ifndef TEST_REFERENCE_H
#define TEST_REFERENCE_H

#include "test_maze.h"

typedef struct {
    const char *name;
    int row_delta, column_delta;
} TestDirection;

/* U, D, L, R, UR, DR, DL, UL. */
extern const TestDirection test_directions[8];

static inline int get_direction_count(const TestMaze *test_maze)
{
    return test_maze->rule == STRAIGHT ? 4 : 8;
}

/* Returns the destination of a move, or 0 if the move is illegal. */
int reference_apply_move(const TestMaze *test_maze, int cell, int direction);

typedef struct {
    int *steps; /* by cell: distance + 1, or 0 if unreached */
    int *order; /* the cells in visiting order */
    int reached_count;
    int exit; /* the first that was reached, or 0 */
} BfsResult;

/* Never expands an exit. Stops at the first exit unless `is_exhaustive`. */
BfsResult reference_bfs(const TestMaze *maze, bool is_exhaustive);
void free_bfs_result(BfsResult *bfs);

/* Returns the distance of the nearest exit, or -1. */
static inline int get_bfs_length(const BfsResult *bfs)
{
    return bfs->steps[bfs->exit] - 1;
}

#endif
