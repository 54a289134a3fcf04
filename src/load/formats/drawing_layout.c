/* Infers whether a cell of a drawing has one column or two, and whether the surrounding spaces are
 * a margin or open cells. The statistics are updated row by row, and do not need the earlier text.
 *
 * Short rows are padded with spaces. If a typo made one row longer, all others would gain an open
 * cell, and so a route around the maze. Such a row is an error. */
#include "drawing_layout.h"

#include <stdlib.h>

#include "border.h"
#include "util/array.h"

enum {
    MIN_NONSPACE_FOR_SPACING = 12, /* this many symbols do not fit a spacing by chance */
    MAX_TYPO_MISMATCHES = 2,       /* in "# ### #", one extra symbol touches two others */
    MIN_ROWS_PER_BROKEN_ROW = 3,
    MAX_NARROW_COLUMNS = 4, /* up to this, a frameless maze often resembles a frame with a typo */
    MIN_ALIGNED_PER_OUTLIER = 2 /* rows at an edge for each row beyond it */
};

/* The slots of WallOutline.boundary_rows. */
enum {
    SLOT_FIRST_WALL_ROWS = 0, /* two slots */
    SLOT_LAST_WALL_ROWS = 2,  /* two slots, used alternately */
    SLOT_FIRST_OPEN_ROW = 4,
    SLOT_LAST_OPEN_ROW = 5
};

/* ---- Symbols ---- */

static void record_symbol_role_and_count(DrawingSymbols *symbols, char id, size_t occurrence_count)
{
    const StringView name =
        char_is_ascii(id) ? (StringView){&id, 1} : get_symbol_by_id(symbols->table, id)->name;
    const unsigned role = maze_get_symbol_role(symbols->table->config, name);
    symbols->occurrence_counts[(unsigned char)id] = (uint8_t)occurrence_count;
    symbols->roles[(unsigned char)id] = (uint8_t)role;

    /* Under --wall every other symbol is open, but one that occurs once may be a mark. */
    symbols->has_open_symbol |= role == ROLE_OPEN || ((role & ROLE_OPEN) && occurrence_count > 1);
    /* ⬛ is square, so it is never doubled. */
    symbols->has_blocks |=
        maze_is_solid_block_character(name) && !sv_starts_with(name, "\xe2\xac\x9b");
}

/* Records the symbols that the splitter and the builder have interned, without scanning a row. */
static void update_stats_from_symbol_table(DrawingSymbols *symbols)
{
    for (const Symbol *symbol = symbols->table->begin; symbol < symbols->table->end; symbol++) {
        /* A symbol that the splitter has just interned has the count 0. */
        const size_t occurrence_count = symbol->count < 2 ? 1 : 2;
        if (symbols->occurrence_counts[(unsigned char)symbol->id] < occurrence_count) {
            record_symbol_role_and_count(symbols, symbol->id, occurrence_count);
        }
    }
}

/* ---- Spacing ---- */

/* A wall fills both columns of a doubled cell. A mark may fill one, as in "S " or " S". */
static bool is_char_pair_one_double_width_cell(const DrawingStats *stats, char first, char second)
{
    return first == second || ((first == ' ' || second == ' ') && !is_wall_id(stats, first) &&
                               !is_wall_id(stats, second));
}

/* `row` begins with a pair of columns. The first two loops have no early exit, so that they are
 * vectorized. */
static bool row_fits_spacing(const DrawingStats *stats, CellSpacing spacing, StringView row)
{
    char differences = 0;
    if (spacing == SPACING_SPACED) {
        for (size_t pair = 0; pair < row.length / 2; pair++) {
            differences = (char)(differences | (row.bytes[2 * pair + 1] ^ ' '));
        }
        return differences == 0;
    }
    for (size_t pair = 0; pair < row.length / 2; pair++) {
        differences = (char)(differences | (row.bytes[2 * pair] ^ row.bytes[2 * pair + 1]));
    }
    for (size_t col = 0; differences != 0 && col + 1 < row.length; col += 2) {
        if (!is_char_pair_one_double_width_cell(stats, row.bytes[col], row.bytes[col + 1])) {
            return false;
        }
    }
    /* The space after the last symbol may have been trimmed. */
    return row.length % 2 == 0 ||
           is_char_pair_one_double_width_cell(stats, sv_get_last_char(row), ' ');
}

