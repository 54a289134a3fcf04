/* Tests thin-wall drawings, in which a cell is a room. */
#include <string.h>

#include "harness.h"

#define ROOMS                                                                                      \
    "+--+--+--+\n"                                                                                 \
    "   |     |\n"                                                                                 \
    "+  +  +  +\n"                                                                                 \
    "|     |   \n"                                                                                 \
    "+--+--+--+\n"
#define SUMMARY "shortest route: 5 moves from (0,0) to (1,2)\n"

TEST(thin_wall_output_uses_room_coordinates)
{
    assert_cli_output(
        "", ROOMS, 0,
        "+---+---+---+\n  S | *   * |\n+   +   +   +\n| *   * | E  \n+---+---+---+\n" SUMMARY);
    assert_cli_output("-f moves", ROOMS, 0, "DRURD\n");
    assert_cli_output("-f routes -s stack", ROOMS, 0, "DRURD\n");
    assert_cli_output("-f count --unique --min-moves 5 --max-moves 5", ROOMS, 0, "1\n");
    assert_cli_output("-f cells --coords rc1 --start 1,2 --exit -1,-1", ROOMS, 0,
                      "1,2\n1,3\n2,3\n");
    assert_cli_output(
        "-f trace", ROOMS, 0,
        "count 0,0 0\ncount 1,0 1\ncount 1,1 2\ncount 0,1 3\ncount 0,2 4\ncount 1,2 5\n" SUMMARY);
    assert_contains(run_cli("-f json", ROOMS).out,
                    "\"rows\":2,\"cols\":3,\"start\":[0,0],\"exit\":[1,2]");
    assert_contains(run_cli("-f reach --exit none", ROOMS).out, "reached 6 cells from (0,0)");
    assert_contains(run_cli("--color always", ROOMS).out, " S \033[");
    assert_cli_error("--diagonal", ROOMS, "no diagonal moves");
}

TEST(thin_wall_grid_output_shows_walls_as_cells)
{
    const char *two = "+-+-+\n|S E|\n+-+-+\n";
    assert_cli_output("-f maze", two, 0, "1 1 1 1 1\n1 S 0 E 1\n1 1 1 1 1\n");
    assert_contains(run_cli("-f grid", two).out, "1 2 2 2 1\n");
    assert_contains(run_cli("-f steps", two).out, "# 0 . 1 #\n");
    assert_cli_output("-f length --wall +-|", two, 0, "2\n");
}

TEST(thin_wall_endpoints_are_rooms_at_gaps_or_marks)
{
    static const char *const mazes[] = {"+  +--+\n|     |\n+--+  +\n",
                                        "+--+--+\n|     |\n+--+--+\n",
                                        "+--+--+\n\n+--+--+\n",
                                        "o---o---o\n|  S E  |\no---o---o\n",
                                        "+ S+--+\n|     E\n+--+--+\n",
                                        "+  +  +\n|S    |\n+--+--+\n",
                                        "1 2\n+-----+\n|     |\n+--+--+\nend = 0,1\nstart = 0,0\n"};
    for (size_t i = 0; i < COUNT_OF(mazes); i++) {
        assert_cli_output("-f summary", mazes[i], 0,
                          "shortest route: 1 move from (0,0) to (0,1)\n");
    }
    assert_cli_output("-f summary --connected", "+-+-+ +\n|S E| |\n+-+-+-+\n", 1,
                      "rejected: (0,2) cannot be reached from (0,0)\n");
    assert_cli_output("-f summary --connected", "+-+-+-+\n|S E| |\n+-+-+-+\n", 1,
                      "rejected: (0,2) cannot be reached from (0,0)\n");
}

TEST(thin_wall_errors_have_line_and_cause)
{
    static const char *const cases[][2] = {
        {"+--+-+\n|    |\n+--+-+\n", "stdin:1: the corners of this wall drawing are not evenly"},
        {"+--+--+\n|     |\n+- +--+\n", "stdin:3: a wall is incomplete"},
        {"+--+--+\n|   | |\n+--+--+\n", "stdin:2: a wall is incomplete, or not aligned"},
        {"+--+--+\n|     | |\n+--+--+\n", "stdin:2: line extends beyond"},
        {" +--+--+\n|      |\n +--+--+\n", "stdin:2: line extends beyond"},
        {"+--+--+\n|SE   |\n+--+--+\n", "stdin:2: a room has two marks"},
        {"+--+--+\n|  S  |\n+--+--+\n", "stdin:2: a mark is between two rooms"},
        {"+--+\n|  |\n+ S+\n|  |\n+--+\n", "stdin:3: a mark is between two rooms"},
        {"+--+--+\n|     |\n+--E--+\n", "stdin:3: a corner is not aligned"},
        {"+--+--+\n|     |\n|     |\n+--+--+\n", "stdin:3: a line of corners is missing"},
        {"+--+--+\n|     |\n", "stdin:2: the wall drawing has no bottom line"},
        {"+--+--+\n|? ?  |\n+--+--+\n", "stdin:2:"},
        {"+--+--+\n|?  ? |\n+--+--+\n", "unknown symbol '?' (2); remove it"},
        {ROOMS "\n" ROOMS, "try --batch"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_cli_error("", cases[i][0], cases[i][1]);
    }
}

TEST(thin_wall_answer_uses_room_coordinates)
{
    static const char *const formats[] = {"-f moves", "-f cells", "-f drawing",
                                          "-f grid",  "-f steps", "-f json"};
    write_file("rooms", ROOMS);
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        write_file("answer", run_cli(formats[i], ROOMS).out);
        assert_cli_output("--check answer rooms", "", 0, "optimal: 5 moves\n");
    }
    assert_cli_output("--check - rooms", "R", 1, "invalid: move 1 (R) from (0,0) hits a wall\n");
    assert_cli_output("--check - rooms", "L", 1,
                      "invalid: move 1 (L) from (0,0) leaves the grid\n");
    write_file("loop", "+-+-+-+\n|S E  |\n+ + +-+\n|     |\n+-+-+-+\n");
    assert_cli_output("--check - loop", "+-+-+-+\n|S E  |\n+ + +-+\n|* *  |\n+-+-+-+\n", 0,
                      "valid: 3 moves, the shortest takes 1\n");
    assert_cli_output(
        "--check - loop", "+-+-+-+\n|S E  |\n+ + +-+\n|* * *|\n+-+-+-+\n", 1,
        "unclear: the marks are a flood fill of the reachable cells, and not a route; "
        "compare them with the output of -f reach\n");
    write_file("spur", "+-+-+-+-+\n|S E    |\n+ + +-+-+\n|       |\n+-+-+-+-+\n");
    assert_cli_output("--check - spur", "+-+-+-+-+\n|S E    |\n+ + +-+-+\n|* * *  |\n+-+-+-+-+\n",
                      1, "invalid: the mark at (1,2) is a dead end\n");
}

TEST(thin_wall_accepts_wide_rooms)
{
    char wall[81] = {0};
    memset(wall, '-', sizeof wall - 1);
    String drawing = {0};
    string_append(&drawing, "+%s+%s+\n|%-80s %80s|\n", wall, wall, "S", "");
    string_append(&drawing, "+%s+%80s+\n|%80s %80s|\n", wall, "", "E", "");
    string_append(&drawing, "+%s+%s+\n", wall, wall);
    assert_cli_output("-f moves", drawing.text, 0, "RDL\n");
    string_free(&drawing);
}
