/* Tests lists, objects and strings that hold a grid. */

#include "fixtures.h"

TEST(object_accepts_any_member_order_and_key_style)
{
    static const char *const objects[] = {
        "{" GRID_MEMBER ", \"start\": [0,2], \"goal\": [2,0]}",
        "{\n\n'End': {\n'y': 2,\n'x': 0\n},\n'entry': {'row': 0, 'col': 2},\n" GRID_MEMBER "\n}",
        "level = {'map': ('...', '##.', '...'), 'source': (0, 2), 'target': '2,0',}  # the first\n",
        "{maze: \"..S\\n##.\\nE..\", agent: [0, 0], size: [3, 3]}",
        "{'map': 'level one', 'a': '\\' [ {', 'b': {'grid': [[1]]}, 'maze': '..S\\n##.\\nE..'}",
        "{\"maze\": 7, \"matrix\": [\"..S\", \"##.\", \"E..\"]}",
    };
    for (size_t i = 0; i < COUNT_OF(objects); i++) {
        assert_cli_output("-f summary", objects[i], 0,
                          "shortest route: 4 moves from (0,2) to (2,0)\n");
    }
    assert_cli_output("-f length",
                      "{" GRID_MEMBER ", \"shape\": [3,3], \"source\": \"a book\", \"end\": null}",
                      0, "4\n");
}

TEST(object_reads_multiline_string_as_grid)
{
    assert_cli_output("-f maze --wall w", "{\"map\": \"room\\nwwmr\"}", 0, "0 0 0 0\n1 1 0 0\n");
    assert_cli_error("-f maze", "{\"map\": \"wall\\n1001\"}", "unknown symbols 'w' (1)");
}

TEST(list_accepts_any_name_and_type)
{
    static const char *const lists[] = {"A = [1 0 1; 0 0 1]",
                                        "S = [[1, 0, 1], [0, 0, 1]]",
                                        "goal_map = [1 0 1; 0 0 1]",
                                        "Bool[1 0 1; 0 0 1]",
                                        "x = Int64[1 0 1; 0 0 1]",
                                        "A = UInt8[\n1 0 1\n0 0 1\n]",
                                        "Vector{Int64}[[1, 0, 1], [0, 0, 1]]",
                                        "String[\"#.#\", \"..#\"]"};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        assert_cli_output("-f maze", lists[i], 0, "1 0 1\n0 0 1\n");
    }
    assert_cli_output("--batch -f length", "Bool[0 1; 0 1]\nBool[0 1; 0 1; 0 1]\n", 0,
                      "stdin#1: 1\nstdin#2: 2\n");
}

TEST(probe_rejects_title_with_index)
{
    assert_cli_output("-f maze", "Level[1]\n101\n001\n", 0, "1 0 1\n0 0 1\n");
    assert_cli_output("-f maze", "Maze[2, 3]\n101\n001\n", 0, "1 0 1\n0 0 1\n");
    assert_cli_output("-f maze", "Maze[the first]\n101\n001\n", 0, "1 0 1\n0 0 1\n");
}

TEST(object_errors_have_location_and_cause)
{
    assert_cli_error("", "{\"id\": 1}", "stdin:1:1: this object holds no grid");
    assert_cli_error("", "{" GRID_MEMBER, "stdin:1:1: this bracket or quote is never closed");
    assert_cli_error("", "{" GRID_MEMBER ",\n\"a\": \"b}",
                     "stdin:2:6: this bracket or quote is never closed");
    assert_cli_error("", "{" GRID_MEMBER ",\n\"a\" 1}",
                     "stdin:2:1: this member of the object has no colon");
    assert_cli_error("", "{" GRID_MEMBER ",\n\"maze\": [[0]]}",
                     "stdin:2:1: 'maze' is a second grid");
    assert_cli_error("", "{\"grid\": [0,0,0,0], \"width\": 2}", "does not show where its rows end");
    assert_cli_error("", "{" GRID_MEMBER "}\n{" GRID_MEMBER "}\n", "try --batch");
}

TEST(object_accepts_deeply_nested_members)
{
    String object = {0};
    string_append(&object, "{" GRID_MEMBER ", \"deep\": ");
    for (int i = 0; i < 20000; i++) {
        string_append(&object, "%c", i < 10000 ? '[' : ']');
    }
    string_append(&object, "}");
    assert_cli_output("-f length", object.text, 0, "4\n");
    string_free(&object);
}

