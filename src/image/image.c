/* Loads a maze from an image, in stages:
 *
 *   png.c, netpbm.c   the file to scanlines
 *   raster.c          scanlines to a bitmap, or to lumas and color codes
 *   markers.c         color codes to markers
 *   threshold.c       lumas to a bitmap of open pixels
 *   frame.c           the bitmap to the interior of the frame
 *   lattice.c         pixels to rooms or blocks
 *
 * Last, the markers become the maze's marks, or its gaps become the candidate endpoints. */
#include "image.h"

#include <stdlib.h>

#include "border.h"
#include "coords.h"
#include "frame.h"
#include "lattice.h"
#include "markers.h"
#include "netpbm.h"
#include "png.h"

enum {
    MAX_LISTED_MARKERS = 5,
    ALL_HUES = (1 << HUE_COUNT) - 1
};

bool maze_has_image_signature(StringView prefix)
{
    return maze_has_png_signature(prefix) || maze_has_netpbm_signature(prefix);
}

/* ---- Pixels to walls ---- */

/* Fills the bitmap of an image that is not bilevel. Inversion precedes the automatic threshold,
 * which is biased toward walls. */
static bool extract_markers_and_threshold_lumas(const Raster *raster, const ImageOptions *options,
                                                MarkerList *markers)
{
    Maze *maze = raster->maze;
    uint8_t *const lumas = raster->lumas;
    const size_t pixel_count = maze->row_count * maze->column_count;
    const bool is_inverted = options->is_dark_open;
    for (size_t i = 0; is_inverted && i < pixel_count; i++) {
        lumas[i] = (uint8_t)(LUMA_WHITE - lumas[i]);
    }
    Histogram histogram;
    maze_compute_histogram(&histogram, lumas, pixel_count);
    if (raster->color_codes != NULL &&
        !maze_extract_markers(raster, is_inverted, &histogram, markers)) {
        return false;
    }
    uint8_t threshold = maze_choose_threshold(&histogram);
    if (options->syntax->has_threshold) {
        threshold = (uint8_t)(is_inverted ? LUMA_WHITE - 1 - options->syntax->threshold
                                          : options->syntax->threshold);
    }
    for (size_t row = 0; row < maze->row_count; row++) {
        maze_set_bits_above_threshold(maze->open + get_row_first_word_index(maze, row),
                                      lumas + row * maze->column_count, maze->column_count,
                                      threshold);
    }
    if (markers->count > 0 && !maze_flag_markers_enclosed_by_walls(maze, markers)) {
        return false;
    }
    if (!is_inverted) {
        maze_flag_markers_on_dark_background(maze, markers);
    }
    return true;
}

static bool classify_pixels_as_wall_open_or_marker(const Raster *raster,
                                                   const ImageOptions *options, MarkerList *markers)
{
    Maze *maze = raster->maze;
    const bool is_all_dark =
        options->syntax->has_threshold && options->syntax->threshold == LUMA_WHITE;
    if (is_all_dark || options->is_dark_open == options->is_light_open) {
        memset(maze->open, 0, bitmap_get_word_count(maze) * sizeof *maze->open);
    } else if (raster->lumas != NULL) {
        return extract_markers_and_threshold_lumas(raster, options, markers);
    }
    if (options->is_dark_open) {
        maze_bitmap_invert(maze, maze->open);
    }
    return true;
}

/* ---- Pixels to cells ---- */

/* Moves each marker that is in the margin or in a wall to the nearest open cell of the interior. */
static void move_markers_to_nearest_open_cells(const Maze *maze, MarkerList *markers)
{
    for (size_t i = 0; i < markers->count; i++) {
        const size_t cell_index =
            maze_find_nearest_open_interior_cell(maze, markers->items[i].center);
        if (cell_index != NO_CELL) {
            markers->items[i].center = index_to_position(maze, cell_index);
        }
    }
}

/* The interior is convex, so it contains the centers of all cells if it has those in the corners.
 */
static bool has_cells_in_margin(const Maze *pixels, const Lattice *lattice)
{
    const size_t inset = lattice->cells->has_rooms ? 1 : 0;
    bool is_in_margin = false;
    for (size_t corner = 0; corner < 4; corner++) {
        const Range rows =
            lattice->row_bands.items[corner / 2 ? lattice->row_bands.count - 1 - inset : inset];
        const Range columns =
            lattice->column_bands
                .items[corner % 2 ? lattice->column_bands.count - 1 - inset : inset];
        is_in_margin |=
            maze_is_in_margin(pixels, (MazeCell){(long)(rows.begin + rows.end) / 2,
                                                 (long)(columns.begin + columns.end) / 2});
    }
    return is_in_margin;
}

