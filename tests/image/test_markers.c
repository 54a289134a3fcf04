/* Colored markers, and their distinction from colored walls, backgrounds and drawn routes. */
#include <string.h>

#include "drawing.h"
#include "mazesolve.h"

#define SUMMARY(length, start, exit)                                                               \
    "shortest route: " #length " moves from (" start ") to (" exit ")\n"

static const Geometry thin_walls = {.wall = 2, .corridor = 14, .margin = 16};

/* Draws a closed maze of 4 x 4 rooms. `symbols` has the colors of three of its corner rooms. */
static TestImage draw_marked_maze(const char *symbols, Geometry geometry)
{
    String rows = {0};
    string_append(&rows,
                  "#########\n#%c     %c#\n####### #\n#       #\n# #######\n#       #\n####### "
                  "#\n#%c      #\n#########\n",
                  symbols[0], symbols[1], symbols[2]);
    const TestImage image = draw_grid(rows.text, geometry);
    string_free(&rows);
    return image;
}

static void check_markers(const char *symbols, const char *arguments, const char *expected)
{
    TestImage image = draw_marked_maze(symbols, thin_walls);
    const CliResult result = run_cli_with_image(arguments, &image);
    free_image(&image);
    assert_contains(get_output_or_error(result), expected);
}

static TestImage draw_maze_with_gaps(void)
{
    return draw_grid("# #######\n#       #\n####### #\n#       #\n# #######\n#       #\n####### "
                     "#\n#       #\n# #######\n",
                     thin_walls);
}

static void draw_disk(TestImage *image, double x, double y, Color color)
{
    draw_line(image, (Point){x, y}, (Point){x, y}, 9, color);
}

TEST(start_is_first_marker_by_hue_precedence)
{
    static const char hues[] = "grbycm";
    for (size_t first = 0; first < 6; first++) {
        for (size_t second = first + 1; second < 6; second++) {
            check_markers((const char[]){hues[second], ' ', hues[first]}, "-f summary",
                          SUMMARY(15, "3,0", "0,0"));
        }
    }
    check_markers("r r", "-f summary", SUMMARY(15, "0,0", "3,0"));
}

TEST(color_names_select_markers)
{
    check_markers("g r", "-f summary --start red", SUMMARY(15, "3,0", "0,0"));
    check_markers("g r", "-f summary --exit green", SUMMARY(15, "3,0", "0,0"));
    check_markers("gbr", "-f summary --start red --exit blue", SUMMARY(12, "3,0", "0,3"));
    check_markers("gbr", "-f summary --start red --exit green --exit blue",
                  SUMMARY(12, "3,0", "0,3"));
    check_markers("grr", "-f summary --start green --exit red", SUMMARY(3, "0,0", "0,3"));
    check_markers("grr", "--start red --exit green", "a second start");
    check_markers(
        "g r", "--start blue",
        "no marker has the color 'blue'; the image's markers are: green (0,0), red (3,0)");
    check_markers("   ", "--start S", "no marker has the color 'S'; the image's markers are: none");
}

TEST(marker_count_other_than_two_is_deferred_error)
{
    check_markers("g  ", "", "image has 1 marker, expected 2: green (0,0)");
    check_markers("gbr", "", "image has 3 markers, expected 2: green (0,0), red (3,0), blue (0,3)");
    check_markers("gbr", "--start green", "image has 3 markers");
    check_markers("gbr", "--corners -f length", "12\n");
}

TEST(many_markers_are_listed_in_part_and_cannot_be_named)
{
    TestImage image = create_image(200, 200, WHITE);
    for (int i = 0; i < 1600; i++) {
        image.pixels[i / 40 * 5 * 200 + i % 40 * 5] = RED;
    }
    assert_image_error("", &image,
                       "image has 1600 markers, expected 2: red (0,0), red (0,5), red (0,10), red "
                       "(0,15), red (0,20), ...");
    assert_image_error("--exit red", &image, "the limit for naming one is 100");
    free_image(&image);
}

TEST(maze_format_keeps_markers_inside_margin)
{
    TestImage image = draw_grid("#####\n#g r#\n#####\n", (Geometry){1, 1, 31, false});
    assert_image_output("-f maze", &image, "1 1 1 1 1\n1 S 0 E 1\n1 1 1 1 1\n");
    free_image(&image);
}

TEST(marker_in_margin_stands_for_nearest_open_cell)
{
    TestImage image = draw_maze_with_gaps();
    draw_disk(&image, 30, 7, RED);
    draw_disk(&image, 20, 91, GREEN);
    assert_image_output("-f summary", &image, SUMMARY(15, "3,0", "0,0"));
    assert_contains(run_cli_with_image("-f summary --pixels", &image).out,
                    "from (81,19) to (16,29)");
    free_image(&image);
}

