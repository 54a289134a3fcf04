/* The two checksums of a PNG file: CRC-32 for its chunks and Adler-32 for its zlib stream. */
#ifndef MAZE_IMAGE_CHECKSUM_H
#define MAZE_IMAGE_CHECKSUM_H

#include <stddef.h>
#include <stdint.h>

/* The checksums of no bytes. */
enum {
    CRC32_INITIAL = 0,
    ADLER32_INITIAL = 1
};

/* Each takes the checksum of the preceding bytes, and returns it extended by `bytes`. */
uint32_t maze_crc32_update(uint32_t crc, const uint8_t *bytes, size_t length);
uint32_t maze_adler32_update(uint32_t adler, const uint8_t *bytes, size_t length);

#endif
