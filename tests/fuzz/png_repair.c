/* Repairs the checksums of a mutated PNG file, so that the mutations reach the decoder. */
#include "png_repair.h"

#include <string.h>

#include "image/checksum.h"

enum {
    SIGNATURE_BYTES = 8,
    CHUNK_OVERHEAD_BYTES = 12, /* the length, the type and the CRC */
    STORED_HEADER_BYTES = 7,   /* the zlib header, the block header, LEN and NLEN */
    ADLER_BYTES = 4,
    FINAL_STORED_BLOCK = 1
};

static void store_big_endian(uint8_t *bytes, uint32_t value)
{
    for (int i = 0; i < 4; i++) {
        bytes[i] = (uint8_t)(value >> (24 - 8 * i));
    }
}

/* If the stream is one stored block, its scanlines can mutate freely. */
static void repair_stored_stream(uint8_t *stream, size_t size)
{
    if (size < STORED_HEADER_BYTES + ADLER_BYTES || stream[2] != FINAL_STORED_BLOCK) {
        return;
    }
    const size_t length = size - STORED_HEADER_BYTES - ADLER_BYTES;
    const uint8_t lengths[] = {(uint8_t)length, (uint8_t)(length >> 8), (uint8_t)~length,
                               (uint8_t)(~length >> 8)};
    memcpy(stream + 3, lengths, sizeof lengths);
    store_big_endian(stream + size - ADLER_BYTES,
                     maze_adler32_update(ADLER32_INITIAL, stream + STORED_HEADER_BYTES, length));
}

void repair_png_checksums(uint8_t *bytes, size_t size)
{
    if (size < SIGNATURE_BYTES || memcmp(bytes, "\x89PNG", 4) != 0) {
        return;
    }
    for (size_t offset = SIGNATURE_BYTES; size - offset >= CHUNK_OVERHEAD_BYTES;) {
        uint8_t *chunk = bytes + offset;
        const size_t length =
            (size_t)chunk[0] << 24 | (size_t)chunk[1] << 16 | (size_t)chunk[2] << 8 | chunk[3];
        if (length > size - offset - CHUNK_OVERHEAD_BYTES) {
            return;
        }
        if (memcmp(chunk + 4, "IDAT", 4) == 0) {
            repair_stored_stream(chunk + 8, length);
        }
        store_big_endian(chunk + 8 + length,
                         maze_crc32_update(CRC32_INITIAL, chunk + 4, 4 + length));
        offset += CHUNK_OVERHEAD_BYTES + length;
    }
}
