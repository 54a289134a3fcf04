/* Tests that no row is skipped as a title, a comment or a size, and that no text becomes a row. */
#include <string.h>

#include "fixtures.h"
#include "formats.h"
#include "load/detect.h"

typedef struct {
    const char *arguments;
    const char *wall, *open, *separator;
    const char *marks; /* for the start and the exit, or "" */
} CellSyntax;

static const CellSyntax syntaxes[] = {
    {"", "1", "0", "", "SE"},
    {"", "1", "0", " ", "SE"},
    {"", "1", "0", ",", "SE"},
    {"", "#", ".", "", "SE"},
    {"", "#", ".", " ", "SE"},
    {"", "#", "0", " ", "SE"},
    {"", "*", ".", " ", "SE"},
    {"", "\xe2\xac\x9b", "\xe2\xac\x9c", "", ""},
    {"--start x --exit y", "1", "0", "", "xy"},
    {"--wall W", "W", "c", "", ""},
    {"--open 40", "17", "40", ",", ""},
    {"--open floor", "wall", "floor", " ", ""},
};

typedef struct {
    int row_count, column_count;
    int uniform_row_count; /* at the top, which have only one kind of cell */
    bool are_walls;        /* whether that kind is the wall */
    int percent;           /* of walls in the other rows */
} MazeParameters;

static MazeParameters generate_parameters(Random *random)
{
    static const int percents[] = {1, 3, 10, 50};
    MazeParameters parameters = {0};
    parameters.row_count = is_random_percent(random, 2) ? 1100 : 5 + get_random_below(random, 20);
    parameters.column_count = 5 + get_random_below(random, 20);
    parameters.uniform_row_count =
        is_random_percent(random, 60) ? parameters.row_count - 1 - get_random_below(random, 4) : 0;
    parameters.are_walls = is_random_percent(random, 30);
    parameters.percent = percents[get_random_below(random, COUNT_OF(percents))];
    return parameters;
}

/* Returns '1', '0', 'S' or 'E'. The last row has a wall, an open cell and the marks. */
static char generate_cell(Random *random, const MazeParameters *parameters,
                          const CellSyntax *syntax, int row, int col)
{
    if (row == parameters->row_count - 1 && col >= parameters->column_count - 4) {
        const char *last_cells = syntax->marks[0] != '\0' ? "S10E" : "0110";
        return last_cells[col - (parameters->column_count - 4)];
    }
    const bool is_wall = row < parameters->uniform_row_count
                             ? parameters->are_walls
                             : is_random_percent(random, parameters->percent);
    return is_wall ? '1' : '0';
}

static void write_maze_and_expected_output(Random *random, const CellSyntax *syntax, String *text,
                                           String *expected)
{
    const MazeParameters parameters = generate_parameters(random);
    for (int row = 0; row < parameters.row_count; row++) {
        for (int col = 0; col < parameters.column_count; col++) {
            const char cell = generate_cell(random, &parameters, syntax, row, col);
            const bool is_last = col == parameters.column_count - 1;
            if (cell == 'S' || cell == 'E') {
                string_append(text, "%c", syntax->marks[cell == 'S' ? 0 : 1]);
            } else {
                string_append(text, "%s", cell == '1' ? syntax->wall : syntax->open);
            }
            string_append(text, "%s", is_last ? "\n" : syntax->separator);
            string_append(expected, "%c%c", cell, is_last ? '\n' : ' ');
        }
    }
}

TEST(classifier_keeps_rows_with_late_symbols)
{
    static const char *const titles[] = {"", "", "Hall\n", "// by hand\n", "# my first maze\n"};
    Random random = {27};
    for (int i = 0; i < 3000; i++) {
        const CellSyntax *syntax = &syntaxes[get_random_below(&random, COUNT_OF(syntaxes))];
        const size_t title_count = syntax->arguments[0] == '\0' ? COUNT_OF(titles) : 3;
        String text = {0};
        String expected = {0};
        String arguments = {0};
        string_append(&text, "%s", titles[get_random_below(&random, (int)title_count)]);
        write_maze_and_expected_output(&random, syntax, &text, &expected);
        string_append(&text, "%s", is_random_percent(&random, 30) ? "\nDone\n" : "");
        string_append(&arguments, "-f maze %s", syntax->arguments);
        assert_cli_output(arguments.text, text.text, 0, expected.text);
        string_free(&text);
        string_free(&expected);
        string_free(&arguments);
    }
}

