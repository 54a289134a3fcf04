/* Rejects code around a grid that changes the matrix, because ignoring it would misread the maze.
 */
#ifndef MAZE_TRANSFORM_H
#define MAZE_TRANSFORM_H

#include "symbols.h"

/* Fails if `name` is a function that transposes, flips, rotates or negates a matrix. */
bool maze_check_call_is_not_matrix_transform(StringView name, SourceLocation location,
                                             MazeError *error);

/* Fails if `line` is code that applies such a function or operator. */
bool maze_check_no_matrix_transform(SourceSpan line, MazeError *error);

/* Fails if `line` assigns to constant subscripts of the variable `name`, as in "m[2][2] = 1". */
bool maze_check_no_element_assignment(StringView name, SourceSpan line, MazeError *error);

#endif
