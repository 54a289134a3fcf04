/* Seeded random numbers that are the same on every machine. */
#ifndef TEST_RANDOM_H
#define TEST_RANDOM_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t state;
} Random;

/* A linear congruential generator with Knuth's constants, of which only the high bits are used. */
static inline int get_random_below(Random *random, int bound)
{
    random->state = random->state * 6364136223846793005U + 1442695040888963407U;
    return (int)((random->state >> 32) * (uint64_t)bound >> 32);
}

static inline bool is_random_percent(Random *random, int percent)
{
    return get_random_below(random, 100) < percent;
}

#endif