TEST(classifier_keeps_row_that_begins_with_hash)
{
    assert_cli_output("-f length", "S . . . .\n" OPEN_ROWS "# # # # #\n# . . . E\n", 1, "none\n");
    assert_cli_error("", OPEN_ROWS "# . . E\n", "stdin:13: row has 4 cells");
    assert_cli_error("", OPEN_ROWS "# . oops . #\n", "stdin:13:5: 'oops' is not a cell");
    assert_cli_error("", SIX("..........\n..........\n") "###\n", "stdin:13: row has 3 cells");
    assert_cli_error("", "1 0 1\n1 0 1\n# 0 0\n", "both '1' and '#' look like walls");
}

TEST(classifier_skips_hash_comments_and_banners)
{
    assert_cli_output("-f length", "# level 1\n#\n" OPEN_ROWS "# the end\n", 0, "11\n");
    assert_cli_output("-f length", "*******\n101\n101\n", 0, "1\n");
    assert_cli_output("-f length", "# 1 0 1\n1 0 1\n1 0 1\n", 0, "1\n");
    assert_cli_output("-f length", "# my maze\n\n ##    \n    ## \nS      \n#     E\n", 0, "7\n");
}

TEST(classifier_distinguishes_row_with_x_from_size)
{
    assert_cli_output("-f moves --start x --exit y", "1010x0\n00110y\n", 0, "RD\n");
    assert_cli_error("", "1010x0\n001100\n", "stdin:1:5: unknown symbol 'x'");
    assert_cli_output("-f maze --start x --exit y", "2x3\nx01\n10y\n", 0, "S 0 1\n1 0 E\n");
}

TEST(classifier_keeps_damaged_outer_row)
{
    assert_cli_error("", "x S x\n1 0 1\n1 E 1\n", "stdin:1:1: unknown symbol 'x'");
    assert_cli_error("", "l O l\n1 0 1\n1 0 1\n", "stdin:1:1: unknown symbols");
    assert_cli_error("", "#.###\n#...#\n###.#\n#xyz#\n", "stdin:4:2: unknown symbols");
    assert_cli_error("", ".....\n..#..\n~~~~~\n", "unknown symbol '~'");
    assert_cli_error("--open 0", "Level 1\n1 0\n1 0\n", "may be a row or a title");
    assert_cli_output("--wall W -f maze", "W,c,W\n0,0,0\n", 0, "1 0 1\n0 0 0\n");
}

TEST(classifier_skips_titles_and_comments)
{
    assert_all_load_as_grid(
        "Maze 1 of 10\n" GRID, "Maze 1 of 10\n" PACKED, "Saved 2021-01-10\n" PACKED,
        "# 1 is a wall, 0 is open\n#\n// 1 1 0 0\n/* more */\n" GRID,
        "Level one,,,\n,,,\n" CSV ",,,\n", "sep=,\n" CSV, "rows = 3\nseed=42\n" GRID,
        "Hall\n====\n" PACKED, "[level one]\n(c) the author\n" GRID, "maze = " GRID,
        "\xe8\xbf\xb7\xe5\xae\xab\n" DRAWN, "# A small hall\n" DRAWN, "```\n" GRID "```\n",
        "P1 and P2 play here\n" GRID, "MAZE\n" PACKED, "##########\n" GRID, "The hall\n3 4\n" GRID,
        "3\n4\n[[1,0,1,1],[1,0,0,0],[1,1,0,1]]", GRID "\nDrawn for week 10.\n-----\n",
        "Maze 2 of 3\n" GRID);
    assert_cli_output("-f maze", "Maze 1 of 10\n000\n010\n", 0, "0 0 0\n0 1 0\n");
    assert_cli_output("--wall 0 -f maze", "Level 10\n0100\n0111\n0010\n", 0, GRID);
}

