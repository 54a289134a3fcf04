/* Decodes a PNG file (ISO/IEC 15948) one scanline at a time: chunks, filters and Adam7 interlacing.
 */
#include "png.h"

#include <stdlib.h>

#include "checksum.h"
#include "inflate.h"
#include "util/array.h"

#define SIGNATURE "\x89PNG\r\n\x1a\n"

enum {
    SIGNATURE_BYTES = 8,
    CHUNK_HEADER_BYTES = 8,
    CRC_BYTES = 4,
    IHDR_BYTES = 13,
    MAX_PIECE_BYTES = 256 * 1024, /* a longer chunk is read in pieces */
    VECTOR_BYTES = 16             /* at least the size of a pixel */
};

typedef enum {
    COLOR_GRAY = 0,
    COLOR_RGB = 2,
    COLOR_PALETTE = 3,
    COLOR_GRAY_ALPHA = 4,
    COLOR_RGB_ALPHA = 6
} ColorType;

typedef enum {
    FILTER_NONE,
    FILTER_SUB,
    FILTER_UP,
    FILTER_AVERAGE,
    FILTER_PAETH
} FilterType;

typedef struct {
    uint8_t first_row, first_column, row_step, column_step;
} InterlacePass;

typedef struct {
    char type[5];
    size_t length, unread_length;
    uint32_t crc;
    bool is_complete; /* all data is consumed, and the CRC is verified */
} Chunk;

typedef struct {
    Input *input;
    Raster *raster;
    MazeError *error;
    Chunk chunk;

    ColorType color_type;
    PixelFormat format;
    uint8_t palette_rgb[3 * MAX_PALETTE_SIZE];

    const InterlacePass *pass, *passes_end; /* equal after the last scanline */
    ScanlineExtent extent;
    /* Each of the three has VECTOR_BYTES of padding on both sides, which is zero on the left. */
    uint8_t *filtered; /* the filter type byte, and then the scanline */
    uint8_t *current, *previous;
    size_t received_length; /* of `filtered` */
} PngDecoder;

#define REPORT_ERROR(decoder, ...)                                                                 \
    maze_set_input_error((decoder)->error, NO_LOCATION, FORMAT(__VA_ARGS__), NO_HINT)

bool maze_has_png_signature(StringView prefix)
{
    return sv_starts_with(prefix, "\x89PNG");
}

/* ---- Chunks ---- */

static uint32_t load_big_endian(const uint8_t *bytes, size_t byte_count)
{
    uint32_t value = 0;
    for (size_t i = 0; i < byte_count; i++) {
        value = value << 8 | bytes[i];
    }
    return value;
}

/* Consumes `count` bytes. Returns NULL if the file ends first. */
static const uint8_t *read_bytes(PngDecoder *decoder, size_t count, const char *description)
{
    const StringView buffered = input_peek_bytes(decoder->input, count);
    if (buffered.length < count) {
        REPORT_ERROR(decoder, "PNG file is truncated in %s: got %zu bytes, expected %zu",
                     description, buffered.length, count);
        return NULL;
    }
    input_skip_bytes(decoder->input, count);
    return (const uint8_t *)buffered.bytes;
}

static bool read_chunk_header(PngDecoder *decoder)
{
    const uint8_t *bytes = read_bytes(decoder, CHUNK_HEADER_BYTES, "a chunk header");
    if (bytes == NULL) {
        return false;
    }
    const uint8_t *type = bytes + 4;
    for (size_t i = 0; i < 4; i++) {
        if (!char_is_lowercase((char)(type[i] | 0x20))) {
            return REPORT_ERROR(decoder, "PNG chunk type is 0x%08lx, expected four letters",
                                (unsigned long)load_big_endian(type, 4));
        }
    }
    const size_t length = load_big_endian(bytes, 4);
    decoder->chunk = (Chunk){.length = length,
                             .unread_length = length,
                             .crc = maze_crc32_update(CRC32_INITIAL, type, 4)};
    memcpy(decoder->chunk.type, type, 4);
    return true;
}

