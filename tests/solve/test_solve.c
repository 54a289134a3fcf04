/* Both solvers, called through the library and compared with the reference BFS. */
#include <stdlib.h>
#include <string.h>

#include "grid.h"
#include "harness.h"
#include "mazesolve.h"
#include "reference.h"

static const MazeMoves rules[] = {MAZE_MOVES_STRAIGHT, MAZE_MOVES_DIAGONAL, MAZE_MOVES_STRICT};

static Maze *load_test_maze(const TestMaze *test_maze)
{
    FILE *stream = create_temporary_stream();
    Maze *maze = NULL;
    MazeError error;
    write_packed_maze(test_maze, stream);
    rewind(stream);
    assert_int_equal(maze_load(stream, &(MazeSyntax){0}, &maze, &error), MAZE_OK);
    fclose(stream);
    return maze;
}

/* Asserts that the route has only legal moves, repeats no cell, and ends at its first exit. */
static void assert_valid_route(const TestMaze *test_maze, const MazeSolution *solution)
{
    MazeRoute route;
    MazeError error;
    bool *visited = test_calloc((size_t)get_padded_cell_count(test_maze), sizeof *visited);
    assert_int_equal(maze_route_read(solution, &route, &error), MAZE_OK);
    assert_int_equal(route.length, solution->length);

    int cell = test_maze->start;
    assert_int_equal(
        cell, get_test_cell_index(test_maze, (int)solution->start.row, (int)solution->start.col));
    for (size_t i = 0; i < route.length; i++) {
        assert_int_not_equal(test_maze->cells[cell], EXIT);
        visited[cell] = true;
        cell = reference_apply_move(test_maze, cell, (int)maze_route_move(&route, i));
        assert_true(cell != 0 && !visited[cell]);
    }
    assert_int_equal(test_maze->cells[cell], EXIT);
    assert_int_equal(
        cell, get_test_cell_index(test_maze, (int)solution->exit.row, (int)solution->exit.col));
    maze_route_free(&route);
    test_free(visited);
}

/* Asserts that the step counter's distance at the exit equals `shortest`. */
static void check_step_counter(const MazeSolution *solution, int shortest, bool is_shortest)
{
    MazeSteps steps;
    MazeError error;
    if (is_shortest) {
        assert_int_equal(maze_steps_read(solution, &steps, &error), MAZE_OK);
        assert_int_equal(
            steps.counts[(size_t)solution->exit.row * steps.cols + (size_t)solution->exit.col],
            shortest);
        maze_steps_free(&steps);
    }
}

/* Runs both solvers on the same `maze`, which also verifies that a search does not modify it. */
static void check_solvers(const TestMaze *test_maze, const Maze *maze, MazeOptions options)
{
    BfsResult bfs = reference_bfs(test_maze, false);
    options.moves = rules[test_maze->rule];
    for (int solver = MAZE_SOLVER_SHORTEST; solver <= MAZE_SOLVER_STACK; solver++) {
        MazeSolution solution;
        MazeError error;
        options.solver = (MazeSolver)solver;
        assert_int_equal(maze_solve(maze, &options, &solution, &error), MAZE_OK);
        assert_int_equal(solution.outcome, bfs.exit == 0 ? MAZE_NO_ROUTE : MAZE_SOLVED);
        if (bfs.exit != 0) {
            assert_valid_route(test_maze, &solution);
            assert_true(solver == MAZE_SOLVER_STACK ||
                        (int)solution.length == get_bfs_length(&bfs));
            check_step_counter(&solution, get_bfs_length(&bfs), solver == MAZE_SOLVER_SHORTEST);
        }
        maze_solution_free(&solution);
    }
    free_bfs_result(&bfs);
}

static void check_test_maze(const TestMaze *test_maze)
{
    Maze *maze = load_test_maze(test_maze);
    check_solvers(test_maze, maze, (MazeOptions){0});
    maze_free(maze);
}

static void set_walls_from_bits(TestMaze *test_maze, int bits)
{
    for (int i = 0; i < 16; i++) {
        test_maze->cells[get_test_cell_index(test_maze, i / 4, i % 4)] =
            bits >> i & 1 ? WALL : OPEN;
    }
}

