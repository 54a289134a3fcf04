/* The gates and `-f why`, compared with references that share no code with the product. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "fault_injection.h"
#include "sample.h"
#include "solve/constraints.h"

static char get_drawn_symbol(const char *drawing, const TestMaze *test_maze, int cell)
{
    return drawing[get_cell_row(test_maze, cell) * (test_maze->column_count + 1) +
                   get_cell_column(test_maze, cell)];
}

static bool is_inside_grid(const TestMaze *test_maze, int cell)
{
    const int row = get_cell_row(test_maze, cell);
    const int column = get_cell_column(test_maze, cell);
    return row >= 0 && row < test_maze->row_count && column >= 0 &&
           column < test_maze->column_count;
}

/* ---- No route ---- */

/* Returns the number of walls that a move requires to be opened. A strict diagonal move includes
 * the two adjacent cells. */
static int get_move_wall_cost(const TestMaze *test_maze, int cell, int direction)
{
    const int row_offset = test_directions[direction].row_delta * test_maze->stride;
    const int column_offset = test_directions[direction].column_delta;
    int cost = test_maze->cells[cell + row_offset + column_offset] == WALL;
    if (test_maze->rule == STRICT && direction >= 4) {
        cost += test_maze->cells[cell + row_offset] == WALL;
        cost += test_maze->cells[cell + column_offset] == WALL;
    }
    return cost;
}

/* Bellman-Ford: relaxes every edge until no cost changes. */
static int compute_reference_min_walls(const TestMaze *test_maze)
{
    int *costs = allocate_or_abort((size_t)get_padded_cell_count(test_maze),
                                   sizeof *costs); /* cost + 1, or 0 if unvisited */
    int min_cost = INT_MAX;
    costs[test_maze->start] = 1;
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (int cell = 0; cell < get_padded_cell_count(test_maze); cell++) {
            for (int direction = 0; costs[cell] > 0 && direction < get_direction_count(test_maze);
                 direction++) {
                const int next = cell + test_directions[direction].row_delta * test_maze->stride +
                                 test_directions[direction].column_delta;
                const int cost = costs[cell] + get_move_wall_cost(test_maze, cell, direction);
                if (is_inside_grid(test_maze, next) && (costs[next] == 0 || cost < costs[next])) {
                    costs[next] = cost;
                    has_changed = true;
                }
            }
            if (test_maze->cells[cell] == EXIT && costs[cell] > 0 && costs[cell] - 1 < min_cost) {
                min_cost = costs[cell] - 1;
            }
        }
    }
    free(costs);
    return min_cost;
}

static int unsolvable_sample_count;

static void check_min_walls(const Sample *sample)
{
    const TestMaze *test_maze = &sample->test_maze;
    if (sample->bfs.exit != 0) {
        return;
    }
    const char *out = run_cli_with_maze("-f why", test_maze).out;
    TestMaze repaired = create_test_maze(test_maze->row_count, test_maze->column_count);
    repaired.start = test_maze->start;
    repaired.rule = test_maze->rule;
    int opened_count = 0;
    for (int cell = 0; cell < get_padded_cell_count(test_maze); cell++) {
        repaired.cells[cell] = test_maze->cells[cell];
        if (is_inside_grid(test_maze, cell) && get_drawn_symbol(out, test_maze, cell) == '!') {
            assert_int_equal(test_maze->cells[cell], WALL);
            repaired.cells[cell] = OPEN;
            opened_count++;
        }
    }
    char line[32];
    snprintf(line, sizeof line, "\nopen %d wall", opened_count);
    assert_contains(out, line);
    assert_int_equal(opened_count, compute_reference_min_walls(test_maze));
    BfsResult bfs = reference_bfs(&repaired, false);
    assert_int_not_equal(bfs.exit, 0);
    free_bfs_result(&bfs);
    free_test_maze(&repaired);
    unsolvable_sample_count++;
}

TEST(min_walls_are_sufficient_and_minimal)
{
    for_each_sample(4000, 9, 12, check_min_walls);
    for_each_sample(1500, 14, 90, check_min_walls);
    assert_true(unsolvable_sample_count > 500);
}

/* ---- Gates ---- */

static bool is_shortest_path_edge(const Sample *sample, int cell, int next)
{
    const int *steps = sample->bfs.steps;
    return next != 0 && sample->test_maze.cells[cell] != EXIT && steps[next] == steps[cell] + 1;
}

