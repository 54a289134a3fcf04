/* Finds the frame of an image. These outlines are tested in turn:
 *
 *   1. the bounding box of all walls;
 *   2. the bounding box of the large wall components, without protrusions such as arrows;
 *   3. the convex hull of the large wall components.
 *
 * A wall seldom follows its outline exactly. The open pixels between the two belong to the margin:
 * slivers, which are thinner than a tolerance, and bays, which a zigzag wall leaves. */
#include "frame.h"

#include <stdlib.h>

#include "bitmap.h"
#include "border.h"
#include "util/array.h"

enum {
    MAX_LARGEST_TO_LARGE_SPAN_RATIO = 4,
    MAX_LARGEST_TO_LARGE_BREADTH_RATIO = 8,
    MAX_DRAWING_TO_LARGE_SPAN_RATIO = 16,
    MAX_INTERIOR_TO_OPEN_AREA_RATIO = 8,

    MIN_PERIMETER_TO_OPEN_RATIO = 4,
    MIN_FINE_PERIMETER_TO_OPEN_RATIO = 8,
    MIN_BOUNDARY_TO_GAP_RATIO = 6,
    MIN_FINE_BOUNDARY_TO_GAP_RATIO = 12, /* the hull of random walls often passes the other one */
    MIN_OPEN_TO_BAY_AREA_RATIO = 16,
    MIN_SPAN_TO_PROTRUSION_DEPTH_RATIO = 8,
    MIN_SIDE_TO_PROTRUSION_WIDTH_RATIO = 4,
    MIN_BREADTH_TO_CORNER_RADIUS_RATIO = 8, /* of a page border */

    MIN_FRAME_PIXELS = 5,
    MIN_HULL_FRAME_PIXELS = 9,
    MIN_COARSE_FRAME_PIXELS = 16,
    /* With one pixel per cell, a perfect maze has about 3, and 30% of random walls about 7. */
    MIN_COARSE_TRANSITIONS_PER_NARROW_PIXEL = 8,
    MIN_BILEVEL_NOTCH_COUNT = 3,  /* fewer may be sealed gaps, with one pixel per cell */
    MIN_SCATTERED_RUN_COUNT = 32, /* runs of wall on each side of a bounding box */
    /* A wall interval is Texture.pixels_per_transition, about half the pitch of the walls. */
    MIN_MAZE_SPAN_WALL_INTERVALS = 6,
    MAX_CORRIDOR_WALL_INTERVAL_PERCENT = 250,
    ROUNDING_ERROR_PIXELS = 2,
    SPAN_PER_TOLERANCE_PIXEL = 200
};

static const MazeSide sides[] = {MAZE_SIDE_TOP, MAZE_SIDE_BOTTOM, MAZE_SIDE_LEFT, MAZE_SIDE_RIGHT};

static bool is_wall_pixel(const void *grid, size_t row, size_t column)
{
    const Maze *maze = grid;
    return !bitmap_test(maze->open, get_cell_index(maze, row, column));
}

static WallAccessor get_wall_accessor(const Maze *maze)
{
    return (WallAccessor){is_wall_pixel, maze};
}

/* Returns the difference between the index of a cell and that of its neighbor away from `side`,
 * modulo SIZE_MAX + 1. */
static size_t get_inward_neighbor_index_offset(const Maze *maze, MazeSide side)
{
    const size_t step =
        side == MAZE_SIDE_TOP || side == MAZE_SIDE_BOTTOM ? maze->stride * WORD_BITS : 1;
    return side == MAZE_SIDE_TOP || side == MAZE_SIDE_LEFT ? step : 0 - step;
}

/* ---- Rectangles ---- */

/* Returns the length of the shorter side. */
static size_t get_rect_shorter_side_length(Rect rect)
{
    return min_size(rect_get_height(rect), rect_get_width(rect));
}

static bool has_open_pixel(const Maze *maze, Rect rect)
{
    size_t row = rect.top;
    while (row <= rect.bottom &&
           are_all_bits_equal_to(maze->open + get_row_first_word_index(maze, row),
                                 make_range(rect.left, rect.right + 1), false)) {
        row++;
    }
    return row <= rect.bottom;
}

static bool is_rectangular_frame(const Maze *maze, Rect rect)
{
    return maze_is_rect_framed_by_walls(get_wall_accessor(maze), rect, 1, true) &&
           has_open_pixel(maze, rect);
}

/* The test for a box that excludes some walls. A random grid often has a box that is 3/4 wall, so a
 * fine drawing needs more. */
