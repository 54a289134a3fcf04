/* Converts scanlines of any pixel format to luma and color codes, and stores them. */
#include "raster.h"

#include <stdlib.h>

#include "bitmap.h"

enum {
    MAX_MULTILEVEL_PIXELS = 250000000,
    MAX_CHANNEL_COUNT = 4,

    /* Chroma is the largest channel minus the smallest, from 0 to 255. */
    MIN_TINT_CHROMA = 24,
    MIN_FULL_CHROMA = 80,
    /* Blending with white preserves the ratio of 255 minus the smallest channel to the chroma. */
    MAX_PALE_DARKNESS_RATIO = 3
};

#define OPAQUE_BLACK_RGBA UINT32_C(0xff000000)
#define FIBONACCI_HASH_MULTIPLIER UINT32_C(0x9e3779b1)

/* ---- One pixel ---- */

/* Returns the nearest of the six hues. A secondary hue has two high channels. */
static Hue classify_hue(unsigned red, unsigned green, unsigned blue, unsigned doubled_midrange)
{
    static const Hue hues_by_high_channels[8] = {
        [1] = HUE_RED,  [2] = HUE_GREEN,   [3] = HUE_YELLOW,
        [4] = HUE_BLUE, [5] = HUE_MAGENTA, [6] = HUE_CYAN};
    return hues_by_high_channels[(2 * red > doubled_midrange) + 2 * (2 * green > doubled_midrange) +
                                 4 * (2 * blue > doubled_midrange)];
}

static inline Pixel convert_rgb_to_luma_and_color_code(unsigned red, unsigned green, unsigned blue)
{
    /* The weights of ITU-R BT.601, in 16-bit fixed point. */
    const uint8_t luma = (uint8_t)((19595 * red + 38470 * green + 7471 * blue + 32768) >> 16);
    const unsigned largest = (unsigned)max_size(red, max_size(green, blue));
    const unsigned smallest = (unsigned)min_size(red, min_size(green, blue));
    const unsigned chroma = largest - smallest;
    if (chroma < MIN_TINT_CHROMA) {
        return (Pixel){luma, SATURATION_NONE};
    }
    Saturation saturation = SATURATION_FULL;
    if (chroma < MIN_FULL_CHROMA) {
        saturation = UINT8_MAX - smallest <= MAX_PALE_DARKNESS_RATIO * chroma ? SATURATION_PALE
                                                                              : SATURATION_DULL;
    }
    return (Pixel){luma,
                   make_color_code(saturation, classify_hue(red, green, blue, largest + smallest))};
}

static inline uint8_t composite_on_white(unsigned sample, unsigned alpha)
{
    return (uint8_t)(UINT8_MAX - ((UINT8_MAX - sample) * alpha + UINT8_MAX / 2) / UINT8_MAX);
}

Pixel maze_convert_rgba_to_luma_and_color_code(unsigned red, unsigned green, unsigned blue,
                                               unsigned alpha)
{
    return convert_rgb_to_luma_and_color_code(composite_on_white(red, alpha),
                                              composite_on_white(green, alpha),
                                              composite_on_white(blue, alpha));
}

/* Most images have few colors. Looking them up avoids the unpredictable branches of the conversion.
 */
static inline Pixel convert_rgba_to_pixel_with_cache(CachedColor *cache, const uint8_t *rgb,
                                                     unsigned alpha)
{
    const uint32_t rgba =
        rgb[0] | (uint32_t)rgb[1] << 8 | (uint32_t)rgb[2] << 16 | (uint32_t)alpha << 24;
    const uint32_t key = rgba ^ OPAQUE_BLACK_RGBA;
    CachedColor *entry =
        &cache[(uint32_t)(key * FIBONACCI_HASH_MULTIPLIER) >> (32 - COLOR_CACHE_BITS)];
    if (entry->key != key) {
        *entry = (CachedColor){
            key, maze_convert_rgba_to_luma_and_color_code(rgb[0], rgb[1], rgb[2], alpha)};
    }
    return entry->pixel;
}

/* ---- One scanline ---- */

typedef struct {
    size_t pixel_count;
    uint8_t *samples; /* scratch space for 8-bit samples */
    uint8_t *lumas, *color_codes;
    CachedColor *color_cache;
    bool has_color; /* if false, `color_codes` is not valid */
} Scanline;

