/* Dynamic arrays, whose capacity doubles. */
#include "array.h"

#include <stdint.h>
#include <stdlib.h>

enum {
    INITIAL_CAPACITY = 32
};

void *maze_array_grow(void *items, size_t *capacity, size_t min_capacity, size_t item_size)
{
    if (min_capacity <= *capacity || min_capacity > SIZE_MAX / 2 / item_size) {
        return items;
    }
    size_t new_capacity = INITIAL_CAPACITY;
    while (new_capacity < min_capacity) {
        new_capacity *= 2;
    }
    void *new_items = realloc(items, new_capacity * item_size);
    if (new_items == NULL) {
        return items;
    }
    *capacity = new_capacity;
    return new_items;
}
