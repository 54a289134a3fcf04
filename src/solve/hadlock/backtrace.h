/* Reconstructs a shortest route from the distances of a Hadlock search. */
#ifndef MAZE_HADLOCK_BACKTRACE_H
#define MAZE_HADLOCK_BACKTRACE_H

#include "state.h"

/* Stores in *route a shortest route to search->exit. Returns false if an allocation fails. */
bool maze_hadlock_backtrace(const HadlockSearch *search, MazeRoute *route);

#endif
