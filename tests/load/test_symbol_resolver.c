/* Tests the errors for unknown symbols, and that the suggested options load the file. */
#include <string.h>

#include "fixtures.h"
#include "formats.h"

/* Distinct symbols for the wall, the open cell, the start and the exit. */
typedef struct {
    const char *symbols[4];
} Alphabet;

static Alphabet generate_alphabet(Random *random, bool has_values)
{
    static const char *const characters[] = {"W", "c", "_", "=", "~", "o", "+",
                                             "x", "H", "7", "9", "S", "E", "P",
                                             "K", "$", "0", "1", "#", ".", "\xc2\xa7"};
    static const char *const values[] = {"17", "41", "-1", "0", "1", "105", "107", "5", "255"};
    Alphabet alphabet;
    for (size_t i = 0; i < COUNT_OF(alphabet.symbols); i++) {
        for (bool is_taken = true; is_taken;) {
            const char *symbol = has_values
                                     ? values[get_random_below(random, COUNT_OF(values))]
                                     : characters[get_random_below(random, COUNT_OF(characters))];
            /* S is only ever the start, and E the exit. */
            is_taken = (*symbol == 'S' && i != 2) || (*symbol == 'E' && i != 3) ||
                       (i >= 2 && strstr("0 1 # .", symbol) != NULL);
            /* Two swapped default symbols are undetectable. */
            is_taken |= i == 1 && strstr("0 .", alphabet.symbols[0]) != NULL &&
                        strstr("1 #", symbol) != NULL;
            for (size_t other = 0; other < i; other++) {
                is_taken |= alphabet.symbols[other] == symbol;
            }
            alphabet.symbols[i] = symbol;
        }
    }
    return alphabet;
}

/* Writes the maze in its own symbols, and as -f maze should show it. */
static void write_maze_and_expected_output(Random *random, String *text, String *expected)
{
    const bool has_values = is_random_percent(random, 30);
    const bool has_frame = is_random_percent(random, 70);
    const char *separator = has_values ? "," : is_random_percent(random, 30) ? " " : "";
    const Alphabet alphabet = generate_alphabet(random, has_values);
    const int row_count = 6 + get_random_below(random, 6);
    const int column_count = 6 + get_random_below(random, 6);
    const bool is_start_below_exit = is_random_percent(random, 50);
    const int endpoint_cells[] = {column_count + 1 + get_random_below(random, column_count - 2),
                                  (row_count - 2) * column_count + 1 +
                                      get_random_below(random, column_count - 2)};
    for (int cell = 0; cell < row_count * column_count; cell++) {
        const bool is_last = cell % column_count == column_count - 1;
        const bool is_outer = cell < column_count || cell >= (row_count - 1) * column_count ||
                              cell % column_count == 0 || is_last;
        const bool is_wall = (has_frame && is_outer) || is_random_percent(random, 30);
        const int kind = cell == endpoint_cells[is_start_below_exit]    ? 2
                         : cell == endpoint_cells[!is_start_below_exit] ? 3
                                                                        : !is_wall;
        string_append(text, "%s%s", alphabet.symbols[kind], is_last ? "\n" : separator);
        string_append(expected, "%c%c", "10SE"[kind], is_last ? '\n' : ' ');
    }
}

/* Runs -f maze with the options that the message ends in. */
static CliResult run_with_suggested_options(const char *hint, const char *text)
{
    String arguments = {0};
    string_append(&arguments, "-f maze");
    for (hint += strlen("try"); *hint != '\n'; hint++) {
        string_append(&arguments, "%.*s", *hint != '\'', hint);
    }
    const CliResult result = run_cli(arguments.text, text);
    string_free(&arguments);
    return result;
}

