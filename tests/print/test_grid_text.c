/* Drawings and colour. */
#include <string.h>

#include "harness.h"

static String strip_ansi_colors(const char *text)
{
    String plain = {0};
    for (; *text != '\0'; text++) {
        if (*text == '\033') {
            text += 2 + strspn(text + 2, "0123456789;");
            assert_int_equal(*text, 'm');
        } else {
            string_append_bytes(&plain, text, 1);
        }
    }
    return plain;
}

TEST(color_preserves_text)
{
    static const char *const formats[] = {"-s stack", "-f grid", "-f reach", "-f drawing"};
    Random random = {6};
    for (int i = 0; i < 300; i++) {
        char arguments[64];
        TestMaze test_maze = generate_random_maze(&random, 6, 70);
        snprintf(arguments, sizeof arguments, "--color always %s", formats[i % 4]);
        const char *colored = run_cli_with_maze(arguments, &test_maze).out;
        assert_contains(colored, "\033[0m\n");
        String plain = strip_ansi_colors(colored);
        assert_string_equal(plain.text, run_cli_with_maze(formats[i % 4], &test_maze).out);
        string_free(&plain);
        free_test_maze(&test_maze);
    }
}

TEST(color_defaults_to_terminal_only)
{
    assert_contains(run_cli_on_console(TERMINAL, "-", "SE\n").out, "\033[");
    assert_contains(run_cli_on_console(TERMINAL, "--color auto -f maze -", "SE\n").out, "\033[");
    assert_null(strchr(run_cli_on_console(TERMINAL, "--color never -", "SE\n").out, '\033'));
    assert_null(strchr(run_cli("--color auto", "SE\n").out, '\033'));
}

TEST(drawing_has_one_character_per_cell)
{
    assert_cli_output("-f drawing -s stack --order RDLU", "S000\n1011\n1E10\n", 0,
                      "S*..\n#*##\n#E# \nbacktracking route: 3 moves from (0,0) to (2,1)\n");
    assert_cli_output("-f drawing", "S01E\n", 1, "S.#E\nno route from (0,0) to (0,3)\n");
}

TEST(drawing_shows_start_when_it_equals_exit)
{
    assert_cli_output("-f drawing --start 0,1 --exit 0,1", "000\n", 0,
                      " S \nshortest route: 0 moves from (0,1) to (0,1)\n");
}