static bool is_rect_frame_with_few_open_pixels(const Maze *maze, Rect rect, bool is_coarse)
{
    size_t open_count = 0;
    const size_t length = maze_get_perimeter_length(rect);
    for (size_t i = 0; i < length; i++) {
        open_count += bitmap_test(maze->open, maze_get_perimeter_cell(maze, rect, i));
    }
    return open_count *
                   (is_coarse ? MIN_PERIMETER_TO_OPEN_RATIO : MIN_FINE_PERIMETER_TO_OPEN_RATIO) <=
               length &&
           is_rectangular_frame(maze, rect);
}

static bool has_four_open_corners(const Maze *maze, Rect rect)
{
    return !is_wall_pixel(maze, rect.top, rect.left) &&
           !is_wall_pixel(maze, rect.top, rect.right) &&
           !is_wall_pixel(maze, rect.bottom, rect.left) &&
           !is_wall_pixel(maze, rect.bottom, rect.right);
}

/* Returns true if the corridors are wider than a pixel, so that a pixel may be noise. */
static bool has_corridors_wider_than_one_pixel(const Maze *maze, Rect rect)
{
    return get_rect_shorter_side_length(rect) >= MIN_COARSE_FRAME_PIXELS &&
           maze_measure_wall_transition_stats(maze, rect).transitions_per_narrow_pixel >=
               MIN_COARSE_TRANSITIONS_PER_NARROW_PIXEL;
}

static Rect shrink_rect_side(Rect rect, MazeSide side)
{
    return (Rect){rect.top + (side == MAZE_SIDE_TOP), rect.bottom - (side == MAZE_SIDE_BOTTOM),
                  rect.left + (side == MAZE_SIDE_LEFT), rect.right - (side == MAZE_SIDE_RIGHT)};
}

/* A notch is an open pixel on a side that has a wall directly inside it. In a bilevel image, a side
 * of one pixel has no notches, only sealed gaps. */
static bool has_ragged_sides(const Maze *maze, Rect rect, bool is_bilevel)
{
    size_t notch_count = 0;
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        const Rect inner_line = rect_get_side(shrink_rect_side(rect, sides[i]), sides[i]);
        if (is_bilevel &&
            !maze_is_rect_at_least_half_wall(get_wall_accessor(maze), inner_line, 1)) {
            continue;
        }
        const SideRange side = maze_get_side_range(maze, rect, sides[i]);
        const size_t offset = get_inward_neighbor_index_offset(maze, sides[i]);
        for (size_t index = side.first; index <= side.last; index += side.step) {
            notch_count +=
                bitmap_test(maze->open, index) && !bitmap_test(maze->open, index + offset);
        }
    }
    return notch_count >= (is_bilevel ? MIN_BILEVEL_NOTCH_COUNT : 1) &&
           has_corridors_wider_than_one_pixel(maze, rect);
}

/* Moves `side` inward to the first line that is half wall, if only narrow protrusions and a ragged
 * edge lie outside that line. Otherwise returns `rect`. */
static Rect shrink_rect_side_past_wall_protrusions(const Maze *maze, Rect rect, MazeSide side)
{
    const size_t max_depth =
        get_rect_shorter_side_length(rect) / MIN_SPAN_TO_PROTRUSION_DEPTH_RATIO;
    size_t ragged_line_count = 0;
    Rect trimmed = rect;
    for (size_t depth = 0; depth <= max_depth && ragged_line_count <= ROUNDING_ERROR_PIXELS;
         depth++) {
        const Rect line = rect_get_side(trimmed, side);
        const size_t wall_count = maze_count_walls(get_wall_accessor(maze), line, 1, SIZE_MAX);
        if (2 * wall_count >= rect_get_longer_side_length(line)) {
            return trimmed;
        }
        ragged_line_count +=
            wall_count * MIN_SIDE_TO_PROTRUSION_WIDTH_RATIO > rect_get_longer_side_length(line);
        trimmed = shrink_rect_side(trimmed, side);
    }
    return rect;
}

/* ---- Outlines ---- */

/* A shape with one range of columns in each row. */
typedef struct {
    Rect bounds;
    Range *rows; /* indexed by the image's rows; `end` is 0 in a row with no pixel */
} Outline;

static void extend_outline_with_pixel_run(void *context, size_t row, Range columns)
{
    Outline *outline = context;
    Range *range = &outline->rows[row];
    *range = range->end == 0 ? columns
                             : make_range(min_size(range->begin, columns.begin),
                                          max_size(range->end, columns.end));
    outline->bounds = rect_union(outline->bounds, (Rect){row, row, columns.begin, columns.end - 1});
}

