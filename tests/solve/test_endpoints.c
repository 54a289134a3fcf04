/* Endpoint resolution: options, then marks, then the defaults. */
#include "harness.h"

static void assert_shortest_route(const char *arguments, const char *maze, const char *route)
{
    char all_arguments[128];
    char summary[128];
    snprintf(all_arguments, sizeof all_arguments, "-f summary %s", arguments);
    snprintf(summary, sizeof summary, "shortest route: %s\n", route);
    assert_cli_output(all_arguments, maze, 0, summary);
}

TEST(defaults_are_first_gap_and_bottom_row)
{
    assert_shortest_route("", "1111\n1000\n0011\n1011\n", "4 moves from (1,3) to (3,1)");
    assert_shortest_route("", "0\n0\n0\n", "2 moves from (0,0) to (2,0)");
}

TEST(default_exits_are_other_gaps_if_bottom_is_closed)
{
    assert_shortest_route("", "1001\n1001\n1000\n1111\n", "4 moves from (0,1) to (2,3)");
    assert_shortest_route("--start -1,1", "1101\n1001\n1011\n", "3 moves from (2,1) to (0,2)");
}

TEST(gap_continues_around_corner)
{
    assert_cli_output("-f summary", "0011\n0001\n1111\n", 1,
                      "no route from (0,0): the maze has no exit\n");
    assert_cli_output("-f length --exit edge", "000\n000\n000\n", 1, "none\n");
    assert_shortest_route("--start 1,1 --exit edge --order ULDR", "000\n000\n000\n",
                          "1 move from (1,1) to (0,1)");
}

TEST(single_row_maze_has_gaps)
{
    assert_cli_output("-f summary", "0000\n", 1, "no route from (0,0): the maze has no exit\n");
    assert_cli_output("-f summary", "00100\n", 1, "no route from (0,0) to (0,3) or 1 other exit\n");
    assert_cli_output("-f length", "0\n", 1, "none\n");
}

TEST(closed_frame_defaults_to_inner_corners)
{
    assert_shortest_route("", "11111\n10001\n11101\n11111\n", "3 moves from (1,1) to (2,3)");
    assert_cli_error("", "11111\n10001\n10011\n11111\n", "--start");
    assert_cli_error("--exit 2,3", "11111\n10001\n11101\n11111\n", "--start");
    assert_cli_output("-f length --start 1,1", "11111\n10001\n11101\n11111\n", 1, "none\n");
}

TEST(exit_accepts_each_side)
{
    const char *cross = "11011\n11011\n00000\n11011\n";
    assert_shortest_route("--start 2,2 --exit top", cross, "2 moves from (2,2) to (0,2)");
    assert_shortest_route("--start 2,2 --exit bottom", cross, "1 move from (2,2) to (3,2)");
    assert_shortest_route("--start 2,2 --exit left", cross, "2 moves from (2,2) to (2,0)");
    assert_shortest_route("--start 2,3 --exit right --exit top", cross,
                          "1 move from (2,3) to (2,4)");
}

TEST(explicit_exit_side_has_no_fallback)
{
    assert_cli_output("-f length --exit bottom", "101\n000\n111\n", 1, "none\n");
}

TEST(default_start_skips_explicit_exits)
{
    assert_shortest_route("--exit 0,0", "001\n101\n", "1 move from (0,1) to (0,0)");
    assert_shortest_route("", "E01\n101\n", "1 move from (0,1) to (0,0)");
}

TEST(coordinates_are_row_then_column)
{
    assert_shortest_route("--start 0,4 --exit (1,0)", "00000\n01111\n",
                          "5 moves from (0,4) to (1,0)");
    assert_cli_error("--start 4,0", "00000\n01111\n", "(4,0) is outside");
    assert_cli_error("--exit 0,-6", "00000\n01111\n", "(0,-6) is outside");
}

TEST(endpoint_on_wall_is_error)
{
    assert_cli_error("--start 0,1", "01\n00\n", "start (0,1) is a wall");
    assert_cli_error("--corners", "00\n01\n", "exit (1,1) is a wall");
}

TEST(default_mark_pairs_are_case_insensitive)
{
    static const char *const mazes[] = {"0E0S\n", "0g0s\n", "0F0S\n", "0B0A\n", "0b0a\n", "0302\n"};
    for (size_t i = 0; i < COUNT_OF(mazes); i++) {
        assert_cli_output("-f moves", mazes[i], 0, "LL\n");
    }
}

