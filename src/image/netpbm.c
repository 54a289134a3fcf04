/* Decodes a Netpbm image: PBM, PGM or PPM, each plain (text) or raw (binary). */
#include "netpbm.h"

#include <assert.h>
#include <stdlib.h>

#include "util/scan.h"

enum {
    MAGIC_NUMBER_BYTES = 2,
    MAX_NUMBER_BYTES = 64
};

typedef struct {
    Input *input;
    Raster *raster;
    bool is_raw;
    PixelFormat format;
    ScanlineExtent extent;
} NetpbmDecoder;

static bool is_netpbm_whitespace(char byte)
{
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

/* The magic number must be followed by the width, a comment or a newline. So neither the title
 * "P1 and P2 play here" nor "P12" is an image. */
bool maze_has_netpbm_signature(StringView prefix)
{
    if (sv_get_char(prefix, 0) != 'P' || !char_is_one_of(sv_get_char(prefix, 1), "123456")) {
        return false;
    }
    const char next = sv_get_char(sv_skip_bytes_then_blanks(prefix, MAGIC_NUMBER_BYTES), 0);
    if (char_has_class(next, CHAR_DIGIT)) {
        return is_netpbm_whitespace(sv_get_char(prefix, MAGIC_NUMBER_BYTES));
    }
    return next == '\0' || next == '#' || is_netpbm_whitespace(next);
}

/* ---- Tokens ---- */

static bool report_decode_error(const NetpbmDecoder *decoder, const char *message, const char *hint)
{
    const SourceLocation location = decoder->is_raw ? NO_LOCATION : decoder->input->location;
    return maze_set_input_error(decoder->raster->error, location, message, hint);
}

static bool report_unexpected_byte(const NetpbmDecoder *decoder, const char *expected)
{
    const StringView actual = sv_get_prefix(decoder->input->buffered, 1);
    return report_decode_error(
        decoder,
        actual.length == 0 ? FORMAT("Netpbm image is truncated: expected %s", expected)
                           : FORMAT("Netpbm image has %s, expected %s",
                                    maze_quote_and_escape_text_prefix(actual).text, expected),
        NO_HINT);
}

static bool check_sample_range(const NetpbmDecoder *decoder, size_t sample)
{
    return sample <= decoder->format.max_sample ||
           report_decode_error(decoder,
                               FORMAT("Netpbm sample %s exceeds maxval %u",
                                      maze_format_integer((long)sample).text,
                                      decoder->format.max_sample),
                               NO_HINT);
}

/* Consumes a comment, if one is next, but not its newline. */
static void skip_comment(Input *input)
{
    if (input_peek_char(input) == '#') {
        input_skip_bytes(input, maze_input_peek_until(input, 0, "\r\n").length);
    }
}

/* Returns the byte after the whitespace and comments, or NUL at the end of the input. */
static char skip_whitespace_and_comments(Input *input)
{
    for (;;) {
        const char next = input_peek_char(input);
        if (next == '#') {
            skip_comment(input);
        } else if (next == '\n') {
            input_skip_lines(input, 1, 1);
        } else if (is_netpbm_whitespace(next)) {
            input_skip_bytes(input, 1);
        } else {
            return next;
        }
    }
}

static bool read_number(const NetpbmDecoder *decoder, const char *description, size_t *number)
{
    Input *input = decoder->input;
    if (!char_has_class(skip_whitespace_and_comments(input), CHAR_DIGIT)) {
        return report_unexpected_byte(decoder, description);
    }
    long value = 0;
    StringView rest = input_peek_bytes(input, MAX_NUMBER_BYTES);
    scan_integer(&rest, &value);
    input_skip_bytes(input, input->buffered.length - rest.length);
    *number = (size_t)value;
    return true;
}

/* ---- The header ---- */

static bool read_maxval(NetpbmDecoder *decoder)
{
    size_t maxval = 0;
    if (!read_number(decoder, "the maxval", &maxval)) {
        return false;
    }
    if (maxval == 0 || maxval > UINT16_MAX) {
        return report_decode_error(decoder,
                                   FORMAT("Netpbm maxval is %s, expected 1 to 65535",
                                          maze_format_integer((long)maxval).text),
                                   NO_HINT);
    }
    decoder->format.max_sample = (unsigned)maxval;
    decoder->format.bit_depth = maxval > UINT8_MAX ? 16 : 8;
    return true;
}

/* Leaves the input at the single whitespace byte that precedes the raster. */
static bool read_header_and_allocate_raster(NetpbmDecoder *decoder)
{
    const char variant = decoder->input->buffered.bytes[1];
    input_skip_bytes(decoder->input, MAGIC_NUMBER_BYTES);
    decoder->is_raw = char_is_one_of(variant, "456");
    decoder->format.channel_count = char_is_one_of(variant, "36") ? 3 : 1;
    size_t width = 0;
    size_t height = 0;
    if (!read_number(decoder, "the width", &width) ||
        !read_number(decoder, "the height", &height)) {
        return false;
    }
    if (char_is_one_of(variant, "14")) {
        decoder->format.bit_depth = 1;
        decoder->format.palette_size = 2;
        decoder->format.palette[0].luma = LUMA_WHITE;
    } else if (!read_maxval(decoder)) {
        return false;
    }
    if (width == 0 || height == 0) {
        return report_decode_error(
            decoder, FORMAT("Netpbm size is %zu x %zu, expected at least 1 x 1", width, height),
            NO_HINT);
    }
    decoder->extent = (ScanlineExtent){.column_step = 1, .pixel_count = width};
    if (!maze_raster_allocate(decoder->raster, height, width)) {
        return false;
    }
    skip_comment(decoder->input);
    return is_netpbm_whitespace(input_peek_char(decoder->input)) ||
           report_unexpected_byte(decoder, "whitespace after the header");
}

/* ---- Rows ---- */

/* Packs groups of eight digits, written as "01100101" or as " 0 1 1 0 0 1 0 1", into at most
 * `max_count` bytes. Returns the number of bytes. SWAR: the padding after the buffered input stops
 * both loops, and each multiplication gathers the digits' low bits, first digit highest. */
static size_t consume_ascii_bits_into_packed_bytes(Input *input, uint8_t *bytes, size_t max_count)
{
    const uint64_t spaced_bits = UINT64_C(0x0100010001000100);
    const uint64_t spaced_ones = UINT64_C(0x3120312031203120);
    const char *text = input->buffered.bytes;
    size_t count = 0;
    for (; count < max_count && (swar_load(text) | SWAR_ONES) == SWAR_ONES * '1'; text += 8) {
        bytes[count++] =
            (uint8_t)((swar_load(text) & SWAR_ONES) * UINT64_C(0x8040201008040201) >> 56);
    }
    for (; count < max_count && (swar_load(text) | spaced_bits) == spaced_ones &&
           (swar_load(text + 8) | spaced_bits) == spaced_ones;
         text += 16) {
        const uint64_t bits =
            (swar_load(text) & spaced_bits) >> 4 | (swar_load(text + 8) & spaced_bits) >> 8;
        bytes[count++] = (uint8_t)(bits * UINT64_C(0x0800040002000100) >> 56);
    }
    input_skip_bytes(input, (size_t)(text - input->buffered.bytes));
    return count;
}

/* Converts a row of P1 to the layout of P4. */
static bool parse_ascii_pbm_row(const NetpbmDecoder *decoder, uint8_t *bytes)
{
    Input *input = decoder->input;
    const size_t width = decoder->extent.pixel_count;
    size_t column = 0;
    while (column < width) {
        if (input_peek_char(input) == '\n') {
            input_skip_lines(input, 1, 1);
        }
        column += 8 * consume_ascii_bits_into_packed_bytes(input, bytes + column / 8,
                                                           (width - column) / 8);
        /* The group that ends the row, or that a newline or a comment interrupts. */
        const size_t group_end = min_size(column + 8, width);
        unsigned group = 0;
        for (size_t bit = 7; column < group_end; column++, bit--) {
            char digit = sv_get_char(input->buffered, 0);
            if (digit != '0' && digit != '1') {
                digit = skip_whitespace_and_comments(input);
            }
            if (digit != '0' && digit != '1') {
                return report_unexpected_byte(decoder, "the pixel 0 or 1");
            }
            input_skip_bytes(input, 1);
            group |= (unsigned)(digit - '0') << bit;
            bytes[column / 8] = (uint8_t)group;
        }
    }
    return true;
}

/* Converts a row of P2 or P3 to the layout of P5 or P6. */
static bool parse_ascii_pgm_or_ppm_row(const NetpbmDecoder *decoder, uint8_t *bytes)
{
    const size_t sample_count = decoder->extent.pixel_count * decoder->format.channel_count;
    for (size_t i = 0; i < sample_count; i++) {
        size_t sample = 0;
        if (!read_number(decoder, "a sample", &sample) || !check_sample_range(decoder, sample)) {
            return false;
        }
        if (decoder->format.bit_depth == 16) {
            *bytes++ = (uint8_t)(sample >> 8);
        }
        *bytes++ = (uint8_t)sample;
    }
    return true;
}

static unsigned find_max_sample(const uint8_t *bytes, size_t size, size_t bit_depth)
{
    uint16_t maximum = 0;
    for (size_t i = 0; i < size * 8 / bit_depth; i++) {
        const uint16_t sample = (uint16_t)get_sample(bytes, i, bit_depth);
        maximum = sample > maximum ? sample : maximum;
    }
    return maximum;
}

/* Returns a row of P4, P5 or P6, or NULL on failure. */
static const uint8_t *read_raw_row(const NetpbmDecoder *decoder, size_t size)
{
    const PixelFormat *format = &decoder->format;
    const StringView buffered = input_peek_bytes(decoder->input, size);
    if (buffered.length < size) {
        report_decode_error(
            decoder,
            FORMAT("Netpbm image is truncated in row %zu: got %zu bytes, expected %zu",
                   decoder->extent.row, buffered.length, size),
            NO_HINT);
        return NULL;
    }
    input_skip_bytes(decoder->input, size);
    const uint8_t *bytes = (const uint8_t *)buffered.bytes;
    const bool can_exceed_maxval =
        format->bit_depth > 1 && format->max_sample < (1U << format->bit_depth) - 1;
    return !can_exceed_maxval ||
                   check_sample_range(decoder, find_max_sample(bytes, size, format->bit_depth))
               ? bytes
               : NULL;
}

static bool read_rows(NetpbmDecoder *decoder)
{
    const size_t size = get_scanline_size(&decoder->format, decoder->extent.pixel_count);
    assert(size > 0);
    uint8_t *parsed = malloc(size);
    bool ok = parsed != NULL || maze_set_memory_error(decoder->raster->error);
    for (; ok && decoder->extent.row < decoder->raster->maze->row_count; decoder->extent.row++) {
        input_reset_read_limit_counter(decoder->input);
        const uint8_t *bytes = parsed;
        if (decoder->is_raw) {
            bytes = read_raw_row(decoder, size);
            ok = bytes != NULL;
        } else if (decoder->format.bit_depth == 1) {
            ok = parse_ascii_pbm_row(decoder, parsed);
        } else {
            ok = parse_ascii_pgm_or_ppm_row(decoder, parsed);
        }
        ok = ok &&
             maze_raster_store_scanline(decoder->raster, &decoder->format, decoder->extent, bytes);
    }
    free(parsed);
    return ok;
}

/* Any text may follow a plain image, except more samples or a second image. Only whitespace and
 * comments may follow a raw one. If its header ends in CR LF, the LF was read as a sample and the
 * last real sample, which may look like whitespace, is left over. So then nothing may follow. */
static bool skip_whitespace_and_detect_trailing_data(const NetpbmDecoder *decoder,
                                                     char header_terminator)
{
    if (!decoder->is_raw) {
        const char next = skip_whitespace_and_comments(decoder->input);
        return char_has_class(next, CHAR_DIGIT) || next == 'P';
    }
    if (header_terminator != '\r') {
        skip_whitespace_and_comments(decoder->input);
    }
    return input_peek_bytes(decoder->input, 1).length > 0;
}

bool maze_decode_netpbm(Input *input, Raster *raster)
{
    NetpbmDecoder decoder = {.input = input, .raster = raster};
    if (!read_header_and_allocate_raster(&decoder)) {
        return false;
    }
    const char header_terminator = maze_input_consume_bytes(input, 1).text.bytes[0];
    if (!read_rows(&decoder)) {
        return false;
    }
    return !skip_whitespace_and_detect_trailing_data(&decoder, header_terminator) ||
           report_decode_error(&decoder,
                               FORMAT("Netpbm data continues after the last of %zu x %zu pixels",
                                      raster->maze->column_count, raster->maze->row_count),
                               "give one image per file, written in binary mode");
}
