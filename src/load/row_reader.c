/* Reads and classifies lines, and checks that the rows form one contiguous grid. */
#include "row_reader.h"

enum {
    MIN_LARGE_GROUP_ROWS = 3
};

static bool report_ambiguous_row(const RowReader *reader)
{
    return maze_set_input_error(
        reader->context->error, AT_LINE(reader->ambiguous_row.line),
        FORMAT("%s is as wide as the grid, so it may be a row or a title",
               quote_stored_line_prefix(&reader->ambiguous_row).text),
        "if it is a title, begin it with //; if it is a row, name its symbols "
        "with --wall, --open, --start or --exit");
}

/* Ends the current group of rows, if there is one, at `line`, which is not a row. */
static bool end_and_validate_consecutive_rows(RowReader *reader, size_t line)
{
    if (reader->group_line == 0) {
        return true;
    }
    if (reader->ambiguous_row.line != 0 && reader->ambiguous_row.line + 1 == line) {
        return report_ambiguous_row(reader);
    }
    const bool is_large = line - reader->group_line >= MIN_LARGE_GROUP_ROWS;
    if (is_large && reader->has_large_group) {
        return maze_set_input_error(reader->context->error, AT_LINE(reader->group_line),
                                    "a blank line separates these rows from the rows above",
                                    BATCH_HINT);
    }
    reader->has_large_group |= is_large;
    reader->group_line = 0;
    return true;
}

static void record_blank_line_and_end_row_group(RowReader *reader, SourceSpan line)
{
    BlankLines *blanks = &reader->blanks;
    const size_t width = line.text.length;
    if (reader->text_below.line == 0 && width == 0) {
        blanks->empty_count++;
    } else if (reader->text_below.line == 0) {
        if (blanks->spaces_count == 0 || blanks->width != width) {
            blanks->width = blanks->spaces_count == 0 ? width : SIZE_MAX;
            blanks->line = line.location.line;
        }
        blanks->spaces_count++;
    }
    /* In a drawing, a line of spaces may be a row. */
    if (width == 0 || !is_positional_format(reader->profile.format)) {
        end_and_validate_consecutive_rows(reader, line.location.line);
    }
}

static void parse_non_row_line_as_metadata(RowReader *reader, SourceSpan line)
{
    LoadContext *context = reader->context;

    /* MATLAB and Octave print a wide matrix in pieces, each under such a heading. */
    if (sv_starts_with(sv_trim_start(line.text, CHAR_BLANK), "Columns 1 through")) {
        maze_set_input_error(context->error, AT_LINE(line.location.line),
                             "this matrix was printed in groups of columns",
                             "save it with whole rows, as csvwrite() does");
        return;
    }
    maze_record_comment_line_and_indent(&reader->comments, line);
    if (!reader->has_row) {
        reader->blanks = (BlankLines){0};
    } else if (reader->text_below.line == 0) {
        reader->text_below = copy_line_number_and_prefix(line);
    }
    if (end_and_validate_consecutive_rows(reader, line.location.line)) {
        maze_metadata_parse_text_line(&context->metadata, &context->config, line, context->error);
    }
}

static bool check_row_contiguity_and_record_row(RowReader *reader, SourceSpan row,
                                                LineClass line_class)
{
    /* An ambiguous line is a row only between two rows. end_and_validate_consecutive_rows() checks
     * the one below. */
    if (line_class == LINE_AMBIGUOUS) {
        reader->ambiguous_row = copy_line_number_and_prefix(row);
        if (reader->group_line == 0) {
            return report_ambiguous_row(reader);
        }
    }
    if (reader->text_below.line != 0) {
        return maze_set_input_error(
            reader->context->error, AT_LINE(reader->text_below.line),
            FORMAT("%s is not a row of this grid, but more rows follow it",
                   quote_stored_line_prefix(&reader->text_below).text),
            "fix it or, if it begins another maze, put a blank line above it and use --batch");
    }
    if (!reader->has_row && reader->source == ROW_SOURCE_LINES) {
        reader->context->metadata.grid_line = row.location.line;
    }
    if (reader->group_line == 0) {
        reader->group_line = row.location.line;
    }
    reader->has_row = true;
    return true;
}

/* If `line` is an assignment of a complete row, as in "maze = 1 0 1", reduces it to that row. */
static bool strip_assignment_target_from_row(const FormatProfile *profile, SourceSpan *line)
{
    if (maze_get_identifier_length(line->text) == 0 ||
        maze_is_endpoint_line(profile->config, line->text)) {
        return false;
    }
    const StringView value = maze_strip_row_brackets(
        sv_skip_bytes_then_blanks(line->text, sv_find_char(line->text, '=') + 1));
    if (value.length <= 1 || !maze_is_full_width_row_of_likely_cells(profile, value)) {
        return false;
    }
    *line = span_get_subspan(*line, value);
    return true;
}

static bool is_blank_line_in_row_format(const RowReader *reader, StringView line)
{
    /* Among packed strings such as ["#.#", "   "], a string of spaces is a row. */
    if (reader->source == ROW_SOURCE_STRINGS && reader->profile.format == ROW_FORMAT_PACKED) {
        return line.length == 0;
    }
    /* In a tab-separated table, a line of tabs is a row of empty fields, like ",,". */
    return sv_is_all_class(line, CHAR_BLANK) &&
           !(reader->profile.is_tab_separated && sv_contains_char(line, '\t'));
}

static LineClass classify_nonblank_line(RowReader *reader, SourceSpan *line)
{
    if (reader->source == ROW_SOURCE_STRINGS) {
        return LINE_ROW;
    }
    if (reader->profile.width == 0) {
        return LINE_TEXT;
    }
    if (is_lone_hash_line(line->text) &&
        maze_is_lone_hash_in_comment_block(&reader->comments, &reader->profile, *line,
                                           reader->input->buffered)) {
        return LINE_TEXT;
    }
    if (!reader->has_row && strip_assignment_target_from_row(&reader->profile, line)) {
        return LINE_ROW;
    }
    return maze_classify_grid_line(&reader->profile, line->text, !reader->has_row);
}

bool maze_read_next_row(RowReader *reader, SourceSpan *row)
{
    const bool is_from_strings = reader->source == ROW_SOURCE_STRINGS;
    reader->blanks = (BlankLines){0};
    input_reset_read_limit_counter(reader->input);

    /* Before the first row, the sample is buffered already, and a refill would invalidate it. */
    if (reader->has_row) {
        input_peek_bytes(reader->input, COMMENT_LOOKAHEAD_BYTES);
    }

    while (reader->context->error->status == MAZE_OK &&
           maze_input_consume_line(reader->input, row)) {
        /* The columns of a decoded string are not those of the file. */
        const StringView content = maze_strip_row_brackets(row->text);
        row->location.column = is_from_strings ? 0 : 1 + (size_t)(content.bytes - row->text.bytes);
        row->text = content;

        if (is_blank_line_in_row_format(reader, content)) {
            record_blank_line_and_end_row_group(reader, *row);
            continue;
        }
        const LineClass line_class = classify_nonblank_line(reader, row);
        if (line_class != LINE_TEXT) {
            return check_row_contiguity_and_record_row(reader, *row, line_class);
        }
        parse_non_row_line_as_metadata(reader, *row);
    }
    end_and_validate_consecutive_rows(reader, reader->input->location.line);
    return false;
}
