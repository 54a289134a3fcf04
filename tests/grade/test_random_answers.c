/* Random answers in every notation get the verdict of the reference implementation. */
#include <stdlib.h>
#include <string.h>

#include "sample.h"

enum {
    MAX_MOVES = 400
};

typedef struct {
    int directions[MAX_MOVES];
    int count;
} MoveList;

/* Backtraces from the exit through the distances of the reference search. */
static MoveList find_shortest_moves(const Sample *sample)
{
    const TestMaze *test_maze = &sample->test_maze;
    MoveList moves = {.count = get_bfs_length(&sample->bfs)};
    for (int cell = sample->bfs.exit, i = moves.count; i-- > 0;) {
        int direction = 0;
        int before = 0;
        for (;; direction++) {
            before = cell - test_directions[direction].row_delta * test_maze->stride -
                     test_directions[direction].column_delta;
            if (sample->bfs.steps[before] == i + 1 &&
                reference_apply_move(test_maze, before, direction) == cell) {
                break;
            }
        }
        moves.directions[i] = direction;
        cell = before;
    }
    return moves;
}

static void mutate_one_move(MoveList *moves, const TestMaze *test_maze, Random *random)
{
    const int at = get_random_below(random, moves->count);
    const int kind = get_random_below(random, 4); /* none, drop, add or change */
    const size_t after = sizeof(int) * (size_t)(moves->count - at);
    if (kind == 1 && moves->count > 1) {
        memmove(&moves->directions[at], &moves->directions[at + 1], after);
        moves->count--;
    } else if (kind == 2) {
        memmove(&moves->directions[at + 1], &moves->directions[at], after);
        moves->count++;
    }
    moves->directions[at] = kind >= 2 ? get_random_below(random, get_direction_count(test_maze))
                                      : moves->directions[at];
}

static const char *get_reference_verdict(const Sample *sample, const MoveList *moves)
{
    int cell = sample->test_maze.start;
    for (int i = 0; i < moves->count; i++) {
        cell = sample->test_maze.cells[cell] == EXIT
                   ? 0
                   : reference_apply_move(&sample->test_maze, cell, moves->directions[i]);
        if (cell == 0) {
            return "invalid: ";
        }
    }
    if (sample->test_maze.cells[cell] != EXIT) {
        return "invalid: ";
    }
    return moves->count == get_bfs_length(&sample->bfs) ? "optimal: " : "valid: ";
}

#define PICK(random, list) (list)[get_random_below(random, (int)COUNT_OF(list))]

static void append_moves(String *text, const TestMaze *test_maze, const MoveList *moves,
                         Random *random)
{
    static const char *const alphabets[][8] = {
        {"U", "D", "L", "R", "UR", "DR", "DL", "UL"},
        {"n", "s", "w", "e", "ne", "se", "sw", "nw"},
        {"Up", "Down", "Left", "Right", "Up-right", "DownRight", "down_left", "UPLEFT"},
        {"north", "south", "west", "east", "northeast", "south-east", "southwest", "north-west"},
        {"^", "v", "<", ">"}};
    static const char *const separators[] = {
        " ", ", ", "\n", "->", " --> ", " => ", " \xe2\x86\x92 ", ", then go ", ""};
    const bool is_straight = test_maze->rule == STRAIGHT;
    const int alphabet = get_random_below(random, is_straight ? 5 : 4);
    const char *separator = separators[get_random_below(random, alphabet == 4 ? 3
                                                                : is_straight ? 9
                                                                              : 8)];
    const bool is_numbered = alphabet == 2 && is_random_percent(random, 30);
    for (int i = 0; i < moves->count; i++) {
        string_append(text, is_numbered ? "%.0s\nStep %d: " : "%s", i == 0 ? "" : separator, i + 1);
        string_append(text, "%s", alphabets[alphabet][moves->directions[i]]);
    }
}

