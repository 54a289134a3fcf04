/* Frames of any convex shape, their margins, and the endpoints that their gaps give. */
#include <math.h>

#include "drawing.h"
#include "mazesolve.h"

#define MAZE                                                                                       \
    "# #######\n#       #\n####### #\n#       #\n# #######\n#       #\n####### #\n#       #\n# "   \
    "#######\n"
#define BLOCKED_MAZE                                                                               \
    "# #######\n#       #\n####### #\n#       #\n#########\n#       #\n####### #\n#       #\n# "   \
    "#######\n"

static const Geometry thin_walls = {.wall = 2, .corridor = 14, .margin = 30};

enum {
    CENTER = 70,
    RADIUS = 60,
    VERTEX_COUNT = 120
};

typedef struct {
    int side_count;  /* of the regular polygon; VERTEX_COUNT gives a circle */
    double zigzag;   /* the depth of the bays, in pixels */
    double rotation; /* in radians */
} Shape;

static Point get_shape_vertex(Shape shape, int index)
{
    const double full_turn = 2 * acos(-1);
    const double sector = full_turn / shape.side_count;
    const double angle = full_turn * index / VERTEX_COUNT;
    const double radius = RADIUS * cos(sector / 2) / cos(fmod(angle, sector) - sector / 2) -
                          shape.zigzag * (index % 4 == 2 ? 1 : index % 2 * 0.5);
    return (Point){CENTER + radius * sin(angle + shape.rotation),
                   CENTER - radius * cos(angle + shape.rotation)};
}

/* Draws a frame with a gap after vertex 8 and one after vertex 68. */
static TestImage draw_shape(Shape shape, bool is_antialiased)
{
    TestImage image = create_image(2 * CENTER, 2 * CENTER, WHITE);
    image.is_antialiased = is_antialiased;
    for (int i = 0; i < VERTEX_COUNT; i++) {
        if (i % 60 < 8 || i % 60 >= 12) {
            draw_line(&image, get_shape_vertex(shape, i), get_shape_vertex(shape, i + 1), 2, BLACK);
        }
    }
    return image;
}

TEST(convex_frame_has_two_gaps_and_no_route_through_margin)
{
    Random random = {1};
    static const Shape shapes[] = {
        {VERTEX_COUNT, 0, 0}, {VERTEX_COUNT, 5, 0}, {3, 0, 0}, {4, 0, 0}, {6, 0, 0}, {6, 4, 0}};
    for (size_t i = 0; i < 10 * COUNT_OF(shapes); i++) {
        Shape shape = shapes[i / 10];
        shape.rotation = get_random_below(&random, 628) / 100.0;
        TestImage image = draw_shape(shape, i % 2 == 1);
        assert_contains(get_output_or_error(run_cli_with_image("-f summary", &image)),
                        "shortest route");
        draw_line(&image, get_shape_vertex(shape, 40), get_shape_vertex(shape, 100), 2, BLACK);
        assert_image_output("-f length", &image, "none\n");
        free_image(&image);
    }
}

