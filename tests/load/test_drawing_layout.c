/* Tests the inference of spacing and margins. Small frameless mazes give the least evidence: each
 * must load exactly or fail, and few may fail. */
#include <string.h>

#include "fixtures.h"
#include "formats.h"

enum {
    MIN_WALLS_FOR_SPACING = 12 /* this many walls show that a drawing is spaced or doubled */
};

/* The bounds are inclusive. */
typedef struct {
    int top, bottom, left, right;
} TestRect;

static TestRect get_whole_rect(const TestMaze *test_maze)
{
    return (TestRect){.top = 0,
                      .bottom = test_maze->row_count - 1,
                      .left = 0,
                      .right = test_maze->column_count - 1};
}

static int count_walls(const TestMaze *test_maze, TestRect rect)
{
    int walls = 0;
    for (int row = rect.top; row <= rect.bottom; row++) {
        for (int col = rect.left; col <= rect.right; col++) {
            if (test_maze->cells[get_test_cell_index(test_maze, row, col)] == WALL) {
                walls++;
            }
        }
    }
    return walls;
}

static bool is_row_half_wall(const TestMaze *test_maze, TestRect rect, int row)
{
    rect.top = row;
    rect.bottom = row;
    return 2 * count_walls(test_maze, rect) >= rect.right - rect.left + 1;
}

/* One row may run from a gap to a gap, and does not count. */
static bool is_column_half_wall(const TestMaze *test_maze, TestRect rect, int col)
{
    rect.left = col;
    rect.right = col;
    return 2 * count_walls(test_maze, rect) >= rect.bottom - rect.top;
}

/* Whether each side of the area is at least half wall, and no wall lies outside it. */
static bool is_frame(const TestMaze *test_maze, TestRect rect)
{
    if (!is_row_half_wall(test_maze, rect, rect.top) ||
        !is_row_half_wall(test_maze, rect, rect.bottom)) {
        return false;
    }
    return is_column_half_wall(test_maze, rect, rect.left) &&
           is_column_half_wall(test_maze, rect, rect.right) &&
           count_walls(test_maze, rect) == count_walls(test_maze, get_whole_rect(test_maze));
}

static bool has_frame_in_rows(const TestMaze *test_maze, int top, int bottom)
{
    for (int left = 0; left < test_maze->column_count; left++) {
        for (int right = left + 2; right < test_maze->column_count; right++) {
            const TestRect rect = {.top = top, .bottom = bottom, .left = left, .right = right};
            if (is_frame(test_maze, rect)) {
                return true;
            }
        }
    }
    return false;
}

static bool has_frame(const TestMaze *test_maze)
{
    for (int top = 0; top < test_maze->row_count; top++) {
        for (int bottom = top + 2; bottom < test_maze->row_count; bottom++) {
            if (has_frame_in_rows(test_maze, top, bottom)) {
                return true;
            }
        }
    }
    return false;
}

/* Whether every second column, from `first` on, makes a frame and holds all the walls. */
static bool is_spaced_frame_from(const TestMaze *test_maze, int first)
{
    TestMaze half =
        create_test_maze(test_maze->row_count, (test_maze->column_count + 1 - first) / 2);
    for (int row = 0; row < half.row_count; row++) {
        for (int col = 0; col < half.column_count; col++) {
            half.cells[get_test_cell_index(&half, row, col)] =
                test_maze->cells[get_test_cell_index(test_maze, row, first + 2 * col)];
        }
    }
    const bool has_all_walls = count_walls(&half, get_whole_rect(&half)) ==
                               count_walls(test_maze, get_whole_rect(test_maze));
    const bool is_spaced_frame = has_all_walls && has_frame(&half);
    free_test_maze(&half);
    return is_spaced_frame;
}

static TestMaze generate_frameless_maze(Random *random)
{
    const int row_count = 2 + get_random_below(random, 7);
    TestMaze test_maze = create_test_maze(row_count, 3 + get_random_below(random, 6));
    const int percent_walls = 15 + get_random_below(random, 30);
    for (int row = 0; row < test_maze.row_count; row++) {
        for (int col = 0; col < test_maze.column_count; col++) {
            test_maze.cells[get_test_cell_index(&test_maze, row, col)] =
                is_random_percent(random, percent_walls) ? WALL : OPEN;
        }
    }
    return test_maze;
}

