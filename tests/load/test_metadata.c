/* Tests the sizes and endpoints that a file states outside its grid. */

#include "fixtures.h"

TEST(metadata_reports_oversized_coordinate_without_truncation)
{
    assert_cli_error("", "start = (4294967296, 0)\n00\n00\n",
                     sizeof(long) > 4 ? "(4294967296,0)" : "(>");
    assert_cli_error("", "start = (99999999999999999999, 0)\n00\n00\n", "(>");
}

TEST(metadata_checks_size_header)
{
    assert_all_load_as_grid("3 4\n" GRID, "3,4,,\n,,,\n" CSV, "4,3\n" CSV, "3\n4\n" PACKED,
                            "3x4\n" PACKED, "4 x 3\n" GRID, "3 4\nHall\n\n" DRAWN,
                            "3 4\n# ##\n#\n## #\n");
    assert_load_error("4\n" GRID,
                      "stdin:1: the size given here is 4 x 4, but the grid has 3 rows of 4");
    assert_load_error("10x10\n" GRID, "stdin:1: the size given here is 10 x 10");
    assert_load_error("10 10\n" GRID, "stdin:1: the size given here is 10 x 10");
    assert_load_error("3 4\n0 1\n" GRID, "stdin:1: these numbers are neither");
    assert_load_error(GRID "0 1\n", "stdin:4: these numbers are neither");
    assert_load_error("0,1,2,3\n" CSV, "stdin:1: the first row may be labels");
    assert_load_error("1,2,3\n1,0,1\n", "try --start 2");
}

TEST(metadata_rejects_size_of_three_numbers)
{
    assert_load_error("4 4 9\n" PACKED "1101\n", "stdin:1: these numbers are neither the size");
}

TEST(metadata_defers_error_for_unparsed_member)
{
    static const char *const members[] = {
        "\"agent\": [0,2]",  "\"goals\": [[2,0]]",
        "\"start\": 2",      "\"meta\": {\"start\": [0, 2]}",
        "\"exit\": [1,2,3]", "'player': {'x': 2, 'y': 0, 'hp': 3}"};
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        char object[128];
        snprintf(object, sizeof object, "{" GRID_MEMBER ", %s}", members[i]);
        assert_cli_error("", object, "but cannot be read as one");
        assert_cli_output("--corners -f length", object, 0, "4\n");
    }
}

TEST(metadata_parses_endpoint_string)
{
    static const char *const cells[] = {"row 1, col 2", "x=2, y=1", "Point(row=1, col=2)",
                                        "{\\\"col\\\": 2,\\n\\\"row\\\": 1}"};
    for (size_t i = 0; i < COUNT_OF(cells); i++) {
        char object[128];
        snprintf(object, sizeof object, "{" GRID_MEMBER ", \"exit\": \"%s\"}", cells[i]);
        assert_cli_output("-f summary", object, 0, "shortest route: 3 moves from (0,0) to (1,2)\n");
    }
    assert_cli_error("", "{" GRID_MEMBER ", 'exit': 'the door at (1, 2)'}", "may give the exit");
    assert_cli_error("", "{" GRID_MEMBER ", 'start_pos': 'row 1, col 2'}", "may give the start");
    assert_cli_error("", "EXITS = 2\n0 0 0\n1 1 0\n0 0 0\n", "may give the exit");
    assert_cli_error("", "{'grid': ['S.', '.E'], 'exit': 'row 0, col 1'}", "marked elsewhere");
}

TEST(metadata_defers_error_for_side)
{
    static const char *const sides[] = {"right", "Bottom-Right", "the east wall", "top_left"};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        char object[128];
        snprintf(object, sizeof object, "{" GRID_MEMBER ", \"exit\": \"%s\"}", sides[i]);
        assert_cli_error("", object, "gives the exit as a side");
        assert_cli_error("--start 0,1", object, "--exit");
        assert_cli_output("--exit right -f length", object, 0, "2\n");
    }
    assert_cli_error("", "{'grid': ['S.', '.E'], 'start': 'left'}", "gives the start as a side");
    assert_cli_output("--start S -f length", "{'grid': ['S.', '.E'], 'start': 'left'}", 0, "2\n");
}

