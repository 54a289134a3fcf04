/* Finds the lattice of an image. Each hypothesis divides both axes into bands, one for each row and
 * column of cells:
 *
 *   1. wall lines that alternate with corridors: rooms if the lines are thin, and else blocks;
 *   2. equal blocks of any size, which may be fractional;
 *   3. equal blocks of an exact integer size.
 *
 * A missed lattice changes only the unit of length, but a false one changes the maze. So a
 * hypothesis is accepted only if the pixels confirm every passage and every wall between its cells.
 *
 * The code handles rows. For the columns it runs on the transposed image. */
#include "lattice.h"

#include <stdlib.h>

#include "util/array.h"

enum {
    /* No lattice has passages of one pixel, but thresholding may leave a few. */
    MIN_TRANSITIONS_PER_NARROW_PIXEL_BILEVEL = 128,
    MIN_TRANSITIONS_PER_NARROW_PIXEL_MULTILEVEL = 8,
    MAX_SAMPLED_SLABS = 128,
    SLABS_PER_SAMPLE = 16,
    MIN_LINE_COUNT = 3,
    MIN_PITCH_PIXELS = 3,
    MIN_LINE_LENGTH_PERCENT = 15, /* of the width of the frame */
    MAX_ROOM_WALL_PERCENT = 70,   /* of the width of a corridor */
    MIN_BLOCK_PIXELS = 2,
    MIN_BLOCK_COUNT = 3,
    /* Edges times excess pixels per block. A few edges are often all even by chance. */
    MIN_EXACT_BLOCK_EVIDENCE = 6,
    MIN_FRACTIONAL_BLOCK_COUNT = 5,
    MIN_WALL_RUN_PERCENT = 75, /* of the size of a block */
    MAX_BLOCK_ASPECT_PERCENT = 106,
    CORE_INSET_DIVISOR = 4 /* the core of a band excludes a quarter on each side */
};

/* The image in one orientation. */
typedef struct {
    const Maze *pixels;
    bool is_transposed;
    Range rows, columns;
    RangeList slabs;        /* maximal ranges of identical rows */
    size_t median_wall_run; /* of the horizontal runs, in pixels */
    RangeList lines;        /* the ranges of rows that hold horizontal walls */
    RangeList bands, cores; /* the current hypothesis */
} Axis;

typedef struct {
    Axis axes[2];
    Maze *cells;
    CellMask *all_open, *any_open; /* one row each, for compute_bitwise_and_or_of_pixel_rows() */
    bool is_out_of_memory;
} LatticeSearch;

static const CellMask *get_pixel_row(const Axis *axis, size_t row)
{
    return axis->pixels->open + get_row_first_word_index(axis->pixels, row);
}

static void append_range(LatticeSearch *search, RangeList *list, Range range)
{
    search->is_out_of_memory |= !ARRAY_APPEND(list, range);
}

/* ---- Measuring an axis ---- */

static bool equals_previous_row(const Axis *axis, size_t row)
{
    const CellMask *words = get_pixel_row(axis, row);
    const CellMask *previous = get_pixel_row(axis, row - 1);
    const size_t first = axis->columns.begin / WORD_BITS;
    const size_t last = (axis->columns.end - 1) / WORD_BITS;
    const CellMask outer_differences =
        ((words[first] ^ previous[first]) &
         mask_column_range(axis->columns.begin, axis->columns.end - 1, first)) |
        ((words[last] ^ previous[last]) &
         mask_column_range(axis->columns.begin, axis->columns.end - 1, last));
    return outer_differences == 0 &&
           (last == first || memcmp(words + first + 1, previous + first + 1,
                                    (last - first - 1) * sizeof *words) == 0);
}

static void find_identical_row_ranges(LatticeSearch *search, Axis *axis)
{
    size_t begin = axis->rows.begin;
    for (size_t row = begin + 1; row <= axis->rows.end; row++) {
        if (row == axis->rows.end || !equals_previous_row(axis, row)) {
            append_range(search, &axis->slabs, make_range(begin, row));
            begin = row;
        }
    }
}

