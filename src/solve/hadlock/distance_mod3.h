/* Distances from the start, stored modulo 3 in two bits for each cell. */
#ifndef MAZE_DISTANCE_MOD3_H
#define MAZE_DISTANCE_MOD3_H

#include "grid.h"

/* The distances of the 32 cells of one word. The distances of adjacent cells differ by at most 1,
 * so distance % 3 identifies a cell's predecessors.
 *
 * A cell's two bits hold distance % 3 + 1, or 0 if it is unvisited. The value is bit-sliced: the
 * low half has the low bit of each cell, and the high half has the high bit. */
typedef uint64_t DistanceMod3;

/* Returns a mask that selects both bits of each cell in `mask`. */
static inline DistanceMod3 mod3_expand_mask(CellMask mask)
{
    return (DistanceMod3)mask << WORD_BITS | mask;
}

/* Returns a word in which every cell has `distance`. */
static inline DistanceMod3 mod3_broadcast(size_t distance)
{
    static const DistanceMod3 by_remainder[] = {FULL_MASK, (DistanceMod3)FULL_MASK << WORD_BITS,
                                                UINT64_MAX};
    return by_remainder[distance % 3];
}

/* Adds 1 to the distance of every cell: the stored values cycle through 1, 2 and 3. */
static inline DistanceMod3 mod3_increment(DistanceMod3 distances)
{
    const DistanceMod3 high_bits = distances >> WORD_BITS;
    return (distances ^ high_bits) << WORD_BITS | high_bits;
}

/* Returns a word in which `cell_index` has `distance`, and the distance increases by 1 for each
 * column to the right if `rightward`, or else to the left. */
static inline DistanceMod3 mod3_make_consecutive_distances(size_t cell_index, size_t distance,
                                                           bool rightward)
{
    const CellMask every_third_bit = 0x49249249;
    const size_t column = cell_index % WORD_BITS;
    const size_t first_zero_bit = (rightward ? column + 2 * distance : column + distance) % 3;
    const size_t first_one_bit = (first_zero_bit + (rightward ? 1 : 2)) % 3;
    return (DistanceMod3)(CellMask) ~(every_third_bit << first_zero_bit) << WORD_BITS |
           (CellMask) ~(every_third_bit << first_one_bit);
}

#endif
