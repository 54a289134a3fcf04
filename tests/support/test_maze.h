/* The tests' representation of a maze, which shares no code with the library. */
#ifndef TEST_MAZE_H
#define TEST_MAZE_H

#include <stdio.h>

#include "random.h"

enum {
    WALL = '1',
    OPEN = '0',
    EXIT = 'E'
};

typedef enum {
    STRAIGHT,
    DIAGONAL,
    STRICT
} MoveRule;

/* One byte for each cell, with one cell of wall as padding on every side. */
typedef struct {
    int row_count, column_count;
    int stride; /* bytes per row, including the padding */
    char *cells;
    int start;
    MoveRule rule;
} TestMaze;

/* Returns a maze that is all wall. All test support aborts if an allocation fails. */
TestMaze create_test_maze(int rows, int cols);
void free_test_maze(TestMaze *test_maze);
void *allocate_or_abort(size_t count, size_t size);

static inline int get_test_cell_index(const TestMaze *test_maze, int row, int col)
{
    return (row + 1) * test_maze->stride + col + 1;
}

static inline int get_cell_row(const TestMaze *test_maze, int cell)
{
    return cell / test_maze->stride - 1;
}

static inline int get_cell_column(const TestMaze *test_maze, int cell)
{
    return cell % test_maze->stride - 1;
}

static inline int get_padded_cell_count(const TestMaze *test_maze)
{
    return (test_maze->row_count + 2) * test_maze->stride;
}

/* Generates random walls, a start, up to four exits and a rule. The start is never an exit. */
TestMaze generate_random_maze(Random *random, int max_rows, int max_columns);

/* Writes packed rows, with S on the start if there is one. */
void write_packed_maze(const TestMaze *test_maze, FILE *stream);

#endif
