/* The textbook recursive step counter, which computes the distance of every reachable cell. */
#ifndef MAZE_STEP_COUNTER_H
#define MAZE_STEP_COUNTER_H

#include "endpoints.h"
#include "observer.h"

/* Returns the distances from the start, indexed by row * column_count + column, for the caller to
 * free(). Returns NULL if an allocation fails. `observer` may be NULL. */
uint32_t *maze_compute_distances_recursively(const Problem *problem, const TraceObserver *observer);

#endif
