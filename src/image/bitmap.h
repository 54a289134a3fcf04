/* Operations on bitmaps that have the layout of a Maze: bit ranges, flood fill and transposition.
 */
#ifndef MAZE_IMAGE_BITMAP_H
#define MAZE_IMAGE_BITMAP_H

#include "grid.h"

/* A half-open range of rows, columns or cell indices. */
typedef struct {
    uint32_t begin, end;
} Range;

typedef struct {
    Range *items;
    size_t count, capacity;
} RangeList;

static inline Range make_range(size_t begin, size_t end)
{
    return (Range){(uint32_t)begin, (uint32_t)end};
}

static inline size_t get_range_length(Range range)
{
    return range.end - range.begin;
}

/* Returns the index of the first bit in `range` that equals `value`, or `range.end`. */
static inline size_t find_first_bit_equal_to(const CellMask *words, Range range, bool value)
{
    const CellMask inversion = value ? 0 : FULL_MASK;
    CellMask selection = FULL_MASK << range.begin % WORD_BITS;
    for (size_t index = range.begin / WORD_BITS; index * WORD_BITS < range.end; index++) {
        const CellMask matches = (words[index] ^ inversion) & selection;
        if (matches != 0) {
            return min_size(get_lowest_cell_index(index, matches), range.end);
        }
        selection = FULL_MASK;
    }
    return range.end;
}

static inline bool are_all_bits_equal_to(const CellMask *words, Range range, bool value)
{
    return find_first_bit_equal_to(words, range, !value) == range.end;
}

/* For each cell of a word, the bits of its four orthogonal neighbors. */
typedef struct {
    CellMask above, below, left, right;
} NeighborMasks;

static inline NeighborMasks get_neighbor_masks(const Maze *maze, const CellMask *bitmap,
                                               size_t word_index)
{
    return (NeighborMasks){.above = bitmap[word_index - maze->stride],
                           .below = bitmap[word_index + maze->stride],
                           .left = bitmap[word_index] << 1 | bitmap[word_index - 1] >> LAST_BIT,
                           .right = bitmap[word_index] >> 1 | bitmap[word_index + 1] << LAST_BIT};
}

void maze_fill_bits(CellMask *words, Range range, bool value);
/* Sets bit i of `words` for each i below `count` with bytes[i] > threshold. Clears no bit. */
void maze_set_bits_above_threshold(CellMask *words, const uint8_t *bytes, size_t count,
                                   uint8_t threshold);
/* Complements the cells of `bitmap`. The padding stays clear. */
void maze_bitmap_invert(const Maze *maze, CellMask *bitmap);
/* Returns a new maze whose rows are the columns of `maze`, or NULL if allocation fails. */
Maze *maze_transpose_grid(const Maze *maze);

/* Receives a horizontal run of a component. */
typedef void RunVisitor(void *context, size_t row, Range columns);

/* The caller sets the first four members, and frees `stack.items` after the last fill. */
typedef struct {
    const Maze *maze;
    bool is_8_connected;
    RunVisitor *visit; /* may be NULL */
    void *context;
    RangeList stack;
    Rect bounds; /* of the last component */
    size_t area; /* likewise, in cells */
} FloodFill;

/* Clears the connected component of `seed_index` in `bitmap`. Returns false if allocation fails. */
bool maze_flood_clear_connected_component(FloodFill *fill, CellMask *bitmap, size_t seed_index);

/* Statistics of the transitions between wall and open pixels, from a sample of the rows. */
typedef struct {
    size_t transitions_per_narrow_pixel; /* a narrow pixel is open, between two walls */
    size_t pixels_per_transition;        /* about half the distance between parallel walls */
} Texture;

Texture maze_measure_wall_transition_stats(const Maze *maze, Rect rect);

#endif