static void append_cells(String *text, const TestMaze *test_maze, const MoveList *moves,
                         Random *random)
{
    /* The text before, between and after the two numbers. */
    static const char *const styles[][3] = {
        {"", ",", ""},         {"(", ", ", ")"},
        {"m[", "][", "]"},     {"{\"row\": ", ", \"col\": ", "}"},
        {"row ", " col ", ""}, {"(np.int64(", "), np.int64(", "))"},
        {"(", ",", ",1)"}};
    static const char *const separators[] = {" ",          ", ",   "\n", "->", " \xe2\x86\x92 ",
                                             "\nStep 1: ", "\n7. "};
    /* In a maze of one row, a line of bare numbers may be a marked grid. And two cells with words
     * between them may only name the ends. */
    const char *const *style =
        test_maze->row_count == 1 || moves->count == 1 ? styles[1] : PICK(random, styles);
    const char *separator = PICK(random, separators);
    const bool is_reversed = is_random_percent(random, 30);
    for (int i = 0; i <= moves->count; i++) {
        int row = get_cell_row(test_maze, test_maze->start);
        int col = get_cell_column(test_maze, test_maze->start);
        for (int move = 0; move < (is_reversed ? moves->count - i : i); move++) {
            row += test_directions[moves->directions[move]].row_delta;
            col += test_directions[moves->directions[move]].column_delta;
        }
        string_append(text, "%s",
                      i > 0 || strlen(separator) > 3
                          ? separator + (i == 0 && *separator == ' ' ? strlen(separator) : 0)
                          : "");
        string_append(text, "%s%d%s%d%s", style[0], row, style[1], col, style[2]);
    }
}

/* The symbols are for an open cell, a wall and a mark. Marks are drawn where `marks` holds one. */
static void append_grid(String *text, const TestMaze *test_maze, const char *marks,
                        const char *const symbols[3], const char *delimiter)
{
    for (int row = 0; row < test_maze->row_count; row++) {
        for (int col = 0; col < test_maze->column_count; col++) {
            const int cell = get_test_cell_index(test_maze, row, col);
            string_append(
                text, "%s%s", col == 0 ? "" : delimiter,
                symbols[marks != NULL && marks[cell] ? 2 : test_maze->cells[cell] == WALL]);
        }
        string_append(text, "\n");
    }
}

static void append_log_lines(String *text, Random *random)
{
    static const char *const lines[] = {"Sure. See below.",
                                        "Name: Wes Lee",
                                        "Time: 5s",
                                        "Expanded: 1,024 nodes",
                                        "2027-01-04 12:30:45 INFO ready",
                                        "Start: (99, 99)",
                                        "Errors: none",
                                        "Done",
                                        "\033[32mOK\033[0m",
                                        "==========",
                                        "```",
                                        "NEW MAZE LOADED",
                                        "Solved in 0.25 ms",
                                        "",
                                        "\xe5\xae\x8c\xe6\x88\x90"};
    for (int count = get_random_below(random, 4); count > 0; count--) {
        string_append(text, "%s\n", PICK(random, lines));
    }
}

static void begin_answer(String *text, const TestMaze *test_maze, Random *random)
{
    static const char *const digits[] = {"0", "1", "2"};
    append_log_lines(text, random);
    if (test_maze->column_count > 2 && is_random_percent(random, 30)) {
        append_grid(text, test_maze, NULL, digits, is_random_percent(random, 50) ? " " : "");
        append_log_lines(text, random);
    }
}

static int wrong_answer_count, unclear_answer_count;

/* At most a quarter of the wrong answers may be unclear. */
static void assert_few_unclear(void)
{
    assert_in_range(unclear_answer_count, 0, wrong_answer_count / 4);
    wrong_answer_count = 0;
    unclear_answer_count = 0;
}

static void assert_grade(String *answer, const TestMaze *test_maze, const char *expected,
                         Random *random)
{
    append_log_lines(answer, random);
    write_file("answer", answer->text);
    const char *verdict = run_cli_with_maze("--check answer", test_maze).out;
    const bool is_wrong = strncmp(expected, "invalid", 7) == 0;
    if (is_wrong) {
        wrong_answer_count++;
    }
    if (is_wrong && strncmp(verdict, "unclear", 7) == 0) {
        unclear_answer_count++;
    } else if (strncmp(verdict, expected, strlen(expected)) != 0) {
        write_packed_maze(test_maze, stderr);
        fail_msg("%s\nactual: %sexpected: %s, under rule %d", answer->text, verdict, expected,
                 test_maze->rule);
    }
    string_free(answer);
}

