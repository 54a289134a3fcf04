/* The PNG decoder: every pixel format against the same pixels as Netpbm, and every kind of damage.
 */
#include <stdlib.h>
#include <string.h>

#include "drawing.h"
#include "png_encoder.h"

enum {
    GRAY = 0,
    RGB = 2,
    PALETTE = 3,
    GRAY_ALPHA = 4,
    RGB_ALPHA = 6,
    MAX_SIZE = 70,
    LEVEL_COUNT = 5
};

#define SHOW_PIXELS "--pixels -f maze"

static const size_t channel_counts[] = {
    [GRAY] = 1, [RGB] = 3, [PALETTE] = 1, [GRAY_ALPHA] = 2, [RGB_ALPHA] = 4};

typedef struct {
    PngHeader header;
    unsigned samples[MAX_SIZE][MAX_SIZE][4];
    uint8_t palette[256][3], alphas[256];
    bool has_transparency; /* in a gray or RGB image, the color of the first pixel is transparent */
} SourceImage;

static unsigned get_max_sample(const SourceImage *source)
{
    return (1U << source->header.bit_depth) - 1;
}

static int predict_byte(int filter_type, int left, int above, int upper_left)
{
    const int estimate = left + above - upper_left;
    int paeth = abs(estimate - above) < abs(estimate - left) ? above : left;
    paeth = abs(estimate - upper_left) < abs(estimate - paeth) ? upper_left : paeth;
    return (const int[]){0, left, above, (left + above) / 2, paeth}[filter_type];
}

/* Packs every `step`th pixel of a row, from `first` on. Returns the number of bytes. */
static size_t pack_scanline(const SourceImage *source, size_t row, size_t first, size_t step,
                            uint8_t *bytes)
{
    size_t bit_count = 0;
    for (size_t column = first; column < source->header.width; column += step) {
        for (size_t channel = 0; channel < channel_counts[source->header.color_type]; channel++) {
            for (unsigned bit = source->header.bit_depth; bit-- > 0; bit_count++) {
                bytes[bit_count / 8] |= (uint8_t)((source->samples[row][column][channel] >> bit & 1)
                                                  << (7 - bit_count % 8));
            }
        }
    }
    return (bit_count + 7) / 8;
}

static String filter_scanlines(const SourceImage *source, Random *random)
{
    /* The first row and column of each pass, and its two steps. The last entry is not interlaced.
     */
    static const size_t passes[8][4] = {{0, 0, 8, 8}, {0, 4, 8, 8}, {4, 0, 8, 4}, {0, 2, 4, 4},
                                        {2, 0, 4, 2}, {0, 1, 2, 2}, {1, 0, 2, 1}, {0, 0, 1, 1}};
    const size_t pixel_size =
        (channel_counts[source->header.color_type] * source->header.bit_depth + 7) / 8;
    const bool is_interlaced = source->header.interlace_method == 1;
    String scanlines = {0};
    for (size_t pass = is_interlaced ? 0 : 7; pass < (is_interlaced ? 7 : 8); pass++) {
        uint8_t above[8 + 8 * MAX_SIZE] = {0};
        for (size_t row = passes[pass][0];
             row < source->header.height && passes[pass][1] < source->header.width;
             row += passes[pass][2]) {
            uint8_t current[sizeof above] = {0};
            const size_t length =
                pack_scanline(source, row, passes[pass][1], passes[pass][3], current + 8);
            const int filter_type = get_random_below(random, 5);
            append_byte(&scanlines, (unsigned)filter_type);
            for (size_t i = 8; i < 8 + length; i++) {
                append_byte(
                    &scanlines,
                    (unsigned)(current[i] - predict_byte(filter_type, current[i - pixel_size],
                                                         above[i], above[i - pixel_size])));
            }
            memcpy(above, current, sizeof above);
        }
    }
    return scanlines;
}