static size_t count_adjacent_nonspace_pairs(StringView row)
{
    size_t count = 0;
    for (size_t col = 1; col < row.length; col++) {
        count += (size_t)((row.bytes[col - 1] != ' ') & (row.bytes[col] != ' '));
    }
    return count;
}

static void count_row_mismatches_per_cell_spacing(DrawingStats *stats, StringView row)
{
    for (size_t i = 0; i < SPACING_CANDIDATE_COUNT; i++) {
        SpacingCandidate *candidate = &stats->candidates[i];
        if (candidate->mismatch_count > MAX_TYPO_MISMATCHES) {
            continue;
        }
        if ((candidate->offset > 0 && row.bytes[0] != ' ') ||
            !row_fits_spacing(stats, candidate->spacing,
                              sv_remove_prefix(row, candidate->offset))) {
            candidate->broken_row_count++;
            candidate->mismatch_count +=
                candidate->spacing == SPACING_SPACED ? count_adjacent_nonspace_pairs(row) : 1;
        }
    }
}

/* ---- Collecting the statistics ---- */

void maze_drawing_stats_init(DrawingStats *stats, const SymbolTable *symbols, RowSource source)
{
    *stats = (DrawingStats){
        .source = source,
        .symbols = {.table = symbols, .occurrence_counts = {[' '] = 2}}, /* never recorded */
        .candidates = {{.spacing = SPACING_DOUBLED, .offset = 0},
                       {.spacing = SPACING_DOUBLED, .offset = 1},
                       {.spacing = SPACING_SPACED, .offset = 0},
                       {.spacing = SPACING_SPACED, .offset = 1}},
        .left = SIZE_MAX};
}

void maze_drawing_stats_free(DrawingStats *stats)
{
    free(stats->left_edges.items);
    free(stats->right_edges.items);
    free(stats->outline.spans.items);
    for (size_t i = 0; i < BOUNDARY_ROW_COUNT; i++) {
        free(stats->outline.boundary_rows[i].copy.items);
    }
}

static bool add_to_edge_histogram(EdgeHistogram *histogram, size_t col, size_t line)
{
    for (size_t i = 0; i < histogram->count; i++) {
        if (histogram->items[i].col == col) {
            histogram->items[i].row_count++;
            return true;
        }
    }
    const EdgeBin bin = {.col = col, .row_count = 1, .first_line = line};
    return ARRAY_APPEND(histogram, bin);
}

/* Adds `text`, whose extent is stats->bottom. Returns its slot, or NULL if there is no memory. */
static BoundaryRow *record_outermost_walls_of_row(DrawingStats *stats, StringView text)
{
    WallOutline *outline = &stats->outline;
    size_t left = stats->bottom.left;
    size_t right = stats->bottom.right;
    while (left < right && !is_wall_id(stats, text.bytes[left])) {
        left++;
    }
    while (left < right && !is_wall_id(stats, text.bytes[right - 1])) {
        right--;
    }
    WallSpan span = {.slot = outline->spans.count == 0 ? SLOT_FIRST_OPEN_ROW : SLOT_LAST_OPEN_ROW};
    if (left < right) {
        const size_t index = outline->wall_row_count++;
        const size_t slot = (index < 2 ? SLOT_FIRST_WALL_ROWS : SLOT_LAST_WALL_ROWS) + index % 2;
        span = (WallSpan){.left = (uint32_t)left, .right = (uint32_t)right, .slot = (uint8_t)slot};
    }
    BoundaryRow *boundary_row = &outline->boundary_rows[span.slot];
    boundary_row->row = outline->spans.count;
    boundary_row->text = text;
    return ARRAY_APPEND(&outline->spans, span) ? boundary_row : NULL;
}

