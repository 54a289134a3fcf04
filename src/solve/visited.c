/* Resets the visited state between searches. The visited cells are connected to the previous start,
 * so a flood fill over words finds them, and a search needs no list of them. */
#include "visited.h"

#include <stdlib.h>

#include "util/array.h"

static bool unvisit_by_flood_fill(CellMask *unvisited, DistanceMod3 *distances, SearchOrigin origin,
                                  size_t stride)
{
    WordIndexList stack = {0};
    bool ok = ARRAY_APPEND(&stack, (uint32_t)(origin.start / WORD_BITS));
    while (ok && stack.count > 0) {
        const size_t word_index = stack.items[--stack.count];
        const CellMask visited = unvisited[word_index] ^ origin.open[word_index];
        unvisited[word_index] = origin.open[word_index];
        if (distances != NULL) {
            distances[word_index] = 0;
        }
        /* Only the first and last bit of a word have neighbors in the adjacent word columns. */
        const size_t last_word = word_index + (visited >> LAST_BIT);
        for (size_t middle_word = word_index - (visited & 1);
             visited != 0 && middle_word <= last_word; middle_word++) {
            for (size_t neighbor = middle_word - stride; neighbor <= middle_word + stride;
                 neighbor += stride) {
                ok = ok && (unvisited[neighbor] == origin.open[neighbor] ||
                            ARRAY_APPEND(&stack, (uint32_t)neighbor));
            }
        }
    }
    free(stack.items);
    return ok;
}

bool maze_reset_visited(CellMask **unvisited, DistanceMod3 *distances, SearchOrigin *origin,
                        const Problem *problem)
{
    if (*unvisited != NULL &&
        !unvisit_by_flood_fill(*unvisited, distances, *origin, problem->maze->stride)) {
        return false;
    }
    if (origin->open != problem->open) {
        free(*unvisited);
        *unvisited = maze_bitmap_copy(problem->maze, problem->open);
    }
    *origin = (SearchOrigin){problem->open, problem->start};
    return *unvisited != NULL;
}
