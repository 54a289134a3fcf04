#include "test_maze.h"

#include <stdlib.h>
#include <string.h>

void *allocate_or_abort(size_t count, size_t size)
{
    void *block = calloc(count, size);
    if (block == NULL) {
        abort();
    }
    return block;
}

TestMaze create_test_maze(int rows, int cols)
{
    TestMaze test_maze = {.row_count = rows, .column_count = cols, .stride = cols + 2};
    test_maze.cells = allocate_or_abort((size_t)get_padded_cell_count(&test_maze), 1);
    memset(test_maze.cells, WALL, (size_t)get_padded_cell_count(&test_maze));
    return test_maze;
}

void free_test_maze(TestMaze *test_maze)
{
    free(test_maze->cells);
}

static int get_random_cell(const TestMaze *test_maze, Random *random)
{
    const int row = get_random_below(random, test_maze->row_count);
    return get_test_cell_index(test_maze, row, get_random_below(random, test_maze->column_count));
}

TestMaze generate_random_maze(Random *random, int max_rows, int max_columns)
{
    const int rows = 1 + get_random_below(random, max_rows);
    TestMaze test_maze = create_test_maze(rows, 2 + get_random_below(random, max_columns - 1));
    const int walls = get_random_below(random, 50);
    for (int row = 0; row < test_maze.row_count; row++) {
        for (int col = 0; col < test_maze.column_count; col++) {
            test_maze.cells[get_test_cell_index(&test_maze, row, col)] =
                is_random_percent(random, walls) ? WALL : OPEN;
        }
    }
    test_maze.start = get_random_cell(&test_maze, random);
    test_maze.cells[test_maze.start] = OPEN;
    for (int exits = is_random_percent(random, 50) ? 1 : 2 + get_random_below(random, 3);
         exits > 0;) {
        const int cell = get_random_cell(&test_maze, random);
        if (cell != test_maze.start) {
            test_maze.cells[cell] = EXIT;
            exits--;
        }
    }
    test_maze.rule = (MoveRule)get_random_below(random, 3);
    return test_maze;
}

void write_packed_maze(const TestMaze *test_maze, FILE *stream)
{
    const char original_cell = test_maze->cells[test_maze->start];
    test_maze->cells[test_maze->start] = 'S';
    for (int row = 0; row < test_maze->row_count; row++) {
        fwrite(test_maze->cells + get_test_cell_index(test_maze, row, 0), 1,
               (size_t)test_maze->column_count, stream);
        fputc('\n', stream);
    }
    test_maze->cells[test_maze->start] = original_cell;
}
