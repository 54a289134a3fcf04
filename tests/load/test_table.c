/* Tests packed rows, and the labels of tables. */

#include "fixtures.h"

TEST(table_removes_labels)
{
    assert_all_load_as_grid(
        ",0,1,2,3\n0,1,0,1,1\n1,1,0,0,0\n2,1,1,0,1\n", "1,2,3,4\n" CSV, "a,b,c,d\n" CSV,
        "V1 V2 V3 V4\n" GRID, "   0  1  2  3\n0  1  0  1  1\n1  1  0  0  0\n2  1  1  0  1\n",
        "\tA\tB\tC\tD\nx\t1\t0\t1\t1\ny\t1\t0\t0\t0\nz\t1\t1\t0\t1\n",
        "\"V1\" \"V2\" \"V3\" \"V4\"\n\"1\" 1 0 1 1\n\"2\" 1 0 0 0\n\"3\" 1 1 0 1\n",
        "row,1,2,3,4\n1,1,0,1,1\n2,1,0,0,0\n3,1,1,0,1\n");
    assert_cli_output("-f maze", "1,1,0\n2,1,0\n3,1,0\n4,0,0\n", 0, "1 0\n1 0\n1 0\n0 0\n");
    assert_load_error("0,1,0\n1,1,0\n2,1,0\n", "stdin:1: the first column may be labels");
    assert_cli_output("-f maze --start 2", "0,1,0\n1,1,0\n2,1,0\n", 0, "0 1 0\n1 1 0\nS 1 0\n");
    assert_load_error(
        ",0,1\n0,1,0\n1,1,0\n2,1,0\n3,1,0\n4,1,0\n5,1,0\n6,1,0\n7,1,0\n8,1,0\n9,1,0\n10,"
        "1,0\n11,1,0\n12,1,0\n13,1,0\n14,1,0\n16,1,0\n",
        "stdin:17: the rows are numbered");
    assert_cli_output("-f maze", "X2 X\nX3 X\n", 0, "1 S 0 1\n1 E 0 1\n");
}

TEST(table_does_not_read_missing_value_as_label)
{
    assert_cli_error("", "NaN,0,1\n1,0,0\n", "stdin:1:1: 'NaN' is not a cell");
}

TEST(table_removes_name_header_under_open)
{
    assert_cli_output("--open 0 -f maze", "row,a,b\n0,7,0\n1,0,0\n2,0,7\n3,0,0\n4,0,0\n", 0,
                      "1 0\n0 0\n0 1\n0 0\n0 0\n");
    assert_cli_output("--open 0 -f maze", "V1 V2 V3\n7 0 7\n0 0 7\n", 0, "1 0 1\n0 0 1\n");
}

TEST(packed_grid_keeps_space_row_among_dots)
{
    assert_cli_output("-f maze", "[\"#.#\", \"#.#\", \"   \"]", 0, "1 0 1\n1 0 1\n0 0 0\n");
    assert_cli_output("-f maze", "[\"  \", \"#.\"]", 0, "0 0\n1 0\n");
    assert_cli_output("-f maze", "#S#\n   \n#.E\n", 0, "1 S 1\n0 0 0\n1 0 E\n");
    assert_cli_error("", "[\"#.#\", \"  \", \"#.#\"]", "row has 2 cells");
}

TEST(table_removes_labels_above_words)
{
    static const char *const headers[] = {"a,b,c", "V1,V2,V3", "0,1,2"};
    for (size_t i = 0; i < COUNT_OF(headers); i++) {
        String text = {0};
        string_append(&text, "%s\nTrue,False,True\nTrue,False,False\n", headers[i]);
        assert_cli_output("--open false -f maze", text.text, 0, "1 0 1\n1 0 0\n");
        string_free(&text);
    }
    assert_cli_output("--open false -f maze", ",a,b,c\n0,True,False,True\n1,True,False,False\n", 0,
                      "1 0 1\n1 0 0\n");
}

TEST(table_rejects_sequence_that_may_be_tiles_under_open)
{
    static const char *const cases[][3] = {
        {"--open 0", "0,1,2,3\n" CSV, "stdin:1: the first row counts up to 3, so it may be labels"},
        {"--open 0", "1 2 3\n7 0 7\n", "the first row counts up to 3"},
        {"--open 0,2", "1,2,3,4\n" CSV, "the first row counts up to 4"},
        {"--open 0", "1,2,3,4\n5,0,0,5\n", "the first row counts up to 4"},
        {"--open 0", "0,7\n1,0\n2,0\n", "the first column counts up to 2"},
        {"--open 0-3", "1,7\n2,0\n3,0\n4,7\n", "the first column counts up to 4"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_cli_error(cases[i][0], cases[i][1], cases[i][2]);
    }
    assert_cli_output("--open 0 -f maze", "1,2,3,4\n" CSV, 0, GRID);
    assert_cli_output("--open 0 -f maze", "[[1,2,3],[7,0,7]]", 0, "1 1 1\n1 0 1\n");
    assert_cli_output("--open 0 --start 2 -f maze", "0,1,2\n7,0,0\n", 0, "0 1 S\n1 0 0\n");
    assert_cli_output("--open 0 -f maze", "1,2,3,4,5,6,7,8,9,10\n7,0,7,7,7,7,7,7,7,0\n", 0,
                      "1 0 1 1 1 1 1 1 1 0\n");
}
