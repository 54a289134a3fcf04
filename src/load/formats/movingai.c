/* Reads a Moving AI map: packed rows below a header of four lines.
 *
 *   type octile
 *   height 49
 *   width 49
 *   map
 */
#include "movingai.h"

#include "plain_text.h"
#include "util/array.h"

bool maze_probe_movingai(const SymbolConfig *config, StringView line)
{
    (void)config;
    return sv_equals(sv_consume_field(&line), sv_from_cstr("type")) &&
           sv_equals(sv_consume_field(&line), sv_from_cstr("octile"));
}

static bool read_movingai_header(LoadContext *context)
{
    static const struct {
        const char *keyword;
        size_t number_count;
    } header_lines[] = {{"type", 0}, {"height", 1}, {"width", 1}, {"map", 0}};

    for (size_t i = 0; i < COUNT_OF(header_lines); i++) {
        const char *keyword = header_lines[i].keyword;
        SourceSpan line;
        bool has_line = false;
        do {
            has_line = maze_input_consume_line(context->input, &line);
        } while (has_line && sv_is_all_class(line.text, CHAR_BLANK));

        const SourceLocation location = AT_LINE(line.location.line);
        const StringView actual = sv_consume_field(&line.text);
        if (!sv_equals(actual, sv_from_cstr(keyword))) {
            return maze_set_input_error(context->error, location,
                                        FORMAT("a Moving AI map has %s here, expected '%s'",
                                               maze_quote_and_escape_text_prefix(actual).text,
                                               keyword),
                                        NO_HINT);
        }
        if (maze_parse_number_line(line.text).count < header_lines[i].number_count) {
            return maze_set_input_error(
                context->error, location,
                FORMAT("the size after '%s' is %s, expected a number", keyword,
                       maze_quote_and_escape_text_prefix(sv_trim(line.text, CHAR_BLANK)).text),
                NO_HINT);
        }
        /* The numbers are checked like any size above a grid. */
        if (!maze_metadata_parse_text_line(&context->metadata, &context->config, line,
                                           context->error)) {
            return false;
        }
    }
    return true;
}

bool maze_read_movingai(LoadContext *context)
{
    if (!read_movingai_header(context)) {
        return false;
    }
    if (context->config.mode == SYMBOLS_DEFAULT) {
        context->config.wall_symbols = sv_from_cstr("@OTW");
        context->config.open_symbols = sv_from_cstr(".GS");
    }
    context->config.has_default_marks = false;
    context->metadata.is_height_first = true;

    SampleRows sample;
    maze_sample_nonblank_lines_as_rows(context->input, &sample);
    return maze_read_grid_rows(context, context->input, &sample, ROW_SOURCE_LINES);
}