/* Where spaces are the open cells, trimming or indenting loses the edges of a frameless maze. */
static bool preserves_outer_spaces(const TestFormat *format)
{
    const bool is_indented = *format->before == ' ' && strchr(format->before, '\'') == NULL;
    return !is_indented && !(format->traits & (TRIMMED | ROOMS));
}

/* Detecting a spacing needs enough walls, and spaces around a frame are read as a margin. */
static bool can_represent_with_spaces(const TestFormat *format, const TestMaze *test_maze)
{
    const bool has_two_columns_per_cell = *format->separator != '\0' || strlen(format->open) > 1;
    const int min_wall_count = has_two_columns_per_cell ? MIN_WALLS_FOR_SPACING : 1;
    if (!preserves_outer_spaces(format) ||
        count_walls(test_maze, get_whole_rect(test_maze)) < min_wall_count) {
        return false;
    }
    return !has_frame(test_maze) && !is_spaced_frame_from(test_maze, 0) &&
           !is_spaced_frame_from(test_maze, 1);
}

/* Whether all walls are in the even columns, or all in the odd ones. */
static bool has_blank_second_columns(const TestMaze *test_maze)
{
    int in_even_columns = 0;
    for (int col = 0; col < test_maze->column_count; col += 2) {
        const TestRect column = {
            .top = 0, .bottom = test_maze->row_count - 1, .left = col, .right = col};
        in_even_columns += count_walls(test_maze, column);
    }
    return in_even_columns == 0 ||
           in_even_columns == count_walls(test_maze, get_whole_rect(test_maze));
}

/* Such a maze may fail to load. */
static bool resembles_spaced_drawing(const TestFormat *format, const TestMaze *test_maze)
{
    return *format->open == ' ' && has_blank_second_columns(test_maze);
}

/* Some formats cannot represent every frameless maze. */
static bool can_represent_maze(const TestFormat *format, const TestMaze *test_maze)
{
    if (*format->open == ' ') {
        return can_represent_with_spaces(format, test_maze);
    }
    if ((format->traits & NETPBM) && has_frame(test_maze)) {
        return false;
    }
    return count_walls(test_maze, get_whole_rect(test_maze)) <
           test_maze->row_count * test_maze->column_count;
}

/* Returns false if loading fails, and fails the test if it is misread. */
static bool try_load_and_compare(const TestFormat *format, const TestMaze *test_maze)
{
    String text = serialize_maze(test_maze, format);
    const CliResult result = load_with_format(format, text.text, text.length);
    if (result.status == 0 && count_differing_rows(result.out, test_maze) != 0) {
        fail_msg("%s\nwas read as\n%s", text.text, result.out);
    }
    string_free(&text);
    return result.status == 0;
}

TEST(frameless_maze_loads_exactly_or_rarely_fails)
{
    Random random = {15};
    for (const TestFormat *format = test_formats; format < test_formats + test_format_count;
         format++) {
        int attempt_count = 0;
        int error_count = 0;
        for (int i = 0; i < 2000; i++) {
            TestMaze test_maze = generate_frameless_maze(&random);
            if (can_represent_maze(format, &test_maze)) {
                attempt_count++;
                if (!try_load_and_compare(format, &test_maze) &&
                    !resembles_spaced_drawing(format, &test_maze)) {
                    error_count++;
                }
            }
            free_test_maze(&test_maze);
        }
        if (100 * error_count > attempt_count) {
            fail_msg("format %d: %d of %d failed to load", (int)(format - test_formats),
                     error_count, attempt_count);
        }
    }
}

TEST(layout_rejects_ambiguous_spacing)
{
    const char *message = "stdin:1: every second column is blank, so those spaces may be open "
                          "cells or delimiters; draw the open cells as dots";
    assert_cli_error("", "S   #    \n    #    \n# #     E\n", message);
    assert_cli_error("", " S   #\n # #   E\n", message);
    assert_cli_error("--wall W", "S   W\nW W   E\n", message);
}

TEST(layout_uses_open_symbol_to_resolve_spacing)
{
    assert_cli_output("-f maze", "S . # .\n# # . E\n", 0, "S 0 1 0\n1 1 0 E\n");
    assert_cli_output("-f maze", "S...#..\n#.#...E\n", 0, "S 0 0 0 1 0 0\n1 0 1 0 0 0 E\n");
}

