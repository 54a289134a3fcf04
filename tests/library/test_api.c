/* The library as an embedding program uses it. */
#include <string.h>

#include "fault_injection.h"
#include "harness.h"

static const unsigned char cells[2][9] = {{1, 0, 7, 1, 1, 1, 1, 255, 128},
                                          {1, 0, 0, 1, 1, 1, 1, 1, 0}};

typedef struct {
    Maze *maze;
    MazeSolution solution;
    MazeError error;
} Solved;

static Solved solve_text(const char *text)
{
    Solved solved;
    assert_int_equal(maze_load_text(text, strlen(text), NULL, &solved.maze, &solved.error),
                     MAZE_OK);
    assert_int_equal(maze_solve(solved.maze, NULL, &solved.solution, &solved.error), MAZE_OK);
    return solved;
}

static void free_solved(Solved *solved)
{
    maze_solution_free(&solved->solution);
    maze_free(solved->maze);
    assert_int_equal(get_open_resource_count(), 0);
}

TEST(from_cells_builds_maze)
{
    Maze *maze = NULL;
    MazeError error;
    assert_int_equal(maze_from_cells(2, 9, &cells[0][0], &maze, &error), MAZE_OK);
    assert_true(maze_rows(maze) == 2 && maze_cols(maze) == 9 && !maze_has_rooms(maze));
    for (long cell = 0; cell < 18; cell++) {
        assert_int_equal(maze_is_open(maze, (MazeCell){cell / 9, cell % 9}),
                         cells[cell / 9][cell % 9] == 0);
    }
    assert_false(maze_is_open(maze, (MazeCell){2, 1}));
    maze_free(maze);
    assert_int_equal(maze_from_cells(0, 9, &cells[0][0], &maze, &error), MAZE_BAD_INPUT);
    assert_int_equal(maze_from_cells(1, 1, NULL, &maze, &error), MAZE_BAD_INPUT);
    assert_int_equal(maze_from_cells(SIZE_MAX, 2, &cells[0][0], &maze, &error), MAZE_TOO_LARGE);
    assert_null(maze);
}

TEST(load_text_respects_length)
{
    Maze *maze = NULL;
    MazeError error;
    assert_int_equal(maze_load_text("R0E?", 3, &(MazeSyntax){.start_symbol = "R"}, &maze, &error),
                     MAZE_OK);
    assert_int_equal(maze_cols(maze), 3);
    maze_free(maze);
    assert_int_equal(maze_load_text(NULL, 0, NULL, &maze, &error), MAZE_BAD_INPUT);
}

static void record_event(void *context, MazeEvent event, MazeCell cell, size_t steps)
{
    string_append(context, "%d:%ld,%ld=%zu ", (int)event, cell.row, cell.col, steps);
}

TEST(solution_exposes_route_steps_and_trace)
{
    Solved solved = solve_text("S0\n1E\n");
    MazeCellList list;
    MazeSteps steps;
    String trace = {0};
    assert_int_equal(maze_cells_read(&solved.solution, &list, &solved.error), MAZE_OK);
    assert_int_equal(list.count, 3);
    assert_memory_equal(list.cells, ((MazeCell[]){{0, 0}, {0, 1}, {1, 1}}), 3 * sizeof(MazeCell));
    assert_int_equal(maze_steps_read(&solved.solution, &steps, &solved.error), MAZE_OK);
    assert_memory_equal(steps.counts, ((uint32_t[]){0, 1, MAZE_UNREACHED, 2}),
                        4 * sizeof(uint32_t));
    assert_int_equal(maze_trace(&solved.solution, record_event, &trace, &solved.error), MAZE_OK);
    assert_string_equal(trace.text, "2:0,0=0 2:0,1=1 2:1,1=2 ");
    string_free(&trace);
    maze_steps_free(&steps);
    maze_cells_free(&list);
    free_solved(&solved);

    solved = solve_text("S1E\n");
    assert_int_equal(maze_cells_read(&solved.solution, &list, &solved.error), MAZE_OK);
    assert_int_equal(list.count, 0);
    free_solved(&solved);
}

TEST(library_reports_allocation_failure)
{
    Solved solved = solve_text("S0\n1E\n");
    for (size_t after = 0; after < 2; after++) {
        MazeCellList list;
        Maze *maze = NULL;
        schedule_fault(FAULT_ONE_ALLOCATION, after);
        assert_int_equal(maze_cells_read(&solved.solution, &list, &solved.error), MAZE_NO_MEMORY);
        schedule_fault(FAULT_ONE_ALLOCATION, after);
        assert_int_equal(maze_from_cells(2, 9, &cells[0][0], &maze, &solved.error), MAZE_NO_MEMORY);
    }
    schedule_fault(FAULT_NONE, 0);
    free_solved(&solved);
}

