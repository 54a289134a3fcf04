/* Several files, gates, reports and JSON. */
#include <string.h>

#include "harness.h"

#define SOLVED "S0\n1E\n"
#define UNSOLVABLE "S1\n1E\n"
#define TIED "S0\n0E\n"

SUITE_SETUP(write_levels)
{
    write_file("solved", SOLVED);
    write_file("shut", UNSOLVABLE);
    write_file("tied", TIED);
    write_file("bad", "S0\n?E\n");
    return 0;
}

TEST(run_processes_every_file_and_returns_highest_status)
{
    assert_cli_output("-f length solved shut", "", 1, "solved: 2\nshut: none\n");
    assert_cli_output("-f length bad absent solved", "", 2, "solved: 2\n");
    assert_cli_output("-f cells solved shut", "", 1,
                      "==> solved <==\n0,0\n0,1\n1,1\n==> shut <==\nnone\n");
}

TEST(quiet_reports_each_failure_on_stderr)
{
    const CliResult result = run_cli("-q --unique solved shut tied", "");
    assert_int_equal(result.status, 1);
    assert_string_equal(result.out, "");
    assert_string_equal(result.err,
                        "mazesolve: shut: no route from (0,0) to (1,1)\n"
                        "mazesolve: tied: rejected: the shortest route, 2 moves from (0,0) to "
                        "(1,1), is tied with another\n");
    assert_string_equal(run_cli("-q shut", "").err, "");
}

TEST(length_gates_are_inclusive_and_use_shortest_route)
{
    const char *loop = "S00\n010\nE00\n";
    assert_cli_output("-f length --min-moves 2 --max-moves 2", loop, 0, "2\n");
    assert_cli_output("-f length -s stack --order RDLU --max-moves 2", loop, 0, "6\n");
    assert_cli_output(
        "-f summary -s stack --order RDLU --min-moves 3", loop, 1,
        "rejected: the shortest route, 2 moves from (0,0) to (2,0), is shorter than 3\n");
    assert_contains(run_cli("-f length --max-moves 0", loop).err, "is longer than 0");
    assert_string_equal(run_cli("--max-moves 0", loop).err, "");
}

TEST(connected_gate_reports_first_unreachable_cell)
{
    assert_cli_output("-f summary --connected", "S0E1\n1110\n0111\n", 1,
                      "rejected: (1,3) cannot be reached from (0,0)\n");
    assert_cli_output("-f length --connected --diagonal", "S0E1\n1110\n", 0, "2\n");
    assert_cli_output("-f length --connected -s stack", "SE00\n", 0, "1\n");
    assert_contains(run_cli("--connected --min-moves 2", "SE10\n").out, "is shorter than 2");
}

static bool expand_to_levels(const char *pattern, PathCallback *callback, void *context)
{
    return strcmp(pattern, "s*") != 0 || (callback(context, "solved") && callback(context, "shut"));
}

TEST(wildcards_expand_in_files_but_not_in_option_values)
{
    const CliResult result = run_cli_on_console((Console){.expand_wildcards = expand_to_levels},
                                                "-f length --wall 1* s* z?", "");
    assert_string_equal(result.out, "shut: none\nsolved: 2\n");
    assert_contains(result.err, "z?: cannot open");
}

TEST(json_prints_one_record_per_maze)
{
    assert_cli_output(
        "-f json --unique solved shut tied bad", "", 2,
        "{\"file\":\"solved\",\"status\":\"solved\",\"solver\":\"shortest\",\"rows\":2,\"cols\":2,"
        "\"start\":[0,0],\"exit\":[1,1],\"length\":2,\"moves\":\"RD\"}\n"
        "{\"file\":\"shut\",\"status\":\"no-route\",\"solver\":\"shortest\",\"rows\":2,\"cols\":2,"
        "\"start\":[0,0],\"exit\":null,\"length\":null,\"moves\":null}\n"
        "{\"file\":\"tied\",\"status\":\"rejected\",\"solver\":\"shortest\",\"rows\":2,\"cols\":2,"
        "\"start\":[0,0],\"exit\":[1,1],\"length\":2,\"moves\":\"RD\",\"message\":\"rejected: the "
        "shortest route, 2 moves from (0,0) to (1,1), is tied with another\"}\n"
        "{\"file\":\"bad\",\"status\":\"error\",\"message\":\"line 2, column 1: unknown symbol "
        "'?' (1); remove it, or say what it means with --wall, --open, --start or --exit\"}\n");
    assert_contains(run_cli("-f json -s stack", "S0E\n0\n").out,
                    "\"message\":\"line 2: row has 1 cell,");
    assert_contains(run_cli("-f json -s stack --diagonal", TIED).out, "\"moves\":\"R D\"");
}

