/* Reads a drawing: buffers its first rows, infers the layout from them, and splits every row by it.
 *
 * The later rows of a long drawing are streamed, so its layout is provisional. They update the
 * statistics too, and the drawing fails if all rows together give different cells. */
#include "drawing.h"

#include <stdlib.h>

#include "drawing_layout.h"
#include "util/array.h"

/* A drawing that was typed by hand is within these limits, and is buffered whole. */
enum {
    MAX_BUFFERED_ROWS = 1024,
    MAX_BUFFERED_BYTES = 256 * 1024,
    MIN_BUFFERED_ROWS = 8 /* whatever their length */
};

/* A line whose length is not the grid's width. */
typedef struct {
    size_t line; /* 0 if there is none */
    size_t length;
} IrregularLine;

/* One line of each kind. The layout decides whether it is an error, so they are checked again when
 * a provisional layout is confirmed. */
typedef struct {
    IrregularLine short_with_spaces;
    IrregularLine short_without_spaces;
    IrregularLine short_by_one; /* lacks one character, and ends in a wall */
    IrregularLine only_spaces;  /* between two rows */
} IrregularLines;

typedef struct {
    RowReader *row_reader;
    LoadContext *context;
    size_t tab_count; /* that indent every row */

    struct {
        DrawingRow *items;
        size_t count, capacity;
    } buffered_rows;
    CharList buffered_text;
    bool is_fully_buffered;

    DrawingStats stats;
    DrawingLayout layout;
    IrregularLines irregular;
    char *padded_row; /* scratch storage: the characters of one row, and then its merged pairs */
} DrawingReader;

/* ---- Reading rows ---- */

/* *row is valid until the next call. Returns false after the last row, and on an error. */
static bool read_drawing_row(DrawingReader *reader, DrawingRow *row)
{
    SourceSpan line;
    if (!maze_read_next_row(reader->row_reader, &line)) {
        return false;
    }
    size_t tab_count = 0;
    while (sv_get_char(line.text, tab_count) == '\t') {
        tab_count++;
    }
    /* A tab has no fixed width, so every row must have the same number. */
    if (reader->buffered_rows.count == 0) {
        reader->tab_count = tab_count;
    } else if (tab_count != reader->tab_count) {
        maze_set_input_error(reader->context->error, AT_LINE(line.location.line),
                             FORMAT("row is indented by %zu tab%s, but the first row by %zu",
                                    tab_count, get_plural_suffix(tab_count), reader->tab_count),
                             "use spaces");
        return false;
    }
    if (tab_count > 0) {
        line = span_get_subspan(line, sv_remove_prefix(line.text, tab_count));
    }
    while (sv_get_last_char(line.text) == '\t') {
        line.text.length--;
    }
    *row = (DrawingRow){.line = line, .blanks_above = reader->row_reader->blanks};
    return maze_split_characters_to_symbol_ids(&reader->context->splitter, &row->line);
}

/* Buffers the first rows, and adds them to the statistics. */
static bool buffer_first_rows(DrawingReader *reader)
{
    MazeError *error = reader->context->error;
    CharList *text = &reader->buffered_text;
    while (reader->buffered_rows.count < MIN_BUFFERED_ROWS ||
           (reader->buffered_rows.count < MAX_BUFFERED_ROWS && text->count < MAX_BUFFERED_BYTES)) {
        DrawingRow row;
        if (!read_drawing_row(reader, &row)) {
            reader->is_fully_buffered = true;
            break;
        }
        if (!ARRAY_RESERVE(text, row.line.text.length + 1) ||
            !ARRAY_APPEND(&reader->buffered_rows, row)) {
            return maze_set_memory_error(error);
        }
        memcpy(text->items + text->count, row.line.text.bytes, row.line.text.length);
        text->count += row.line.text.length;
    }

    /* The text moves when it grows, so the rows can point into it only now. */
    const char *bytes = text->items;
    for (size_t i = 0; i < reader->buffered_rows.count; i++) {
        DrawingRow *row = &reader->buffered_rows.items[i];
        row->line.text.bytes = bytes;
        bytes += row->line.text.length;
        if (!maze_drawing_stats_add_buffered_row(&reader->stats, row)) {
            return maze_set_memory_error(error);
        }
    }
    return error->status == MAZE_OK;
}