static void copy_wall_pixels(const Maze *maze, CellMask *walls)
{
    memcpy(walls, maze->open, bitmap_get_word_count(maze) * sizeof *walls);
    maze_bitmap_invert(maze, walls);
}

typedef struct {
    size_t seed_index;
    size_t span, breadth; /* the longer and the shorter side of its bounding box */
} WallComponent;

/* Returns the next wall pixel at or after `cell_index` whose row or column is a multiple of
 * `spacing`, or NO_CELL. Every component that spans `spacing` pixels has such a pixel. */
static size_t find_next_wall_flood_fill_seed(const Maze *maze, const CellMask *walls,
                                             size_t cell_index, size_t spacing)
{
    const MazeCell position = index_to_position(maze, cell_index);
    size_t column = (size_t)position.col;
    for (size_t row = (size_t)position.row; row < maze->row_count; row++, column = 0) {
        for (const size_t step = row % spacing == 0 ? 1 : spacing; column < maze->column_count;
             column += step) {
            if (bitmap_test(walls, get_cell_index(maze, row, column))) {
                return get_cell_index(maze, row, column);
            }
        }
    }
    return NO_CELL;
}

/* Extends `outline` over the large wall components. The small ones, such as letters, arrows and
 * underlines, are left in the bitmap `walls`. */
static bool outline_and_clear_large_wall_components(const Maze *maze, size_t drawing_span,
                                                    Outline *outline, CellMask *walls)
{
    struct {
        WallComponent *items;
        size_t count, capacity;
    } components = {0};
    FloodFill fill = {.maze = maze, .is_8_connected = true, .context = outline};
    copy_wall_pixels(maze, walls);
    bool ok = true;
    size_t max_span = 0;
    size_t max_breadth = 0;
    const size_t min_span = max_size(1, drawing_span / MAX_DRAWING_TO_LARGE_SPAN_RATIO);
    size_t seed_index = get_cell_index(maze, 0, 0);
    while (ok && (seed_index = find_next_wall_flood_fill_seed(maze, walls, seed_index, min_span)) !=
                     NO_CELL) {
        ok = maze_flood_clear_connected_component(&fill, walls, seed_index);
        const WallComponent component = {seed_index, rect_get_longer_side_length(fill.bounds),
                                         get_rect_shorter_side_length(fill.bounds)};
        if (ok && component.span >= min_span) {
            max_span = max_size(max_span, component.span);
            max_breadth = max_size(max_breadth, component.breadth);
            ok = ARRAY_APPEND(&components, component);
        }
    }
    copy_wall_pixels(maze, walls);
    fill.visit = extend_outline_with_pixel_run;
    for (size_t i = 0; ok && i < components.count; i++) {
        const WallComponent component = components.items[i];
        if (component.span * MAX_LARGEST_TO_LARGE_SPAN_RATIO >= max_span &&
            component.breadth * MAX_LARGEST_TO_LARGE_BREADTH_RATIO >= max_breadth) {
            ok = maze_flood_clear_connected_component(&fill, walls, component.seed_index);
        }
    }
    free(components.items);
    free(fill.stack.items);
    return ok;
}

typedef struct {
    int64_t row, inset; /* the inset is the number of columns outside the outline, on one side */
} HullVertex;

/* Replaces the left or right side of `outline` with that of its convex hull, by Andrew's monotone
 * chain. The left side must be done first. `chain` has space for a vertex in each row. */
static void make_side_convex(const Maze *maze, Outline *outline, MazeSide side, HullVertex *chain)
{
    size_t count = 0;
    for (size_t row = outline->bounds.top; row <= outline->bounds.bottom; row++) {
        const Range range = outline->rows[row];
        if (range.end == 0) {
            continue;
        }
        const HullVertex next = {
            (int64_t)row,
            (int64_t)(side == MAZE_SIDE_LEFT ? range.begin : maze->column_count - range.end)};
        for (; count >= 2; count--) {
            const HullVertex first = chain[count - 2];
            const HullVertex middle = chain[count - 1];
            if ((middle.inset - first.inset) * (next.row - first.row) <
                (next.inset - first.inset) * (middle.row - first.row)) {
                break;
            }
        }
        chain[count++] = next;
    }
    for (size_t i = 1; i < count; i++) {
        const HullVertex from = chain[i - 1];
        const HullVertex to = chain[i];
        const int64_t height = to.row - from.row;
        for (int64_t row = from.row; row < to.row; row++) {
            const size_t inset =
                (size_t)((from.inset * (to.row - row) + to.inset * (row - from.row) + height - 1) /
                         height);
            if (side == MAZE_SIDE_LEFT) {
                outline->rows[row].begin = (uint32_t)inset;
            } else {
                outline->rows[row].end = (uint32_t)(maze->column_count - inset);
            }
        }
    }
}