TEST(options_override_marks)
{
    assert_cli_output("-f moves --start 0,1", "S0S0E\n", 0, "RRR\n");
    assert_cli_output("-f moves --exit 0,3", "SE000\n", 0, "RRR\n");
    assert_cli_output("-f moves --start R --exit D", "SRE0D\n", 0, "RRR\n");
    assert_cli_output("-f moves --start E --exit S", "S0E\n", 0, "LL\n");
    assert_cli_output("-f moves --exit D --exit D --exit 0,0", "00S0D0\n1111D1\n", 0, "LL\n");
    assert_cli_output("-f length --start X --exit X", "0X0\n", 0, "0\n");
}

TEST(exit_symbol_combines_with_cell_or_side)
{
    const char *maze = "S0Q\n"
                       "110\n"
                       "000\n";
    assert_shortest_route("--exit Q --exit 2,2", maze, "2 moves from (0,0) to (0,2)");
    assert_shortest_route("--exit bottom --exit Q", maze, "2 moves from (0,0) to (0,2)");
    assert_shortest_route("--exit Q --exit 0,1", maze, "1 move from (0,0) to (0,1)");
}

TEST(duplicate_or_unpaired_marks_are_errors)
{
    assert_cli_error("", "S00\n0SE\n", "a second start is marked at (1,1)");
    assert_cli_error("", "S00\n00B\n", "stdin:2:3: unknown symbol 'B'");
    assert_cli_error("", "000\n300\n", "stdin:2:1: unknown symbol '3'");
    assert_cli_error("--exit Z", "S0E\n", "no cell is marked 'Z'");
}

TEST(unpaired_mark_is_open_under_explicit_walls)
{
    assert_cli_output("-f moves --wall 9", "S30E\n", 0, "RRR\n");
}

TEST(start_accepts_side)
{
    const char *cross = "11011\n11011\n00000\n11011\n";
    assert_shortest_route("--start left --exit right", cross, "4 moves from (2,0) to (2,4)");
    assert_shortest_route("--start bottom --exit top", cross, "3 moves from (3,2) to (0,2)");
    assert_shortest_route("--start edge", "111\n001\n101\n", "2 moves from (1,0) to (2,1)");
    assert_cli_error("--start left", "101\n101\n", "the side given to --start has no gap");
}

TEST(metadata_specifies_endpoints)
{
    static const char *const files[] = {
        "start = (0, 2)\nGoal: 2,0\n000\n110\n000\n",
        "000\n110\n000\nEntry (0,2), finish [2, 0] # done\n",
        "source = {'col': 2, 'row': 0}\nm = [[0,0,0],[1,1,0],[0,0,0]]\ntarget = (x=0, y=2)\n",
        "start: 0,2\n00S\n110\nE00\n",
        "exit: -1,0\n00S\n110\n000\n",
        "exit = 2.0, 0.0\n00S\n110\nGE0\n"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        assert_shortest_route("", files[i], "4 moves from (0,2) to (2,0)");
    }
    assert_shortest_route("--exit 1,2", files[0], "1 move from (0,2) to (1,2)");
    assert_shortest_route("--start R", "start = 0,0\n0RE\n", "1 move from (0,1) to (0,2)");
    assert_cli_output("-f maze", "exit: 0,0\n00\n0S\n", 0, "E 0\n0 S\n");
    assert_cli_error("", "start = 0,1\nS0E\n",
                     "stdin:1: the start is named as (0,1), but marked elsewhere");
    assert_cli_error("", "end = 0,1\ngoal = 0,2\n000\n",
                     "stdin:2: the exit is named a second time");
    assert_cli_error(
        "", "start = 1,1\nend = 1,3\n000\n",
        "stdin:1: start (1,1) is outside the maze, which runs from (0,0) to (0,2); try "
        "--coords rc1");
    assert_cli_error("--coords rc1", "start = 0,1\n000\n", "counted from 1; try --coords rc0");
    assert_shortest_route("--corners", "start = 9,9\n000\n", "2 moves from (0,0) to (0,2)");
}

TEST(metadata_start_on_exit_mark_is_error)
{
    assert_cli_error("", "start = 0,2\nS0E\n", "the start is named as (0,2), but marked elsewhere");
}

TEST(repeated_endpoint_must_be_same_cell)
{
    assert_shortest_route("", "start = 0,1\nentry = 0,1\n00E\n", "1 move from (0,1) to (0,2)");
    assert_shortest_route("--coords rc0", "start = 0,0\n0 0 1 2\n000\n000\n",
                          "3 moves from (0,0) to (1,2)");
    assert_cli_error("--coords rc0", "start = 0,1\n0 0 1 2\n000\n000\n",
                     "stdin:2: the start is named a second time");
}