TEST(list_ignores_constructor_names)
{
    assert_cli_output(
        "-f maze",
        "{'map': array([[0, 1], [0, 0]]), 'start': array([1, 1]), 'end': Point(x=0, y=0)}", 0,
        "E 1\n0 S\n");
    assert_cli_output("-f maze", "[(np.int64(1), np.int64(0)), array([0, 0])]", 0, "1 0\n0 0\n");
    assert_cli_output("--open false -f maze", "[[np.True_, np.False_]]", 0, "1 0\n");
}

TEST(list_accepts_comments_tuples_and_space_strings)
{
    assert_cli_output("-f maze", "int m[2][2] = {\n/* the top\n row */ {1, 0},\n{0, 0}};\n", 0,
                      "1 0\n0 0\n");
    assert_cli_output("-f maze", "[/* the top */ [1, 0], [0, 0]]\n", 0, "1 0\n0 0\n");
    assert_cli_output("-f maze", "[[#, .], // the top\n[., .]]\n", 0, "1 0\n0 0\n");
    assert_cli_output("--wall W -f maze", "[[Wcc],\n[cWc]]\n", 0, "1 0 0\n0 1 0\n");
    assert_cli_output("-f maze", "m = (\"#.\", \"..\")\n", 0, "1 0\n0 0\n");
    assert_cli_output("-f maze", "[\"  \", \"  \"]", 0, "0 0\n0 0\n");
    assert_cli_output("--batch --corners -f length", "P1 1 2 0 0\n", 0, "stdin#1: 1\n");
}

TEST(probe_finds_literal_below_short_line)
{
    assert_cli_output("-f maze", "***\n{\"id\": 1, \"grid\": \"#.\\n..\"}\n", 0, "1 0\n0 0\n");
    assert_cli_error("", "A\n{\"id\": 1, \"grid\": \"#.\\n..\"}\n", "stdin:1:1: 'A' may be a row");
}

TEST(object_accepts_tokens_longer_than_read_chunk)
{
    FILE *object = create_temporary_stream();
    fprintf(object, "{\"id\": 1, /* %0200000d */ \"log\": [%0400000d],\n", 0, 0);
    fprintf(object, "\"grid\": [\"S%0999998dE\"]}\n", 0);
    assert_string_equal(run_cli_with_stream("-f length", object).out, "999999\n");
}

TEST(list_accepts_syntax_of_many_languages)
{
    assert_all_load_as_grid(
        "[[1,0,1,1],[1,0,0,0],[1,1,0,1]]", "[\"1011\", \"1000\", \"1101\"]\n",
        "[\n [\n  1, 0,\n  1, 1\n ],\n\n [1, 0, 0, 0],\n [1, 1, 0, 1],\n]\n",
        "[1, 0, 1, 1]\n[1, 0, 0, 0]\n[1, 1, 0, 1]\n",
        "array([[1, 0, 1, 1],\n [1, 0, 0, 0],\n [1, 1, 0, 1]], dtype=int8)\n",
        "m = np.array([[1,0,1,1], # top\n[1,0,0,0],\n[1,1,0,1]], dtype=int) # done\n",
        "m = np.array(\n  [[1,0,1,1],[1,0,0,0],[1,1,0,1]]\n)\n",
        "m = ((1, 0, 1, 1), (1, 0, 0, 0), (1, 1, 0, 1))\n",
        "int m[3][4] =\n{ // walls\n{1,0,1,1}, /* a\nb */ {1,0,0,0},\n{1,1,0,1}\n};\n",
        "int[][] m = new int[][]{{1,0,1,1},{1,0,0,0},{1,1,0,1}};\n",
        "int m[12] = {1,0,1,1,\n1,0,0,0,\n1,1,0,1};\n",
        "m = [\n  # the top row\n  '# ##',\n  '#   ',\n  '## #',\n]\n",
        "[['#',' ','#','#'],['#',' ',' ',' '],['#','#',' ','#']]",
        "m = [1 0 1 1; 1 0 0 0;\n 1 1 0 1];\n", "[1;0;1;1]\n[1;0;0;0]\n[1;1;0;1]\n",
        "[[1011], [1000], [1101]]",
        "array([[1, 0, 1, 1], [1, 0, 0, 0], [1, 1, 0, 1]],\n      dtype=uint8)\n",
        "[[np.int64(1), 0, 1, 1], [1, np.int64(0), 0, 0], [1, 1, 0, 1]]",
        "[\"\\u0023.##\\n#...\\r\\n##.#\\n\"]",
        "[[\"\\u2588\",0,\"\\u2588\",\"\\u2593\"],[\"\\u2588\",0,0,0],[\"\\u2588\","
        "\"\\u2588\",0,\"\\u2588\"]]",
        "maze: [[1,0,1,1],[1,0,0,0],[1,1,0,1]]\nprint(maze)\n", "m = \"\"\"\n" DRAWN "\"\"\"\n",
        "3 4\n[[1,0,1,1],[1,0,0,0],[1,1,0,1]]");
}