TEST(metadata_skips_prose_members)
{
    static const char *const members[] = {"'goal': 'find the right way'",
                                          "'align': 'right'",
                                          "'note': 'drawn from (1, 2)'",
                                          "'exit': ''",
                                          "'coins': [{'x': 0, 'y': 0}, {'x': 1, 'y': 0}]",
                                          "'color': [1, 2, 3]"};
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        char object[128];
        snprintf(object, sizeof object, "{" GRID_MEMBER ", %s}", members[i]);
        assert_cli_output("-f length", object, 0, "4\n");
    }
}

TEST(metadata_defers_error_for_unknown_pair)
{
    assert_cli_error("", "dest = (1, 0)\n000\n000\n", "may give the");
    assert_cli_output("-f length", "size = (2, 3)\nAbout 10,000 moves\n000\n000\n", 0, "1\n");
}

TEST(metadata_defers_error_for_described_position)
{
    static const char *const lines[] = {"Start at row 2, column 0",
                                        "start 2 0 (zero-based)",
                                        "Starting point: 2/0",
                                        "start: A2",
                                        "Start in the 3rd row, 1st column",
                                        "- entry = b3",
                                        "Start in the top left corner",
                                        "startCell is R2C0",
                                        "Entrance on the right.",
                                        "Start on the right side",
                                        "The start is in the bottom left corner.",
                                        "Begin at row 2, column 0",
                                        "start: bottom left"};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        String above = {0};
        String below = {0};
        string_append(&above, "%s\n[[0,0,0],[1,1,0],[0,0,0]]\n", lines[i]);
        string_append(&below, "000\n110\n000\n%s\n", lines[i]);
        assert_cli_error("", above.text, "--start");
        assert_cli_error("", below.text, "--start");
        assert_cli_output("--start 0,2 -f length", above.text, 0, "2\n");
        assert_cli_output("--start 0,2 -f length", below.text, 0, "2\n");
        string_free(&above);
        string_free(&below);
    }
    assert_cli_error("--start 0,1", "Start at A1, exit at C3\n" PACKED, "may give the exit");
    assert_cli_error("--start 0,1", "start = [0,1], destination = [2,2]\n" PACKED,
                     "may give the exit");
    assert_cli_error("", "{" GRID_MEMBER ", \"goal\": \"B1\"}", "may give the exit");
    assert_cli_error("", "{" GRID_MEMBER ", \"meta\": {\"start\": \"A2\"}}", "may give the start");
    assert_cli_error("", "{" GRID_MEMBER ", exit: ['top']}", "may give the exit");
}

TEST(metadata_skips_prose_without_position)
{
    static const char *const lines[] = {"End of level 3",
                                        "Source: generator v2",
                                        "Source: book 3, 4th ed",
                                        "Target 10,000 moves",
                                        "start_time: 2021-01-10T12:30:00",
                                        "end_time: 1.5e+03",
                                        "Goal: find the right way",
                                        "The end of level 3",
                                        "Treasure at (1, 2)",
                                        "Visits (0,0), (0,1) and others",
                                        "Drawn on page 12 of 40"};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        String text = {0};
        string_append(&text, "%s\n000\n110\n000\n", lines[i]);
        assert_cli_output("-f length", text.text, 0, "4\n");
        string_free(&text);
    }
}

TEST(metadata_parses_endpoints_after_list_on_same_line)
{
    assert_cli_output("-f moves", "maze = [[1,1,1],[1,0,0],[1,1,1]], entrance = [1,1]\n", 0, "R\n");
    assert_cli_output("--batch -f moves", "[[0,0]]; start=(0,1); goal=(0,0) # back\n", 0,
                      "stdin#1: L\n");
    assert_cli_error("", "[[0,0],[0,0]], start = 'A2'\n", "may give the start");
}

TEST(metadata_defers_error_for_two_unnamed_positions)
{
    static const char *const files[] = {
        "0 0 0 0 0\n0 1 1 1 0\nFind a path from (1,4) to (0,1).\n",
        "0 0 0 0 0\n0 1 1 1 0\nWalk from row 1, column 4 to row 0, column 1.\n",
        "0 0 0 0 0\n0 1 1 1 0\nS = (1,4)\nE = (0,1)\n"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        assert_cli_error("", files[i], "may give the start");
        assert_cli_error("--start 1,4", files[i], "may give the exit");
        assert_cli_output("--start 1,4 --exit 0,1 -f length", files[i], 0, "4\n");
    }
}