/* A route of one move is not mutated, because a duplicated move is that route twice. */
static void check_routes(const Sample *sample)
{
    static const char *const labels[] = {"", "Path: ", "YES\n", "The route is:\n"};
    static Random random = {13};
    const TestMaze *test_maze = &sample->test_maze;
    for (int i = 0; sample->bfs.exit != 0 && i < 12; i++) {
        MoveList moves = find_shortest_moves(sample);
        String answer = {0};
        if (moves.count > 1) {
            mutate_one_move(&moves, test_maze, &random);
        }
        begin_answer(&answer, test_maze, &random);
        string_append(&answer, "%s", PICK(&random, labels));
        (is_random_percent(&random, 50) ? append_moves : append_cells)(&answer, test_maze, &moves,
                                                                       &random);
        const bool has_false_length = is_random_percent(&random, 10);
        string_append(&answer,
                      has_false_length || is_random_percent(&random, 30) ? "\nLength: %d\n" : "\n",
                      moves.count + (has_false_length ? 2 : get_random_below(&random, 2)));
        assert_grade(&answer, test_maze,
                     has_false_length ? "invalid" : get_reference_verdict(sample, &moves), &random);
    }
}

/* Every cell of a shortest route is necessary, so omitting one mark makes the grid invalid. */
static void check_grids(const Sample *sample)
{
    static const char *const styles[][3] = {{"0", "1", "2"},
                                            {" ", "#", "*"},
                                            {".", "X", "o"},
                                            {"0", "1", "8"},
                                            {" ", "#", "."},
                                            {"0", "0", "1"},
                                            {" ", "\xe2\x96\x88", "\033[31m*\033[0m"}};
    static const char *const delimiters[] = {"", " ", ",", ", "};
    static Random random = {14};
    const TestMaze *test_maze = &sample->test_maze;
    const int length = get_bfs_length(&sample->bfs);
    if (length < 3 || test_maze->column_count < 3 || test_maze->row_count < 2 ||
        sample->bfs.reached_count < length + 4) {
        return;
    }
    const MoveList moves = find_shortest_moves(sample);
    for (size_t style = 0; style < COUNT_OF(styles); style++) {
        const int omitted_index =
            is_random_percent(&random, 50) ? 1 + get_random_below(&random, length - 1) : -1;
        char *marks = allocate_or_abort((size_t)get_padded_cell_count(test_maze), 1);
        String answer = {0};
        for (int i = 0, cell = test_maze->start; i <= length;
             cell = reference_apply_move(test_maze, cell, moves.directions[i++])) {
            marks[cell] = (char)(i != omitted_index);
        }
        begin_answer(&answer, test_maze, &random);
        append_grid(&answer, test_maze, marks, styles[style],
                    delimiters[get_random_below(&random, *styles[style][0] == ' ' ? 2 : 4)]);
        assert_grade(&answer, test_maze, omitted_index < 0 ? "optimal" : "invalid", &random);
        free(marks);
    }
}

TEST(random_grid_passes_only_with_all_marks)
{
    for_each_sample(1500, 8, 12, check_grids);
    assert_few_unclear();
}

TEST(random_route_gets_reference_verdict)
{
    for_each_sample(1200, 8, 40, check_routes);
    for_each_sample(800, 4, 4, check_routes);
    assert_few_unclear();
}

/* ---- Reasoning and progress output before the route ---- */

static void append_cell(String *text, const TestMaze *test_maze, const char *prefix, int cell)
{
    string_append(text, "%s(%d, %d)", prefix, get_cell_row(test_maze, cell),
                  get_cell_column(test_maze, cell));
}

/* Lists the cells of each distance, as a breadth-first search visits them. */
static void append_search_log(String *text, const Sample *sample, Random *random)
{
    static const char *const prefixes[] = {"\nDequeue ", "\nVisiting ", "\nThe next node is "};
    const char *prefix = PICK(random, prefixes);
    const TestMaze *test_maze = &sample->test_maze;
    for (int distance = 0; distance + 1 < get_bfs_length(&sample->bfs); distance++) {
        for (int cell = 0; cell < get_padded_cell_count(test_maze); cell++) {
            if (sample->bfs.steps[cell] == distance + 1) {
                append_cell(text, test_maze, prefix, cell);
                string_append(text, " at distance %d", distance);
            }
        }
    }
}

typedef enum {
    OUTPUT_SEARCH_LOG,
    OUTPUT_FALSE_START,
    OUTPUT_PREFIXES,
    OUTPUT_NEIGHBORS,
    OUTPUT_FRAMES,
    OUTPUT_KIND_COUNT
} IntermediateOutput;