/* Returns, for each cell, the number of shortest routes through it. */
static uint64_t *count_routes_through(const Sample *sample)
{
    const TestMaze *test_maze = &sample->test_maze;
    const BfsResult *bfs = &sample->bfs;
    uint64_t *to_cell =
        allocate_or_abort((size_t)get_padded_cell_count(test_maze), sizeof *to_cell);
    uint64_t *to_exit =
        allocate_or_abort((size_t)get_padded_cell_count(test_maze), sizeof *to_exit);
    to_cell[test_maze->start] = 1;
    for (int i = 0; i < bfs->reached_count; i++) {
        const int forward_cell = bfs->order[i];
        const int backward_cell = bfs->order[bfs->reached_count - 1 - i];
        to_exit[backward_cell] = test_maze->cells[backward_cell] == EXIT &&
                                 bfs->steps[backward_cell] == bfs->steps[bfs->exit];
        for (int direction = 0; direction < get_direction_count(test_maze); direction++) {
            if (is_shortest_path_edge(sample, forward_cell,
                                      reference_apply_move(test_maze, forward_cell, direction))) {
                to_cell[reference_apply_move(test_maze, forward_cell, direction)] +=
                    to_cell[forward_cell];
            }
            if (is_shortest_path_edge(sample, backward_cell,
                                      reference_apply_move(test_maze, backward_cell, direction))) {
                to_exit[backward_cell] +=
                    to_exit[reference_apply_move(test_maze, backward_cell, direction)];
            }
        }
    }
    for (int cell = 0; cell < get_padded_cell_count(test_maze); cell++) {
        to_cell[cell] *= to_exit[cell];
    }
    free(to_exit);
    return to_cell;
}

/* Returns the last cell of the common prefix of all shortest routes, or 0 if the route is
 * unique. */
static int find_first_split_cell(const Sample *sample, const uint64_t *routes)
{
    const uint64_t total = routes[sample->test_maze.start];
    int shared = 0;
    for (int i = 0; i < sample->bfs.reached_count; i++) {
        const int cell = sample->bfs.order[i];
        if (routes[cell] == total) {
            shared = cell;
        } else if (routes[cell] > 0) {
            return shared;
        }
    }
    return 0;
}

static void check_tied_cells(const Sample *sample)
{
    const TestMaze *test_maze = &sample->test_maze;
    if (sample->bfs.exit == 0) {
        return;
    }
    uint64_t *routes = count_routes_through(sample);
    const char *out = run_cli_with_sample("-f why --unique", sample);
    for (int cell = 0; cell < get_padded_cell_count(test_maze); cell++) {
        if (is_inside_grid(test_maze, cell) && get_drawn_symbol(out, test_maze, cell) != 'E') {
            const bool is_tied = routes[cell] > 0 && routes[cell] < routes[test_maze->start];
            assert_int_equal(get_drawn_symbol(out, test_maze, cell) == '!', is_tied);
        }
    }
    const int split_cell = find_first_split_cell(sample, routes);
    char line[64] = "\nshortest route: ";
    if (split_cell != 0) {
        snprintf(line, sizeof line, "first split at (%d,%d)\nrejected",
                 get_cell_row(test_maze, split_cell), get_cell_column(test_maze, split_cell));
    }
    assert_contains(out, line);
    free(routes);
}

TEST(tied_cells_lie_on_some_but_not_all_shortest_routes)
{
    for_each_sample(3000, 8, 10, check_tied_cells);
    for_each_sample(1000, 4, 38, check_tied_cells);
}

static void check_drawing(const Sample *sample)
{
    String drawing = {0};
    if (sample->bfs.exit != 0) {
        string_append(&drawing, "%s", run_cli_with_sample("-f drawing", sample));
        assert_string_equal(run_cli_with_sample("-f why", sample), drawing.text);
    }
    string_free(&drawing);
}

TEST(why_equals_drawing_without_violations)
{
    for_each_sample(300, 10, 40, check_drawing);
}