/* Returns the first run of walls at or after `column`. It is empty if there is none. */
static inline Range find_wall_run(const Axis *axis, const CellMask *words, size_t column)
{
    const size_t begin =
        find_first_bit_equal_to(words, make_range(column, axis->columns.end), false);
    return make_range(begin,
                      find_first_bit_equal_to(words, make_range(begin, axis->columns.end), true));
}

/* Returns the lower median of the values whose frequencies are `counts[0]` to `counts[max_value]`.
 */
static size_t find_histogram_median(const size_t *counts, size_t max_value)
{
    size_t total = 0;
    for (size_t value = 0; value <= max_value; value++) {
        total += counts[value];
    }
    size_t median = 0;
    for (size_t sum = counts[0]; 2 * sum < total; sum += counts[median]) {
        median++;
    }
    return median;
}

/* Most horizontal runs cross a vertical wall, so their median is the thickness of a wall. */
static void measure_median_wall_run_length(LatticeSearch *search, Axis *axis)
{
    const size_t width = get_range_length(axis->columns);
    size_t *counts = calloc(width + 1, sizeof *counts);
    if (counts == NULL) {
        search->is_out_of_memory = true;
        return;
    }
    /* Samples groups of consecutive slabs, each of which spans lines and corridors. */
    const size_t group_step = axis->slabs.count / MAX_SAMPLED_SLABS + 1;
    for (size_t i = 0; i < axis->slabs.count; i++) {
        if (i / SLABS_PER_SAMPLE % group_step != 0) {
            continue;
        }
        const Range slab = axis->slabs.items[i];
        const CellMask *words = get_pixel_row(axis, slab.begin);
        for (Range run = find_wall_run(axis, words, axis->columns.begin); run.begin < run.end;
             run = find_wall_run(axis, words, run.end)) {
            counts[get_range_length(run)] += get_range_length(slab);
        }
    }
    axis->median_wall_run = find_histogram_median(counts, width);
    free(counts);
}

/* ---- Hypothesis 1: wall lines ---- */

/* Returns true if horizontal walls cover MIN_LINE_LENGTH_PERCENT of `row`. */
static bool is_wall_line_row(const Axis *axis, size_t row)
{
    const size_t min_count = get_range_length(axis->columns) * MIN_LINE_LENGTH_PERCENT / 100;
    const CellMask *words = get_pixel_row(axis, row);
    size_t count = 0;
    for (Range run = find_wall_run(axis, words, axis->columns.begin);
         run.begin < run.end && count <= min_count; run = find_wall_run(axis, words, run.end)) {
        count += get_range_length(run) > 2 * axis->median_wall_run + 1 ? get_range_length(run) : 0;
    }
    return count > min_count;
}

static void find_wall_lines(LatticeSearch *search, Axis *axis)
{
    RangeList *lines = &axis->lines;
    for (size_t i = 0; i < axis->slabs.count; i++) {
        const Range slab = axis->slabs.items[i];
        if (!is_wall_line_row(axis, slab.begin)) {
            continue;
        }
        if (lines->count > 0 && lines->items[lines->count - 1].end == slab.begin) {
            lines->items[lines->count - 1].end = slab.end;
        } else {
            append_range(search, lines, slab);
        }
    }
}

/* Returns twice the distance between the centers of the lines `index - 1` and `index`. The frame
 * may be thicker than the other lines, so it is measured from its inner edge. */
static size_t get_doubled_wall_line_spacing(const RangeList *lines, size_t index)
{
    const Range previous = lines->items[index - 1];
    const Range next = lines->items[index];
    const size_t previous_thickness = get_range_length(index == 1 ? next : previous);
    const size_t next_thickness = get_range_length(index == lines->count - 1 ? previous : next);
    return 2 * (size_t)(next.begin - previous.end) + previous_thickness + next_thickness;
}

