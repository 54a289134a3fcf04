/* Tests that the rows of a plain-text grid must be contiguous and unambiguous. */

#include "fixtures.h"

TEST(reader_suggests_batch_for_two_grids)
{
    assert_load_error(PACKED "\n" PACKED, "stdin:5: a blank line separates these rows");
    assert_load_error(DRAWN "\n" DRAWN, "--batch");
    assert_load_error(PACKED "\n10111\n", "--batch");
    assert_load_error(PACKED "\nLevel two\n" PACKED, "--batch");
    assert_load_error("[[1,0]]\n[[0,0]]\n", "--batch");
    assert_load_error("```\n" PACKED "```\n```\n" PACKED "```\n", "--batch");
}

TEST(reader_rejects_ambiguous_outer_line)
{
    const char *message = "is as wide as the grid, so it may be a row or a title";
    assert_cli_error("--open floor", "Maze number one\n" WORD_ROWS, message);
    assert_cli_error("--open floor", WORD_ROWS "rock tree water\n", message);
    assert_cli_error("--open floor", WORD_ROWS "rock tree water\nThe end\n", message);
    assert_cli_error("--open floor", WORD_ROWS "\nThat is all\n", message);
    assert_cli_error("--wall W", "A map\n" LETTER_ROWS, message);
    assert_cli_error("--wall W", "Hall\n=====\n" LETTER_ROWS, message);
    assert_cli_error("--wall #", "  hi  \n#    #\n #    \n    # \n", message);
    assert_cli_error("--batch --open floor", "Maze number one\n" WORD_ROWS, message);
}

TEST(reader_accepts_ambiguous_inner_line)
{
    assert_cli_output("--open floor -f length", WORD_ROWS "rock tree water\n" WORD_ROWS, 1,
                      "none\n");
    assert_cli_output("--wall W --corners -f length", LETTER_ROWS "quilt\n" LETTER_ROWS, 0, "40\n");
}

TEST(reader_accepts_assignment_before_grid)
{
    assert_cli_output("-f maze", "A =\n\n   1   0\n   1   0\n", 0, "1 0\n1 0\n");
    assert_cli_output("-f maze", "S=\n10\n00\n", 0, "1 0\n0 0\n");
    assert_cli_output("-f maze", "A = 1 0 1\n1 0 0\n1 1 0\n", 0, "1 0 1\n1 0 0\n1 1 0\n");
}