TEST(classifier_keeps_damaged_first_row)
{
    static const char *const cases[][2] = {
        {"NaN,0,1,1", CSV},   {"#REF!,1.0,1.0,1.0", CSV},
        {"S,NaN,0,E", CSV},   {"S 1 E oops", GRID},
        {"1，0，1，1", CSV},  {"1 0 = 1", GRID},
        {"1011 top", PACKED}, {"1011 is the first row", PACKED},
        {"10xy", PACKED},     {"lOll", PACKED},
        {"S0=E", PACKED},     {"１０１１", PACKED},
        {"#yz#", DRAWN},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char file[128];
        snprintf(file, sizeof file, "%s\n%s", cases[i][0], cases[i][1]);
        assert_load_error(file, "stdin:1:");
    }
    assert_cli_error("--wall w", "grass\nwwwgw\n", "stdin:1: 'grass' is as wide as the grid");
    assert_load_error("1011\nand so on\n1000\n1101\n", "stdin:2: 'and so on' is not a row");
    assert_load_error("Only a title\n", "stdin:1: found text but no maze");
}

TEST(classifier_distinguishes_size_from_cells)
{
    assert_cli_output("-f maze", "1 1\n1 0\n", 0, "1 1\n1 0\n");
    assert_cli_output("-f maze", "1\n1\n0\n", 0, "1\n1\n0\n");
    assert_cli_output("-f maze", "1 1\n0\n", 0, "0\n");
    assert_cli_output("-f maze", "2 2\n0 1\n1 0\n", 0, "0 1\n1 0\n");
    assert_cli_output("-f maze", "3 2\n0 1\n1 0\n1 1\n", 0, "0 1\n1 0\n1 1\n");
    assert_cli_output("-f moves", "2 1\n0 3\n", 0, "DR\n");
    assert_load_error("1 2\n0 0\n", "stdin:1: the first row may be labels");
    assert_cli_output("-f maze", "10\nSE\n", 0, "1 0\nS E\n");
}

TEST(classifier_keeps_damaged_last_row)
{
    assert_load_error(GRID "nan nan 0 nan\n", "stdin:4:");
    assert_load_error(GRID "NA NA\n", "stdin:4:");
    assert_load_error(CSV "see,the,0,note\n", "stdin:4:");
    assert_load_error(GRID "1 l O l\n", "stdin:4:");
}

TEST(classifier_skips_code_and_legends)
{
    assert_cli_output("-f maze", "(# is a wall)\n" DRAWN, 0, GRID);
    assert_cli_output("-f maze", "print(maze)\n1,0\n0,0\n", 0, "1 0\n0 0\n");
    assert_cli_output("-f maze", "1,0,0,0,0,0\n1 = wall, 0 = open\n", 0, "1 0 0 0 0 0\n");
    assert_cli_output("-f maze", "1 = wall, 0 = open\n1 0\n0 0\n", 0, "1 0\n0 0\n");
    assert_cli_output("--wall 7 -f maze", "====\n=7=7\n7==7\n", 0, "0 0 0 0\n0 1 0 1\n1 0 0 1\n");
    assert_cli_output("-f maze", "}\n# #\n## \n};\n", 0, "1 0 1\n1 1 0\n");
    assert_cli_output("--open false -f maze", "Level 10\nfalse,true\nfalse,false\n", 0,
                      "0 1\n0 0\n");
    assert_cli_output("--wall W -f maze", "\"Wcc\",\n\"WcW\",\n", 0, "1 0 0\n1 0 1\n");
    assert_cli_output("--wall W -f maze", "WWWWWW\nWccccW\nWWWWWW\n", 0,
                      "1 1 1 1 1 1\n1 0 0 0 0 1\n1 1 1 1 1 1\n");
}

