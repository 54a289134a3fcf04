/* A streaming PNG encoder for images with a palette of at most 16 colours. */
#ifndef MAZE_PNG_ENCODER_H
#define MAZE_PNG_ENCODER_H

#include "writer.h"

enum {
    PNG_MAX_COLORS = 16,
    PNG_IDAT_CAPACITY = 16384, /* bytes */
    DEFLATE_SYMBOL_COUNT = 286 /* literals, the end of a block, and match lengths */
};

/* A Huffman code, with its first bit lowest. */
typedef struct {
    uint16_t bits, length;
} HuffmanCode;

typedef struct {
    Writer *writer;
    size_t row_size; /* bytes of a packed row */
    uint8_t *previous_row;
    uint8_t *filtered_row; /* the filter type, and then row_size bytes */
    uint32_t adler;
    HuffmanCode codes[DEFLATE_SYMBOL_COUNT];
    uint32_t pending_bits;
    unsigned pending_bit_count;
    size_t idat_length;
    uint8_t idat[PNG_IDAT_CAPACITY];
} PngEncoder;

/* Writes the chunks before the pixels. Each colour of `palette` is 0xRRGGBB. Returns false, having
 * written nothing, if an allocation fails. */
bool maze_png_encoder_start(PngEncoder *encoder, Writer *writer, size_t width, size_t height,
                            const unsigned long palette[PNG_MAX_COLORS]);
/* Encodes the next row. `pixels` has one palette index for each pixel, and one more if the width is
 * odd. */
void maze_png_encoder_add_row(PngEncoder *encoder, const uint8_t *pixels);
/* Writes the end of the file, and frees the encoder's rows. */
void maze_png_encoder_finish(PngEncoder *encoder);

#endif
