/* The --batch option. */
#include <string.h>

#include "harness.h"

#define SOLVED "S0\n1E\n"
#define UNSOLVABLE "S1\n1E\n"

TEST(batch_rejects_endpoint_after_list)
{
    assert_cli_output("--batch -f length",
                      "start = 1,0\n[[0],[0],[0]]\nstart = 0,0\n[[0],[0],[0]]\n", 0,
                      "stdin#1: 1\nstdin#2: 2\n");
    assert_contains(run_cli("--batch", "[[0],[0]]\nstart = 1,0\n").err,
                    "stdin:2: this end may belong");
}

TEST(batch_continues_after_invalid_maze)
{
    const CliResult result =
        run_cli("--batch -f length",
                "Level one\n\n" SOLVED "\n\nS0\n?E\n00\n00\n,,\n2 2\n" UNSOLVABLE "\n11\n");
    assert_int_equal(result.status, 2);
    assert_string_equal(result.out, "stdin#1: 2\nstdin#3: none\n");
    assert_contains(result.err, "mazesolve: stdin:8:1: unknown symbol");
    assert_contains(result.err, "mazesolve: stdin#4: the frame has no gap");
    assert_cli_error("--batch", "\n\n", "found no maze");
}

TEST(batch_counts_malformed_json_line_as_one_maze)
{
    static const char *const broken[] = {"[[0],[0",
                                         "[[0],",
                                         "[[0],[7]]",
                                         "[\"00\",",
                                         "[]",
                                         "[[[0]]]",
                                         "{\"m\":[[0]]}",
                                         "{\"grid\":[[0],",
                                         "null",
                                         "42",
                                         "\"no\"",
                                         "[[0],[0,0]]",
                                         "[\n [\n  0\n ],\n 0,\n [\n  0\n ]\n]"};
    for (size_t i = 0; i < COUNT_OF(broken); i++) {
        char lines[128];
        snprintf(lines, sizeof lines, "[[0],[0]]\n%s\n[[0],[0],[0]]\n", broken[i]);
        assert_cli_output("--batch -f length", lines, 2, "stdin#1: 1\nstdin#3: 2\n");
    }
    assert_cli_output("--batch -f length", "[[0],\n\n0\n0\n", 2, "stdin#2: 1\n");
}

TEST(batch_splits_at_whitespace_line_unless_it_is_a_row)
{
    assert_cli_output("--batch -f length", "S.E\n \nS0E\n \nSE\n", 0,
                      "stdin#1: 2\nstdin#2: 2\nstdin#3: 1\n");
    assert_cli_error("--batch", "S##\n  \n##E\n", "stdin:2: a line of spaces");
    assert_cli_output("--batch -f length", "S##\n   \n##E\n", 0, "stdin#1: 4\n");
}

/* Returns a stream of two mazes with `line_count` copies of `line` between them. */
static FILE *write_separated_mazes(const char *line, size_t line_count)
{
    FILE *stream = create_temporary_stream();
    fputs(SOLVED, stream);
    for (size_t i = 0; i < line_count; i++) {
        fputs(line, stream);
    }
    fputs("  S0\n  ?E\n", stream);
    return stream;
}

TEST(batch_keeps_line_numbers_across_blank_lines)
{
    static const char *const lines[] = {"\n", "\r\n", "\r", "  \n", ",,\r\n"};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        const CliResult result =
            run_cli_with_stream("--batch -f length", write_separated_mazes(lines[i], 100000));
        assert_string_equal(result.out, "stdin#1: 2\n");
        assert_contains(result.err, "stdin:100004:3: unknown symbol");
    }
}

TEST(batch_limits_size_of_blank_lines)
{
    char line[1024] = "";
    memset(line, '\n', sizeof line - 1);
    FILE *stream = create_temporary_stream();
    for (size_t i = 0; i < 66000; i++) {
        fputs(line, stream);
    }
    assert_contains(run_cli_with_stream("--batch", stream).err,
                    "more than 64 MiB without a new row");
}

TEST(batch_ends_unclosed_list_at_two_comma_lines)
{
    assert_cli_output("--batch -f length", "[[0]\n,\n[0]]\n", 0, "stdin#1: 1\n");
    assert_cli_output("--batch -f length", "[[0]\n,\n,\n0\n0\n0\n", 2, "stdin#2: 2\n");
}
