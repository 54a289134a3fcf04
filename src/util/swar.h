/* SWAR (SIMD within a register): operations on eight bytes that are held in one uint64_t. */
#ifndef MAZE_SWAR_H
#define MAZE_SWAR_H

#include "string_view.h"

/* Multiplying a byte by this broadcasts it to all eight bytes. */
#define SWAR_ONES UINT64_C(0x0101010101010101)

/* Multiplying eight bytes that are 0 or 1 by this gathers them as the bits of the top byte. */
#define SWAR_GATHER_MULTIPLIER UINT64_C(0x0102040810204080)

/* Loads eight bytes in little-endian order, on any host and at any alignment. */
static inline uint64_t swar_load(const char *bytes)
{
    const unsigned char *b = (const unsigned char *)bytes;
    return (uint64_t)b[0] | (uint64_t)b[1] << 8 | (uint64_t)b[2] << 16 | (uint64_t)b[3] << 24 |
           (uint64_t)b[4] << 32 | (uint64_t)b[5] << 40 | (uint64_t)b[6] << 48 |
           (uint64_t)b[7] << 56;
}

/* Maps each nonzero byte to 1. Adding 0x7f to a byte's low seven bits sets its top bit, unless all
 * seven are 0. */
static inline uint64_t swar_map_nonzero_bytes_to_one(uint64_t word)
{
    const uint64_t low_bits = SWAR_ONES * 0x7f;
    const uint64_t top_bits = ((word & low_bits) + low_bits) | word;
    return top_bits >> 7 & SWAR_ONES;
}

/* Expands bit n of `bits` to byte n, as 0 or 1. After the broadcast, byte n keeps only bit n, and
 * adding 0x7f carries that bit to the top. */
static inline uint64_t swar_expand_bits_to_bytes(uint32_t bits)
{
    const uint64_t copies = (bits & 0xff) * SWAR_ONES;
    const uint64_t own_bits = copies & UINT64_C(0x8040201008040201);
    return (own_bits + SWAR_ONES * 0x7f) >> 7 & SWAR_ONES;
}

static inline void swar_store(char *bytes, uint64_t word)
{
    for (size_t i = 0; i < 8; i++) {
        bytes[i] = (char)(word >> 8 * i);
    }
}

/* Packs eight bytes that are 0 or 1 into eight bits. */
static inline uint32_t swar_pack_bytes_to_bits(uint64_t word)
{
    return (uint32_t)(word * SWAR_GATHER_MULTIPLIER >> 56);
}

/* Returns eight bits, of which bit n is set if byte n of `word` is nonzero. */
static inline uint32_t swar_get_nonzero_mask(uint64_t word)
{
    return swar_pack_bytes_to_bits(swar_map_nonzero_bytes_to_one(word));
}

/* Returns a mask of the first `byte_count` bytes of a word: 0xffff for 2. */
static inline uint64_t swar_get_prefix_mask(size_t byte_count)
{
    return byte_count >= 8 ? UINT64_MAX : ((uint64_t)1 << 8 * byte_count) - 1;
}

#endif
