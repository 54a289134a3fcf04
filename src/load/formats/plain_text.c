/* Dispatches a plain-text grid to the reader of its row format, and passes the lines around a
 * self-identifying format to the metadata. */
#include "plain_text.h"

#include "drawing.h"
#include "load/literal_lexer.h"
#include "load/symbol_resolver.h"
#include "load/transform.h"
#include "table.h"
#include "thin_wall.h"

/* Each reports failure through the context's error. */
static void (*const row_format_readers[])(RowReader *reader) = {
    [ROW_FORMAT_PACKED] = maze_read_packed_rows,
    [ROW_FORMAT_TABLE] = maze_read_table,
    [ROW_FORMAT_DRAWING] = maze_read_drawing,
    [ROW_FORMAT_THIN_WALL] = maze_read_thin_wall_drawing,
};

bool maze_read_grid_rows(LoadContext *context, Input *input, const SampleRows *sample,
                         RowSource source)
{
    RowReader reader = {.context = context,
                        .input = input,
                        .sample = sample,
                        .source = source,
                        .profile = maze_build_format_profile(sample, &context->config, source)};
    row_format_readers[reader.profile.format](&reader);
    if (context->error->status != MAZE_BAD_INPUT) {
        return context->error->status == MAZE_OK;
    }
    const bool may_be_in_second_maze = reader.has_large_group && reader.group_line > 0;
    if (may_be_in_second_maze) {
        return maze_set_error_hint(context->error, "fix it or, " BATCH_HINT);
    }
    maze_override_error_if_symbol_unknown(&context->symbols, context->error);
    return false;
}

/* Tests whether `line` is text without a word, followed by a comment: "0 1 0  # top row". */
static bool is_row_with_trailing_comment(const SymbolConfig *config, StringView line)
{
    line = sv_get_prefix(sv_trim_start(line, CHAR_BLANK), LINE_PREFIX_BYTES);
    for (size_t i = 0; i < line.length; i++) {
        if (maze_get_comment_length(config, sv_remove_prefix(line, i), COMMENT_AFTER_CELL) > 0) {
            return i > 0 && !maze_contains_non_cell_word(config, sv_get_prefix(line, i));
        }
    }
    return false;
}

bool maze_read_plain_text(LoadContext *context, const InputSample *sample)
{
    context->has_only_text = sample->rows.count == 0;

    /* The row reader reports too many titles. */
    if (!context->has_only_text || sample->title_count == 0 ||
        sample->title_count > MAX_TEXT_LINES) {
        return maze_read_grid_rows(context, context->input, &sample->rows, ROW_SOURCE_LINES);
    }
    const SourceSpan title = sample->last_title;
    if (maze_get_comment_length(&context->config, sv_trim_start(title.text, CHAR_BLANK),
                                COMMENT_OUTSIDE_CELLS) == 0 &&
        !maze_check_no_matrix_transform(title, context->error)) {
        context->has_only_text = false; /* in a batch, this is a bad maze and not a title */
        return false;
    }
    if (maze_parse_number_line(title.text).count > 0) {
        return maze_set_input_error(context->error, title.location, "found numbers but no maze",
                                    NO_HINT);
    }
    if (is_row_with_trailing_comment(&context->config, title.text)) {
        return maze_set_input_error(
            context->error, title.location,
            FORMAT("found no maze: %s has a trailing comment, so it is read as text",
                   maze_quote_and_escape_text_prefix(title.text).text),
            "put the comments above the grid, or write the rows as a list in brackets");
    }
    const char *hint = maze_get_unicode_lookalike_hint(title.text);
    return maze_set_input_error(
        context->error, title.location,
        FORMAT("found text but no maze: %s is not a row",
               maze_quote_and_escape_text_prefix(title.text).text),
        hint != NULL
            ? hint
            : "if its letters are cells, name the walls with --wall; if its words are, use --open");
}

bool maze_parse_metadata_line_outside_maze(LoadContext *context, SourceSpan line,
                                           SourceSpan *unexpected)
{
    const SymbolConfig *config = &context->config;
    const StringView content = sv_trim_start(line.text, CHAR_DELIMITER | CHAR_CLOSE_BRACKET);
    unexpected->text = sv_from_cstr("");
    if (content.length == 0) {
        return true;
    }
    if (maze_sv_contains_only(content, "#* ") ||
        (config->mode != SYMBOLS_DEFAULT && !sv_contains_char(content, ' '))) {
        context->unquoted_row_line = line.location.line;
        context->unquoted_row_width = maze_utf8_count_visible_chars(content);
    }
    const LineClass line_class =
        maze_classify_line_outside_maze(config, content, line.location.column != 1);
    if (line_class == LINE_ROW) {
        *unexpected = span_get_subspan(line, content);
    }
    return line_class != LINE_TEXT ||
           maze_metadata_parse_text_line(&context->metadata, config, line, context->error);
}

bool maze_read_metadata_lines_above_maze(LoadContext *context, const InputSample *sample)
{
    Input *input = context->input;
    context->metadata.grid_line = sample->format_line;
    SourceSpan line;
    SourceSpan unexpected;
    while (input->location.line < sample->format_line && maze_input_consume_line(input, &line)) {
        if (!maze_parse_metadata_line_outside_maze(context, line, &unexpected)) {
            return false;
        }
        if (unexpected.text.length > 0) {
            return maze_set_input_error(
                context->error, unexpected.location,
                FORMAT("%s may be a row, but the %s begins below it",
                       maze_quote_and_escape_text_prefix(unexpected.text).text,
                       sample->format->name),
                "remove it or, if it is a title, begin it with //");
        }
    }
    return true;
}