/* ---- Row lengths ---- */

static void record_first_irregular_line(IrregularLine *first, SourceSpan row, size_t length)
{
    if (first->line == 0) {
        *first = (IrregularLine){.line = row.location.line, .length = length};
    }
}

static void record_row_if_shorter_than_grid(DrawingReader *reader, SourceSpan row)
{
    IrregularLines *irregular = &reader->irregular;
    const size_t width = reader->layout.right;
    const size_t length = row.text.length;
    const size_t trimmed_length = sv_trim_end(row.text, CHAR_BLANK).length;
    if (length < width) {
        record_first_irregular_line(&irregular->short_with_spaces, row, length);
    }
    if (trimmed_length < width) {
        record_first_irregular_line(&irregular->short_without_spaces, row, trimmed_length);
    }
    if (length + 1 == width && is_wall_id(&reader->stats, sv_get_last_char(row.text))) {
        record_first_irregular_line(&irregular->short_by_one, row, length);
    }
}

static bool check_recorded_line_widths(const DrawingReader *reader)
{
    const IrregularLines *irregular = &reader->irregular;
    const DrawingLayout *layout = &reader->layout;

    /* A line of spaces may also be as long as the rows with their margin. */
    if (irregular->only_spaces.line != 0 && irregular->only_spaces.length != layout->line_length) {
        return maze_set_input_error(
            reader->context->error, AT_LINE(irregular->only_spaces.line),
            FORMAT("a line of spaces is not %zu wide like the grid, so it may be a row or a blank "
                   "line",
                   layout->right),
            "make it as wide, or empty it");
    }

    /* If spaces are the open cells, a short row may have been trimmed by an editor. But one that
     * ends in a wall one column before a straight frame has probably lost a character:
     *
     *   #######
     *   # #  #
     */
    IrregularLine row = {.line = 0};
    const bool ignores_spaces = layout->has_open_symbol && !layout->are_spaces_cells;
    if (layout->has_open_symbol) {
        row = ignores_spaces ? irregular->short_without_spaces : irregular->short_with_spaces;
    } else if (layout->has_straight_right_side) {
        row = irregular->short_by_one;
    }
    return row.line == 0 ||
           maze_set_input_error(reader->context->error, AT_LINE(row.line),
                                FORMAT("row has %zu character%s, but the others have %zu%s",
                                       row.length, get_plural_suffix(row.length), layout->right,
                                       ignores_spaces ? " (trailing spaces do not count)" : ""),
                                "fix it, or remove a line that is not part of the grid");
}

/* ---- Splitting rows ---- */

static bool add_space_rows(DrawingReader *reader, size_t row_count, size_t line)
{
    return maze_builder_add_space_rows(&reader->context->builder, row_count,
                                       get_cells_per_row(&reader->layout), line);
}

/* Adds the lines of spaces above the first row or below the last, unless they are a margin. */
static bool add_outer_blank_lines_as_rows(DrawingReader *reader, BlankLines blanks)
{
    return add_space_rows(reader, count_outer_space_rows(&reader->layout, blanks), blanks.line);
}

/* Between two rows, a line of spaces is a row, and an empty line is skipped. If spaces are walls,
 * both are rows. */
static bool add_inner_blank_lines_as_rows(DrawingReader *reader, BlankLines blanks)
{
    if (blanks.spaces_count + blanks.empty_count == 0) {
        return true;
    }
    if (sv_contains_char(reader->context->config.wall_symbols, ' ')) {
        return add_space_rows(reader, blanks.spaces_count + blanks.empty_count, blanks.line);
    }
    if (blanks.spaces_count > 0 && blanks.width != reader->layout.right) {
        reader->irregular.only_spaces = (IrregularLine){blanks.line, blanks.width};
    }
    return check_recorded_line_widths(reader) &&
           add_space_rows(reader, blanks.spaces_count, blanks.line);
}

