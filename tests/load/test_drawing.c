/* Tests drawings. A long one is streamed with the layout of its first rows, and must load like a
 * short one or fail. */
#include <string.h>

#include "fixtures.h"
#include "formats.h"

#define SHADE "\xe2\x96\x91"
#define TWO_BLOCKS BLOCK BLOCK
#define TWO_SHADES SHADE SHADE

enum {
    SHORT = 30,
    LONG = 1100 /* more rows than the loader buffers */
};

/* `middle` is repeated. */
typedef struct {
    const char *top, *middle, *bottom;
} Drawing;

static String serialize_drawing(Drawing drawing, int middle_row_count)
{
    String text = {0};
    string_append(&text, "%s", drawing.top);
    for (int row = 0; row < middle_row_count; row++) {
        string_append(&text, "%s", drawing.middle);
    }
    string_append(&text, "%s", drawing.bottom);
    return text;
}

static void assert_drawing_cells(Drawing drawing, int middle_row_count, Drawing cells)
{
    String text = serialize_drawing(drawing, middle_row_count);
    String expected = serialize_drawing(cells, middle_row_count);
    assert_cli_output("-f maze", text.text, 0, expected.text);
    string_free(&expected);
    string_free(&text);
}

static void assert_drawing_error(Drawing drawing, int middle_row_count,
                                 const char *expected_substring)
{
    String text = serialize_drawing(drawing, middle_row_count);
    assert_cli_error("-f maze", text.text, expected_substring);
    string_free(&text);
}