TEST(round_frame_accepts_named_endpoints)
{
    TestImage image = draw_shape((Shape){VERTEX_COUNT, 0, -0.5}, false);
    static const char *const cases[][2] = {
        {"-f summary --start 70,70", "from (70,70) to (129,70)"},
        {"-f summary --start 60,70", "from (60,70) to (10,"},
        {"-f summary --start 60,70 --exit bottom", "from (60,70) to (129,70)"},
        {"-f summary --start bottom", "from (12"},
        {"-f summary --start edge --exit edge", "from (10,"},
        {"-f summary --exit top", "from (12"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_contains(get_output_or_error(run_cli_with_image(cases[i][0], &image)), cases[i][1]);
    }
    assert_image_error("--exit 70,70", &image, "expected exactly 1 that is not an exit");
    assert_image_error("--start left", &image, "expected one on the side given to --start");
    free_image(&image);
}

TEST(gap_count_other_than_two_is_error_that_lists_gaps)
{
    assert_cli_error("", "P2 3 3 9  1 1 1  1 9 1  1 1 1",
                     "the image has 0 gaps, expected a frame with 2 gaps");
    assert_cli_error("--start 1,1", "P2 3 3 9  1 1 1  1 9 1  1 1 1", "cannot determine the exit");
    TestImage image =
        draw_grid("- - - - - - - - -\n-               -\n-----------------\n", ONE_PIXEL_PER_CELL);
    assert_image_error("", &image, "8 gaps, at (0,1) (0,3) (0,5) (0,7) (0,9) (0,11) ..., expected");
    replace_color(&image, 0xcdcdcd, BLACK);
    assert_image_output("-f length", &image, "4\n");
    free_image(&image);
}

TEST(gray_image_without_frame_has_no_default_endpoints)
{
    static const char photograph[] = "P2 3 3 9  9 1 9  9 1 9  9 1 9";
    assert_cli_error("", photograph, "the image has no frame and 2 gaps");
    assert_cli_output("-f length --start 0,0 --exit 2,0", photograph, 0, "2\n");
}

TEST(rounded_corner_is_not_gap)
{
    static const char rounded[] = " ##### \n#######\n##     \n## ####\n   ####\n#######\n ##### \n";
    for (int scale = 1; scale <= 4; scale++) {
        TestImage image = draw_grid(rounded, (Geometry){scale, scale, 3, false});
        assert_image_output("-f length", &image, "8\n");
        assert_image_output("-f maze", &image,
                            "1 1 1 1 1 1 1\n1 1 1 1 1 1 1\n1 1 0 0 0 0 0\n1 1 0 1 1 1 1\n0 0 0 1 1 "
                            "1 1\n1 1 1 1 1 1 1\n1 1 1 1 1 1 1\n");
        free_image(&image);
    }
}

TEST(missing_corner_pixels_keep_rooms)
{
    TestImage image = draw_grid(MAZE, thin_walls);
    for (int corner = 0; corner < 4; corner++) {
        image.pixels[(corner & 1 ? 95 : 30) * image.width + (corner & 2 ? 95 : 30)] = WHITE;
    }
    assert_image_output("-f length", &image, "15\n");
    free_image(&image);
}

TEST(captions_and_arrows_do_not_count)
{
    static const struct {
        Point from, to;
    } decorations[] = {{{5, 5}, {15, 9}},      /* a caption */
                       {{2, 115}, {120, 115}}, /* a rule below the maze */
                       {{39, 20}, {39, 33}},   /* an arrow that enters the gap */
                       {{60, 24}, {60, 30}}};  /* a stroke that touches the frame */
    for (size_t i = 0; i < COUNT_OF(decorations); i++) {
        for (int is_blocked = 0; is_blocked < 2; is_blocked++) {
            TestImage image = draw_grid(is_blocked ? BLOCKED_MAZE : MAZE, thin_walls);
            draw_line(&image, decorations[i].from, decorations[i].to, 2, BLACK);
            assert_image_output("-f length", &image, is_blocked ? "none\n" : "15\n");
            assert_image_output("-f length --corners", &image, is_blocked ? "none\n" : "12\n");
            free_image(&image);
        }
    }
}

TEST(ragged_side_has_no_false_gaps)
{
    TestImage image = draw_grid(MAZE, thin_walls);
    for (int x = 50; x < 90; x += 4) {
        image.pixels[30 * image.width + x] = WHITE;
    }
    replace_color(&image, BLACK, 0x202020);
    assert_image_output("-f length", &image, "15\n");
    assert_contains(run_cli_with_image("-f summary --pixels", &image).out, "from (30,32) to (95,");
    free_image(&image);
}

TEST(endpoint_in_margin_stands_for_nearest_open_cell)
{
    TestImage image = draw_grid(MAZE, (Geometry){1, 1, 40, false});
    assert_image_output("-f summary --start 0,41 --exit -1,41", &image,
                        "shortest route: 32 moves from (40,41) to (48,41)\n");
    assert_image_error("--start 40,40", &image, "is a wall");
    assert_image_error("--start 200,0", &image, "outside the maze");
    free_image(&image);
    image = draw_grid(MAZE, (Geometry){4, 4, 5, false});
    assert_image_output("-f summary --corners", &image,
                        "shortest route: 25 moves from (0,1) to (7,7)\n");
    free_image(&image);
}

TEST(endpoint_in_margin_of_closed_interior_is_error)
{
    static const char image[] = "P1 5 5 00000 01110 01010 01110 00000";
    Maze *maze = NULL;
    MazeSolution solution;
    MazeError error;
    assert_int_equal(maze_load_text(image, sizeof image - 1, NULL, &maze, &error), MAZE_OK);
    assert_int_equal(maze_set_open(maze, (MazeCell){2, 2}, false, &error), MAZE_OK);
    assert_int_equal(
        maze_solve(maze, &(MazeOptions){.start = &(MazeCell){0, 0}}, &solution, &error),
        MAZE_BAD_INPUT);
    assert_contains(error.message,
                    "start (0,0) is in the margin, and the frame encloses no open cell");
    maze_free(maze);
}

TEST(obstacles_are_not_frame)
{
    TestImage image = create_image(100, 100, WHITE);
    draw_rect(&image, (Point){20, 20}, (Point){61, 63}, BLACK);
    assert_image_output("-f length --corners", &image, "198\n");
    draw_rect(&image, (Point){25, 20}, (Point){56, 58}, WHITE);
    assert_image_output("-f length --corners", &image, "198\n");
    draw_line(&image, (Point){80, 80}, (Point){80, 80}, 20, BLACK);
    assert_image_output("-f length --corners", &image, "198\n");
    assert_image_error("", &image, "no frame");
    free_image(&image);
}

/* Draws a closed rectangle `inset` pixels from the edges of the image. */
static void draw_page_border(TestImage *image, int inset, Color color)
{
    const int right = image->width - inset;
    const int bottom = image->height - inset;
    draw_rect(image, (Point){inset, inset}, (Point){right, inset + 2}, color);
    draw_rect(image, (Point){inset, bottom - 2}, (Point){right, bottom}, color);
    draw_rect(image, (Point){inset, inset}, (Point){inset + 2, bottom}, color);
    draw_rect(image, (Point){right - 2, inset}, (Point){right, bottom}, color);
}

TEST(page_border_is_not_frame)
{
    static const Geometry geometries[] = {{2, 14, 50, false}, {6, 6, 50, false}};
    static const char *const lengths[] = {"15\n", "32\n"};
    for (size_t i = 0; i < 2 * COUNT_OF(geometries); i++) {
        const bool is_blocked = i % 2 == 1;
        const char *expected = is_blocked ? "none\n" : lengths[i / 2];
        TestImage image = draw_grid(is_blocked ? BLOCKED_MAZE : MAZE, geometries[i / 2]);
        draw_page_border(&image, 6, BLACK);
        assert_image_output("-f length", &image, expected);
        draw_page_border(&image, 0, 0xcccccc);
        assert_image_output("-f length", &image, expected);
        free_image(&image);
    }
}

TEST(page_border_may_have_cut_corners)
{
    TestImage image = draw_grid(MAZE, (Geometry){2, 14, 47, false});
    static const Point vertices[] = {{15, 5},    {145, 5},  {155, 15}, {155, 145},
                                     {145, 155}, {15, 155}, {5, 145},  {5, 15}};
    for (size_t i = 0; i < COUNT_OF(vertices); i++) {
        draw_line(&image, vertices[i], vertices[(i + 1) % COUNT_OF(vertices)], 2, BLACK);
    }
    assert_image_output("-f length", &image, "15\n");
    free_image(&image);
}

TEST(border_at_corridor_distance_is_deferred_error)
{
    TestImage image = draw_grid(BLOCKED_MAZE, (Geometry){2, 14, 16, false});
    draw_page_border(&image, 0, BLACK);
    assert_image_error("", &image, "could be a page border or a wall");
    assert_image_output("-f length --start 8,8 --exit 8,88", &image, "80\n");
    free_image(&image);
}

TEST(room_around_obstacle_is_not_page_border)
{
    TestImage image = create_image(100, 100, WHITE);
    draw_page_border(&image, 0, BLACK);
    draw_page_border(&image, 30, BLACK);
    draw_rect(&image, (Point){40, 30}, (Point){50, 32}, WHITE);
    assert_image_output("-f length --start 5,5 --exit 5,90", &image, "85\n");
    free_image(&image);
}

TEST(scattered_walls_with_margin_have_no_frame)
{
    Random random = {1};
    TestImage image = create_image(300, 300, WHITE);
    for (int y = 5; y < 295; y++) {
        for (int x = 5; x < 295; x++) {
            image.pixels[y * image.width + x] = get_random_below(&random, 3) == 0 ? BLACK : WHITE;
        }
    }
    assert_image_error("", &image, "a blank margin and no frame");
    assert_image_output("-f length --corners", &image, "598\n");
    free_image(&image);
}

TEST(blank_image_has_no_default_endpoints)
{
    assert_cli_error("", "P1 3 3 000 000 000", "the image has no walls");
    assert_cli_output("-f length --corners", "P1 3 3 000 000 000", 0, "4\n");
}

TEST(closed_frame_hint_names_threshold_and_inversion)
{
    static const char image[] = "P2 3 3 9  1 1 1  1 9 1  1 1 1";
    assert_cli_error("", image, "--threshold N");
    assert_cli_error("", image, "--wall 0");
}

TEST(distinct_pixels_that_resolve_to_one_cell_are_error)
{
    TestImage image = draw_grid(MAZE, thin_walls);
    assert_image_error("--start 0,0 --exit 3,3", &image, "start (0,0) and an exit both stand for");
    assert_image_output("-f length --start 3,3 --exit 3,3", &image, "0\n");
    free_image(&image);
}
