/* Builds PNG files and zlib streams, valid or not, for the decoder's tests. */
#ifndef TEST_PNG_ENCODER_H
#define TEST_PNG_ENCODER_H

#include "harness.h"

typedef struct {
    uint32_t width, height;
    uint8_t bit_depth, color_type, compression_method, filter_method, interlace_method;
} PngHeader;

void append_byte(String *bytes, unsigned value);
void append_big_endian(String *bytes, uint32_t value);
void append_chunk(String *file, const char *type, const char *data, size_t length);
/* Returns the signature and the IHDR chunk. */
String begin_png(PngHeader header);
/* Appends `scanlines` as stored blocks in IDAT chunks, both of at most `piece_size` bytes. */
void append_image_data(String *file, const char *scanlines, size_t length, size_t piece_size);
/* Appends IEND, runs the command on the file, and frees the file. */
CliResult finish_and_run_png(const char *arguments, String *file);

#endif
