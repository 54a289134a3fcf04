/* Executes a request: loads each file, solves or grades, and prints. */
#include "run.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "options.h"
#include "validate.h"

enum {
    BATCH_NUMBER_SIZE = 24
};

/* Each hint is printed at most once in a run. */
typedef enum {
    HINT_CORNERS,
    HINT_INVERTED,
    HINT_WIDE_IMAGE,
    HINT_COUNT
} Hint;

static const char *const hint_texts[HINT_COUNT] = {
    [HINT_CORNERS] = "to go from the top left to the bottom right, use --corners",
    [HINT_INVERTED] = "if 1 means open in this file, try --wall 0 --corners",
    [HINT_WIDE_IMAGE] =
        "the image is wider than the terminal; to see the route, use -f png > solved.png",
};

typedef struct {
    const Request *request;
    Console *console;
    MazeStyle style;      /* for the current maze */
    MazeAnswers *answers; /* for --check, or NULL */
    const char *file;
    const char *label; /* the file, with the maze's number in a batch */
    ExitStatus status;
    bool has_current_failed; /* the current maze or answer */
    size_t passed_count, failed_count;
    bool is_hint_printed[HINT_COUNT];
} RunContext;

/* Marks the current maze or answer as failed. */
static void record_failure(RunContext *run, ExitStatus status)
{
    run->has_current_failed = true;
    run->status = status > run->status ? status : run->status;
}

/* Adds the current maze or answer to the totals, and starts the next. */
static void count_result_as_passed_or_failed(RunContext *run)
{
    run->failed_count += run->has_current_failed;
    run->passed_count += !run->has_current_failed;
    run->has_current_failed = false;
}

static bool is_success_hidden_by_failures_option(const RunContext *run)
{
    return !run->has_current_failed && request_has_option(run->request, OPTION_FAILURES);
}

static const char *get_display_name(const char *path)
{
    return strcmp(path, "-") == 0 ? "stdin" : path;
}

static bool is_quiet(const RunContext *run)
{
    return request_has_option(run->request, OPTION_QUIET);
}

static bool is_output_writable(const RunContext *run)
{
    return run->console->write_error[0] == '\0';
}

/* A failed write is reported once, at the end. */
static void record_write_error(const RunContext *run, const MazeError *error)
{
    if (error->status == MAZE_WRITE_FAILED && is_output_writable(run)) {
        memcpy(run->console->write_error, error->message, sizeof error->message);
    }
}

static MazeStatus print_report_unless_suppressed(RunContext *run, const MazeReport *report,
                                                 MazeError *error)
{
    run->style.name = run->label;
    const MazeStatus status = is_quiet(run) || is_success_hidden_by_failures_option(run)
                                  ? MAZE_OK
                                  : maze_print(run->console->out, report, &run->style, error);
    if (status != MAZE_OK) {
        record_write_error(run, error);
    }
    return status;
}

/* Reports a maze or an answer that could not be loaded, solved or printed. `name` is the file that
 * caused the error. */
static void report_error(RunContext *run, const char *name, const MazeError *failure)
{
    MazeError error;
    record_failure(run, EXIT_ERROR);
    if (is_output_writable(run) &&
        (maze_format_info(run->style.format)->traits & MAZE_TRAIT_RECORD)) {
        print_report_unless_suppressed(run, &(MazeReport){.failure = failure}, &error);
    }
    if (is_output_writable(run)) {
        console_print_error(run->console, name, failure);
    }
}

static FILE *open_input(const Console *console, const char *path, MazeError *error)
{
    errno = 0;
    FILE *stream = strcmp(path, "-") == 0 ? console->in : fopen(path, "rb");
    if (stream == NULL) {
        *error = (MazeError){.status = MAZE_READ_FAILED};
        snprintf(error->message, sizeof error->message, "cannot open: %s", strerror(errno));
    }
    return stream;
}

static void close_input(const Console *console, FILE *stream)
{
    if (stream != NULL && stream != console->in) {
        fclose(stream);
    }
}

/* If no file is named, standard input counts as the only file. */
static size_t count_files(const Request *request)
{
    return request->file_count > 0 ? request->file_count : 1;
}

static const char *get_file_path(const Request *request, size_t index)
{
    return request->file_count > 0 ? request->files[index] : "-";
}

/* ---- One maze ---- */