/* Swaps the pixels with the cells of `lattice`, unless that would make the margin passable. */
static bool replace_pixel_grid_with_lattice_cells(Maze *maze, Lattice *lattice, MarkerList *markers,
                                                  FrameShape *shape)
{
    FrameShape cell_shape = FRAME_NONE;
    if (*shape != FRAME_NONE && !maze_detect_frame(lattice->cells, true, &cell_shape)) {
        return false;
    }
    if (cell_shape != FRAME_IRREGULAR && has_cells_in_margin(maze, lattice)) {
        return true;
    }
    for (size_t i = 0; i < markers->count; i++) {
        markers->items[i].center = index_to_position(
            lattice->cells,
            maze_lattice_find_cell_nearest_pixel(lattice, markers->items[i].center));
    }
    const Maze pixels = *maze;
    *maze = *lattice->cells;
    *lattice->cells = pixels;
    memcpy(maze->deferred_errors, pixels.deferred_errors, sizeof maze->deferred_errors);
    maze->is_unframed = pixels.is_unframed;
    maze->is_margin_cropped = pixels.has_margin;
    *shape = cell_shape;
    move_markers_to_nearest_open_cells(maze, markers);
    return true;
}

static bool downsample_pixels_to_detected_lattice(Maze *maze, bool is_bilevel, MarkerList *markers,
                                                  FrameShape *shape)
{
    Lattice lattice = {0};
    const bool ok = maze_detect_lattice(maze, is_bilevel, &lattice) &&
                    (lattice.cells == NULL ||
                     replace_pixel_grid_with_lattice_cells(maze, &lattice, markers, shape));
    maze_lattice_free(&lattice);
    return ok;
}

/* ---- Markers to endpoints ---- */

/* Lists the markers, such as "green (1,2), red (3,1)". */
static MessageBuffer describe_markers(const Maze *maze, const MarkerList *markers)
{
    MessageBuffer text = {""};
    for (size_t i = 0; i < min_size(markers->count, MAX_LISTED_MARKERS); i++) {
        const Marker marker = markers->items[i];
        maze_message_append(&text, "%s%s %s", i == 0 ? "" : ", ", maze_hue_names[marker.hue],
                            maze_format_cell(maze, to_logical_position(maze, marker.center)).text);
    }
    maze_message_append(&text, "%s",
                        markers->count == 0                   ? "none"
                        : markers->count > MAX_LISTED_MARKERS ? ", ..."
                                                              : "");
    return text;
}

/* Sets bit `hue` of *hues for each color name in the comma-separated `names`. Each must name a
 * marker. */
static bool parse_marker_color_names_to_hue_mask(const Maze *maze, const MarkerList *markers,
                                                 StringView names, unsigned *hues, MazeError *error)
{
    while (names.length > 0) {
        const StringView name = sv_consume_field(&names);
        size_t i = 0;
        while (i < markers->count &&
               !maze_sv_equals_ignore_case(name,
                                           sv_from_cstr(maze_hue_names[markers->items[i].hue]))) {
            i++;
        }
        if (markers->total_count > MAX_STORED_MARKERS) {
            return maze_set_error(
                error, MAZE_TOO_LARGE, NO_LOCATION,
                FORMAT("image has %zu markers, but the limit for naming one is %d",
                       markers->total_count, MAX_STORED_MARKERS),
                "give the endpoints as ROW,COL");
        }
        if (i == markers->count) {
            return maze_set_input_error(
                error, NO_LOCATION,
                FORMAT("no marker has the color %s; the image's markers are: %s",
                       maze_quote_and_escape_text_prefix(name).text,
                       describe_markers(maze, markers).text),
                "name the color of a marker, or give ROW,COL");
        }
        *hues |= 1U << markers->items[i].hue;
    }
    return true;
}

