/* Reads packed rows and delimited tables, and removes the labels that pandas, R and spreadsheets
 * write. Here the first row is the header, the first column is the index, and "id" is the corner:
 *
 *   id,0,1,2
 *   0,1,0,1
 *   1,1,0,1
 *
 * Labels are names, or numbers that count up from 0 or 1. A short sequence such as 0,1,2,3 could
 * also be cells, because 2 and 3 are marks. It is labels only with a corner, or above words. Under
 * --open, any number may be a tile. */
#include "table.h"

/* Thresholds on the last number of an index sequence. */
enum {
    MIN_AMBIGUOUS_INDEX = 2,    /* below this, the numbers are the cells 0 and 1 */
    MIN_CERTAIN_INDEX = 4,      /* from this on, they are not the marks 2 and 3 */
    MIN_CERTAIN_TILE_INDEX = 10 /* from this on, they are not tile numbers under --open */
};

/* ---- Packed rows ---- */

void maze_read_packed_rows(RowReader *reader)
{
    LoadContext *context = reader->context;
    GridBuilder *builder = &context->builder;
    SourceSpan line;
    while (maze_read_next_row(reader, &line)) {
        SourceSpan row = line;
        if (reader->source == ROW_SOURCE_LINES) {
            row = span_get_subspan(line, sv_trim(line.text, CHAR_DELIMITER));
        }

        /* Among rows such as "#..#", a full-width line of spaces is a row. */
        const BlankLines blanks = reader->blanks;
        const bool has_dots =
            reader->profile.has_ascii_cell['.'] || has_symbol_id(&context->symbols, '.');
        if (has_dots && blanks.width == context->maze->column_count &&
            !maze_builder_add_space_rows(builder, blanks.spaces_count, blanks.width, blanks.line)) {
            return;
        }
        if (!maze_split_characters_to_symbol_ids(&context->splitter, &row) ||
            !maze_builder_add_row(builder, row) ||
            !maze_builder_pack_two_symbol_input_rows(builder, reader->input, line.text.length,
                                                     '\0')) {
            return;
        }
    }
}

/* ---- Labels ---- */

typedef enum {
    HEADER_NONE,
    HEADER_AMBIGUOUS,  /* 0,1,2 */
    HEADER_PLAIN,      /* a,b,c or 0,1,2,3,4 */
    HEADER_WITH_CORNER /* ,a,b,c or id,0,1,2 */
} HeaderKind;

typedef enum {
    INDEX_NONE,
    INDEX_NUMBERS,
    INDEX_NAMES
} IndexKind;

typedef struct {
    bool has_header;
    IndexKind index;
    long last_index; /* of the rows read so far */
} TableLabels;

/* Tests whether every name is one character or has a digit, as V1 and b do. */
static bool has_only_default_column_names(StringView row)
{
    StringView name;
    while (sv_try_consume_field(&row, &name)) {
        if (name.length > 1 && !sv_contains_class(name, CHAR_DIGIT)) {
            return false;
        }
    }
    return true;
}

/* Matches "wall,floor". Only the second field is tested, because the first may be a label. */
static bool is_row_of_words(StringView row)
{
    sv_consume_field(&row);
    const StringView word = sv_consume_field(&row);
    return word.length > 2 && sv_is_all_class(word, CHAR_LETTER);
}

/* `width` is the field count of a complete row. */
static HeaderKind classify_header(const SymbolConfig *config, StringView first_row,
                                  StringView second_row, size_t width)
{
    StringView after_corner = first_row;
    const StringView corner = sv_consume_field(&after_corner);
    const bool has_named_corner =
        maze_is_textual_table_label(corner) && is_symbol_not_in_defaults_or_options(config, corner);
    const long last_index =
        maze_parse_last_consecutive_index(has_named_corner ? after_corner : first_row);
    const size_t field_count = maze_count_table_fields(first_row);

    /* Names are labels only if the cells below them look different. */
    const bool has_names =
        maze_is_row_of_column_names(config, first_row) &&
        (maze_is_numeric_row(second_row) ||
         (has_only_default_column_names(first_row) && is_row_of_words(second_row)));

    const bool has_empty_corner = field_count + 1 == width;
    if (has_empty_corner) {
        return last_index >= 0 || has_names ? HEADER_WITH_CORNER : HEADER_NONE;
    }
    if (has_named_corner && last_index >= 0) {
        return HEADER_WITH_CORNER;
    }
    if (field_count != width) {
        return HEADER_NONE;
    }
    if (has_names || last_index >= MIN_CERTAIN_INDEX ||
        (last_index > 0 && is_row_of_words(second_row))) {
        return HEADER_PLAIN;
    }
    return last_index >= MIN_AMBIGUOUS_INDEX ? HEADER_AMBIGUOUS : HEADER_NONE;
}