/* Returns twice the median distance between adjacent lines, or 0 if there are too few. */
static size_t measure_doubled_median_line_spacing(LatticeSearch *search, const Axis *axis)
{
    const RangeList *lines = &axis->lines;
    if (lines->count < MIN_LINE_COUNT) {
        return 0;
    }
    const size_t max_distance = 2 * get_range_length(axis->rows);
    size_t *counts = calloc(max_distance + 1, sizeof *counts);
    if (counts == NULL) {
        search->is_out_of_memory = true;
        return 0;
    }
    for (size_t i = 1; i < lines->count; i++) {
        counts[get_doubled_wall_line_spacing(lines, i)]++;
    }
    const size_t median = find_histogram_median(counts, max_distance);
    free(counts);
    return median;
}

/* Appends the corridors between two lines that are `room_count` rooms apart, and the lines between
 * those corridors, which have too few walls to be detected. */
static void append_corridor_bands_between_wall_lines(LatticeSearch *search, Axis *axis,
                                                     Range previous, Range next, size_t room_count)
{
    const size_t thickness = min_size(get_range_length(previous), get_range_length(next));
    const uint64_t distance = next.begin - previous.end + thickness;
    size_t begin = previous.end;
    for (size_t i = 1; i < room_count; i++) {
        const size_t line_end =
            previous.end + (size_t)((distance * i + room_count / 2) / room_count);
        append_range(search, &axis->bands, make_range(begin, line_end - thickness));
        append_range(search, &axis->bands, make_range(line_end - thickness, line_end));
        begin = line_end;
    }
    append_range(search, &axis->bands, make_range(begin, next.begin));
}

/* Sets the bands to alternating lines and corridors. Returns false if the lines do not fit the
 * pitch. */
static bool split_axis_into_bands_at_wall_lines(LatticeSearch *search, Axis *axis,
                                                size_t doubled_pitch)
{
    const RangeList *lines = &axis->lines;
    if (lines->count < 2 || doubled_pitch < 2 * (size_t)MIN_PITCH_PIXELS) {
        return false;
    }
    const size_t doubled_tolerance = max_size(2, doubled_pitch / 5);
    append_range(search, &axis->bands, lines->items[0]);
    for (size_t i = 1; i < lines->count; i++) {
        const size_t distance = get_doubled_wall_line_spacing(lines, i);
        const size_t room_count = (distance + doubled_pitch / 2) / doubled_pitch;
        const size_t expected = room_count * doubled_pitch;
        /* The pitch is exact to half a pixel, which limits the rooms that it can count. */
        if (room_count == 0 || 2 * room_count > doubled_pitch ||
            max_size(distance, expected) - min_size(distance, expected) > doubled_tolerance) {
            return false;
        }
        append_corridor_bands_between_wall_lines(search, axis, lines->items[i - 1], lines->items[i],
                                                 room_count);
        append_range(search, &axis->bands, lines->items[i]);
    }
    /* The outer lines must be the frame. */
    return lines->items[0].begin - axis->rows.begin <= doubled_tolerance / 2 &&
           axis->rows.end - lines->items[lines->count - 1].end <= doubled_tolerance / 2;
}

/* Returns true if no band is empty, and no line is thick enough to conceal a corridor. */
static bool has_valid_band_sizes(const Axis *axis)
{
    size_t min_sizes[2] = {SIZE_MAX, SIZE_MAX};
    size_t max_line_size = 0;
    for (size_t i = 0; i < axis->bands.count; i++) {
        const Range band = axis->bands.items[i];
        if (band.begin >= band.end) {
            return false;
        }
        min_sizes[i % 2] = min_size(min_sizes[i % 2], get_range_length(band));
        max_line_size = max_size(max_line_size, i % 2 == 0 ? get_range_length(band) : 0);
    }
    return max_line_size < min_sizes[0] + min_sizes[1];
}