/* ---- Table tests of the classifier's interface ---- */

/* Classifies `line` above a grid whose sample is three copies of `row`. */
static LineClass classify_above_grid(const MazeSyntax *syntax, const char *row, const char *line)
{
    const SymbolConfig config = maze_make_symbol_config(syntax);
    const SourceSpan sampled = {.text = sv_from_cstr(row)};
    const SampleRows sample = {.items = {sampled, sampled, sampled}, .count = 3};
    const FormatProfile profile = maze_build_format_profile(&sample, &config, ROW_SOURCE_LINES);
    return maze_classify_grid_line(&profile, sv_from_cstr(line), true);
}

TEST(classifier_applies_grid_rules)
{
    static const struct {
        const char *walls, *open_values, *row, *line;
        LineClass expected;
    } cases[] = {
        {NULL, NULL, "1 0 1 1", "0 0 1 0", LINE_ROW},
        {NULL, NULL, "1 0 1 1", "3 4", LINE_TEXT},
        {NULL, NULL, "1 0 1 1", "  0 1 2", LINE_ROW},
        {NULL, NULL, "1 0 1 1", "// 1 0 1 1", LINE_TEXT},
        {NULL, NULL, "1 0 1 1", "#", LINE_TEXT},
        {NULL, NULL, "1 0 1 1", "# 1 0", LINE_TEXT},
        {NULL, NULL, "1 0 1 1", "# 1 0 1", LINE_ROW},
        {NULL, NULL, "1 0 1 1", "1 0 oops 1", LINE_ROW},
        {NULL, NULL, "1 0 1 1", "start = (0, 1)", LINE_TEXT},
        {NULL, NULL, "1,0,1", "left,middle,right", LINE_ROW},
        {NULL, NULL, "1011", "1011 is the first row", LINE_ROW},
        {NULL, NULL, "1011", "10xy", LINE_ROW},
        {NULL, NULL, "1011", "lOll", LINE_ROW},
        {NULL, NULL, "1011", "Maze 1 of 10", LINE_TEXT},
        {NULL, NULL, "1011", "*******", LINE_TEXT},
        {NULL, NULL, "101100", "1010x0", LINE_ROW},
        {NULL, NULL, "#...#", "#xyz#", LINE_ROW},
        {NULL, NULL, "#...#", "# my maze", LINE_TEXT},
        {NULL, NULL, "#...#", "=====", LINE_TEXT},
        {"W", NULL, "WcccW", "WcxcW", LINE_ROW},
        {"W", NULL, "WcccW", "A map", LINE_AMBIGUOUS},
        {"W", NULL, "WcccW", "=====", LINE_AMBIGUOUS},
        {"W", NULL, "WcccW", "A large map", LINE_TEXT},
        {NULL, "0", "7 0 7", "V1 V2 V3", LINE_ROW},
        {NULL, "0", "7 0 7", "Level 1 map", LINE_AMBIGUOUS},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const MazeSyntax syntax = {.walls = cases[i].walls, .open_values = cases[i].open_values};
        const LineClass actual = classify_above_grid(&syntax, cases[i].row, cases[i].line);
        if (actual != cases[i].expected) {
            fail_msg("'%s' above '%s' has class %d, expected %d", cases[i].line, cases[i].row,
                     (int)actual, (int)cases[i].expected);
        }
    }
}

