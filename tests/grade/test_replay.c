/* The error messages and hints for an invalid route. */
#include "verdict_assertions.h"

TEST(first_error_is_reported)
{
    static const char *const cases[][2] = {
        {"RDD", "move 2 (D) from (0,1) hits a wall"},
        {"RRRD", "move 3 (R) from (0,2) leaves the grid"},
        {"0,0 -1,0", "move 1 (U) from (0,0) leaves the grid"},
        {"RRDDL", "move 5 (L) from (2,2) goes on past the exit"},
        {"R", "the route stops at (0,1) after 1 move, not at an exit"},
        {"2,2 1,2", "the route stops at (1,2) after 1 move, not at the start"},
        {"DDDD\nDDR", "move 3 (D) from (2,0) leaves the grid"},
        {"RRDD DDR", "move 5 (D) from (2,2) goes on past the exit"},
        {"RRDDRRDD", "move 5 (R) from (2,2) goes on past the exit"},
        {"3\nDDRR\nLength: 6", "the length is given as 6, but the route has 4 moves"},
        {"YES\n2\nDDRR", "the length is given as 2, but the route has 4 moves"},
        {"URRDDD\nPath: RRDD", "move 1 (U) from (0,0) leaves the grid"},
        {"Path: [(7,7),\n(0,0),(0,1),(0,2),(1,2),(2,2)]",
         "the route begins at (7,7), not at the start (0,0)"},
        {"(col=0, row=0) (col=0, row=1) (col=1, row=1)", "move 2 (R) from (1,0) hits a wall"},
        {"0 1 2\n1 # 3\n2 3 5\n", "the count 5 at (2,2) is not one more than a neighbour's count"},
        {"0 1 2\n1 # 3\n5 6 .\n", "the count 5 at (2,0) is not one more than a neighbour's count"},
        {"S00\n010\n00E\n", "no route is marked in the grid"},
        {"Path: (0,1) (0,2)", "the route begins at (0,1), not at the start (0,0)"},
        {"0,0 0,1 1,2", "move 2 from (0,1) to (1,2) is not one step"},
        {"None", "the answer is none, but there is a route of 4 moves"},
        {"north", "move 1 (U) from (0,0) leaves the grid"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char verdict[200];
        snprintf(verdict, sizeof verdict, "invalid: %s", cases[i][1]);
        assert_ring_verdict("", cases[i][0], 1, verdict);
    }
}

TEST(hint_names_option_that_makes_route_valid)
{
    assert_ring_verdict(
        "", "1,1 1,2 1,3 2,3 3,3", 1,
        "invalid: the route begins at (1,1), not at the start (0,0); try --answer-coords rc1");
    write_file("open", "000\n010\n000\n");
    assert_contains(run_cli("--check - open", "DDRR").out,
                    "past the exit; that exit is only the default, so try --corners\n");
    assert_contains(run_cli("-q --check - open", "DDR").err, "try --exit 2,1\n");
    assert_null(strstr(run_cli("--check - open", "DDRU").out, "try"));
}

TEST(move_into_image_margin_is_invalid)
{
    write_file("picture", "P1 5 5 00000 01010 01110 01010 00000");
    assert_contains(run_cli("--check - picture", "ULLDDDDRRU").out,
                    "move 1 (U) from (1,2) leaves the frame");
}