TEST(why_reports_every_failed_gate)
{
    const char *maze = "S..#.\n"
                       "..E#.\n";
    assert_cli_output(
        "-f why --unique --connected --min-moves 9 --coords xy1", maze, 1,
        "S!!#!\n"
        "!!E#!\n"
        "the shortest route takes 3 moves, but must take at least 9\n"
        "the shortest routes first split at (1,1)\n"
        "2 open cells cannot be reached, first (5,1)\n"
        "rejected: the shortest route, 3 moves from (1,1) to (3,2), is shorter than 9\n");
    assert_contains(run_cli("-f why --max-moves 2", maze).out,
                    "\nthe shortest route takes 3 moves, but must take at most 2\nrejected");
}

/* ---- Edge cases ---- */

TEST(why_truncates_wall_list_after_ten)
{
    assert_contains(
        run_cli("-f why", "S############E\n").out,
        "S!!!!!!!!!!!!E\nopen 12 walls to make a route: (0,1), (0,2), (0,3), (0,4), (0,5), "
        "(0,6), (0,7), (0,8), (0,9), (0,10) and 2 more\nno route");
}

TEST(why_lists_exactly_ten_walls_in_full)
{
    assert_contains(run_cli("-f why", "S##########E\n").out, "(0,8), (0,9), (0,10)\nno route");
}

TEST(min_walls_prefer_inner_wall_to_frame)
{
    assert_contains(run_cli("-f why", "#.###\n.#..#\n#...#\n#####\n").out, "a route: (1,1)\n");
    assert_contains(run_cli("-f why", "###.#\n#..#.\n#...#\n#####\n").out, "a route: (1,3)\n");
}

TEST(min_walls_avoid_every_frame_side)
{
    static const char *const mazes[] = {"#.E\n###\n#.S\n", "E.#\n###\nS.#\n", "S#E\n.#.\n###\n",
                                        "###\n.#.\nS#E\n"};
    for (size_t i = 0; i < COUNT_OF(mazes); i++) {
        assert_contains(run_cli("-f why", mazes[i]).out, "open 1 wall to make a route: (1,1)\n");
    }
}

TEST(why_reports_missing_exit)
{
    assert_contains(run_cli("-f why", "#S#\n# #\n###\n").out,
                    "#S#\n#.#\n###\nthe maze has no exit;");
}

TEST(min_walls_exclude_corners_between_rooms)
{
    assert_cli_output("-f why", "+-+-+\n|S| |\n+-+-+\n|E  |\n+-+-+\n", 1,
                      "+---+---+\n"
                      "| S |   |\n"
                      "+-!-+---+\n"
                      "| E     |\n"
                      "+---+---+\n"
                      "open 1 wall to make a route: between (0,0) and (1,0)\n"
                      "no route from (0,0) to (1,0)\n");
    assert_contains(run_cli("-f why", "+-+-+-+\n|S| | |\n+-+-+-+\n| | |E|\n+-+-+-+\n").out,
                    "open 3 walls");
    assert_contains(
        run_cli("-f why --unique --connected", "+-+-+-+\n|S  | |\n+ + + +\n|  E| |\n+-+-+-+\n").out,
        "| S   ! | ! |\n"
        "+   +   +   +\n"
        "| !   E | ! |\n"
        "+---+---+---+\n"
        "the shortest routes first split at (0,0)\n"
        "2 open cells cannot be reached, first (0,2)\n");
}

TEST(min_walls_exclude_image_margin)
{
    const char *image = "P1 5 9 00000 01010 01110 01110 01110 01110 01110 01010 00000";
    assert_contains(run_cli("-f why", image).out, "open 5 walls");
}

TEST(why_supports_color_and_batch_but_not_stack_solver)
{
    assert_contains(run_cli("-f why --color always", "S#E\n").out, "\033[38;5;16;48;5;201m!");
    assert_contains(run_cli("-f why --batch", "S.E\n\nS#E\n").out,
                    "==> stdin#2 <==\nS!E\nopen 1 wall");
    assert_cli_error("-f why -s stack", "S#E\n", "belongs to the shortest solver");
}

/* ---- Required cells ---- */

static Maze *load_maze_text(const char *text)
{
    Maze *maze = NULL;
    MazeError error;
    assert_int_equal(maze_load_text(text, strlen(text), NULL, &maze, &error), MAZE_OK);
    return maze;
}

/* `row` and `column` are physical. */
static void add_required_mark(Maze *maze, size_t row, size_t column, char symbol)
{
    const size_t cell_index = get_cell_index(maze, row, column);
    const Mark mark = {.word_index = (uint32_t)(cell_index / WORD_BITS),
                       .mask = get_cell_bit_mask(cell_index),
                       .symbol = symbol,
                       .is_required = true};
    assert_true(maze_insert_mark(&maze->marks, mark));
}