static bool make_outline_convex(const Maze *maze, Outline *outline)
{
    HullVertex *chain = malloc(rect_get_height(outline->bounds) * sizeof *chain);
    if (chain == NULL) {
        return false;
    }
    make_side_convex(maze, outline, MAZE_SIDE_LEFT, chain);
    make_side_convex(maze, outline, MAZE_SIDE_RIGHT, chain);
    free(chain);
    return true;
}

/* ---- The interior ---- */

/* Returns the cells of a word of `region` that have an orthogonal neighbor outside it. */
static CellMask get_boundary_mask(const Maze *maze, const CellMask *region, size_t word_index)
{
    const NeighborMasks neighbors = get_neighbor_masks(maze, region, word_index);
    return region[word_index] &
           ~(neighbors.above & neighbors.below & neighbors.left & neighbors.right);
}

/* Returns a new bitmap of the cells within `rect`, and within `row_ranges` unless that is NULL. */
static CellMask *rasterize_region(const Maze *maze, Rect rect, const Range *row_ranges)
{
    CellMask *region = maze_bitmap_alloc(maze);
    for (size_t row = rect.top; region != NULL && row <= rect.bottom; row++) {
        maze_fill_bits(region + get_row_first_word_index(maze, row),
                       row_ranges != NULL ? row_ranges[row] : make_range(rect.left, rect.right + 1),
                       true);
    }
    return region;
}

typedef struct {
    const Maze *maze;
    CellMask *interior;
    CellMask *passable, *unvisited;       /* both start as the open cells of `interior` */
    uint64_t boundary_length, gap_length; /* in pixels */
    uint64_t area, open_area;
} FrameCandidate;

/* Casts a ray inward from each open boundary pixel, along each axis. A ray that hits a wall within
 * `tolerance` pixels lies in a sliver. A ray through a gap travels farther. */
static void remove_thin_edge_strips_from_interior(const FrameCandidate *candidate,
                                                  const CellMask *outline, size_t tolerance)
{
    const Maze *maze = candidate->maze;
    const size_t end = get_row_first_word_index(maze, maze->row_count);
    for (size_t word_index = get_row_first_word_index(maze, 0); word_index < end; word_index++) {
        CellMask origins = get_boundary_mask(maze, outline, word_index) & maze->open[word_index];
        for (; origins != 0; origins &= origins - 1) {
            const size_t origin = get_lowest_cell_index(word_index, origins);
            for (size_t i = 0; i < COUNT_OF(sides); i++) {
                const size_t offset = get_inward_neighbor_index_offset(maze, sides[i]);
                if (bitmap_test(outline, origin - offset)) {
                    continue;
                }
                size_t length = 1;
                while (length <= tolerance && bitmap_test(maze->open, origin + length * offset)) {
                    length++;
                }
                for (size_t step = 0; length <= tolerance && step < length; step++) {
                    bitmap_clear(candidate->interior, origin + step * offset);
                }
            }
        }
    }
}

/* Fills `passable` and `unvisited`, and measures the interior. */
static void init_open_bitmaps_and_measure_interior(FrameCandidate *candidate)
{
    const Maze *maze = candidate->maze;
    const size_t end = get_row_first_word_index(maze, maze->row_count);
    for (size_t i = get_row_first_word_index(maze, 0); i < end; i++) {
        const CellMask boundary = get_boundary_mask(maze, candidate->interior, i);
        candidate->passable[i] = candidate->interior[i] & maze->open[i];
        candidate->unvisited[i] = candidate->passable[i];
        candidate->boundary_length += popcount32(boundary);
        candidate->gap_length += popcount32(boundary & maze->open[i]);
        candidate->area += popcount32(candidate->interior[i]);
        candidate->open_area += popcount32(candidate->passable[i]);
    }
}

typedef struct {
    const FrameCandidate *candidate;
    size_t length; /* the component's pixels on the boundary of the interior */
} Opening;