TEST(classifier_applies_rules_without_a_grid)
{
    static const struct {
        const char *line;
        LineClass sampled, outer, remainder;
        ScalarKind scalar;
    } cases[] = {
        {"1 0 1", LINE_ROW, LINE_TEXT, LINE_ROW, SCALAR_NONE},
        {"5 7", LINE_TEXT, LINE_TEXT, LINE_ROW, SCALAR_NONE},
        {"#.#", LINE_ROW, LINE_ROW, LINE_ROW, SCALAR_NONE},
        {"#####", LINE_ROW, LINE_IGNORABLE, LINE_IGNORABLE, SCALAR_NONE},
        {"Level one", LINE_TEXT, LINE_TEXT, LINE_ROW, SCALAR_NONE},
        {"// note", LINE_IGNORABLE, LINE_TEXT, LINE_IGNORABLE, SCALAR_NONE},
        {"null", LINE_TEXT, LINE_TEXT, LINE_ROW, SCALAR_CONSTANT},
        {"-1", LINE_ROW, LINE_ROW, LINE_ROW, SCALAR_STRING_OR_NUMBER},
        {"\"timeout\"", LINE_TEXT, LINE_TEXT, LINE_ROW, SCALAR_STRING_OR_NUMBER},
    };
    const SymbolConfig config = maze_make_symbol_config(NULL);
    const StringView empty = sv_from_cstr("");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const StringView line = sv_from_cstr(cases[i].line);
        size_t number_count = 0;
        if (maze_classify_sample_line(&config, line, empty, empty, &number_count) !=
                cases[i].sampled ||
            maze_classify_line_outside_maze(&config, line, false) != cases[i].outer ||
            maze_classify_line_outside_maze(&config, line, true) != cases[i].remainder ||
            maze_classify_scalar_line(line) != cases[i].scalar) {
            fail_msg("'%s' is misclassified", cases[i].line);
        }
    }
}

TEST(classifier_reads_bare_hash_next_to_comment_as_comment)
{
    static const char *const unsolvable[] = {
        "# Level 1\n#\n#S#E#\n# # #\n#####\n",
        "#\n#\n# Level 1\n#\n# \n#S#E#\n# # #\n#####\n",
        "  # Level 1\n  #\n  #S#E#\n  # # #\n  #####\n",
        "// Level 1\n#\n#S#E#\n#.#.#\n#####\n",
        "#####\n# # #\n#S#E#\n#\n#\n# about this level\n#\n",
        "#\n#\n# Level 1\n#\n[\"S#E\"]\n",
    };
    for (size_t i = 0; i < COUNT_OF(unsolvable); i++) {
        assert_cli_output("-f length", unsolvable[i], 1, "none\n");
        assert_cli_output("--wall # --batch -f length", unsolvable[i], 1, "stdin#1: none\n");
    }
}

TEST(classifier_keeps_other_bare_hash_as_row)
{
    assert_cli_output("-f maze", "Level 1\n#\n#\n# ##\n## #\n", 0,
                      "1 0 0 0\n1 0 0 0\n1 0 1 1\n1 1 0 1\n");
    assert_cli_output("-f maze", "# Level 1\n   #\n## #\n", 0, "0 0 0 1\n1 1 0 1\n");
    assert_cli_output("-f maze", "# Level 1\n#   \n## #\n", 0, "1 0 0 0\n1 1 0 1\n");
    assert_cli_output("-f maze", "## #\n   #\n# the end\n", 0, "1 1 0 1\n0 0 0 1\n");
}

TEST(classifier_reads_hash_line_as_comment_in_numeric_grid)
{
    static const char *const comments[] = {"# 3x4\n", "# 4 x 4\n", "# 1\n# 2\n# 3\n# 4\n",
                                           "# my first map\n", "# ---\n#\n"};
    static const char *const grids[] = {GRID, CSV, PACKED};
    for (size_t i = 0; i < COUNT_OF(comments) * COUNT_OF(grids); i++) {
        const char *comment = comments[i / COUNT_OF(grids)];
        String text = {0};
        string_append(&text, "%s%s%s", comment, grids[i % COUNT_OF(grids)], comment);
        assert_cli_output("-f maze", text.text, 0, GRID);
        assert_cli_output("--open 0 -f maze", text.text, 0, GRID);
        string_free(&text);
    }
    assert_cli_output("--open 0 -f maze", "# 0 0\n0 # 0\n", 0, "1 0 0\n0 1 0\n");
    assert_cli_output("--open 0 -f maze", "2 3\n# 0 0\n# 0 0\n", 0, "1 0 0\n1 0 0\n");
    assert_cli_output("--open 0 -f maze", "# 1x2\n# 3 4\n0 1\n", 0, "0 1\n");
    assert_cli_output("--open 0 --coords rc0 -f maze", "# 0 0\n# 0 0\n0 1 0 2\n", 0,
                      "1 S E\n1 0 0\n");
    assert_cli_output("--open 0 -f maze", "# # #\n0 0 0\n", 0, "1 1 1\n0 0 0\n");
}

