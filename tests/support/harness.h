/* Runs the command in the test's process, and asserts on the result. */
#ifndef TEST_HARNESS_H
#define TEST_HARNESS_H

#include "cli/run.h"
#include "runner.h"
#include "test_maze.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* A dynamic string. */
typedef struct {
    char *text;
    size_t length, capacity;
} String;

void string_append(String *string, const char *format, ...) __attribute__((format(printf, 2, 3)));
void string_append_bytes(String *string, const char *bytes, size_t length);
void string_free(String *string);

/* `out` and `err` are valid until the next run. */
typedef struct {
    int status;
    const char *out, *err;
    size_t out_length;
    size_t slept_ms;
} CliResult;

/* `arguments` is split at spaces, except within double quotes. `input` is standard input. Every run
 * also asserts that no memory or file is leaked. */
CliResult run_cli(const char *arguments, const char *input);
CliResult run_cli_with_bytes(const char *arguments, const char *input, size_t length);
/* Closes the stream. */
CliResult run_cli_with_stream(const char *arguments, FILE *input);
CliResult run_cli_with_maze(const char *arguments, const TestMaze *test_maze);
/* Only the terminal properties of `console` are used. */
CliResult run_cli_on_console(Console console, const char *arguments, const char *input);
#define TERMINAL                                                                                   \
    ((Console){.out_is_terminal = true,                                                            \
               .err_is_terminal = true,                                                            \
               .out_supports_ansi = true,                                                          \
               .is_color_enabled = true,                                                           \
               .row_count = 24,                                                                    \
               .column_count = 80})

FILE *create_temporary_stream(void);
void write_file(const char *path, const char *text);

/* The assertions are macros so that a failure reports the caller's file and line. */
typedef struct {
    const char *file;
    int line;
} CallSite;

#define CALL_SITE ((CallSite){__FILE__, __LINE__})

/* Asserts the exit status and the exact standard output. */
#define assert_cli_output(...) check_cli_output(CALL_SITE, __VA_ARGS__)
void check_cli_output(CallSite site, const char *arguments, const char *input, int expected_status,
                      const char *expected_output);
/* Asserts exit status 2, empty standard output, and `expected_substring` in standard error. */
#define assert_cli_error(...) check_cli_error(CALL_SITE, __VA_ARGS__)
void check_cli_error(CallSite site, const char *arguments, const char *input,
                     const char *expected_substring);
#define assert_contains(...) check_contains(CALL_SITE, __VA_ARGS__)
void check_contains(CallSite site, const char *text, const char *expected_substring);

#endif