TEST(streamed_drawing_matches_buffered_drawing)
{
    static const Drawing cases[][2] = {
        {{"  # ####\n", "  #    #\n", "        \n  #### #\n"},
         {"1 0 1 1 1 1\n", "1 0 0 0 0 1\n", "0 0 0 0 0 0\n1 1 1 1 0 1\n"}},
        {{" #   # #\n", " #     #\n", " # #   #\n"}, {"1 0 1 1\n", "1 0 0 1\n", "1 1 0 1\n"}},
        {{"", "####\n", "#..#\n"}, {"", "1 1 1 1\n", "1 0 0 1\n"}},
        {{"", "# # #\n", "# 0 #\n"}, {"", "1 1 1\n", "1 0 1\n"}},
        {{"     \n", " #   \n", "  ## \n     \n"},
         {"0 0 0 0 0\n", "0 1 0 0 0\n", "0 0 1 1 0\n0 0 0 0 0\n"}},
        {{"", TWO_BLOCKS TWO_BLOCKS "\n", TWO_SHADES TWO_BLOCKS "\n"}, {"", "1 1\n", "0 1\n"}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_drawing_cells(cases[i][0], SHORT, cases[i][1]);
        assert_drawing_cells(cases[i][0], LONG, cases[i][1]);
    }
}

TEST(streamed_drawing_rejects_late_spacing)
{
    const Drawing doubled = {"", TWO_SHADES TWO_SHADES "\n", TWO_BLOCKS TWO_SHADES "\n"};
    assert_drawing_cells(doubled, SHORT, (Drawing){"", "0 0\n", "1 0\n"});
    assert_drawing_error(doubled, LONG,
                         "stdin:1024: only the rows below this one show that a cell takes");

    const Drawing spaced = {"", "#    \n", "# # #\n"};
    assert_drawing_cells(spaced, SHORT, (Drawing){"", "1 0 0\n", "1 1 1\n"});
    assert_drawing_error(spaced, LONG, "a cell takes two columns");
}

TEST(streamed_drawing_rejects_late_margin)
{
    const Drawing open_below = {" ##### \n", " #   # \n", " #     \n"};
    assert_drawing_cells(open_below, SHORT,
                         (Drawing){"0 1 1 1 1 1 0\n", "0 1 0 0 0 1 0\n", "0 1 0 0 0 0 0\n"});
    assert_drawing_error(open_below, LONG, "are open cells or a margin");

    const Drawing ragged = {"", " ## \n", " #\n"};
    assert_drawing_cells(ragged, SHORT, (Drawing){"", "1 1\n", "1 0\n"});
    assert_drawing_error(ragged, LONG, "are open cells or a margin");

    const Drawing blank_above = {"     \n#####\n", "#   #\n", "#    \n"};
    assert_drawing_cells(blank_above, SHORT,
                         (Drawing){"0 0 0 0 0\n1 1 1 1 1\n", "1 0 0 0 1\n", "1 0 0 0 0\n"});
    assert_drawing_error(blank_above, LONG, "are open cells or a margin");
}

TEST(streamed_drawing_keeps_trailing_space_row)
{
    const Drawing drawing = {"#####\n", "#   #\n", "#    \n     \n"};
    const Drawing cells = {"1 1 1 1 1\n", "1 0 0 0 1\n", "1 0 0 0 0\n0 0 0 0 0\n"};
    assert_drawing_cells(drawing, SHORT, cells);
    assert_drawing_cells(drawing, LONG, cells);
}

TEST(streamed_drawing_reports_same_errors_as_buffered)
{
    static const struct {
        Drawing drawing;
        const char *message;
    } cases[] = {
        {{"####### \n#  #   #\n", "#     # \n", "####### \n"}, "stdin:2: row extends to column"},
        {{"######\n####\n", "######\n", "#....#\n"}, "stdin:2: row has 4 characters"},
        {{"#######\n", "#     #\n", "#######\nE\n"}, "this line may be a heading or a row"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_drawing_error(cases[i].drawing, SHORT, cases[i].message);
        assert_drawing_error(cases[i].drawing, LONG, cases[i].message);
    }
}

/* Rows of blocks and spaces take a fast path once both symbols are cached. */
TEST(drawing_keeps_third_symbol_among_blocks)
{
    const char *top = BLOCK " " BLOCK BLOCK "\n";
    const char *middle = BLOCK "  " BLOCK "\n";
    const char *top_cells = "1 0 1 1\n";
    const char *middle_cells = "1 0 0 1\n";
    assert_drawing_cells((Drawing){top, middle, BLOCK " E" BLOCK "\n"}, SHORT,
                         (Drawing){top_cells, middle_cells, "1 0 E 1\n"});
    /* The shade has the same first two bytes as the block. */
    assert_drawing_cells((Drawing){top, middle, BLOCK " " SHADE BLOCK "\n"}, SHORT,
                         (Drawing){top_cells, middle_cells, "1 0 0 1\n"});
    assert_drawing_error((Drawing){top, middle, BLOCK " \xe2" BLOCK "\n"}, SHORT, "stdin:32:");
}

TEST(drawing_accepts_space_as_wall)
{
    Maze *maze = NULL;
    MazeError error;
    const char text[] = "xxx\n x\n\nx\n";
    assert_int_equal(maze_load_text(text, strlen(text), &(MazeSyntax){.walls = " "}, &maze, &error),
                     MAZE_OK);
    assert_true(maze_rows(maze) == 4 && maze_cols(maze) == 3);
    for (long cell = 0; cell < 12; cell++) {
        assert_int_equal(maze_is_open(maze, (MazeCell){cell / 3, cell % 3}),
                         "xxx x    x  "[cell] == 'x');
    }
    maze_free(maze);
}

TEST(drawing_locates_cells_by_column)
{
    assert_all_load_as_grid(DRAWN, "* **\n*\n** *\n", "   X XX  \n   X\n   XX X\n",
                            "%0%%\n%000\n%%0%\n", "@ . @ @\n@ . . .\n@ @ . @\n",
                            "#   # #\n#\n# #   #\n", "#.##\n#.  \n## #\n",
                            "#,.,#,#\n#,.,.,.\n#,#,.,#\n", "#  .  #  #\n#  .  .  .\n#  #  .  #\n",
                            "  #.##\n#...\n \n ##.#\n", "\"# ##\",\n\"#   \",\n\"## #\"\n");
    assert_cli_output("-f maze", "[\" #\", \" #\"]", 0, "0 1\n0 1\n");
    assert_cli_output("--wall +-| -f maze", "+ -+\n|\n+- +\n", 0, GRID);
    assert_cli_output("--wall 1 -f maze", "1111\n1\n11 1\n", 0, "1 1 1 1\n1 0 0 0\n1 1 0 1\n");
}

TEST(drawing_ignores_trailing_tabs)
{
    assert_all_load_as_grid("# ##\t\n#   \t\t\n## #\n");
}

TEST(drawing_rejects_irregular_rows_and_symbols)
{
    assert_load_error("#.##\n#.. \n##.#\n", "stdin:2: row has 3 cells");
    assert_load_error("# ##\n  \n## #\n", "stdin:2: a line of spaces");
    assert_load_error("#.##\n*...\n", "stdin:2:1: both '#' and '*' look like walls");
    assert_load_error("# # #\n. ? .\n", "stdin:2:3: unknown symbol '?'");
    assert_cli_error("--wall #", "#o##\n#o\n", "stdin:2: row has 2 characters");
}

TEST(drawing_rejects_misaligned_row)
{
    assert_load_error("# # # #\n# S   #\n # # # #\n#   E #\n# # # #\n",
                      "stdin:3: row extends to column");
    assert_load_error("# # # # #\n# S     #\n# # ##  #\n#     E #\n# # # # #\n",
                      "stdin:3: in the other rows every second column is blank");
    assert_load_error("# ###\n# # #\n# ####\n#   #\n### #\n", "stdin:3: row extends to column");
    assert_load_error("  # ###\n  # # #\n # ###\n  #   #\n  ### #\n",
                      "stdin:3: row extends to column");
    assert_load_error("# ###\n# # #\n####\n#   #\n### #\n", "stdin:3: row has 4 characters");
    assert_load_error("\t# #\n# #\n", "stdin:2: row is indented by 0 tabs, but the first row by 1");
}

TEST(streamed_drawing_rejects_late_misaligned_row)
{
    assert_drawing_error((Drawing){"", "# # ##\n", "#   ###\n"}, LONG,
                         "stdin:1101: row extends to column 7, but the other rows end at 6");
    assert_drawing_error((Drawing){"", " # # ##\n", "##   ##\n"}, LONG,
                         "stdin:1101: row extends to column 1, but the other rows begin at 2");
    assert_drawing_error((Drawing){"# # # #\n", "#     #\n", "# # # #\nE\n"}, LONG,
                         "may be a heading or a row");
}
