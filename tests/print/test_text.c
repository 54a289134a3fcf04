/* The formats trace, steps and reach, against reference implementations of the textbook methods. */
#include <stdlib.h>
#include <string.h>

#include "sample.h"

/* Also frees `expected_prefix`. */
static void assert_starts_with(const char *text, String *expected_prefix)
{
    if (expected_prefix->text == NULL ||
        strncmp(text, expected_prefix->text, expected_prefix->length) != 0) {
        fail_msg("got\n%.400s\nnot\n%.400s", text, expected_prefix->text);
    }
    string_free(expected_prefix);
}

static String format_grid(const TestMaze *test_maze, const char *cells)
{
    String text = {0};
    for (int row = 0; row < test_maze->row_count; row++) {
        for (int col = 0; col < test_maze->column_count; col++) {
            const char cell = cells[get_test_cell_index(test_maze, row, col)];
            string_append(&text, "%c%c", cell == EXIT ? OPEN : cell,
                          col + 1 < test_maze->column_count ? ' ' : '\n');
        }
    }
    return text;
}

static char *copy_cells(const TestMaze *test_maze)
{
    const size_t size = (size_t)get_padded_cell_count(test_maze);
    return memcpy(allocate_or_abort(size, 1), test_maze->cells, size);
}

static int find_unvisited_neighbor(const Sample *sample, const char *marks, int cell)
{
    for (int i = 0; i < get_direction_count(&sample->test_maze); i++) {
        const int next = reference_apply_move(&sample->test_maze, cell, sample->order[i]);
        if (next != 0 && (marks[next] == OPEN || marks[next] == EXIT)) {
            return next;
        }
    }
    return 0;
}

static void check_stack(const Sample *sample)
{
    const TestMaze *test_maze = &sample->test_maze;
    char *marks = copy_cells(test_maze);
    int *stack = allocate_or_abort((size_t)get_padded_cell_count(test_maze), sizeof *stack);
    int height = 0;
    String trace = {0};
    for (int next = test_maze->start;;
         next = find_unvisited_neighbor(sample, marks, stack[height - 1])) {
        const int cell = next != 0 ? (stack[height++] = next) : stack[--height];
        marks[cell] = next != 0 ? '2' : '3';
        string_append(&trace, "%s %d,%d\n", next != 0 ? "push" : "pop",
                      get_cell_row(test_maze, cell), get_cell_column(test_maze, cell));
        if (height == 0 || test_maze->cells[cell] == EXIT) {
            break;
        }
    }
    string_append(&trace, "%s", height == 0 ? "no route" : "backtracking route");
    assert_starts_with(run_cli_with_sample("-s stack -f trace", sample), &trace);
    String grid = format_grid(test_maze, marks);
    assert_starts_with(run_cli_with_sample("-s stack", sample), &grid);
    free(stack);
    free(marks);
}

TEST(stack_trace_matches_reference)
{
    for_each_sample(1500, 12, 70, check_stack);
}

static void check_reach(const Sample *sample)
{
    char *marks = copy_cells(&sample->test_maze);
    const bool found = sample->bfs.exit != 0;
    for (int i = 0; i < sample->bfs.reached_count; i++) {
        marks[sample->bfs.order[i]] = '2';
    }
    String grid = format_grid(&sample->test_maze, marks);
    assert_starts_with(run_cli_with_maze("-f reach", &sample->test_maze).out, &grid);
    if (!found) {
        for (int i = 0; i < sample->bfs.reached_count; i++) {
            marks[sample->bfs.order[i]] = '3';
        }
        grid = format_grid(&sample->test_maze, marks);
        assert_starts_with(run_cli_with_maze("", &sample->test_maze).out, &grid);
    }
    free(marks);
}

TEST(reach_and_failed_search_show_reachable_cells)
{
    for_each_sample(1500, 12, 80, check_reach);
}

static void check_steps(const Sample *sample)
{
    const TestMaze *test_maze = &sample->test_maze;
    const BfsResult *bfs = &sample->bfs;
    const int width = snprintf(NULL, 0, "%d", bfs->steps[bfs->order[bfs->reached_count - 1]] - 1);
    String table = {0};
    for (int row = 0; row < test_maze->row_count; row++) {
        for (int col = 0; col < test_maze->column_count; col++) {
            const int cell = get_test_cell_index(test_maze, row, col);
            if (bfs->steps[cell] > 0) {
                string_append(&table, "%*d", width, bfs->steps[cell] - 1);
            } else {
                string_append(&table, "%*c", width, test_maze->cells[cell] == WALL ? '#' : '.');
            }
            string_append(&table, "%c", col + 1 < test_maze->column_count ? ' ' : '\n');
        }
    }
    assert_starts_with(run_cli_with_maze("-f steps", test_maze).out, &table);
}

