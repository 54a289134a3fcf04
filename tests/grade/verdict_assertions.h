/* The mazes, expected verdicts and assertions that the grader's suites share. */
#ifndef TEST_VERDICT_ASSERTIONS_H
#define TEST_VERDICT_ASSERTIONS_H

#include <string.h>

#include "harness.h"

#define RING "S00\n010\n00E\n"
#define BLOCKED "S01\n011\n10E\n"
#define HALL "S0000\n01110\n00010\n11010\n0000E\n"

/* Complete candidates for RING. */
#define CELLS "(0,0) (0,1) (0,2) (1,2) (2,2)"
#define WRONG_CELLS "(0,0) (0,1) (1,1) (1,2) (2,2)"

#define OPTIMAL "optimal: 4 moves\n"
#define NO_ROUTE "optimal: no route\n"
#define NO_CANDIDATE "unclear: found no route and no claim in "
#define ROUTE_AND_CLAIM "unclear: the answer says that there is no route, but may also give one"
#define DENIED "unclear: the answer gives a route, but may also deny or revise it"
#define HITS_WALL "move 2 (D) from (0,1) hits a wall"
#define MAY_BE_ROUTE "may begin a route, and then "

typedef struct {
    const char *answer;
    const char *expected_substring;
} VerdictCase;

static inline void check_verdict_cases(CallSite site, const char *options, const char *maze,
                                       const VerdictCase *cases, size_t case_count)
{
    char arguments[128];
    int failure_count = 0;
    snprintf(arguments, sizeof arguments, "--check - maze %s", options);
    write_file("maze", maze);
    for (size_t i = 0; i < case_count; i++) {
        const CliResult result = run_cli(arguments, cases[i].answer);
        const bool passes =
            strncmp(result.out, "optimal", 7) == 0 || strncmp(result.out, "valid", 5) == 0;
        if (strstr(result.out, cases[i].expected_substring) == NULL ||
            result.status != (passes ? 0 : 1)) {
            print_error("%s:%d: %s\nactual: %sexpected: %s\n", site.file, site.line,
                        cases[i].answer, result.out, cases[i].expected_substring);
            failure_count++;
        }
    }
    assert_int_equal(failure_count, 0);
}

/* The variadic arguments are VerdictCase initializers. */
#define ASSERT_VERDICTS(options, maze, ...)                                                        \
    check_verdict_cases(CALL_SITE, options, maze, (const VerdictCase[]){__VA_ARGS__},              \
                        COUNT_OF(((const VerdictCase[]){__VA_ARGS__})))

/* The result is valid until the next run. */
static inline const char *get_verdict(const char *maze, const char *answer)
{
    write_file("maze", maze);
    return run_cli("--check - maze", answer).out;
}

static inline void assert_verdict_prefix(const char *maze, const char *answer, const char *expected)
{
    const char *actual = get_verdict(maze, answer);
    if (strncmp(actual, expected, strlen(expected)) != 0) {
        fail_msg("%s\nactual: %sexpected: %s", answer, actual, expected);
    }
}

/* Asserts the exact output. Writes RING to the file "ring". */
static inline void assert_ring_verdict(const char *options, const char *answer, int expected_status,
                                       const char *expected_verdict)
{
    char arguments[128];
    char expected_output[256];
    write_file("ring", RING);
    snprintf(arguments, sizeof arguments, "--check - ring %s", options);
    snprintf(expected_output, sizeof expected_output, "%s\n", expected_verdict);
    assert_cli_output(arguments, answer, expected_status, expected_output);
}

static inline void assert_optimal(const char *answer)
{
    assert_ring_verdict("", answer, 0, "optimal: 4 moves");
}

#endif