static bool is_chunk_type(const PngDecoder *decoder, const char *type)
{
    return memcmp(decoder->chunk.type, type, 4) == 0;
}

/* Consumes up to MAX_PIECE_BYTES of the chunk's data. The CRC is verified before the last piece is
 * returned, so that damage is reported as such. Returns NULL on failure. */
static const uint8_t *read_chunk_data_part_and_check_crc(PngDecoder *decoder, size_t *length)
{
    Chunk *chunk = &decoder->chunk;
    *length = min_size(chunk->unread_length, MAX_PIECE_BYTES);
    chunk->unread_length -= *length;
    chunk->is_complete = chunk->unread_length == 0;
    const uint8_t *bytes =
        read_bytes(decoder, *length + (chunk->is_complete ? CRC_BYTES : 0), chunk->type);
    if (bytes == NULL) {
        return NULL;
    }
    chunk->crc = maze_crc32_update(chunk->crc, bytes, *length);
    if (chunk->is_complete && load_big_endian(bytes + *length, CRC_BYTES) != chunk->crc) {
        REPORT_ERROR(decoder, "PNG %s chunk is corrupt: CRC checksum is 0x%08lx, expected 0x%08lx",
                     chunk->type, (unsigned long)load_big_endian(bytes + *length, CRC_BYTES),
                     (unsigned long)chunk->crc);
        return NULL;
    }
    return bytes;
}

static bool skip_chunk_data(PngDecoder *decoder)
{
    size_t length = 0;
    while (!decoder->chunk.is_complete) {
        if (read_chunk_data_part_and_check_crc(decoder, &length) == NULL) {
            return false;
        }
    }
    return true;
}

/* Skips a chunk that does not affect the pixels. Its type must begin with a lowercase letter. */
static bool skip_ancillary_chunk(PngDecoder *decoder)
{
    return skip_chunk_data(decoder) &&
           (char_is_lowercase(decoder->chunk.type[0]) ||
            REPORT_ERROR(decoder, "PNG has an unexpected critical chunk %s", decoder->chunk.type));
}

/* Returns the data of a short chunk, or NULL on failure. */
static const uint8_t *read_chunk_data(PngDecoder *decoder, size_t min_length, size_t max_length)
{
    size_t length = decoder->chunk.length;
    if (length < min_length || length > max_length) {
        REPORT_ERROR(decoder, "PNG %s chunk has %zu bytes, expected at %s %zu", decoder->chunk.type,
                     length, length < min_length ? "least" : "most",
                     length < min_length ? min_length : max_length);
        return NULL;
    }
    return read_chunk_data_part_and_check_crc(decoder, &length);
}

/* ---- IHDR, PLTE and tRNS ---- */

static bool set_pixel_format(PngDecoder *decoder, unsigned color_type, unsigned bit_depth)
{
    static const struct {
        uint8_t channel_count, min_bit_depth, max_bit_depth;
    } layouts[] = {[COLOR_GRAY] = {1, 1, 16},
                   [COLOR_RGB] = {3, 8, 16},
                   [COLOR_PALETTE] = {1, 1, 8},
                   [COLOR_GRAY_ALPHA] = {2, 8, 16},
                   [COLOR_RGB_ALPHA] = {4, 8, 16}};
    if (color_type >= COUNT_OF(layouts) || layouts[color_type].channel_count == 0) {
        return REPORT_ERROR(decoder, "PNG color type is %u, expected 0, 2, 3, 4 or 6", color_type);
    }
    const unsigned min_bit_depth = layouts[color_type].min_bit_depth;
    const unsigned max_bit_depth = layouts[color_type].max_bit_depth;
    if (bit_depth < min_bit_depth || bit_depth > max_bit_depth || popcount32(bit_depth) != 1) {
        return REPORT_ERROR(
            decoder, "PNG bit depth is %u, expected a power of 2 from %u to %u for color type %u",
            bit_depth, min_bit_depth, max_bit_depth, color_type);
    }
    PixelFormat *format = &decoder->format;
    decoder->color_type = (ColorType)color_type;
    format->channel_count = layouts[color_type].channel_count;
    format->bit_depth = bit_depth;
    format->max_sample = (1U << bit_depth) - 1;
    if (color_type == COLOR_GRAY && bit_depth < 8) {
        format->palette_size = format->max_sample + 1;
        for (unsigned level = 0; level <= format->max_sample; level++) {
            format->palette[level].luma = (uint8_t)(level * LUMA_WHITE / format->max_sample);
        }
    }
    return true;
}