static void assert_summary(const Maze *maze, MazeOptions options, const char *expected_summary)
{
    MazeSolution solution;
    MazeError error;
    assert_int_equal(maze_solve(maze, &options, &solution, &error), MAZE_OK);
    assert_string_equal(solution.summary, expected_summary);
    maze_solution_free(&solution);
}

static const MazeOptions reach_required_options = {.gates.reach_required = true};

/* Returns the reference BFS of `test_maze` with its exits treated as ordinary open cells. */
static BfsResult run_bfs_through_exits(const TestMaze *test_maze)
{
    TestMaze copy = create_test_maze(test_maze->row_count, test_maze->column_count);
    copy.start = test_maze->start;
    copy.rule = test_maze->rule;
    for (int cell = 0; cell < get_padded_cell_count(test_maze); cell++) {
        copy.cells[cell] = test_maze->cells[cell] == WALL ? WALL : OPEN;
    }
    const BfsResult bfs = reference_bfs(&copy, true);
    free_test_maze(&copy);
    return bfs;
}

static int rejected_sample_count;

static void check_required_cells(const Sample *sample)
{
    static const MazeMoves rules[] = {MAZE_MOVES_STRAIGHT, MAZE_MOVES_DIAGONAL, MAZE_MOVES_STRICT};
    static Random random = {36};
    const TestMaze *test_maze = &sample->test_maze;
    if (sample->bfs.exit == 0) {
        return;
    }
    Maze *maze = NULL;
    MazeError error;
    FILE *stream = create_temporary_stream();
    write_packed_maze(test_maze, stream);
    rewind(stream);
    assert_int_equal(maze_load(stream, NULL, &maze, &error), MAZE_OK);
    fclose(stream);

    BfsResult bfs = run_bfs_through_exits(test_maze);
    CellMask *expected = allocate_or_abort(bitmap_get_word_count(maze), sizeof *expected);
    size_t expected_count = 0;
    for (int cell = 0; cell < get_padded_cell_count(test_maze); cell++) {
        if (test_maze->cells[cell] == OPEN && is_random_percent(&random, 20)) {
            const size_t row = (size_t)get_cell_row(test_maze, cell);
            const size_t column = (size_t)get_cell_column(test_maze, cell);
            add_required_mark(maze, row, column, "$k"[get_random_below(&random, 2)]);
            if (bfs.steps[cell] == 0) {
                bitmap_set(expected, get_cell_index(maze, row, column));
                expected_count++;
            }
        }
    }

    MazeOptions options = reach_required_options;
    options.moves = rules[test_maze->rule];
    options.solver = is_random_percent(&random, 50) ? MAZE_SOLVER_STACK : MAZE_SOLVER_SHORTEST;
    MazeSolution solution;
    Diagnosis diagnosis;
    assert_int_equal(maze_solve(maze, &options, &solution, &error), MAZE_OK);
    assert_int_equal(solution.outcome, expected_count > 0 ? MAZE_REJECTED : MAZE_SOLVED);
    assert_true(maze_diagnose_solution_failure(&solution, &diagnosis));
    assert_int_equal(diagnosis.unreachable_required_count, expected_count);
    assert_int_equal(diagnosis.first_unreachable_required,
                     maze_bitmap_find_next(maze, expected, 0));
    assert_memory_equal(diagnosis.violations, expected,
                        bitmap_get_word_count(maze) * sizeof *expected);
    rejected_sample_count += expected_count > 0;
    faulty_free(diagnosis.violations);
    maze_solution_free(&solution);
    free(expected);
    free_bfs_result(&bfs);
    maze_free(maze);
}

TEST(reach_required_matches_reference_bfs)
{
    for_each_sample(2000, 9, 12, check_required_cells);
    for_each_sample(600, 14, 90, check_required_cells);
    assert_true(rejected_sample_count > 100);
}

