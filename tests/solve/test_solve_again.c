/* maze_solve_again() returns the result of a fresh maze_solve(), whatever the earlier queries
 * were. */
#include <string.h>

#include "fault_injection.h"
#include "formats.h"

typedef struct {
    MazeOptions options;
    MazeCell endpoints[4];
} Query;

/* Returns a random grid of digits, thin-wall drawing, or image with a margin. */
static Maze *load_random_maze(Random *random)
{
    const int kind = get_random_below(random, 4);
    const int row_count = 5 + 2 * get_random_below(random, 12);
    const int column_count = 5 + 2 * get_random_below(random, 60);
    const int walls = get_random_below(random, 45);
    String text = {0};
    if (kind == 0) {
        string_append(&text, "P1 %d %d\n", column_count, row_count);
    }
    for (int cell = 0; cell < row_count * column_count; cell++) {
        const int row = cell / column_count;
        const int column = cell % column_count;
        const bool is_outer =
            row == 0 || column == 0 || row == row_count - 1 || column == column_count - 1;
        const bool is_frame =
            row == 1 || column == 1 || row == row_count - 2 || column == column_count - 2;
        bool is_wall = is_random_percent(random, walls);
        if (kind == 0) {
            is_wall = !is_outer && (is_frame ? column != 2 : is_wall);
        }
        const char *symbols =
            kind != 1 ? "01" : (const char *[]){"++", " -", " |", "  "}[row % 2 * 2 + column % 2];
        string_append(&text, "%c%s", symbols[is_wall || (kind == 1 && is_outer)],
                      column == column_count - 1 ? "\n" : "");
    }
    Maze *maze = NULL;
    MazeError error;
    assert_int_equal(maze_load_text(text.text, text.length, NULL, &maze, &error), MAZE_OK);
    string_free(&text);
    return maze;
}

/* With a small probability, an endpoint is a wall or the options are invalid for `maze`. */
static void generate_random_query(Query *query, const Maze *maze, Random *random)
{
    for (size_t i = 0; i < COUNT_OF(query->endpoints); i++) {
        do {
            query->endpoints[i] = (MazeCell){get_random_below(random, (int)maze_rows(maze)),
                                             get_random_below(random, (int)maze_cols(maze))};
        } while (!maze_is_open(maze, query->endpoints[i]) && is_random_percent(random, 97));
    }
    MazeOptions *options = &query->options;
    *options = (MazeOptions){.exits = query->endpoints + 1};
    options->solver = is_random_percent(random, 25) ? MAZE_SOLVER_STACK : MAZE_SOLVER_SHORTEST;
    options->moves = (MazeMoves)(is_random_percent(random, maze_has_rooms(maze) ? 3 : 50)
                                     ? get_random_below(random, 3)
                                     : 0);
    options->start = is_random_percent(random, 90) ? query->endpoints : NULL;
    options->exit_count = is_random_percent(random, 60) ? 1 : (size_t)get_random_below(random, 4);
    options->exit_sides =
        is_random_percent(random, 10) ? (unsigned)get_random_below(random, 32) : 0;
    options->no_exit = options->exit_count == 0 && is_random_percent(random, 40);
    options->gates.unique = is_random_percent(random, 10);
    options->gates.connected = is_random_percent(random, 5);
    options->gates.min_moves = is_random_percent(random, 10) ? 20 : 0;
    if (is_random_percent(random, 20)) {
        options->order = options->moves == MAZE_MOVES_STRAIGHT ? "RDLU" : "DL,U,UR,R,DR,D,L,UL";
    }
}