static void count_run_pixels_on_interior_boundary(void *context, size_t row, Range columns)
{
    Opening *opening = context;
    const Maze *maze = opening->candidate->maze;
    for (size_t i = columns.begin / WORD_BITS; i * WORD_BITS < columns.end; i++) {
        const CellMask boundary = get_boundary_mask(maze, opening->candidate->interior,
                                                    get_row_first_word_index(maze, row) + i);
        opening->length +=
            popcount32(boundary & mask_column_range(columns.begin, columns.end - 1, i));
    }
}

/* A bay is a small open component that is shallower than its opening is long. A room behind a gap
 * is at least as deep as the gap is wide. */
static bool is_small_shallow_boundary_concavity(const FrameCandidate *candidate, uint64_t area,
                                                uint64_t opening_length)
{
    return area * MIN_OPEN_TO_BAY_AREA_RATIO <= candidate->open_area &&
           4 * area <= (3 * opening_length + 4) * opening_length;
}

static bool remove_shallow_concavities_from_interior(FrameCandidate *candidate)
{
    const Maze *maze = candidate->maze;
    const size_t end = get_row_first_word_index(maze, maze->row_count);
    Opening opening = {.candidate = candidate};
    FloodFill fill = {.maze = maze, .context = &opening};
    bool ok = true;
    for (size_t i = get_row_first_word_index(maze, 0); i < end; i++) {
        const CellMask boundary = get_boundary_mask(maze, candidate->interior, i);
        while (ok && (boundary & candidate->unvisited[i]) != 0) {
            const size_t seed_index = get_lowest_cell_index(i, boundary & candidate->unvisited[i]);
            opening.length = 0;
            fill.visit = count_run_pixels_on_interior_boundary;
            ok = maze_flood_clear_connected_component(&fill, candidate->unvisited, seed_index);
            if (ok && is_small_shallow_boundary_concavity(candidate, fill.area, opening.length)) {
                candidate->gap_length -= opening.length;
                fill.visit = NULL;
                ok = maze_flood_clear_connected_component(&fill, candidate->passable, seed_index);
            }
        }
    }
    for (size_t i = 0; i < end; i++) {
        candidate->interior[i] &= ~maze->open[i] | candidate->passable[i];
    }
    free(fill.stack.items);
    return ok;
}

/* Sets `maze->interior` if the outline is a frame. The outline is the rectangle `bounds` if
 * `row_ranges` is NULL; the caller has tested that case already. */
static bool set_maze_interior_if_outline_is_frame(Maze *maze, Rect bounds, const Range *row_ranges)
{
    FrameCandidate candidate = {.maze = maze,
                                .interior = rasterize_region(maze, bounds, row_ranges),
                                .passable = rasterize_region(maze, bounds, row_ranges),
                                .unvisited = maze_bitmap_alloc(maze)};
    bool ok =
        candidate.interior != NULL && candidate.passable != NULL && candidate.unvisited != NULL;
    const bool is_coarse = has_corridors_wider_than_one_pixel(maze, bounds);
    if (ok) {
        if (is_coarse) {
            const size_t tolerance =
                min_size(maze_measure_wall_transition_stats(maze, bounds).pixels_per_transition,
                         ROUNDING_ERROR_PIXELS +
                             rect_get_longer_side_length(bounds) / SPAN_PER_TOLERANCE_PIXEL);
            remove_thin_edge_strips_from_interior(&candidate, candidate.passable, tolerance);
        }
        init_open_bitmaps_and_measure_interior(&candidate);
        ok = !is_coarse || remove_shallow_concavities_from_interior(&candidate);
    }
    const size_t min_ratio = is_coarse || is_rectangular_frame(maze, bounds)
                                 ? MIN_BOUNDARY_TO_GAP_RATIO
                                 : MIN_FINE_BOUNDARY_TO_GAP_RATIO;
    const bool is_frame = row_ranges == NULL ||
                          (candidate.gap_length * min_ratio <= candidate.boundary_length &&
                           candidate.open_area * MAX_INTERIOR_TO_OPEN_AREA_RATIO >= candidate.area);
    if (ok && is_frame) {
        maze->interior = candidate.interior;
        maze->frame = bounds;
    } else {
        free(candidate.interior);
    }
    free(candidate.passable);
    free(candidate.unvisited);
    return ok;
}

/* ---- Choosing the frame ---- */

static bool set_frame_to_rect_and_classify_shape(Maze *maze, bool is_bilevel, Rect rect,
                                                 FrameShape *shape)
{
    maze->frame = rect;
    *shape = has_ragged_sides(maze, rect, is_bilevel) ? FRAME_IRREGULAR : FRAME_RECTANGULAR;
    return *shape == FRAME_RECTANGULAR || set_maze_interior_if_outline_is_frame(maze, rect, NULL);
}

