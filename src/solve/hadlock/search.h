/* Hadlock's algorithm, which computes shortest distances from the start. */
#ifndef MAZE_HADLOCK_SEARCH_H
#define MAZE_HADLOCK_SEARCH_H

#include "state.h"

/* Computes distances from problem->start until `stop_condition` holds. *search must be zeroed, or
 * left from a search of the same maze. Returns false if an allocation fails. The caller calls
 * maze_hadlock_free() in either case. */
bool maze_hadlock_search(HadlockSearch *search, const Problem *problem,
                         StopCondition stop_condition);
void maze_hadlock_free(HadlockSearch *search);
/* Runs a separate search, and returns the bitmap of the open cells that it did not visit, for the
 * caller to free(). Returns NULL if an allocation fails. */
CellMask *maze_hadlock_find_unreachable(const Problem *problem, StopCondition stop_condition);

#endif