static String render_all_formats(const MazeSolution *solution)
{
    static const MazeFormat formats[] = {MAZE_FORMAT_GRID,  MAZE_FORMAT_JSON,  MAZE_FORMAT_CELLS,
                                         MAZE_FORMAT_REACH, MAZE_FORMAT_COUNT, MAZE_FORMAT_ROUTES,
                                         MAZE_FORMAT_WHY};
    FILE *stream = create_temporary_stream();
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        MazeError error;
        maze_print(stream, &(MazeReport){.solution = solution},
                   &(MazeStyle){.format = formats[i], .max_routes = 2}, &error);
        assert_int_equal(error.status, MAZE_OK);
    }
    String output = {0};
    char bytes[4096];
    rewind(stream);
    for (size_t count; (count = fread(bytes, 1, sizeof bytes, stream)) > 0;) {
        string_append_bytes(&output, bytes, count);
    }
    string_append(&output, "%d %zu %d", solution->outcome, solution->length,
                  solution->corners_open);
    fclose(stream);
    return output;
}

/* Asserts that `solution`, `status` and `error` equal the results of maze_solve(). */
static void assert_equals_fresh_solution(const Maze *maze, const MazeOptions *options,
                                         const MazeSolution *solution, MazeStatus status,
                                         const MazeError *error)
{
    MazeSolution fresh;
    MazeError fresh_error;
    assert_int_equal(status, maze_solve(maze, options, &fresh, &fresh_error));
    if (status != MAZE_OK) {
        assert_string_equal(error->message, fresh_error.message);
        return;
    }
    String actual = render_all_formats(solution);
    String expected = render_all_formats(&fresh);
    assert_string_equal(actual.text, expected.text);
    string_free(&actual);
    string_free(&expected);
    maze_solution_free(&fresh);
}

TEST(solve_again_equals_fresh_solve_for_random_queries)
{
    Random random = {22};
    int reuse_count = 0;
    for (int maze_index = 0; maze_index < 120; maze_index++) {
        Maze *maze = load_random_maze(&random);
        MazeSolution reused = {0};
        for (int i = 0; i < 40; i++) {
            Query query;
            MazeError error;
            generate_random_query(&query, maze, &random);
            const bool is_reused = reused.search != NULL;
            const MazeStatus status = is_reused ? maze_solve_again(&query.options, &reused, &error)
                                                : maze_solve(maze, &query.options, &reused, &error);
            assert_int_equal(reused.search != NULL, is_reused || status == MAZE_OK);
            assert_equals_fresh_solution(maze, &query.options, &reused, status, &error);
            reuse_count += is_reused && status == MAZE_OK;
        }
        maze_solution_free(&reused);
        maze_free(maze);
    }
    assert_true(reuse_count > 3000);
    assert_int_equal(get_open_resource_count(), 0);
}

TEST(solve_again_recovers_from_each_allocation_failure)
{
    Random random = {23};
    for (int maze_index = 0; maze_index < 12; maze_index++) {
        Maze *maze = load_random_maze(&random);
        const long resource_count = get_open_resource_count();
        bool was_injected = true;
        for (size_t fault_index = 0; was_injected; fault_index++) {
            Random replayed = random;
            MazeSolution solution = {0};
            MazeError error = {0};
            schedule_fault(FAULT_ONE_ALLOCATION, fault_index);
            for (int i = 0; i < 8 && !was_fault_injected(); i++) {
                Query query;
                generate_random_query(&query, maze, &replayed);
                if (solution.search == NULL) {
                    maze_solve(maze, &query.options, &solution, &error);
                } else {
                    maze_solve_again(&query.options, &solution, &error);
                }
            }
            was_injected = was_fault_injected();
            schedule_fault(FAULT_NONE, 0);
            assert_int_equal(error.status == MAZE_NO_MEMORY, was_injected);
            if (solution.search != NULL) {
                const MazeStatus status = maze_solve_again(NULL, &solution, &error);
                assert_equals_fresh_solution(maze, NULL, &solution, status, &error);
            }
            maze_solution_free(&solution);
            assert_int_equal(get_open_resource_count(), resource_count);
        }
        maze_free(maze);
    }
}

/* ---- maze_set_open() ---- */