/* Solves from the first open cell to the last one and to the bottom row, under each move rule. */
static void check_small_grid(TestMaze *test_maze, const Maze *maze, int bits)
{
    int first = 0;
    int last = 15;
    while (bits >> first & 1) {
        first++;
    }
    while (bits >> last & 1) {
        last--;
    }
    const MazeCell start = {first / 4, first % 4};
    const MazeCell exit = {last / 4, last % 4};
    test_maze->start = get_test_cell_index(test_maze, first / 4, first % 4);
    for (int rule = STRAIGHT; rule <= STRICT; rule++) {
        test_maze->rule = (MoveRule)rule;
        set_walls_from_bits(test_maze, bits);
        test_maze->cells[get_test_cell_index(test_maze, last / 4, last % 4)] = EXIT;
        check_solvers(test_maze, maze,
                      (MazeOptions){.start = &start, .exits = &exit, .exit_count = 1});
        set_walls_from_bits(test_maze, bits);
        for (int column = 0; column < 4; column++) {
            test_maze->cells[get_test_cell_index(test_maze, 3, column)] =
                bits >> (12 + column) & 1 ? WALL : EXIT;
        }
        check_solvers(test_maze, maze,
                      (MazeOptions){.start = &start, .exit_sides = MAZE_SIDE_BOTTOM});
    }
}

TEST(solvers_match_bfs_on_every_4_by_4_grid)
{
    const MazeSyntax syntax = {0};
    TestMaze test_maze = create_test_maze(4, 4);
    FILE *stream = create_temporary_stream();
    for (int bits = 0; bits <= 0xffff; bits++) {
        set_walls_from_bits(&test_maze, bits);
        write_packed_maze(&test_maze, stream);
        fputc('\n', stream);
    }
    rewind(stream);

    MazeBatch *batch = NULL;
    Maze *maze = NULL;
    MazeSolution solution;
    MazeError error;
    assert_int_equal(maze_batch_open(stream, &syntax, &batch, &error), MAZE_OK);
    for (int bits = 0; bits <= 0xffff; bits++) {
        assert_int_equal(maze_batch_next(batch, &maze, &error), MAZE_OK);
        if (bits == 0xffff) {
            assert_int_equal(maze_solve(maze, &(MazeOptions){0}, &solution, &error),
                             MAZE_BAD_INPUT);
        } else {
            check_small_grid(&test_maze, maze, bits);
        }
        maze_free(maze);
    }
    assert_int_equal(maze_batch_next(batch, &maze, &error), MAZE_END);
    maze_batch_close(batch);
    fclose(stream);
    free_test_maze(&test_maze);
}

static void check_random_mazes(uint64_t seed, int count, int max_rows, int max_columns)
{
    Random random = {seed};
    for (int i = 0; i < count; i++) {
        TestMaze test_maze = generate_random_maze(&random, max_rows, max_columns);
        check_test_maze(&test_maze);
        free_test_maze(&test_maze);
    }
}

TEST(solvers_match_bfs_on_small_random_mazes)
{
    check_random_mazes(1, 10000, 12, 12);
}

TEST(solvers_match_bfs_on_multiword_rows)
{
    check_random_mazes(2, 4000, 30, 140);
}

TEST(solvers_match_bfs_beyond_recursion_limit)
{
    check_random_mazes(3, 300, 500, 70);
}

/* Draws connected line segments of `symbol` from the start, preserving exits. Returns the last
 * cell. */
static int draw_random_polyline(TestMaze *test_maze, Random *random, char symbol,
                                int direction_count)
{
    int cell = test_maze->start;
    for (int line_count = 2 + get_random_below(random, 30); line_count > 0; line_count--) {
        const TestDirection direction = test_directions[get_random_below(random, direction_count)];
        for (int length = get_random_below(random, 70); length > 0; length--) {
            const int row = get_cell_row(test_maze, cell) + direction.row_delta;
            const int column = get_cell_column(test_maze, cell) + direction.column_delta;
            const bool is_inside_grid = row >= 0 && column >= 0 && row < test_maze->row_count &&
                                        column < test_maze->column_count;
            cell = is_inside_grid ? get_test_cell_index(test_maze, row, column) : cell;
            test_maze->cells[cell] = (char)(test_maze->cells[cell] == EXIT ? EXIT : symbol);
        }
    }
    return cell;
}

/* Long corridors and open areas exercise the fast paths. */
TEST(solvers_match_bfs_on_corridors_and_open_areas)
{
    Random random = {8};
    for (int i = 0; i < 3000; i++) {
        TestMaze test_maze = generate_random_maze(&random, 60, 140);
        const char background = i % 2 == 0 ? WALL : OPEN;
        for (int cell = 0; cell < test_maze.row_count * test_maze.column_count; cell++) {
            char *value = &test_maze.cells[get_test_cell_index(
                &test_maze, cell / test_maze.column_count, cell % test_maze.column_count)];
            *value = (char)(*value == EXIT ? EXIT : background);
        }
        const int last = draw_random_polyline(&test_maze, &random, background == WALL ? OPEN : WALL,
                                              i % 5 == 0 ? 8 : 4);
        test_maze.cells[last] = last == test_maze.start ? OPEN : EXIT;
        test_maze.cells[test_maze.start] = OPEN;
        check_test_maze(&test_maze);
        free_test_maze(&test_maze);
    }
}

