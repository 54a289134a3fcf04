/* Tests the splitting of a batch into records. */

#include "fixtures.h"
#include "formats.h"

TEST(batch_enforces_row_limit)
{
    FILE *stream = create_temporary_stream();
    for (int row = 0; row < 1002000; row++) {
        fputs("0\n", stream);
    }
    const CliResult result = run_cli_with_stream("--batch -f length", stream);
    assert_int_equal(result.status, 2);
    assert_contains(result.err, "more than 1,000,000 rows");
}

TEST(batch_keeps_endpoints_per_object)
{
    assert_cli_output("--batch -f length",
                      "{\"grid\": [[0],\n{\"grid\": [[0],[0]]}\n[\"0\",\n[\"00\",\"00\"]\n", 2,
                      "stdin#2: 1\nstdin#4: 1\n");
    assert_cli_output("--batch -f length",
                      "{" GRID_MEMBER ", \"goal\": [2,0]}\n{\"goal\": [0,1]}\n{" GRID_MEMBER
                      "}\n\"S.\\n#E\"\n\"S\\nE\"\n",
                      2, "stdin#1: 6\nstdin#3: 4\nstdin#4: 2\nstdin#5: 1\n");
}

TEST(batch_ignores_bracket_in_comment)
{
    assert_cli_output("--batch -f length",
                      "{\"grid\": [[0,0], // a ] or a }\n[0,0]]}\n"
                      "{\"seeds\": [1, # a ] or a }\n2, 3], \"grid\": [[0],[0],[0]]}\n",
                      0, "stdin#1: 1\nstdin#2: 2\n");
}

TEST(batch_reads_scalar_as_own_record)
{
    const CliResult result =
        run_cli("--batch -f length", "[[0],[0]]\n\"timeout\"\n-1\n[[0],[0],[0]]\n\nThe end\n");
    assert_string_equal(result.out, "stdin#1: 1\nstdin#4: 2\n");
    assert_contains(result.err, "stdin:2: '\"timeout\"' is not a maze");
    assert_contains(result.err, "stdin:3: '-1' is not a maze");
    assert_string_equal(run_cli("--batch -f length", "404\n\"lost\"\n[[0],[0]]\n").out,
                        "stdin#3: 1\n");
}

TEST(batch_keeps_space_row_below_title_with_zero)
{
    assert_cli_output("--batch -f maze", "Level 10\n###\n   \n# #\n", 0,
                      "==> stdin#1 <==\n1 1 1\n0 0 0\n1 0 1\n");
}

TEST(batch_reads_plain_netpbm_record)
{
    assert_cli_output("--batch --corners -f length", "0\n0\n\nP1\n1 3\n0 0 0\n", 0,
                      "stdin#1: 1\nstdin#2: 2\n");
}

TEST(batch_continues_literal_below_blank_line)
{
    static const char *const literals[] = {
        "{\"id\": 1,\n\n\"grid\": [[0,0],[0,0]]}",
        "{id: 1,\n\n\n// the grid\n\ngrid:\n\n[[0,0],[0,0]]\n\n}",
        "m = np.array(\n[[0,0],\n\n[0,0]]\n)",
        "int m[4] = {0,0,\n\n0,0};",
        "[0 0\n\n 0 0\n]",
        "[[0,0],[0,0]] /* a\n\n[[1]]\n*/"};
    for (size_t i = 0; i < COUNT_OF(literals); i++) {
        String text = {0};
        string_append(&text, "%s\n[[0],[0],[0]]\n", literals[i]);
        assert_cli_output("--batch -f length", text.text, 0, "stdin#1: 1\nstdin#2: 2\n");
        string_free(&text);
    }
}

TEST(batch_keeps_maze_below_truncated_literal)
{
    static const char *const mazes[] = {
        "0\n0\n",          "# level two\n0,0\n0,0\n", "Level (2)\n0\n0\n",
        "[\n[0],\n[0]]\n", "m = [[0],\n[0]]\n",       "[[0],[0]]\n"};
    for (size_t i = 0; i < COUNT_OF(mazes); i++) {
        String text = {0};
        string_append(&text, "[[0,0],\n\n%s", mazes[i]);
        assert_cli_output("--batch -f length", text.text, 2, "stdin#2: 1\n");
        string_free(&text);
    }
}

/* ---- Property: comments change nothing, alone or in a batch ---- */

