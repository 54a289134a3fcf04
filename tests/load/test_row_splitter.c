/* Tests the splitting of rows into fields. */

#include "fixtures.h"

TEST(splitter_ignores_delimiters_and_quotes)
{
    assert_all_load_as_grid(
        GRID, PACKED, CSV, "1;0;1;1;\n1;0;0;0;\n1;1;0;1;\n",
        "\t1\t0\t1\t1\n\t1\t0\t0\t0\n\t1\t1\t0\t1\t\n", "1, 0, 1, 1\n1 ,0,0,  0\n1, 1, 0, 1,,\n",
        " 1  0 1 1\n1 0 0   0 \n1 1 0 1", "'1','0','1','1'\n\"1\" \"0\" \"0\" \"0\"\n\"1,1,0,1\"\n",
        "\"1011\",\n\"1000\",\n\"1101\"\n");
}

TEST(splitter_normalizes_decimal_numbers)
{
    assert_all_load_as_grid("1.0,0.0,1.00,1.\n1E+00,0E+00,-0.,0\n1.000e+00,1e0,0.0e-00,1\n");
    assert_cli_output("-f maze", "1.0\n0.0\n1E+00\n", 0, "1\n0\n1\n");
    assert_cli_output("-f moves", "0E0\n1S1\n", 0, "U\n");
}

TEST(splitter_rejects_other_numbers)
{
    assert_load_error("1 0\n1 0.5\n", "stdin:2:3: '0.5' is not a cell");
    assert_load_error("0 -1\n0 0\n", "stdin:1:3: '-1'");
    assert_load_error("0 0\n1e1 0\n", "stdin:2:1: '10' is not");
    assert_load_error("0 0 0\n1 1.0000000000000000001 0\n", "stdin:2:3: '1.00000000000000...'");
    assert_load_error("0 0 0\n10 1 0\n", "stdin:2:1: '10'");
    assert_load_error("1011\n10.1\n", "stdin:2:3: unknown symbol '.'");
}

TEST(splitter_rejects_empty_fields_and_ragged_rows)
{
    assert_load_error("1,0,1\n1,,0,1\n", "stdin:2:4: an empty field");
    assert_load_error(",0,1\n1,0\n", "stdin:1:2: an empty field");
    assert_load_error(",1,1,1,1\n0,0,0,0,1\n1,1,1,0,1\n", "stdin:1:2: an empty field");
    assert_load_error("0\t\t1\n0\t\t1\n", "stdin:1:4: an empty field");
    assert_load_error("\"1\",\"\",\"1\"\n", "stdin:1:8: an empty field");
    assert_load_error("'0' '' '1'\n", "stdin:1:8: an empty field");
    assert_load_error("1,0;0,0\n1,0;1,0\n", "stdin:1:5: this cell is not separated like");
    assert_load_error("1 0 1\n1 0 1\n101\n", "stdin:3:1: '101' is not a cell");
    assert_load_error("1,0,1\n,,\n1,0,1\n", "stdin:2: ',,' is not a row");
    assert_load_error("1,1\n,\n1,0\n", "stdin:2: ',' is not a row");
    assert_load_error("1 0 1\n1 ? 1\n", "stdin:2:3: unknown symbol '?' (1); as a guess");
    assert_load_error("101\n101\n101\n1\n", "stdin:4: row has 1 cell, but the rows above have 3");
    assert_load_error("0101\n10\n", "stdin:2: row has 2 cells, but the row above has 4");
    assert_load_error("101\n1\0331\n", "stdin:2:2: unknown symbol '\\x1b'");
}

TEST(splitter_keeps_delimiter_inside_quotes)
{
    assert_load_error("\"0,0\",\"1,0\"\n\"0,0\",\"0,0\"\n", "stdin:1:1: '0,0' is not a cell");
    assert_load_error("#;'.;#'\n#;.;#\n", "'.;#' is not a cell");
    assert_load_error("[[0, \"0 1\"], [0, 0]]", "stdin:1:6: '0 1' is not a cell");
    assert_cli_error("--open 0", "\"0,0\";\"1,0\"\n\"0,0\";\"0,0\"\n", "'0,0' is not a cell");
    assert_load_error("#,.,#,#\n#,.,.,.\n\"#,#\",\"#,#\"\n", "stdin:3:1: '#,#' is not a cell");
    assert_cli_error("--open 0", "7,\"  \",0\n7,0,0\n", "is not a cell");
    assert_cli_output("--open floor -f maze",
                      "\"old wall\",\"old wall\",\"wall, red\"\n"
                      "\"old wall\",floor,\"old wall\"\n"
                      "floor,floor,\"old wall\"\n",
                      0, "1 1 1\n1 0 1\n0 0 1\n");
    assert_all_load_as_grid("\" 1\",\"0 \",1,1\n1,0,0,0\n1,1,0,1\n",
                            "1,0,1,1\n1,0,0,0\n\"1,1,0,1\" // last\n",
                            "1,0,1,1\n1,0,0,0\n'1,1,0,1\n",
                            ",a,b,c,d\n\"row 1\",1,0,1,1\n\"row 2\",1,0,0,0\n\"row 3\",1,1,0,1\n");
}

TEST(splitter_rejects_empty_tab_separated_field)
{
    assert_load_error("1\t0\t1\n\t\t\n1\t0\t1\n", "stdin:2: '\\x09\\x09' is not a row");
    assert_load_error("\t1\t1\n1\t1\t\n",
                      "stdin:2: row begins with 0 tabs, but the first row with 1");
    assert_load_error("1\t\t3\n1\t0\t1\n", "stdin:1:4: an empty field");
    assert_load_error("\t0\t0\t1\n1\t0\t0\t0\n1\t1\t0\t1\n", "so one has an empty field");
    assert_load_error("1\t1\t\n\t1\t1\n", "stdin:2: row begins with 1 tab, but");
    assert_load_error("\tc\td\nx\t\t1\t0\ny\t\t1\t0\n", "stdin:2:4: an empty field");
    assert_all_load_as_grid("\t\t\t\n1\t0\t1\t1\n \n1\t0\t0\t0\n1\t1\t0\t1\n\t\t\t\n",
                            "\t1 0 1 1\n1 0 0 0\n\t\n1 1 0 1\n", "\t1,\t0,1,1\n1,0,0,0\n1,1,0,1\n");
}