TEST(file_names_are_escaped_in_json_and_diagnostics)
{
    static const char *const cases[][3] = {
        {"a\"b\\", "a\\\"b\\\\", "a\"b\\"},
        {"\033[2J\n\x7f", "\\u001b[2J\\u000a\\u007f", "\\x1b[2J\\x0a\\x7f"},
        {"\xc2\x9b", "\\u009b", "\\xc2\\x9b"},
        {"\xe2\x80\x8f", "\\u200f", "\\xe2\\x80\\x8f"},
        {"\xc3\xa9\xe8\xbf\xb7\xf0\x9f\x90\x81", "\xc3\xa9\xe8\xbf\xb7\xf0\x9f\x90\x81",
         "\xc3\xa9\xe8\xbf\xb7\xf0\x9f\x90\x81"},
        {"\xe2\x80\xa8", "\\u2028", "\\xe2\\x80\\xa8"},
        {"\xe8z", "\xef\xbf\xbdz", "\\xe8z"},
        {"\xc0\xff", "\xef\xbf\xbd\xef\xbf\xbd", "\\xc0\\xff"},
        {"\xed\xa0\x80", "\xef\xbf\xbd\xef\xbf\xbd\xef\xbf\xbd", "\\xed\\xa0\\x80"},
        {"\xe0\x80\x80", "\xef\xbf\xbd\xef\xbf\xbd\xef\xbf\xbd", "\\xe0\\x80\\x80"},
        {"\xf0\x80\x80\x80", "\xef\xbf\xbd\xef\xbf\xbd\xef\xbf\xbd\xef\xbf\xbd",
         "\\xf0\\x80\\x80\\x80"},
        {"\xf4\x90\x80\x80", "\xef\xbf\xbd\xef\xbf\xbd\xef\xbf\xbd\xef\xbf\xbd",
         "\\xf4\\x90\\x80\\x80"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[128];
        snprintf(text, sizeof text, "-f json %s", cases[i][0]);
        const CliResult result = run_cli(text, "");
        snprintf(text, sizeof text, "{\"file\":\"%s\",", cases[i][1]);
        assert_contains(result.out, text);
        snprintf(text, sizeof text, "mazesolve: %s: cannot open", cases[i][2]);
        assert_contains(result.err, text);
    }
}

TEST(failures_prints_only_failing_mazes_and_totals)
{
    CliResult result = run_cli("--failures --unique -f summary solved shut tied solved", "");
    assert_int_equal(result.status, 1);
    assert_string_equal(
        result.out,
        "shut: no route from (0,0) to (1,1)\n"
        "tied: rejected: the shortest route, 2 moves from (0,0) to (1,1), is tied with another\n");
    assert_string_equal(result.err, "2 passed, 2 failed\n");

    result = run_cli("--failures --batch", SOLVED "\n" TIED);
    assert_int_equal(result.status, 0);
    assert_string_equal(result.out, "");
    assert_string_equal(result.err, "2 passed, 0 failed\n");

    result = run_cli_on_console(TERMINAL, "--failures --animate solved", "");
    assert_string_equal(result.out, "");
    assert_string_equal(run_cli("--failures --limit 2", SOLVED).err,
                        "mazesolve: --limit needs -f routes\n");
}

TEST(failures_counts_errors_as_failed)
{
    const CliResult result = run_cli("--failures -f json solved bad absent", "");
    assert_int_equal(result.status, 2);
    assert_null(strstr(result.out, "\"solved\""));
    assert_contains(result.out, "{\"file\":\"absent\",\"status\":\"error\"");
    assert_contains(result.err, "\n1 passed, 2 failed\n");
    assert_contains(run_cli("--failures -f maze solved bad", "").err, "\n1 passed, 1 failed\n");
}

TEST(failures_counts_answers_when_grading)
{
    write_file("optimal", "RD\n");
    write_file("longer", "Path: RLRD\n");
    CliResult result = run_cli("--failures --optimal --grade solved optimal longer optimal", "");
    assert_string_equal(result.out, "longer: valid: 4 moves, the shortest takes 2\n");
    assert_string_equal(result.err, "2 passed, 1 failed\n");
    assert_contains(run_cli("--failures --grade bad optimal", "").err, "\n0 passed, 1 failed\n");

    result = run_cli("--failures --check - solved tied", "RD\nDR\nRD\n");
    assert_int_equal(result.status, 2);
    assert_contains(result.err, "\n2 passed, 1 failed\n");
}

#define COINS "#######\n#S.$#$#\n#.#.###\n#k..E.#\n#######\n"

TEST(must_reach_rejects_only_unreachable_symbols)
{
    assert_cli_output("--must-reach $,k -f why", COINS, 1,
                      "#######\n#S  #!#\n#*# ###\n#***E #\n#######\n"
                      "1 required cell cannot be reached, first (1,5)\n"
                      "rejected: 1 required cell cannot be reached from (1,1), first (1,5)\n");
    assert_cli_output("--must-reach $ -f length", "#SE$#.#\n", 0, "1\n");
    assert_cli_output("--must-reach $ -f length", "#SE.#.#\n", 0, "1\n");
    assert_cli_output("--must-reach $ -f maze", "#SE$#\n", 0, "1 S E 0 1\n");
    assert_cli_output("--must-reach $ --must-reach k -f length", COINS, 1, "5\n");
    assert_cli_error("--must-reach=", SOLVED, "expected symbols");
}

TEST(must_reach_supports_rooms_diagonals_batches_and_json)
{
    assert_cli_output("--must-reach $ -f length", "+-+-+-+\n|S E|$|\n+-+-+-+\n", 1, "1\n");
    assert_cli_output("--must-reach $ -f length", "SE#\n##$\n", 1, "1\n");
    assert_cli_output("--must-reach $ -f length --diagonal", "SE#\n##$\n", 0, "1\n");
    const CliResult result =
        run_cli("--must-reach $ --batch --failures -f json", "[\"SE$.\"]\n[\"SE#$\"]\n");
    assert_contains(result.out, "{\"file\":\"stdin#2\",\"status\":\"rejected\"");
    assert_contains(result.err, "1 passed, 1 failed\n");
}

TEST(terminal_default_is_drawing_unless_walls_were_digits)
{
    assert_contains(run_cli_on_console(TERMINAL, "--color never -", "#####\n#S E#\n#####\n").out,
                    "#S*E#");
    assert_contains(run_cli_on_console(TERMINAL, "--color never -", "101\n101\n").out, "1 2 1");
    assert_contains(run_cli_on_console(TERMINAL, "--color never -f grid -", "#SE#\n").out,
                    "1 2 2 1");
    assert_contains(run_cli("", "#SE#\n").out, "1 2 2 1");
}

TEST(terminal_default_is_summary_for_wide_image)
{
    const char *image = "P1 5 3 10111 10001 11101";
    Console console = TERMINAL;
    console.column_count = 5;
    assert_contains(run_cli_on_console(console, "--color never -", image).out, "#***#");
    console.column_count = 4;
    const CliResult result = run_cli_on_console(console, "-", image);
    assert_string_equal(result.out, "shortest route: 4 moves from (0,1) to (2,3)\n");
    assert_contains(result.err, "-f png");
    assert_string_equal(run_cli_on_console(console, "-q -", image).err, "");
}

TEST(inversion_hint_is_printed_once_in_a_pipe)
{
#define INVERTED "10000\n11100\n00100\n00111\n00001\n"
    assert_string_equal(run_cli("-f length", INVERTED).err,
                        "mazesolve: hint: if 1 means open in this file, try --wall 0 --corners\n");
    assert_string_equal(
        run_cli("-f length --batch", INVERTED "\n" INVERTED).err,
        "mazesolve: stdin#1: hint: if 1 means open in this file, try --wall 0 --corners\n");
    assert_cli_output("-f length --wall 0 --corners", INVERTED, 0, "8\n");
}
