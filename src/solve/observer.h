/* The callback through which maze_trace() and maze_animate() observe a textbook solver. */
#ifndef MAZE_OBSERVER_H
#define MAZE_OBSERVER_H

#include "mazesolve.h"

typedef struct {
    MazeWatcher *callback;
    void *context; /* the first argument of `callback` */
} TraceObserver;

#endif
