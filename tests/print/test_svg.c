/* The SVG format. */
#include <stdlib.h>
#include <string.h>

#include "harness.h"

/* The walls are the last group with square ends. */
static void rasterize_svg_walls(const char *svg, TestMaze *raster)
{
    for (const char *next; (next = strstr(svg + 1, "square")) != NULL;) {
        svg = next;
    }
    const char *end = strstr(svg, "</g>");
    while ((svg = strchr(svg, 'M')) != NULL && svg < end) {
        char *at = NULL;
        const int col = (int)strtol(svg + 1, &at, 10);
        const int cell = get_test_cell_index(raster, (int)strtol(at + 1, &at, 10), col);
        const int step = *at == 'h' ? 1 : raster->stride;
        for (long i = strtol(at + 1, &at, 10); i >= 0; i--) {
            raster->cells[cell + i * step] = WALL;
        }
        svg = at;
    }
}

TEST(svg_strokes_cover_exactly_the_walls)
{
    Random random = {7};
    for (int i = 0; i < 200; i++) {
        TestMaze test_maze = generate_random_maze(&random, i < 4 ? 700 : 9, i < 4 ? 700 : 70);
        TestMaze raster = create_test_maze(test_maze.row_count, test_maze.column_count);
        memset(raster.cells, OPEN, (size_t)get_padded_cell_count(&raster));
        rasterize_svg_walls(run_cli_with_maze(i % 2 ? "-f svg" : "-f svg -s stack", &test_maze).out,
                            &raster);
        for (int cell = 0; cell < test_maze.row_count * test_maze.column_count; cell++) {
            const int at = get_test_cell_index(&test_maze, cell / test_maze.column_count,
                                               cell % test_maze.column_count);
            assert_int_equal(raster.cells[at] == WALL, test_maze.cells[at] == WALL);
        }
        free_test_maze(&raster);
        free_test_maze(&test_maze);
    }
}

TEST(svg_merges_walls_and_draws_route_as_polyline)
{
    const char *svg = run_cli("-f svg", "S000\n1110\n1E00\n").out;
    assert_contains(svg, "d=\"M0,1h2M0,1v1\"");
    assert_contains(svg, "d=\"M0,0L3,0L3,2L1,2\"");
    assert_contains(svg, "<circle cx=\"0\" cy=\"0\"");
    assert_contains(svg, "<circle cx=\"1\" cy=\"2\"");
    assert_contains(run_cli("-f svg", "S1E\n").out, "<circle cx=\"2\" cy=\"0\"");
}

TEST(svg_gives_isolated_wall_nonzero_length)
{
    assert_contains(run_cli("-f svg", "S00\n010\n00E\n").out, "d=\"M1,1h.001\"");
}

TEST(svg_stays_within_renderer_limits)
{
    String maze = {0};
    for (int row = 0; row < 20001; row++) {
        string_append(&maze, "%s\n", row % 2 == 0 ? "000" : row % 4 == 1 ? "110" : "011");
    }
    const char *svg = run_cli("-f svg", maze.text).out;
    assert_contains(svg, "width=\"8\" height=\"32000\"");
    for (const char *line = svg, *end; (end = strchr(line, '\n')) != NULL; line = end + 1) {
        assert_true(end - line < 30000);
    }
    string_free(&maze);
}

TEST(svg_thickens_route_and_endpoints_for_small_cells)
{
    String maze = {0};
    string_append(&maze, "S%0300dE\n", 0);
    const char *svg = run_cli("-f svg", maze.text).out;
    assert_contains(svg, "stroke-width=\"1\"");
    assert_contains(svg, "r=\"1.5\"");
    svg = run_cli("-f svg", "S0E\n").out;
    assert_contains(svg, "stroke-width=\".42\"");
    assert_contains(svg, "r=\".4\"");
    string_free(&maze);
}
