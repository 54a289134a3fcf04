/* The raster output formats: PPM with one pixel for each cell, and PNG. */
#include "raster.h"

#include <stdlib.h>

#include "canvas.h"
#include "png_encoder.h"

bool maze_print_ppm(PrintContext *context)
{
    Writer *writer = &context->writer;
    Canvas canvas;
    if (!maze_canvas_init(&canvas, context->solution)) {
        return false;
    }
    const Maze *maze = canvas.maze;
    char classes[WORD_BITS];
    maze_write_format(writer, "P6\n%zu %zu\n255\n", maze->column_count, maze->row_count);
    for (size_t row = 0; row < maze->row_count; row++) {
        for (size_t col = 0; col < maze->column_count; col++) {
            if (col % WORD_BITS == 0) {
                maze_canvas_classify_cells(&canvas, get_cell_index(maze, row, col) / WORD_BITS,
                                           classes);
            }
            const unsigned long rgb = maze_cell_styles[(size_t)classes[col % WORD_BITS]].rgb;
            const uint8_t pixel[] = {(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb};
            write_bytes(writer, pixel, sizeof pixel);
        }
    }
    free(canvas.route);
    return true;
}

/* ---- PNG ----
 *
 * The image is that of the SVG format: square cells inside a margin of one cell, the route as a
 * line, and discs on the endpoints. The line and the discs are rasterized into overlays of one bit
 * per pixel, which are composited over the cells row by row.
 *
 * Where cells are too small for a line, the route fills its cells and gets a translucent halo. The
 * halo shows it when the whole image is viewed, and hides no wall when it is magnified. */

enum {
    /* Radii as a percentage of a cell, and for small cells as a fraction of the longer side. */
    LINE_RADIUS_PERCENT = 21,
    DISC_RADIUS_PERCENT = 40,
    HALO_RADIUS_DIVISOR = 200,
    DISC_RADIUS_DIVISOR = 80,
    MAX_ASPECT_RATIO = 4,
    MAX_RADIUS_PIXELS = 64, /* keeps the time linear in the number of exits */

    /* The palette has each CellClass, and at this offset the same colour under the halo. */
    HALO_PALETTE_OFFSET = PNG_MAX_COLORS / 2
};

/* From the bottom to the top. */
typedef enum {
    OVERLAY_ROUTE,
    OVERLAY_EXIT,
    OVERLAY_START,
    OVERLAY_COUNT
} Overlay;

typedef struct {
    Canvas canvas;
    size_t scale; /* pixels per cell */
    bool has_halo;
    size_t width, height;
    size_t stride; /* words per row of an overlay */
    CellMask *overlays;
    uint8_t *cell_row;  /* the palette indexes of the current row, without overlays */
    uint8_t *pixel_row; /* with them */
} Renderer;

static CellMask *get_overlay_row(const Renderer *renderer, Overlay overlay, size_t y)
{
    return renderer->overlays + (overlay * renderer->height + y) * renderer->stride;
}

/* Returns the pixel at the centre of the cell at `position`. */
static MazeCell get_center_pixel(const Renderer *renderer, MazeCell position)
{
    const long scale = (long)renderer->scale;
    return (MazeCell){(position.row + 1) * scale + scale / 2,
                      (position.col + 1) * scale + scale / 2};
}

/* Sets the pixels within `radius` of `center`, clipped to the image. */
static void fill_disc(const Renderer *renderer, Overlay overlay, MazeCell center, long radius)
{
    long half_width = 0;
    for (long dy = -radius; dy <= radius; dy++) {
        const long max_square = radius * radius + radius - dy * dy;
        while ((half_width + 1) * (half_width + 1) <= max_square) {
            half_width++;
        }
        while (half_width * half_width > max_square) {
            half_width--;
        }
        const long y = center.row + dy;
        if (y < 0 || y >= (long)renderer->height) {
            continue;
        }
        const size_t left = (size_t)(center.col > half_width ? center.col - half_width : 0);
        const size_t right = min_size((size_t)(center.col + half_width), renderer->width - 1);
        CellMask *row = get_overlay_row(renderer, overlay, (size_t)y);
        for (size_t word = left / WORD_BITS; word <= right / WORD_BITS; word++) {
            row[word] |= mask_column_range(left, right, word);
        }
    }
}

static long get_overlay_radius_pixels(const Renderer *renderer, size_t percent_of_cell,
                                      size_t side_divisor)
{
    if (!renderer->has_halo) {
        return (long)(renderer->scale * percent_of_cell / 100);
    }
    /* A long, narrow maze must not disappear under the discs. */
    const size_t side =
        min_size(max_size(renderer->width, renderer->height),
                 max_size(MAX_ASPECT_RATIO * min_size(renderer->width, renderer->height),
                          IMAGE_TARGET_PIXELS));
    return (long)min_size(side / side_divisor, MAX_RADIUS_PIXELS);
}

/* Stamps discs along the route: at every pixel for a line, and once per radius for a halo. */
static void rasterize_route_overlay(const Renderer *renderer, const MazeRoute *route)
{
    const long radius =
        get_overlay_radius_pixels(renderer, LINE_RADIUS_PERCENT, HALO_RADIUS_DIVISOR);
    const long spacing = renderer->has_halo ? radius : 1;
    const Canvas *canvas = &renderer->canvas;
    MazeCell pixel =
        get_center_pixel(renderer, index_to_position(canvas->maze, canvas->problem->start));
    long distance = 0;
    for (size_t i = 0; i < route->length; i++) {
        for (size_t step = 0; step < renderer->scale; step++) {
            pixel = get_neighbor_position(pixel, route_get_move(route, i));
            if (++distance == spacing) {
                fill_disc(renderer, OVERLAY_ROUTE, pixel, radius);
                distance = 0;
            }
        }
    }
}

static void rasterize_endpoint_discs(const Renderer *renderer, Overlay overlay,
                                     CellClass cell_class)
{
    const Maze *maze = renderer->canvas.maze;
    const long radius =
        get_overlay_radius_pixels(renderer, DISC_RADIUS_PERCENT, DISC_RADIUS_DIVISOR);
    for (size_t word_index = 0; word_index < bitmap_get_word_count(maze); word_index++) {
        for (CellMask mask = canvas_get_class_mask(&renderer->canvas, word_index, cell_class);
             mask != 0; mask &= mask - 1) {
            const MazeCell position =
                index_to_position(maze, get_lowest_cell_index(word_index, mask));
            fill_disc(renderer, overlay, get_center_pixel(renderer, position), radius);
        }
    }
}

/* Fills cell_row from one row of the maze. The margin's pixels are left as they are. */
static void render_cell_row(const Renderer *renderer, size_t row)
{
    const Maze *maze = renderer->canvas.maze;
    const size_t scale = renderer->scale;
    uint8_t *pixels = renderer->cell_row + scale;
    for (size_t column = 0; column < maze->column_count; column += WORD_BITS) {
        char classes[WORD_BITS];
        const size_t count = min_size(maze->column_count - column, WORD_BITS);
        maze_canvas_classify_cells(&renderer->canvas, get_cell_index(maze, row, column) / WORD_BITS,
                                   classes);
        if (scale == 1) {
            memcpy(pixels + column, classes, count);
            continue;
        }
        for (size_t i = 0; i < count; i++) {
            const bool is_under_overlay =
                !renderer->has_halo && classes[i] != CLASS_WALL && classes[i] != CLASS_VISITED;
            memset(pixels + (column + i) * scale, is_under_overlay ? CLASS_OPEN : classes[i],
                   scale);
        }
    }
}

/* Fills pixel_row from cell_row and row `y` of the overlays. */
static void composite_overlays(const Renderer *renderer, size_t y)
{
    static const uint8_t overlay_classes[OVERLAY_COUNT] = {CLASS_ROUTE, CLASS_EXIT, CLASS_START};
    memcpy(renderer->pixel_row, renderer->cell_row, renderer->width);
    for (Overlay overlay = OVERLAY_ROUTE; overlay < OVERLAY_COUNT; overlay++) {
        const bool is_halo = overlay == OVERLAY_ROUTE && renderer->has_halo;
        const CellMask *row = get_overlay_row(renderer, overlay, y);
        for (size_t word = 0; word < renderer->stride; word++) {
            for (CellMask mask = row[word]; mask != 0; mask &= mask - 1) {
                uint8_t *pixel = &renderer->pixel_row[get_lowest_cell_index(word, mask)];
                *pixel = is_halo ? *pixel | HALO_PALETTE_OFFSET : overlay_classes[overlay];
            }
        }
    }
}

static bool encode_png_rows(const Renderer *renderer, Writer *writer)
{
    unsigned long palette[PNG_MAX_COLORS] = {0};
    const unsigned long route_rgb = maze_cell_styles[CLASS_ROUTE].rgb;
    for (size_t i = 0; i < CLASS_COUNT; i++) {
        const unsigned long rgb = maze_cell_styles[i].rgb;
        palette[i] = rgb;
        /* The mean of the two colours, channel by channel. */
        palette[HALO_PALETTE_OFFSET + i] = (rgb & route_rgb) + ((rgb ^ route_rgb) >> 1 & 0x7f7f7f);
    }
    PngEncoder encoder;
    if (!maze_png_encoder_start(&encoder, writer, renderer->width, renderer->height, palette)) {
        return false;
    }
    const size_t scale = renderer->scale;
    for (size_t y = 0; y < renderer->height; y++) {
        if (y == renderer->height - scale) {
            memset(renderer->cell_row, CLASS_OPEN, renderer->width);
        } else if (y > 0 && y % scale == 0) {
            render_cell_row(renderer, y / scale - 1);
        }
        composite_overlays(renderer, y);
        maze_png_encoder_add_row(&encoder, renderer->pixel_row);
    }
    maze_png_encoder_finish(&encoder);
    return true;
}

/* Chooses the scale and allocates the buffers. Returns false if an allocation fails. */
static bool init_renderer(Renderer *renderer, const Maze *maze)
{
    const size_t longer_side = max_size(maze->column_count, maze->row_count) + 2;
    renderer->scale =
        min_size((IMAGE_TARGET_PIXELS + longer_side - 1) / longer_side, MAX_CELL_PIXELS);
    renderer->has_halo = renderer->scale < MIN_CELL_PIXELS_FOR_LINE;
    renderer->width = (maze->column_count + 2) * renderer->scale;
    renderer->height = (maze->row_count + 2) * renderer->scale;
    renderer->stride = get_stride_for_width(renderer->width);
    renderer->overlays =
        calloc(OVERLAY_COUNT * renderer->height * renderer->stride, sizeof(CellMask));
    renderer->cell_row = calloc(renderer->width, 1);
    renderer->pixel_row = calloc(renderer->width + 1, 1);
    return renderer->overlays != NULL && renderer->cell_row != NULL && renderer->pixel_row != NULL;
}

bool maze_print_png(PrintContext *context)
{
    Renderer renderer = {0};
    MazeRoute scratch = {0};
    const MazeRoute *route = NULL;
    if (maze_canvas_init(&renderer.canvas, context->solution) &&
        init_renderer(&renderer, renderer.canvas.maze)) {
        route = maze_solution_get_route(context->solution, &scratch);
    }
    if (route != NULL) {
        rasterize_route_overlay(&renderer, route);
        rasterize_endpoint_discs(&renderer, OVERLAY_EXIT, CLASS_EXIT);
        rasterize_endpoint_discs(&renderer, OVERLAY_START, CLASS_START);
    }
    const bool ok = route != NULL && encode_png_rows(&renderer, &context->writer);
    maze_route_free(&scratch);
    free(renderer.canvas.route);
    free(renderer.overlays);
    free(renderer.cell_row);
    free(renderer.pixel_row);
    return ok;
}
