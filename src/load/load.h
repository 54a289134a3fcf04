/* Loads one maze from an Input. */
#ifndef MAZE_LOAD_H
#define MAZE_LOAD_H

#include "symbols.h"

typedef enum {
    LOADED_MAZE,
    LOADED_ONLY_TEXT, /* no line is a row; in a batch, these are the titles of the next maze */
    LOADED_FAILURE
} LoadResult;

/* Tests the first bytes of `input`, without consuming them. */
bool maze_input_has_image_signature(Input *input);

/* Closes `input`. Unless the result is LOADED_MAZE, *maze is NULL and *error is set. */
LoadResult maze_load_input(Input *input, const SymbolConfig *config, Maze **maze, MazeError *error);

#endif
