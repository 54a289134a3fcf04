/* Selects the input format, and runs the stages that load one maze:
 *
 *   detect.c           samples the text, and detects the row format
 *   formats/           reads the input as rows of symbol ids
 *   builder.c          packs the rows into the bitmap
 *   symbol_resolver.c  resolves the symbols to walls, marks and deferred errors
 *   metadata.c         applies the size and the endpoints that surround the grid
 *
 * An image is loaded by image/image.c instead of the first four.
 *
 * The format is selected once. If its reader fails, no other format is tried. */
#include "load.h"

#include <stdlib.h>

#include "formats/literal.h"
#include "formats/movingai.h"
#include "formats/plain_text.h"
#include "image/image.h"
#include "symbol_resolver.h"
#include "util/array.h"

/* ---- Images ---- */

/* An image format that is recognized only to name a converter, which must keep transparency. */
typedef struct {
    const char *signature, *name, *converter;
    /* Text may begin with the signature too, so a NUL byte must follow within the header. */
    bool is_signature_text;
} UnsupportedFormat;

#define IMAGEMAGICK "ImageMagick's convert FILE png:-"

static const UnsupportedFormat *find_unsupported_format(StringView prefix)
{
    enum {
        HEADER_BYTES = 10
    };
    static const UnsupportedFormat formats[] = {
        {"\xff\xd8\xff", "JPEG", "jpegtopnm", false},
        {"GIF8", "GIF", IMAGEMAGICK, false},
        {"P7\n", "PAM", "pamtopng", false},
        {"II", "TIFF", IMAGEMAGICK, true},
        {"MM", "TIFF", IMAGEMAGICK, true},
        {"BM", "BMP", "bmptopnm or, if it has transparency, with " IMAGEMAGICK, true},
        {"RIFF", "WebP", IMAGEMAGICK, true},
    };
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (sv_starts_with(prefix, formats[i].signature) &&
            (!formats[i].is_signature_text ||
             sv_contains_char(sv_get_prefix(prefix, HEADER_BYTES), '\0'))) {
            return &formats[i];
        }
    }
    return NULL;
}

static bool probe_unsupported_image(const SymbolConfig *config, StringView prefix)
{
    (void)config;
    return find_unsupported_format(prefix) != NULL;
}

static bool report_unsupported_image(LoadContext *context)
{
    const UnsupportedFormat *format = find_unsupported_format(context->input->buffered);
    return maze_set_input_error(context->error, NO_LOCATION,
                                FORMAT("this is a %s image, expected PNG or Netpbm", format->name),
                                FORMAT("convert it with %s", format->converter));
}

static bool probe_image(const SymbolConfig *config, StringView prefix)
{
    (void)config;
    return maze_has_image_signature(prefix);
}

static bool read_image(LoadContext *context)
{
    const SymbolConfig *config = &context->config;
    const Metadata *metadata = &context->metadata;
    /* A size or an endpoint in the text above a plain Netpbm image refers to its pixels. */
    MazeSyntax syntax = *config->syntax;
    syntax.pixels |= metadata->numbers.count > 0 || metadata->endpoints[ENDPOINT_START].line != 0 ||
                     metadata->endpoints[ENDPOINT_EXIT].line != 0;
    const ImageOptions options = {
        .syntax = &syntax,
        .is_dark_open =
            maze_get_role_ignoring_endpoint_marks(config, sv_from_cstr("1")) & ROLE_OPEN,
        .is_light_open =
            maze_get_role_ignoring_endpoint_marks(config, sv_from_cstr("0")) & ROLE_OPEN};
    return maze_read_image(context->input, &options, context->maze, context->error);
}

/* ---- The formats ---- */

/* Probed at the first byte, before the input is decoded as text. */
static const InputFormat image_formats[] = {
    {"image", probe_unsupported_image, report_unsupported_image},
    {"image", probe_image, read_image},
};

/* Probed at each line above the first rows. A text that has none of them is a plain-text grid. */
static const InputFormat text_formats[] = {
    {"image", probe_image, read_image},
    {"Moving AI map", maze_probe_movingai, maze_read_movingai},
    {"list", maze_line_starts_list_object_or_string, maze_read_literal},
};