TEST(backtrace_minimizes_diagonals_in_open_grid)
{
    static const unsigned char open[70 * 100];
    Random random = {9};
    Maze *maze = NULL;
    MazeError error;
    assert_int_equal(maze_from_cells(70, 100, open, &maze, &error), MAZE_OK);
    for (int i = 0; i < 1000; i++) {
        const MazeCell start = {get_random_below(&random, 70), get_random_below(&random, 100)};
        const MazeCell exit = {get_random_below(&random, 70), get_random_below(&random, 100)};
        const MazeOptions options = {
            .moves = rules[1 + i % 2], .start = &start, .exits = &exit, .exit_count = 1};
        MazeSolution solution;
        MazeRoute route;
        assert_int_equal(maze_solve(maze, &options, &solution, &error), MAZE_OK);
        assert_int_equal(maze_route_read(&solution, &route, &error), MAZE_OK);
        long diagonal_count = 0;
        for (size_t move = 0; move < route.length; move++) {
            diagonal_count += maze_route_move(&route, move) > MAZE_RIGHT;
        }
        const long row_distance = labs(start.row - exit.row);
        const long column_distance = labs(start.col - exit.col);
        assert_int_equal(diagonal_count,
                         row_distance < column_distance ? row_distance : column_distance);
        maze_route_free(&route);
        maze_solution_free(&solution);
    }
    maze_free(maze);
}

TEST(backtrace_avoids_single_wall_by_one_row)
{
    assert_cli_output("-f moves --diagonal", "0000000\n0000000\nS00100E\n1111111\n", 0,
                      "UR R R DR R R\n");
    assert_cli_output("-f moves --diagonal --start 0,2", "00000\n00000\n00000\n", 0, "D D\n");
}

TEST(distance_exceeds_16_bits_without_overflow)
{
    TestMaze test_maze = create_test_maze(401, 400);
    for (int row = 0; row < test_maze.row_count; row++) {
        const int cell = row % 4 == 1 ? test_maze.column_count - 1 : 0;
        memset(test_maze.cells + get_test_cell_index(&test_maze, row, 0), row % 2 ? WALL : OPEN,
               (size_t)test_maze.column_count);
        test_maze.cells[get_test_cell_index(&test_maze, row, cell)] = OPEN;
    }
    test_maze.start = get_test_cell_index(&test_maze, 0, 0);
    test_maze.cells[get_test_cell_index(&test_maze, 400, 399)] = EXIT;
    check_test_maze(&test_maze);
    assert_string_equal(run_cli_with_maze("-f length", &test_maze).out, "80599\n");
    free_test_maze(&test_maze);
}

TEST(shortest_solver_selects_shorter_side_of_cycle)
{
    const char *maze = "S00\n"
                       "010\n"
                       "E00\n";
    assert_cli_output("-f moves", maze, 0, "DD\n");
    assert_cli_output("-f moves -s stack --order RULD", maze, 0, "RRDDLL\n");
}

TEST(backtracking_pops_dead_ends_from_route)
{
    const char *maze = "S00\n"
                       "101\n"
                       "1E1\n";
    assert_cli_output("-s stack --order RDLU", maze, 0,
                      "2 2 3\n1 2 1\n1 2 1\nbacktracking route: 3 moves from (0,0) to (2,1)\n");
}

TEST(length_is_one_for_adjacent_exit_and_zero_for_start)
{
    assert_cli_output("-f summary", "SE\n", 0, "shortest route: 1 move from (0,0) to (0,1)\n");
    assert_cli_output("-f length --start 0,1 --exit 0,1", "000\n", 0, "0\n");
    assert_cli_output("-f moves --start 0,1 --exit 0,1 -s stack", "000\n", 0, "\n");
    assert_cli_output("-f routes --start 0,1 --exit 0,1", "000\n", 0, "\n");
}

TEST(only_strict_rule_forbids_corner_cutting)
{
    assert_cli_output("-f moves --diagonal", "S0\n1E\n", 0, "DR\n");
    assert_cli_output("-f moves --diagonal strict", "S0\n1E\n", 0, "R D\n");
    assert_cli_output("-f moves --diagonal", "S1\n1E\n", 0, "DR\n");
    assert_cli_output("-f moves --diagonal=strict", "S1\n1E\n", 1, "none\n");
}

