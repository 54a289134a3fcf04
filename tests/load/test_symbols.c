/* Tests the roles of symbols, and their interning. */
#include <string.h>

#include "fixtures.h"

#define BLOCK "\xe2\x96\x88"
#define SHADE "\xe2\x96\x91"
#define BRICKS "\xf0\x9f\xa7\xb1"
#define MOUSE "\xf0\x9f\x90\xad"

/* Asserts that the error ends in `hint`, and that with those options the route has `length`. */
static void assert_suggested_options(const char *arguments, const char *maze, const char *hint,
                                     const char *length)
{
    String text = {0};
    string_append(&text, " try %s\n", hint);
    assert_cli_error(arguments, maze, text.text);
    text.length = 0;
    string_append(&text, "-f length %s ", arguments);
    for (; *hint != '\0'; hint++) {
        string_append_bytes(&text, hint, *hint != '\'');
    }
    assert_string_equal(run_cli(text.text, maze).out, length);
    string_free(&text);
}

TEST(resolver_counts_unknown_symbols_and_suggests_options)
{
    const char *letters = "WWWWW\nWD..W\nWWW.W\nWA..W\nWWWWW\n";
    assert_cli_error("", letters, "stdin:1:1: unknown symbols 'W' (18), 'D' (1);");
    assert_suggested_options("", letters, "--wall W --start D --exit A", "6\n");
    assert_suggested_options("", "%%%%%\n%. P%\n%%%%%\n", "--start P --exit '.'", "2\n");
    assert_suggested_options("", "# s #\n# - #\n# - #\n# g #\n", "--wall '#'", "3\n");
    assert_suggested_options("", "#####\n#@..E\n#####\n", "--wall '#' --start '@' --exit E", "3\n");
    assert_suggested_options("", BRICKS MOUSE BRICKS "\n" BRICKS "E" BRICKS "\n",
                             "--wall '" BRICKS "' --start '" MOUSE "' --exit E", "1\n");
    assert_suggested_options("", "--.--\n|...|\n--.--\n", "--wall '-|'", "2\n");
    assert_suggested_options("--start R", "1R1\n1D1\n", "--exit D", "1\n");
    assert_cli_error("", "1?1\n1!1\n1$1\n1&1\n1^1\n", "'&' (1) and more");
}

TEST(resolver_requires_one_pair_of_marks)
{
    assert_suggested_options("", "#######\n#S.G.E#\n#######\n", "--exit E", "4\n");
    assert_suggested_options("", "A.S.E\n", "--start S", "2\n");
    assert_suggested_options("", "S.2.3.E\n", "--start S --exit E", "6\n");
    assert_suggested_options("--wall H", "SFFF\nFHFH\nFFFH\nHFFG\n", "--exit G", "6\n");
    assert_cli_output("-f length --exit 0,2", "S.G.E\n", 0, "2\n");
    assert_cli_output("-f maze", "S.G.E\n", 0, "S 0 G 0 E\n");
}

TEST(resolver_defers_error_for_unique_symbol_under_wall)
{
    assert_suggested_options("--wall #", "#####\n#P..K\n#####\n", "--start P --exit K", "3\n");
    assert_suggested_options("--wall # --start @", "######\n#@..>#\n######\n", "--exit '>'", "3\n");
    assert_suggested_options("--wall # --start 1,1", "#####\n#.k..\n#####\n", "--exit edge", "3\n");
    assert_cli_output("--wall # -f length", "#S.k.E#\n", 0, "4\n");
    assert_cli_error("--wall T", "TFT\nTFT\nTFT\n", "'F' may be the open cells or the exits");
}

TEST(symbols_accept_any_visible_character)
{
    assert_cli_output("-f maze",
                      BLOCK SHADE "\xe2\x96\x93\n" BLOCK "\xc2\xb7 \n" BLOCK " " BLOCK "\n", 0,
                      "1 0 1\n1 0 0\n1 0 1\n");
    assert_cli_output("-f maze", BLOCK ",\xe2\xac\x9c\xef\xb8\x8f\n" BLOCK "," BLOCK "\n", 0,
                      "1 0\n1 1\n");
    assert_cli_output("-f maze --wall " BRICKS " --start " MOUSE,
                      "[\"\\ud83e\\uddf1\\ud83d\\udc2d\\u00e9\\u00e9\"]", 0, "1 S 0 0\n");
    assert_cli_error("", "#.#\n#\xc3\xa9#\n", "unknown symbol '\xc3\xa9'");
    assert_cli_error("", "#.#\n#\xe2\x80\x8f#\n", "unknown symbol '\\xe2\\x80\\x8f'");
    assert_cli_error("", "#.#\n#\xe9#\n", "save the file as UTF-8");
}

