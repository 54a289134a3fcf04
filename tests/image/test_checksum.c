/* CRC-32 and Adler-32 against their published check values and their definitions. */
#include <string.h>

#include "harness.h"
#include "image/checksum.h"

static uint8_t bytes[300000];

static uint32_t compute_reference_crc32(size_t length)
{
    uint32_t remainder = UINT32_MAX;
    for (size_t i = 0; i < length; i++) {
        remainder ^= bytes[i];
        for (int bit = 0; bit < 8; bit++) {
            remainder = remainder >> 1 ^ (remainder & 1 ? 0xedb88320 : 0);
        }
    }
    return ~remainder;
}

static uint32_t compute_reference_adler32(size_t length)
{
    uint32_t sum = 1;
    uint32_t weighted_sum = 0;
    for (size_t i = 0; i < length; i++) {
        sum = (sum + bytes[i]) % 65521;
        weighted_sum = (weighted_sum + sum) % 65521;
    }
    return weighted_sum << 16 | sum;
}

TEST(checksums_match_check_values)
{
    const uint8_t digits[] = "123456789";
    assert_int_equal(maze_crc32_update(CRC32_INITIAL, digits, 9), 0xcbf43926);
    assert_int_equal(maze_adler32_update(ADLER32_INITIAL, digits, 9), 0x091e01de);
}

TEST(checksums_match_definitions_at_any_split)
{
    Random random = {1};
    for (size_t i = 0; i < sizeof bytes; i++) {
        bytes[i] = (uint8_t)get_random_below(&random, 256);
    }
    for (size_t length = 0; length < sizeof bytes; length += 1 + length / 4) {
        const size_t split = (size_t)get_random_below(&random, (int)length + 1);
        const uint32_t crc = maze_crc32_update(CRC32_INITIAL, bytes, split);
        const uint32_t adler = maze_adler32_update(ADLER32_INITIAL, bytes, split);
        assert_int_equal(maze_crc32_update(crc, bytes + split, length - split),
                         compute_reference_crc32(length));
        assert_int_equal(maze_adler32_update(adler, bytes + split, length - split),
                         compute_reference_adler32(length));
    }
}

TEST(adler32_does_not_overflow_on_maximum_bytes)
{
    memset(bytes, 0xff, sizeof bytes);
    assert_int_equal(maze_adler32_update(ADLER32_INITIAL, bytes, sizeof bytes),
                     compute_reference_adler32(sizeof bytes));
}
