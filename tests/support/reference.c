#include "reference.h"

#include <stdlib.h>
#include <string.h>

const TestDirection test_directions[8] = {{"U", -1, 0},  {"D", 1, 0},   {"L", 0, -1},
                                          {"R", 0, 1},   {"UR", -1, 1}, {"DR", 1, 1},
                                          {"DL", 1, -1}, {"UL", -1, -1}};

static inline int apply_offset(const TestMaze *test_maze, int cell, int rows, int cols)
{
    const int down = rows * test_maze->stride;
    const bool corner =
        rows != 0 && cols != 0 && test_maze->rule == STRICT &&
        (test_maze->cells[cell + down] == WALL || test_maze->cells[cell + cols] == WALL);
    return corner || test_maze->cells[cell + down + cols] == WALL ? 0 : cell + down + cols;
}

int reference_apply_move(const TestMaze *test_maze, int cell, int direction)
{
    return direction < get_direction_count(test_maze)
               ? apply_offset(test_maze, cell, test_directions[direction].row_delta,
                              test_directions[direction].column_delta)
               : 0;
}

static inline void expand_neighbors(const TestMaze *test_maze, BfsResult *bfs, int cell,
                                    int first_direction)
{
    const int steps = bfs->steps[cell] + 1;
    for (int direction = first_direction; direction < first_direction + 4; direction++) {
        const int next = apply_offset(test_maze, cell, test_directions[direction].row_delta,
                                      test_directions[direction].column_delta);
        if (next != 0 && bfs->steps[next] == 0) {
            bfs->steps[next] = steps;
            bfs->order[bfs->reached_count++] = next;
        }
    }
}

BfsResult reference_bfs(const TestMaze *maze, bool is_exhaustive)
{
    const TestMaze test_maze = *maze; /* a copy, which the compiler can keep in registers */
    BfsResult bfs = {
        .steps = allocate_or_abort((size_t)get_padded_cell_count(&test_maze), sizeof(int)),
        .order = allocate_or_abort((size_t)get_padded_cell_count(&test_maze), sizeof(int))};
    /* A page that is read before it is written costs two faults, which would slow the baseline. */
    memset(bfs.steps, 0, (size_t)get_padded_cell_count(&test_maze) * sizeof *bfs.steps);
    bfs.steps[test_maze.start] = 1;
    bfs.order[bfs.reached_count++] = test_maze.start;
    for (int head = 0; head < bfs.reached_count && (is_exhaustive || bfs.exit == 0); head++) {
        const int cell = bfs.order[head];
        if (test_maze.cells[cell] == EXIT) {
            bfs.exit = bfs.exit == 0 ? cell : bfs.exit;
            continue;
        }
        expand_neighbors(&test_maze, &bfs, cell, 0);
        if (test_maze.rule != STRAIGHT) {
            expand_neighbors(&test_maze, &bfs, cell, 4);
        }
    }
    return bfs;
}

void free_bfs_result(BfsResult *bfs)
{
    free(bfs->steps);
    free(bfs->order);
}