TEST(antialiased_markers_are_found_on_any_background)
{
    static const Color backgrounds[] = {WHITE, 0xf5e6b8, 0xffee55, 0xc8dcff, 0x909090};
    for (size_t i = 0; i < COUNT_OF(backgrounds); i++) {
        TestImage image = draw_marked_maze("   ", thin_walls);
        replace_color(&image, WHITE, backgrounds[i]);
        image.is_antialiased = true;
        draw_disk(&image, 25.2, 25.3, GREEN);
        draw_disk(&image, 25.4, 73.1, i == 3 ? BLUE : RED);
        assert_image_output("-f summary", &image, SUMMARY(15, "0,0", "3,0"));
        free_image(&image);
    }
}

TEST(colored_walls_are_not_markers)
{
    /* The two gaps split the walls into two components, which must not become the endpoints. */
    static const Color wall_colors[] = {BLUE, RED, 0x102060, 0xe0c000, 0x403020};
    for (size_t i = 0; i < COUNT_OF(wall_colors); i++) {
        TestImage image = draw_maze_with_gaps();
        replace_color(&image, BLACK, wall_colors[i]);
        assert_image_output("-f summary", &image, SUMMARY(15, "0,0", "3,0"));
        free_image(&image);
    }
    TestImage image = draw_marked_maze("r g", (Geometry){8, 8, 0, false});
    replace_color(&image, BLACK, BLUE);
    assert_image_output("-f summary", &image, SUMMARY(30, "7,1", "1,1"));
    free_image(&image);
}

TEST(color_bleed_does_not_open_adjacent_wall)
{
    TestImage image = draw_marked_maze("g r", thin_walls);
    draw_rect(&image, (Point){18, 64}, (Point){32, 66}, 0x5a0000);
    assert_image_output("-f length", &image, "15\n");
    free_image(&image);
}

TEST(marker_enclosed_by_its_edge_is_error)
{
    TestImage image = draw_marked_maze("  r", thin_walls);
    image.is_antialiased = true;
    draw_disk(&image, 25.2, 25.3, 0x405840);
    draw_line(&image, (Point){25.2, 25.3}, (Point){25.2, 25.3}, 4, 0x107810);
    assert_image_error("", &image, "the green marker is sealed off");
    assert_image_error("--exit green", &image, "the green marker is sealed off");
    free_image(&image);
}

TEST(drawn_route_is_deferred_error_and_open)
{
    TestImage image = draw_maze_with_gaps();
    draw_line(&image, (Point){25, 25}, (Point){73, 25}, 2, RED);
    assert_image_error("", &image, "the red area is too large for a marker");
    assert_image_output("--start top --exit bottom -f length", &image, "15\n");
    draw_rect(&image, (Point){18, 18}, (Point){80, 32}, RED);
    draw_rect(&image, (Point){18, 34}, (Point){80, 48}, RED);
    assert_image_error("", &image, "the red area is too large for a marker");
    free_image(&image);
}

TEST(inverted_image_has_markers)
{
    TestImage image = draw_marked_maze("g r", thin_walls);
    replace_color(&image, BLACK, 0xeeeeee);
    replace_color(&image, WHITE, BLACK);
    assert_image_output("--wall 0 -f summary", &image, SUMMARY(15, "0,0", "3,0"));
    free_image(&image);
}

TEST(colorful_image_has_no_markers)
{
    TestImage image =
        draw_grid("r g b y c m \n            \nr g b y c m \n", (Geometry){3, 3, 0, false});
    assert_image_error("", &image, "cannot determine the endpoints: the image has no frame");
    free_image(&image);
}

TEST(required_symbols_are_error_for_image)
{
    static const char image[] = "P1 2 1 00";
    Maze *maze = NULL;
    MazeError error;
    assert_int_equal(
        maze_load_text(image, strlen(image), &(MazeSyntax){.required_symbols = "k"}, &maze, &error),
        MAZE_BAD_INPUT);
    assert_contains(error.message, "--must-reach needs symbols, but an image has none");
}

TEST(marker_across_inner_wall_is_error)
{
    for (int diameter = 18; diameter <= 20; diameter++) {
        TestImage image = draw_marked_maze("  r", thin_walls);
        draw_line(&image, (Point){41, 25}, (Point){41, 25}, diameter, GREEN);
        assert_image_error("", &image, "the green marker is wider than its corridor");
        free_image(&image);
    }
}

TEST(marker_across_frame_is_endpoint)
{
    TestImage image = draw_marked_maze("  r", thin_walls);
    draw_line(&image, (Point){41, 21}, (Point){41, 21}, 14, GREEN);
    assert_contains(get_output_or_error(run_cli_with_image("-f summary", &image)),
                    "shortest route");
    free_image(&image);
}

TEST(markers_on_dark_background_suggest_inversion)
{
    TestImage image = draw_marked_maze("   ", thin_walls);
    replace_color(&image, BLACK, 0xeeeeee);
    replace_color(&image, WHITE, BLACK);
    draw_disk(&image, 25, 25, GREEN);
    draw_rect(&image, (Point){22, 70}, (Point){28, 76}, RED);
    assert_image_error("", &image, "lies on dark pixels, which are walls; use --wall 0");
    assert_image_output("--wall 0 -f length", &image, "15\n");
    free_image(&image);
}