static String encode_png(const SourceImage *source, Random *random)
{
    String file = begin_png(source->header);
    append_chunk(&file, "tEXt", "Title\0maze", 10);
    if (source->header.color_type == PALETTE) {
        const size_t size = get_max_sample(source) + 1;
        append_chunk(&file, "PLTE", (const char *)source->palette, 3 * size);
        append_chunk(&file, "tRNS", (const char *)source->alphas,
                     source->has_transparency ? size : 0);
    } else if (source->has_transparency) {
        String key = {0};
        for (size_t channel = 0; channel < channel_counts[source->header.color_type]; channel++) {
            append_byte(&key, source->samples[0][0][channel] >> 8);
            append_byte(&key, source->samples[0][0][channel]);
        }
        append_chunk(&file, "PLTE", "abc", 3);
        append_chunk(&file, "tRNS", key.text, key.length);
        string_free(&key);
    }
    String scanlines = filter_scanlines(source, random);
    append_image_data(&file, scanlines.text, scanlines.length,
                      1 + (size_t)get_random_below(random, 300));
    string_free(&scanlines);
    append_chunk(&file, "IDAT", "", 0);
    append_chunk(&file, "tIME", "1234567", 7);
    return file;
}

static Color composite_pixel(const SourceImage *source, const unsigned *samples)
{
    const unsigned type = source->header.color_type;
    const unsigned max_sample = get_max_sample(source);
    unsigned alpha = 255;
    if (type == GRAY_ALPHA || type == RGB_ALPHA) {
        alpha = (samples[channel_counts[type] - 1] * 255 + max_sample / 2) / max_sample;
    } else if (source->has_transparency && type == PALETTE) {
        alpha = source->alphas[samples[0]];
    } else if (source->has_transparency && memcmp(samples, source->samples[0][0],
                                                  channel_counts[type] * sizeof *samples) == 0) {
        alpha = 0;
    }
    Color color = 0;
    for (size_t channel = 0; channel < 3; channel++) {
        const unsigned value =
            type == PALETTE
                ? source->palette[samples[0]][channel]
                : (samples[channel_counts[type] >= 3 ? channel : 0] * 255 + max_sample / 2) /
                      max_sample;
        color = color << 8 | (value * alpha + 255 * (255 - alpha) + 127) / 255;
    }
    return color;
}

/* `level_count` is 2 for a bilevel image. Otherwise the first rows are still black and white. */
static void generate_samples(SourceImage *source, Random *random, int level_count, bool is_gray)
{
    for (size_t row = 0; row < MAX_SIZE; row++) {
        for (size_t column = 0; column < MAX_SIZE; column++) {
            unsigned *samples = source->samples[row][column];
            const int row_level_count = row < 2 ? 2 : level_count;
            for (size_t channel = 0; channel < 4; channel++) {
                const unsigned sample = get_max_sample(source) *
                                        (unsigned)get_random_below(random, row_level_count) /
                                        (unsigned)(row_level_count - 1);
                samples[channel] = (is_gray || row < 2) && channel % 3 != 0 &&
                                           source->header.color_type != GRAY_ALPHA
                                       ? samples[0]
                                       : sample;
            }
        }
    }
    for (size_t i = 0; i < 256; i++) {
        for (size_t channel = 0; channel < 3; channel++) {
            source->palette[i][channel] =
                (uint8_t)(level_count == 2 ? 255 * (i % 2) : (size_t)get_random_below(random, 256));
        }
        source->alphas[i] = (uint8_t)get_random_below(random, 256);
    }
}

static void compare_with_netpbm(const SourceImage *source, Random *random)
{
    TestImage image = create_image((int)source->header.width, (int)source->header.height, WHITE);
    for (int i = 0; i < image.width * image.height; i++) {
        image.pixels[i] =
            composite_pixel(source, source->samples[i / image.width][i % image.width]);
    }
    String file = encode_png(source, random);
    String actual = {0};
    const CliResult result = finish_and_run_png(SHOW_PIXELS, &file);
    assert_int_equal(result.status, 0);
    string_append_bytes(&actual, result.out, result.out_length);
    assert_image_output(SHOW_PIXELS, &image, actual.text);
    string_free(&actual);
    free_image(&image);
}