/* Appends `token`, and sometimes a comment or a blank line. */
static void append_token(String *text, Random *random, const char *token)
{
    static const char *const comments[] = {" ",
                                           "\n ",
                                           "\n\n ",
                                           " /* ] */ ",
                                           "/* it's {a, b: */",
                                           " /* \"\n\n[[1]] */ ",
                                           "/**/",
                                           " // ]}) ' \"\n ",
                                           " // [[1,1]],\n ",
                                           " # top ] row\n ",
                                           " # it's the {top\n ",
                                           "\n # old: [1,1],\n #\n "};
    string_append(text, "%s", token);
    if (random != NULL && is_random_percent(random, 25)) {
        const char *comment = comments[get_random_below(random, (int)COUNT_OF(comments))];
        string_append(text, "%s", comment);
    }
}

typedef struct {
    const char *before[8], *after[8]; /* tokens around the list; NULL ends them */
    const char *open, *close;
    const char *wall, *open_cell;
    bool has_string_rows;
} LiteralSyntax;

static void append_row(String *text, Random *random, const LiteralSyntax *syntax,
                       const TestMaze *maze, int row)
{
    append_token(text, syntax->has_string_rows ? NULL : random,
                 syntax->has_string_rows ? "\"" : syntax->open);
    for (int col = 0; col < maze->column_count; col++) {
        const bool is_wall = maze->cells[get_test_cell_index(maze, row, col)] == WALL;
        append_token(text, syntax->has_string_rows ? NULL : random,
                     is_wall ? syntax->wall : syntax->open_cell);
        if (!syntax->has_string_rows && col + 1 < maze->column_count) {
            append_token(text, random, ",");
        }
    }
    append_token(text, random, syntax->has_string_rows ? "\"" : syntax->close);
}

static String serialize_commented_literal(Random *random, const LiteralSyntax *syntax,
                                          const TestMaze *maze)
{
    String text = {0};
    string_append(&text, "%s",
                  is_random_percent(random, 30) ? "#\n# level [1\n#\n// start: 9,9\n" : "");
    for (const char *const *token = syntax->before; *token != NULL; token++) {
        append_token(&text, random, *token);
    }
    for (int row = 0; row < maze->row_count; row++) {
        append_row(&text, random, syntax, maze, row);
        append_token(&text, random, row + 1 < maze->row_count ? "," : syntax->close);
    }
    for (const char *const *token = syntax->after; *token != NULL; token++) {
        append_token(&text, random, *token);
    }
    string_append(&text, "\n");
    return text;
}

TEST(commented_literal_loads_the_same_alone_and_in_a_batch)
{
    static const LiteralSyntax syntaxes[] = {
        {{"["}, {NULL}, "[", "]", "1", "0", false},
        {{"m = ["}, {NULL}, "[", "]", "'#'", "'.'", false},
        {{"["}, {NULL}, "[", "]", "#", ".", true},
        {{"int m[R][C] = {"}, {NULL}, "{", "}", "1", "0", false},
        {{"np.array(", "["}, {",", "dtype=int", ")"}, "[", "]", "1", "0", false},
        {{"{", "\"id\"", ":", "7", ",", "\"grid\":", "["},
         {",", "tags: [", "'a'", "]", "}"},
         "[",
         "]",
         "1",
         "0",
         false},
    };
    Random random = {34};
    for (size_t i = 0; i < 6000; i++) {
        TestMaze maze = generate_random_maze(&random, 4, 5);
        if (maze.column_count > 1) {
            String text =
                serialize_commented_literal(&random, &syntaxes[i % COUNT_OF(syntaxes)], &maze);
            const CliResult alone = run_cli("-f maze", text.text);
            if (count_differing_rows(alone.out, &maze) != 0) {
                fail_msg("%s\nwas read as\n%s%s", text.text, alone.out, alone.err);
            }
            String batch = {0};
            String expected = {0};
            for (int copy = 1; copy <= 2; copy++) {
                string_append_bytes(&batch, text.text, text.length);
                string_append(&expected, "==> stdin#%d <==\n%s", copy, alone.out);
            }
            assert_cli_output("--batch -f maze", batch.text, 0, expected.text);
            string_free(&expected);
            string_free(&batch);
            string_free(&text);
        }
        free_test_maze(&maze);
    }
}

TEST(batch_reports_literal_that_is_truncated_by_end_of_input)
{
    assert_cli_error("--batch", "[[0,0],\n\n// more\n",
                     "stdin:1:1: this bracket or quote is never closed");
}