/* The output follows `route`, and stops two moves before its exit. */
static void append_intermediate_output(String *text, const Sample *sample, const MoveList *route,
                                       Random *random)
{
    static const char *const symbols[] = {".", "#", "*"};
    const TestMaze *test_maze = &sample->test_maze;
    const IntermediateOutput kind = (IntermediateOutput)get_random_below(random, OUTPUT_KIND_COUNT);
    char *marks = allocate_or_abort((size_t)get_padded_cell_count(test_maze), 1);
    String prefix = {0};
    int cell = test_maze->start;
    marks[cell] = 1;
    append_cell(&prefix, test_maze, "", cell);
    for (int i = 0; i + 2 < route->count; i++) {
        const int next = reference_apply_move(test_maze, cell, route->directions[i]);
        marks[next] = 1;
        append_cell(&prefix, test_maze, " -> ", next);
        if (kind == OUTPUT_PREFIXES) {
            string_append(text, "Current path: %s\n", prefix.text);
        } else if (kind == OUTPUT_NEIGHBORS) {
            append_cell(text, test_maze, "From ", cell);
            append_cell(text, test_maze, ", one open neighbor is ", next);
            string_append(text, ".\n");
        } else if (kind == OUTPUT_FRAMES) {
            string_append(text, "Frame %d\n", i);
            append_grid(text, test_maze, marks, symbols, " ");
        }
        cell = next;
    }
    if (kind == OUTPUT_SEARCH_LOG) {
        append_search_log(text, sample, random);
    } else if (kind == OUTPUT_FALSE_START) {
        string_append(text, "Let me try %s. Hmm, that seems stuck, so I start again.", prefix.text);
    }
    string_append(text, "\n\n");
    string_free(&prefix);
    free(marks);
}

static void check_routes_after_intermediate_output(const Sample *sample)
{
    static const char *const labels[] = {"Path: ", "So the final route is:\n", "Solution\n"};
    static Random random = {15};
    const TestMaze *test_maze = &sample->test_maze;
    for (int i = 0; sample->bfs.exit != 0 && get_bfs_length(&sample->bfs) >= 3 && i < 12; i++) {
        MoveList moves = find_shortest_moves(sample);
        String answer = {0};
        for (int count = 1 + get_random_below(&random, 3); count > 0; count--) {
            append_intermediate_output(&answer, sample, &moves, &random);
        }
        mutate_one_move(&moves, test_maze, &random);
        string_append(&answer, "%s", PICK(&random, labels));
        (is_random_percent(&random, 50) ? append_moves : append_cells)(&answer, test_maze, &moves,
                                                                       &random);
        write_file("answer", answer.text);
        const char *expected = get_reference_verdict(sample, &moves);
        const char *actual = run_cli_with_maze("--check answer", test_maze).out;
        const bool is_wrong_and_unclear =
            strncmp(expected, "invalid", 7) == 0 && strncmp(actual, "unclear", 7) == 0;
        if (!is_wrong_and_unclear && strncmp(actual, expected, strlen(expected)) != 0) {
            write_packed_maze(test_maze, stderr);
            fail_msg("%s\nactual: %sexpected: %s", answer.text, actual, expected);
        }
        string_free(&answer);
    }
}

TEST(intermediate_output_passes_right_routes_and_no_wrong_ones)
{
    for_each_sample(1000, 8, 12, check_routes_after_intermediate_output);
}

/* ---- The solver's own output ---- */

static void check_own_output(const Sample *sample)
{
    static const char *const formats[] = {"-f grid",
                                          "-f drawing",
                                          "-f moves",
                                          "-f cells",
                                          "-f json",
                                          "-f routes --limit 20",
                                          "-f grid --color always",
                                          "-f drawing --color always",
                                          "-f steps"};
    for (size_t i = 0; i < 2 * COUNT_OF(formats) - 1; i++) {
        char options[64];
        snprintf(options, sizeof options, "%s -s %s", formats[i / 2],
                 i % 2 == 0 ? "shortest" : "stack");
        write_file("answer", run_cli_with_sample(options, sample));
        const char *verdict = run_cli_with_sample("--check answer", sample);
        if (strncmp(verdict, "optimal", 7) != 0 &&
            (i % 2 == 0 || strncmp(verdict, "valid", 5) != 0)) {
            write_packed_maze(&sample->test_maze, stderr);
            String kept = {0};
            string_append(&kept, "%s", verdict);
            fail_msg("%sactual: %s", run_cli_with_sample(options, sample), kept.text);
        }
    }
}

TEST(solver_output_passes_in_every_route_format)
{
    for_each_sample(600, 3, 3, check_own_output);
    for_each_sample(600, 6, 8, check_own_output);
    for_each_sample(200, 12, 80, check_own_output);
}
