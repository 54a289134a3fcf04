/* Draws test images, and runs the command on them. */
#include "drawing.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

TestImage create_image(int width, int height, Color background)
{
    const TestImage image = {
        width, height, allocate_or_abort((size_t)width * (size_t)height, sizeof(Color)), false};
    for (int i = 0; i < width * height; i++) {
        image.pixels[i] = background;
    }
    return image;
}

void free_image(TestImage *image)
{
    free(image->pixels);
    image->pixels = NULL;
}

static void blend_pixel(TestImage *image, int x, int y, Color color, double coverage)
{
    if (x < 0 || y < 0 || x >= image->width || y >= image->height) {
        return;
    }
    const double alpha = image->is_antialiased ? fmin(1, fmax(0, coverage)) : coverage >= 0.5;
    Color *pixel = &image->pixels[y * image->width + x];
    Color blended = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        blended |=
            (Color)lround((color >> shift & 0xff) * alpha + (*pixel >> shift & 0xff) * (1 - alpha))
            << shift;
    }
    *pixel = blended;
}

static double get_axis_coverage(const TestImage *image, int pixel, double begin, double end)
{
    return image->is_antialiased ? fmin(pixel + 1, end) - fmax(pixel, begin)
                                 : begin <= pixel + 0.5 && pixel + 0.5 < end;
}

void draw_rect(TestImage *image, Point top_left, Point bottom_right, Color color)
{
    for (int y = (int)top_left.y; y < bottom_right.y; y++) {
        for (int x = (int)top_left.x; x < bottom_right.x; x++) {
            blend_pixel(image, x, y, color,
                        get_axis_coverage(image, x, top_left.x, bottom_right.x) *
                            get_axis_coverage(image, y, top_left.y, bottom_right.y));
        }
    }
}

void draw_line(TestImage *image, Point from, Point to, double thickness, Color color)
{
    const Point direction = {to.x - from.x, to.y - from.y};
    const double squared_length = fmax(1e-9, direction.x * direction.x + direction.y * direction.y);
    for (int y = (int)(fmin(from.y, to.y) - thickness); y < fmax(from.y, to.y) + thickness; y++) {
        for (int x = (int)(fmin(from.x, to.x) - thickness); x < fmax(from.x, to.x) + thickness;
             x++) {
            const Point offset = {x + 0.5 - from.x, y + 0.5 - from.y};
            const double along = fmin(
                1, fmax(0, (offset.x * direction.x + offset.y * direction.y) / squared_length));
            const double distance =
                hypot(offset.x - along * direction.x, offset.y - along * direction.y);
            blend_pixel(image, x, y, color, thickness / 2 + 0.5 - distance);
        }
    }
}

void replace_color(TestImage *image, Color old_color, Color new_color)
{
    for (int i = 0; i < image->width * image->height; i++) {
        image->pixels[i] = image->pixels[i] == old_color ? new_color : image->pixels[i];
    }
}

double get_band_start(Geometry geometry, int index)
{
    const int corridor_count = index / 2;
    return geometry.margin + (index - corridor_count) * geometry.wall +
           corridor_count * geometry.corridor;
}

static Color get_symbol_color(char symbol)
{
    static const char symbols[] = "#1rgbycm-";
    static const Color colors[] = {BLACK,    BLACK,    RED,      GREEN,   BLUE,
                                   0xffff00, 0x00ffff, 0xff00ff, 0xcdcdcd};
    const char *found = strchr(symbols, symbol);
    return found != NULL ? colors[found - symbols] : WHITE;
}

/* Adjacent cells share pixels, so each cell subtracts its share from white instead of blending. */
static void add_cell_darkness(const TestImage *image, double *darkness, Point top_left,
                              Point bottom_right, Color color)
{
    for (int y = (int)top_left.y; y < fmin(bottom_right.y, image->height); y++) {
        for (int x = (int)top_left.x; x < fmin(bottom_right.x, image->width); x++) {
            const double coverage = get_axis_coverage(image, x, top_left.x, bottom_right.x) *
                                    get_axis_coverage(image, y, top_left.y, bottom_right.y);
            for (int channel = 0; channel < 3; channel++) {
                darkness[3 * (y * image->width + x) + channel] +=
                    coverage * (~color >> 8 * channel & 0xff);
            }
        }
    }
}

TestImage draw_grid(const char *rows, Geometry geometry)
{
    const int column_count = (int)strcspn(rows, "\n");
    const int row_count = (int)strlen(rows) / (column_count + 1);
    TestImage image =
        create_image((int)lround(get_band_start(geometry, column_count) + geometry.margin),
                     (int)lround(get_band_start(geometry, row_count) + geometry.margin), WHITE);
    image.is_antialiased = geometry.is_antialiased;
    double *darkness =
        allocate_or_abort(3 * (size_t)image.width * (size_t)image.height, sizeof *darkness);
    for (int row = 0; row < row_count; row++) {
        for (int column = 0; column < column_count; column++) {
            const Color color = get_symbol_color(rows[row * (column_count + 1) + column]);
            if (color != WHITE) {
                add_cell_darkness(
                    &image, darkness,
                    (Point){get_band_start(geometry, column), get_band_start(geometry, row)},
                    (Point){get_band_start(geometry, column + 1),
                            get_band_start(geometry, row + 1)},
                    color);
            }
        }
    }
    for (int i = 0; i < 3 * image.width * image.height; i++) {
        image.pixels[i / 3] -= (Color)lround(darkness[i]) << 8 * (i % 3);
    }
    free(darkness);
    return image;
}

String encode_ppm(const TestImage *image)
{
    String file = {0};
    string_append(&file, "P6 %d %d 255\n", image->width, image->height);
    for (int i = 0; i < image->width * image->height; i++) {
        const Color color = image->pixels[i];
        string_append_bytes(
            &file, (const char[]){(char)(color >> 16), (char)(color >> 8), (char)color}, 3);
    }
    return file;
}

CliResult run_cli_with_image(const char *arguments, const TestImage *image)
{
    String file = encode_ppm(image);
    const CliResult result = run_cli_with_bytes(arguments, file.text, file.length);
    string_free(&file);
    return result;
}
