/* Tells markers from colored walls and backgrounds, and locates them.
 *
 * An area is found by hysteresis: it is a connected component of one hue, at any saturation, that
 * has a fully saturated pixel. So anti-aliasing and JPEG noise do not split it. */
#include "markers.h"

#include <stdlib.h>

#include "bitmap.h"
#include "border.h"
#include "util/array.h"

enum {
    MAX_MARKER_AREA_PERCENT = 12, /* of the image, for all markers together */
    MAX_MARKER_SPAN_PERCENT = 40, /* of the longer side of the drawing */
    /* JPEG bleeds color into adjacent walls. A pixel that is darker than this share of the marker's
     * luma is not part of the marker. */
    MIN_MARKER_LUMA_PERCENT = 60,
    MIN_WALL_HUE_OUTLINE_PERCENT = 6,
    MIN_BLENDED_LEVEL_COUNT = 16, /* distinct lumas in an anti-aliased or compressed image */
    FRINGE_PIXELS = 2
};

const char *const maze_hue_names[HUE_COUNT] = {"green", "red", "blue", "yellow", "cyan", "magenta"};

typedef struct {
    const Raster *raster;
    bool is_inverted, is_blended;
    Histogram *luma_histogram;
    Histogram color_histogram;
    uint8_t threshold; /* provisional: it is computed with the markers included */
    MarkerList *markers;

    /* The outline is the first and the last dark pixel of each row. */
    size_t outline_counts[HUE_COUNT], outline_length, colored_outline_length;
    size_t drawing_span;
    bool is_background_hue[HUE_COUNT];

    CellMask *unmeasured, *unopened; /* the pixels of the current hue, for two passes */
    /* By color code: the hues whose blended edges can have the current hue. */
    bool is_fringe_source[COLOR_CODE_COUNT];
    FloodFill fill;
} MarkerSearch;

/* The fully saturated pixels of one component. */
typedef struct {
    const MarkerSearch *search;
    uint64_t pixel_count, row_sum, column_sum, luma_sum;
    size_t pure_luma; /* of the brightest saturated color of its hue */
    bool has_core;    /* some pixel is not in the fringe of another hue */
    MazeCell center;
    uint64_t center_distance; /* squared, from the centroid */
} ColorArea;

static size_t get_pixel_count(const Raster *raster)
{
    return raster->maze->row_count * raster->maze->column_count;
}

static bool exceeds_max_total_marker_area(const MarkerSearch *search, size_t pixel_count)
{
    return (uint64_t)pixel_count * 100 >
           (uint64_t)get_pixel_count(search->raster) * MAX_MARKER_AREA_PERCENT;
}

/* ---- The colors of the walls and of the background ---- */

static bool is_foreground_pixel(const MarkerSearch *search, size_t pixel_index)
{
    return search->raster->lumas[pixel_index] <= search->threshold;
}

static void add_pixel_to_outline_hue_counts(MarkerSearch *search, size_t pixel_index)
{
    const uint8_t color_code = search->raster->color_codes[pixel_index];
    search->outline_length++;
    if (color_code != SATURATION_NONE) {
        search->colored_outline_length++;
        search->outline_counts[color_code & HUE_MASK]++;
    }
}

static void measure_outline_hues_and_drawing_size(MarkerSearch *search)
{
    const Maze *maze = search->raster->maze;
    Rect bounds = EMPTY_RECT;
    for (size_t row = 0; row < maze->row_count; row++) {
        const size_t row_start = row * maze->column_count;
        size_t left = 0;
        size_t right = maze->column_count - 1;
        while (left <= right && !is_foreground_pixel(search, row_start + left)) {
            left++;
        }
        if (left > right) {
            continue;
        }
        while (!is_foreground_pixel(search, row_start + right)) {
            right--;
        }
        add_pixel_to_outline_hue_counts(search, row_start + left);
        add_pixel_to_outline_hue_counts(search, row_start + right);
        bounds = rect_union(bounds, (Rect){row, row, left, right});
    }
    search->drawing_span =
        rect_get_longer_side_length(search->outline_length > 0 ? bounds : get_grid_rect(maze));
}

static bool is_frame_hue(const MarkerSearch *search, Hue hue)
{
    return 2 * search->colored_outline_length >= search->outline_length &&
           search->outline_counts[hue] * 100 >
               search->outline_length * MIN_WALL_HUE_OUTLINE_PERCENT;
}