TEST(reach_required_reports_count_and_first_cell)
{
    Maze *maze = load_maze_text("SE01010\n");
    const char *solved = "shortest route: 1 move from (0,0) to (0,1)";
    assert_summary(maze, reach_required_options, solved);
    add_required_mark(maze, 0, 2, '$');
    assert_summary(maze, reach_required_options, solved);
    add_required_mark(maze, 0, 6, '$');
    assert_summary(maze, reach_required_options,
                   "rejected: 1 required cell cannot be reached from (0,0), first (0,6)");
    add_required_mark(maze, 0, 4, 'k');
    assert_summary(maze, reach_required_options,
                   "rejected: 2 required cells cannot be reached from (0,0), first (0,4)");
    assert_summary(maze, (MazeOptions){0}, solved);
    maze_free(maze);
}

TEST(reach_required_is_diagnosed_together_with_connected)
{
    const MazeOptions options = {.gates = {.connected = true, .reach_required = true}};
    Maze *maze = load_maze_text("SE100\n");
    MazeSolution solution;
    MazeError error;
    Diagnosis diagnosis;
    add_required_mark(maze, 0, 4, '$');
    assert_int_equal(maze_solve(maze, &options, &solution, &error), MAZE_OK);
    assert_string_equal(solution.summary, "rejected: (0,3) cannot be reached from (0,0)");
    assert_true(maze_diagnose_solution_failure(&solution, &diagnosis));
    assert_int_equal(diagnosis.unreachable_count, 2);
    assert_int_equal(diagnosis.unreachable_required_count, 1);
    assert_int_equal(diagnosis.first_unreachable_required, get_cell_index(maze, 0, 4));
    faulty_free(diagnosis.violations);
    maze_solution_free(&solution);
    maze_free(maze);
}

TEST(reach_required_rejects_cell_that_became_wall)
{
    const MazeOptions options = {.gates = {.connected = true, .reach_required = true}};
    Maze *maze = load_maze_text("SE0\n");
    MazeSolution solution;
    MazeError error;
    add_required_mark(maze, 0, 2, '$');
    assert_int_equal(maze_solve(maze, &options, &solution, &error), MAZE_OK);
    assert_int_equal(solution.outcome, MAZE_SOLVED);
    assert_int_equal(maze_set_open(maze, (MazeCell){0, 2}, false, &error), MAZE_OK);
    assert_int_equal(maze_solve_again(&options, &solution, &error), MAZE_OK);
    assert_string_equal(solution.summary,
                        "rejected: 1 required cell cannot be reached from (0,0), first (0,2)");
    assert_int_equal(maze_set_open(maze, (MazeCell){0, 2}, true, &error), MAZE_OK);
    assert_int_equal(maze_solve_again(&options, &solution, &error), MAZE_OK);
    assert_int_equal(solution.outcome, MAZE_SOLVED);
    maze_solution_free(&solution);
    maze_free(maze);
}

TEST(reach_required_reports_rooms_for_thin_walls)
{
    Maze *maze = load_maze_text("+-+-+ +\n"
                                "|S E| |\n"
                                "+ +-+ +\n"
                                "|   | |\n"
                                "+-+-+-+\n");
    add_required_mark(maze, 3, 3, '$');
    assert_summary(maze, reach_required_options, "shortest route: 1 move from (0,0) to (0,1)");
    add_required_mark(maze, 3, 5, '$');
    assert_summary(maze, reach_required_options,
                   "rejected: 1 required cell cannot be reached from (0,0), first (1,2)");
    add_required_mark(maze, 0, 5, '$');
    assert_summary(maze, reach_required_options,
                   "rejected: 2 required cells cannot be reached from (0,0), first (0,2)");
    maze_free(maze);
}

TEST(reach_required_handles_each_allocation_failure)
{
    Maze *maze = load_maze_text("SE10\n");
    add_required_mark(maze, 0, 3, '$');
    const long resource_count = get_open_resource_count();
    bool was_injected = true;
    for (size_t fault_index = 0; was_injected; fault_index++) {
        MazeSolution solution;
        MazeError error;
        Diagnosis diagnosis = {0};
        schedule_fault(FAULT_ONE_ALLOCATION, fault_index);
        const bool ok = maze_solve(maze, &reach_required_options, &solution, &error) == MAZE_OK &&
                        maze_diagnose_solution_failure(&solution, &diagnosis);
        was_injected = was_fault_injected();
        schedule_fault(FAULT_NONE, 0);
        assert_int_equal(ok, !was_injected);
        faulty_free(diagnosis.violations);
        maze_solution_free(&solution);
        assert_int_equal(get_open_resource_count(), resource_count);
    }
    maze_free(maze);
}
