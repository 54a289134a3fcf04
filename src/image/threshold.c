/* The luma histogram, and the automatic threshold between walls and open pixels. */
#include "threshold.h"

enum {
    MAX_FLAT_LEVEL_COUNT = 4,
    MIN_LEVEL_CONTRAST = 32, /* lumas that are closer count as the same level */
    /* Otsu's threshold leaves holes in thin anti-aliased walls, so it is moved by this share of the
     * distance to the mean of the light class. */
    LIGHT_BIAS_PERCENT = 40,
    MAX_GRAY_WALL_LUMA = 192,  /* lighter lines are usually rules or watermarks */
    MIN_GRAY_WALL_PERCENT = 2, /* of all pixels, at a single luma */
    MIN_OPEN_TO_GRAY_WALL_RATIO = 2,
    HISTOGRAM_LANE_COUNT = 4
};

/* Separate lanes avoid a chain of dependent increments in a run of equal bytes. */
void maze_compute_histogram(Histogram *histogram, const uint8_t *bytes, size_t count)
{
    uint32_t lanes[HISTOGRAM_LANE_COUNT][LUMA_COUNT] = {{0}};
    size_t index = 0;
    for (; index + HISTOGRAM_LANE_COUNT <= count; index += HISTOGRAM_LANE_COUNT) {
        for (size_t lane = 0; lane < HISTOGRAM_LANE_COUNT; lane++) {
            lanes[lane][bytes[index + lane]]++;
        }
    }
    for (; index < count; index++) {
        lanes[0][bytes[index]]++;
    }
    for (size_t value = 0; value < LUMA_COUNT; value++) {
        histogram->counts[value] = 0;
        for (size_t lane = 0; lane < HISTOGRAM_LANE_COUNT; lane++) {
            histogram->counts[value] += lanes[lane][value];
        }
    }
}

/* Otsu's method, which maximizes the variance between the two classes, plus the bias. */
static uint8_t compute_biased_otsu_threshold(const Histogram *histogram)
{
    double total_count = 0;
    double total_sum = 0;
    for (int luma = 0; luma < LUMA_COUNT; luma++) {
        total_count += (double)histogram->counts[luma];
        total_sum += (double)histogram->counts[luma] * luma;
    }
    double dark_count = 0;
    double dark_sum = 0;
    double max_variance = 0;
    double best_light_mean = 0;
    int first_best = 0;
    int last_best = 0; /* the variance is constant across lumas that do not occur */
    for (int luma = 0; dark_count + (double)histogram->counts[luma] < total_count; luma++) {
        dark_count += (double)histogram->counts[luma];
        dark_sum += (double)histogram->counts[luma] * luma;
        const double light_mean = (total_sum - dark_sum) / (total_count - dark_count);
        const double contrast = dark_count > 0 ? light_mean - dark_sum / dark_count : 0;
        const double variance = dark_count * (total_count - dark_count) * contrast * contrast;
        if (histogram->counts[luma] > 0 && variance > max_variance) {
            max_variance = variance;
            best_light_mean = light_mean;
            first_best = luma;
            last_best = luma;
        } else if (histogram->counts[luma] == 0 && last_best == luma - 1) {
            last_best = luma;
        }
    }
    const double otsu = (first_best + last_best) / 2.0;
    return (uint8_t)(otsu + (best_light_mean - otsu) * LIGHT_BIAS_PERCENT / 100);
}

/* Beside a black frame or caption, Otsu's method puts gray walls in the light class. They show as a
 * spike in the histogram, well below most light pixels. Returns the threshold that includes them.
 */
static uint8_t raise_threshold_to_include_gray_walls(const Histogram *histogram, uint8_t threshold)
{
    uint64_t total_count = 0;
    for (size_t luma = 0; luma < LUMA_COUNT; luma++) {
        total_count += histogram->counts[luma];
    }
    uint64_t open_count = 0; /* of the lumas that contrast with `luma` */
    for (int luma = LUMA_WHITE - MIN_LEVEL_CONTRAST; luma > threshold; luma--) {
        open_count += histogram->counts[luma + MIN_LEVEL_CONTRAST];
        const uint64_t count = histogram->counts[luma];
        if (luma <= MAX_GRAY_WALL_LUMA && count * 100 >= total_count * MIN_GRAY_WALL_PERCENT &&
            count * MIN_OPEN_TO_GRAY_WALL_RATIO <= open_count) {
            return (uint8_t)(luma + MIN_LEVEL_CONTRAST - 1);
        }
    }
    return threshold;
}

size_t maze_count_distinct_luma_levels(const Histogram *histogram)
{
    size_t level_count = 0;
    for (size_t luma = 0; luma < LUMA_COUNT; luma++) {
        level_count += histogram->counts[luma] > 0;
    }
    return level_count;
}

/* In an image of a few flat levels, such as an occupancy map, only the lightest level is open. */
uint8_t maze_choose_threshold(const Histogram *histogram)
{
    const size_t level_count = maze_count_distinct_luma_levels(histogram);
    if (level_count <= 1) {
        return LUMA_WHITE / 2;
    }
    int darkest = LUMA_BLACK;
    while (histogram->counts[darkest] == 0) {
        darkest++;
    }
    int lightest = LUMA_WHITE;
    while (histogram->counts[lightest] == 0) {
        lightest--;
    }
    if (level_count <= MAX_FLAT_LEVEL_COUNT && lightest - darkest >= MIN_LEVEL_CONTRAST) {
        return (uint8_t)(lightest - MIN_LEVEL_CONTRAST);
    }
    return raise_threshold_to_include_gray_walls(histogram,
                                                 compute_biased_otsu_threshold(histogram));
}