static bool build_wall_and_corridor_bands_and_cores(LatticeSearch *search, Axis *axis,
                                                    size_t doubled_pitch)
{
    axis->bands.count = 0;
    axis->cores.count = 0;
    if (!split_axis_into_bands_at_wall_lines(search, axis, doubled_pitch) ||
        !has_valid_band_sizes(axis)) {
        return false;
    }
    for (size_t i = 0; i < axis->bands.count; i++) {
        const Range band = axis->bands.items[i];
        const size_t inset = get_range_length(band) / CORE_INSET_DIVISOR;
        append_range(search, &axis->cores, make_range(band.begin + inset, band.end - inset));
    }
    return !search->is_out_of_memory;
}

/* Compares the mean thickness of the inner lines with the mean width of the corridors. */
static bool are_wall_lines_thinner_than_corridors(const Axis *axis)
{
    uint64_t sums[2] = {0, 0};
    for (size_t i = 1; i + 1 < axis->bands.count; i++) {
        sums[i % 2] += get_range_length(axis->bands.items[i]);
    }
    const size_t corridor_count = axis->bands.count / 2;
    return sums[0] * corridor_count * 100 <= sums[1] * (corridor_count - 1) * MAX_ROOM_WALL_PERCENT;
}

/* An axis defines its own pitch if at most a third of its lines are missing. */
static bool measure_line_spacing_and_split_axis(LatticeSearch *search, Axis *axis,
                                                size_t *doubled_pitch)
{
    find_wall_lines(search, axis);
    *doubled_pitch = measure_doubled_median_line_spacing(search, axis);
    return build_wall_and_corridor_bands_and_cores(search, axis, *doubled_pitch) &&
           axis->bands.count < 3 * axis->lines.count;
}

/* If only one axis has thin lines with a pitch, as in a serpentine, the rooms are taken as square.
 */
static bool split_both_axes_at_wall_lines(LatticeSearch *search)
{
    size_t doubled_pitches[2];
    bool is_divided[2];
    for (size_t i = 0; i < 2; i++) {
        is_divided[i] =
            measure_line_spacing_and_split_axis(search, &search->axes[i], &doubled_pitches[i]);
    }
    if (is_divided[0] == is_divided[1]) {
        return is_divided[0];
    }
    const size_t undivided = is_divided[0] ? 1 : 0;
    return are_wall_lines_thinner_than_corridors(&search->axes[1 - undivided]) &&
           build_wall_and_corridor_bands_and_cores(search, &search->axes[undivided],
                                                   doubled_pitches[1 - undivided]) &&
           search->axes[undivided].bands.count / 2 + 1 >= MIN_LINE_COUNT;
}

/* ---- Hypotheses 2 and 3: equal blocks ---- */

/* Sets the bands to `count` equal blocks, and each core to the slab at the center of its block. */
static void split_axis_into_equal_bands(LatticeSearch *search, Axis *axis, size_t count)
{
    const uint64_t length = get_range_length(axis->rows);
    const Range *slab = axis->slabs.items;
    axis->bands.count = 0;
    axis->cores.count = 0;
    for (size_t i = 0; i < count; i++) {
        const Range band =
            make_range(axis->rows.begin + (size_t)((length * i + count / 2) / count),
                       axis->rows.begin + (size_t)((length * (i + 1) + count / 2) / count));
        const size_t center = axis->rows.begin + (size_t)(length * (2 * i + 1) / (2 * count));
        while (slab->end <= center) {
            slab++;
        }
        append_range(search, &axis->bands, band);
        append_range(search, &axis->cores,
                     make_range(max_size(band.begin, slab->begin), min_size(band.end, slab->end)));
    }
}

/* Returns true if every edge between slabs is near a boundary of `count` equal blocks, and if two
 * thirds of the boundaries have an edge. Blocks under 4 pixels permit only one edge per boundary.
 */
