/* Tests the detection of the row format. */

#include "harness.h"

TEST(detect_finds_drawing_with_zero_walls)
{
    const char *maze = "000000\n0    0\n0    0\n0E S 0\n0    0\n000000\n";
    assert_cli_output("--wall 0 -f length", maze, 0, "2\n");
    assert_cli_error("", maze, "as a guess, try --wall 0\n");
}

TEST(detect_finds_drawing_from_indented_zeros)
{
    assert_cli_output("-f maze --wall 0", "0   \n 0  \n   0\n", 0, "1 0 0 0\n0 1 0 0\n0 0 0 1\n");
}

TEST(detect_reads_single_word_as_row_under_wall)
{
    assert_cli_output("-f maze --wall w", "woow\n", 0, "1 0 0 1\n");
    assert_cli_output("-f maze --wall w", "noon\n", 0, "0 0 0 0\n");
}