static void unpack_palette_indices_to_bytes(const Scanline *scanline, const uint8_t *bytes,
                                            size_t bit_depth)
{
    uint8_t *const samples = scanline->samples;
    for (size_t i = 0, count = scanline->pixel_count; i < count; i++) {
        const size_t bit = i * bit_depth;
        samples[i] = (uint8_t)((uint8_t)(bytes[bit / 8] << bit % 8) >> (8 - bit_depth));
    }
}

static bool convert_palette_indices_to_pixels(Scanline *scanline, const PixelFormat *format,
                                              const uint8_t *indices, MazeError *error)
{
    const Scanline target = *scanline;
    uint8_t max_index = 0;
    for (size_t i = 0; i < target.pixel_count; i++) {
        max_index = indices[i] > max_index ? indices[i] : max_index;
    }
    if (max_index >= format->palette_size) {
        return maze_set_input_error(error, NO_LOCATION,
                                    FORMAT("PNG palette index is %d, expected at most %zu",
                                           max_index, format->palette_size - 1),
                                    NO_HINT);
    }
    uint8_t combined_codes = 0;
    for (size_t i = 0; i < target.pixel_count; i++) {
        const Pixel pixel = format->palette[indices[i]];
        target.lumas[i] = pixel.luma;
        target.color_codes[i] = pixel.color_code;
        combined_codes |= pixel.color_code;
    }
    scanline->has_color = combined_codes != 0;
    return true;
}

/* Scales the samples to 8 bits, and replaces the transparent color with white. */
static void scale_to_8_bits_and_whiten_transparent(const Scanline *scanline,
                                                   const PixelFormat *format, const uint8_t *bytes)
{
    enum {
        FRACTION_BITS = 24
    };
    uint8_t *const samples = scanline->samples;
    const size_t bit_depth = format->bit_depth;
    const size_t channel_count = format->channel_count;
    const size_t sample_count = scanline->pixel_count * channel_count;
    const uint32_t scale = ((uint32_t)UINT8_MAX << FRACTION_BITS) / format->max_sample;
    for (size_t i = 0; i < sample_count; i++) {
        samples[i] =
            (uint8_t)((get_sample(bytes, i, bit_depth) * scale + (1U << (FRACTION_BITS - 1))) >>
                      FRACTION_BITS);
    }
    for (size_t i = 0; format->has_transparent_color && i < sample_count; i += channel_count) {
        size_t channel = 0;
        while (channel < channel_count &&
               get_sample(bytes, i + channel, bit_depth) == format->transparent_color[channel]) {
            channel++;
        }
        if (channel == channel_count) {
            memset(samples + i, UINT8_MAX, channel_count);
        }
    }
}

/* Returns true if red, green and blue are equal in every pixel. SWAR, two pixels at a time. */
static inline bool are_pixels_gray(const uint8_t *samples, size_t pixel_count, size_t channel_count)
{
    const size_t sample_count = pixel_count * channel_count;
    uint64_t differences = 0;
    size_t index = 0;
    for (; index + 8 <= sample_count; index += 2 * channel_count) {
        const uint64_t word = swar_load((const char *)samples + index);
        differences |= word ^ word >> 8;
    }
    differences &= 0xffff | UINT64_C(0xffff) << 8 * channel_count;
    for (; index < sample_count; index += channel_count) {
        differences |= (uint64_t)((samples[index] ^ samples[index + 1]) |
                                  (samples[index] ^ samples[index + 2]));
    }
    return differences == 0;
}

/* Converts pixels of 2 to 4 channels. Each caller passes a constant, for a specialized loop. */
static inline void convert_samples_to_lumas_and_color_codes(Scanline *scanline,
                                                            const uint8_t *samples,
                                                            size_t channel_count)
{
    const Scanline target = *scanline;
    const bool has_alpha = channel_count % 2 == 0;
    if (channel_count < 3 || are_pixels_gray(samples, target.pixel_count, channel_count)) {
        for (size_t i = 0; i < target.pixel_count; i++) {
            const uint8_t *source = samples + i * channel_count;
            target.lumas[i] =
                has_alpha ? composite_on_white(source[0], source[channel_count - 1]) : source[0];
        }
        return;
    }
    uint8_t combined_codes = 0;
    for (size_t i = 0; i < target.pixel_count; i++) {
        const uint8_t *source = samples + i * channel_count;
        const Pixel pixel = convert_rgba_to_pixel_with_cache(target.color_cache, source,
                                                             has_alpha ? source[3] : UINT8_MAX);
        target.lumas[i] = pixel.luma;
        target.color_codes[i] = pixel.color_code;
        combined_codes |= pixel.color_code;
    }
    scanline->has_color = combined_codes != 0;
}