static bool read_signature(PngDecoder *decoder)
{
    const uint8_t *signature = read_bytes(decoder, SIGNATURE_BYTES, "the signature");
    return signature != NULL &&
           (memcmp(signature, SIGNATURE, SIGNATURE_BYTES) == 0 ||
            maze_set_input_error(decoder->error, NO_LOCATION, "PNG signature is corrupt",
                                 "transfer the file in binary mode"));
}

static bool read_ihdr_and_allocate_raster(PngDecoder *decoder)
{
    static const InterlacePass single_pass[] = {{0, 0, 1, 1}};
    static const InterlacePass adam7_passes[] = {{0, 0, 8, 8}, {0, 4, 8, 8}, {4, 0, 8, 4},
                                                 {0, 2, 4, 4}, {2, 0, 4, 2}, {0, 1, 2, 2},
                                                 {1, 0, 2, 1}};
    if (!is_chunk_type(decoder, "IHDR")) {
        return REPORT_ERROR(decoder, "PNG begins with chunk %s, expected IHDR",
                            decoder->chunk.type);
    }
    const uint8_t *bytes = read_chunk_data(decoder, IHDR_BYTES, IHDR_BYTES);
    if (bytes == NULL || !set_pixel_format(decoder, bytes[9], bytes[8])) {
        return false;
    }
    const size_t width = load_big_endian(bytes, 4);
    const size_t height = load_big_endian(bytes + 4, 4);
    const uint8_t compression_method = bytes[10];
    const uint8_t filter_method = bytes[11];
    const uint8_t interlace_method = bytes[12];
    if (width == 0 || height == 0) {
        return REPORT_ERROR(decoder, "PNG size is %zu x %zu, expected at least 1 x 1", width,
                            height);
    }
    if (compression_method != 0) {
        return REPORT_ERROR(decoder, "PNG compression method is %d, expected 0",
                            compression_method);
    }
    if (filter_method != 0) {
        return REPORT_ERROR(decoder, "PNG filter method is %d, expected 0", filter_method);
    }
    if (interlace_method > 1) {
        return REPORT_ERROR(decoder, "PNG interlace method is %d, expected 0 or 1",
                            interlace_method);
    }
    decoder->pass = interlace_method == 1 ? adam7_passes : single_pass;
    decoder->passes_end = decoder->pass + (interlace_method == 1 ? COUNT_OF(adam7_passes) : 1);
    return (decoder->format.bit_depth == 1 ||
            maze_check_gray_or_color_image_size(height, width, decoder->error)) &&
           maze_raster_allocate(decoder->raster, height, width);
}

static void set_palette_alpha(PngDecoder *decoder, size_t index, unsigned alpha)
{
    const uint8_t *rgb = decoder->palette_rgb + 3 * index;
    decoder->format.palette[index] =
        maze_convert_rgba_to_luma_and_color_code(rgb[0], rgb[1], rgb[2], alpha);
}