static bool do_row_changes_align_with_block_bounds(const Axis *axis, size_t count)
{
    const uint64_t length = get_range_length(axis->rows);
    const bool permits_blur = length >= CORE_INSET_DIVISOR * count;
    /* Positions are in units of 1 / count pixels, so a block has the size `length`. */
    const uint64_t tolerance = permits_blur ? length / CORE_INSET_DIVISOR : 3 * count / 4;
    size_t used_boundary_count = 0;
    uint64_t previous_boundary = 0;
    for (size_t i = 1; i < axis->slabs.count; i++) {
        const uint64_t position = (uint64_t)(axis->slabs.items[i].begin - axis->rows.begin) * count;
        const uint64_t boundary = (position + tolerance) / length;
        if (position > boundary * length + tolerance ||
            (boundary == previous_boundary && !permits_blur)) {
            return false;
        }
        used_boundary_count += boundary != previous_boundary && boundary < count;
        previous_boundary = boundary;
    }
    return 3 * used_boundary_count >= 2 * (count - 1);
}

/* Prefers the largest blocks, but none so large that it could contain a whole wall. A wrong count
 * fails after a number of edges that is inversely proportional to its error. */
static bool split_axis_into_fractional_size_blocks(LatticeSearch *search, Axis *axis,
                                                   size_t wall_thickness)
{
    const size_t length = get_range_length(axis->rows);
    const size_t min_count = max_size(MIN_FRACTIONAL_BLOCK_COUNT,
                                      length * MIN_WALL_RUN_PERCENT / 100 / wall_thickness + 1);
    const size_t max_count = min_size(length / MIN_BLOCK_PIXELS, 3 * axis->slabs.count / 2);
    for (size_t count = min_count; count <= max_count; count++) {
        if (do_row_changes_align_with_block_bounds(axis, count)) {
            split_axis_into_equal_bands(search, axis, count);
            return !search->is_out_of_memory;
        }
    }
    return false;
}

static bool are_blocks_square(const Axis *rows, const Axis *columns)
{
    const uint64_t height = (uint64_t)get_range_length(rows->rows) * columns->bands.count;
    const uint64_t width = (uint64_t)get_range_length(columns->rows) * rows->bands.count;
    return height * 100 <= width * MAX_BLOCK_ASPECT_PERCENT &&
           width * 100 <= height * MAX_BLOCK_ASPECT_PERCENT;
}

/* Returns the size of the thinnest slab if it divides the sizes of all slabs, and else 1. */
static size_t find_exact_block_size(const LatticeSearch *search)
{
    size_t size = SIZE_MAX;
    for (const Axis *axis = search->axes; axis < search->axes + 2; axis++) {
        for (size_t i = 0; i < axis->slabs.count; i++) {
            size = min_size(size, get_range_length(axis->slabs.items[i]));
        }
    }
    for (const Axis *axis = search->axes; axis < search->axes + 2; axis++) {
        for (size_t i = 0; i < axis->slabs.count; i++) {
            if (get_range_length(axis->slabs.items[i]) % size != 0) {
                return 1;
            }
        }
    }
    return size;
}

/* Returns true if more than three quarters of the blocks of `size` pixels begin a slab. Thin walls
 * give about two thirds at most. */
static bool do_rows_change_at_most_block_bounds(const Axis *axis, size_t size)
{
    return 4 * axis->slabs.count * size > 3 * get_range_length(axis->rows);
}

/* ---- Sampling and validation ---- */

/* Sets `all_open` and `any_open` to the AND and the OR of `rows`. */
static void compute_bitwise_and_or_of_pixel_rows(const LatticeSearch *search, const Axis *axis,
                                                 Range rows)
{
    CellMask *restrict all_open = search->all_open;
    CellMask *restrict any_open = search->any_open;
    const size_t stride = axis->pixels->stride;
    memset(all_open, UINT8_MAX, stride * sizeof *all_open);
    memset(any_open, 0, stride * sizeof *any_open);
    for (size_t row = rows.begin; row < rows.end; row++) {
        const CellMask *words = get_pixel_row(axis, row);
        for (size_t i = 0; i < stride; i++) {
            all_open[i] &= words[i];
            any_open[i] |= words[i];
        }
    }
}