/* Returns the last number if the first column of the sample, from `first_row` on, is an index
 * sequence, and otherwise NO_INDEX. */
static long parse_last_index_of_first_column(const SampleRows *sample, size_t first_row,
                                             size_t width)
{
    long last_index = NO_INDEX;
    for (size_t i = first_row; width > 1 && i < sample->count; i++) {
        StringView row = sample->items[i].text;
        /* Such as the endpoint "0 1" below a wider grid. */
        const bool is_metadata =
            maze_count_table_fields(row) != width && maze_parse_number_line(row).count > 0;
        if (!is_metadata &&
            !maze_parse_next_consecutive_index(&last_index, sv_consume_field(&row))) {
            return NO_INDEX;
        }
    }
    return last_index;
}

/* Tests whether the sample has a number other than 0 and 1, from `first_row` on. */
static bool has_tile_numbers(const SampleRows *sample, size_t first_row, bool has_index)
{
    for (size_t i = first_row; i < sample->count; i++) {
        StringView row = sample->items[i].text;
        if (has_index) {
            sv_consume_field(&row);
        }
        StringView field;
        while (sv_try_consume_field(&row, &field)) {
            long number = 0;
            if (maze_parse_integer(field, &number) && number != 0 && number != 1) {
                return true;
            }
        }
    }
    return false;
}

/* Tests whether an option lists one of the numbers from 2 to `last_index`. */
static bool is_any_label_index_a_cell_symbol(const SymbolConfig *config, long last_index)
{
    for (long index = MIN_AMBIGUOUS_INDEX; index <= last_index; index++) {
        char digits[CELL_VALUE_SIZE];
        const StringView name = {digits,
                                 (size_t)(format_decimal(digits, (uint64_t)index) - digits)};
        if (!is_symbol_not_in_defaults_or_options(config, name)) {
            return true;
        }
    }
    return false;
}

/* Fails if the first row or column, a sequence up to `last_index`, may be either labels or cells.
 */
static bool check_labels_distinct_from_cell_values(const RowReader *reader,
                                                   const char *row_or_column, size_t line,
                                                   long last_index, bool has_tiles)
{
    const SymbolConfig *config = reader->profile.config;
    if (last_index < MIN_AMBIGUOUS_INDEX) {
        return true;
    }
    /* With --start 2, a short sequence is cells. */
    const unsigned role_of_two = maze_get_symbol_role(config, sv_from_cstr("2"));
    const bool is_short = last_index < MIN_CERTAIN_INDEX;
    if (is_short && role_of_two == ROLE_START) {
        return maze_set_input_error(
            reader->context->error, AT_LINE(line),
            FORMAT("the first %s may be labels, or cells with 2 as the start", row_or_column),
            "remove the labels or, if they are cells, try --start 2");
    }
    if (config->mode != SYMBOLS_OPEN_LIST || (is_short && (role_of_two & ROLE_EXPLICIT))) {
        return true;
    }
    if (is_short || (has_tiles && last_index < MIN_CERTAIN_TILE_INDEX) ||
        is_any_label_index_a_cell_symbol(config, last_index)) {
        return maze_set_input_error(
            reader->context->error, AT_LINE(line),
            FORMAT("the first %s counts up to %ld, so it may be labels or tile numbers",
                   row_or_column, last_index),
            "remove the labels or, if they are cells, write the rows as a list: [[1,2,3], ...]");
    }
    return true;
}

