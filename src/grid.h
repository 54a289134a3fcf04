/* The maze as a 2D array with one bit for each cell.
 *
 * A bitmap is an array of 32-bit words that holds one property of every cell: open, an exit, on the
 * route. Each row occupies `stride` words, and a word's lowest bit is its leftmost cell. All
 * bitmaps of a maze have the same layout, so a cell index (a bit offset) and a word index are valid
 * in each of them. A word column is the index of a word within its row.
 *
 * Each row ends in at least one padding cell, which is also the left neighbour of the next row's
 * first cell. With the padding rows above and below, no neighbour of a cell is out of bounds.
 * Padding is wall. */
#ifndef MAZE_GRID_H
#define MAZE_GRID_H

#include "error.h"
#include "mazesolve.h"
#include "util/string_view.h"
#include "util/swar.h"

/* A rectangle of cells. All four bounds are inclusive. */
typedef struct {
    size_t top, bottom, left, right;
} Rect;

/* Returns the row or column of `rect` on one MazeSide. */
static inline Rect rect_get_side(Rect rect, unsigned side)
{
    if (side == MAZE_SIDE_TOP) {
        rect.bottom = rect.top;
    } else if (side == MAZE_SIDE_BOTTOM) {
        rect.top = rect.bottom;
    } else if (side == MAZE_SIDE_LEFT) {
        rect.right = rect.left;
    } else {
        rect.left = rect.right;
    }
    return rect;
}

/* The identity of rect_union(). */
#define EMPTY_RECT ((Rect){SIZE_MAX, 0, SIZE_MAX, 0})

static inline Rect rect_union(Rect a, Rect b)
{
    return (Rect){min_size(a.top, b.top), max_size(a.bottom, b.bottom), min_size(a.left, b.left),
                  max_size(a.right, b.right)};
}

static inline size_t rect_get_height(Rect rect)
{
    return rect.bottom - rect.top + 1;
}

static inline size_t rect_get_width(Rect rect)
{
    return rect.right - rect.left + 1;
}

/* Returns the length of the longer side. */
static inline size_t rect_get_longer_side_length(Rect rect)
{
    return max_size(rect_get_height(rect), rect_get_width(rect));
}

static inline uint64_t get_squared_distance(MazeCell a, MazeCell b)
{
    const int64_t row_delta = a.row - b.row;
    const int64_t column_delta = a.col - b.col;
    return (uint64_t)(row_delta * row_delta + column_delta * column_delta);
}

static inline bool rect_contains(Rect rect, MazeCell position)
{
    return position.row >= (long)rect.top && position.row <= (long)rect.bottom &&
           position.col >= (long)rect.left && position.col <= (long)rect.right;
}

/* ---- Masks of 32 cells ---- */

/* A set of cells within one word of a bitmap. */
typedef uint32_t CellMask;

#define FULL_MASK UINT32_MAX
#define ODD_COLUMNS_MASK UINT32_C(0xaaaaaaaa)

enum {
    WORD_BITS = 32,
    LAST_BIT = WORD_BITS - 1
};

static inline CellMask get_cell_bit_mask(size_t cell_index)
{
    return (CellMask)1 << cell_index % WORD_BITS;
}

/* Returns the cells of `word_column` whose column is less than `column`. */
static inline CellMask mask_columns_before(size_t column, size_t word_column)
{
    const size_t first = word_column * WORD_BITS;
    if (column <= first) {
        return 0;
    }
    return column - first >= WORD_BITS ? FULL_MASK : get_cell_bit_mask(column) - 1;
}

/* Returns the cells of `word_column` in the columns from `left` to `right`, inclusive. */
static inline CellMask mask_column_range(size_t left, size_t right, size_t word_column)
{
    return mask_columns_before(right + 1, word_column) & ~mask_columns_before(left, word_column);
}