/* `row` and `column` are in the orientation of `axis`. */
static size_t get_oriented_cell_index(const LatticeSearch *search, const Axis *axis, size_t row,
                                      size_t column)
{
    return axis->is_transposed ? get_cell_index(search->cells, column, row)
                               : get_cell_index(search->cells, row, column);
}

/* Samples the blocks. Each core must be uniform, and so must the pixels between equal neighbors
 * and between an open block and the edge of the lattice. */
static bool sample_uniform_blocks_into_cells(const LatticeSearch *search, const Axis *axis,
                                             const Axis *cross_axis)
{
    const RangeList *columns = &cross_axis->cores;
    for (size_t row = 0; row < axis->cores.count; row++) {
        compute_bitwise_and_or_of_pixel_rows(search, axis, axis->cores.items[row]);
        for (size_t column = 0; column < columns->count;) {
            Range run = columns->items[column];
            const bool is_open = bitmap_test(search->all_open, run.begin);
            run.begin = is_open && column == 0 ? axis->columns.begin : run.begin;
            for (; column < columns->count &&
                   bitmap_test(search->all_open, columns->items[column].begin) == is_open;
                 column++) {
                run.end = columns->items[column].end;
                if (is_open) {
                    bitmap_set(search->cells->open,
                               get_oriented_cell_index(search, axis, row, column));
                }
            }
            run.end = is_open && column == columns->count ? axis->columns.end : run.end;
            if (!are_all_bits_equal_to(is_open ? search->all_open : search->any_open, run,
                                       is_open)) {
                return false;
            }
        }
    }
    return true;
}

/* Opens the rooms, whose cores must be open, and each doorway that is open from core to core. */
static bool sample_rooms_and_doorways_into_cells(const LatticeSearch *search, const Axis *axis,
                                                 const Axis *cross_axis)
{
    const RangeList *columns = &cross_axis->cores;
    for (size_t row = 1; row < axis->cores.count; row += 2) {
        compute_bitwise_and_or_of_pixel_rows(search, axis, axis->cores.items[row]);
        for (size_t column = 0; column < columns->count; column++) {
            const bool is_room = column % 2 == 1;
            const Range doorway =
                make_range(column == 0 ? axis->columns.begin : columns->items[column - 1].end,
                           column + 1 == columns->count ? axis->columns.end
                                                        : columns->items[column + 1].begin);
            if (are_all_bits_equal_to(search->all_open, is_room ? columns->items[column] : doorway,
                                      true)) {
                bitmap_set(search->cells->open, get_oriented_cell_index(search, axis, row, column));
            } else if (is_room) {
                return false;
            }
        }
    }
    return true;
}

/* Returns true if only the pixels of the post at (row, column) can close a horizontal wall: the
 * wall continues on both sides, and no vertical wall meets it. */
static bool is_corner_cell_within_straight_wall(const LatticeSearch *search, const Axis *axis,
                                                size_t row, size_t column)
{
    const CellMask *open = search->cells->open;
    const size_t post = get_oriented_cell_index(search, axis, row, column);
    const size_t along = get_oriented_cell_index(search, axis, row, column + 1) - post;
    const size_t across = get_oriented_cell_index(search, axis, row + 1, column) - post;
    return !bitmap_test(open, post - along) && !bitmap_test(open, post + along) &&
           (row == 0 || bitmap_test(open, post - across)) &&
           (row + 1 == axis->bands.count || bitmap_test(open, post + across));
}

/* Every column of pixels must meet a wall pixel in each closed wall. A majority would close a
 * narrow door. */