static bool convert_scanline_to_lumas_and_color_codes(Scanline *scanline, const PixelFormat *format,
                                                      const uint8_t *bytes, MazeError *error)
{
    if (format->bit_depth < 8) {
        unpack_palette_indices_to_bytes(scanline, bytes, format->bit_depth);
        bytes = scanline->samples;
    }
    if (format->palette_size > 0) {
        return convert_palette_indices_to_pixels(scanline, format, bytes, error);
    }
    if (format->max_sample != UINT8_MAX || format->has_transparent_color) {
        scale_to_8_bits_and_whiten_transparent(scanline, format, bytes);
        bytes = scanline->samples;
    }
    if (format->channel_count == 1) {
        memcpy(scanline->lumas, bytes, scanline->pixel_count);
    } else if (format->channel_count == 2) {
        convert_samples_to_lumas_and_color_codes(scanline, bytes, 2);
    } else if (format->channel_count == 3) {
        convert_samples_to_lumas_and_color_codes(scanline, bytes, 3);
    } else {
        convert_samples_to_lumas_and_color_codes(scanline, bytes, 4);
    }
    return true;
}

/* ---- Bilevel storage ---- */

static bool are_lumas_bilevel(const uint8_t *lumas, size_t count)
{
    uint8_t gray_bits = 0;
    for (size_t i = 0; i < count; i++) {
        gray_bits |= (uint8_t)(lumas[i] + 1) & 0xfe;
    }
    return gray_bits == 0;
}

static bool has_black_and_white_palette(const PixelFormat *format)
{
    const unsigned first = format->palette[0].luma;
    const unsigned second = format->palette[1].luma;
    return format->palette_size == 2 && first * second == 0 && first + second == LUMA_WHITE;
}

static CellMask reverse_bits_in_bytes(CellMask word)
{
    word = (word & 0x0f0f0f0f) << 4 | (word >> 4 & 0x0f0f0f0f);
    word = (word & 0x33333333) << 2 | (word >> 2 & 0x33333333);
    return (word & 0x55555555) << 1 | (word >> 1 & 0x55555555);
}

/* The fast path for a complete row of 1-bit pixels. */
static void store_packed_row(Maze *maze, size_t row, const uint8_t *bytes, bool is_zero_white)
{
    CellMask *words = maze->open + get_row_first_word_index(maze, row);
    const CellMask inversion = is_zero_white ? FULL_MASK : 0;
    const size_t last = maze->stride - 1;
    for (size_t i = 0; i < last; i++, bytes += 4) {
        const CellMask word = bytes[0] | (CellMask)bytes[1] << 8 | (CellMask)bytes[2] << 16 |
                              (CellMask)bytes[3] << 24;
        words[i] = reverse_bits_in_bytes(word) ^ inversion;
    }
    CellMask tail = 0;
    for (size_t bit = 0; bit < maze->column_count % WORD_BITS; bit += 8) {
        tail |= (CellMask)bytes[bit / 8] << bit;
    }
    words[last] =
        (reverse_bits_in_bytes(tail) ^ inversion) & mask_columns_before(maze->column_count, last);
}

static void store_bilevel_lumas(Maze *maze, ScanlineExtent extent, const uint8_t *lumas)
{
    CellMask *words = maze->open + get_row_first_word_index(maze, extent.row);
    if (extent.column_step == 1) {
        maze_set_bits_above_threshold(words, lumas, extent.pixel_count, LUMA_BLACK);
        return;
    }
    for (size_t i = 0; i < extent.pixel_count; i++) {
        const size_t column = extent.first_column + i * extent.column_step;
        words[column / WORD_BITS] |= (CellMask)(lumas[i] & 1) << column % WORD_BITS;
    }
}

/* ---- Multilevel storage ---- */

bool maze_check_gray_or_color_image_size(size_t row_count, size_t column_count, MazeError *error)
{
    return (uint64_t)row_count * column_count <= MAX_MULTILEVEL_PIXELS ||
           maze_set_error(
               error, MAZE_TOO_LARGE, NO_LOCATION,
               FORMAT("image is %zu x %zu pixels, but the limit for gray or color is %s pixels",
                      column_count, row_count,
                      maze_format_with_thousands_separators(MAX_MULTILEVEL_PIXELS).text),
               "scale it down, or save it with 1 bit per pixel");
}

