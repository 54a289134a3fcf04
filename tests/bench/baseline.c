/* bench_baseline ROWS COLS length|grid|diagonal FILE
 * Runs the tests' reference BFS from the top gap to the bottom row. The comparison favors it: it is
 * given the size, reads only packed rows, validates nothing, and prints no separators. */
#include <stdlib.h>
#include <string.h>

#include "reference.h"

static bool read_packed_maze(TestMaze *test_maze, const char *path)
{
    FILE *stream = fopen(path, "rb");
    bool ok = stream != NULL;
    for (int row = 0; ok && row < test_maze->row_count; row++) {
        ok = fread(test_maze->cells + get_test_cell_index(test_maze, row, 0),
                   (size_t)test_maze->column_count, 1, stream) == 1;
        fgetc(stream);
    }
    if (stream != NULL) {
        fclose(stream);
    }
    test_maze->start = get_test_cell_index(test_maze, 0, 1);
    for (int column = 0; column < test_maze->column_count; column++) {
        char *cell =
            &test_maze->cells[get_test_cell_index(test_maze, test_maze->row_count - 1, column)];
        *cell = *cell == OPEN ? EXIT : WALL;
    }
    return ok;
}

static void print_route(TestMaze *test_maze, const BfsResult *bfs)
{
    const int offsets[] = {-test_maze->stride, -1, 1, test_maze->stride};
    for (int cell = bfs->exit; cell != 0 && cell != test_maze->start;) {
        int direction = 0;
        while (direction < 3 && bfs->steps[cell + offsets[direction]] != bfs->steps[cell] - 1) {
            direction++;
        }
        test_maze->cells[cell] = '2';
        cell += offsets[direction];
    }
    write_packed_maze(test_maze, stdout);
}

int main(int argc, char **argv)
{
    if (argc != 5) {
        fputs("usage: bench_baseline ROWS COLS length|grid|diagonal FILE\n", stderr);
        return 2;
    }
    TestMaze test_maze =
        create_test_maze((int)strtol(argv[1], NULL, 10), (int)strtol(argv[2], NULL, 10));
    test_maze.rule = strcmp(argv[3], "diagonal") == 0 ? DIAGONAL : STRAIGHT;
    if (!read_packed_maze(&test_maze, argv[4])) {
        fprintf(stderr, "bench_baseline: cannot read %s\n", argv[4]);
        return 2;
    }
    const BfsResult bfs = reference_bfs(&test_maze, false);
    if (strcmp(argv[3], "grid") == 0) {
        print_route(&test_maze, &bfs);
    }
    printf(bfs.exit == 0 ? "none\n" : "%d\n", get_bfs_length(&bfs));
    return bfs.exit == 0;
}
