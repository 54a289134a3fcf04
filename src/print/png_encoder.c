/* A streaming PNG encoder. Pixels have 4 bits, and every row has the Up filter. The zlib stream
 * (RFC 1950) is one DEFLATE block (RFC 1951) with the fixed Huffman codes, whose only matches are
 * runs of one byte. */
#include "png_encoder.h"

#include <stdlib.h>

#include "image/checksum.h"

enum {
    BIT_DEPTH = 4,
    COLOR_TYPE_PALETTE = 3,
    FILTER_UP = 2,

    ZLIB_HEADER = 0x0178,  /* DEFLATE with a 32 KiB window, low byte first */
    FINAL_FIXED_BLOCK = 3, /* BFINAL = 1 and BTYPE = 1, in three bits */
    END_OF_BLOCK = 256,
    FIRST_LENGTH_SYMBOL = 257,
    MIN_MATCH = 3,
    MAX_MATCH = 257, /* 258 would need a symbol of its own */
    DISTANCE_CODE_BITS = 5
};

/* ---- Chunks ---- */

static void store_big_endian32(uint8_t *bytes, uint32_t value)
{
    for (size_t i = 0; i < 4; i++) {
        bytes[i] = (uint8_t)(value >> (24 - 8 * i));
    }
}

static void write_chunk(Writer *writer, const char *type, const uint8_t *data, size_t length)
{
    uint8_t header[8];
    uint8_t crc[4];
    store_big_endian32(header, (uint32_t)length);
    memcpy(header + 4, type, 4);
    store_big_endian32(
        crc, maze_crc32_update(maze_crc32_update(CRC32_INITIAL, header + 4, 4), data, length));
    write_bytes(writer, header, sizeof header);
    write_bytes(writer, data, length);
    write_bytes(writer, crc, sizeof crc);
}

static void write_header_chunks(Writer *writer, size_t width, size_t height,
                                const unsigned long palette[PNG_MAX_COLORS])
{
    uint8_t header[13] = {[8] = BIT_DEPTH, [9] = COLOR_TYPE_PALETTE};
    store_big_endian32(header, (uint32_t)width);
    store_big_endian32(header + 4, (uint32_t)height);
    uint8_t colors[3 * PNG_MAX_COLORS];
    for (size_t i = 0; i < sizeof colors; i++) {
        colors[i] = (uint8_t)(palette[i / 3] >> (16 - 8 * (i % 3)));
    }
    write_string(writer, "\x89PNG\r\n\x1a\n");
    write_chunk(writer, "IHDR", header, sizeof header);
    write_chunk(writer, "PLTE", colors, sizeof colors);
}

/* ---- DEFLATE ---- */

/* Appends the low `count` bits of `bits`, at most 24, to the IDAT data. */
static inline void append_bits(PngEncoder *encoder, uint32_t bits, unsigned count)
{
    bits = encoder->pending_bits | bits << encoder->pending_bit_count;
    for (count += encoder->pending_bit_count; count >= 8; count -= 8, bits >>= 8) {
        if (encoder->idat_length == PNG_IDAT_CAPACITY) {
            write_chunk(encoder->writer, "IDAT", encoder->idat, encoder->idat_length);
            encoder->idat_length = 0;
        }
        encoder->idat[encoder->idat_length++] = (uint8_t)bits;
    }
    encoder->pending_bits = bits;
    encoder->pending_bit_count = count;
}

static inline void append_huffman_coded_symbol(PngEncoder *encoder, size_t symbol)
{
    append_bits(encoder, encoder->codes[symbol].bits, encoder->codes[symbol].length);
}