static void report_maze_error_and_skip_answer(RunContext *run, const MazeError *failure)
{
    report_error(run, failure->line > 0 ? run->file : run->label, failure);
    if (run->answers != NULL) {
        maze_answers_skip(run->answers);
    }
}

static void print_report_and_diagnose_errors(RunContext *run, const MazeReport *report)
{
    MazeError error;
    const MazeStatus status = print_report_unless_suppressed(run, report, &error);
    if (status == MAZE_CUT_SHORT) {
        PRINT_DIAGNOSTIC(run->console, run->label,
                         ": there are more routes; raise --limit to see them");
    } else if (status != MAZE_OK) {
        report_error(run, run->label, &error);
    }
}

static bool play_animation(RunContext *run, const MazeSolution *solution)
{
    const Console *console = run->console;
    const MazeScreen screen = {.rows = console->row_count,
                               .cols = console->column_count,
                               .color = run->style.color,
                               .has_delay = run->request->values[OPTION_ANIMATE][0] != '\0',
                               .delay_ms = run->request->delay_ms,
                               .sleep = console->sleep,
                               .was_paused = console->was_paused};
    MazeError error;
    console->set_echo_disabled(true);
    maze_animate(console->out, solution, &screen, &error);
    console->set_echo_disabled(false);
    if (error.status != MAZE_OK) {
        record_write_error(run, &error);
        report_error(run, run->label, &error);
    }
    return error.status == MAZE_OK;
}

static void print_solution_and_record_failure(RunContext *run, const MazeSolution *solution)
{
    const MazeOutcome outcome = solution->outcome;
    const bool has_summary = maze_format_info(run->style.format)->traits & MAZE_TRAIT_SUMMARY;
    const bool prints_summary = has_summary && !is_quiet(run);
    const bool needs_name = is_quiet(run) && request_has_several_mazes(run->request);
    if (outcome == MAZE_NO_ROUTE || outcome == MAZE_REJECTED) {
        record_failure(run, EXIT_UNSOLVED);
    }
    if (request_has_option(run->request, OPTION_ANIMATE) &&
        !is_success_hidden_by_failures_option(run) && !play_animation(run, solution)) {
        return;
    }
    print_report_and_diagnose_errors(run, &(MazeReport){.solution = solution});
    if ((outcome == MAZE_REJECTED && !prints_summary) || (outcome == MAZE_NO_ROUTE && needs_name)) {
        PRINT_DIAGNOSTIC(run->console, run->label, ": ", solution->summary);
    }
}

/* Returns the label of a verdict that does not pass, or NULL if it passes. */
static const char *get_failure_label(MazeGrade grade, bool requires_optimal)
{
    switch (grade) {
    case MAZE_INVALID:
        return "invalid";
    case MAZE_UNCLEAR:
        return "unclear";
    case MAZE_VALID:
        return requires_optimal ? "not optimal" : NULL;
    default:
        return NULL;
    }
}

static void grade_answer_and_print_verdict(RunContext *run, MazeAnswers *answers, const char *path,
                                           const MazeSolution *solution)
{
    MazeVerdict verdict;
    MazeError error;
    if (maze_answers_judge(answers, solution, &verdict, &error) != MAZE_OK) {
        report_error(run, get_display_name(path), &error);
        return;
    }
    const char *failure =
        get_failure_label(verdict.grade, request_has_option(run->request, OPTION_OPTIMAL));
    if (failure != NULL) {
        record_failure(run, EXIT_UNSOLVED);
    }
    print_report_and_diagnose_errors(run, &(MazeReport){.solution = solution, .verdict = &verdict});
    if (failure != NULL && is_quiet(run)) {
        PRINT_DIAGNOSTIC(run->console, run->label, ": ", failure, ": ", verdict.reason,
                         verdict.advice[0] == '\0' ? "" : "; ", verdict.advice);
    }
}

/* The caller must call maze_answers_close() afterwards, even if this fails. */
static bool open_answers(const Request *request, FILE *stream, bool is_one_per_line,
                         MazeAnswers **answers, MazeError *error)
{
    return maze_answers_open(stream, is_one_per_line, answers, error) == MAZE_OK &&
           maze_answers_set_rules(*answers, &request->rules, error) == MAZE_OK;
}