/* Returns true if most fully saturated pixels of `hue` are open by their luma. */
static bool is_light_hue(const MarkerSearch *search, Hue hue)
{
    const Raster *raster = search->raster;
    const uint8_t color_code = make_color_code(SATURATION_FULL, hue);
    size_t light_count = 0;
    for (size_t i = 0, count = get_pixel_count(raster); i < count; i++) {
        light_count +=
            (raster->color_codes[i] == color_code) & (raster->lumas[i] > search->threshold);
    }
    return 2 * light_count > search->color_histogram.counts[color_code];
}

/* ---- Components ---- */

/* Fills `unmeasured` and `unopened`. Weakly saturated pixels are excluded if they are so many that
 * they are a tinted background. */
static void init_search_bitmaps_for_hue(MarkerSearch *search, Hue hue)
{
    const Maze *maze = search->raster->maze;
    const size_t *counts = search->color_histogram.counts;
    bool is_selected[COLOR_CODE_COUNT] = {false};
    is_selected[make_color_code(SATURATION_FULL, hue)] = true;
    is_selected[make_color_code(SATURATION_PALE, hue)] =
        !exceeds_max_total_marker_area(search, counts[make_color_code(SATURATION_PALE, hue)]);
    is_selected[make_color_code(SATURATION_DULL, hue)] =
        !exceeds_max_total_marker_area(search, counts[make_color_code(SATURATION_DULL, hue)]);
    const size_t size = bitmap_get_word_count(maze) * sizeof(CellMask);
    memset(search->unmeasured, 0, size);
    for (size_t row = 0; row < maze->row_count; row++) {
        const uint8_t *codes = search->raster->color_codes + row * maze->column_count;
        CellMask *words = search->unmeasured + get_row_first_word_index(maze, row);
        if (!sv_has_any_bits((StringView){(const char *)codes, maze->column_count},
                             SATURATION_FULL)) {
            continue;
        }
        for (size_t column = 0; column < maze->column_count; column++) {
            if (is_selected[codes[column]]) {
                bitmap_set(words, column);
            }
        }
    }
    memcpy(search->unopened, search->unmeasured, size);
}

/* Blending shifts the hue at the edge of an area to an adjacent hue, which is then the rarer one.
 */
static void flag_more_frequent_adjacent_hues(MarkerSearch *search, Hue hue)
{
    static const Hue adjacent_hues[HUE_COUNT][2] = {
        [HUE_RED] = {HUE_MAGENTA, HUE_YELLOW}, [HUE_YELLOW] = {HUE_RED, HUE_GREEN},
        [HUE_GREEN] = {HUE_YELLOW, HUE_CYAN},  [HUE_CYAN] = {HUE_GREEN, HUE_BLUE},
        [HUE_BLUE] = {HUE_CYAN, HUE_MAGENTA},  [HUE_MAGENTA] = {HUE_BLUE, HUE_RED}};
    const size_t *saturated_counts = search->color_histogram.counts + SATURATION_FULL;
    memset(search->is_fringe_source, 0, sizeof search->is_fringe_source);
    for (size_t i = 0; search->is_blended && i < 2; i++) {
        const Hue other = adjacent_hues[hue][i];
        search->is_fringe_source[make_color_code(SATURATION_FULL, other)] =
            saturated_counts[other] > saturated_counts[hue] && !search->is_background_hue[other];
    }
}

static bool is_near_more_frequent_adjacent_hue(const MarkerSearch *search, size_t row,
                                               size_t column)
{
    const Maze *maze = search->raster->maze;
    const Rect window = {row - min_size(row, FRINGE_PIXELS),
                         min_size(row + FRINGE_PIXELS, maze->row_count - 1),
                         column - min_size(column, FRINGE_PIXELS),
                         min_size(column + FRINGE_PIXELS, maze->column_count - 1)};
    for (size_t y = window.top; y <= window.bottom; y++) {
        for (size_t x = window.left; x <= window.right; x++) {
            if (search->is_fringe_source[search->raster->color_codes[y * maze->column_count + x]]) {
                return true;
            }
        }
    }
    return false;
}

static void accumulate_run_centroid_and_luma_sums(void *context, size_t row, Range columns)
{
    ColorArea *area = context;
    const Raster *raster = area->search->raster;
    for (size_t column = columns.begin; column < columns.end; column++) {
        const size_t pixel_index = row * raster->maze->column_count + column;
        if (raster->color_codes[pixel_index] >= SATURATION_FULL) {
            area->has_core =
                area->has_core || !is_near_more_frequent_adjacent_hue(area->search, row, column);
            area->pixel_count++;
            area->row_sum += row;
            area->column_sum += column;
            area->luma_sum += raster->lumas[pixel_index];
        }
    }
}