/* Moves the rows that are stored so far from the bitmap to `lumas`, unless allocation fails. */
static void expand_bitmap_to_lumas(Raster *raster)
{
    const Maze *maze = raster->maze;
    raster->lumas = malloc(maze->row_count * maze->column_count);
    raster->is_out_of_memory = raster->lumas == NULL;
    for (size_t row = 0; raster->lumas != NULL && row < raster->stored_row_count; row++) {
        CellMask *words = maze->open + get_row_first_word_index(maze, row);
        uint8_t *lumas = raster->lumas + row * maze->column_count;
        for (size_t column = 0, count = maze->column_count; column < count; column++) {
            lumas[column] = (uint8_t)(bitmap_test(words, column) * LUMA_WHITE);
        }
        memset(words, 0, maze->stride * sizeof *words);
    }
}

static void copy_scanline_bytes_to_image_plane(uint8_t *plane, size_t column_count,
                                               ScanlineExtent extent, const uint8_t *bytes)
{
    uint8_t *target = plane + extent.row * column_count + extent.first_column;
    if (extent.column_step == 1) {
        memcpy(target, bytes, extent.pixel_count);
        return;
    }
    for (size_t i = 0; i < extent.pixel_count; i++) {
        target[i * extent.column_step] = bytes[i];
    }
}

static void store_multilevel_scanline(Raster *raster, ScanlineExtent extent,
                                      const Scanline *scanline)
{
    const Maze *maze = raster->maze;
    if (!raster->is_out_of_memory && raster->lumas == NULL) {
        expand_bitmap_to_lumas(raster);
    }
    if (!raster->is_out_of_memory && scanline->has_color && raster->color_codes == NULL) {
        raster->color_codes = calloc(maze->row_count, maze->column_count);
        raster->is_out_of_memory = raster->color_codes == NULL;
    }
    if (raster->is_out_of_memory) {
        return;
    }
    copy_scanline_bytes_to_image_plane(raster->lumas, maze->column_count, extent, scanline->lumas);
    if (scanline->has_color) {
        copy_scanline_bytes_to_image_plane(raster->color_codes, maze->column_count, extent,
                                           scanline->color_codes);
    }
}

/* ---- The raster ---- */

bool maze_raster_allocate(Raster *raster, size_t row_count, size_t column_count)
{
    if (!maze_check_grid_size(row_count, column_count, NO_LOCATION, raster->error)) {
        return false;
    }
    raster->scanline_buffer = malloc((2 + MAX_CHANNEL_COUNT) * column_count);
    return (raster->scanline_buffer != NULL &&
            maze_init_grid(raster->maze, row_count, column_count)) ||
           maze_set_memory_error(raster->error);
}

bool maze_raster_store_scanline(Raster *raster, const PixelFormat *format, ScanlineExtent extent,
                                const uint8_t *bytes)
{
    raster->stored_row_count = max_size(raster->stored_row_count, extent.row + 1);
    if (format->bit_depth == 1 && extent.column_step == 1 && has_black_and_white_palette(format)) {
        store_packed_row(raster->maze, extent.row, bytes, format->palette[0].luma == LUMA_WHITE);
        return true;
    }
    Scanline scanline = {.pixel_count = extent.pixel_count,
                         .color_cache = raster->color_cache,
                         .lumas = raster->scanline_buffer,
                         .color_codes = raster->scanline_buffer + extent.pixel_count,
                         .samples = raster->scanline_buffer + 2 * extent.pixel_count};
    if (!convert_scanline_to_lumas_and_color_codes(&scanline, format, bytes, raster->error)) {
        return false;
    }
    if (raster->lumas == NULL && are_lumas_bilevel(scanline.lumas, extent.pixel_count)) {
        store_bilevel_lumas(raster->maze, extent, scanline.lumas);
        return true;
    }
    if (!maze_check_gray_or_color_image_size(raster->maze->row_count, raster->maze->column_count,
                                             raster->error)) {
        return false;
    }
    store_multilevel_scanline(raster, extent, &scanline);
    return true;
}

void maze_raster_free(Raster *raster)
{
    free(raster->lumas);
    free(raster->color_codes);
    free(raster->scanline_buffer);
}