static const InputFormat *find_image_format(Input *input)
{
    input_peek_char(input);
    for (size_t i = 0; i < COUNT_OF(image_formats); i++) {
        if (image_formats[i].probe(NULL, input->buffered)) {
            return &image_formats[i];
        }
    }
    return NULL;
}

static const InputFormat *find_text_format(const SymbolConfig *config, StringView line)
{
    for (size_t i = 0; i < COUNT_OF(text_formats); i++) {
        if (text_formats[i].probe(config, line)) {
            return &text_formats[i];
        }
    }
    return NULL;
}

bool maze_input_has_image_signature(Input *input)
{
    return find_image_format(input) != NULL;
}

static bool detect_format_and_read_grid(LoadContext *context)
{
    const InputFormat *image_format = find_image_format(context->input);
    if (image_format != NULL) {
        return image_format->read(context);
    }
    InputSample sample;
    maze_sample_first_rows_and_find_format(context->input, &context->config, find_text_format,
                                           &sample);
    if (context->input->error.status != MAZE_OK) {
        return false;
    }
    if (sample.format == NULL) {
        return maze_read_plain_text(context, &sample);
    }
    return maze_read_metadata_lines_above_maze(context, &sample) && sample.format->read(context);
}

/* ---- Loading ---- */

static bool resolve_symbols_and_apply_metadata(LoadContext *context)
{
    Maze *maze = context->maze;
    if (maze->row_count == 0) {
        context->has_only_text = true;
        return maze_set_input_error(context->error, NO_LOCATION, "found no maze", NO_HINT);
    }
    if (maze->source != MAZE_SOURCE_IMAGE) {
        maze_builder_clear_padding_rows(&context->builder);
        maze->frame = get_grid_rect(maze);
        if (!maze_resolve_symbols(&context->symbols, maze, context->error)) {
            return false;
        }
    }
    return maze_apply_metadata(&context->metadata, &context->config, maze, context->error);
}

LoadResult maze_load_input(Input *input, const SymbolConfig *config, Maze **maze, MazeError *error)
{
    *maze = calloc(1, sizeof **maze);
    Symbol symbols[SYMBOL_ID_COUNT]; /* each is initialized when it is interned */
    LoadContext context = {.input = input,
                           .maze = *maze,
                           .error = error,
                           .config = *config,
                           .symbols = {.config = &context.config, .begin = symbols, .end = symbols},
                           .splitter = {.symbols = &context.symbols, .error = error},
                           .builder = {.maze = *maze, .symbols = &context.symbols, .error = error}};

    if (set_ok_or_out_of_memory_status(*maze != NULL, error) == MAZE_OK) {
        context.maze->coords = config->coords;
        /* A reader sees a read error as the end of input, so its grid may be incomplete. */
        if (detect_format_and_read_grid(&context) && input->error.status == MAZE_OK) {
            resolve_symbols_and_apply_metadata(&context);
        }
    }
    free(context.splitter.ids.items);
    if (maze_input_close_and_propagate_error(input, error)) {
        return LOADED_MAZE;
    }
    maze_free(*maze);
    *maze = NULL;
    return context.has_only_text && error->status == MAZE_BAD_INPUT ? LOADED_ONLY_TEXT
                                                                    : LOADED_FAILURE;
}

static MazeStatus load_stream_or_memory(FILE *stream, StringView memory, const MazeSyntax *syntax,
                                        Maze **maze, MazeError *error)
{
    *maze = NULL;
    if (maze_syntax_check(syntax, error) == MAZE_OK) {
        const SymbolConfig config = maze_make_symbol_config(syntax);
        Input input;
        maze_input_open(&input, stream, memory);
        maze_load_input(&input, &config, maze, error);
    }
    return error->status;
}

MazeStatus maze_load(FILE *stream, const MazeSyntax *syntax, Maze **maze, MazeError *error)
{
    return load_stream_or_memory(stream, sv_from_cstr(""), syntax, maze, error);
}

MazeStatus maze_load_text(const char *text, size_t length, const MazeSyntax *syntax, Maze **maze,
                          MazeError *error)
{
    const StringView memory = length > 0 ? (StringView){text, length} : sv_from_cstr("");
    return load_stream_or_memory(NULL, memory, syntax, maze, error);
}