static bool are_closed_walls_unbroken_in_pixels(const LatticeSearch *search, const Axis *axis,
                                                const Axis *cross_axis)
{
    for (size_t row = 0; row < axis->bands.count; row += 2) {
        compute_bitwise_and_or_of_pixel_rows(search, axis, axis->bands.items[row]);
        for (size_t column = 1; column + 1 < cross_axis->bands.count; column++) {
            const bool is_closed =
                column % 2 == 1 ? !bitmap_test(search->cells->open,
                                               get_oriented_cell_index(search, axis, row, column))
                                : is_corner_cell_within_straight_wall(search, axis, row, column);
            if (is_closed &&
                !are_all_bits_equal_to(search->all_open, cross_axis->bands.items[column], false)) {
                return false;
            }
        }
    }
    return true;
}

/* Tests the current bands. On success `search->cells` holds the maze. */
static bool build_and_verify_cell_grid_from_bands(LatticeSearch *search, bool has_rooms)
{
    const Axis *rows = &search->axes[0];
    const Axis *columns = &search->axes[1];
    search->cells = maze_allocate_grid(rows->bands.count, columns->bands.count);
    if (search->cells == NULL) {
        search->is_out_of_memory = true;
        return false;
    }
    search->cells->has_rooms = has_rooms;
    const bool is_valid = has_rooms
                              ? sample_rooms_and_doorways_into_cells(search, rows, columns) &&
                                    sample_rooms_and_doorways_into_cells(search, columns, rows) &&
                                    are_closed_walls_unbroken_in_pixels(search, rows, columns) &&
                                    are_closed_walls_unbroken_in_pixels(search, columns, rows)
                              : sample_uniform_blocks_into_cells(search, rows, columns) &&
                                    sample_uniform_blocks_into_cells(search, columns, rows);
    if (!is_valid) {
        maze_free(search->cells);
        search->cells = NULL;
    }
    return is_valid;
}

/* The slabs prove that every block is uniform, so one pixel of each is sampled. */
static void build_cell_grid_from_integer_size_blocks(LatticeSearch *search, size_t size)
{
    Axis *rows = &search->axes[0];
    Axis *columns = &search->axes[1];
    const size_t row_count = get_range_length(rows->rows) / size;
    const size_t column_count = get_range_length(columns->rows) / size;
    const size_t edge_count = rows->slabs.count + columns->slabs.count - 2;
    if (edge_count * (size - 1) < MIN_EXACT_BLOCK_EVIDENCE ||
        min_size(row_count, column_count) < MIN_BLOCK_COUNT) {
        return;
    }
    split_axis_into_equal_bands(search, rows, row_count);
    split_axis_into_equal_bands(search, columns, column_count);
    search->cells = maze_allocate_grid(row_count, column_count);
    search->is_out_of_memory |= search->cells == NULL;
    for (size_t row = 0; search->cells != NULL && row < row_count; row++) {
        const CellMask *source = get_pixel_row(rows, rows->rows.begin + row * size);
        CellMask *target = search->cells->open + get_row_first_word_index(search->cells, row);
        for (size_t column = 0, pixel = rows->columns.begin; column < column_count;
             column++, pixel += size) {
            target[column / WORD_BITS] |= (CellMask)bitmap_test(source, pixel)
                                          << column % WORD_BITS;
        }
    }
}

/* Tests the hypotheses 1 and 2. */
static bool fit_approximate_lattice(LatticeSearch *search)
{
    Axis *rows = &search->axes[0];
    Axis *columns = &search->axes[1];
    measure_median_wall_run_length(search, rows);
    measure_median_wall_run_length(search, columns);
    const size_t wall_thickness = min_size(rows->median_wall_run, columns->median_wall_run);
    if (wall_thickness == 0) {
        return false;
    }
    if (split_both_axes_at_wall_lines(search) &&
        are_wall_lines_thinner_than_corridors(rows) ==
            are_wall_lines_thinner_than_corridors(columns) &&
        build_and_verify_cell_grid_from_bands(search,
                                              are_wall_lines_thinner_than_corridors(rows))) {
        return true;
    }
    return split_axis_into_fractional_size_blocks(search, rows, wall_thickness) &&
           split_axis_into_fractional_size_blocks(search, columns, wall_thickness) &&
           are_blocks_square(rows, columns) && build_and_verify_cell_grid_from_bands(search, false);
}

