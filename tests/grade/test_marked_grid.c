/* The choice of the mark symbol, and partial grids. */
#include "verdict_assertions.h"

TEST(unmarked_grid_is_invalid_only_alone)
{
    ASSERT_VERDICTS("", RING, {RING, "invalid: no route is marked"},
                    {RING "derecha, abajo", NO_CANDIDATE});
}

TEST(conflicting_interpretations_are_unclear)
{
    assert_verdict_prefix("S00\n010\nE00\n", "Soo\n+#o\nEoo\n",
                          "unclear: '+' and 'o' make routes of different lengths");
    assert_verdict_prefix(
        HALL, "9 7 7 7 7\n1 # # # 7\n3 4 5 # 7\n# # 6 # 7\n8 8 8 8 7\n",
        "unclear: one symbol makes a route in the grid, but as step counts it is wrong");
}

TEST(grid_is_invalid_only_with_unambiguous_mark)
{
    assert_verdict_prefix(HALL, "ooooo\n.###o\n...#.\n##.#o\n....o\n",
                          "invalid: the marks do not join");
    assert_verdict_prefix(HALL, "oo+oo\n0###+\n000#o\n##0#o\n0000o\n",
                          "unclear: the grid has both '+' and 'o', and neither makes a route");
    assert_verdict_prefix(HALL, "ooooo\n*###o\n**.#o\n##.#o\n....o\n",
                          "unclear: '*' makes no route in the grid, but 'o' does");
    assert_verdict_prefix(HALL, "22222\n*1112\n**012\n11012\n00002\n",
                          "unclear: the grid has both '*' and '2'");
    assert_verdict_prefix("S00E\n1111\n", "S..E\n####\n",
                          "unclear: '.' makes a route in the grid, but");
    assert_verdict_prefix(HALL, "ooooo\noXXXo\noooXo\nXXoXo\nooooo\n",
                          "invalid: no route is marked");
    assert_verdict_prefix(HALL, "S....\n.###.\n.K.#.\n##.#.\n....E\nRRRRDDDD\n", "optimal");
}

TEST(progress_frames_before_route_are_ignored)
{
    ASSERT_VERDICTS("", RING, {"200\n010\n000\n\n220\n210\n000\n\n222\n012\n002", OPTIMAL},
                    {"S*.\n*#.\n..E\n\nRRDD", OPTIMAL}, {"222\n212\n220\n\nRRDD", OPTIMAL},
                    {"1 2 0\n2 0 0\n0 0 0\n\n1 2 3\n2 0 4\n3 4 5", OPTIMAL},
                    {"0 inf inf\ninf # inf\ninf inf inf\n\n0 1 2\n1 # 3\n2 3 -1\n\nRRDD", OPTIMAL});
}

TEST(frames_with_one_moving_mark_are_unclear)
{
    const char *expected = "unclear: the grids may be frames of an animation";
    ASSERT_VERDICTS(
        "", RING, {".X.\n.1.\n...\n\n..X\n.1.\n...\n\n...\n.1X\n...\n\n...\n.1.\n..X\n", expected},
        {"S*.\n.#.\n..E\n\nS.*\n.#.\n..E\n\nS..\n.#*\n..E\n", expected},
        {"S*.\n.#.\n..E\n", "invalid: the marks do not join"});
}

TEST(partial_grid_after_route_must_be_part_of_it)
{
    ASSERT_VERDICTS("", RING, {"RRDD\n222\n010\n000", OPTIMAL},
                    {"222\n012\n002\n\n220\n010\n000", OPTIMAL}, {"RRDD\nS..\n.#*\n..E", OPTIMAL},
                    {"RRDD\nS..\n.#.\n*.E\n\nS*.\n.#.\n..E", OPTIMAL},
                    {"RRDD\n200\n210\n200", MAY_BE_ROUTE "the marks do not join"},
                    {"RRDD\nS.*\n.#*\n..E", MAY_BE_ROUTE "the marks do not join"});
    ASSERT_VERDICTS("", HALL,
                    {"RRRRDDDD\n22220\n01120\n00010\n11010\n00000",
                     MAY_BE_ROUTE "the mark at (1,3) is on a wall"});
}
