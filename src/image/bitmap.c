/* Operations on bitmaps that have the layout of a Maze: bit ranges, flood fill and transposition.
 */
#include "bitmap.h"

#include "util/array.h"

enum {
    TEXTURE_SAMPLE_COUNT = 32, /* groups of consecutive rows */
    TEXTURE_SAMPLE_ROWS = 4
};

void maze_fill_bits(CellMask *words, Range range, bool value)
{
    for (size_t index = range.begin / WORD_BITS; index * WORD_BITS < range.end; index++) {
        const CellMask mask = mask_column_range(range.begin, range.end - 1, index);
        words[index] = value ? words[index] | mask : words[index] & ~mask;
    }
}

void maze_set_bits_above_threshold(CellMask *words, const uint8_t *bytes, size_t count,
                                   uint8_t threshold)
{
    size_t index = 0;
    for (; index + WORD_BITS <= count; index += WORD_BITS) {
        char flags[WORD_BITS];
        for (size_t bit = 0; bit < WORD_BITS; bit++) {
            flags[bit] = (char)(bytes[index + bit] > threshold);
        }
        CellMask mask = 0;
        for (size_t bit = 0; bit < WORD_BITS; bit += 8) {
            mask |= swar_pack_bytes_to_bits(swar_load(flags + bit)) << bit;
        }
        words[index / WORD_BITS] |= mask;
    }
    for (; index < count; index++) {
        words[index / WORD_BITS] |= (CellMask)(bytes[index] > threshold) << index % WORD_BITS;
    }
}

void maze_bitmap_invert(const Maze *maze, CellMask *bitmap)
{
    for (size_t row = 0; row < maze->row_count; row++) {
        CellMask *words = bitmap + get_row_first_word_index(maze, row);
        for (size_t i = 0; i < maze->stride; i++) {
            words[i] ^= mask_columns_before(maze->column_count, i);
        }
    }
}

/* Recursive block transposition: swaps the off-diagonal blocks of size 16, then 8, and so on. */
static void transpose_block(CellMask block[WORD_BITS])
{
    CellMask mask = 0x0000ffff;
    for (size_t size = WORD_BITS / 2; size > 0; size /= 2, mask ^= mask << size) {
        for (size_t first = 0; first < WORD_BITS; first += 2 * size) {
            for (size_t i = first; i < first + size; i++) {
                const CellMask difference = (block[i] >> size ^ block[i + size]) & mask;
                block[i] ^= difference << size;
                block[i + size] ^= difference;
            }
        }
    }
}

Maze *maze_transpose_grid(const Maze *maze)
{
    Maze *transposed = maze_allocate_grid(maze->column_count, maze->row_count);
    for (size_t row = 0; transposed != NULL && row < maze->row_count; row += WORD_BITS) {
        for (size_t column = 0; column < maze->column_count; column += WORD_BITS) {
            CellMask block[WORD_BITS] = {0};
            const CellMask *source = maze->open + get_cell_index(maze, row, column) / WORD_BITS;
            for (size_t i = 0; i < min_size(WORD_BITS, maze->row_count - row); i++) {
                block[i] = source[i * maze->stride];
            }
            transpose_block(block);
            CellMask *target =
                transposed->open + get_cell_index(transposed, column, row) / WORD_BITS;
            for (size_t i = 0; i < min_size(WORD_BITS, maze->column_count - column); i++) {
                target[i * transposed->stride] = block[i];
            }
        }
    }
    return transposed;
}

/* ---- Flood fill ---- */

/* Moves each run of set bits that overlaps `range` from the bitmap to the stack. The padding ends
 * every run. */
static bool clear_and_push_overlapping_runs(FloodFill *fill, CellMask *bitmap, Range range)
{
    for (size_t begin = find_first_bit_equal_to(bitmap, range, true); begin < range.end;
         begin = find_first_bit_equal_to(bitmap, make_range(begin, range.end), true)) {
        Range run = make_range(
            begin, find_first_bit_equal_to(bitmap, make_range(begin, UINT32_MAX), false));
        while (bitmap_test(bitmap, run.begin - 1)) {
            run.begin--;
        }
        maze_fill_bits(bitmap, run, false);
        if (!ARRAY_APPEND(&fill->stack, run)) {
            return false;
        }
    }
    return true;
}

/* Scanline flood fill with an explicit stack. */
bool maze_flood_clear_connected_component(FloodFill *fill, CellMask *bitmap, size_t seed_index)
{
    const size_t pitch = fill->maze->stride * WORD_BITS;
    const size_t overhang = fill->is_8_connected ? 1 : 0;
    fill->bounds = EMPTY_RECT;
    fill->area = 0;
    bool ok = clear_and_push_overlapping_runs(fill, bitmap, make_range(seed_index, seed_index + 1));
    while (ok && fill->stack.count > 0) {
        const Range run = fill->stack.items[--fill->stack.count];
        const MazeCell position = index_to_position(fill->maze, run.begin);
        const size_t row = (size_t)position.row;
        const Range columns =
            make_range((size_t)position.col, (size_t)position.col + get_range_length(run));
        fill->bounds = rect_union(fill->bounds, (Rect){row, row, columns.begin, columns.end - 1});
        fill->area += get_range_length(run);
        if (fill->visit != NULL) {
            fill->visit(fill->context, row, columns);
        }
        const size_t begin = run.begin - overhang;
        const size_t end = run.end + overhang;
        ok =
            clear_and_push_overlapping_runs(fill, bitmap, make_range(begin - pitch, end - pitch)) &&
            clear_and_push_overlapping_runs(fill, bitmap, make_range(begin + pitch, end + pitch));
    }
    return ok;
}

/* ---- Texture ---- */

Texture maze_measure_wall_transition_stats(const Maze *maze, Rect rect)
{
    const size_t row_step =
        max_size(TEXTURE_SAMPLE_ROWS, rect_get_height(rect) / TEXTURE_SAMPLE_COUNT);
    size_t pixel_count = 0;
    size_t transition_count = 0;
    size_t narrow_pixel_count = 0;
    for (size_t first = rect.top; first <= rect.bottom; first += row_step) {
        for (size_t row = first; row < first + TEXTURE_SAMPLE_ROWS && row <= rect.bottom; row++) {
            pixel_count += rect_get_width(rect);
            for (size_t i = rect.left / WORD_BITS; i <= rect.right / WORD_BITS; i++) {
                const size_t word_index = get_row_first_word_index(maze, row) + i;
                const CellMask open =
                    maze->open[word_index] & mask_column_range(rect.left, rect.right, i);
                const NeighborMasks neighbors = get_neighbor_masks(maze, maze->open, word_index);
                transition_count +=
                    2 * (popcount32(open & ~neighbors.left) + popcount32(open & ~neighbors.above));
                narrow_pixel_count += popcount32(open & ~((neighbors.left | neighbors.right) &
                                                          (neighbors.above | neighbors.below)));
            }
        }
    }
    return (Texture){.transitions_per_narrow_pixel =
                         narrow_pixel_count > 0 ? transition_count / narrow_pixel_count : SIZE_MAX,
                     .pixels_per_transition = pixel_count / max_size(transition_count, 1)};
}
