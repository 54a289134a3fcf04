/* The two checksums of a PNG file: CRC-32 for its chunks and Adler-32 for its zlib stream. */
#include "checksum.h"

/* A CRC is linear over GF(2), so the entry of a byte is the XOR of the entries of its set bits.
 * These macros expand the entries of the bits 0 to 7 into all 256. */
#define CRC_2(base, b0) (base), (base) ^ (b0)
#define CRC_4(base, b0, b1) CRC_2(base, b0), CRC_2((base) ^ (b1), b0)
#define CRC_8(base, b0, b1, b2) CRC_4(base, b0, b1), CRC_4((base) ^ (b2), b0, b1)
#define CRC_16(base, b0, b1, b2, b3) CRC_8(base, b0, b1, b2), CRC_8((base) ^ (b3), b0, b1, b2)
#define CRC_32(base, b0, b1, b2, b3, b4)                                                           \
    CRC_16(base, b0, b1, b2, b3), CRC_16((base) ^ (b4), b0, b1, b2, b3)
#define CRC_64(base, b0, b1, b2, b3, b4, b5)                                                       \
    CRC_32(base, b0, b1, b2, b3, b4), CRC_32((base) ^ (b5), b0, b1, b2, b3, b4)
#define CRC_128(base, b0, b1, b2, b3, b4, b5, b6)                                                  \
    CRC_64(base, b0, b1, b2, b3, b4, b5), CRC_64((base) ^ (b6), b0, b1, b2, b3, b4, b5)
#define CRC_TABLE(b0, b1, b2, b3, b4, b5, b6, b7)                                                  \
    CRC_128(0U, b0, b1, b2, b3, b4, b5, b6), CRC_128(b7, b0, b1, b2, b3, b4, b5, b6)

/* crc_tables[n][byte] is the remainder of `byte` followed by n zero bytes, for the reflected
 * polynomial 0xedb88320. */
static const uint32_t crc_tables[4][256] = {
    {CRC_TABLE(0x77073096, 0xee0e612c, 0x076dc419, 0x0edb8832, 0x1db71064, 0x3b6e20c8, 0x76dc4190,
               0xedb88320)},
    {CRC_TABLE(0x191b3141, 0x32366282, 0x646cc504, 0xc8d98a08, 0x4ac21251, 0x958424a2, 0xf0794f05,
               0x3b83984b)},
    {CRC_TABLE(0x01c26a37, 0x0384d46e, 0x0709a8dc, 0x0e1351b8, 0x1c26a370, 0x384d46e0, 0x709a8dc0,
               0xe1351b80)},
    {CRC_TABLE(0xb8bc6765, 0xaa09c88b, 0x8f629757, 0xc5b428ef, 0x5019579f, 0xa032af3e, 0x9b14583d,
               0xed59b63b)},
};

/* Slicing-by-4: one lookup in each table consumes four bytes. */
uint32_t maze_crc32_update(uint32_t crc, const uint8_t *bytes, size_t length)
{
    uint32_t remainder = ~crc;
    for (; length >= 4; bytes += 4, length -= 4) {
        remainder = crc_tables[3][(remainder ^ bytes[0]) & 0xff] ^
                    crc_tables[2][(remainder >> 8 ^ bytes[1]) & 0xff] ^
                    crc_tables[1][(remainder >> 16 ^ bytes[2]) & 0xff] ^
                    crc_tables[0][remainder >> 24 ^ bytes[3]];
    }
    for (size_t i = 0; i < length; i++) {
        remainder = remainder >> 8 ^ crc_tables[0][(remainder ^ bytes[i]) & 0xff];
    }
    return ~remainder;
}

enum {
    ADLER_MODULUS = 65521,
    ADLER_LANE_COUNT = 32,
    ADLER_MAX_STEPS = 4096 /* 255 * n * (n + 1) / 2 must fit a lane's 32 bits */
};

/* Sums the bytes in independent lanes, which a compiler can vectorize, and then combines the lanes.
 */
uint32_t maze_adler32_update(uint32_t adler, const uint8_t *bytes, size_t length)
{
    uint64_t sum = adler & 0xffff;
    uint64_t weighted_sum = adler >> 16;
    while (length >= ADLER_LANE_COUNT) {
        const size_t available_steps = length / ADLER_LANE_COUNT;
        const size_t step_count =
            available_steps < ADLER_MAX_STEPS ? available_steps : ADLER_MAX_STEPS;
        uint32_t lane_sums[ADLER_LANE_COUNT] = {0};
        uint32_t lane_weighted_sums[ADLER_LANE_COUNT] = {0};
        for (size_t step = 0; step < step_count; step++, bytes += ADLER_LANE_COUNT) {
            for (size_t lane = 0; lane < ADLER_LANE_COUNT; lane++) {
                lane_sums[lane] += bytes[lane];
                lane_weighted_sums[lane] += lane_sums[lane];
            }
        }
        weighted_sum += sum * step_count * ADLER_LANE_COUNT;
        for (size_t lane = 0; lane < ADLER_LANE_COUNT; lane++) {
            sum += lane_sums[lane];
            weighted_sum += (uint64_t)lane_weighted_sums[lane] * ADLER_LANE_COUNT -
                            (uint64_t)lane_sums[lane] * lane;
        }
        sum %= ADLER_MODULUS;
        weighted_sum %= ADLER_MODULUS;
        length -= step_count * ADLER_LANE_COUNT;
    }
    for (size_t i = 0; i < length; i++) {
        sum += bytes[i];
        weighted_sum += sum;
    }
    return (uint32_t)(weighted_sum % ADLER_MODULUS << 16 | sum % ADLER_MODULUS);
}