static void fit_lattice(LatticeSearch *search)
{
    find_identical_row_ranges(search, &search->axes[0]);
    find_identical_row_ranges(search, &search->axes[1]);
    if (search->is_out_of_memory) {
        return;
    }
    const size_t size = find_exact_block_size(search);
    const bool is_scaled_grid = size >= MIN_BLOCK_PIXELS &&
                                do_rows_change_at_most_block_bounds(&search->axes[0], size) &&
                                do_rows_change_at_most_block_bounds(&search->axes[1], size);
    if (is_scaled_grid || !fit_approximate_lattice(search)) {
        build_cell_grid_from_integer_size_blocks(search, size);
    }
}

bool maze_detect_lattice(const Maze *pixels, bool is_bilevel, Lattice *lattice)
{
    const Rect frame = pixels->frame;
    const size_t min_ratio = is_bilevel ? MIN_TRANSITIONS_PER_NARROW_PIXEL_BILEVEL
                                        : MIN_TRANSITIONS_PER_NARROW_PIXEL_MULTILEVEL;
    if (maze_measure_wall_transition_stats(pixels, frame).transitions_per_narrow_pixel <
        min_ratio) {
        return true;
    }
    Maze *transposed = maze_transpose_grid(pixels);
    const Range rows = make_range(frame.top, frame.bottom + 1);
    const Range columns = make_range(frame.left, frame.right + 1);
    const size_t stride = get_stride_for_width(max_size(pixels->row_count, pixels->column_count));
    LatticeSearch search = {
        .axes = {{.pixels = pixels, .rows = rows, .columns = columns},
                 {.pixels = transposed, .is_transposed = true, .rows = columns, .columns = rows}},
        .all_open = malloc(stride * sizeof(CellMask)),
        .any_open = malloc(stride * sizeof(CellMask))};
    search.is_out_of_memory =
        transposed == NULL || search.all_open == NULL || search.any_open == NULL;
    if (!search.is_out_of_memory) {
        fit_lattice(&search);
    }
    *lattice = (Lattice){search.cells, search.axes[0].bands, search.axes[1].bands};
    for (Axis *axis = search.axes; axis < search.axes + 2; axis++) {
        free(axis->slabs.items);
        free(axis->lines.items);
        free(axis->cores.items);
    }
    free(search.all_open);
    free(search.any_open);
    maze_free(transposed);
    return !search.is_out_of_memory;
}

/* Returns the band that is nearest to `position`, by binary search. With rooms, a corridor. */
static size_t find_nearest_band(const RangeList *bands, size_t position, bool has_rooms)
{
    size_t low = 0;
    for (size_t high = bands->count - 1; low < high;) {
        const size_t middle = (low + high) / 2;
        if (bands->items[middle].end <= position) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    if (!has_rooms || low % 2 == 1) {
        return low;
    }
    const bool is_in_first_half =
        2 * position < (size_t)bands->items[low].begin + bands->items[low].end;
    return low + 1 == bands->count || (low > 0 && is_in_first_half) ? low - 1 : low + 1;
}

size_t maze_lattice_find_cell_nearest_pixel(const Lattice *lattice, MazeCell pixel)
{
    const Maze *cells = lattice->cells;
    return get_cell_index(
        cells, find_nearest_band(&lattice->row_bands, (size_t)pixel.row, cells->has_rooms),
        find_nearest_band(&lattice->column_bands, (size_t)pixel.col, cells->has_rooms));
}

void maze_lattice_free(Lattice *lattice)
{
    maze_free(lattice->cells);
    free(lattice->row_bands.items);
    free(lattice->column_bands.items);
}