TEST(png_equals_netpbm_in_every_pixel_format)
{
    static const uint8_t formats[][2] = {
        {GRAY, 1},    {GRAY, 2},       {GRAY, 4},        {GRAY, 8},      {GRAY, 16},
        {RGB, 8},     {RGB, 16},       {PALETTE, 1},     {PALETTE, 2},   {PALETTE, 4},
        {PALETTE, 8}, {GRAY_ALPHA, 8}, {GRAY_ALPHA, 16}, {RGB_ALPHA, 8}, {RGB_ALPHA, 16}};
    static SourceImage source;
    Random random = {1};
    for (size_t i = 0; i < 32 * COUNT_OF(formats); i++) {
        const int max_size = i & 16 ? MAX_SIZE : 9;
        source.header = (PngHeader){.width = 1 + (uint32_t)get_random_below(&random, max_size),
                                    .height = 1 + (uint32_t)get_random_below(&random, max_size),
                                    .color_type = formats[i / 32][0],
                                    .bit_depth = formats[i / 32][1],
                                    .interlace_method = i & 1};
        source.has_transparency = i & 2;
        generate_samples(&source, &random, i & 4 ? 2 : LEVEL_COUNT, i & 8);
        compare_with_netpbm(&source, &random);
    }
}

static const PngHeader small_header = {.width = 2, .height = 2, .bit_depth = 8, .color_type = GRAY};

static void append_small_image_data(String *file)
{
    append_image_data(file, "\0\0\xff\0\xff\0", 6, 100);
}

static void check_png_error(String *file, const char *expected)
{
    assert_contains(get_error_output(finish_and_run_png("", file)), expected);
}

TEST(png_reads_chunk_larger_than_one_piece)
{
    enum {
        SIZE = 700
    };
    char *scanlines = allocate_or_abort(SIZE, SIZE + 1);
    for (size_t row = 0; row < SIZE; row++) {
        scanlines[row * (SIZE + 1) + 2] = (char)0xff;
    }
    String file = begin_png((PngHeader){.width = SIZE, .height = SIZE, .bit_depth = 8});
    append_image_data(&file, scanlines, (size_t)SIZE * (SIZE + 1), 1 << 20);
    assert_string_equal(finish_and_run_png("-f length", &file).out, "699\n");
    file = begin_png((PngHeader){.width = SIZE, .height = 2, .bit_depth = 8});
    append_image_data(&file, scanlines, (size_t)SIZE * (SIZE + 1), 1 << 20);
    check_png_error(&file, "continues after the last of 2 rows");
    free(scanlines);
}

TEST(png_reports_every_truncation_and_bit_flip)
{
    String file = begin_png(small_header);
    append_chunk(&file, "tRNS", "\0\1", 2);
    append_small_image_data(&file);
    append_chunk(&file, "IDAT", "after the zlib stream", 21);
    append_chunk(&file, "tEXt", "a\0b", 3);
    append_chunk(&file, "IEND", "", 0);
    assert_string_equal(run_cli_with_bytes("-f maze", file.text, file.length).out, "1 0\n0 1\n");
    for (size_t i = 4; i < file.length; i++) {
        assert_contains(get_error_output(run_cli_with_bytes("", file.text, i)),
                        "PNG file is truncated");
        file.text[i] ^= 0x40;
        assert_contains(get_error_output(run_cli_with_bytes("", file.text, file.length)), "PNG");
        file.text[i] ^= 0x40;
    }
    file.text[file.length - 1] ^= 1;
    assert_contains(run_cli_with_bytes("", file.text, file.length).err,
                    "IEND chunk is corrupt: CRC checksum is 0xae426083, expected 0xae426082");
    string_free(&file);
}