TEST(list_rejects_malformed_grid)
{
    assert_load_error("[[1,0],[0,0]", "stdin:1:1: this bracket or quote is never closed");
    assert_load_error("[[1,0],\n [0,0", "stdin:2:2: this bracket or quote is never closed");
    assert_load_error("[\"10\", \"0", "never closed");
    assert_load_error("[[[1,0]],[[0,0]]]", "stdin:1:3: this does not fit a list of rows");
    assert_load_error("[\n[\n[1,0]]]", "does not fit a list of rows");
    assert_load_error("[[1,0],0,0]", "stdin:1:8: this does not fit");
    assert_load_error("[[1,0],[],[0,0]]", "stdin:1:8: this row has no cells");
    assert_load_error("[[1,\n0],[0,\n  7]]", "stdin:3:3: unknown symbol '7'");
    assert_load_error("[[1 0 ... 1]\n [1 0 ... 1]]", "cells that were left out");
    assert_load_error("[[1,0],[0,0]] [[0]]", "stdin:1:15: '[[0]]' follows the end");
    assert_load_error("[[1,0},[0,0]]", "stdin:1:6: unexpected bracket among the cells");
    assert_load_error("[1,0,\n[0,0]]", "stdin:2:2: this does not fit");
    assert_load_error("[1,0,\n0,0", "stdin:1:1: this bracket or quote is never closed");
    assert_load_error("[\"10\", \"00\"", "stdin:1:1: this bracket or quote is never closed");
    assert_load_error("[\"10\", 0]", "stdin:1:8: this does not fit a list of rows");
    assert_load_error("\"10\"\n\"10\" \"00\"\n", "stdin:2:7: '00\"' follows the end");
    assert_load_error("[\n'#.#',\n#.#',\n'#.#']", "stdin:3:1: this does not fit");
    assert_load_error("[{\"grid\": [[0]]}]", "jq -c");
    assert_load_error("1 0 1\n1 (0) 1\n", "stdin:2:3: unexpected bracket among the cells");
    assert_load_error("[[1,0],[0,0]]\n0 0\n", "stdin:2: these numbers are neither the size");
    assert_load_error("[[#\\qu\\qu", "never closed");
    assert_load_error("[]", "has no cells");
}

/* The id buffer grows while this row is split. */
TEST(list_accepts_long_packed_non_ascii_row)
{
    String list = {0};
    String grid = {0};
    string_append(&list, "[[");
    for (int i = 0; i < 40; i++) {
        string_append(&list, "\xe2\x96\x88");
        string_append(&grid, i < 39 ? "1 " : "1\n");
    }
    string_append(&list, "]]");
    assert_cli_output("-f maze", list.text, 0, grid.text);
    string_free(&list);
    string_free(&grid);
}

TEST(list_rejects_adjacent_unquoted_row)
{
    assert_cli_error("", "\"# ###\"\n\"#   #\"\n### #\n", "stdin:3: this line is as wide as");
    assert_cli_error("", "# ###\n\"#   #\"\n\"### #\"\n", "stdin:1: this line is as wide as");
    assert_cli_error("--wall W", "[\"WcWWW\", \"WcccW\"]\nWWWcW\n",
                     "stdin:2: this line is as wide");
    assert_cli_output("-f length", "########\n[\"# #\", \"# #\"]\n", 0, "1\n");
}

TEST(list_rejects_transpose_quote)
{
    assert_cli_error("", "A = [1 0 1; 1 0 0]';\n", "stdin:1:19: this quote may swap the rows");
}