static void grade_answer_files(RunContext *run, const MazeSolution *solution)
{
    for (size_t i = 0; i < count_files(run->request) && is_output_writable(run); i++) {
        const char *path = get_file_path(run->request, i);
        MazeAnswers *answers = NULL;
        MazeError error;
        FILE *stream = open_input(run->console, path, &error);
        run->label = get_display_name(path);
        if (stream != NULL && open_answers(run->request, stream, false, &answers, &error)) {
            grade_answer_and_print_verdict(run, answers, path, solution);
        } else {
            report_error(run, run->label, &error);
        }
        maze_answers_close(answers);
        close_input(run->console, stream);
        count_result_as_passed_or_failed(run);
    }
}

static void print_hint_once(RunContext *run, Hint hint)
{
    if (run->is_hint_printed[hint] || is_success_hidden_by_failures_option(run)) {
        return;
    }
    run->is_hint_printed[hint] = true;
    if (request_has_several_mazes(run->request)) {
        PRINT_DIAGNOSTIC(run->console, run->label, ": hint: ", hint_texts[hint]);
    } else {
        PRINT_DIAGNOSTIC(run->console, "hint: ", hint_texts[hint]);
    }
}

static MazeFormat choose_default_format(const Console *console, const Maze *maze)
{
    const MazeSource source = maze_get_source(maze);
    if (!console->out_is_terminal) {
        return maze_has_rooms(maze) ? MAZE_FORMAT_DRAWING : MAZE_FORMAT_GRID;
    }
    const size_t drawing_width =
        maze_has_rooms(maze) ? strlen("+---") * maze_cols(maze) + 1 : maze_cols(maze);
    if (source == MAZE_SOURCE_IMAGE && drawing_width > console->column_count) {
        return MAZE_FORMAT_SUMMARY;
    }
    return source == MAZE_SOURCE_DIGITS ? MAZE_FORMAT_GRID : MAZE_FORMAT_DRAWING;
}

static void solve_maze_then_print_or_grade(RunContext *run, const Maze *maze)
{
    const Request *request = run->request;
    MazeSolution solution;
    MazeError error;
    if (maze_solve(maze, &request->options, &solution, &error) != MAZE_OK) {
        report_maze_error_and_skip_answer(run, &error);
        return;
    }
    const bool has_default_format =
        request->style.format == MAZE_FORMAT_GRID && !request_has_option(request, OPTION_FORMAT);
    if (has_default_format) {
        run->style.format = choose_default_format(run->console, maze);
    }
    if (request_has_option(request, OPTION_GRADE)) {
        grade_answer_files(run, &solution);
    } else if (run->answers != NULL) {
        grade_answer_and_print_verdict(run, run->answers, request->values[OPTION_CHECK], &solution);
    } else {
        print_solution_and_record_failure(run, &solution);
    }
    if (has_default_format && run->style.format == MAZE_FORMAT_SUMMARY && !is_quiet(run)) {
        print_hint_once(run, HINT_WIDE_IMAGE);
    }
    if (solution.corners_open && run->console->err_is_terminal) {
        print_hint_once(run, HINT_CORNERS);
    }
    if (solution.may_be_inverted) {
        print_hint_once(run, HINT_INVERTED);
    }
    maze_solution_free(&solution);
}

/* Solves or prints a loaded maze, and frees it. If `maze` is NULL, reports why loading failed. */
static void solve_or_print_maze_and_free(RunContext *run, Maze *maze, const MazeError *error)
{
    if (maze == NULL) {
        report_maze_error_and_skip_answer(run, error);
    } else if (run->request->style.format == MAZE_FORMAT_MAZE) {
        print_report_and_diagnose_errors(run, &(MazeReport){.maze = maze});
    } else {
        solve_maze_then_print_or_grade(run, maze);
    }
    maze_free(maze);
    /* Under --grade the answers are counted, and the maze only if it could not be solved. */
    if (run->has_current_failed || !request_has_option(run->request, OPTION_GRADE)) {
        count_result_as_passed_or_failed(run);
    }
}

/* ---- Files ---- */

/* Processes each maze of a batch. A program that writes mazes to a pipe may wait for each result,
 * so the output is flushed after each maze unless `stream` is a regular file. */
