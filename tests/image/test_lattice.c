/* Lattices: a drawn maze loads as the same maze, or as pixels with the same solvability. */
#include <string.h>

#include "../bench/families.h"
#include "drawing.h"
#include "mazesolve.h"
#include "reference.h"

enum {
    SAMPLES_PER_FAMILY = 120
};

typedef enum {
    LOADED_AS_SAME_MAZE,
    LOADED_AS_PIXELS,
    OUTCOME_COUNT
} Outcome;

static String serialize_rows(const TestMaze *test_maze)
{
    String rows = {0};
    for (int row = 0; row < test_maze->row_count; row++) {
        string_append(&rows, "%.*s\n", test_maze->column_count,
                      test_maze->cells + get_test_cell_index(test_maze, row, 0));
    }
    return rows;
}

/* Closes a random row in a third of the mazes, so that some have no route. */
static TestMaze generate_sample(const MazeFamily *family, Random *random)
{
    const int row_count = 7 + 2 * get_random_below(random, 16);
    const int column_count = 7 + 2 * get_random_below(random, 16);
    const TestMaze test_maze = generate_family_maze(family, row_count, column_count, random);
    if (is_random_percent(random, 33)) {
        const int row = 2 + 2 * get_random_below(random, row_count / 2 - 1);
        memset(test_maze.cells + get_test_cell_index(&test_maze, row, 0), WALL,
               (size_t)column_count);
    }
    return test_maze;
}

static bool is_solvable(TestMaze *test_maze)
{
    char *exit_cell = &test_maze->cells[get_test_cell_index(test_maze, test_maze->row_count - 1,
                                                            test_maze->column_count - 2)];
    *exit_cell = EXIT;
    test_maze->start = get_test_cell_index(test_maze, 0, 1);
    BfsResult bfs = reference_bfs(test_maze, false);
    const bool has_route = bfs.exit != 0;
    free_bfs_result(&bfs);
    *exit_cell = OPEN;
    return has_route;
}

static Geometry generate_geometry(Random *random, bool has_thin_walls)
{
    const double unit = is_random_percent(random, 50) ? 1 : 1.0 / 16;
    Geometry geometry = {.margin = get_random_below(random, (int)(12 / unit)) * unit,
                         .is_antialiased = is_random_percent(random, 50)};
    geometry.wall = (has_thin_walls ? 1 : 3) +
                    get_random_below(random, (int)((has_thin_walls ? 3 : 6) / unit)) * unit;
    geometry.corridor =
        has_thin_walls ? 2 * geometry.wall + 4 + get_random_below(random, (int)(8 / unit)) * unit
                       : geometry.wall;
    return geometry;
}

/* In a maze of rooms, the posts are walls whatever the source has there. */
static bool matches_source(const char *loaded, const TestMaze *source, bool has_rooms)
{
    if (strlen(loaded) != 2 * (size_t)source->row_count * (size_t)source->column_count) {
        return false;
    }
    for (int row = 0; row < source->row_count; row++) {
        for (int column = 0; column < source->column_count; column++, loaded += 2) {
            const bool is_post = has_rooms && row % 2 == 0 && column % 2 == 0;
            if (*loaded !=
                (is_post ? WALL : source->cells[get_test_cell_index(source, row, column)])) {
                return false;
            }
        }
    }
    return true;
}

/* Thin walls of k pixels, with all edges at multiples of k, are also a picture of blocks. Returns
 * true if `loaded` has one cell for each such block. */
static bool is_downscaled_image(const TestImage *image, const char *loaded)
{
    const CliResult pixels = run_cli_with_image("--pixels -f maze", image);
    const size_t width = strcspn(pixels.out, "\n") / 2 + 1;
    const size_t column_count = strcspn(loaded, "\n") / 2 + 1;
    const size_t scale = width / column_count;
    bool is_equal = pixels.out_length == strlen(loaded) * scale * scale;
    for (size_t i = 0; is_equal && i < pixels.out_length / 2; i++) {
        is_equal =
            pixels.out[2 * i] == loaded[2 * (i / width / scale * column_count + i % width / scale)];
    }
    return is_equal;
}