TEST(classifier_skips_title_of_any_width)
{
    static const char *const titles[] = {"Level 1", "Example 10", "LEVEL #1", "Maze 1 of 10",
                                         "Stage 1: Easy"};
    static const char *const rows[][3] = {
        {"1", "0", "1"}, {"1", " 0", " 1"}, {"S", ".", "#"}, {"#", " ", "E"}};
    for (size_t i = 0; i < COUNT_OF(titles) * COUNT_OF(rows); i++) {
        const char *const *row = rows[i % COUNT_OF(rows)];
        for (int inner_width = 0; inner_width < 14; inner_width++) {
            String grid = {0};
            string_append(&grid, "%s", row[0]);
            for (int col = 0; col < inner_width; col++) {
                string_append(&grid, "%s", row[1]);
            }
            string_append(&grid, "%s\n", row[2]);
            String text = {0};
            String expected = {0};
            string_append(&text, "%s\n%s", titles[i / COUNT_OF(rows)], grid.text);
            const CliResult untitled = run_cli("-f maze", grid.text);
            string_append(&expected, "%s", untitled.out);
            assert_cli_output("-f maze", text.text, untitled.status, expected.text);
            string_free(&grid);
            string_free(&text);
            string_free(&expected);
        }
    }
    assert_cli_output("-f length", "Level 1\n+  +--+\n|     |\n+--+  +\n", 0, "1\n");
    assert_cli_output("-f length", "Example 1\nS    \n    #\n##  E\n", 0, "6\n");
    assert_cli_output("-f length", "Example\nS    \n    #\n##  E\nExample 100\n", 0, "6\n");
    assert_load_error("Top 1011\n" PACKED, "stdin:1:");
    assert_load_error("top 1011\n" PACKED, "stdin:1:");
    assert_load_error("oops 0 1 1\n" GRID, "stdin:1:");
}

TEST(classifier_skips_bare_hash_around_table_of_other_symbols)
{
    assert_all_load_as_grid("#\nX,.,X,X\nX,.,.,.\nX,X,.,X\n");
}

TEST(load_skips_leading_block_comment)
{
    assert_all_load_as_grid("/* first\n * level\n */\n" DRAWN, "\n/*\nold:\n1 1 1 1\n*/ \n" GRID,
                            "/* first\n * level\n */\n[[1,0,1,1],[1,0,0,0],[1,1,0,1]]\n");
    assert_cli_output("--batch -f length", "/* first\n * level\n */\n\nS.E\n", 0, "stdin#1: 2\n");
    assert_load_error("/* first\n * level\n */\n1011\n100\n1101\n", "stdin:5:");
}

TEST(load_parses_endpoint_in_leading_block_comment)
{
    assert_cli_output("-f length", "/* maze one\nstart = (0,2)\nlast note */\n000\n110\n000\n", 0,
                      "2\n");
}

TEST(load_skips_size_comment_above_drawing)
{
    assert_all_load_as_grid("# 4x3\n" DRAWN, "# 4 x 3\n# ##\n#\n## #\n");
}

TEST(load_names_trailing_comments_as_cause)
{
    assert_load_error("0 0 1  # row\n1 0 0  # row\n", "has a trailing comment");
    assert_load_error("0,0,1 // row\n1,0,0 // row\n", "has a trailing comment");
    assert_load_error("A title // draft\n", "found text but no maze");
}