TEST(symbols_no_break_spaces_are_cells_not_text)
{
    const char *below = "#   #\n#" NO_BREAK NO_BREAK NO_BREAK "#\n";
    assert_cli_error("-f maze", below,
                     "stdin:2:2: unknown symbol '\\xc2\\xa0' (3); replace the no-break");
    assert_cli_output("--wall # -f maze", below, 0, "1 0 0 0 1\n1 0 0 0 1\n");
    assert_cli_error("-f maze", "#" NO_BREAK " " NO_BREAK NO_BREAK NO_BREAK "\n# # # #\n##   ##\n",
                     "stdin:1:");
}

TEST(symbols_one_non_ascii_character_is_not_a_word)
{
    static const char *const damaged[] = {"##  #\n#   #\n   é#\n", "#  ##\n# ###\n#" NO_BREAK "\n",
                                          "10001\n10101\n1’’’1\n",
                                          ",0,1,2,3\n0,1,0,0,1\n1,1,0,0,1\n2,–,0,–,–\n"};
    for (size_t i = 0; i < COUNT_OF(damaged); i++) {
        assert_int_equal(run_cli("-f maze", damaged[i]).status, 2);
    }
    assert_cli_output("-f maze", "# 迷宫\n★ ★ ★ ★\n#  ##\n# ###\n# café\n", 0,
                      "1 0 0 1 1\n1 0 1 1 1\n");
    assert_cli_output("-f maze", "第1关\n10001\n10101\n№ 1\n", 0, "1 0 0 0 1\n1 0 1 0 1\n");
}

TEST(symbols_doubled_blocks_are_one_cell)
{
#define TWO BLOCK BLOCK
    assert_cli_output("-f maze", TWO "SS" TWO "\n" TWO " E" TWO "\n" TWO TWO TWO "\n", 0,
                      "1 S 1\n1 E 1\n1 1 1\n");
    assert_cli_error("", TWO "  " TWO "\n" TWO " " BLOCK TWO "\n" TWO "  " TWO "\n",
                     "stdin:2: in the other rows the blocks are in pairs");
}

TEST(open_option_accepts_values_of_any_length)
{
    assert_cli_output("-f maze --open 0,41", "30,0,12\n2,41,3\n-1,4.1e+01,S\n", 0,
                      "1 0 1\n1 0 1\n1 0 S\n");
    assert_cli_output("-f maze --open true", "True False\nfalse TRUE\n", 0, "0 1\n1 0\n");
    assert_cli_output("-f maze --open floor", "rock,floor,tree\nrock,floor,floor\n", 0,
                      "1 0 1\n1 0 0\n");
    assert_cli_output("-f maze --open .", "B.T\n~.T\n", 0, "1 0 1\n1 0 1\n");
    assert_cli_output("-f maze --open G", "TGT\nTGT\n", 0, "1 0 1\n1 0 1\n");
    assert_cli_error("--open T", "T F\nT F\n", "try --wall F");
    assert_cli_error("", "[[false,true],[false,true]]", "try --open false");
    assert_cli_error("", "0 -1\n0 0\n0 0\n0 0\n", "try --open 0");
}

TEST(symbols_distinguish_values_with_common_prefix)
{
    assert_cli_output("-f maze --open terrain_1",
                      "terrain_1,terrain_2,terrain_1,terrain_1\n"
                      "terrain_1,terrain_1,terrain_2,terrain_2\n"
                      "terrain_1,terrain_3,terrain_1,terrain_2\n",
                      0, "0 1 0 0\n0 0 1 1\n0 1 0 1\n");
}