/* Removes the margin of `row`, pads it with spaces, and passes its cells to the builder. */
static bool crop_pad_and_add_row_to_grid(DrawingReader *reader, SourceSpan row)
{
    const DrawingLayout *layout = &reader->layout;
    const size_t width = layout->right - layout->left;
    const StringView text = sv_get_prefix(sv_remove_prefix(row.text, layout->left), width);
    char *cells = reader->padded_row;
    memcpy(cells, text.bytes, text.length);
    memset(cells + text.length, ' ', width + 1 - text.length); /* one more completes a pair */

    /* Merged cells are not in the columns of the file, so an error has only their line. */
    const size_t cell_count = get_cells_per_row(layout);
    SourceLocation location = AT_LINE(row.location.line);
    if (layout->spacing == SPACING_SINGLE) {
        location = maze_span_locate_byte(row, text.bytes);
    } else {
        cells += width + INPUT_PADDING;
        merge_character_pairs(reader->padded_row, cell_count, cells);
    }
    return maze_builder_add_row(&reader->context->builder,
                                (SourceSpan){{cells, cell_count}, location});
}

static bool add_drawing_row(DrawingReader *reader, const DrawingRow *row)
{
    const bool are_blanks_added = reader->context->maze->row_count == 0
                                      ? add_outer_blank_lines_as_rows(reader, row->blanks_above)
                                      : add_inner_blank_lines_as_rows(reader, row->blanks_above);
    if (!are_blanks_added || !maze_check_row_alignment(&reader->stats, &reader->layout, row->line,
                                                       reader->context->error)) {
        return false;
    }
    record_row_if_shorter_than_grid(reader, row->line);
    return check_recorded_line_widths(reader) && crop_pad_and_add_row_to_grid(reader, row->line);
}

/* ---- The drawing ---- */

static bool read_remaining_rows_and_confirm_layout(DrawingReader *reader)
{
    MazeError *error = reader->context->error;
    const size_t last_buffered_line = reader->stats.bottom.line;
    DrawingRow row;
    while (read_drawing_row(reader, &row)) {
        if (!maze_drawing_stats_add_streamed_row(&reader->stats, &row, &reader->layout)) {
            return maze_set_memory_error(error);
        }
        if (!add_drawing_row(reader, &row)) {
            return false;
        }
    }
    return error->status == MAZE_OK &&
           maze_confirm_drawing_layout(&reader->stats, &reader->row_reader->blanks,
                                       last_buffered_line, &reader->layout, error) &&
           check_recorded_line_widths(reader);
}

static bool read_all_drawing_rows(DrawingReader *reader)
{
    LoadContext *context = reader->context;
    const BlankLines *blanks = &reader->row_reader->blanks;
    if (!buffer_first_rows(reader)) {
        return false;
    }
    /* With only spaces there is no maze, except in strings of equal length: ["  ", "  "]. */
    if (reader->buffered_rows.count == 0) {
        return reader->row_reader->source != ROW_SOURCE_STRINGS || blanks->width == SIZE_MAX ||
               maze_builder_add_space_rows(&context->builder, blanks->spaces_count, blanks->width,
                                           blanks->line);
    }

    if (!maze_infer_drawing_layout(&reader->stats, reader->is_fully_buffered ? blanks : NULL,
                                   &reader->layout, context->error)) {
        return false;
    }
    reader->padded_row = calloc(2, reader->layout.right - reader->layout.left + INPUT_PADDING);
    if (reader->padded_row == NULL) {
        return maze_set_memory_error(context->error);
    }
    for (size_t i = 0; i < reader->buffered_rows.count; i++) {
        if (!add_drawing_row(reader, &reader->buffered_rows.items[i])) {
            return false;
        }
    }
    return (reader->is_fully_buffered || read_remaining_rows_and_confirm_layout(reader)) &&
           add_outer_blank_lines_as_rows(reader, *blanks);
}

void maze_read_drawing(RowReader *rows)
{
    DrawingReader reader = {.row_reader = rows, .context = rows->context};
    maze_drawing_stats_init(&reader.stats, &rows->context->symbols, rows->source);
    read_all_drawing_rows(&reader);
    maze_drawing_stats_free(&reader.stats);
    free(reader.buffered_rows.items);
    free(reader.buffered_text.items);
    free(reader.padded_row);
}
