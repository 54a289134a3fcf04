/* Answers that are a table of distances. */
#include "verdict_assertions.h"

TEST(distances_may_equal_wall_symbol_or_sentinel)
{
    assert_verdict_prefix(RING, "1 2 3\n0 0 4\n0 0 5\n", "optimal");
    assert_verdict_prefix(RING, "0 1 2\n0 -1 3\n0 0 4\n", "optimal");
    assert_verdict_prefix(RING, "1 1 1\n0 0 1\n0 0 1\n", "optimal");
    assert_verdict_prefix(RING, "2,2.0,2\n0,1,2.0\n0,0,2\n", "optimal");
    assert_verdict_prefix(HALL, "1 2 3 4 5\n2 0 0 0 6\n3 4 5 0 7\n0 0 6 0 8\n9 8 7 8 9\n",
                          "optimal");
    assert_verdict_prefix(HALL, "0 1 2 3 4\n1 1 1 1 5\n2 3 4 1 6\n1 1 5 1 7\n8 7 6 7 8\n",
                          "optimal");
    assert_verdict_prefix(HALL, "0 1 2 3 4\n0 # # # 5\n0 0 0 # 6\n# # 0 # 7\n0 0 0 0 8\n",
                          "optimal");
}

TEST(wrong_distance_is_reported)
{
    assert_verdict_prefix(HALL, "0 1 2 3 4\n1 # # # 5\n2 3 9 # 6\n# # 5 # 7\n8 7 6 7 8\n",
                          "invalid: the count 9 at (2,2) is not one more than a neighbour's count");
    assert_verdict_prefix(HALL, "0 1 2 3 4\n1 # # # 5\n2 3 4 # 6\n# # 5 # 7\n8 7 6 7 -1\n",
                          "invalid: the counts do not reach the exit at (4,4)");
    assert_verdict_prefix(HALL, "0 1 2 3 4\n1 # 3 # 5\n2 3 4 # 6\n# # 5 # 7\n8 7 6 7 8\n",
                          "invalid: the mark at (1,2) is on a wall");
    assert_verdict_prefix(HALL, "0 1 2 3 4\n-1 # # # 5\n-1 99 -1 # 6\n# # -1 # 7\n-1 -1 -1 -1 8\n",
                          "invalid: the count 99 at (2,1) is not one more");
    assert_verdict_prefix(HALL, "0 1 2 3 4\n99 # # # 5\n99 99 99 # 6\n# # 99 # 7\n99 99 99 99 8\n",
                          "optimal: 8 moves");
    assert_verdict_prefix(HALL, "8 7 6 5 4\n7 # # # 3\n6 5 4 # 2\n# # 3 # 1\n4 3 2 1 0\n",
                          "unclear: the table seems to count the steps from the exit");
}

TEST(zero_sentinel_is_not_reported_as_wrong_distance)
{
    assert_verdict_prefix(HALL, "0 1 2 3 4\n0 # # # 5\n0 99 99 # 6\n# # 99 # 7\n99 99 99 99 8\n",
                          "invalid: the count 99 at (2,1) is not one more");
    assert_verdict_prefix(HALL, "0 1 2 3 4\n0 # # # 5\n0 ? 0 # 6\n# # 0 # 7\n0 0 0 0 8\n",
                          "invalid: (2,1) has no count");
}

TEST(table_in_another_convention_is_unclear)
{
    const char *letter_on_exit = "0 1 2 3 4\n1 # # # 5\n2 3 4 # 6\n# # 5 # 7\n8 7 6 7 E\n";
    const char *last_digits = "0 1 2 3 4 5 6 7 8 9 0 1 2\n# # # # # # # # # # # # #\n";
    assert_verdict_prefix(HALL, letter_on_exit, "unclear: ");
    assert_verdict_prefix("S00000000000E\n1111111111111\n", last_digits, "unclear: ");
}

TEST(letter_on_exit_is_unclear)
{
    assert_verdict_prefix(HALL, "0 1 2 3 4\n1 # # # 5\n2 3 4 # 6\n# # 5 # 7\n8 7 6 7 E\n",
                          "unclear: the exit has a letter in place of its step count");
}

TEST(first_overestimate_is_reported)
{
    assert_verdict_prefix("S00\n010\nE00\n", "0 1 2\n7 # 3\n6 5 4\n",
                          "valid: 6 moves, the shortest takes 2; (2,0) holds 6, but should hold 2");
}