static bool read_palette(PngDecoder *decoder)
{
    const size_t length = decoder->chunk.length;
    if (decoder->color_type != COLOR_PALETTE) {
        return skip_chunk_data(decoder); /* only a suggestion for quantization */
    }
    if (decoder->format.palette_size > 0) {
        return REPORT_ERROR(decoder, "PNG has a second PLTE chunk");
    }
    const uint8_t *bytes = read_chunk_data(decoder, 3, sizeof decoder->palette_rgb);
    if (bytes == NULL) {
        return false;
    }
    if (length % 3 != 0) {
        return REPORT_ERROR(decoder, "PNG PLTE chunk has %zu bytes, expected a multiple of 3",
                            length);
    }
    memcpy(decoder->palette_rgb, bytes, length);
    decoder->format.palette_size = length / 3;
    for (size_t i = 0; i < length / 3; i++) {
        set_palette_alpha(decoder, i, UINT8_MAX);
    }
    return true;
}

static bool read_transparency(PngDecoder *decoder)
{
    PixelFormat *format = &decoder->format;
    if (decoder->color_type == COLOR_PALETTE) {
        const uint8_t *alphas = read_chunk_data(decoder, 0, format->palette_size);
        for (size_t i = 0; alphas != NULL && i < decoder->chunk.length; i++) {
            set_palette_alpha(decoder, i, alphas[i]);
        }
        return alphas != NULL;
    }
    if (decoder->color_type != COLOR_GRAY && decoder->color_type != COLOR_RGB) {
        return skip_chunk_data(decoder); /* the alpha channel takes precedence */
    }
    const uint8_t *bytes =
        read_chunk_data(decoder, 2 * format->channel_count, 2 * format->channel_count);
    if (bytes == NULL) {
        return false;
    }
    format->has_transparent_color = true;
    for (size_t i = 0; i < format->channel_count; i++) {
        format->transparent_color[i] = load_big_endian(bytes + 2 * i, 2) & format->max_sample;
    }
    if (format->palette_size > 0) {
        format->palette[format->transparent_color[0]].luma = LUMA_WHITE;
    }
    return true;
}

/* Reads up to and including the header of the first IDAT chunk. */
static bool read_signature_and_chunks_before_idat(PngDecoder *decoder)
{
    bool ok = read_signature(decoder) && read_chunk_header(decoder) &&
              read_ihdr_and_allocate_raster(decoder) && read_chunk_header(decoder);
    while (ok && !is_chunk_type(decoder, "IDAT")) {
        if (is_chunk_type(decoder, "PLTE")) {
            ok = read_palette(decoder);
        } else if (is_chunk_type(decoder, "tRNS")) {
            ok = read_transparency(decoder);
        } else if (is_chunk_type(decoder, "IEND")) {
            ok = REPORT_ERROR(decoder, "PNG has no IDAT chunk");
        } else {
            ok = skip_ancillary_chunk(decoder);
        }
        ok = ok && read_chunk_header(decoder);
    }
    if (ok && decoder->color_type == COLOR_PALETTE && decoder->format.palette_size == 0) {
        return REPORT_ERROR(decoder, "PNG has color type 3, but no PLTE chunk before IDAT");
    }
    return ok;
}

/* ---- Filters ---- */

static inline uint8_t get_absolute_difference(uint8_t a, uint8_t b)
{
    return (uint8_t)((a > b ? a : b) - (a > b ? b : a));
}

/* The Paeth predictor without branches, in 8 bits. `upper_left` can be nearest to the estimate only
 * if it lies between the other two, and its distance is then the difference of theirs. */
static inline uint8_t predict_paeth(uint8_t left, uint8_t above, uint8_t upper_left)
{
    const uint8_t left_distance = get_absolute_difference(above, upper_left);
    const uint8_t above_distance = get_absolute_difference(left, upper_left);
    const uint8_t nearer = above_distance < left_distance ? above : left;
    const uint8_t nearer_distance = above_distance < left_distance ? above_distance : left_distance;
    const uint8_t lower = left < above ? left : above;
    const uint8_t higher = left < above ? above : left;
    const bool is_corner_nearest =
        (lower < upper_left) & (upper_left < higher) &
        (get_absolute_difference(left_distance, above_distance) < nearer_distance);
    const uint8_t corner_mask = (uint8_t)-is_corner_nearest;
    return (uint8_t)((upper_left & corner_mask) | (nearer & ~corner_mask));
}