static bool fit_frame_to_outline(Maze *maze, bool is_bilevel, Outline *outline, FrameShape *shape)
{
    const Rect bounds = outline->bounds;
    if (bounds.top > bounds.bottom || get_rect_shorter_side_length(bounds) < MIN_FRAME_PIXELS) {
        return true;
    }
    const bool is_coarse = has_corridors_wider_than_one_pixel(maze, bounds);
    Rect rect = bounds;
    for (size_t i = 0; is_coarse && i < COUNT_OF(sides); i++) {
        rect = shrink_rect_side_past_wall_protrusions(maze, rect, sides[i]);
    }
    const bool is_rectangle = is_rect_frame_with_few_open_pixels(maze, rect, is_coarse);
    if (is_rectangle && !has_four_open_corners(maze, rect)) {
        /* A protrusion may split a gap, so the gaps must then be counted. */
        if (memcmp(&rect, &bounds, sizeof rect) != 0) {
            *shape = FRAME_IRREGULAR;
            return set_maze_interior_if_outline_is_frame(maze, rect, NULL);
        }
        return set_frame_to_rect_and_classify_shape(maze, is_bilevel, rect, shape);
    }
    if (rect_get_longer_side_length(bounds) < MIN_HULL_FRAME_PIXELS &&
        !is_rectangular_frame(maze, bounds)) {
        return true;
    }
    for (size_t row = rect.top; is_rectangle && row <= rect.bottom; row++) {
        Range *range = &outline->rows[row];
        *range =
            make_range(max_size(range->begin, rect.left), min_size(range->end, rect.right + 1));
        range->end = range->begin < range->end ? range->end : 0;
    }
    outline->bounds = is_rectangle ? rect : bounds;
    if (!make_outline_convex(maze, outline) ||
        !set_maze_interior_if_outline_is_frame(maze, outline->bounds, outline->rows)) {
        return false;
    }
    if (maze->interior != NULL) {
        *shape = FRAME_IRREGULAR;
        return true;
    }
    return !is_rectangle || set_frame_to_rect_and_classify_shape(maze, is_bilevel, rect, shape);
}

typedef struct {
    const Maze *maze;
    size_t interior_area;
} Overlap;

static void count_run_pixels_inside_frame(void *context, size_t row, Range columns)
{
    Overlap *overlap = context;
    const Maze *maze = overlap->maze;
    for (size_t i = columns.begin / WORD_BITS;
         row >= maze->frame.top && row <= maze->frame.bottom && i * WORD_BITS < columns.end; i++) {
        overlap->interior_area += popcount32(get_interior_mask(maze, row, i) &
                                             mask_column_range(columns.begin, columns.end - 1, i));
    }
}

static void mark_pixel_run_open(void *context, size_t row, Range columns)
{
    Maze *maze = context;
    maze_fill_bits(maze->open + get_row_first_word_index(maze, row), columns, true);
}

/* Opens each small wall component that enters the frame but lies mostly in the margin. Such an
 * arrow would split the gap that it points into. */
static bool erase_small_walls_crossing_into_frame(Maze *maze, CellMask *small_walls)
{
    CellMask *unerased = maze_bitmap_copy(maze, small_walls);
    Overlap overlap = {.maze = maze};
    FloodFill measurement = {.maze = maze,
                             .is_8_connected = true,
                             .visit = count_run_pixels_inside_frame,
                             .context = &overlap};
    FloodFill erasure = {
        .maze = maze, .is_8_connected = true, .visit = mark_pixel_run_open, .context = maze};
    bool ok = unerased != NULL;
    size_t seed_index = NO_CELL;
    while (ok && (seed_index = maze_bitmap_find_next(maze, small_walls, seed_index)) != NO_CELL) {
        overlap.interior_area = 0;
        ok = maze_flood_clear_connected_component(&measurement, small_walls, seed_index);
        if (ok && overlap.interior_area > 0 && 2 * overlap.interior_area < measurement.area) {
            ok = maze_flood_clear_connected_component(&erasure, unerased, seed_index);
        }
    }
    free(measurement.stack.items);
    free(erasure.stack.items);
    free(unerased);
    return ok;
}

