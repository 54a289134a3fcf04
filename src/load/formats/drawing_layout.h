/* Statistics of a drawing's rows, and the layout that is inferred from them. */
#ifndef MAZE_DRAWING_LAYOUT_H
#define MAZE_DRAWING_LAYOUT_H

#include "load/row_reader.h"

/* A character is about twice as tall as wide, so a cell often has two columns:
 *
 *   # # # #    spaced        ████████    doubled
 *   #   S #                  ██  S ██
 */
typedef enum {
    SPACING_SINGLE,
    SPACING_SPACED,
    SPACING_DOUBLED
} CellSpacing;

/* How the rows of a drawing are split into cells. */
typedef struct {
    CellSpacing spacing;
    size_t left, right;           /* the first column of the cells, and the one after the last */
    size_t line_length;           /* of every row with its spaces, or 0 if the rows differ */
    bool has_no_margin;           /* so lines of spaces above and below are rows too */
    bool has_open_symbol;         /* such as a dot, so a short row is an error */
    bool are_spaces_cells;        /* so trailing spaces count toward a row's length */
    bool has_straight_right_side; /* there is a frame, and most rows end at its right side */
} DrawingLayout;

static inline size_t get_columns_per_cell(CellSpacing spacing)
{
    return spacing == SPACING_SINGLE ? 1 : 2;
}

static inline size_t get_cells_per_row(const DrawingLayout *layout)
{
    const size_t width = layout->right - layout->left;
    return layout->spacing == SPACING_SINGLE ? width : (width + 1) / 2;
}

/* Returns how many of the blank lines above the first row, or below the last, are rows. */
static inline size_t count_outer_space_rows(const DrawingLayout *layout, BlankLines blanks)
{
    return layout->has_no_margin && blanks.width == layout->line_length ? blanks.spaces_count : 0;
}

/* A row of symbol ids that is not blank. */
typedef struct {
    SourceSpan line;
    BlankLines blanks_above;
} DrawingRow;

/* ---- Statistics. Only drawing_layout.c writes the members. ---- */

enum {
    SPACING_CANDIDATE_COUNT = 4, /* doubled and spaced, each from an even and an odd column */
    BOUNDARY_ROW_COUNT = 6
};

typedef struct {
    const SymbolTable *table;
    uint8_t roles[SYMBOL_ID_COUNT];             /* the SymbolRole flags by id; none for a space */
    uint8_t occurrence_counts[SYMBOL_ID_COUNT]; /* by id, up to 2 */
    bool has_all_ascii_roles;
    bool has_open_symbol;
    bool has_blocks; /* such as █, which is often doubled */
} DrawingSymbols;

typedef struct {
    CellSpacing spacing;
    size_t offset; /* of the first pair of columns: 0 or 1 */
    size_t broken_row_count;
    size_t mismatch_count; /* if spaced, of adjacent symbols; if doubled, of broken rows */
} SpacingCandidate;

/* The rows whose symbols begin, or end, in one column. */
typedef struct {
    size_t col;
    size_t row_count;
    size_t first_line;
} EdgeBin;

typedef struct {
    EdgeBin *items; /* in the order of their first lines */
    size_t count, capacity;
} EdgeHistogram;

/* The first non-space column of a row, and the one after the last. */
typedef struct {
    size_t line;
    size_t left, right;
} RowExtent;

typedef struct {
    uint32_t left, right; /* the first wall's column, and the one after the last; 0, 0 if none */
    uint8_t slot;         /* in WallOutline.boundary_rows, until a later row replaces it */
} WallSpan;

typedef struct {
    size_t row;
    StringView text;
    CharList copy;
} BoundaryRow;

/* The walls that can be part of a frame: the outermost ones of every row, and all of those in the
 * first two and last two rows that have any. The first and the last row are retained too. */
typedef struct {
    struct {
        WallSpan *items;
        size_t count, capacity;
    } spans;
    size_t wall_row_count;
    BoundaryRow boundary_rows[BOUNDARY_ROW_COUNT];
} WallOutline;

typedef struct {
    RowSource source;
    DrawingSymbols symbols;
    SpacingCandidate candidates[SPACING_CANDIDATE_COUNT]; /* in order of preference */
    WallOutline outline;

    size_t row_count;
    RowExtent top, bottom;
    size_t left, right; /* the extent of all rows */
    EdgeHistogram left_edges, right_edges;
    size_t line_length; /* of every row with its spaces, or 0 if the rows differ */

    BlankLines blanks_above;
    size_t inner_space_row_count;
    size_t nonspace_count; /* saturates at the threshold for a spacing */
    bool has_inner_space;  /* between two symbols */
    bool has_single_gap;   /* exactly one space between two symbols; known below that threshold */
} DrawingStats;

static inline bool is_wall_id(const DrawingStats *stats, char id)
{
    return (stats->symbols.roles[(unsigned char)id] & ROLE_WALL) != 0;
}

void maze_drawing_stats_init(DrawingStats *stats, const SymbolTable *symbols, RowSource source);

void maze_drawing_stats_free(DrawingStats *stats);

/* Adds a row whose text outlives `stats`. This and the next return false if there is no memory. */
bool maze_drawing_stats_add_buffered_row(DrawingStats *stats, const DrawingRow *row);

/* Adds a row that follows the buffered ones, and is about to be split by `layout`. */
bool maze_drawing_stats_add_streamed_row(DrawingStats *stats, const DrawingRow *row,
                                         const DrawingLayout *layout);

/* ---- Inference. Fails if the rows are misaligned, or the role of the spaces is ambiguous. ---- */

/* `blanks_below` are the blank lines after the last row, or NULL if more rows follow. */
bool maze_infer_drawing_layout(const DrawingStats *stats, const BlankLines *blanks_below,
                               DrawingLayout *layout, MazeError *error);

/* For a drawing whose later rows were split by the provisional *layout. Replaces *layout with that
 * of all rows, and fails at `last_buffered_line` if the two give different cells. */
bool maze_confirm_drawing_layout(DrawingStats *stats, const BlankLines *blanks_below,
                                 size_t last_buffered_line, DrawingLayout *layout,
                                 MazeError *error);

/* Checks that `row` has the spacing of `layout`, and is within its columns. */
bool maze_check_row_alignment(const DrawingStats *stats, const DrawingLayout *layout,
                              SourceSpan row, MazeError *error);

#endif
