/* The families of random mazes that the benchmark and the image tests use. */
#ifndef BENCH_FAMILIES_H
#define BENCH_FAMILIES_H

#include "test_maze.h"

typedef struct {
    const char *name;
    void (*draw)(TestMaze *test_maze, Random *random);
} MazeFamily;

enum {
    FAMILY_COUNT = 9
};

extern const MazeFamily maze_families[FAMILY_COUNT];

/* The maze has a frame with a gap at the top left and one at the bottom right. Both counts must be
 * odd and at least 5. */
TestMaze generate_family_maze(const MazeFamily *family, int row_count, int column_count,
                              Random *random);

#endif