TEST(out_of_range_enum_is_bad_option)
{
    static const MazeSyntax syntaxes[] = {{.exit_symbols = " "},
                                          {.exit_symbols = "DK"},
                                          {.exit_symbols = "D,,K"},
                                          {.coords = (MazeCoords)5},
                                          {.start_symbol = "RS"}};
    const MazeOptions options[] = {
        {.order = "X"},          {.solver = (MazeSolver)2},
        {.moves = (MazeMoves)3}, {.exit_sides = 32},
        {.start_side = 3},       {.start_side = 32},
        {.exit_count = 1},       {.start = &(MazeCell){0, 0}, .start_side = MAZE_SIDE_TOP}};
    Solved solved = solve_text("S0E\n");
    FILE *stream = create_temporary_stream();
    Maze *maze = NULL;
    MazeBatch *batch = NULL;
    MazeSolution solution;
    MazeError error;
    for (size_t i = 0; i < COUNT_OF(syntaxes); i++) {
        assert_int_equal(maze_load(stream, &syntaxes[i], &maze, &error), MAZE_BAD_OPTION);
        assert_int_equal(maze_batch_open(stream, &syntaxes[i], &batch, &error), MAZE_BAD_OPTION);
    }
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        assert_int_equal(maze_solve(solved.maze, &options[i], &solution, &error), MAZE_BAD_OPTION);
    }
    for (int format = MAZE_FORMAT_GRID; format <= MAZE_FORMAT_PNG + 1; format++) {
        const MazeStyle style = {.format = (MazeFormat)format};
        assert_int_equal(maze_print(stream, &(MazeReport){0}, &style, &error), MAZE_BAD_OPTION);
    }
    assert_null(maze_format_info((MazeFormat)(MAZE_FORMAT_PNG + 1)));
    assert_int_equal(maze_animate(stream, &solved.solution, NULL, &error), MAZE_BAD_OPTION);
    assert_int_equal(maze_options_check(NULL, &error), MAZE_OK);
    fclose(stream);
    free_solved(&solved);
}

TEST(error_has_separate_hint_and_prints_as_json)
{
    Solved solved = solve_text("S0E\n");
    const MazeOptions options = {.start = &(MazeCell){0, 1}};
    MazeSolution spoiled;
    FILE *stream = create_temporary_stream();
    Maze *maze = NULL;
    char text[256];
    assert_int_equal(maze_load_text("010", 3, NULL, &maze, &solved.error), MAZE_OK);
    assert_int_equal(maze_solve(maze, &options, &spoiled, &solved.error), MAZE_BAD_INPUT);
    assert_string_equal(solved.error.message, "start (0,1) is a wall");
    assert_contains(solved.error.advice, "--wall");

    const MazeReport report = {.solution = &spoiled, .failure = &solved.error};
    MazeError error;
    assert_int_equal(maze_print(stream, &report, NULL, &error), MAZE_BAD_OPTION);
    assert_int_equal(
        maze_print(stream, &report, &(MazeStyle){.format = MAZE_FORMAT_JSON}, &solved.error),
        MAZE_OK);
    rewind(stream);
    assert_contains(fgets(text, sizeof text, stream),
                    "{\"file\":\"\",\"status\":\"error\",\"message\":\"start");
    fclose(stream);
    maze_free(maze);
    free_solved(&solved);
}

TEST(single_answer_is_graded_once)
{
    Solved solved = solve_text("S0E\n");
    FILE *stream = create_temporary_stream();
    MazeAnswers *answers = NULL;
    MazeVerdict verdict;
    fputs("RR\n", stream);
    rewind(stream);
    assert_int_equal(maze_answers_open(stream, false, &answers, &solved.error), MAZE_OK);
    assert_int_equal(maze_answers_judge(answers, &solved.solution, &verdict, &solved.error),
                     MAZE_OK);
    assert_true(verdict.grade == MAZE_OPTIMAL && verdict.has_length && verdict.length == 2);
    assert_int_equal(maze_answers_judge(answers, &solved.solution, &verdict, &solved.error),
                     MAZE_BAD_INPUT);
    maze_answers_close(answers);
    fclose(stream);
    free_solved(&solved);
}

TEST(answer_rules_persist_after_invalid_update)
{
    Solved solved = solve_text("S0E\n");
    MazeError *error = &solved.error;
    FILE *stream = create_temporary_stream();
    MazeAnswers *answers = NULL;
    MazeVerdict verdict;
    char marker[] = "so";
    fputs("Path: DRRU. So RR\nPath: DRRU. So RR\nPath: DRRU. So RR\n", stream);
    rewind(stream);
    assert_int_equal(maze_answers_open(stream, true, &answers, error), MAZE_OK);
    assert_int_equal(maze_answers_set_rules(answers, &(MazeAnswerRules){.after = marker}, error),
                     MAZE_OK);
    marker[0] = ' ';
    marker[1] = ' ';
    assert_int_equal(maze_answers_judge(answers, &solved.solution, &verdict, error), MAZE_OK);
    assert_int_equal(verdict.grade, MAZE_OPTIMAL);

    assert_int_equal(maze_answers_set_rules(answers, &(MazeAnswerRules){.after = marker}, error),
                     MAZE_BAD_OPTION);
    assert_int_equal(maze_answers_set_rules(answers, &(MazeAnswerRules){.coords = 9}, error),
                     MAZE_BAD_OPTION);
    assert_int_equal(maze_answers_judge(answers, &solved.solution, &verdict, error), MAZE_OK);
    assert_int_equal(verdict.grade, MAZE_OPTIMAL);

    assert_int_equal(maze_answers_set_rules(answers, NULL, error), MAZE_OK);
    assert_int_equal(maze_answers_judge(answers, &solved.solution, &verdict, error), MAZE_OK);
    assert_int_not_equal(verdict.grade, MAZE_OPTIMAL);
    maze_answers_close(answers);
    fclose(stream);
    free_solved(&solved);
}

TEST(steps_count_rooms_in_wall_drawing)
{
    Solved solved = solve_text("+-+-+-+\n|S E| |\n+-+-+-+\n");
    MazeSteps steps;
    assert_int_equal(maze_steps_read(&solved.solution, &steps, &solved.error), MAZE_OK);
    assert_true(steps.rows == 1 && steps.cols == 3);
    assert_memory_equal(steps.counts, ((uint32_t[]){0, 1, MAZE_UNREACHED}), 3 * sizeof(uint32_t));
    maze_steps_free(&steps);
    free_solved(&solved);
}
