/* Draws test images, and runs the command on them. */
#ifndef TEST_DRAWING_H
#define TEST_DRAWING_H

#include "harness.h"

/* 0xRRGGBB. */
typedef uint32_t Color;

enum {
    BLACK = 0x000000,
    WHITE = 0xffffff,
    RED = 0xff0000,
    GREEN = 0x00a000,
    BLUE = 0x0000ff
};

typedef struct {
    int width, height;
    Color *pixels;
    bool is_antialiased; /* whether later drawing blends partly covered pixels */
} TestImage;

typedef struct {
    double x, y;
} Point;

TestImage create_image(int width, int height, Color background);
void free_image(TestImage *image);
void draw_rect(TestImage *image, Point top_left, Point bottom_right, Color color);
/* The line has round caps, so equal endpoints give a disk. */
void draw_line(TestImage *image, Point from, Point to, double thickness, Color color);
void replace_color(TestImage *image, Color old_color, Color new_color);

/* Even rows and columns of a grid are `wall` pixels thick, and odd ones `corridor` pixels. */
typedef struct {
    double wall, corridor, margin;
    bool is_antialiased;
} Geometry;

/* Returns the coordinate at which row or column `index` begins. */
double get_band_start(Geometry geometry, int index);
/* Draws lines of equal length that each end in a newline. '#' and '1' are black, the letters
 * "rgbycm" are the six hues, '-' is light gray, and any other character is white. */
TestImage draw_grid(const char *rows, Geometry geometry);

#define ONE_PIXEL_PER_CELL ((Geometry){.wall = 1, .corridor = 1})

/* Returns the image as P6. */
String encode_ppm(const TestImage *image);
CliResult run_cli_with_image(const char *arguments, const TestImage *image);

/* Asserts the exact standard output. */
#define assert_image_output(arguments, image, expected)                                            \
    assert_string_equal(get_output_or_error(run_cli_with_image(arguments, image)), expected)
/* Asserts exit status 2, and `expected_substring` in standard error. */
#define assert_image_error(arguments, image, expected_substring)                                   \
    assert_contains(get_error_output(run_cli_with_image(arguments, image)), expected_substring)

static inline const char *get_output_or_error(CliResult result)
{
    return result.status == 2 ? result.err : result.out;
}

static inline const char *get_error_output(CliResult result)
{
    return result.status == 2 ? result.err : "(the command succeeded)";
}

#endif