static bool detect_frame_from_large_wall_components(Maze *maze, bool is_bilevel, Rect wall_bounds,
                                                    FrameShape *shape)
{
    Outline outline = {.bounds = EMPTY_RECT, .rows = calloc(maze->row_count, sizeof(Range))};
    CellMask *walls = maze_bitmap_alloc(maze);
    const bool ok = outline.rows != NULL && walls != NULL &&
                    outline_and_clear_large_wall_components(
                        maze, rect_get_longer_side_length(wall_bounds), &outline, walls) &&
                    fit_frame_to_outline(maze, is_bilevel, &outline, shape) &&
                    (*shape == FRAME_NONE || erase_small_walls_crossing_into_frame(maze, walls));
    free(outline.rows);
    free(walls);
    return ok;
}

/* Returns true if each side of `bounds` crosses many separate walls of one pixel per cell. The
 * walls then fill the box, and no smaller outline is a frame. */
static bool has_many_fine_wall_runs_on_every_side(const Maze *maze, Rect bounds)
{
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        const SideRange side = maze_get_side_range(maze, bounds, sides[i]);
        size_t run_count = 0;
        for (size_t index = side.first; index < side.last && run_count < MIN_SCATTERED_RUN_COUNT;
             index += side.step) {
            run_count +=
                bitmap_test(maze->open, index) && !bitmap_test(maze->open, index + side.step);
        }
        if (run_count < MIN_SCATTERED_RUN_COUNT) {
            return false;
        }
    }
    return !has_corridors_wider_than_one_pixel(maze, bounds);
}

bool maze_detect_frame(Maze *maze, bool is_bilevel, FrameShape *shape)
{
    const Rect bounds = maze_find_wall_bounds(get_wall_accessor(maze), get_grid_rect(maze));
    const bool has_blank_edge = !is_whole_grid(maze, bounds);
    const bool is_rectangle = is_rectangular_frame(maze, bounds);
    *shape = FRAME_NONE;
    bool ok = true;
    /* A grid of cells with walls on all four edges has no margin, unless its corners are rounded.
     */
    const bool may_have_other_outline =
        is_rectangle ? has_four_open_corners(maze, bounds)
                     : has_blank_edge || has_corridors_wider_than_one_pixel(maze, bounds);
    if (may_have_other_outline && !has_many_fine_wall_runs_on_every_side(maze, bounds)) {
        ok = detect_frame_from_large_wall_components(maze, is_bilevel, bounds, shape);
    }
    if (ok && is_rectangle && *shape == FRAME_NONE) {
        ok = set_frame_to_rect_and_classify_shape(maze, is_bilevel, bounds, shape);
    }
    maze->has_margin = maze->interior != NULL || !is_whole_grid(maze, maze->frame);
    maze->is_unframed = has_blank_edge && *shape == FRAME_NONE;
    return ok;
}

/* ---- Page borders ---- */

static bool has_wall_on_perimeter(const Maze *maze, Rect rect)
{
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        if (maze_count_walls(get_wall_accessor(maze), rect_get_side(rect, sides[i]), 1, 1) > 0) {
            return true;
        }
    }
    return false;
}

/* Returns the horizontal or vertical `line` without `length` pixels at each end. */
static Rect trim_line_ends(Rect line, size_t length)
{
    return line.top == line.bottom
               ? (Rect){line.top, line.bottom, line.left + length, line.right - length}
               : (Rect){line.top + length, line.bottom - length, line.left, line.right};
}

/* If the sides of *rect are a closed border that touches no other wall, shrinks *rect to the space
 * inside the border and returns true. The border may have round corners and a ragged edge. */
static bool try_shrink_rect_inside_closed_border(const Maze *maze, Rect *rect)
{
    Rect inside = *rect;
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        const size_t corner_radius =
            get_rect_shorter_side_length(inside) / MIN_BREADTH_TO_CORNER_RADIUS_RATIO;
        bool is_closed = false;
        while (get_rect_shorter_side_length(inside) > MIN_COARSE_FRAME_PIXELS &&
               maze_is_rect_at_least_half_wall(get_wall_accessor(maze),
                                               rect_get_side(inside, sides[i]), 1)) {
            const Rect line = rect_get_side(inside, sides[i]);
            is_closed = is_closed || !has_open_pixel(maze, trim_line_ends(line, corner_radius));
            inside = shrink_rect_side(inside, sides[i]);
        }
        if (!is_closed) {
            return false;
        }
    }
    /* An arc extends less than half of its radius into the corner. */
    const size_t max_depth =
        get_rect_shorter_side_length(inside) / MIN_BREADTH_TO_CORNER_RADIUS_RATIO / 2;
    for (size_t depth = 0; depth <= max_depth; depth++) {
        inside = (Rect){inside.top + 1, inside.bottom - 1, inside.left + 1, inside.right - 1};
        if (!has_wall_on_perimeter(maze, inside)) {
            *rect = inside;
            return true;
        }
    }
    return false;
}