TEST(steps_equal_bfs_distances)
{
    for_each_sample(1500, 14, 200, check_steps);
}

typedef struct {
    const Sample *sample;
    int *counts; /* one more than the count, or 0 */
    int max_distance;
    String trace;
} ReferenceStepCounter;

static void count_steps_from(ReferenceStepCounter *counter, int cell, int count)
{
    const TestMaze *test_maze = &counter->sample->test_maze;
    counter->counts[cell] = count + 1;
    counter->max_distance = count > counter->max_distance ? count : counter->max_distance;
    string_append(&counter->trace, "count %d,%d %d\n", get_cell_row(test_maze, cell),
                  get_cell_column(test_maze, cell), count);
    for (int i = 0; i < get_direction_count(test_maze) && test_maze->cells[cell] != EXIT; i++) {
        const int next = reference_apply_move(test_maze, cell, counter->sample->order[i]);
        if (next != 0 && (counter->counts[next] == 0 || counter->counts[next] > count + 2)) {
            count_steps_from(counter, next, count + 1);
        }
    }
}

static void check_trace(const Sample *sample)
{
    ReferenceStepCounter counter = {
        sample,
        allocate_or_abort((size_t)get_padded_cell_count(&sample->test_maze), sizeof(int)),
        0,
        {0}};
    count_steps_from(&counter, sample->test_maze.start, 0);
    assert_true(counter.max_distance < 100);
    string_append(&counter.trace, "%s",
                  sample->bfs.exit == 0 ? "no route from" : "shortest route: ");
    assert_starts_with(run_cli_with_sample("-f trace", sample), &counter.trace);
    free(counter.counts);
}

TEST(step_counter_trace_matches_reference)
{
    for_each_sample(1500, 9, 11, check_trace);
}

TEST(step_counter_trace_is_linear_beyond_depth_limit)
{
    TestMaze test_maze = create_test_maze(300, 300);
    for (int row = 0; row < test_maze.row_count; row++) {
        memset(test_maze.cells + get_test_cell_index(&test_maze, row, 0), OPEN,
               (size_t)test_maze.column_count);
    }
    test_maze.start = get_test_cell_index(&test_maze, 0, 0);
    int lines = 0;
    for (const char *at = run_cli_with_maze("-f trace --exit none", &test_maze).out; *at != '\0';
         at++) {
        lines += *at == '\n';
    }
    assert_true(lines > 300 * 300 && lines < 5 * 300 * 300);
    free_test_maze(&test_maze);
}

TEST(exit_none_explores_maze)
{
    assert_cli_output("--exit none -f steps", "S0E\n110\n011\n", 0,
                      "0 1 2\n# # 3\n. # #\nreached 4 cells from (0,0)\n");
    assert_cli_output("--exit none -f trace -s stack", "111\n101\n111\n", 0,
                      "push 1,1\npop 1,1\nreached 1 cell from (1,1)\n");
}

TEST(step_counter_defers_cells_at_depth_limit)
{
    String row = {0};
    string_append(&row, "%0102dS0\n", 0);
    assert_contains(
        run_cli("-f trace --exit none", row.text).out,
        "count 0,3 99\ncount 0,2 100\ncount 0,103 1\ncount 0,1 101\ncount 0,0 102\nreached");
    string_free(&row);
}

TEST(step_counter_depth_limit_counts_rooms)
{
    String wall = {0};
    String corridor = {0};
    for (int room = 0; room < 104; room++) {
        string_append(&wall, "+-");
    }
    string_append(&corridor, "%s+\n", wall.text);
    string_append(&corridor, "|%*sS  |\n", 2 * 102, "");
    string_append(&corridor, "%s+\n", wall.text);
    assert_contains(
        run_cli("-f trace --exit none", corridor.text).out,
        "count 0,3 99\ncount 0,2 100\ncount 0,103 1\ncount 0,1 101\ncount 0,0 102\nreached");
    string_free(&wall);
    string_free(&corridor);
}