TEST(list_must_match_declared_dimensions)
{
    assert_all_load_as_grid("int m[3][4] = {1,0,1,1,\n1,0,0,0,\n1,1,0,1};",
                            "int m[][ 4 ] = {{1,0,1,1},{1,0,0,0},{1,1,0,1}};",
                            "int m[N][N+1] = {{1,0,1,1},{1,0,0,0},{1,1,0,1}};",
                            "char m[3][5] = {\"#.##\", \"#...\", \"##.#\"};",
                            "char m[3][80] = {{\"#.##\"}, {\"#...\"}, {\"##.#\"}};",
                            "char *m[3] = {\"#.##\", \"#...\", \"##.#\"};",
                            "char m[64] = {\"#.##\\n#...\\n##.#\"};",
                            "m[7] = [[1,0,1,1],[1,0,0,0],[1,1,0,1]]",
                            "int[,] m = new int[3, 4] {{1,0,1,1},{1,0,0,0},{1,1,0,1}};");
    static const char *const cases[][2] = {
        {"int m[3][3] = {0,1,0, 0,1,0, 0,0,0};",
         "stdin:1: the array is declared with 3 rows, but its initializer has 1; put each row"},
        {"int m[N][M] = {0,1,0, 0,1,0};", "does not show where its rows end"},
        {"int m[3u][2u] = {{0,1}};", "with 3 rows"},
        {"int m[][3] = {0,1,0, 0,1,0};", "with 3 columns, but its initializer has 6"},
        {"int m[3][2] = {{0,1,0},{0,1,0}};", "with 3 rows, but its initializer has 2"},
        {"// maze\nstatic int m[2][4] =\n{{0,1,0},{0,1,0}};",
         "stdin:2: the array is declared with 4 columns"},
        {"int m[9] = {0,1,0,\n0,1,0};", "with 9 cells, but its initializer has 6"},
        {"char *m[3] = {\"#.\", \"..\"};", "with 3 rows"},
        {"char m[2][2] = {\"#..\", \"...\"};", "with 2 columns"},
        {"var m = new int[2, 3] {{0,1},{0,1}};", "with 3 columns"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_load_error(cases[i][0], cases[i][1]);
    }
}

TEST(list_rejects_transforming_call_by_name)
{
    static const char *const cases[][2] = {
        {"np.transpose([[0,1,1],[0,0,0]])", "stdin:1:1: 'transpose' transforms the matrix"},
        {"m = np.array(np.fliplr(\n[[0,1],[0,0]]))", "'fliplr'"},
        {"{'grid': np.rot90([[0,1],[0,0]])}", "'rot90'"},
        {"m = np.logical_not([[0,1],[0,0]])", "'logical_not'"},
        {"m = list(zip(*[[0,1],[0,0]]))", "'zip'"},
        {"Transpose[{{0,1},{0,0}}]", "'Transpose'"},
        {"return np.flipud([\n[0,1],\n[0,0]\n])", "'flipud'"},
        {"m = [[0,1],[0,0]]\nm = np.transpose(m)\n", "stdin:2: 'transpose'"},
        {"m = [[0,1],[0,0]]\nm = m.T\n", "'m.T'"},
        {"m = [[0,1],[0,0]]\nm = 1 - m\n", "'1 -'"},
        {"m = ~np.array([\n[0,1],\n[0,0]\n])", "'~'"},
        {"m = not np.array([\n[0,1],\n[0,0]\n])", "'not'"},
        {"m = ~[0 1; 0 0]", "'~'"},
        {"m = 1 - np.array([[0,1],[0,0]])", "'1 -'"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_load_error(cases[i][0], cases[i][1]);
    }
    assert_all_load_as_grid(
        "# was np.flip(m)\nflipped = [[1,0,1,1],[1,0,0,0],[1,1,0,1]]\nseed = -1\n",
        "Drawn by A.T\n" GRID);
}

TEST(object_does_not_read_escaped_backslash_as_newline)
{
    assert_cli_output("-f length", "{\"map\": \"maps\\\\new.txt\", " GRID_MEMBER "}", 0, "4\n");
}

TEST(list_accepts_whitespace_longer_than_read_chunk)
{
    FILE *list = create_temporary_stream();
    fprintf(list, "[[0],\n%200000s[0]]\n", "");
    assert_string_equal(run_cli_with_stream("-f length", list).out, "1\n");
}

TEST(list_rejects_assignment_to_its_elements)
{
    assert_load_error("m = [[0,1],[0,0]]\nm[1][0] = 1\n",
                      "stdin:2: 'm[1][0] = 1' transforms the matrix");
    assert_load_error("maze = np.array([[0,1],[0,0]])\nmaze[:, -1] = 1\n", "stdin:2: 'maze[:, -1]");
    assert_load_error("int m[2][2] = {{0,1},{0,0}};\nm[1][0] = 1;\n", "transforms the matrix");
    assert_cli_output("-f maze",
                      "m = [[0,1],[0,0]]\nseen[0][0] = 1\nm[row][col] = 1\nm[0][0] == 0\n", 0,
                      "0 1\n0 0\n");
}