static bool fail_on_route(void *context, const MazeRoute *route)
{
    fail_msg("a route of %zu moves was visited for %p", route->length, context);
    return false;
}

static void fail_on_event(void *context, MazeEvent event, MazeCell cell, size_t steps)
{
    fail_msg("event %d at row %ld, step %zu was seen for %p", event, cell.row, steps, context);
}

static void assert_option_error(MazeStatus status, const MazeError *error,
                                const char *expected_message)
{
    assert_int_equal(status, MAZE_BAD_OPTION);
    assert_contains(error->message, expected_message);
}

static void assert_all_accessors_fail(const MazeSolution *solution, const char *expected_message)
{
    FILE *stream = create_temporary_stream();
    MazeError error;
    MazeRoute route;
    MazeCellList cells;
    MazeCount count;
    MazeSteps steps;
    MazeAnswers *answers = NULL;
    MazeVerdict verdict;
    assert_option_error(maze_route_read(solution, &route, &error), &error, expected_message);
    assert_option_error(maze_cells_read(solution, &cells, &error), &error, expected_message);
    assert_option_error(maze_routes_count(solution, &count, &error), &error, expected_message);
    assert_option_error(maze_routes_list(solution, fail_on_route, NULL, &error), &error,
                        expected_message);
    assert_option_error(maze_steps_read(solution, &steps, &error), &error, expected_message);
    assert_option_error(maze_trace(solution, fail_on_event, NULL, &error), &error,
                        expected_message);
    assert_option_error(maze_print(stream, &(MazeReport){.solution = solution}, NULL, &error),
                        &error, expected_message);
    assert_option_error(maze_animate(stream, solution, &(MazeScreen){0}, &error), &error,
                        expected_message);
    assert_int_equal(maze_answers_open(stream, false, &answers, &error), MAZE_OK);
    assert_option_error(maze_answers_judge(answers, solution, &verdict, &error), &error,
                        expected_message);
    assert_true(route.length == 0 && cells.count == 0 && steps.counts == NULL);
    maze_answers_close(answers);
    fclose(stream);
}

enum {
    MUTABLE_ROW_COUNT = 20,
    MUTABLE_COLUMN_COUNT = 70
};

/* Sets a random cell in both `maze` and `walls`. Returns true if its value changed. */
static bool set_random_cell(Maze *maze,
                            unsigned char walls[MUTABLE_ROW_COUNT][MUTABLE_COLUMN_COUNT],
                            Random *random)
{
    const MazeCell cell = {get_random_below(random, MUTABLE_ROW_COUNT),
                           get_random_below(random, MUTABLE_COLUMN_COUNT)};
    const bool was_open = walls[cell.row][cell.col] == 0;
    const bool is_open = is_random_percent(random, 68);
    MazeError error;
    walls[cell.row][cell.col] = !is_open;
    assert_int_equal(maze_set_open(maze, cell, is_open, &error), MAZE_OK);
    return is_open != was_open;
}

TEST(solve_again_equals_rebuilt_maze_after_random_edits)
{
    static unsigned char walls[MUTABLE_ROW_COUNT][MUTABLE_COLUMN_COUNT];
    Random random = {24};
    Maze *maze = NULL;
    MazeSolution reused;
    MazeError error;
    int change_count = 0;
    int failure_count = 0;
    assert_int_equal(
        maze_from_cells(MUTABLE_ROW_COUNT, MUTABLE_COLUMN_COUNT, walls[0], &maze, &error), MAZE_OK);
    assert_int_equal(maze_solve(maze, NULL, &reused, &error), MAZE_OK);
    for (int iteration = 0; iteration < 5000; iteration++) {
        for (int edit_count = get_random_below(&random, 4); edit_count > 0; edit_count--) {
            if (set_random_cell(maze, walls, &random)) {
                assert_all_accessors_fail(&reused, "");
                change_count++;
            }
        }
        Query query;
        generate_random_query(&query, maze, &random);
        if (is_random_percent(&random, 20)) {
            query.endpoints[get_random_below(&random, 2)].col =
                get_random_below(&random, MUTABLE_COLUMN_COUNT + 9);
        }
        const MazeStatus status = maze_solve_again(&query.options, &reused, &error);
        Maze *rebuilt = NULL;
        maze_from_cells(MUTABLE_ROW_COUNT, MUTABLE_COLUMN_COUNT, walls[0], &rebuilt,
                        &(MazeError){0});
        assert_equals_fresh_solution(rebuilt, &query.options, &reused, status, &error);
        maze_free(rebuilt);
        failure_count += status != MAZE_OK;
    }
    assert_true(change_count > 2000 && failure_count > 300);
    maze_solution_free(&reused);
    maze_free(maze);
    assert_int_equal(get_open_resource_count(), 0);
}