TEST(png_rejects_invalid_header_fields)
{
    static const struct {
        PngHeader header;
        const char *expected;
    } cases[] = {{{0, 1, 8, GRAY, 0, 0, 0}, "size is 0 x 1"},
                 {{1, 0, 8, GRAY, 0, 0, 0}, "size is 1 x 0"},
                 {{1, 1, 8, 1, 0, 0, 0}, "color type is 1"},
                 {{1, 1, 8, 7, 0, 0, 0}, "color type is 7"},
                 {{1, 1, 3, GRAY, 0, 0, 0}, "bit depth is 3"},
                 {{1, 1, 4, RGB, 0, 0, 0}, "bit depth is 4"},
                 {{1, 1, 16, PALETTE, 0, 0, 0}, "bit depth is 16"},
                 {{1, 1, 8, GRAY, 1, 0, 0}, "compression method is 1"},
                 {{1, 1, 8, GRAY, 0, 1, 0}, "filter method is 1"},
                 {{1, 1, 8, GRAY, 0, 0, 2}, "interlace method is 2"},
                 {{16000, 16000, 8, RGB, 0, 0, 0}, "250,000,000 pixels"},
                 {{40000, 40000, 1, GRAY, 0, 0, 0}, "1,000,000,000 cells"},
                 {{UINT32_MAX, 1, 1, GRAY, 0, 0, 0}, "1,000,000 columns"},
                 {{1, 1, 8, GRAY, 0, 0, 0}, "no IDAT chunk"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        String file = begin_png(cases[i].header);
        check_png_error(&file, cases[i].expected);
    }
}

TEST(png_rejects_invalid_chunks)
{
    static const struct {
        uint8_t color_type;
        const char *types[2];
        size_t length;
        const char *expected;
    } cases[] = {{PALETTE, {"tEXt"}, 1, "no PLTE chunk"},
                 {PALETTE, {"PLTE"}, 4, "expected a multiple of 3"},
                 {PALETTE, {"PLTE"}, 0, "0 bytes, expected at least 3"},
                 {PALETTE, {"PLTE", "PLTE"}, 3, "second PLTE"},
                 {PALETTE, {"PLTE", "tRNS"}, 3, "tRNS chunk has 3 bytes, expected at most 1"},
                 {PALETTE, {"PLTE"}, 6, "palette index is 255, expected at most 1"},
                 {GRAY, {"tRNS"}, 6, "expected at most 2"},
                 {GRAY, {"ABCD"}, 0, "unexpected critical chunk ABCD"},
                 {GRAY, {"a1cd"}, 0, "expected four letters"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        PngHeader header = small_header;
        header.color_type = cases[i].color_type;
        String file = begin_png(header);
        for (size_t j = 0; j < 2 && cases[i].types[j] != NULL; j++) {
            append_chunk(&file, cases[i].types[j], "abcdef", cases[i].length);
        }
        append_small_image_data(&file);
        check_png_error(&file, cases[i].expected);
    }
}

TEST(png_rejects_misplaced_chunks)
{
    String file = {0};
    string_append(&file, "\x89PNG\r\n\x1a\n");
    check_png_error(&file, "begins with chunk IEND, expected IHDR");
    file = begin_png(small_header);
    append_small_image_data(&file);
    append_chunk(&file, "tRNS", "\0\0", 2);
    check_png_error(&file, "tRNS chunk follows IDAT");
}

TEST(png_rejects_invalid_scanlines)
{
    String file = begin_png(small_header);
    append_image_data(&file, "\0\0\0\5\0\0", 6, 100);
    check_png_error(&file, "filter type in row 1 is 5");
    file = begin_png(small_header);
    append_image_data(&file, "\0\0\0\0\0", 5, 100);
    check_png_error(&file, "ends in row 1, expected 2 rows");
}

TEST(png_ignores_trailing_data_except_second_image)
{
    String file = begin_png(small_header);
    append_small_image_data(&file);
    append_chunk(&file, "IEND", "", 0);
    const size_t length = file.length;
    string_append(&file, "trailer");
    assert_string_equal(run_cli_with_bytes("--batch -f maze", file.text, file.length).err, "");
    file.length = length;
    string_append(&file, "\x89PNG\r\n\x1a\n");
    check_png_error(&file, "a second PNG image");
}
