/* The luma histogram, and the automatic threshold between walls and open pixels. */
#ifndef MAZE_IMAGE_THRESHOLD_H
#define MAZE_IMAGE_THRESHOLD_H

#include "raster.h"

typedef struct {
    size_t counts[LUMA_COUNT];
} Histogram;

void maze_compute_histogram(Histogram *histogram, const uint8_t *bytes, size_t count);
size_t maze_count_distinct_luma_levels(const Histogram *histogram);
/* Returns the highest luma that is a wall. */
uint8_t maze_choose_threshold(const Histogram *histogram);

#endif