/* Opens the marker's pixels, including its anti-aliased edge, and updates the marker's center. */
static void mark_run_open_and_update_marker_center(void *context, size_t row, Range columns)
{
    ColorArea *area = context;
    const MarkerSearch *search = area->search;
    const Raster *raster = search->raster;
    const MazeCell centroid = {(long)(area->row_sum / area->pixel_count),
                               (long)(area->column_sum / area->pixel_count)};
    const size_t min_luma =
        min_size((size_t)(area->luma_sum / area->pixel_count), area->pure_luma) *
        MIN_MARKER_LUMA_PERCENT / 100;
    const unsigned min_color_code = search->is_inverted ? SATURATION_FULL : SATURATION_PALE;
    for (size_t column = columns.begin; column < columns.end; column++) {
        const size_t pixel_index = row * raster->maze->column_count + column;
        if (raster->color_codes[pixel_index] < min_color_code ||
            raster->lumas[pixel_index] < min_luma) {
            continue;
        }
        bitmap_set(raster->maze->open, get_cell_index(raster->maze, row, column));
        search->luma_histogram->counts[raster->lumas[pixel_index]]--;
        const MazeCell position = {(long)row, (long)column};
        if (get_squared_distance(position, centroid) < area->center_distance) {
            area->center_distance = get_squared_distance(position, centroid);
            area->center = position;
        }
    }
}

static bool flood_clear_color_area_with_visitor(MarkerSearch *search, CellMask *bitmap,
                                                size_t seed_index, RunVisitor *visit,
                                                ColorArea *area)
{
    search->fill.visit = visit;
    search->fill.context = area;
    return maze_flood_clear_connected_component(&search->fill, bitmap, seed_index);
}

/* Sets *is_large if an area of the selected hue is too long for a marker. */
static bool detect_color_area_too_long_for_marker(MarkerSearch *search, bool *is_large)
{
    const Maze *maze = search->raster->maze;
    size_t seed_index = NO_CELL;
    while (!*is_large &&
           (seed_index = maze_bitmap_find_next(maze, search->unmeasured, seed_index)) != NO_CELL) {
        ColorArea area = {.search = search};
        if (!flood_clear_color_area_with_visitor(search, search->unmeasured, seed_index,
                                                 accumulate_run_centroid_and_luma_sums, &area)) {
            return false;
        }
        *is_large = area.has_core && area.pixel_count > 1 &&
                    rect_get_longer_side_length(search->fill.bounds) * 100 >
                        search->drawing_span * MAX_MARKER_SPAN_PERCENT;
    }
    return true;
}

static bool record_hue_markers_and_mark_pixels_open(MarkerSearch *search, Hue hue)
{
    const Maze *maze = search->raster->maze;
    static const uint8_t pure_lumas[HUE_COUNT] = {
        [HUE_GREEN] = 150,  [HUE_RED] = 76,   [HUE_BLUE] = 29,
        [HUE_YELLOW] = 226, [HUE_CYAN] = 179, [HUE_MAGENTA] = 105};
    const size_t pure_luma = search->is_inverted ? LUMA_WHITE - pure_lumas[hue] : pure_lumas[hue];
    MarkerList *markers = search->markers;
    memcpy(search->unmeasured, search->unopened, bitmap_get_word_count(maze) * sizeof(CellMask));
    size_t seed_index = NO_CELL;
    while ((seed_index = maze_bitmap_find_next(maze, search->unmeasured, seed_index)) != NO_CELL) {
        ColorArea area = {.search = search, .pure_luma = pure_luma, .center_distance = UINT64_MAX};
        if (!flood_clear_color_area_with_visitor(search, search->unmeasured, seed_index,
                                                 accumulate_run_centroid_and_luma_sums, &area)) {
            return false;
        }
        if (!area.has_core) {
            continue;
        }
        if (!flood_clear_color_area_with_visitor(search, search->unopened, seed_index,
                                                 mark_run_open_and_update_marker_center, &area)) {
            return false;
        }
        if (markers->total_count++ < MAX_STORED_MARKERS &&
            !ARRAY_APPEND(markers,
                          ((Marker){.hue = hue,
                                    .bounds = search->fill.bounds,
                                    .center = area.center,
                                    .blended_area = search->is_blended ? search->fill.area : 0}))) {
            return false;
        }
    }
    return true;
}

