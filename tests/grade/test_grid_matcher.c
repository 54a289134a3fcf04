/* Finding the grids in an answer. */
#include "verdict_assertions.h"

#define ROOMS "+--+--+\n|S    |\n+--+  +\n|E    |\n+--+--+\n"

TEST(number_on_wall_is_found_after_hundreds_of_distinct_numbers)
{
    String maze = {0};
    String answer = {0};
    string_append(&maze, "S%0299d\n", 0);
    string_append(&maze, "%0296d111E\n", 0);
    for (int column = 0; column < 300; column++) {
        string_append(&answer, "%d%c", column, column < 299 ? ' ' : '\n');
    }
    for (int column = 0; column < 296; column++) {
        string_append(&answer, "%d ", column + 1);
    }
    string_append(&answer, "-1 -1 299 300\n");
    assert_verdict_prefix(maze.text, answer.text, "invalid: the mark at (1,298) is on a wall");
    string_free(&maze);
    string_free(&answer);
}

TEST(cell_lines_are_not_rows_of_narrow_maze)
{
    assert_verdict_prefix("S0\n10\n1E\n", "0 0\n0 1\n1 1\n2 1\n", "optimal: 3 moves");
    assert_verdict_prefix("10\nES\n", "1 0\n2 2\n", "optimal: 1 move");
}

TEST(grid_must_have_walls_of_maze)
{
    assert_verdict_prefix(HALL, "    *****\n     ###*\n       #*\n    ## #*\n        *\n",
                          "optimal");
    assert_verdict_prefix(HALL, "xxxx*****\nxxxx ###*\nxxxx   #*\n    ## #*\n        *\n",
                          "unclear: found no route");
    assert_verdict_prefix(HALL, "o++++\n.###+\noo.#+\n##.#+\n....+\n", "optimal");
    assert_verdict_prefix(HALL, "*****\n.###*\n...#*\n##.#*\n..#.*\n",
                          "unclear: the grid has a wall at (4,2)");
    assert_verdict_prefix(HALL, "*****\n.###*\n...#*\n# .#*\n....*\n",
                          "invalid: the walls differ at (3,1)");
    assert_verdict_prefix(HALL, "S....\n.###.\n...#.\n##.#.\n....E\nRRRRDDDD\n", "optimal");
    assert_verdict_prefix(ROOMS, "o--o--o\n|S  * |\no--o  o\n|E  * |\no--o--o\n", "optimal");
    assert_verdict_prefix("S0E\n1E1\n", "S.E\n#E#\nRR\n", "optimal");
}

TEST(very_wide_grid_is_matched)
{
    String maze = {0};
    for (int i = 0; i < 9000; i++) {
        string_append(&maze, i == 0 ? "S" : "0");
    }
    string_append(&maze, "E\n");
    write_file("maze", maze.text);
    write_file("answer", run_cli("maze", "").out);
    assert_cli_output("--check answer maze", "", 0, "optimal: 9000 moves\n");
    string_free(&maze);
}

/* Every line could begin a grid, and each such block fails only in its last row. */
TEST(grid_is_found_after_work_limit_is_exceeded)
{
    String maze = {0};
    String answer = {0};
    for (int row = 0; row < 3000; row++) {
        string_append(&maze, row == 0 ? "11S11\n" : row < 2999 ? "11011\n" : "11E11\n");
    }
    for (int row = 0; row < 63000; row++) {
        string_append(&answer, row >= 60000 ? "##*##\n" : row % 2000 == 1999 ? "-\n" : "## ##\n");
    }
    write_file("maze", maze.text);
    assert_cli_output("--check - maze", answer.text, 0, "optimal: 2999 moves\n");
    string_free(&maze);
    string_free(&answer);
}

TEST(comma_separated_cells_are_not_rows_of_narrow_maze)
{
    write_file("answer", "0,0\n0,1\n");
    assert_cli_output("--check answer", "SE\n", 0, "optimal: 1 move\n");
    write_file("answer", "0,1\n1,1\n2,1\n");
    assert_cli_output("--check answer", "101\n101\n101\n", 0, "optimal: 2 moves\n");
    write_file("answer", "2,0\n");
    assert_cli_output("--check answer --exit 2,0", "00\n00\nS0\n", 0, "optimal: 0 moves\n");
}

TEST(numpy_scalars_are_accepted_as_cells)
{
    assert_ring_verdict("",
                        "[[np.int64(2), np.int64(2), np.int64(2)],\n"
                        " [np.int64(0), np.int64(1), np.int64(2)],\n"
                        " [np.int64(0), np.int64(0), np.int64(2)]]\n",
                        0, "optimal: 4 moves");
}

TEST(bracketed_literals_are_grids)
{
    ASSERT_VERDICTS("", RING, {"[\"***\",\".#*\",\"..*\"]", OPTIMAL},
                    {"['* * *', '. # *', '. . *']", OPTIMAL},
                    {"{{2,2,2},{0,1,2},{0,0,2}}", OPTIMAL},
                    {"{\"grid\": [\n  \"***\",\n  \".#*\",\n  \"..*\"\n]}", OPTIMAL},
                    {"[\n [\n  2,\n  2,\n  2\n ],\n [\n  0,\n  1,\n  2\n ],\n [\n  \"0\",\n  "
                     "\"0\",\n  \"2\"\n ]\n]",
                     OPTIMAL},
                    {"[\n2,2,2,\n0,1,2,\n0,0,2\n]", OPTIMAL},
                    {"[\"***\",\".#.\",\"..*\"]", "invalid: the marks do not join"},
                    {"[\"***\",\".#*\",5]", NO_CANDIDATE});
}

TEST(text_before_list_on_same_line_is_graded)
{
    ASSERT_VERDICTS(
        "", RING, {"{\"moves\": \"RDRD\", \"grid\": [[2,2,2],[0,1,2],[0,0,2]]}", HITS_WALL},
        {"Visited: [[2,2,2],[2,1,2],[2,2,2]] Path: [[2,2,2],[0,1,2],[0,0,2]]", OPTIMAL});
}