/* AddressSanitizer detects an out-of-bounds read here. */
TEST(diagonal_move_in_last_word_stays_in_bounds)
{
    assert_cli_output("-f moves --diagonal=strict", "SE\n", 0, "R\n");
}

/* The selected route must not depend on the platform. */
TEST(tie_breaking_is_deterministic)
{
    assert_cli_output("-f moves", "S000\n0000\n0100\n000E\n", 0, "RRRDDD\n");
}

TEST(options_check_names_invalid_member_and_value)
{
    static const MazeCell origin = {0, 0};
    static const struct {
        MazeOptions options;
        const char *expected_message;
    } cases[] = {
        {{.solver = (MazeSolver)7}, "invalid MazeOptions.solver: 7,"},
        {{.moves = (MazeMoves)3}, "invalid MazeOptions.moves: 3,"},
        {{.exit_sides = 32}, "invalid MazeOptions.exit_sides: 32,"},
        {{.start_side = (MazeSide)3}, "invalid MazeOptions.start_side: 3,"},
        {{.start_side = (MazeSide)32}, "invalid MazeOptions.start_side: 32,"},
        {{.start = &origin, .start_side = MAZE_SIDE_TOP}, "start and start_side are both set"},
        {{.exit_count = 2}, "exits is NULL, but exit_count is 2"},
        {{.no_exit = true, .exit_sides = MAZE_SIDE_TOP}, "no other exit"},
        {{.no_exit = true, .gates.connected = true}, "no gate"},
        {{.no_exit = true, .gates.reach_required = true}, "no gate"},
        {{.gates = {.min_moves = 5, .max_moves = 4, .has_max_moves = true}},
         "--min-moves (5) is greater than --max-moves (4)"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        MazeError error;
        assert_int_equal(maze_options_check(&cases[i].options, &error), MAZE_BAD_OPTION);
        assert_contains(error.message, cases[i].expected_message);
    }
}

/* ---- MazeSolution.may_be_inverted ---- */

/* Overrides the two members that the loader sets, so that each is tested separately. */
static bool get_inversion_flag(const char *text, MazeSource source, bool has_default_symbols,
                               const MazeOptions *options)
{
    Maze *maze = NULL;
    MazeSolution solution;
    MazeError error;
    assert_int_equal(maze_load_text(text, strlen(text), NULL, &maze, &error), MAZE_OK);
    maze->source = source;
    maze->has_default_symbols = has_default_symbols;
    assert_int_equal(maze_solve(maze, options, &solution, &error), MAZE_OK);
    const bool may_be_inverted = solution.may_be_inverted;
    maze_solution_free(&solution);
    maze_free(maze);
    return may_be_inverted;
}

TEST(inversion_flag_requires_no_route_no_frame_and_wall_corners)
{
    static const struct {
        const char *text;
        bool expected;
    } cases[] = {{"110\n010\n011\n", true},       {"110\n000\n011\n", false}, /* a route */
                 {"010\n011\n111\n", false},                                  /* top left is open */
                 {"100\n111\n000\n", false}, /* bottom right is open */
                 {"101\n111\n101\n", false}, /* a frame */
                 {"10111\n11111\n11101\n", false}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(get_inversion_flag(cases[i].text, MAZE_SOURCE_DIGITS, true, NULL),
                         cases[i].expected);
    }
}

TEST(inversion_flag_requires_default_digits_and_an_exit)
{
    const char *text = "110\n010\n011\n";
    assert_false(get_inversion_flag(text, MAZE_SOURCE_SYMBOLS, true, NULL));
    assert_false(get_inversion_flag(text, MAZE_SOURCE_DIGITS, false, NULL));
    assert_false(
        get_inversion_flag(text, MAZE_SOURCE_DIGITS, true, &(MazeOptions){.no_exit = true}));
    assert_true(get_inversion_flag(text, MAZE_SOURCE_DIGITS, true,
                                   &(MazeOptions){.solver = MAZE_SOLVER_STACK}));
}

TEST(inversion_flag_detects_frame_on_long_sides)
{
    for (int has_frame = 0; has_frame <= 1; has_frame++) {
        String text = {0};
        string_append(&text, "101\n");
        for (int row = 1; row < 256; row++) {
            string_append(&text, has_frame || row % 2 == 0 ? "111\n" : "010\n");
        }
        string_append(&text, "111\n");
        assert_int_equal(get_inversion_flag(text.text, MAZE_SOURCE_DIGITS, true, NULL), !has_frame);
        string_free(&text);
    }
}