/* Returns the greatest distance between corresponding sides. `outer` must contain `inner`. */
static size_t get_max_distance_between_rect_sides(Rect outer, Rect inner)
{
    return max_size(max_size(inner.top - outer.top, outer.bottom - inner.bottom),
                    max_size(inner.left - outer.left, outer.right - inner.right));
}

/* The border may be a wall if `content` is only a few wall intervals across, like a hollow obstacle
 * in a room, or if the space around it is no wider than a corridor. */
static PageBorder classify_page_border(const Maze *content, Rect page)
{
    const uint64_t wall_interval =
        maze_measure_wall_transition_stats(content, content->frame).pixels_per_transition;
    const bool may_be_obstacle =
        rect_get_longer_side_length(content->frame) < wall_interval * MIN_MAZE_SPAN_WALL_INTERVALS;
    const bool may_be_corridor =
        (uint64_t)get_max_distance_between_rect_sides(page, content->frame) * 100 <=
        wall_interval * MAX_CORRIDOR_WALL_INTERVAL_PERCENT;
    return may_be_obstacle || may_be_corridor ? PAGE_BORDER_AMBIGUOUS : PAGE_BORDER_ERASED;
}

bool maze_erase_page_border(Maze *maze, bool is_bilevel, PageBorder *border)
{
    *border = PAGE_BORDER_NONE;
    Rect page = EMPTY_RECT;
    Rect bounds = maze_find_wall_bounds(get_wall_accessor(maze), get_grid_rect(maze));
    while (try_shrink_rect_inside_closed_border(maze, &bounds)) {
        page = bounds;
        bounds = maze_find_wall_bounds(get_wall_accessor(maze), page);
    }
    if (page.top > page.bottom || !has_corridors_wider_than_one_pixel(maze, bounds)) {
        return true;
    }
    Maze content = *maze;
    content.open = rasterize_region(maze, page, NULL);
    if (content.open == NULL) {
        return false;
    }
    maze_bitmap_invert(maze, content.open);
    for (size_t i = 0; i < bitmap_get_word_count(maze); i++) {
        content.open[i] |= maze->open[i];
    }
    FrameShape shape = FRAME_NONE;
    const bool ok = maze_detect_frame(&content, is_bilevel, &shape);
    if (ok && shape != FRAME_NONE) {
        *border = classify_page_border(&content, page);
    }
    if (*border == PAGE_BORDER_ERASED) {
        memcpy(maze->open, content.open, bitmap_get_word_count(maze) * sizeof *maze->open);
    }
    free(content.open);
    free(content.interior);
    return ok;
}

/* ---- Gaps ---- */

typedef struct {
    Maze *maze;
    bool ok;
} GapCollector;

static void append_gap_cells(void *context, size_t row, Range columns)
{
    GapCollector *collector = context;
    GapList *gaps = &collector->maze->gaps;
    for (size_t column = columns.begin; collector->ok && column < columns.end; column++) {
        const GapCell cell = {(uint32_t)get_cell_index(collector->maze, row, column),
                              (uint32_t)gaps->gap_count};
        collector->ok = ARRAY_APPEND(gaps, cell);
    }
}

bool maze_build_frame_gap_list(Maze *maze)
{
    CellMask *rectangle = maze->interior == NULL ? rasterize_region(maze, maze->frame, NULL) : NULL;
    const CellMask *interior = maze->interior == NULL ? rectangle : maze->interior;
    CellMask *gap_cells = maze_bitmap_alloc(maze);
    GapCollector collector = {maze, interior != NULL && gap_cells != NULL};
    const size_t end = get_row_first_word_index(maze, maze->row_count);
    for (size_t i = get_row_first_word_index(maze, 0); collector.ok && i < end; i++) {
        gap_cells[i] = get_boundary_mask(maze, interior, i) & maze->open[i];
    }
    FloodFill fill = {
        .maze = maze, .is_8_connected = true, .visit = append_gap_cells, .context = &collector};
    size_t seed_index = NO_CELL;
    while (collector.ok &&
           (seed_index = maze_bitmap_find_next(maze, gap_cells, seed_index)) != NO_CELL) {
        collector.ok =
            maze_flood_clear_connected_component(&fill, gap_cells, seed_index) && collector.ok;
        maze->gaps.gap_count++;
    }
    maze->has_gap_list = true;
    free(fill.stack.items);
    free(gap_cells);
    free(rectangle);
    return collector.ok;
}