/* Returns the cells of `word_column` that equal `byte`. `row` has one byte for each cell. */
static inline CellMask mask_matching_bytes(StringView row, size_t word_column, char byte)
{
    const char *bytes = row.bytes + word_column * WORD_BITS;
    const size_t count = row.length - word_column * WORD_BITS;
    CellMask mismatches = 0;
    for (size_t offset = 0; count >= WORD_BITS && offset < WORD_BITS; offset += 8) {
        mismatches |=
            swar_get_nonzero_mask(swar_load(bytes + offset) ^ SWAR_ONES * (unsigned char)byte)
            << offset;
    }
    for (size_t offset = 0; count < WORD_BITS && offset < count; offset++) {
        mismatches |= (CellMask)(bytes[offset] != byte) << offset;
    }
    return ~mismatches & mask_columns_before(count, 0);
}

/* Returns the population count of `mask` (SWAR; C11 has no popcount). */
static inline size_t popcount32(CellMask mask)
{
    mask -= mask >> 1 & 0x55555555;
    mask = (mask & 0x33333333) + (mask >> 2 & 0x33333333);
    return (CellMask)(((mask + (mask >> 4)) & 0x0f0f0f0f) * 0x01010101) >> 24;
}

/* Returns the cell index of the lowest set bit of `mask`, which must not be 0. */
static inline size_t get_lowest_cell_index(size_t word_index, CellMask mask)
{
    return word_index * WORD_BITS + popcount32(~mask & (mask - 1));
}

/* Sets every bit below the highest set bit: 0b1010 gives 0b1111. */
static inline CellMask smear_bits_right(CellMask mask)
{
    for (unsigned shift = 1; shift < WORD_BITS; shift *= 2) {
        mask |= mask >> shift;
    }
    return mask;
}

/* ---- The grid ---- */

enum {
    PADDING_ROWS_ABOVE = 2, /* the cell up and left of (0,0) is the last cell of row -2 */
    PADDING_ROWS_BELOW = 2, /* the search reads the word after the one below the last cell */

    /* Within these limits, a cell index fits in 32 bits. */
    MAX_ROWS = 1000000,
    MAX_COLUMNS = 1000000,
    MAX_CELLS = 1000000000
};

/* Cell index 0 lies in the padding, so it can stand for "no cell". */
#define NO_CELL ((size_t)0)

typedef enum {
    ENDPOINT_START,
    ENDPOINT_EXIT,
    ENDPOINT_COUNT
} Endpoint;

/* The cells of one word that the input marks with the same symbol. */
typedef struct {
    uint32_t word_index;
    CellMask mask;
    char symbol; /* NUL if the input gives the endpoint as coordinates */
    bool is_endpoint[ENDPOINT_COUNT];
    bool is_required; /* the symbol is one of MazeSyntax.required_symbols */
} Mark;

typedef struct {
    Mark *items;
    size_t count, capacity;
} MarkList;

typedef struct {
    uint32_t *items;
    size_t count, capacity;
} WordIndexList;

typedef struct {
    uint32_t *items;
    size_t count, capacity;
} CellIndexList;

typedef struct {
    uint32_t cell_index, gap_index;
} GapCell;

/* The cells of all gaps in an image's frame, grouped by gap. The gaps are in row-major order. */
typedef struct {
    GapCell *items;
    size_t count, capacity;
    size_t gap_count;
} GapList;

struct Maze {
    size_t row_count, column_count;
    size_t stride; /* words per row */
    CellMask *open;
    uint64_t version; /* incremented when maze_set_open() changes a cell */

    bool has_rooms; /* see coords.h */
    MazeCoords coords;
    MazeSource source;
    bool has_default_symbols; /* loaded from text, without MazeSyntax.walls or open_values */
    Rect frame;               /* the whole grid, excluding an image's margin */
    bool has_margin;
    bool is_unframed;       /* an image without a frame that therefore has no default endpoints */
    bool is_margin_cropped; /* the grid is the lattice of an image that has a margin */
    /* A bitmap of the frame and of what it encloses. NULL if that is the rectangle `frame`. */
    CellMask *interior;
    /* If true, `gaps` replaces the sides of `frame`, and the default endpoints are its two gaps. */
    bool has_gap_list;
    GapList gaps;

    MarkList marks; /* sorted by word_index */
    /* True if MazeSyntax.exit_symbols was set. Exits in MazeOptions then add to the marked exits
     * instead of replacing them. */
    bool has_explicit_exit_symbols;