/* Returns the slot that refers to the row's text, or NULL if there is no memory. */
static BoundaryRow *add_row_extent_and_walls_to_stats(DrawingStats *stats, const DrawingRow *row)
{
    const StringView text = row->line.text;
    const RowExtent extent = {.line = row->line.location.line,
                              .left = sv_count_leading_in_class(text, CHAR_BLANK),
                              .right = sv_trim_end(text, CHAR_BLANK).length};
    if (stats->row_count++ == 0) {
        stats->top = extent;
        stats->line_length = text.length;
        stats->blanks_above = row->blanks_above;
    } else {
        stats->inner_space_row_count += row->blanks_above.spaces_count;
    }
    stats->bottom = extent;
    stats->left = min_size(stats->left, extent.left);
    stats->right = max_size(stats->right, extent.right);
    if (text.length != stats->line_length) {
        stats->line_length = 0;
    }
    if (!stats->has_inner_space) {
        stats->has_inner_space = sv_contains_char(sv_trim(text, CHAR_BLANK), ' ');
    }
    for (size_t col = 0; col < text.length && stats->nonspace_count < MIN_NONSPACE_FOR_SPACING;
         col++) {
        if (text.bytes[col] != ' ') {
            stats->nonspace_count++;
            stats->has_single_gap |=
                col >= 2 && text.bytes[col - 1] == ' ' && text.bytes[col - 2] != ' ';
        }
    }
    if (!add_to_edge_histogram(&stats->left_edges, extent.left, extent.line) ||
        !add_to_edge_histogram(&stats->right_edges, extent.right, extent.line)) {
        return NULL;
    }
    return record_outermost_walls_of_row(stats, text);
}

bool maze_drawing_stats_add_buffered_row(DrawingStats *stats, const DrawingRow *row)
{
    const StringView text = row->line.text;
    for (size_t col = 0; col < text.length; col++) {
        const size_t count = stats->symbols.occurrence_counts[(unsigned char)text.bytes[col]];
        if (count < 2) {
            record_symbol_role_and_count(&stats->symbols, text.bytes[col], count + 1);
        }
    }
    count_row_mismatches_per_cell_spacing(stats, text);
    return add_row_extent_and_walls_to_stats(stats, row) != NULL;
}

bool maze_drawing_stats_add_streamed_row(DrawingStats *stats, const DrawingRow *row,
                                         const DrawingLayout *layout)
{
    /* An ASCII symbol is not interned until its row is packed, so all get their roles first. */
    DrawingSymbols *symbols = &stats->symbols;
    for (char id = '!'; !symbols->has_all_ascii_roles && id <= '~'; id++) {
        symbols->roles[(unsigned char)id] =
            (uint8_t)maze_get_symbol_role(symbols->table->config, (StringView){&id, 1});
    }
    symbols->has_all_ascii_roles = true;
    update_stats_from_symbol_table(symbols);

    /* With two columns per cell, maze_check_row_alignment() tests the only candidate. */
    const StringView text = row->line.text;
    if (layout->spacing == SPACING_SINGLE) {
        count_row_mismatches_per_cell_spacing(stats, text);
    }
    BoundaryRow *boundary_row = add_row_extent_and_walls_to_stats(stats, row);
    if (boundary_row == NULL || !ARRAY_RESERVE(&boundary_row->copy, text.length + 1)) {
        return false;
    }
    boundary_row->text.bytes = memcpy(boundary_row->copy.items, text.bytes, text.length);
    return true;
}

/* ---- The frame ---- */

/* The state of one inference. */
typedef struct {
    const DrawingStats *stats;
    const BlankLines *blanks_below; /* NULL if more rows follow */
    DrawingLayout layout;
    MazeError *error;
} LayoutInference;

static const BoundaryRow *get_boundary_row(const WallOutline *outline, size_t row)
{
    return &outline->boundary_rows[outline->spans.items[row].slot];
}

/* A WallAccessor callback over DrawingStats. It omits inner walls that no frame can contain. */
static bool is_outline_wall(const void *grid, size_t row, size_t col)
{
    const DrawingStats *stats = grid;
    const BoundaryRow *boundary_row = get_boundary_row(&stats->outline, row);
    if (boundary_row->row == row) {
        return is_wall_id(stats, sv_get_char(boundary_row->text, col));
    }
    const WallSpan span = stats->outline.spans.items[row];
    return span.right > 0 && (col == span.left || col + 1 == span.right);
}

static WallAccessor get_wall_accessor(const DrawingStats *stats)
{
    return (WallAccessor){.is_wall = is_outline_wall, .grid = stats};
}

static Rect get_row_range_rect(const DrawingLayout *layout, size_t top, size_t bottom)
{
    return (Rect){.top = top, .bottom = bottom, .left = layout->left, .right = layout->right - 1};
}