TEST(coordinate_keys_select_row_or_column)
{
    static const char *const cells[] = {"{j: 2, i: 0}", "{i: 0, j: 2}", "{x: 2, y: 0}",
                                        "{y: 0, x: 2}", "{c: 2, r: 0}", "{column: 2, row: 0}"};
    for (size_t i = 0; i < COUNT_OF(cells); i++) {
        char file[128];
        snprintf(file, sizeof file, "start = %s\n000\n110\nE00\n", cells[i]);
        assert_shortest_route("", file, "4 moves from (0,2) to (2,0)");
    }
}

TEST(unparsed_endpoint_is_deferred_error)
{
    static const char *const lines[] = {"startPos = (0, 1)", "start_row = 0",
                                        "exits = [(0, 1)]",  "We start at 0,1",
                                        "Starting at (0,1)", "ending = (0, 1)"};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        char file[128];
        snprintf(file, sizeof file, "%s\n0000000\n0000000\n", lines[i]);
        assert_cli_error("", file, "but cannot be read as one");
        assert_cli_output("--corners -f length", file, 0, "7\n");
    }
    assert_cli_output("-f length", "// start at (0,1)\nstart_time = 5\n000\n000\n", 0, "1\n");
}

TEST(coords_apply_to_options_metadata_and_output)
{
    const char *maze = "0000\n1110\n";
    assert_shortest_route("--coords rc1 --start 1,2 --exit -1,4", maze,
                          "3 moves from (1,2) to (2,4)");
    assert_shortest_route("--coords xy0 --start 1,0 --exit 3,1", maze,
                          "3 moves from (1,0) to (3,1)");
    assert_shortest_route("--coords xy1 --corners", maze, "4 moves from (1,1) to (4,2)");
    assert_cli_output("--coords xy1 -f cells", "SE\n", 0, "1,1\n2,1\n");
    assert_cli_error("--coords rc1 --start 0,1", maze, "counts from 1");
    assert_shortest_route("--coords xy1", "start = {row: 1, col: 2}\n0000\n1110\n",
                          "3 moves from (2,1) to (4,2)");
}

TEST(bare_coordinates_require_coords_option)
{
    static const char *const files[] = {
        "2 5\n2 1 5 2\n00000\n11110\n", "2 1\n5 2\n0 0 0 0 0\n1 1 1 1 0\n",
        "5 2\n0,0,0,0,0\n1,1,1,1,0\n(2, 1)\n(5, 2)\n", "2 1\n#    \n#### \n5 2\n"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        assert_cli_error("", files[i], "try --coords xy1\n");
        assert_shortest_route("--coords xy1", files[i], "4 moves from (2,1) to (5,2)");
    }
    assert_shortest_route("--coords rc0", "0 0 3 3\n0 0 0 0\n1 1 1 0\n1 1 1 0\n1 1 1 0\n",
                          "6 moves from (0,0) to (3,3)");
    assert_cli_error("--coords rc0", "9 9\n0 0 0 2\n000\n", "the size given here is 9 x 9");
    assert_cli_error("", "9 9\n9 9\n9 9\n9 9\n000\n",
                     "stdin:4: these numbers are not a row, and too many");
}

TEST(corners_hint_is_printed_once_on_terminal)
{
    assert_string_equal(
        run_cli_on_console(TERMINAL, "--batch -f length -", "00\n00\n\n00\n00\n").err,
        "mazesolve: stdin#1: hint: to go from the top left to the bottom right, use --corners\n");
    assert_string_equal(run_cli_on_console(TERMINAL, "-", "00\n01\n").err, "");
    assert_string_equal(run_cli_on_console(TERMINAL, "-", "S0\n00\n").err, "");
    assert_string_equal(run_cli("", "00\n00\n").err, "");
}

TEST(swapped_coordinates_get_coords_hint)
{
    const char *maze = "0000\n0000\n";
    assert_cli_error("--exit 3,1", maze, "to (1,3); if it is written as x,y, see --coords xy0");
    assert_cli_error("--exit 2,4 --coords xy1", maze,
                     "if it is written as row,col, see --coords rc1");
    assert_cli_error("", "exit = (3,1)\n0000\n0000\n", "try --coords xy0");
    assert_cli_error("--exit 4,1", maze, "runs from (0,0) to (1,3)\n");
}

TEST(order_in_words_gets_letter_hint)
{
    assert_cli_error("--order right,down,left,up", "SE\n", "as letters, such as --order RDLU");
}
