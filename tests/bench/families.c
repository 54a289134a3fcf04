/* The families of random mazes that the benchmark and the image tests use. */
#include "families.h"

#include <stdlib.h>

#include "reference.h"

enum {
    ROOM_PITCH_CELLS = 32,
    OPEN_CORNER_CELLS = 8
};

/* Sets the cells of a rectangle, clipped to the inside of the frame. */
static void fill_rect(TestMaze *test_maze, int row, int column, int row_count, int column_count,
                      char symbol)
{
    for (int i = row; i < row + row_count && i < test_maze->row_count - 1; i++) {
        for (int j = column; j < column + column_count && j < test_maze->column_count - 1; j++) {
            test_maze->cells[get_test_cell_index(test_maze, i, j)] = symbol;
        }
    }
}

static void draw_open(TestMaze *test_maze, Random *random)
{
    (void)random;
    fill_rect(test_maze, 1, 1, test_maze->row_count, test_maze->column_count, OPEN);
}

/* Opens a passage from the junction `cell` to a random unvisited neighbor. Returns that neighbor,
 * or 0 if there is none. */
static int carve_passage(TestMaze *test_maze, Random *random, int cell)
{
    int chosen_cell = 0;
    for (int direction = 0, candidate_count = 0; direction < 4; direction++) {
        const int row = get_cell_row(test_maze, cell) + 2 * test_directions[direction].row_delta;
        const int column =
            get_cell_column(test_maze, cell) + 2 * test_directions[direction].column_delta;
        const bool is_inside =
            row > 0 && row < test_maze->row_count && column > 0 && column < test_maze->column_count;
        if (is_inside && test_maze->cells[get_test_cell_index(test_maze, row, column)] == WALL &&
            get_random_below(random, ++candidate_count) == 0) {
            chosen_cell = get_test_cell_index(test_maze, row, column);
        }
    }
    if (chosen_cell != 0) {
        test_maze->cells[chosen_cell] = test_maze->cells[(cell + chosen_cell) / 2] = OPEN;
    }
    return chosen_cell;
}

/* The growing tree algorithm. Extending the newest cell gives long corridors, and extending a
 * random one gives many short branches. */
static void draw_tree(TestMaze *test_maze, Random *random, bool is_depth_first)
{
    int *active_cells =
        allocate_or_abort((size_t)get_padded_cell_count(test_maze) / 4 + 1, sizeof *active_cells);
    active_cells[0] = get_test_cell_index(test_maze, 1, 1);
    test_maze->cells[active_cells[0]] = OPEN;
    for (int count = 1; count > 0;) {
        const int index = is_depth_first ? count - 1 : get_random_below(random, count);
        const int next = carve_passage(test_maze, random, active_cells[index]);
        if (next != 0) {
            active_cells[count++] = next;
        } else {
            active_cells[index] = active_cells[--count];
        }
    }
    free(active_cells);
}

static void draw_corridors(TestMaze *test_maze, Random *random)
{
    draw_tree(test_maze, random, true);
}

static void draw_bushy(TestMaze *test_maze, Random *random)
{
    draw_tree(test_maze, random, false);
}

static void set_random_cells(TestMaze *test_maze, Random *random, int percent, char symbol,
                             bool is_between_junctions)
{
    for (int row = 1; row < test_maze->row_count - 1; row++) {
        for (int column = 1; column < test_maze->column_count - 1; column++) {
            if ((!is_between_junctions || (row + column) % 2 == 1) &&
                is_random_percent(random, percent)) {
                test_maze->cells[get_test_cell_index(test_maze, row, column)] = symbol;
            }
        }
    }
}

static void draw_loops(TestMaze *test_maze, Random *random)
{
    draw_corridors(test_maze, random);
    set_random_cells(test_maze, random, 10, OPEN, true);
}

static void draw_random_obstacles(TestMaze *test_maze, Random *random, int percent)
{
    draw_open(test_maze, random);
    set_random_cells(test_maze, random, percent, WALL, false);
    fill_rect(test_maze, 1, 1, OPEN_CORNER_CELLS, OPEN_CORNER_CELLS, OPEN);
    if (test_maze->row_count > OPEN_CORNER_CELLS + 1 &&
        test_maze->column_count > OPEN_CORNER_CELLS + 1) {
        fill_rect(test_maze, test_maze->row_count - 1 - OPEN_CORNER_CELLS,
                  test_maze->column_count - 1 - OPEN_CORNER_CELLS, OPEN_CORNER_CELLS,
                  OPEN_CORNER_CELLS, OPEN);
    }
}

static void draw_scatter(TestMaze *test_maze, Random *random)
{
    draw_random_obstacles(test_maze, random, 30);
}

static void draw_blocked(TestMaze *test_maze, Random *random)
{
    draw_random_obstacles(test_maze, random, 20);
    fill_rect(test_maze, test_maze->row_count - 3, 1, 1, test_maze->column_count, WALL);
}

/* Each room has a door in its upper wall and one in its left wall. */
static void draw_rooms(TestMaze *test_maze, Random *random)
{
    for (int row = 1; row < test_maze->row_count - 1; row += ROOM_PITCH_CELLS) {
        for (int column = 1; column < test_maze->column_count - 1; column += ROOM_PITCH_CELLS) {
            const int row_count = test_maze->row_count - 1 - row < ROOM_PITCH_CELLS
                                      ? test_maze->row_count - 1 - row
                                      : ROOM_PITCH_CELLS - 1;
            const int column_count = test_maze->column_count - 1 - column < ROOM_PITCH_CELLS
                                         ? test_maze->column_count - 1 - column
                                         : ROOM_PITCH_CELLS - 1;
            fill_rect(test_maze, row, column, row_count, column_count, OPEN);
            fill_rect(test_maze, row - 1, column + get_random_below(random, column_count), row > 1,
                      1, OPEN);
            fill_rect(test_maze, row + get_random_below(random, row_count), column - 1, 1,
                      column > 1, OPEN);
        }
    }
}

static void draw_snake(TestMaze *test_maze, Random *random)
{
    (void)random;
    for (int row = 1; row < test_maze->row_count - 1; row += 2) {
        fill_rect(test_maze, row, 1, 1, test_maze->column_count, OPEN);
        fill_rect(test_maze, row + 1, row % 4 == 1 ? test_maze->column_count - 2 : 1, 1, 1, OPEN);
    }
}

static void draw_comb(TestMaze *test_maze, Random *random)
{
    (void)random;
    for (int column = 1; column < test_maze->column_count - 1; column += 2) {
        fill_rect(test_maze, 1, column, test_maze->row_count, 1, OPEN);
        fill_rect(test_maze, column % 4 == 1 ? test_maze->row_count - 2 : 1, column + 1, 1, 1,
                  OPEN);
    }
}

const MazeFamily maze_families[FAMILY_COUNT] = {
    {"corridors", draw_corridors}, {"bushy", draw_bushy}, {"loops", draw_loops},
    {"scatter", draw_scatter},     {"rooms", draw_rooms}, {"open", draw_open},
    {"blocked", draw_blocked},     {"snake", draw_snake}, {"comb", draw_comb}};

TestMaze generate_family_maze(const MazeFamily *family, int row_count, int column_count,
                              Random *random)
{
    TestMaze test_maze = create_test_maze(row_count, column_count);
    family->draw(&test_maze, random);
    test_maze.cells[get_test_cell_index(&test_maze, 0, 1)] = OPEN;
    test_maze.cells[get_test_cell_index(&test_maze, row_count - 1, column_count - 2)] = OPEN;
    return test_maze;
}