/* A hue of walls or of a background is left to the threshold. A drawn route is opened. */
static bool extract_markers_of_hue(MarkerSearch *search, Hue hue)
{
    init_search_bitmaps_for_hue(search, hue);
    flag_more_frequent_adjacent_hues(search, hue);
    /* Thin walls may fade into short pieces, but they still fill the outline, twice in each row. */
    bool is_large = is_frame_hue(search, hue) && search->outline_counts[hue] / 2 * 100 >
                                                     search->drawing_span * MAX_MARKER_SPAN_PERCENT;
    if (!detect_color_area_too_long_for_marker(search, &is_large)) {
        return false;
    }
    if (is_large) {
        if (is_frame_hue(search, hue) || is_light_hue(search, hue)) {
            return true;
        }
        search->markers->ambiguous_hue = hue;
    }
    return record_hue_markers_and_mark_pixels_open(search, hue);
}

static bool extract_markers_of_all_hues(MarkerSearch *search)
{
    const size_t *saturated_counts = search->color_histogram.counts + SATURATION_FULL;
    bool is_candidate[HUE_COUNT];
    size_t candidate_pixel_count = 0;
    for (Hue hue = 0; hue < HUE_COUNT; hue++) {
        /* A single pixel is small in an image of any size. */
        const bool is_abundant = saturated_counts[hue] > 1 &&
                                 exceeds_max_total_marker_area(search, saturated_counts[hue]);
        search->is_background_hue[hue] = is_abundant && is_light_hue(search, hue);
        if (is_abundant && !search->is_background_hue[hue] && !is_frame_hue(search, hue)) {
            search->markers->ambiguous_hue = hue;
        }
        is_candidate[hue] = saturated_counts[hue] > 0 && !is_abundant;
        candidate_pixel_count += is_candidate[hue] ? saturated_counts[hue] - 1 : 0;
    }
    bool ok = true;
    for (Hue hue = 0;
         ok && hue < HUE_COUNT && !exceeds_max_total_marker_area(search, candidate_pixel_count);
         hue++) {
        ok = !is_candidate[hue] || extract_markers_of_hue(search, hue);
    }
    return ok;
}

bool maze_extract_markers(const Raster *raster, bool is_inverted, Histogram *histogram,
                          MarkerList *markers)
{
    MarkerSearch search = {.raster = raster,
                           .is_inverted = is_inverted,
                           .is_blended = maze_count_distinct_luma_levels(histogram) >=
                                         MIN_BLENDED_LEVEL_COUNT,
                           .luma_histogram = histogram,
                           .threshold = maze_choose_threshold(histogram),
                           .markers = markers,
                           .unmeasured = maze_bitmap_alloc(raster->maze),
                           .unopened = maze_bitmap_alloc(raster->maze),
                           .fill = {.maze = raster->maze, .is_8_connected = true}};
    maze_compute_histogram(&search.color_histogram, raster->color_codes, get_pixel_count(raster));
    measure_outline_hues_and_drawing_size(&search);
    const bool ok = search.unmeasured != NULL && search.unopened != NULL &&
                    extract_markers_of_all_hues(&search);
    free(search.unmeasured);
    free(search.unopened);
    free(search.fill.stack.items);
    if (!ok || markers->count == 0) {
        return ok;
    }
    markers->pixels = maze_bitmap_copy(raster->maze, raster->maze->open);
    return markers->pixels != NULL;
}

/* ---- Defects ---- */

bool maze_flag_markers_enclosed_by_walls(const Maze *maze, MarkerList *markers)
{
    CellMask *unvisited = maze_bitmap_copy(maze, maze->open);
    FloodFill fill = {.maze = maze};
    bool ok = unvisited != NULL;
    for (size_t i = 0; ok && i < markers->count; i++) {
        const Marker marker = markers->items[i];
        if (marker.blended_area > 0 &&
            bitmap_test(unvisited, position_to_index(maze, marker.center))) {
            ok = maze_flood_clear_connected_component(&fill, unvisited,
                                                      position_to_index(maze, marker.center));
            markers->items[i].defect =
                fill.area <= marker.blended_area ? MARKER_ENCLOSED : MARKER_INTACT;
        }
    }
    free(fill.stack.items);
    free(unvisited);
    return ok;
}

/* Returns true if the corners of a round marker's bounding box are wall, or all pixels around that
 * box. A marker of one pixel is a cell, which may be closed. */