/* Returns the first marker that has a defect and whose hue's bit is set in `hues`, or NULL. */
static const Marker *find_defective_marker(const MarkerList *markers, unsigned hues)
{
    for (size_t i = 0; i < markers->count; i++) {
        if (markers->items[i].defect != MARKER_INTACT && (hues >> markers->items[i].hue & 1)) {
            return &markers->items[i];
        }
    }
    return NULL;
}

static bool report_marker_defect(const Marker *marker, MazeError *error)
{
    static const struct {
        const char *description, *hint;
    } defects[] = {
        [MARKER_ENCLOSED] =
            {"is sealed off by its own blurred edge, or fills a closed cell",
             "use --wall 0 if the walls are light, or set --start and --exit to a side or ROW,COL"},
        [MARKER_ACROSS_WALL] = {"is wider than its corridor, and hides a part of a wall",
                                "use an image with smaller markers, or with none"},
        [MARKER_ON_DARK_IMAGE] = {"lies on dark pixels, which are walls",
                                  "use --wall 0 if the walls are light"}};
    return maze_set_input_error(error, NO_LOCATION,
                                FORMAT("the %s marker %s", maze_hue_names[marker->hue],
                                       defects[marker->defect].description),
                                defects[marker->defect].hint);
}

static void defer_marker_error(Maze *maze, const MarkerList *markers, Endpoint endpoint)
{
    DeferredError *deferred = &maze->deferred_errors[endpoint];
    const Marker *defective = find_defective_marker(markers, ALL_HUES);
    *deferred = (DeferredError){.reason = REASON_AMBIGUOUS_SYMBOL};
    if (markers->ambiguous_hue != HUE_COUNT) {
        maze_set_input_error(
            &deferred->error, NO_LOCATION,
            FORMAT("the %s area is too large for a marker, and could be a drawn route or walls",
                   maze_hue_names[markers->ambiguous_hue]),
            "use an image without it, or set both --start and --exit");
    } else if (markers->count == 2 && defective != NULL) {
        report_marker_defect(defective, &deferred->error);
    } else {
        maze_set_input_error(&deferred->error, NO_LOCATION,
                             FORMAT("image has %zu marker%s, expected 2: %s", markers->total_count,
                                    get_plural_suffix(markers->total_count),
                                    describe_markers(maze, markers).text),
                             "set --start and --exit to a color, a side or ROW,COL");
    }
}

static bool add_endpoint_mark_at_marker(Maze *maze, Marker marker, Endpoint endpoint,
                                        MazeError *error)
{
    const size_t cell_index = position_to_index(maze, marker.center);
    Mark mark = {.word_index = (uint32_t)(cell_index / WORD_BITS),
                 .mask = get_cell_bit_mask(cell_index)};
    mark.is_endpoint[endpoint] = true;
    return maze_insert_mark(&maze->marks, mark) || maze_set_memory_error(error);
}

/* Marks the markers whose colors are named. If two markers are all there is, those that are not
 * named are the start and the exit, in that order. Any other unnamed marker is a deferred error. */
static bool assign_markers_to_endpoints(Maze *maze, const MarkerList *markers,
                                        const MazeSyntax *syntax, MazeError *error)
{
    unsigned hues[ENDPOINT_COUNT] = {0, 0};
    if (!parse_marker_color_names_to_hue_mask(maze, markers, sv_from_cstr(syntax->start_symbol),
                                              &hues[ENDPOINT_START], error) ||
        !parse_marker_color_names_to_hue_mask(maze, markers, sv_from_cstr(syntax->exit_symbols),
                                              &hues[ENDPOINT_EXIT], error)) {
        return false;
    }
    const unsigned named_hues = hues[ENDPOINT_START] | hues[ENDPOINT_EXIT];
    const Marker *defective = find_defective_marker(markers, named_hues);
    if (defective != NULL) {
        return report_marker_defect(defective, error);
    }
    maze->has_explicit_exit_symbols = hues[ENDPOINT_EXIT] != 0;
    const bool is_ambiguous = markers->ambiguous_hue != HUE_COUNT;
    const bool is_pair =
        markers->count == 2 && !is_ambiguous && find_defective_marker(markers, ALL_HUES) == NULL;
    bool has_unused_marker = is_ambiguous;
    bool ok = true;
    for (size_t i = 0; ok && i < markers->count; i++) {
        const Marker marker = markers->items[i];
        const bool is_named = named_hues >> marker.hue & 1;
        bool is_used = false;
        for (Endpoint endpoint = ENDPOINT_START; ok && endpoint < ENDPOINT_COUNT; endpoint++) {
            const bool is_default = is_pair && !is_named && !is_used && hues[endpoint] == 0 &&
                                    !maze_has_marked_endpoint(maze, endpoint);
            if (is_default || (hues[endpoint] >> marker.hue & 1)) {
                is_used = true;
                ok = add_endpoint_mark_at_marker(maze, marker, endpoint, error);
            }
        }
        has_unused_marker |= !is_used;
    }
    for (Endpoint endpoint = ENDPOINT_START; endpoint < ENDPOINT_COUNT; endpoint++) {
        if (has_unused_marker && !maze_has_marked_endpoint(maze, endpoint)) {
            defer_marker_error(maze, markers, endpoint);
        }
    }
    return ok;
}