/* Fails if the first row or column may be either labels or cells. */
static bool detect_labels(const RowReader *reader, SourceSpan first_row, TableLabels *labels)
{
    const SymbolConfig *config = reader->profile.config;
    const SampleRows *sample = reader->sample;
    const size_t line = first_row.location.line;
    *labels = (TableLabels){.has_header = false, .index = INDEX_NONE, .last_index = NO_INDEX};
    size_t second = 0;
    while (second < sample->count && sample->items[second].location.line <= line) {
        second++;
    }
    if (second == sample->count) {
        return true;
    }
    const StringView second_row = sample->items[second].text;
    const size_t width = maze_count_table_fields(first_row.text) == reader->profile.width
                             ? reader->profile.width
                             : maze_count_table_fields(second_row);
    const HeaderKind header = classify_header(config, first_row.text, second_row, width);

    /* Below a corner, names or a sequence of any length are an index. */
    if (header == HEADER_WITH_CORNER) {
        if (parse_last_index_of_first_column(sample, second, width) >= 0) {
            labels->index = INDEX_NUMBERS;
        } else if (sv_starts_with_class(sv_trim_start(second_row, CHAR_DELIMITER), CHAR_LETTER)) {
            labels->index = INDEX_NAMES;
        }
        labels->has_header = labels->index != INDEX_NONE;
        return true;
    }

    labels->has_header = header == HEADER_PLAIN;
    const bool includes_first_row = !labels->has_header && second > 0;
    const long last_index =
        parse_last_index_of_first_column(sample, includes_first_row ? second - 1 : second, width);
    if (last_index >= MIN_CERTAIN_INDEX) {
        labels->index = INDEX_NUMBERS;
    }

    /* Above words, numbers are always labels. */
    const bool is_numeric_header =
        header != HEADER_NONE && !(labels->has_header && is_row_of_words(second_row));
    const long last_column_index =
        is_numeric_header ? maze_parse_last_consecutive_index(first_row.text) : NO_INDEX;
    const bool has_tiles = last_column_index >= MIN_CERTAIN_INDEX &&
                           has_tile_numbers(sample, second, labels->index != INDEX_NONE);
    return check_labels_distinct_from_cell_values(reader, "row", line, last_column_index,
                                                  has_tiles) &&
           check_labels_distinct_from_cell_values(reader, "column", line, last_index, false);
}

/* Removes the label from *row. Fails if a numeric label is out of sequence. */
static bool strip_row_label(TableLabels *labels, SourceSpan *row, MazeError *error)
{
    StringView rest = maze_unquote_row(row->text);
    const StringView label = consume_table_field(&rest);
    const long expected = labels->last_index + 1;
    if (labels->index == INDEX_NUMBERS &&
        !maze_parse_next_consecutive_index(&labels->last_index, label)) {
        return maze_set_input_error(
            error, AT_LINE(row->location.line),
            FORMAT("the rows are numbered, but this one has %s, expected %ld",
                   maze_quote_and_escape_text_prefix(label).text, expected),
            "check whether rows are missing");
    }
    const StringView whitespace =
        sv_consume_bytes(&rest, sv_count_leading_in_class(rest, CHAR_BLANK));
    if (!sv_consume_one_of(&rest, ",;") && maze_sv_count_char(whitespace, '\t') > 1) {
        return maze_set_input_error(error, maze_span_locate_byte(*row, rest.bytes),
                                    EMPTY_FIELD_MESSAGE, EMPTY_FIELD_HINT);
    }
    *row = span_get_subspan(*row, rest);
    return true;
}

/* ---- Delimited rows ---- */

static size_t count_leading_tabs(StringView row)
{
    return maze_sv_count_char(sv_get_prefix_in_class(row, CHAR_BLANK), '\t');
}

/* In a tab-separated table, leading tabs are indentation only if every row has equally many. */
static bool check_leading_tabs(SourceSpan row, size_t expected, MazeError *error)
{
    const size_t actual = count_leading_tabs(row.text);
    return actual == expected ||
           maze_set_input_error(error, AT_LINE(row.location.line),
                                FORMAT("row begins with %zu tab%s, but the first row with %zu, so "
                                       "one has an empty field",
                                       actual, get_plural_suffix(actual), expected),
                                EMPTY_FIELD_HINT);
}

void maze_read_table(RowReader *reader)
{
    LoadContext *context = reader->context;
    SourceSpan row;
    TableLabels labels;
    if (!maze_read_next_row(reader, &row) || !detect_labels(reader, row, &labels) ||
        (labels.has_header && !maze_read_next_row(reader, &row))) {
        return;
    }
    const size_t indent = reader->profile.is_tab_separated ? count_leading_tabs(row.text) : 0;
    do {
        if (reader->profile.is_tab_separated && !check_leading_tabs(row, indent, context->error)) {
            return;
        }
        if (labels.index != INDEX_NONE && !strip_row_label(&labels, &row, context->error)) {
            return;
        }
        const size_t line_length = row.text.length;
        const char separator = sv_get_char(row.text, 1);
        if (!maze_split_fields_to_symbol_ids(&context->splitter, &row) ||
            !maze_builder_add_row(&context->builder, row)) {
            return;
        }

        /* After a row such as 1,0,1, the builder can pack similar rows directly. */
        const bool is_plain =
            labels.index == INDEX_NONE &&
            (line_length == 1 || char_has_class(separator, CHAR_BLANK | CHAR_SEPARATOR));
        if (is_plain && !maze_builder_pack_two_symbol_input_rows(&context->builder, reader->input,
                                                                 line_length, separator)) {
            return;
        }
    } while (maze_read_next_row(reader, &row));
}