/* Each pixel depends on the previous one, but its bytes are independent. So every step computes
 * VECTOR_BYTES lanes, which a compiler can vectorize, and the next step overwrites the lanes beyond
 * the pixel. */
static void reverse_paeth_filter(uint8_t *restrict output, const uint8_t *restrict filtered,
                                 const uint8_t *restrict above, size_t length, size_t pixel_size)
{
    uint8_t left[VECTOR_BYTES] = {0};
    uint8_t upper_left[VECTOR_BYTES] = {0};
    for (size_t i = 0; i < length; i += pixel_size) {
        for (size_t lane = 0; lane < VECTOR_BYTES; lane++) {
            left[lane] = (uint8_t)(filtered[i + lane] +
                                   predict_paeth(left[lane], above[i + lane], upper_left[lane]));
            upper_left[lane] = above[i + lane];
            output[i + lane] = left[lane];
        }
    }
}

/* Reconstructs `decoder->current` from `decoder->filtered`. */
static bool unfilter_scanline(PngDecoder *decoder, size_t length)
{
    const size_t pixel_size = get_scanline_size(&decoder->format, 1);
    const uint8_t *filtered = decoder->filtered + 1;
    const uint8_t *above = decoder->previous;
    uint8_t *output = decoder->current;
    const uint8_t *left = output - pixel_size;
    switch (decoder->filtered[0]) {
    case FILTER_NONE:
        memcpy(output, filtered, length);
        return true;
    case FILTER_SUB:
        for (size_t i = 0; i < length; i++) {
            output[i] = (uint8_t)(filtered[i] + left[i]);
        }
        return true;
    case FILTER_UP:
        for (size_t i = 0; i < length; i++) {
            output[i] = (uint8_t)(filtered[i] + above[i]);
        }
        return true;
    case FILTER_AVERAGE:
        for (size_t i = 0; i < length; i++) {
            output[i] = (uint8_t)(filtered[i] + (left[i] + above[i]) / 2);
        }
        return true;
    case FILTER_PAETH:
        reverse_paeth_filter(output, filtered, above, length, pixel_size);
        return true;
    default:
        return REPORT_ERROR(decoder, "PNG filter type in row %zu is %d, expected 0 to 4",
                            decoder->extent.row, decoder->filtered[0]);
    }
}

/* ---- Scanlines ---- */

/* Moves to the first scanline of the first pass, from the current one on, that has pixels. */
static void begin_next_nonempty_interlace_pass(PngDecoder *decoder)
{
    const Maze *maze = decoder->raster->maze;
    for (; decoder->pass < decoder->passes_end; decoder->pass++) {
        const InterlacePass pass = *decoder->pass;
        if (pass.first_row < maze->row_count && pass.first_column < maze->column_count) {
            const size_t pixel_count =
                (maze->column_count - pass.first_column - 1) / pass.column_step + 1;
            decoder->extent =
                (ScanlineExtent){pass.first_row, pass.first_column, pass.column_step, pixel_count};
            memset(decoder->previous, 0, get_scanline_size(&decoder->format, pixel_count));
            return;
        }
    }
}

static void advance_scanline(PngDecoder *decoder)
{
    uint8_t *const completed = decoder->current;
    decoder->current = decoder->previous;
    decoder->previous = completed;
    decoder->received_length = 0;
    decoder->extent.row += decoder->pass->row_step;
    if (decoder->extent.row >= decoder->raster->maze->row_count) {
        decoder->pass++;
        begin_next_nonempty_interlace_pass(decoder);
    }
    input_reset_read_limit_counter(decoder->input);
}