static Outcome check_drawn_maze(TestMaze *source, Geometry geometry, const char *family_name)
{
    String rows = serialize_rows(source);
    TestImage image = draw_grid(rows.text, geometry);
    String file = encode_ppm(&image);
    Maze *maze = NULL;
    MazeError error;
    assert_int_equal(maze_load_text(file.text, file.length, NULL, &maze, &error), MAZE_OK);
    const bool is_pixels =
        maze_rows(maze) == (size_t)image.height && maze_cols(maze) == (size_t)image.width;
    const bool has_rooms = maze_has_rooms(maze);
    maze_free(maze);
    const CliResult result = run_cli_with_image("-q", &image);
    const CliResult printed = run_cli_with_image("-f maze", &image);
    String grid = {0};
    string_append_bytes(&grid, printed.out, printed.out_length);
    const char *loaded = grid.text;
    const bool is_same = matches_source(loaded, source, has_rooms);
    const bool is_lossless = is_pixels || (!is_same && is_downscaled_image(&image, loaded));
    /* A gap with a wall directly behind it looks like a notch in the frame. */
    const bool is_error_allowed =
        result.status == 2 &&
        (source->cells[get_test_cell_index(source, source->row_count - 2,
                                           source->column_count - 2)] == WALL);
    if (!is_error_allowed &&
        (!(is_same || is_lossless) || result.status != (is_solvable(source) ? 0 : 1))) {
        fail_msg("%s, wall %g, corridor %g, margin %g, anti-aliased %d: same %d, status %d\n%s\n%s",
                 family_name, geometry.wall, geometry.corridor, geometry.margin,
                 geometry.is_antialiased, is_same, result.status, rows.text,
                 is_pixels ? "" : loaded);
    }
    string_free(&grid);
    string_free(&file);
    string_free(&rows);
    free_image(&image);
    return is_same ? LOADED_AS_SAME_MAZE : LOADED_AS_PIXELS;
}

static void check_all_families(bool has_thin_walls)
{
    Random random = {has_thin_walls};
    for (const MazeFamily *family = maze_families; family < maze_families + FAMILY_COUNT;
         family++) {
        int counts[OUTCOME_COUNT] = {0};
        for (int i = 0; i < SAMPLES_PER_FAMILY; i++) {
            TestMaze source = generate_sample(family, &random);
            counts[check_drawn_maze(&source, generate_geometry(&random, has_thin_walls),
                                    family->name)]++;
            free_test_maze(&source);
        }
        /* The first three families have walls on nearly every line of the lattice. */
        if (family < maze_families + 3) {
            assert_in_range(counts[LOADED_AS_PIXELS], 0, SAMPLES_PER_FAMILY / 10);
        }
    }
}

TEST(scaled_blocks_load_as_same_maze_or_pixels)
{
    check_all_families(false);
}

TEST(thin_walls_load_as_same_maze_or_pixels)
{
    check_all_families(true);
}

TEST(one_pixel_per_cell_equals_text)
{
    Random random = {3};
    for (int i = 0; i < FAMILY_COUNT * SAMPLES_PER_FAMILY; i++) {
        TestMaze source = generate_sample(&maze_families[i % FAMILY_COUNT], &random);
        String rows = serialize_rows(&source);
        String expected = {0};
        const CliResult result = run_cli("", rows.text);
        string_append_bytes(&expected, result.out, result.out_length);
        TestImage image = draw_grid(rows.text, ONE_PIXEL_PER_CELL);
        assert_image_output("", &image, expected.text);
        free_image(&image);
        string_free(&expected);
        string_free(&rows);
        free_test_maze(&source);
    }
}