static bool is_marker_on_wall(const Maze *maze, Rect bounds)
{
    const size_t pitch = maze->stride * WORD_BITS;
    const size_t top_left = get_cell_index(maze, bounds.top, bounds.left);
    const size_t bottom_left = get_cell_index(maze, bounds.bottom, bounds.left);
    const size_t width = rect_get_width(bounds);
    const CellMask *open = maze->open;
    if (!bitmap_test(open, top_left) && !bitmap_test(open, top_left + width - 1) &&
        !bitmap_test(open, bottom_left) && !bitmap_test(open, bottom_left + width - 1)) {
        return true;
    }
    bool is_surrounded =
        width > 1 &&
        are_all_bits_equal_to(open, make_range(top_left - pitch, top_left - pitch + width),
                              false) &&
        are_all_bits_equal_to(open, make_range(bottom_left + pitch, bottom_left + pitch + width),
                              false);
    for (size_t left = top_left; is_surrounded && left <= bottom_left; left += pitch) {
        is_surrounded = !bitmap_test(open, left - 1) && !bitmap_test(open, left + width);
    }
    return is_surrounded;
}

void maze_flag_markers_on_dark_background(const Maze *maze, MarkerList *markers)
{
    bool is_dark = markers->count > 1 && !bitmap_test(maze->open, get_cell_index(maze, 0, 0));
    for (size_t i = 0; is_dark && i < markers->count; i++) {
        is_dark = markers->items[i].blended_area == 0 &&
                  is_marker_on_wall(maze, markers->items[i].bounds);
    }
    for (size_t i = 0; is_dark && i < markers->count; i++) {
        markers->items[i].defect = MARKER_ON_DARK_IMAGE;
    }
}

/* Returns the number of consecutive set bits at `origin`, `origin + step` and so on. Here and
 * below, a step is a difference of cell indices, modulo SIZE_MAX + 1. */
static size_t measure_run_length(const CellMask *bitmap, size_t origin, size_t step)
{
    size_t length = 0;
    while (bitmap_test(bitmap, origin + length * step)) {
        length++;
    }
    return length;
}

/* A line from a marker's center to the first pixel outside the marker. */
typedef struct {
    const Maze *maze;
    const CellMask *marker_pixels;
    size_t center_index, end_index;
} MarkerRay;

/* Returns true if the marker's chord from the ray's pixel `origin` along `side_step` ends at a wall
 * that lies within the marker's radius, is longer than a fringe, and is open on its far side. */
static bool does_marker_chord_end_at_covered_wall(const MarkerRay *ray, size_t origin,
                                                  size_t side_step)
{
    const CellMask *open = ray->maze->open;
    const size_t radius = measure_run_length(ray->marker_pixels, ray->center_index, side_step);
    const size_t half_chord = measure_run_length(ray->marker_pixels, origin, side_step);
    bool is_stub = half_chord + FRINGE_PIXELS < radius;
    for (size_t distance = half_chord; is_stub && distance <= half_chord + FRINGE_PIXELS;
         distance++) {
        is_stub = !bitmap_test(open, origin + distance * side_step);
    }
    return is_stub && bitmap_test(open, ray->end_index + half_chord * side_step);
}

/* Returns true if the ray along `step` passes between two collinear wall stubs, and ends in an open
 * pixel inside the frame. */
static bool does_ray_cross_wall_under_marker(MarkerRay ray, size_t step, size_t side_step)
{
    const Maze *maze = ray.maze;
    ray.end_index =
        ray.center_index + measure_run_length(ray.marker_pixels, ray.center_index, step) * step;
    if (!bitmap_test(maze->open, ray.end_index) ||
        maze_is_in_margin(maze, index_to_position(maze, ray.end_index))) {
        return false;
    }
    for (size_t origin = ray.center_index; origin != ray.end_index; origin += step) {
        if (does_marker_chord_end_at_covered_wall(&ray, origin, side_step) &&
            does_marker_chord_end_at_covered_wall(&ray, origin, 0 - side_step)) {
            return true;
        }
    }
    return false;
}

void maze_flag_markers_covering_walls(const Maze *maze, MarkerList *markers)
{
    const size_t pitch = maze->stride * WORD_BITS;
    for (size_t i = 0; i < markers->count; i++) {
        Marker *marker = &markers->items[i];
        const MarkerRay ray = {.maze = maze,
                               .marker_pixels = markers->pixels,
                               .center_index = position_to_index(maze, marker->center)};
        if (marker->defect == MARKER_INTACT && !maze_is_in_margin(maze, marker->center) &&
            (does_ray_cross_wall_under_marker(ray, 1, pitch) ||
             does_ray_cross_wall_under_marker(ray, SIZE_MAX, pitch) ||
             does_ray_cross_wall_under_marker(ray, pitch, 1) ||
             does_ray_cross_wall_under_marker(ray, 0 - pitch, 1))) {
            marker->defect = MARKER_ACROSS_WALL;
        }
    }
}