static bool has_frame_in_rows(const LayoutInference *inference, size_t top, size_t bottom)
{
    const WallAccessor walls = get_wall_accessor(inference->stats);
    const DrawingLayout *layout = &inference->layout;
    const Rect bounds = maze_find_wall_bounds(walls, get_row_range_rect(layout, top, bottom));
    return maze_is_rect_framed_by_walls(walls, bounds, get_columns_per_cell(layout->spacing),
                                        inference->blanks_below != NULL);
}

static bool has_dense_frame(const LayoutInference *inference)
{
    const WallAccessor walls = get_wall_accessor(inference->stats);
    const DrawingLayout *layout = &inference->layout;
    const Rect all_rows = get_row_range_rect(layout, 0, inference->stats->row_count - 1);
    return maze_is_perimeter_three_quarters_wall(walls, maze_find_wall_bounds(walls, all_rows),
                                                 get_columns_per_cell(layout->spacing));
}

static bool is_row_at_least_half_walls(const LayoutInference *inference, size_t row)
{
    const DrawingLayout *layout = &inference->layout;
    return maze_is_rect_at_least_half_wall(get_wall_accessor(inference->stats),
                                           get_row_range_rect(layout, row, row),
                                           get_columns_per_cell(layout->spacing));
}

/* ---- Misaligned rows ---- */

/* The column in which most rows begin or end. */
typedef struct {
    MazeSide side; /* left or right */
    size_t col;
    size_t aligned_count; /* of rows that reach exactly that column */
    size_t outlier_count; /* of rows that extend beyond it */
    EdgeBin first_outlier;
} DrawingEdge;

static bool is_beyond_edge(const DrawingEdge *edge, size_t col)
{
    return edge->side == MAZE_SIDE_LEFT ? col < edge->col : col > edge->col;
}

/* A tie goes to the outer column. */
static DrawingEdge find_most_common_row_edge_column(const DrawingStats *stats, MazeSide side)
{
    const EdgeHistogram *histogram =
        side == MAZE_SIDE_LEFT ? &stats->left_edges : &stats->right_edges;
    DrawingEdge edge = {.side = side};
    for (size_t i = 0; i < histogram->count; i++) {
        const EdgeBin bin = histogram->items[i];
        if (bin.row_count > edge.aligned_count ||
            (bin.row_count == edge.aligned_count && is_beyond_edge(&edge, bin.col))) {
            edge.col = bin.col;
            edge.aligned_count = bin.row_count;
        }
    }
    for (size_t i = 0; i < histogram->count; i++) {
        const EdgeBin bin = histogram->items[i];
        if (is_beyond_edge(&edge, bin.col)) {
            if (edge.outlier_count == 0) {
                edge.first_outlier = bin;
            }
            edge.outlier_count += bin.row_count;
        }
    }
    return edge;
}

/* Tests whether the rows beyond `edge` are a typo. */
static bool has_misaligned_row(const LayoutInference *inference, const DrawingEdge *edge)
{
    const DrawingStats *stats = inference->stats;
    const size_t last_row = stats->row_count - 1;

    /* Rows of equal length may be a frameless maze, whose symbols end in any column. So there must
     * be exactly one outlier, between a top wall and a bottom wall:
     *
     *   "###### "
     *   "#  #  #"
     *   "#    # "
     *   "###### "
     */
    if (stats->line_length > 0) {
        const bool is_wide = inference->layout.right > inference->layout.left + MAX_NARROW_COLUMNS;
        return is_wide && edge->outlier_count == 1 && edge->aligned_count > 2 &&
               is_row_at_least_half_walls(inference, 0) &&
               is_row_at_least_half_walls(inference, last_row);
    }

    /* Otherwise most rows must be aligned. A correct maze with trimmed spaces can be so too, so the
     * top or bottom wall must also end at the edge, unless one row is too long on the right. */
    if (edge->outlier_count == 0 || 2 * edge->aligned_count < stats->row_count ||
        edge->aligned_count < MIN_ALIGNED_PER_OUTLIER * edge->outlier_count) {
        return false;
    }
    const bool is_left = edge->side == MAZE_SIDE_LEFT;
    const size_t top_col = is_left ? stats->top.left : stats->top.right;
    const size_t bottom_col = is_left ? stats->bottom.left : stats->bottom.right;
    return (!is_left && edge->outlier_count == 1) ||
           (top_col == edge->col && is_row_at_least_half_walls(inference, 0)) ||
           (bottom_col == edge->col && is_row_at_least_half_walls(inference, last_row));
}