TEST(symbols_share_ids_beyond_table_capacity)
{
    String row = {0};
    String expected = {0};
    for (int value = 100; value < 500; value++) {
        string_append(&row, "%d,", value);
        string_append(&expected, "%d ", value != 499);
    }
    string_append(&row, "%040d\n", 7);
    string_append(&expected, "1\n");
    assert_cli_output("-f maze --open 499", row.text, 0, expected.text);
    string_free(&row);
    string_free(&expected);
}

TEST(tile_number_endpoint_requires_open_option)
{
    const char *level = "0,105,0\n9,9,0\n107,9,108\n";
    assert_cli_output("--open 0 --start 105 --exit 107 -f length", level, 1, "none\n");
    assert_cli_output("--exit 107 --exit 108 --start 105 --open 0 -f moves", level, 0, "RDD\n");
    assert_cli_error("--start 105", level, "--start cannot be '105'");
    assert_cli_error("--exit 107", level, "--exit cannot be '107'");
    assert_cli_error("--open 0 --exit 107 --exit none -f steps", level, "no other exit");
    assert_cli_error("--open 0 --exit 300", level, "300");
}

static MazeOutcome solve_with_required_cells(MazeSyntax syntax, const char *text)
{
    const MazeOptions options = {.gates = {.reach_required = true}};
    Maze *maze = NULL;
    MazeError error;
    MazeSolution solution;
    if (maze_load_text(text, strlen(text), &syntax, &maze, &error) != MAZE_OK) {
        fail_msg("%s\n%s", text, error.message);
    }
    assert_int_equal(maze_solve(maze, &options, &solution, &error), MAZE_OK);
    const MazeOutcome outcome = solution.outcome;
    maze_solution_free(&solution);
    maze_free(maze);
    return outcome;
}

TEST(required_symbols_are_open_cells_in_every_format)
{
    static const char *const reachable_and_unreachable[][2] = {
        {"#S$E#.#\n#######\n", "#S$E#$#\n#######\n"},
        {"S,$,E,1,0\n1,1,1,1,1\n", "S,$,E,1,$\n1,1,1,1,1\n"},
        {"## ####\n#S$ E\n#$$#  #\n#######\n", "#######\n#S$E# k\n#######\n"},
        {"[\"S$E#.\"]", "[\"S$E#k\"]"},
        {"[['S','$','E','#','.']]", "[['S','$','E','#','$']]"},
        {"+-+-+-+\n|S $ E|\n+-+-+-+\n", "+-+-+-+-+\n|S $ E|$|\n+-+-+-+-+\n"},
        {"S.E#.\n", "S.E#" MOUSE "\n"},
    };
    const MazeSyntax syntax = {.required_symbols = "$,k," MOUSE};
    for (size_t i = 0; i < COUNT_OF(reachable_and_unreachable); i++) {
        assert_int_equal(solve_with_required_cells(syntax, reachable_and_unreachable[i][0]),
                         MAZE_SOLVED);
        assert_int_equal(solve_with_required_cells(syntax, reachable_and_unreachable[i][1]),
                         MAZE_REJECTED);
    }
}

TEST(required_symbol_may_have_another_role)
{
    static const struct {
        MazeSyntax syntax;
        const char *text;
        MazeOutcome expected;
    } cases[] = {
        {{.required_symbols = "."}, SIX("#...#\n") "#S.E#\n#####\n#...#\n", MAZE_REJECTED},
        {{.required_symbols = "E"}, "S.E#E\n", MAZE_REJECTED},
        {{.required_symbols = "@", .start_symbol = "@"}, "@.E#.\n", MAZE_SOLVED},
        {{.required_symbols = "."}, "S.E1\n0001\n", MAZE_SOLVED},
        {{.required_symbols = ".", .walls = "#"}, "cc.cc\nccccc\n", MAZE_SOLVED},
        {{.required_symbols = "*", .walls = "#"}, "S*E#*\n", MAZE_REJECTED},
        {{.required_symbols = "105", .open_values = "0"}, "S,105,E,7,105\n", MAZE_REJECTED},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(solve_with_required_cells(cases[i].syntax, cases[i].text),
                         cases[i].expected);
    }
}