    DeferredError deferred_errors[ENDPOINT_COUNT];
};

static inline size_t get_stride_for_width(size_t column_count)
{
    return column_count / WORD_BITS + 1;
}

static inline size_t bitmap_get_word_count(const Maze *maze)
{
    return (PADDING_ROWS_ABOVE + maze->row_count + PADDING_ROWS_BELOW) * maze->stride;
}

/* Returns the index of the first word of `row`. */
static inline size_t get_row_first_word_index(const Maze *maze, size_t row)
{
    return (PADDING_ROWS_ABOVE + row) * maze->stride;
}

static inline size_t get_cell_index(const Maze *maze, size_t row, size_t column)
{
    return get_row_first_word_index(maze, row) * WORD_BITS + column;
}

static inline size_t position_to_index(const Maze *maze, MazeCell position)
{
    return get_cell_index(maze, (size_t)position.row, (size_t)position.col);
}

static inline MazeCell index_to_position(const Maze *maze, size_t cell_index)
{
    const size_t pitch = maze->stride * WORD_BITS;
    /* NOLINTNEXTLINE(*DivideZero): stride is at least 1 */
    return (MazeCell){(long)(cell_index / pitch) - PADDING_ROWS_ABOVE, (long)(cell_index % pitch)};
}

static inline Rect get_grid_rect(const Maze *maze)
{
    return (Rect){0, maze->row_count - 1, 0, maze->column_count - 1};
}

static inline bool is_whole_grid(const Maze *maze, Rect rect)
{
    return rect_get_height(rect) == maze->row_count && rect_get_width(rect) == maze->column_count;
}

/* Returns the cells of one word that are not in an image's margin. `row` must be within `frame`. */
static inline CellMask get_interior_mask(const Maze *maze, size_t row, size_t word_column)
{
    return maze->interior != NULL
               ? maze->interior[get_row_first_word_index(maze, row) + word_column]
               : mask_column_range(maze->frame.left, maze->frame.right, word_column);
}

static inline bool bitmap_test(const CellMask *bitmap, size_t cell_index)
{
    return (bitmap[cell_index / WORD_BITS] >> cell_index % WORD_BITS & 1) != 0;
}

static inline void bitmap_set(CellMask *bitmap, size_t cell_index)
{
    bitmap[cell_index / WORD_BITS] |= get_cell_bit_mask(cell_index);
}

static inline void bitmap_clear(CellMask *bitmap, size_t cell_index)
{
    bitmap[cell_index / WORD_BITS] &= ~get_cell_bit_mask(cell_index);
}

/* Inserts `mark` in sorted order. Returns false if the allocation fails. */
bool maze_insert_mark(MarkList *marks, Mark mark);

bool maze_has_marked_endpoint(const Maze *maze, Endpoint endpoint);

size_t maze_get_manhattan_distance(const Maze *maze, size_t cell_index, size_t other_index);

/* Returns the first set cell at or after `cell_index` in row-major order, or NO_CELL. */
size_t maze_bitmap_find_next(const Maze *maze, const CellMask *bitmap, size_t cell_index);

/* These return a bitmap for the caller to free(), or NULL if the allocation fails. The first is all
 * zero. */
CellMask *maze_bitmap_alloc(const Maze *maze);
CellMask *maze_bitmap_copy(const Maze *maze, const CellMask *bitmap);

/* Returns a new maze with the cells and marks inside `rect`, or NULL if an allocation fails. Cells
 * in the margin become walls. */
Maze *maze_crop_grid(const Maze *maze, Rect rect);

/* Makes *maze all wall. Returns false if the allocation fails. */
bool maze_init_grid(Maze *maze, size_t row_count, size_t column_count);
/* Returns a maze that is all wall, or NULL if the allocation fails. */
Maze *maze_allocate_grid(size_t row_count, size_t column_count);

/* Fails with MAZE_TOO_LARGE above MAX_ROWS, MAX_COLUMNS or MAX_CELLS. */
bool maze_check_grid_size(size_t row_count, size_t column_count, SourceLocation location,
                          MazeError *error);

#endif