/* `actual` and `expected` are the left or right members of a RowExtent. */
static bool report_misaligned_row(size_t line, MazeSide side, size_t actual, size_t expected,
                                  MazeError *error)
{
    const bool is_left = side == MAZE_SIDE_LEFT;
    return maze_set_input_error(error, AT_LINE(line),
                                FORMAT("row extends to column %zu, but the other rows %s at %zu",
                                       actual + is_left, is_left ? "begin" : "end",
                                       expected + is_left),
                                "fix the row, or draw the open cells as dots");
}

static bool check_edge_alignment(const LayoutInference *inference, MazeSide side)
{
    const DrawingEdge edge = find_most_common_row_edge_column(inference->stats, side);
    return !has_misaligned_row(inference, &edge) ||
           report_misaligned_row(edge.first_outlier.first_line, side, edge.first_outlier.col,
                                 edge.col, inference->error);
}

bool maze_check_row_alignment(const DrawingStats *stats, const DrawingLayout *layout,
                              SourceSpan row, MazeError *error)
{
    const size_t line = row.location.line;
    if (layout->spacing != SPACING_SINGLE &&
        !row_fits_spacing(stats, layout->spacing, sv_remove_prefix(row.text, layout->left))) {
        return maze_set_input_error(
            error, AT_LINE(line),
            FORMAT("in the other rows %s, but not in this one", layout->spacing == SPACING_SPACED
                                                                    ? "every second column is blank"
                                                                    : "the blocks are in pairs"),
            "look for an extra or missing character");
    }
    const size_t left = sv_count_leading_in_class(row.text, CHAR_BLANK);
    const size_t right = sv_trim_end(row.text, CHAR_BLANK).length;
    if (left < layout->left) {
        return report_misaligned_row(line, MAZE_SIDE_LEFT, left, layout->left, error);
    }
    return right <= layout->right ||
           report_misaligned_row(line, MAZE_SIDE_RIGHT, right, layout->right, error);
}

/* A short line outside a frame is a row if its mark is at a gap, as on the left. If the mark is
 * next to a wall, as on the right, it may be a heading such as the name of maze A:
 *
 *    S          A
 *   # #####     # #####
 *
 * `row` is the first or the last row, and `neighbour` is adjacent to it. */
static bool outer_row_resembles_heading(const DrawingStats *stats, size_t row, size_t neighbour)
{
    const StringView text = get_boundary_row(&stats->outline, row)->text;
    const bool is_short = 2 * text.length <= stats->right + 1;
    for (size_t col = 0; is_short && col < text.length; col++) {
        if ((stats->symbols.roles[(unsigned char)text.bytes[col]] & ROLE_MARK) &&
            is_outline_wall(stats, neighbour, col)) {
            return true;
        }
    }
    return false;
}

static bool check_no_ambiguous_heading(const LayoutInference *inference)
{
    const DrawingStats *stats = inference->stats;
    const size_t last = stats->row_count - 1;
    if (last == 0) {
        return true;
    }
    size_t line = 0;
    if (outer_row_resembles_heading(stats, 0, 1) && has_frame_in_rows(inference, 1, last)) {
        line = stats->top.line;
    } else if (inference->blanks_below != NULL &&
               outer_row_resembles_heading(stats, last, last - 1) &&
               has_frame_in_rows(inference, 0, last - 1)) {
        line = stats->bottom.line;
    }
    return line == 0 ||
           maze_set_input_error(inference->error, AT_LINE(line),
                                "this line may be a heading or a row", "begin a heading with //");
}

/* ---- Inferring the spacing ---- */

/* Returns the first candidate that the rows fit, or NULL. A few broken rows are typos, which fail
 * when they are split. Otherwise one typo would make a spaced maze twice as wide and full of gaps.
 */
