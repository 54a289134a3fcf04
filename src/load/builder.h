/* Builds the maze's bitmap from rows of symbol ids. */
#ifndef MAZE_BUILDER_H
#define MAZE_BUILDER_H

#include "symbols.h"

/* Constants that pack eight bytes of a two-symbol row at once; see builder.c. */
typedef struct {
    uint64_t all_walls;         /* eight bytes of text in which every cell is a wall */
    uint64_t selector_bits;     /* in each cell, the lowest bit in which the two symbols differ */
    uint64_t difference;        /* selector bit * difference = wall_id ^ open_id */
    uint64_t gather_multiplier; /* moves the selector bits to the top byte */
} SwarPacker;

typedef struct {
    Maze *maze;
    SymbolTable *symbols;
    MazeError *error;
    size_t word_capacity;  /* of maze->open */
    char wall_id, open_id; /* the two dominant symbols; NUL until they are known */
    SwarPacker packer;     /* for those two, in rows with no separator */
} GridBuilder;

/* Appends `row`, which must be as wide as the first row. The eight bytes after it must be
 * readable. */
bool maze_builder_add_row(GridBuilder *builder, SourceSpan row);

/* Appends `row_count` rows of `width` spaces, which errors attribute to `line`. */
bool maze_builder_add_space_rows(GridBuilder *builder, size_t row_count, size_t width, size_t line);

/* Fast path: consumes buffered lines of `input` as rows, while they have `line_length` bytes and
 * only the two dominant symbols. `separator` is NUL for packed rows such as 1011. */
bool maze_builder_pack_two_symbol_input_rows(GridBuilder *builder, Input *input, size_t line_length,
                                             char separator);

/* Fills the padding rows above and below the grid with walls. */
void maze_builder_clear_padding_rows(GridBuilder *builder);

#endif