/* Builds the table of RFC 1951, section 3.2.6. */
static void init_fixed_codes(HuffmanCode codes[DEFLATE_SYMBOL_COUNT])
{
    static const struct {
        unsigned end_symbol, first_code, length;
    } ranges[] = {{144, 0x30, 8}, {256, 0x190, 9}, {280, 0, 7}, {DEFLATE_SYMBOL_COUNT, 0xc0, 8}};
    unsigned symbol = 0;
    for (size_t i = 0; symbol < DEFLATE_SYMBOL_COUNT; i++) {
        for (unsigned code = ranges[i].first_code; symbol < ranges[i].end_symbol; code++) {
            unsigned reversed = 0;
            for (unsigned bit = 0; bit < ranges[i].length; bit++) {
                reversed = reversed << 1 | (code >> bit & 1);
            }
            codes[symbol++] = (HuffmanCode){(uint16_t)reversed, (uint16_t)ranges[i].length};
        }
    }
}

/* Appends a match at distance 1, whose code is all zeros. A length symbol holds the three highest
 * bits of length - MIN_MATCH, and the rest are extra bits. */
static void append_deflate_run_length_match(PngEncoder *encoder, size_t length)
{
    const uint32_t offset = (uint32_t)(length - MIN_MATCH);
    unsigned extra_bit_count = 0;
    while (offset >> extra_bit_count >= 8) {
        extra_bit_count++;
    }
    append_huffman_coded_symbol(encoder, FIRST_LENGTH_SYMBOL + 4 * extra_bit_count +
                                             (offset >> extra_bit_count));
    append_bits(encoder, offset & ((1U << extra_bit_count) - 1),
                extra_bit_count + DISTANCE_CODE_BITS);
}

static void compress_bytes(PngEncoder *encoder, const uint8_t *bytes, size_t length)
{
    encoder->adler = maze_adler32_update(encoder->adler, bytes, length);
    for (size_t i = 0; i < length;) {
        const uint8_t byte = bytes[i++];
        append_huffman_coded_symbol(encoder, byte);
        const size_t max_run = min_size(length - i, MAX_MATCH);
        size_t run = 0;
        while (run < max_run && bytes[i + run] == byte) {
            run++;
        }
        if (run >= MIN_MATCH) {
            append_deflate_run_length_match(encoder, run);
            i += run;
        }
    }
}

/* ---- Rows ---- */

bool maze_png_encoder_start(PngEncoder *encoder, Writer *writer, size_t width, size_t height,
                            const unsigned long palette[PNG_MAX_COLORS])
{
    *encoder =
        (PngEncoder){.writer = writer, .row_size = (width + 1) / 2, .adler = ADLER32_INITIAL};
    encoder->previous_row = calloc(2 * encoder->row_size + 1, 1);
    if (encoder->previous_row == NULL) {
        return false;
    }
    encoder->filtered_row = encoder->previous_row + encoder->row_size;
    encoder->filtered_row[0] = FILTER_UP;
    init_fixed_codes(encoder->codes);
    write_header_chunks(writer, width, height, palette);
    append_bits(encoder, ZLIB_HEADER, 16);
    append_bits(encoder, FINAL_FIXED_BLOCK, 3);
    return true;
}

void maze_png_encoder_add_row(PngEncoder *encoder, const uint8_t *pixels)
{
    const size_t row_size = encoder->row_size;
    uint8_t *previous = encoder->previous_row;
    uint8_t *filtered = encoder->filtered_row + 1;
    for (size_t i = 0; i < row_size; i++) {
        const uint8_t packed = (uint8_t)(pixels[2 * i] << BIT_DEPTH | pixels[2 * i + 1]);
        filtered[i] = (uint8_t)(packed - previous[i]);
        previous[i] = packed;
    }
    compress_bytes(encoder, encoder->filtered_row, row_size + 1);
}

void maze_png_encoder_finish(PngEncoder *encoder)
{
    append_huffman_coded_symbol(encoder, END_OF_BLOCK);
    append_bits(encoder, 0, (8 - encoder->pending_bit_count) % 8);
    uint8_t adler[4];
    store_big_endian32(adler, encoder->adler);
    for (size_t i = 0; i < sizeof adler; i++) {
        append_bits(encoder, adler[i], 8);
    }
    write_chunk(encoder->writer, "IDAT", encoder->idat, encoder->idat_length);
    write_chunk(encoder->writer, "IEND", encoder->idat, 0);
    free(encoder->previous_row);
}