static const SpacingCandidate *find_fitting_spacing(const DrawingStats *stats)
{
    const size_t width = stats->right - stats->left;
    for (size_t i = 0; i < SPACING_CANDIDATE_COUNT; i++) {
        const SpacingCandidate *candidate = &stats->candidates[i];
        if (candidate->spacing == SPACING_DOUBLED && !stats->symbols.has_blocks) {
            continue;
        }
        const bool has_only_typos =
            candidate->mismatch_count <= MAX_TYPO_MISMATCHES &&
            MIN_ROWS_PER_BROKEN_ROW * candidate->broken_row_count <= stats->row_count;
        const size_t max_rejected_width = candidate->broken_row_count == 0
                                              ? get_columns_per_cell(candidate->spacing)
                                              : MAX_NARROW_COLUMNS;
        if (has_only_typos && width > max_rejected_width) {
            return candidate;
        }
    }
    return NULL;
}

/* "# #   E" may be seven cells with a gap between two walls, or four spaced cells with no gap. In
 * the strings of a list, each character is a cell. */
static bool is_spacing_ambiguous(const DrawingStats *stats)
{
    if (stats->source == ROW_SOURCE_STRINGS || stats->symbols.has_open_symbol ||
        !stats->has_single_gap) {
        return false;
    }
    for (size_t i = 0; i < SPACING_CANDIDATE_COUNT; i++) {
        const SpacingCandidate *candidate = &stats->candidates[i];
        if (candidate->spacing == SPACING_SPACED && candidate->broken_row_count == 0) {
            return true;
        }
    }
    return false;
}

/* Sets the columns of inference->layout to the extent of the symbols. With two columns per cell,
 * the pairs begin in the columns whose parity is `offset`. */
static void set_cell_spacing(LayoutInference *inference, CellSpacing spacing, size_t offset)
{
    const DrawingStats *stats = inference->stats;
    size_t left = max_size(stats->left, offset);
    left -= (left - offset) % get_columns_per_cell(spacing);
    inference->layout = (DrawingLayout){
        .spacing = spacing, .left = left, .right = stats->right, .line_length = stats->line_length};
}

static bool infer_cell_spacing(LayoutInference *inference)
{
    const DrawingStats *stats = inference->stats;
    const SpacingCandidate *candidate = find_fitting_spacing(stats);
    if (candidate != NULL) {
        /* A small maze may fit by chance, so a spacing needs many symbols, an open symbol as in
         * "# . #", or a frame. In "██░░" the open symbol is no evidence. */
        set_cell_spacing(inference, candidate->spacing, candidate->offset);
        if (stats->nonspace_count >= MIN_NONSPACE_FOR_SPACING ||
            (stats->symbols.has_open_symbol && !stats->symbols.has_blocks) ||
            has_frame_in_rows(inference, 0, stats->row_count - 1)) {
            return true;
        }
        if (inference->blanks_below != NULL && is_spacing_ambiguous(stats)) {
            return maze_set_input_error(inference->error, AT_LINE(stats->top.line),
                                        "every second column is blank, so those spaces may be open "
                                        "cells or delimiters",
                                        "draw the open cells as dots");
        }
    }
    set_cell_spacing(inference, SPACING_SINGLE, 0);
    return true;
}

/* ---- Inferring the margin ---- */

/* Returns `layout` with every character of the rows as part of a cell. */
static DrawingLayout extend_layout_to_outer_spaces(DrawingLayout layout)
{
    layout.has_no_margin = true;
    layout.left %= get_columns_per_cell(layout.spacing);
    layout.right = layout.line_length;
    return layout;
}

/* Tests whether two layouts with the same spacing use the same columns, and the same number of the
 * `outer` blank lines. */
static bool are_layouts_equivalent(const DrawingLayout *a, const DrawingLayout *b, BlankLines outer)
{
    return a->left == b->left && get_cells_per_row(a) == get_cells_per_row(b) &&
           count_outer_space_rows(a, outer) == count_outer_space_rows(b, outer);
}

/* Random walls may resemble a frame, but one with many gaps. inference->layout drops the margin. */
static bool is_margin_ambiguous(const LayoutInference *inference)
{
    const DrawingLayout *framed = &inference->layout;
    if (inference->blanks_below == NULL || framed->line_length == 0) {
        return false;
    }
    const DrawingLayout frameless = extend_layout_to_outer_spaces(*framed);
    const bool has_margin =
        !are_layouts_equivalent(framed, &frameless, inference->stats->blanks_above) ||
        !are_layouts_equivalent(framed, &frameless, *inference->blanks_below);
    return has_margin && !has_dense_frame(inference);
}