TEST(layout_accepts_unambiguous_spacing)
{
    /* No two symbols are near each other. */
    assert_cli_output("-f maze", "S   #\n#   E\n", 0, "S 0 0 0 1\n1 0 0 0 E\n");
    /* One symbol is in an odd column. */
    assert_cli_output("-f maze", "S  # \n# # E\n", 0, "S 0 0 1 0\n1 0 1 0 E\n");
    /* The rows are strings. */
    assert_cli_output("-f maze", "['S   #', '# # E']", 0, "S 0 0 0 1\n1 0 1 0 E\n");
    /* There is a frame. */
    assert_cli_output("-f maze", "# # #\nS   E\n# # #\n", 0, "1 1 1\nS 0 E\n1 1 1\n");
    /* There are twelve symbols. */
    assert_cli_output("-f maze", "S # # # # #   #\n  #   # #   # E\n", 0,
                      "S 1 1 1 1 1 0 1\n0 1 0 1 1 0 1 E\n");
}

TEST(layout_rejects_margin_around_sparse_frame)
{
    const char *message = "the spaces around them may be open cells or a margin";
    assert_cli_error("", "        \n## #  ##\n#S  ##  \n#  # ##E\n# ## # #\n", message);
    assert_cli_error("", "## #  ##\n#S  ##  \n#  # ##E\n# ## # #\n        \n", message);
    assert_cli_error("", " ## #  ##\n #S  ##  \n #  # ##E\n # ## # #\n", message);
}

TEST(layout_accepts_dense_frame_or_no_margin)
{
    assert_cli_output("-f maze", "      \n # ## \n #SE# \n ## # \n", 0,
                      "1 0 1 1\n1 S E 1\n1 1 0 1\n");
    assert_cli_output("-f maze", "## #  ##\n#S  ##  \n#  # ##E\n# ## # #\n", 0,
                      "1 1 0 1 0 0 1 1\n1 S 0 0 1 1 0 0\n1 0 0 1 0 1 1 E\n1 0 1 1 0 1 0 1\n");
}

TEST(layout_drops_margin_only_around_frame)
{
    assert_cli_output("-f maze", "       \n  # #  \n  ###  \n  # #  \n       \n", 0,
                      "1 0 1\n1 1 1\n1 0 1\n");
    assert_cli_output("-f maze", "     \n ##  \n     \n  S  \n     \n", 0,
                      "0 0 0 0 0\n0 1 1 0 0\n0 0 0 0 0\n0 0 S 0 0\n0 0 0 0 0\n");
    assert_cli_output("-f maze", "#.#\n   \n#..\n", 0, "1 0 1\n0 0 0\n1 0 0\n");
    assert_cli_output("-f maze", "[\"  \", \"  \"]", 0, "0 0\n0 0\n");

    assert_cli_output("-f length", "  S    \n # ### \n ##### \n ### # \n    E  \n", 1, "none\n");
}

TEST(layout_requires_three_quarters_wall_for_margin)
{
    const char *twelve_of_sixteen = "  # ## \n"
                                    " #   # \n"
                                    "     # \n"
                                    " #   # \n"
                                    " ## ## \n";
    const char *eleven_of_sixteen = "  # ## \n"
                                    " #   # \n"
                                    "     # \n"
                                    " #     \n"
                                    " ## ## \n";
    assert_cli_output("-f maze", twelve_of_sixteen, 0,
                      "0 1 0 1 1\n1 0 0 0 1\n0 0 0 0 1\n1 0 0 0 1\n1 1 0 1 1\n");
    assert_load_error(eleven_of_sixteen, "stdin:1: the outer walls have many gaps");
}

TEST(layout_keeps_spaces_of_strings)
{
    assert_cli_output("-f maze", "[\"#   #\", \"  #  \"]", 0, "1 0 0 0 1\n0 0 1 0 0\n");
    assert_cli_output("-f maze", "[\"     \", \" ### \", \" # # \", \" ### \"]", 0,
                      "0 0 0 0 0\n0 1 1 1 0\n0 1 0 1 0\n0 1 1 1 0\n");
}

TEST(layout_rejects_possible_heading)
{
    assert_cli_error("", "# 2\n# ####\n#    #\n#### #\n", "stdin:1: this line may be a heading");
}