#define ROOMS                                                                                      \
    "# #######\n# #     #\n# # ### #\n#   #   #\n##### ###\n#   #   #\n# ##### #\n#       "        \
    "#\n####### #\n"

static const Geometry thin_walls = {.wall = 2, .corridor = 11};

static void check_size(const char *arguments, const TestImage *image, const char *expected)
{
    assert_contains(get_output_or_error(run_cli_with_image(arguments, image)), expected);
}

TEST(pixels_option_and_coordinates_disable_lattice)
{
    TestImage image = draw_grid(ROOMS, thin_walls);
    check_size("-f json", &image, "\"rows\":4,\"cols\":4");
    check_size("-f json --corners", &image, "\"rows\":4,\"cols\":4");
    check_size("-f json --pixels", &image, "\"rows\":54,\"cols\":54");
    check_size("-f json --start 0,5", &image, "\"rows\":54,\"cols\":54");
    free_image(&image);
}

TEST(lattice_is_rejected_if_pixels_contradict_it)
{
    static const struct {
        Point top_left, bottom_right;
        Color color;
    } defects[] = {{{7, 26}, {8, 28}, WHITE},   /* a narrow door in a wall */
                   {{26, 52}, {28, 54}, WHITE}, /* a missing post within a wall */
                   {{2, 17}, {13, 18}, BLACK},  /* a wall between two lines */
                   {{6, 6}, {9, 9}, BLACK}};    /* an obstacle in a room */
    for (size_t i = 0; i < COUNT_OF(defects); i++) {
        TestImage image = draw_grid(ROOMS, thin_walls);
        draw_rect(&image, defects[i].top_left, defects[i].bottom_right, defects[i].color);
        check_size("-f json", &image, "\"rows\":54,");
        free_image(&image);
    }
}

TEST(line_without_walls_is_interpolated)
{
    TestImage image = draw_grid("# #########\n#   # # # #\n### # # # #\n#   #     #\n# ####### "
                                "#\n#         #\n######### #\n",
                                thin_walls);
    check_size("-f json", &image, "\"rows\":3,\"cols\":5");
    free_image(&image);
}

TEST(few_even_edges_are_not_blocks)
{
    assert_cli_output("--corners -f length", "P1 6 6 000000 000000 000000 000000 000000 000000", 0,
                      "10\n");
    assert_cli_output("--corners -f length", "P1 6 6 000000 000000 001100 001100 000000 000000", 0,
                      "10\n");
}

TEST(large_image_has_lattice)
{
    Random random = {1};
    TestMaze source = generate_family_maze(&maze_families[0], 301, 201, &random);
    assert_int_equal(check_drawn_maze(&source, (Geometry){1.5, 5.25, 3, true}, "corridors"),
                     LOADED_AS_SAME_MAZE);
    free_test_maze(&source);
}

TEST(rooms_in_margin_reject_lattice)
{
    TestImage image = draw_grid("  #########  \n  #     # #  \n### ### # ###\n    #   #   #\n##### "
                                "##### #\n#   # #     #\n# # # # #####\n# #   #     #\n# ######### "
                                "#\n#         #  \n### ##### ###\n  #     # #  \n  #########  \n",
                                (Geometry){2, 11, 4, false});
    check_size("-f json --corners", &image, "\"rows\":88,");
    free_image(&image);
}

TEST(thick_walls_are_blocks)
{
    TestImage image = draw_grid(ROOMS, (Geometry){.wall = 9, .corridor = 5});
    check_size("-f json", &image, "\"rows\":9,\"cols\":9");
    free_image(&image);
}

TEST(marker_in_doorway_belongs_to_adjacent_room)
{
    TestImage image = draw_grid("#g#######\n# #     #\n# # ### #\n#   #   #\n##### ###\n#   #   "
                                "#\n# ##### #\n#       #\n#######r#\n",
                                thin_walls);
    assert_image_output("-f summary", &image, "shortest route: 10 moves from (0,0) to (3,3)\n");
    free_image(&image);
}
