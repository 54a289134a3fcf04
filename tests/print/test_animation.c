/* The --animate option. */
#include <stdlib.h>
#include <string.h>

#include "harness.h"

/* A terminal emulator, which holds the last frame before the animation is erased. */
typedef struct {
    char lines[8][41];
    long row, col;
} Screen;

static const char *apply_escape_sequence(Screen *screen, const char *sequence)
{
    const char *end = sequence + strspn(sequence, "0123456789;");
    const long number = end == sequence ? 1 : strtol(sequence, NULL, 10);
    screen->row += *end == 'B' ? number : *end == 'A' ? -number : 0;
    screen->col = *end == 'G' ? number - 1 : screen->col;
    if (*end == 'K') {
        screen->lines[screen->row][screen->col] = '\0';
    }
    assert_non_null(strchr("ABGKm", *end));
    return end;
}

static void assert_last_frame(const char *out, const char *frame, const char *expected_suffix)
{
    Screen screen = {0};
    const char *erasure = strstr(out, "\033[J");
    assert_non_null(erasure);
    for (; out < erasure; out++) {
        assert_true(screen.row >= 0 && screen.row < 8 && screen.col < 40);
        if (*out == '\033') {
            out = apply_escape_sequence(&screen, out + 2);
        } else if (*out == '\n' || *out == '\r') {
            screen.row += *out == '\n';
            screen.col = 0;
        } else {
            screen.lines[screen.row][screen.col++] = *out;
        }
    }
    String shown = {0};
    for (size_t row = 0; screen.lines[row][0] != '\0'; row++) {
        string_append(&shown, "%s\n", screen.lines[row]);
    }
    assert_string_equal(shown.text, frame);
    assert_int_equal(screen.row, 0);
    assert_string_equal(erasure + 3, expected_suffix);
    string_free(&shown);
}

TEST(animation_plays_each_solver_then_prints_result)
{
    const char *ring = "S00\n010\n000\n11E\n";
    CliResult result = run_cli_on_console(TERMINAL, "--animate=5 -f length -", ring);
    assert_last_frame(result.out, " 0 1 2\n 1## 3\n 2 3 4\n#### 5\ncount (1,2) 3, overwrites 5\n",
                      "5\n");
    assert_int_equal(result.slept_ms, 12 * 5);

    result = run_cli_on_console(
        TERMINAL, "--animate -s stack --order RDLU --color never -f length -", "S00\n101\n1E1\n");
    assert_last_frame(result.out, " S * .\n## *##\n## E##\npush (2,1), depth 4\n", "3\n");
    assert_int_equal(result.slept_ms, 6 * 80);
    assert_null(strstr(result.out, "[38"));

    result = run_cli_on_console(TERMINAL, "--animate=0 -f length -", "+--+--+\n|S   E|\n+--+--+\n");
    assert_last_frame(result.out, "+---+---+\n| 0   1 |\n+---+---+\ncount (0,1) 1\n", "1\n");
}

TEST(animation_limits_duration_and_checks_screen_size)
{
    String room = {0};
    for (int row = 0; row < 18; row++) {
        string_append(&room, "%018d\n", 0);
    }
    assert_int_equal(run_cli_on_console(TERMINAL, "--animate --corners -", room.text).slept_ms,
                     10000);
    Console small = TERMINAL;
    small.row_count = 19;
    assert_contains(run_cli_on_console(small, "--animate -", room.text).err,
                    "needs at least 20 lines of 36 characters");
    small = TERMINAL;
    small.column_count = 40;
    assert_contains(run_cli_on_console(small, "--animate --corners -", room.text).err,
                    "of 72 characters");
    small.out_supports_ansi = false;
    assert_contains(run_cli_on_console(small, "--animate -", room.text).err, "can move its cursor");
    assert_null(strchr(run_cli_on_console(small, "-", "SE\n").out, '\033'));
    string_free(&room);
}

static bool report_periodic_pause(void)
{
    static int calls;
    return ++calls % 6 == 4;
}

TEST(animation_redraws_after_suspend)
{
    Console console = TERMINAL;
    console.was_paused = report_periodic_pause;
    const char *out =
        run_cli_on_console(console, "--animate -s stack --order RDLU --color never -f length -",
                           "S00\n101\n1E1\n")
            .out;
    assert_last_frame(strstr(out, " S * .\n"), " S * .\n## *##\n## E##\npush (2,1), depth 4\n",
                      "3\n");
    out = run_cli_on_console(console, "--animate --color never -f length -", "S0000E\n").out;
    assert_last_frame(strstr(out, " 0 1 2 3"), " 0 1 2 3 4 5\ncount (0,5) 5\n", "5\n");
}