/* The inflater's `write` callback. */
static bool buffer_unfilter_and_store_scanlines(void *context, const uint8_t *bytes, size_t length)
{
    PngDecoder *decoder = context;
    const uint8_t *const end = bytes + length;
    while (bytes < end) {
        if (decoder->pass == decoder->passes_end) {
            return REPORT_ERROR(decoder, "PNG image data continues after the last of %zu rows",
                                decoder->raster->maze->row_count);
        }
        const size_t scanline_size =
            get_scanline_size(&decoder->format, decoder->extent.pixel_count);
        const size_t count =
            min_size(1 + scanline_size - decoder->received_length, (size_t)(end - bytes));
        memcpy(decoder->filtered + decoder->received_length, bytes, count);
        bytes += count;
        decoder->received_length += count;
        if (decoder->received_length > scanline_size) {
            if (!unfilter_scanline(decoder, scanline_size) ||
                !maze_raster_store_scanline(decoder->raster, &decoder->format, decoder->extent,
                                            decoder->current)) {
                return false;
            }
            advance_scanline(decoder);
        }
    }
    return true;
}

/* The inflater's `read` callback. The data ends at the header of the first other chunk. */
static StringView read_idat_piece(void *context)
{
    PngDecoder *decoder = context;
    while (decoder->error->status == MAZE_OK && is_chunk_type(decoder, "IDAT")) {
        if (decoder->chunk.is_complete) {
            read_chunk_header(decoder);
            continue;
        }
        size_t length = 0;
        const uint8_t *bytes = read_chunk_data_part_and_check_crc(decoder, &length);
        if (bytes != NULL && length > 0) {
            return (StringView){(const char *)bytes, length};
        }
    }
    return sv_from_cstr("");
}

static bool read_image_data(PngDecoder *decoder)
{
    const size_t padded_size =
        2 * (size_t)VECTOR_BYTES +
        get_scanline_size(&decoder->format, decoder->raster->maze->column_count);
    uint8_t *buffer = calloc(3, padded_size);
    if (buffer == NULL) {
        return maze_set_memory_error(decoder->error);
    }
    decoder->current = buffer + VECTOR_BYTES;
    decoder->previous = decoder->current + padded_size;
    decoder->filtered = decoder->previous + padded_size;
    begin_next_nonempty_interlace_pass(decoder);
    maze_inflate_zlib_stream(
        (InflateCallbacks){read_idat_piece, buffer_unfilter_and_store_scanlines, decoder},
        decoder->error);
    free(buffer);
    if (decoder->pass != decoder->passes_end) {
        return REPORT_ERROR(decoder, "PNG image data ends in row %zu, expected %zu rows",
                            decoder->extent.row, decoder->raster->maze->row_count);
    }
    return decoder->error->status == MAZE_OK;
}

/* Data after IEND is ignored, as in other decoders, unless it is a second image. */
static bool read_trailing_chunks(PngDecoder *decoder)
{
    bool ok = true;
    while (ok && is_chunk_type(decoder, "IDAT")) {
        ok = skip_chunk_data(decoder) && read_chunk_header(decoder);
    }
    while (ok && !is_chunk_type(decoder, "IEND")) {
        if (is_chunk_type(decoder, "tRNS")) {
            return REPORT_ERROR(decoder, "PNG tRNS chunk follows IDAT, expected it before");
        }
        ok = skip_ancillary_chunk(decoder) && read_chunk_header(decoder);
    }
    if (!ok || !skip_chunk_data(decoder)) {
        return false;
    }
    return !maze_has_png_signature(input_peek_bytes(decoder->input, SIGNATURE_BYTES)) ||
           maze_set_input_error(decoder->error, NO_LOCATION, "a second PNG image follows the first",
                                "give one image per file");
}

bool maze_decode_png(Input *input, Raster *raster)
{
    PngDecoder decoder = {.input = input, .raster = raster, .error = raster->error};
    return read_signature_and_chunks_before_idat(&decoder) && read_image_data(&decoder) &&
           read_trailing_chunks(&decoder);
}