TEST(hint_has_one_guess_that_loads_the_file)
{
    Random random = {21};
    int followed_count = 0;
    int right = 0;
    for (int i = 0; i < 4000; i++) {
        String text = {0};
        String expected = {0};
        write_maze_and_expected_output(&random, &text, &expected);
        const char *message = run_cli("-f maze", text.text).err;
        const char *hint = strstr(message, "try --");
        if (hint != NULL) {
            assert_contains(message, "; as a guess, try --");
            assert_ptr_equal(strstr(message, "--"), hint + strlen("try "));
            const CliResult result = run_with_suggested_options(hint, text.text);
            if (result.status != 0) {
                fail_msg("%s\nwith the hint gave\n%s", text.text, result.err);
            }
            followed_count++;
            right += expected.text != NULL && strcmp(result.out, expected.text) == 0;
        }
        string_free(&text);
        string_free(&expected);
    }
    /* The order of two unlisted marks is undecidable, so at most half of the guesses match. */
    assert_true(followed_count > 3500);
    assert_true(right > followed_count / 3);
}

TEST(hint_ranks_default_walls_above_asterisk_and_dash)
{
    assert_cli_error("", "*****\n*X*X*\n**X**\n*****\n", "as a guess, try --wall X\n");
    assert_cli_error("", "------\n-##-#-\n--#---\n------\n", "as a guess, try --wall '#'\n");
    assert_cli_error("", "WWWWW\nW##WW\nWW##W\nWWWWW\n", "as a guess, try --wall W\n");
}

TEST(hint_names_the_cause_if_no_option_helps)
{
    static const char *const cases[][2] = {
        {"   0  1  ...  9\n0  1  0  ...  1\n1  1  0  ...  1\n", "cells that were left out"},
        {"m =\n\n Columns 1 through 2:\n\n 1 0\n 1 0\n\n Column 3:\n\n 1\n 1\n",
         "groups of columns"},
        {" _____\n|  _  |\n|___| |\n", "walls of _ and | are not read"},
        {"1,0,1\n1,#REF!,1\n", "'#REF!' is not a cell; it is a spreadsheet's error"},
        {"1W1\nW0W\n1011\n", "unknown symbol 'W' (3); remove it"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_cli_error("", cases[i][0], cases[i][1]);
        assert_null(strstr(run_cli("", cases[i][0]).err, "try -"));
    }
    assert_cli_error("--open 0", "1,0,1\n1,#N/A,1\n", "spreadsheet's error");
}

TEST(hint_marks_a_guess_as_such)
{
    assert_cli_error("", "1,0,1\n1,NaN,1\n1,0,1\n", "fill in the missing value");
    assert_cli_error("", "[[Infinity,0],[0,0]]", "fill in the missing value");
    assert_cli_error("", "00000\n0S 00\n0  E0\n0   0\n00000\n", "try --wall 0");
    assert_cli_error("", "000\n000\n000\n1 1 2 2\n", "guess");
    assert_cli_error("", "##K##\n#...#\n##P##\n", "as a guess, try --start K --exit P");
}

TEST(hint_names_lookalike_characters)
{
    static const char *const cases[][2] = {
        {"0" NO_BREAK "1" NO_BREAK "0\n0" NO_BREAK "0" NO_BREAK "0\n", "no-break or wide spaces"},
        {"0 1 0\n0" NO_BREAK "1 0\n", "no-break or wide spaces"},
        {"+--+\n|" NO_BREAK " |\n+--+\n", "no-break or wide spaces"},
        {"0，1，0\n0，0，0\n", "replace the full-width characters"},
        {"０１０\n０００\n", "replace the full-width characters"},
        {"┌───┐\n│   │\n└───┘\n", "box-drawing lines are not read"},
        {"迷宫，一\n", "'迷宫，一' is not a row; if its letters are cells"},
        {"3 3\n", "stdin:1: found numbers but no maze"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_cli_error("-f maze", cases[i][0], cases[i][1]);
    }
}

TEST(hint_takes_the_earlier_of_two_unknown_letters_as_start)
{
    assert_cli_error("", "e.##\n#..#\n##.x\n", "try --start e --exit x\n");
    assert_cli_error("", "p.##\n#..#\n##.e\n", "try --start p --exit e\n");
}