/* ---- The pipeline ---- */

static void defer_endpoint_errors(Maze *maze, const char *message, const char *hint)
{
    for (Endpoint endpoint = ENDPOINT_START; endpoint < ENDPOINT_COUNT; endpoint++) {
        maze->deferred_errors[endpoint].reason = REASON_AMBIGUOUS_SYMBOL;
        maze_set_input_error(&maze->deferred_errors[endpoint].error, NO_LOCATION, message, hint);
    }
}

static bool is_blank_image(const Maze *maze)
{
    size_t row = 0;
    while (row < maze->row_count &&
           are_all_bits_equal_to(maze->open + get_row_first_word_index(maze, row),
                                 make_range(0, maze->column_count), true)) {
        row++;
    }
    return row == maze->row_count;
}

static bool detect_frame_lattice_and_gaps(Maze *maze, const MazeSyntax *syntax, bool is_bilevel,
                                          MarkerList *markers)
{
    FrameShape shape = FRAME_NONE;
    PageBorder border = PAGE_BORDER_NONE;
    if (!maze_erase_page_border(maze, is_bilevel, &border) ||
        !maze_detect_frame(maze, is_bilevel, &shape)) {
        return false;
    }
    if (border == PAGE_BORDER_AMBIGUOUS) {
        defer_endpoint_errors(
            maze, "the closed rectangle around the maze could be a page border or a wall",
            "crop a page border, or set both --start and --exit if it is a wall");
    } else if (maze->is_unframed && is_blank_image(maze)) {
        defer_endpoint_errors(maze, "the image has no walls, so it has no default endpoints",
                              "if it has white walls on a transparent background, flatten it on "
                              "black and use --wall 0");
    }
    maze_flag_markers_covering_walls(maze, markers);
    move_markers_to_nearest_open_cells(maze, markers);
    if (!syntax->pixels &&
        !downsample_pixels_to_detected_lattice(maze, is_bilevel, markers, &shape)) {
        return false;
    }
    if (is_bilevel && shape != FRAME_IRREGULAR) {
        return true; /* it has the default endpoints of a maze in text */
    }
    maze->is_unframed = shape == FRAME_NONE;
    return maze_build_frame_gap_list(maze);
}

bool maze_read_image(Input *input, const ImageOptions *options, Maze *maze, MazeError *error)
{
    const MazeSyntax *syntax = options->syntax;
    if (syntax->required_symbols != NULL) {
        return maze_set_input_error(error, NO_LOCATION,
                                    "--must-reach needs symbols, but an image has none",
                                    "use --connected, or a maze in text");
    }
    Raster raster = {.maze = maze, .error = error};
    MarkerList markers = {.ambiguous_hue = HUE_COUNT};
    bool ok = maze_has_png_signature(input->buffered) ? maze_decode_png(input, &raster)
                                                      : maze_decode_netpbm(input, &raster);
    ok = ok && ((!raster.is_out_of_memory &&
                 classify_pixels_as_wall_open_or_marker(&raster, options, &markers)) ||
                maze_set_memory_error(error));
    const bool is_bilevel = raster.lumas == NULL;
    maze_raster_free(&raster);
    ok = ok && (detect_frame_lattice_and_gaps(maze, syntax, is_bilevel, &markers) ||
                maze_set_memory_error(error));
    maze->source = MAZE_SOURCE_IMAGE;
    maze->coords = syntax->coords;
    ok = ok && assign_markers_to_endpoints(maze, &markers, syntax, error);
    free(markers.items);
    free(markers.pixels);
    return ok;
}
