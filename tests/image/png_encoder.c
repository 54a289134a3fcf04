/* Builds PNG files and zlib streams, valid or not, for the decoder's tests. */
#include "png_encoder.h"

#include "image/checksum.h"

void append_byte(String *bytes, unsigned value)
{
    string_append_bytes(bytes, (const char[]){(char)value}, 1);
}

void append_big_endian(String *bytes, uint32_t value)
{
    for (int shift = 24; shift >= 0; shift -= 8) {
        append_byte(bytes, value >> shift);
    }
}

void append_chunk(String *file, const char *type, const char *data, size_t length)
{
    append_big_endian(file, (uint32_t)length);
    string_append_bytes(file, type, 4);
    string_append_bytes(file, data, length);
    append_big_endian(file,
                      maze_crc32_update(CRC32_INITIAL,
                                        (const uint8_t *)file->text + file->length - length - 4,
                                        length + 4));
}

String begin_png(PngHeader header)
{
    String data = {0};
    append_big_endian(&data, header.width);
    append_big_endian(&data, header.height);
    string_append_bytes(&data,
                        (const char[]){(char)header.bit_depth, (char)header.color_type,
                                       (char)header.compression_method, (char)header.filter_method,
                                       (char)header.interlace_method},
                        5);
    String file = {0};
    string_append(&file, "\x89PNG\r\n\x1a\n");
    append_chunk(&file, "IHDR", data.text, data.length);
    string_free(&data);
    return file;
}

static size_t get_smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

void append_image_data(String *file, const char *scanlines, size_t length, size_t piece_size)
{
    String stream = {0};
    string_append(&stream, "\x78\x01");
    size_t offset = 0;
    do {
        const unsigned count =
            (unsigned)get_smaller(length - offset, get_smaller(piece_size, UINT16_MAX));
        append_byte(&stream, offset + count == length);
        string_append_bytes(
            &stream,
            (const char[]){(char)count, (char)(count >> 8), (char)~count, (char)(~count >> 8)}, 4);
        string_append_bytes(&stream, scanlines + offset, count);
        offset += count;
    } while (offset < length);
    append_big_endian(&stream,
                      maze_adler32_update(ADLER32_INITIAL, (const uint8_t *)scanlines, length));
    for (offset = 0; offset < stream.length; offset += piece_size) {
        append_chunk(file, "IDAT", stream.text + offset,
                     get_smaller(stream.length - offset, piece_size));
    }
    string_free(&stream);
}

CliResult finish_and_run_png(const char *arguments, String *file)
{
    append_chunk(file, "IEND", "", 0);
    const CliResult result = run_cli_with_bytes(arguments, file->text, file->length);
    string_free(file);
    return result;
}
