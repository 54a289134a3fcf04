/* Dynamic arrays. Each is a struct with the members `items`, `count` and `capacity`. */
#ifndef MAZE_ARRAY_H
#define MAZE_ARRAY_H

#include <stdbool.h>
#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Reallocates `items` to hold at least `min_capacity` items, and updates *capacity. If the
 * allocation fails, returns `items` and leaves *capacity unchanged. */
void *maze_array_grow(void *items, size_t *capacity, size_t min_capacity, size_t item_size);

/* ARRAY_RESERVE reserves capacity for `extra_count` more items, and ARRAY_APPEND appends one. Both
 * yield false if the allocation fails, and may evaluate an argument more than once. */
#define ARRAY_RESERVE(array, extra_count)                                                          \
    ((array)->count + (extra_count) <= (array)->capacity ||                                        \
     ((array)->items = maze_array_grow((array)->items, &(array)->capacity,                         \
                                       (array)->count + (extra_count), sizeof *(array)->items),    \
      (array)->count + (extra_count) <= (array)->capacity))

#define ARRAY_APPEND(array, item)                                                                  \
    (ARRAY_RESERVE(array, 1) && ((array)->items[(array)->count++] = (item), true))

#endif