/* Completes inference->layout, whose spacing is set. */
static bool infer_margin(LayoutInference *inference)
{
    const DrawingStats *stats = inference->stats;
    DrawingLayout *layout = &inference->layout;
    const bool is_from_strings = stats->source == ROW_SOURCE_STRINGS;

    /* In strings of equal length, such as ["  #", "#  "], every space is intended. */
    const bool is_exact = is_from_strings && stats->line_length > 0;
    if (!is_exact && !(check_edge_alignment(inference, MAZE_SIDE_RIGHT) &&
                       check_edge_alignment(inference, MAZE_SIDE_LEFT) &&
                       check_no_ambiguous_heading(inference))) {
        return false;
    }

    /* With an open symbol, a frame changes nothing. A framed drawing may have one line of spaces,
     * which joins a gap on the left to a gap on the right. */
    layout->has_open_symbol = stats->symbols.has_open_symbol;
    const bool has_frame = !layout->has_open_symbol && stats->inner_space_row_count <= 1 &&
                           has_frame_in_rows(inference, 0, stats->row_count - 1);
    layout->are_spaces_cells =
        layout->spacing == SPACING_SINGLE && (is_from_strings || stats->has_inner_space);
    layout->has_straight_right_side =
        has_frame && stats->top.right == stats->right && stats->bottom.right == stats->right &&
        find_most_common_row_edge_column(stats, MAZE_SIDE_RIGHT).col == stats->right;

    /* The outer spaces are a margin if there is a frame, an open symbol, or a ragged right edge. */
    if (is_exact || (stats->line_length > 0 && !has_frame && !layout->has_open_symbol)) {
        *layout = extend_layout_to_outer_spaces(*layout);
    } else if (has_frame && is_margin_ambiguous(inference)) {
        return maze_set_input_error(inference->error, AT_LINE(stats->top.line),
                                    "the outer walls have many gaps, so the spaces around them may "
                                    "be open cells or a margin",
                                    "draw the open cells as dots, or remove the margin");
    }
    return true;
}

bool maze_infer_drawing_layout(const DrawingStats *stats, const BlankLines *blanks_below,
                               DrawingLayout *layout, MazeError *error)
{
    /* If spaces are walls, there is no spacing and no margin. Rows may have any length, because
     * padding a row with walls cannot open a route. */
    if (sv_contains_char(stats->symbols.table->config->wall_symbols, ' ')) {
        *layout = (DrawingLayout){.spacing = SPACING_SINGLE,
                                  .right = max_size(stats->line_length, stats->right),
                                  .line_length = stats->line_length,
                                  .has_no_margin = stats->line_length > 0};
        return true;
    }
    LayoutInference inference = {.stats = stats, .blanks_below = blanks_below, .error = error};
    const bool ok = infer_cell_spacing(&inference) && infer_margin(&inference);
    *layout = inference.layout;
    return ok;
}

bool maze_confirm_drawing_layout(DrawingStats *stats, const BlankLines *blanks_below,
                                 size_t last_buffered_line, DrawingLayout *layout, MazeError *error)
{
    update_stats_from_symbol_table(&stats->symbols);
    const DrawingLayout provisional = *layout;
    if (provisional.spacing == SPACING_SINGLE) {
        if (!maze_infer_drawing_layout(stats, blanks_below, layout, error)) {
            return false;
        }
    } else {
        /* Every row has been checked against this spacing. */
        LayoutInference inference = {.stats = stats, .blanks_below = blanks_below, .error = error};
        set_cell_spacing(&inference, provisional.spacing, provisional.left % 2);
        if (!infer_margin(&inference)) {
            return false;
        }
        *layout = inference.layout;
    }

    if (layout->spacing != provisional.spacing) {
        return maze_set_input_error(
            error, AT_LINE(last_buffered_line),
            "only the rows below this one show that a cell takes two columns",
            "draw each cell with one character");
    }
    if (!are_layouts_equivalent(&provisional, layout, stats->blanks_above)) {
        return maze_set_input_error(error, AT_LINE(last_buffered_line),
                                    "only the rows below this one show whether the spaces around "
                                    "the drawing are open cells or a margin",
                                    "draw the open cells as dots, and leave no margin");
    }
    return true;
}