TEST(syntax_rejects_required_symbol_that_is_a_wall_or_invalid)
{
    static const char *const cases[][3] = {
        {"#", NULL, "'#' is a wall, so it cannot be in --must-reach"},
        {"$,W", "W", "'W' is a wall"},
        {"", NULL, "--must-reach is empty"},
        {"red", NULL, "'red' cannot be a symbol"},
        {",$", NULL, "',' cannot be a symbol"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const MazeSyntax syntax = {.required_symbols = cases[i][0], .walls = cases[i][1]};
        MazeError error;
        assert_int_equal(maze_syntax_check(&syntax, &error), MAZE_BAD_OPTION);
        assert_contains(error.message, cases[i][2]);
    }
}

TEST(syntax_accepts_marker_colors_and_byte_threshold)
{
    MazeSyntax syntax = {
        .start_symbol = "red", .exit_symbols = "E,cyan", .has_threshold = true, .threshold = 255};
    MazeError error;
    Maze *maze = NULL;
    assert_int_equal(maze_syntax_check(&syntax, &error), MAZE_OK);
    assert_int_equal(maze_load_text("S.E", 3, &syntax, &maze, &error), MAZE_BAD_INPUT);
    assert_contains(error.message, "--start 'red' names a marker color, but this maze is text");

    const char *words = "red,white,E,cyan";
    syntax.open_values = "white";
    assert_int_equal(maze_load_text(words, strlen(words), &syntax, &maze, &error), MAZE_OK);
    maze_free(maze);

    syntax.threshold = 256;
    assert_int_equal(maze_syntax_check(&syntax, &error), MAZE_BAD_OPTION);
    assert_contains(error.message, "--threshold is 256, expected 0 to 255");
}

TEST(source_is_digits_only_for_numeric_walls_or_cells)
{
    static const struct {
        const char *text, *open_values;
        MazeSource expected;
    } cases[] = {
        {"10\nSE", NULL, MAZE_SOURCE_DIGITS},
        {"00\nSE", NULL, MAZE_SOURCE_DIGITS},
        {"23", NULL, MAZE_SOURCE_DIGITS},
        {"[[1.0, 0.0]]", NULL, MAZE_SOURCE_DIGITS},
        {"17,0,-1", "0", MAZE_SOURCE_DIGITS},
        {"#0\n00", NULL, MAZE_SOURCE_SYMBOLS},
        {"..\nSE", NULL, MAZE_SOURCE_SYMBOLS},
        {"SE", NULL, MAZE_SOURCE_SYMBOLS},
        {"+-+\n| |\n+-+", NULL, MAZE_SOURCE_SYMBOLS},
        {"true,false\ntrue,true", "false", MAZE_SOURCE_SYMBOLS},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const MazeSyntax syntax = {.open_values = cases[i].open_values};
        Maze *maze = NULL;
        MazeError error;
        assert_int_equal(
            maze_load_text(cases[i].text, strlen(cases[i].text), &syntax, &maze, &error), MAZE_OK);
        assert_int_equal(maze_get_source(maze), cases[i].expected);
        maze_free(maze);
    }
}

TEST(open_option_accepts_integer_ranges)
{
    assert_cli_output("--open 0-16,40,-3--2 -f maze", "17,0,16,9.0,40\n-1,-2,-3,-4,1x\n", 0,
                      "1 0 0 0 0\n1 0 0 1 1\n");
    assert_cli_output("--open 0-10 -f maze", "010\n0#0\n", 0, "0 0 0\n0 1 0\n");
    assert_cli_error("--open 16-0", "0\n",
                     "--open has the descending range '16-0'; write it as 0-16");
}

TEST(open_values_reject_malformed_range)
{
    assert_cli_error("--open -1,0..16", CSV, "--open has the malformed range '0..16'");
    assert_cli_error("--open 0-", CSV, "malformed range '0-'");
    assert_cli_error("--open 0-8-16", CSV, "malformed range '0-8-16'");
    assert_cli_output("--open 0,1-a,0.5 -f maze", CSV, 0, GRID);
}

TEST(symbol_of_several_characters_suggests_commas_or_open)
{
    assert_cli_error("--must-reach $k", CSV, "separate the symbols of --must-reach with commas");
    assert_cli_error("--must-reach 10", CSV, "a longer value needs --open");
}