TEST(accessors_report_stale_failed_or_freed_solution)
{
    Maze *maze = NULL;
    MazeSolution solution;
    MazeError error;
    assert_int_equal(maze_load_text("S0E", 3, NULL, &maze, &error), MAZE_OK);
    assert_int_equal(maze_solve(maze, NULL, &solution, &error), MAZE_OK);
    assert_int_equal(maze_set_open(maze, (MazeCell){0, 1}, true, &error), MAZE_OK);
    assert_int_equal(maze_routes_count(&solution, &(MazeCount){0}, &error), MAZE_OK);

    assert_int_equal(maze_set_open(maze, (MazeCell){0, 0}, false, &error), MAZE_OK);
    assert_all_accessors_fail(&solution, "the maze has changed");
    assert_int_equal(maze_solve_again(NULL, &solution, &error), MAZE_BAD_INPUT);
    assert_contains(error.message, "the marked start (0,0) is a wall");
    assert_true(solution.outcome == MAZE_NO_ROUTE && solution.length == 0);
    assert_all_accessors_fail(&solution, "the last search of this solution failed");

    assert_int_equal(maze_set_open(maze, (MazeCell){0, 0}, true, &error), MAZE_OK);
    assert_int_equal(maze_solve_again(NULL, &solution, &error), MAZE_OK);
    assert_int_equal(solution.length, 2);
    maze_solution_free(&solution);
    assert_all_accessors_fail(&solution, "has been freed");
    maze_free(maze);
}

TEST(set_open_rejects_out_of_range_cell_and_rooms)
{
    Maze *maze = NULL;
    MazeError error;
    assert_int_equal(maze_load_text("S0E", 3, NULL, &maze, &error), MAZE_OK);
    assert_option_error(maze_set_open(maze, (MazeCell){0, 3}, true, &error), &error, "is outside");
    assert_option_error(maze_set_open(maze, (MazeCell){-1, 0}, false, &error), &error,
                        "is outside");
    maze_free(maze);
    assert_int_equal(maze_load_text("+-+\n|S|\n+-+", 11, NULL, &maze, &error), MAZE_OK);
    assert_option_error(maze_set_open(maze, (MazeCell){0, 0}, false, &error), &error, "are rooms");
    maze_free(maze);
}

TEST(solve_again_accepts_aliased_start_and_rejects_freed_solution)
{
    Maze *maze = NULL;
    MazeSolution solution;
    MazeError error;
    assert_int_equal(maze_load_text("S0E00", 5, NULL, &maze, &error), MAZE_OK);
    assert_int_equal(maze_solve(maze, NULL, &solution, &error), MAZE_OK);
    const MazeOptions next_options = {
        .start = &solution.exit, .exits = &(MazeCell){0, 3}, .exit_count = 1};
    assert_int_equal(maze_solve_again(&next_options, &solution, &error), MAZE_OK);
    assert_string_equal(solution.summary, "shortest route: 1 move from (0,2) to (0,3)");
    maze_solution_free(&solution);
    assert_int_equal(maze_solve_again(NULL, &solution, &error), MAZE_BAD_OPTION);
    maze_free(maze);
}
