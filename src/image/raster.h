/* The decoded pixels of an image, in the smallest form that the later stages need. */
#ifndef MAZE_IMAGE_RASTER_H
#define MAZE_IMAGE_RASTER_H

#include "grid.h"

enum {
    LUMA_BLACK = 0,
    LUMA_WHITE = 255,
    LUMA_COUNT = 256,
    MAX_PALETTE_SIZE = 256,
    COLOR_CACHE_BITS = 7
};

/* In the order of precedence for the start. */
typedef enum {
    HUE_GREEN,
    HUE_RED,
    HUE_BLUE,
    HUE_YELLOW,
    HUE_CYAN,
    HUE_MAGENTA,
    HUE_COUNT
} Hue;

/* A color code is a Saturation plus a Hue. Gray has the code 0. */
typedef enum {
    SATURATION_NONE = 0,
    SATURATION_DULL = 8,  /* a color that is blended with gray or black */
    SATURATION_PALE = 16, /* a color that is blended with white */
    SATURATION_FULL = 24
} Saturation;

enum {
    HUE_MASK = 7,
    COLOR_CODE_COUNT = 32
};

static inline uint8_t make_color_code(Saturation saturation, Hue hue)
{
    return (uint8_t)((unsigned)saturation + (unsigned)hue);
}

typedef struct {
    uint8_t luma, color_code;
} Pixel;

typedef struct {
    uint32_t key; /* RGBA, encoded so that an entry of zeros is valid for opaque black */
    Pixel pixel;
} CachedColor;

/* The layout of a scanline. Samples are big-endian, and packed from the high bit down. */
typedef struct {
    size_t channel_count; /* gray or palette index; gray and alpha; RGB; RGB and alpha */
    size_t bit_depth;     /* 1, 2, 4, 8 or 16; below 8 only with a palette */
    unsigned max_sample;
    size_t palette_size; /* 0 if the samples are not palette indices */
    Pixel palette[MAX_PALETTE_SIZE];
    bool has_transparent_color;
    unsigned transparent_color[3];
} PixelFormat;

/* The pixels that one scanline covers. */
typedef struct {
    size_t row, first_column, column_step, pixel_count;
} ScanlineExtent;

/* While every pixel is black or white, the image is bilevel and only `maze->open` is stored, with a
 * set bit for white. The first other pixel converts it to a byte per pixel. */
typedef struct {
    Maze *maze;
    uint8_t *lumas;       /* row-major; NULL if the image is bilevel */
    uint8_t *color_codes; /* row-major; NULL if the image is gray */
    /* Decoding continues without storing, so that a corrupt file with a large declared size is
     * reported as corrupt. */
    bool is_out_of_memory;
    size_t stored_row_count;
    uint8_t *scanline_buffer;
    CachedColor color_cache[1 << COLOR_CACHE_BITS]; /* direct-mapped */
    MazeError *error;
} Raster;

/* Composites an 8-bit color on white, and classifies it. */
Pixel maze_convert_rgba_to_luma_and_color_code(unsigned red, unsigned green, unsigned blue,
                                               unsigned alpha);

/* Fails with MAZE_TOO_LARGE if an image that is not bilevel may not have this size. */
bool maze_check_gray_or_color_image_size(size_t row_count, size_t column_count, MazeError *error);
/* Checks the grid's limits and allocates the bitmap. `raster->maze` must be empty. */
bool maze_raster_allocate(Raster *raster, size_t row_count, size_t column_count);
bool maze_raster_store_scanline(Raster *raster, const PixelFormat *format, ScanlineExtent extent,
                                const uint8_t *bytes);
/* Frees all but the maze. */
void maze_raster_free(Raster *raster);

static inline size_t get_scanline_size(const PixelFormat *format, size_t pixel_count)
{
    return (pixel_count * format->channel_count * format->bit_depth + 7) / 8;
}

/* `bit_depth` is 8 or 16. */
static inline unsigned get_sample(const uint8_t *bytes, size_t index, size_t bit_depth)
{
    return bit_depth == 8 ? bytes[index] : (unsigned)bytes[2 * index] << 8 | bytes[2 * index + 1];
}

#endif