static void process_batch(RunContext *run, FILE *stream)
{
    const size_t size = strlen(run->file) + BATCH_NUMBER_SIZE;
    char *label = malloc(size);
    MazeBatch *batch = NULL;
    MazeError error = {.status = MAZE_NO_MEMORY, .message = "out of memory"};
    if (label == NULL ||
        maze_batch_open(stream, &run->request->syntax, &batch, &error) != MAZE_OK) {
        solve_or_print_maze_and_free(run, NULL, &error);
    }
    const bool is_interactive = !run->console->is_regular_file(stream);
    if (batch != NULL && !is_interactive) {
        maze_batch_read_ahead(batch);
    }
    Maze *maze = NULL;
    for (size_t number = 1; batch != NULL && is_output_writable(run) &&
                            maze_batch_next(batch, &maze, &error) != MAZE_END;
         number++) {
        snprintf(label, size, "%s#%zu", run->file, number);
        run->label = label;
        solve_or_print_maze_and_free(run, maze, &error);
        if (is_interactive) {
            console_flush(run->console);
        }
    }
    run->label = run->file;
    maze_batch_close(batch);
    free(label);
}

static void process_file(RunContext *run, const char *path)
{
    MazeError error;
    Maze *maze = NULL;
    FILE *stream = open_input(run->console, path, &error);
    run->file = get_display_name(path);
    run->label = run->file;
    if (stream != NULL && request_has_option(run->request, OPTION_BATCH)) {
        process_batch(run, stream);
    } else {
        if (stream != NULL) {
            maze_load(stream, &run->request->syntax, &maze, &error);
        }
        solve_or_print_maze_and_free(run, maze, &error);
    }
    close_input(run->console, stream);
}

static void process_files(RunContext *run)
{
    for (size_t i = 0; i < count_files(run->request) && is_output_writable(run); i++) {
        process_file(run, get_file_path(run->request, i));
    }
}

static void process_files_with_answers(RunContext *run, const char *path)
{
    const bool is_one_per_line = request_has_several_mazes(run->request);
    MazeError error;
    FILE *stream = open_input(run->console, path, &error);
    bool ok = stream != NULL &&
              open_answers(run->request, stream, is_one_per_line, &run->answers, &error);
    if (ok) {
        process_files(run);
        ok = !is_output_writable(run) || maze_answers_finish(run->answers, &error) == MAZE_OK;
    }
    if (!ok) {
        console_print_error(run->console, get_display_name(path), &error);
        record_failure(run, EXIT_ERROR);
        count_result_as_passed_or_failed(run);
    }
    maze_answers_close(run->answers);
    close_input(run->console, stream);
}

/* ---- The command line ---- */

static void solve_or_grade_input_files(RunContext *run)
{
    const Request *request = run->request;
    run->style = request->style;
    if (request_has_option(request, OPTION_GRADE)) {
        process_file(run, request->values[OPTION_GRADE]);
    } else if (request_has_option(request, OPTION_CHECK)) {
        process_files_with_answers(run, request->values[OPTION_CHECK]);
    } else {
        process_files(run);
    }
}

static void print_help_or_validate_and_run_request(RunContext *run)
{
    const Request *request = run->request;
    Console *console = run->console;
    if (request_has_option(request, OPTION_HELP)) {
        print_help(console->out);
    } else if (request_has_option(request, OPTION_VERSION)) {
        fputs("mazesolve " MAZE_VERSION "\n", console->out);
    } else if (!request_validate(request, console)) {
        run->status = EXIT_ERROR;
    } else if (request->file_count == 0 && console->in_is_terminal) {
        fputs("Usage: mazesolve [OPTION]... [FILE]...\n"
              "Name a file or pipe one in; see mazesolve --help.\n",
              console->err);
        run->status = EXIT_ERROR;
    } else {
        solve_or_grade_input_files(run);
    }
}

ExitStatus cli_run(int count, const char *const *arguments, Console *console)
{
    Request request;
    RunContext run = {.request = &request, .console = console};
    if (request_parse(&request, count, arguments, console)) {
        print_help_or_validate_and_run_request(&run);
    } else {
        run.status = EXIT_ERROR;
    }
    console_flush(console);
    if (!is_output_writable(&run)) {
        PRINT_DIAGNOSTIC(console, "stdout: ", console->write_error);
        run.status = EXIT_ERROR;
    }
    if (request_has_option(&request, OPTION_FAILURES) && run.passed_count + run.failed_count > 0) {
        fprintf(console->err, "%zu passed, %zu failed\n", run.passed_count, run.failed_count);
    }
    request_free(&request);
    return run.status;
}
